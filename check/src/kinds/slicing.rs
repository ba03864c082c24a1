//! Kind `slicing` proves that under some K planes exactly the claimed number of edges meet a rule. It
//! does not prove that this number is the maximum.
//!
//! See "`slicing`" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::fast::planes::{sides, slices};
use crate::format::number::{cleared, rationals};
use crate::format::{Proved, Rejection, limits, require};
use crate::objects::Rule;
use crate::objects::rule::planes_in_words;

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
    let rule = Rule::parse(&claim.slices)?;
    let used = evidence.planes.len();
    require!(used == k, WrongWitness, "the witness has {used} planes");

    let sides = |plane: &Vec<String>| sides(n, central, &cleared(&rationals(plane)?)?.numerators);
    let counts = slices(n, evidence.planes.iter().map(sides))?;
    let found = counts.iter().filter(|&&count| rule.is_met(count)).count();
    require!(found == sliced, WrongWitness, "the planes slice {found} edges");
    let planes = planes_in_words(central);
    let how = rule.words();
    let statement =
        format!("Some {k} {planes} slice {sliced} of the {edges} edges of the {n}-cube {how}.");
    Ok(Proved { statement, theorems: vec![] })
}
