//! Proves that no integer weights for a truth table have a sum of absolute values below a given one.
//!
//! See "Least weights" in `docs/certificates.md`.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::format::{Fault, Rejection, limits, require};
use crate::proofs::sum_refutation::Refutation;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Case {
    /// The weight of this input, counted from 1, is at most this number, or else it is more.
    Split(usize, i64),
    Bound {
        scale: i64,
        points: Refutation,
    },
}

/// The least and the greatest value of each weight.
type Ranges = Vec<(i128, i128)>;

/// Checks that `cases`, in pre-order, leave no weights with a sum below `least`, which is not negative.
pub fn check(
    n: usize,
    table: &[Option<bool>],
    least: i64,
    cases: &[Case],
) -> Result<(), Rejection> {
    limits::check("the number of cases", cases.len(), 0..=limits::WEIGHT_CASES)?;
    let most = i128::from(least) - 1;
    let mut open: Vec<Ranges> = vec![vec![(-most, most); n]];
    for case in cases {
        let extra = || Rejection::new(Fault::Malformed, "some cases are not in the tree");
        let ranges = open.pop().ok_or_else(extra)?;
        match *case {
            Case::Split(input, at) => {
                require!((1..=n).contains(&input), Malformed, "there is no input {input}");
                let ((low, high), at) = (ranges[input - 1], i128::from(at));
                for range in [(low.max(at + 1), high), (low, high.min(at))] {
                    open.push([&ranges[..input - 1], &[range], &ranges[input..]].concat());
                }
            }
            Case::Bound { scale, ref points } => close(table, &ranges, most, scale, points)?,
        }
    }
    require!(open.is_empty(), OpenCase, "the tree of cases lacks a node");
    Ok(())
}

/// At integer weights w, a true point has a sum at least 1 above that of a false point. So m true and m
/// false points, whose sums differ by the vector c, give c·w ≥ m. Hence `scale` · Σ|wᵢ| is at least
/// m + Σ (`scale` · |wᵢ| − cᵢwᵢ), and each term of that is least at 0 or at an end of its range.
fn close(
    table: &[Option<bool>],
    ranges: &Ranges,
    most: i128,
    scale: i64,
    points: &Refutation,
) -> Result<(), Rejection> {
    require!(scale >= 0, Sign, "a scale is negative");
    let (size, difference) = points.difference(ranges.len(), table)?;
    if ranges.iter().any(|(low, high)| low > high) {
        return Ok(());
    }
    let least_term = |(&(low, high), &c): (&(i128, i128), &i128)| {
        let term = |w: i128| BigInt::from(scale) * w.abs() - BigInt::from(c) * w;
        term(low).min(term(high)).min(term(0.clamp(low, high)))
    };
    let bound = size + ranges.iter().zip(&difference).map(least_term).sum::<BigInt>();
    require!(bound > BigInt::from(scale) * most, WrongRefutation, "a case allows a smaller sum");
    Ok(())
}
