//! Kind `cover` proves that K or fewer planes can, or cannot, slice every edge as a rule demands.
//!
//! See "`cover`" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::fast::planes::slices;
use crate::format::{Answer, Fault, Proved, Rejection, require};
use crate::objects::Rule;
use crate::objects::cube::{edges, state};
use crate::objects::plane_family::PlaneFamily;
use crate::proofs::cover_refutation;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<usize>,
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
    let family = PlaneFamily::new(n, claim.central, claim.coefficients)?;
    let rule = Rule::parse(&claim.slices)?;
    let planes = family.words();
    let slice = format!("slice every edge of the {n}-cube {}", rule.words());

    match (claim.answer, claim.minimum, &evidence.planes, &evidence.refutation) {
        (Answer::Yes, false, Some(witness), None) => {
            check_witness(family, rule, k, witness)?;
            let statement = format!("Some {k} or fewer {planes} {slice}.");
            Ok(Proved { statement, theorems: vec![] })
        }
        (Answer::No, false, None, Some(refutation)) => {
            let theorems = cover_refutation::check(family, rule, k, refutation)?;
            let statement = format!("No {k} or fewer {planes} {slice}.");
            Ok(Proved { statement, theorems })
        }
        (Answer::Yes, true, Some(witness), Some(refutation)) => {
            // A witness that passes has at least one plane, so k − 1 cannot underflow.
            check_witness(family, rule, k, witness)?;
            let theorems = cover_refutation::check(family, rule, k - 1, refutation)?;
            let statement = format!("The least number of {planes} that {slice} is {k}.");
            Ok(Proved { statement, theorems })
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just planes, a no just a refutation, and a minimum is a yes with both",
        )),
    }
}

pub fn check_witness(
    family: PlaneFamily,
    rule: Rule,
    k: u32,
    planes: &[Vec<i64>],
) -> Result<(), Rejection> {
    let (n, used) = (family.dimension, planes.len());
    require!(used <= k as usize, WrongWitness, "the witness has {used} planes");
    let counts = slices(n, planes.iter().map(|plane| family.sides(plane)))?;
    for ((u, v), count) in edges(n).into_iter().zip(counts) {
        let edge = || format!("{}-{}", state(n, u), state(n, v));
        require!(rule.is_met(count), WrongWitness, "edge {} is sliced {count} times", edge());
    }
    Ok(())
}
