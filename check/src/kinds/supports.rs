//! Kind `support` proves that a set is, or is not, the support of a point in a model's closure. Kind
//! `supports` decides the same question for every set, one orbit at a time.
//!
//! See "`support` and `supports`" in `docs/certificates-of-sets.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::format::{Answer, Proved, Rejection, limits, require, written_as_list};
use crate::objects::cube::symmetries;
use crate::objects::{Model, Words};
use crate::proofs::support::{self, Decision};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SetClaim {
    model: String,
    set: Vec<String>,
    answer: Answer,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct One {
    decided: support::Evidence,
}

pub fn check_set(claim: &SetClaim, One { decided: evidence }: &One) -> Result<Proved, Rejection> {
    let (n, model) = Model::parse(&claim.model)?;
    let Decision { attained, theorems } =
        evidence.decide(&Words::of_length(n, &claim.set)?, model)?;
    let agrees = attained == (claim.answer == Answer::Yes);
    require!(agrees, Malformed, "the evidence says the opposite");
    let set = claim.set.join(", ");
    let is = claim.answer.verb();
    let statement =
        format!("The set {{{set}}} {is} the support of a point in the closure of {}.", claim.model);
    Ok(Proved { statement, theorems })
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ListClaim {
    model: String,
    orbits: usize,
    attained_orbits: usize,
    attained_sets: usize,
    missing: Vec<Vec<String>>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    orbits: Vec<Orbit>,
}

/// One set of an orbit, and the evidence that decides it.
struct Orbit {
    texts: Vec<String>,
    evidence: support::Evidence,
}
written_as_list!(Orbit: texts, evidence);

pub fn check_all(claim: &ListClaim, list: &List) -> Result<Proved, Rejection> {
    let (n, model) = Model::parse(&claim.model)?;
    limits::check("the number of bits of listed supports", n, 1..=limits::LISTED_BITS)?;
    let group = symmetries(n);
    let (mut seen, mut theorems) = (BTreeSet::new(), BTreeSet::new());
    let (mut sets, mut missing) = (0, Vec::new());
    for Orbit { texts, evidence } in &list.orbits {
        let set = Words::of_length(n, texts)?;
        let orbit = set.orbit(&group);
        require!(orbit.iter().all(|&image| seen.insert(image)), WrongList, "{texts:?} is repeated");
        let Decision { attained, theorems: used } = evidence.decide(&set, model)?;
        theorems.extend(used);
        if attained { sets += orbit.len() } else { missing.push(texts.clone()) }
    }
    // Every set of states but the empty one must have been seen.
    require!(seen.len() + 1 == 1 << (1 << n), WrongList, "an orbit is not listed");
    require!(missing == claim.missing, WrongList, "the missing orbits are {missing:?}");
    let (orbits, attained) = (list.orbits.len(), list.orbits.len() - missing.len());
    let counts = (orbits, attained, sets);
    let claimed = (claim.orbits, claim.attained_orbits, claim.attained_sets);
    require!(counts == claimed, WrongCount, "the counts are {counts:?}");
    let statement = format!(
        "Of the {orbits} orbits of non-empty sets of {n}-bit states, just {attained}, with {sets} sets, are supports of points in the closure of {}.",
        claim.model
    );
    Ok(Proved { statement, theorems: theorems.into_iter().collect() })
}
