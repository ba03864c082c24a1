//! Proves that no k or fewer planes slice every edge of the cube as a rule demands.
//!
//! See "Refutation of k planes" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, require};
use crate::objects::Rule;
use crate::proofs::complete_list::{self, Listed};
use crate::proofs::search_tree::{self, Node};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    /// The dimension of the face of the cube that has no cover.
    dimension: usize,
    classes: Vec<Listed>,
    nodes: Vec<Node>,
}

/// Checks that no `k` or fewer planes cover the cube.
pub fn check(
    dimension: usize,
    central: bool,
    rule: Rule,
    k: u32,
    proof: &Refutation,
) -> Result<(), Rejection> {
    // A cover of the cube restricts to a cover of each face, but a central plane need not be central
    // in the face.
    let n = proof.dimension;
    require!((1..=dimension).contains(&n), Malformed, "the cube has no {n}-face to refute");
    let central = central && n == dimension;
    let classes = complete_list::check(n, central, &proof.classes)?;

    // A central plane slices an odd number of the n edges of a shortest path from x to −x. So the
    // number of planes has the parity of the number of slices on that path.
    let parity = match rule {
        Rule::Even if central => Some(0),
        Rule::Exactly(times) if central => Some((n as u32 % 2) * (times % 2)),
        _ => None,
    };
    let k = if parity.is_some_and(|parity| parity != k % 2) { k.saturating_sub(1) } else { k };
    search_tree::check(n, rule, k, &classes, &proof.nodes)
}
