//! Kind `most-sliced` proves the greatest number of edges that K planes slice.
//!
//! See "`most-sliced`" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::fast::planes::slices;
use crate::format::{Fault, Proved, Rejection, require};
use crate::objects::Rule;
use crate::objects::plane_family::PlaneFamily;
use crate::proofs::cover_refutation;
use crate::proofs::search_tree::Goal;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    central: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    coefficients: Option<usize>,
    planes: u32,
    sliced: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    planes: Vec<Vec<i64>>,
    refutation: Option<cover_refutation::Refutation>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, planes: k, sliced, .. } = claim;
    let family = PlaneFamily::new(n, claim.central, claim.coefficients)?;
    let used = evidence.planes.len();
    require!(used <= k as usize, WrongWitness, "the witness has {used} planes");
    let counts = slices(n, evidence.planes.iter().map(|plane| family.sides(plane)))?;
    let (found, edges) = (counts.iter().filter(|&&count| count > 0).count(), counts.len());
    require!(found == sliced, WrongWitness, "the planes slice {found} edges");

    let theorems = match ((edges - sliced).checked_sub(1), &evidence.refutation) {
        (None, None) => vec![],
        (Some(spared), Some(proof)) => {
            let goal = Goal { spared, ..Goal::no_cover(Rule::AtLeast(1), k) };
            cover_refutation::check_goal(family, goal, proof)?
        }
        _ => {
            let rule = "there is a refutation if and only if some edge is missed";
            return Err(Rejection::new(Fault::Malformed, rule));
        }
    };
    let planes = family.words();
    let statement = format!(
        "Some {k} {planes} slice {sliced} of the {edges} edges of the {n}-cube, and no {k} slice more."
    );
    Ok(Proved { statement, theorems })
}
