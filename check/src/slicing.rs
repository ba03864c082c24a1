//! Kind `slicing`: some K planes slice exactly so many edges as a rule demands.

use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cover::Rule;
use crate::cube::{sides, slices};
use crate::limits;
use crate::number::{cleared, rationals};
use crate::rejection::{Rejection, require};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    planes: usize,
    sliced: usize,
    edges: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    planes: Vec<Vec<String>>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, central, planes: k, sliced, edges, .. } = claim;
    limits::check("the dimension", n, 1..=limits::WIDE_BITS)?;
    limits::check("the number of planes", k, 0..=limits::SLICING_PLANES)?;
    require!(edges == n << (n - 1), WrongWitness, "the {n}-cube does not have {edges} edges");
    let (rule, used) = (Rule::parse(&claim.slices)?, evidence.planes.len());
    require!(used == k, WrongWitness, "the witness has {used} planes");

    let sides = |plane: &Vec<String>| sides(n, central, &cleared(&rationals(plane)?)?.0);
    let counts = slices(n, evidence.planes.iter().map(sides))?;
    let found = counts.iter().filter(|&&count| rule.is_met(count)).count();
    require!(found == sliced, WrongWitness, "the planes slice {found} edges");
    let (planes, how) = (if central { "central hyperplanes" } else { "hyperplanes" }, rule.words());
    let statement =
        format!("Some {k} {planes} slice {sliced} of the {edges} edges of the {n}-cube {how}.");
    Ok((statement, vec![]))
}
