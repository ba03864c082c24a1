//! Kind `least-divergence` proves bounds on the least divergence from a table to a model, and perhaps on the
//! greatest log-likelihood. A point gives the upper bound, and a floor the lower one.
//!
//! See "`least-divergence`" in `docs/certificates-of-divergences.md`.

use std::collections::BTreeMap;

use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::fast::fixed::{LOG2_E_BOUNDS, to_rational};
use crate::format::number::{integers, is_at_most, rational, sign};
use crate::format::{Proved, Rejection, limits, require};
use crate::objects::cube::parse_state;
use crate::objects::{Model, Point, Table};
use crate::proofs::floor::Floor;
use crate::proofs::logarithm::mean_log_bounds;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: BTreeMap<String, String>,
    bounds: [String; 2],
    /// Bounds on the greatest Σ weight · ln q, with the table's weights as they are written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    log_likelihood: Option<[String; 2]>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    point: Point,
    floor: Floor,
}

pub fn check(claim: &Claim, Evidence { point, floor }: &Evidence) -> Result<Proved, Rejection> {
    let name = &claim.model;
    let (n, model) = Model::read(name)?;
    limits::check("the number of bits", n, 1..=limits::POINT_BITS)?;
    let mut table = Table { n, entries: vec![0.into(); 1 << n] };
    for (state, weight) in claim.table.keys().zip(integers(claim.table.values())?) {
        table.entries[parse_state(n, state)?] = weight;
    }
    let (p, total) = (&table.entries, table.total());

    require!(model.holds(point.model()), WrongWitness, "the point need not be in {name}");
    let q = point.table(&point.model().name(n), limits::POINT_BITS)?;
    let is_finite = table.support().iter().all(|&x| q.entries[x] > 0.into());
    require!(is_finite, WrongWitness, "the point gives a state of the table probability 0");
    let q_total = q.total();
    let [_, most] = mean_log_bounds(p, |x| [&p[x] * &q_total, &total * &q.entries[x]]);
    let (least, theorems) = floor.check(&table, model)?;

    let [low, high] = &claim.bounds;
    require!(is_at_most(&rational(low)?, &least), WrongRefutation, "it may be below {low}");
    require!(is_at_most(&most, &rational(high)?), WrongWitness, "it may be above {high}");
    let mut statement =
        format!("The least divergence from the table to {name} is from {low} to {high} bits.");

    if let Some([low, high]) = &claim.log_likelihood {
        // The log-likelihood is −N · (divergence + entropy) / log₂ e.
        let weights: Result<Vec<_>, _> = claim.table.values().map(|text| rational(text)).collect();
        let cases: BigRational = weights?.into_iter().sum();
        let [entropy_low, entropy_high] = mean_log_bounds(p, |x| [total.clone(), p[x].clone()]);
        let worst = -&cases * (most + entropy_high) / to_rational(LOG2_E_BOUNDS[0]);
        let best = -&cases * (least + entropy_low) / to_rational(LOG2_E_BOUNDS[1]);
        require!(is_at_most(&rational(low)?, &worst), WrongWitness, "it may be below {low}");
        let holds = is_at_most(&best, &rational(high)?) || sign(&rational(high)?) >= 0;
        require!(holds, WrongRefutation, "it may be above {high}");
        statement += &format!(" The greatest log-likelihood is from {low} to {high}.");
    }
    Ok(Proved { statement, theorems })
}
