//! Kinds `most-modes` and `largest-code` bound the greatest number of modes of a point of a model,
//! and the greatest size of a code in which no two words are neighbours. A witness gives the lower
//! bound, and counting or refutations give the upper bound.
//!
//! See "`most-modes` and `largest-code`" in `docs/certificates-of-sets.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Fault, Proved, Rejection, limits, range, require};
use crate::objects::{Energy, Model, Point, Words, modes};
use crate::proofs::ceiling::{self, Refuted};
use crate::proofs::theorems::STRONG_MODES;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ModelClaim {
    model: String,
    strong: bool,
    lower: usize,
    upper: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ModelEvidence {
    point: Point,
    refuted: Vec<Refuted>,
}

pub fn check_model(claim: &ModelClaim, evidence: &ModelEvidence) -> Result<Proved, Rejection> {
    let &ModelClaim { strong, lower, upper, .. } = claim;
    let (n, model) = Model::parse(&claim.model)?;
    let table = evidence.point.table(&claim.model, limits::BITS)?;
    let found = modes::of(&table.entries, strong).len();
    require!(found >= lower, WrongCount, "the point has just {found}");

    // No two modes are neighbours, so at most half of the states are modes.
    let half = 1 << (n - 1);
    let mut theorems = match model {
        Model::Rbm(m) if strong => ceiling::check(n, m, false, upper, &evidence.refuted)?,
        _ => {
            let most = match model {
                Model::Mixture(k) if strong => half.min(k),
                _ => half,
            };
            require!(evidence.refuted.is_empty(), Malformed, "these refutations do not apply");
            require!(upper >= most, WrongCount, "the upper bound by counting is {most}");
            vec![]
        }
    };
    if upper < half {
        theorems.push(STRONG_MODES);
    }
    let modes = if strong { "strong modes" } else { "modes" };
    let range = range(lower, upper);
    let statement = format!("The most {modes} in {} is {range}.", claim.model);
    Ok(Proved { statement, theorems })
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CodeClaim {
    bits: usize,
    hidden: usize,
    lower: usize,
    upper: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CodeEvidence {
    energy: Energy,
    refuted: Vec<Refuted>,
}

pub fn check_code(claim: &CodeClaim, evidence: &CodeEvidence) -> Result<Proved, Rejection> {
    let &CodeClaim { bits: n, hidden: m, lower, upper } = claim;
    Model::Rbm(m).check_sizes(n)?;
    evidence.energy.check_shape(n, m)?;
    let tie = || Rejection::new(Fault::PlaneThroughVertex, "a point lies in no orthant");
    let code = Words { n, list: evidence.energy.code().ok_or_else(tie)?.into_iter().collect() };
    require!(code.is_spread(), WrongWitness, "two words of the code are neighbours");
    require!(code.list.len() >= lower, WrongCount, "the code has just {} words", code.list.len());
    let theorems = ceiling::check(n, m, true, upper, &evidence.refuted)?;
    let statement = format!(
        "The most words in a linear threshold code of {n} bits and {m} hidden units, with no two of them neighbours, is {}.",
        range(lower, upper)
    );
    Ok(Proved { statement, theorems })
}
