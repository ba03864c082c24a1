//! Kind `cover` proves that K or fewer planes can, or cannot, slice every edge as a rule demands.
//!
//! See "`cover`" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::fast::planes::{sides, slices};
use crate::format::{Answer, Fault, Proved, Rejection, limits, require};
use crate::objects::Rule;
use crate::objects::cube::{edges, state};
use crate::objects::rule::planes_in_words;
use crate::proofs::cover_refutation;
use crate::proofs::theorems::COMPLETE_LISTS;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    planes: u32,
    answer: Answer,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minimum: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    planes: Option<Vec<Vec<i64>>>,
    refutation: Option<cover_refutation::Refutation>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, planes: k, .. } = claim;
    limits::check("the dimension", n, 1..=limits::BITS)?;
    let rule = Rule::parse(&claim.slices)?;
    let planes = planes_in_words(claim.central);
    let slice = format!("slice every edge of the {n}-cube {}", rule.words());

    match (claim.answer, claim.minimum, &evidence.planes, &evidence.refutation) {
        (Answer::Yes, false, Some(witness), None) => {
            check_witness(claim, rule, witness)?;
            let statement = format!("Some {k} or fewer {planes} {slice}.");
            Ok(Proved { statement, theorems: vec![] })
        }
        (Answer::No, false, None, Some(refutation)) => {
            cover_refutation::check(n, claim.central, rule, k, refutation)?;
            let statement = format!("No {k} or fewer {planes} {slice}.");
            Ok(Proved { statement, theorems: COMPLETE_LISTS.to_vec() })
        }
        (Answer::Yes, true, Some(witness), Some(refutation)) => {
            // A witness that passes has at least one plane, so k − 1 cannot underflow.
            check_witness(claim, rule, witness)?;
            cover_refutation::check(n, claim.central, rule, k - 1, refutation)?;
            let statement = format!("The least number of {planes} that {slice} is {k}.");
            Ok(Proved { statement, theorems: COMPLETE_LISTS.to_vec() })
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just planes, a no just a refutation, and a minimum is a yes with both",
        )),
    }
}

fn check_witness(claim: &Claim, rule: Rule, planes: &[Vec<i64>]) -> Result<(), Rejection> {
    let (n, used) = (claim.dimension, planes.len());
    require!(used <= claim.planes as usize, WrongWitness, "the witness has {used} planes");
    let counts = slices(n, planes.iter().map(|plane| sides(n, claim.central, plane)))?;
    for ((u, v), count) in edges(n).into_iter().zip(counts) {
        let edge = || format!("{}-{}", state(n, u), state(n, v));
        require!(rule.is_met(count), WrongWitness, "edge {} is sliced {count} times", edge());
    }
    Ok(())
}
