//! Proves that a truth table is not a threshold function.
//!
//! See "`threshold-test`" in `docs/certificates.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, require};
use crate::objects::cube::{bit, parse_state};

/// Multisets of true and of false points with equal size and sum. An affine function has the same
/// total on both, so it cannot be positive on the first and non-positive on the second.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    true_points: BTreeMap<String, i64>,
    false_points: BTreeMap<String, i64>,
}

impl Refutation {
    /// The table has a `bool` for each state, or an `Option` with `None` for a don't-care.
    pub fn check(
        &self,
        n: usize,
        table: &[impl Copy + Into<Option<bool>>],
    ) -> Result<(), Rejection> {
        for (points, value) in [(&self.true_points, true), (&self.false_points, false)] {
            require!(!points.is_empty(), Sign, "a refutation has no {value} points");
        }
        let is_zero = self.difference(n, table)?.1.iter().all(|&entry| entry == 0);
        require!(
            is_zero,
            WrongRefutation,
            "the true and false points of a refutation differ in sum"
        );
        Ok(())
    }

    /// The size of both multisets, and the sum of the true points less that of the false ones.
    pub fn difference(
        &self,
        n: usize,
        table: &[impl Copy + Into<Option<bool>>],
    ) -> Result<(i128, Vec<i128>), Rejection> {
        let size_and_sum = |points: &BTreeMap<String, i64>, value: bool| {
            let (mut size, mut sum) = (0, vec![0; n]);
            for (point, &times) in points {
                let vertex = parse_state(n, point)?;
                require!(times > 0, Sign, "point {point} has multiplicity {times}");
                let has_value = table[vertex].into() == Some(value);
                require!(has_value, WrongRefutation, "point {point} is not {value}");
                (0..n).for_each(|i| sum[i] += i128::from(times) * bit(n, vertex, i));
                size += i128::from(times);
            }
            Ok((size, sum))
        };
        let (size, ones) = size_and_sum(&self.true_points, true)?;
        let (other, zeros) = size_and_sum(&self.false_points, false)?;
        require!(size == other, WrongRefutation, "the true and false points differ in number");
        Ok((size, ones.iter().zip(zeros).map(|(one, zero)| one - zero).collect()))
    }
}
