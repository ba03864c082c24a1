//! Kind `divergence`: some point of a model is at a divergence within given bounds from a table.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cube::parse_state;
use crate::limits;
use crate::logarithm::mean_log_bounds;
use crate::number::{integers, rational, sign};
use crate::point::Point;
use crate::rejection::{Rejection, require};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: BTreeMap<String, String>,
    bounds: [String; 2],
}

pub fn check(claim: &Claim, point: &Point) -> Result<Proved, Rejection> {
    let model = &claim.model;
    let (n, q) = point.table(model, limits::POINT_BITS)?;

    let (p, mut at) = (integers(claim.table.values())?, Vec::new());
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
    let low_holds = sign(&rational(low)?) <= 0 || sign(&(least - rational(low)?)) >= 0;
    require!(low_holds, WrongWitness, "the divergence may be below {low}");
    require!(
        sign(&(rational(high)? - most)) >= 0,
        WrongWitness,
        "the divergence may be above {high}"
    );
    let statement = format!(
        "The divergence from the table to a point of {model} is from {low} to {high} bits, so the least divergence is at most {high} bits."
    );
    Ok((statement, vec![]))
}
