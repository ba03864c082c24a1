//! Proves that no k planes slice every edge of the cube as a rule demands, but for any listed covers.
//!
//! See "Refutation of k planes" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Fault, Rejection, Theorems, limits, require};
use crate::objects::Rule;
use crate::objects::plane_family::PlaneFamily;
use crate::proofs::complete_list::{self, Listed};
use crate::proofs::cuts;
use crate::proofs::search_tree::{self, Goal, Node};
use crate::proofs::theorems::COMPLETE_LISTS;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    /// The dimension of the face of the cube that has no cover.
    dimension: usize,
    /// Every class of planes, unless their coefficients are bounded.
    classes: Option<Vec<Listed>>,
    nodes: Vec<Node>,
}

/// Checks that no `k` or fewer planes cover the cube.
pub fn check(
    family: PlaneFamily,
    rule: Rule,
    k: u32,
    proof: &Refutation,
) -> Result<Theorems, Rejection> {
    // A cover of the cube restricts to a cover of each face, but a central plane need not be central
    // in the face.
    let n = proof.dimension;
    require!((1..=family.dimension).contains(&n), Malformed, "the cube has no {n}-face to refute");
    let central = family.central && n == family.dimension;

    // A central plane slices an odd number of the n edges of a shortest path from x to −x. So the
    // number of planes has the parity of the number of slices on that path.
    let parity = match rule {
        Rule::Even if central => Some(0),
        Rule::Exactly(times) if central => Some((n as u32 % 2) * (times % 2)),
        _ => None,
    };
    let k = if parity.is_some_and(|parity| parity != k % 2) { k.saturating_sub(1) } else { k };
    check_goal(PlaneFamily { dimension: n, central, ..family }, Goal::no_cover(rule, k), proof)
}

/// Checks a goal on the whole cube of the family, and on no face of it.
pub fn check_goal(
    family: PlaneFamily,
    goal: Goal,
    proof: &Refutation,
) -> Result<Theorems, Rejection> {
    let PlaneFamily { dimension: n, central, coefficients } = family;
    require!(proof.dimension == n, Malformed, "the refutation must be of the whole {n}-cube");
    let (cuts, theorems) = match (coefficients, &proof.classes) {
        (None, Some(classes)) => {
            let classes = complete_list::check(n, central, classes)?;
            let tables = classes.iter().map(|class| cuts::of_sides(&class.table));
            (cuts::orbits(n, tables), COMPLETE_LISTS.to_vec())
        }
        (Some(most), None) => {
            let largest = limits::CLASS_BITS + usize::from(most <= limits::SEVEN_CUBE_COEFFICIENT);
            limits::check("the dimension of a refutation", n, 1..=largest)?;
            (cuts::orbits(n, cuts::with_small_coefficients(n, central, most)), vec![])
        }
        _ => {
            let rule = "a refutation has classes if and only if the coefficients are not bounded";
            return Err(Rejection::new(Fault::Malformed, rule));
        }
    };
    search_tree::check(n, goal, &cuts, &proof.nodes)?;
    Ok(theorems)
}
