//! Kind `greatest-divergence` proves bounds on the greatest divergence from any table to a model. A floor at
//! one table gives the lower bound, and a tree of cells that covers all tables gives the upper one.
//!
//! See "`greatest-divergence`" in `docs/certificates-of-divergences.md`.

use serde::{Deserialize, Serialize};

use crate::format::number::{is_at_most, rational};
use crate::format::{Fault, Proved, Rejection, limits, require};
use crate::objects::{Model, Table};
use crate::proofs::every_table::ceiling;
use crate::proofs::floor::Floor;
use crate::proofs::theorems::EQUALITY;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    bounds: [String; 2],
    /// A table whose divergence is at least the lower bound.
    table: Vec<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    floor: Floor,
    cells: Vec<i32>,
}

pub fn check(claim: &Claim, Evidence { floor, cells }: &Evidence) -> Result<Proved, Rejection> {
    let name = &claim.model;
    let (n, model) = Model::read(name)?;
    limits::check("the number of bits", n, 1..=limits::FARTHEST_BITS)?;
    let table = Table::parse(&claim.table)?;
    require!(table.n == n, Malformed, "the table needs {n} bits");
    // The upper bound is for mixtures, so the model must hold all those of so many products.
    let (products, assumed) = match model {
        Model::Mixture(_) | Model::Rbm(0 | 1) => (model.products(), None),
        Model::Rbm(2) if n == 3 => (3, Some(EQUALITY)),
        _ => return Err(Rejection::new(Fault::Unsupported, format!("{name} is no mixture"))),
    };
    let most = ceiling(n, products, cells)?;
    let (least, mut theorems) = floor.check(&table, model)?;
    theorems.extend(assumed);

    let [low, high] = &claim.bounds;
    require!(is_at_most(&rational(low)?, &least), WrongWitness, "it may be below {low}");
    require!(is_at_most(&most, &rational(high)?), WrongRefutation, "it may be above {high}");
    let statement = format!(
        "The greatest divergence from a table to {name} is from {low} to {high} bits. That of the table ({}) is at least {low} bits.",
        claim.table.join(", ")
    );
    Ok(Proved { statement, theorems })
}
