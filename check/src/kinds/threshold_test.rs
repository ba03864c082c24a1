//! Kind `threshold-test` proves that one truth table is, or is not, a threshold function. It may also
//! prove that its weights are the least.
//!
//! See "`threshold-test`" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Answer, Fault, Proved, Rejection, limits, require};
use crate::objects::cube::{dot, state};
use crate::proofs::{least_weights, sum_refutation};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    table: String,
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    least_sum: Option<i64>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    weights: Option<Vec<i64>>,
    bias: Option<i64>,
    refutation: Option<sum_refutation::Refutation>,
    cases: Option<Vec<least_weights::Case>>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let text = claim.table.replace(' ', "");
    let fits = text.len().is_power_of_two() && text.bytes().all(|digit| b"01-".contains(&digit));
    require!(fits, Malformed, "the table is not a string of 2^n bits");
    let n = text.len().ilog2() as usize;
    limits::check("the number of inputs", n, 0..=limits::WIDE_BITS)?;
    let table: Vec<_> =
        text.bytes().map(|digit| (digit != b'-').then_some(digit == b'1')).collect();

    let named =
        if n <= limits::BITS { text.clone() } else { format!("of {n} inputs in the claim") };
    let verb = match (claim.answer, table.contains(&None)) {
        (answer, false) => answer.verb(),
        (Answer::Yes, true) => "can be completed to",
        (Answer::No, true) => "cannot be completed to",
    };
    let mut statement = format!("The truth table {named} {verb} a threshold function.");
    let Evidence { weights, bias, refutation, cases } = evidence;
    let is_paired = claim.least_sum.is_some() == cases.is_some();
    require!(is_paired, Malformed, "a least sum needs cases, and cases need a least sum");
    match (claim.answer, weights, bias, refutation) {
        (Answer::Yes, Some(weights), Some(bias), None) => {
            require!(weights.len() == n, Malformed, "the table needs {n} weights");
            for (vertex, &value) in table.iter().enumerate() {
                let agrees = value != Some(dot(weights, vertex) + i128::from(*bias) <= 0);
                require!(agrees, WrongWitness, "the weights fail at state {}", state(n, vertex));
            }
            if let (Some(least), Some(cases)) = (claim.least_sum, cases) {
                let sum: i128 = weights.iter().map(|&weight| i128::from(weight).abs()).sum();
                require!(sum == least.into(), WrongWitness, "the weights have the sum {sum}");
                least_weights::check(n, &table, least, cases)?;
                statement += &format!(
                    " The least sum of the absolute values of integer weights for it is {least}."
                );
            }
        }
        (Answer::No, None, None, Some(refutation)) if cases.is_none() => {
            refutation.check(n, &table)?;
        }
        _ => {
            let rule = "a yes needs just weights and a bias, and a no just a refutation";
            return Err(Rejection::new(Fault::Malformed, rule));
        }
    }
    Ok(Proved { statement, theorems: vec![] })
}
