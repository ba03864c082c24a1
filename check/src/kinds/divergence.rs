//! Kind `divergence` proves that the divergence from a table to some point of a model lies within
//! given bounds.
//!
//! See "`divergence`" in `docs/certificates.md`.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::format::number::{integers, is_at_most, rational, sign};
use crate::format::{Proved, Rejection, limits, require};
use crate::objects::cube::parse_state;
use crate::objects::{Point, Table};
use crate::proofs::logarithm::mean_log_bounds;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: BTreeMap<String, String>,
    bounds: [String; 2],
}

pub fn check(claim: &Claim, point: &Point) -> Result<Proved, Rejection> {
    let model = &claim.model;
    let Table { n, entries: q } = point.table(model, limits::POINT_BITS)?;

    let p = integers(claim.table.values())?;
    // The entries of q at the states that the table lists.
    let mut at = Vec::new();
    for (state, p) in claim.table.keys().zip(&p) {
        let q = &q[parse_state(n, state)?];
        let finite = *p == BigInt::ZERO || *q > BigInt::ZERO;
        require!(finite, WrongWitness, "the model gives state {state} probability 0");
        at.push(q);
    }
    let (p_total, q_total): (BigInt, BigInt) = (p.iter().sum(), q.iter().sum());
    let [least, most] = mean_log_bounds(&p, |x| [&p[x] * &q_total, &p_total * at[x]]);
    let [low, high] = &claim.bounds;
    // A divergence is never negative.
    let low_holds = sign(&rational(low)?) <= 0 || is_at_most(&rational(low)?, &least);
    require!(low_holds, WrongWitness, "the divergence may be below {low}");
    let high_holds = is_at_most(&most, &rational(high)?);
    require!(high_holds, WrongWitness, "the divergence may be above {high}");
    let statement = format!(
        "The divergence from the table to a point of {model} is from {low} to {high} bits, so the least divergence is at most {high} bits."
    );
    Ok(Proved { statement, theorems: vec![] })
}
