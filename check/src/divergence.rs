//! Kind `divergence`: some point of a model is at a divergence within given bounds from a table.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cube::parse_state;
use crate::logarithm::log_below;
use crate::number::{non_negative, rational, sign};
use crate::point::Point;
use crate::rejection::{Rejection, require};

const MAX_BITS: usize = 12;
/// The binary places of each logarithm.
const PLACES: u64 = 48;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: BTreeMap<String, String>,
    bounds: [String; 2],
}

pub fn check(claim: &Claim, point: &Point) -> Result<Proved, Rejection> {
    let model = &claim.model;
    let (n, q) = point.table(model, MAX_BITS)?;

    let p = non_negative(claim.table.values(), "the table")?;
    let (p_total, q_total): (BigRational, BigInt) = (p.iter().sum(), q.iter().sum());
    let (mut least, mut most) = (BigRational::default(), BigRational::default());
    for (state, p) in claim.table.keys().zip(p) {
        let (p, q) = (p / &p_total, &q[parse_state(n, state)?]);
        if sign(&p) > 0 {
            require!(
                *q > BigInt::ZERO,
                WrongWitness,
                "the model gives state {state} probability 0"
            );
            let (top, bottom) = (p.numer() * &q_total, p.denom() * q);
            least += &p * log_below(&top, &bottom, PLACES);
            most -= &p * log_below(&bottom, &top, PLACES);
        }
    }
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
