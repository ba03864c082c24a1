//! Kind `cover`: some K planes, or no K planes, slice every edge as a rule demands.

use serde::{Deserialize, Serialize};

use crate::classes::{self, Listed, THEOREMS};
use crate::cube::{edges, sides, slices, state};
use crate::limits;
use crate::rejection::{Fault, Rejection, require};
use crate::search_tree::{self, Node};
use crate::{Answer, Proved};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    planes: u32,
    answer: Answer,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minimum: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    planes: Option<Vec<Vec<i64>>>,
    refutation: Option<Refutation>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    dimension: usize,
    classes: Vec<Listed>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
pub enum Rule {
    AtLeast(u32),
    Exactly(u32),
    Even,
}

impl Rule {
    pub fn parse(text: &str) -> Result<Self, Rejection> {
        let times = |digits: &str| digits.parse().ok().filter(|_| !digits.starts_with(['0', '+']));
        let rule = match text.split_once(':') {
            Some(("at-least", digits)) => times(digits).map(Self::AtLeast),
            Some(("exactly", digits)) => times(digits).map(Self::Exactly),
            _ => (text == "even").then_some(Self::Even),
        };
        rule.ok_or_else(|| Rejection::new(Fault::Malformed, format!("{text:?} is no rule")))
    }

    /// How many more slices, at least, an edge needs after `count` of them.
    pub fn demand(self, count: u32) -> u32 {
        match self {
            Self::AtLeast(times) | Self::Exactly(times) => times.saturating_sub(count),
            Self::Even if count == 0 => 2,
            Self::Even => count % 2,
        }
    }

    /// Whether `count` slices are too many for good.
    pub fn exceeded(self, count: u32) -> bool {
        matches!(self, Self::Exactly(times) if count > times)
    }

    pub fn is_met(self, count: u32) -> bool {
        self.demand(count) == 0 && !self.exceeded(count)
    }

    pub fn words(self) -> String {
        match self {
            Self::AtLeast(1) => "at least once".into(),
            Self::AtLeast(times) => format!("at least {times} times"),
            Self::Exactly(1) => "exactly once".into(),
            Self::Exactly(times) => format!("exactly {times} times"),
            Self::Even => "an even, non-zero number of times".into(),
        }
    }
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, planes: k, .. } = claim;
    limits::check("the dimension", n, 1..=limits::BITS)?;
    let rule = Rule::parse(&claim.slices)?;
    let planes = if claim.central { "central hyperplanes" } else { "hyperplanes" };
    let slice = format!("slice every edge of the {n}-cube {}", rule.words());

    match (claim.answer, claim.minimum, &evidence.planes, &evidence.refutation) {
        (Answer::Yes, false, Some(witness), None) => {
            check_witness(claim, rule, witness)?;
            Ok((format!("Some {k} or fewer {planes} {slice}."), vec![]))
        }
        (Answer::No, false, None, Some(refutation)) => {
            check_refutation(n, claim.central, rule, k, refutation)?;
            Ok((format!("No {k} or fewer {planes} {slice}."), THEOREMS.to_vec()))
        }
        (Answer::Yes, true, Some(witness), Some(refutation)) => {
            // A witness has a plane, so k ≥ 1.
            check_witness(claim, rule, witness)?;
            check_refutation(n, claim.central, rule, k - 1, refutation)?;
            Ok((format!("The least number of {planes} that {slice} is {k}."), THEOREMS.to_vec()))
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just planes, a no just a refutation, and a minimum is a yes with both",
        )),
    }
}

fn check_witness(claim: &Claim, rule: Rule, planes: &[Vec<i64>]) -> Result<(), Rejection> {
    let (n, used) = (claim.dimension, planes.len());
    require!(used <= claim.planes as usize, WrongWitness, "the witness has {used} planes");
    let counts = slices(n, planes.iter().map(|plane| sides(n, claim.central, plane)))?;
    for ((u, v), count) in edges(n).into_iter().zip(counts) {
        require!(
            rule.is_met(count),
            WrongWitness,
            "edge {}-{} is sliced {count} times",
            state(n, u),
            state(n, v)
        );
    }
    Ok(())
}

/// Checks that no `k` or fewer planes cover the cube.
pub fn check_refutation(
    dimension: usize,
    central: bool,
    rule: Rule,
    k: u32,
    proof: &Refutation,
) -> Result<(), Rejection> {
    // A cover of the cube covers each face, but a central plane need not be central in the face.
    let n = proof.dimension;
    require!((1..=dimension).contains(&n), Malformed, "the cube has no {n}-face to refute");
    let central = central && n == dimension;
    let classes = classes::check(n, central, &proof.classes)?;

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
