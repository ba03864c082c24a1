//! Kind `threshold-test`: one truth table is, or is not, a threshold function.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::cube::{bit, dot, parse_state, state};
use crate::limits;
use crate::rejection::{Fault, Rejection, require};
use crate::{Answer, Proved};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    table: String,
    answer: Answer,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    weights: Option<Vec<i64>>,
    bias: Option<i64>,
    refutation: Option<Refutation>,
}

/// Multisets of true and of false points with equal size and sum. An affine function has the same
/// total on both, so it cannot be positive on the first and non-positive on the second.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    true_points: BTreeMap<String, i64>,
    false_points: BTreeMap<String, i64>,
}

impl Refutation {
    pub fn check(&self, n: usize, table: &[bool]) -> Result<(), Rejection> {
        let size_and_sum = |points: &BTreeMap<String, i64>, value: bool| {
            require!(!points.is_empty(), Sign, "a refutation has no {value} points");
            let mut totals = vec![0; n + 1];
            for (point, &times) in points {
                let vertex = parse_state(n, point)?;
                require!(times > 0, Sign, "point {point} has multiplicity {times}");
                require!(table[vertex] == value, WrongRefutation, "point {point} is not {value}");
                (0..n).for_each(|i| totals[i] += i128::from(times) * bit(n, vertex, i));
                totals[n] += i128::from(times);
            }
            Ok(totals)
        };
        require!(
            size_and_sum(&self.true_points, true)? == size_and_sum(&self.false_points, false)?,
            WrongRefutation,
            "the true and false points of a refutation differ in number or in sum"
        );
        Ok(())
    }
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let text = &claim.table;
    let binary = text.len().is_power_of_two() && text.bytes().all(|digit| b"01".contains(&digit));
    require!(binary, Malformed, "the table is not a string of 2^n bits");
    let n = text.len().ilog2() as usize;
    limits::check("the number of inputs", n, 0..=limits::BITS)?;
    let table: Vec<bool> = text.bytes().map(|digit| digit == b'1').collect();

    match (claim.answer, evidence) {
        (Answer::Yes, Evidence { weights: Some(weights), bias: Some(bias), refutation: None }) => {
            require!(weights.len() == n, Malformed, "the table needs {n} weights");
            for (vertex, &value) in table.iter().enumerate() {
                let agrees = (dot(weights, vertex) + i128::from(*bias) > 0) == value;
                require!(agrees, WrongWitness, "the weights fail at state {}", state(n, vertex));
            }
            Ok((format!("The truth table {text} is a threshold function."), vec![]))
        }
        (Answer::No, Evidence { weights: None, bias: None, refutation: Some(refutation) }) => {
            refutation.check(n, &table)?;
            Ok((format!("The truth table {text} is not a threshold function."), vec![]))
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just weights and a bias, and a no just a refutation",
        )),
    }
}
