//! Kinds `support` and `supports`: which sets are the supports of points in a model's closure.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::code::{Property, Refutation};
use crate::cube::symmetries;
use crate::energy::Energy;
use crate::limits;
use crate::rejection::{Rejection, require};
use crate::words::{Model, Words};
use crate::{Answer, Proved};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SetClaim {
    model: String,
    set: Vec<String>,
    answer: Answer,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Evidence {
    Energy(Energy),
    Refutation(Refutation),
    /// The supports of a mixture's products, each as its lowest and its highest state.
    Subcubes(Vec<(usize, usize)>),
    TooFewSubcubes,
}

impl Evidence {
    /// Whether this shows that `set` is a support, or that it is none, and the theorems used.
    pub fn decide(
        &self,
        set: &Words,
        model: Model,
    ) -> Result<(bool, Vec<&'static str>), Rejection> {
        let support: BTreeSet<usize> = match (self, model) {
            (Self::Energy(energy), Model::Rbm(m)) => {
                energy.check_shape(set.n, m)?;
                energy.support()
            }
            (Self::Refutation(refutation), Model::Rbm(m)) => {
                return Ok((false, refutation.check(set, m, Property::Sp)?));
            }
            (Self::Subcubes(subcubes), Model::Mixture(k)) if subcubes.len() <= k => {
                subcubes.iter().flat_map(|&(low, high)| subcube(set.n, low, high)).collect()
            }
            (Self::TooFewSubcubes, Model::Mixture(k)) => {
                limits::check("with subcubes, the bits", set.n, 1..=limits::SUBCUBE_BITS)?;
                require!(!is_union(set, k), WrongRefutation, "{k} subcubes make the set");
                return Ok((false, vec![]));
            }
            _ => BTreeSet::new(),
        };
        require!(support.iter().eq(&set.list), WrongWitness, "the witness has another support");
        Ok((true, vec![]))
    }
}

fn subcube(n: usize, low: usize, high: usize) -> impl Iterator<Item = usize> {
    (0..1 << n).filter(move |x| x & low == low && x | high == high)
}

/// Whether the set is a union of at most `k` subcubes. Those that lie in no larger one suffice.
fn is_union(set: &Words, k: usize) -> bool {
    fn covers(rest: u32, k: usize, parts: &[u32]) -> bool {
        let first = rest & rest.wrapping_neg();
        let mut useful = parts.iter().filter(|&part| part & first != 0);
        rest == 0 || (k > 0 && useful.any(|part| covers(rest & !part, k - 1, parts)))
    }
    let whole: u32 = set.list.iter().map(|word| 1 << word).sum();
    let ends = set.list.iter().flat_map(|&low| set.list.iter().map(move |&high| (low, high)));
    let masks = ends.map(|(low, high)| subcube(set.n, low, high).map(|x| 1_u32 << x).sum::<u32>());
    let inside: Vec<u32> = masks.filter(|part| part & !whole == 0).collect();
    let maximal = |part: &u32| inside.iter().all(|other| other == part || other & part != *part);
    covers(whole, k, &inside.iter().copied().filter(maximal).collect::<Vec<_>>())
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct One {
    decided: Evidence,
}

pub fn check_set(claim: &SetClaim, One { decided: evidence }: &One) -> Result<Proved, Rejection> {
    let (n, model) = Model::parse(&claim.model)?;
    let (attained, theorems) = evidence.decide(&Words::of_length(n, &claim.set)?, model)?;
    require!(
        attained == (claim.answer == Answer::Yes),
        Malformed,
        "the evidence says the opposite"
    );
    let (set, is) = (claim.set.join(", "), if attained { "is" } else { "is not" });
    let statement =
        format!("The set {{{set}}} {is} the support of a point in the closure of {}.", claim.model);
    Ok((statement, theorems))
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
    orbits: Vec<(Vec<String>, Evidence)>,
}

pub fn check_all(claim: &ListClaim, list: &List) -> Result<Proved, Rejection> {
    let (n, model) = Model::parse(&claim.model)?;
    limits::check("the number of bits of listed supports", n, 1..=limits::LISTED_BITS)?;
    let (group, mut seen, mut theorems) = (symmetries(n), BTreeSet::new(), BTreeSet::new());
    let (mut sets, mut missing) = (0, Vec::new());
    for (texts, evidence) in &list.orbits {
        let set = Words::of_length(n, texts)?;
        let orbit = set.orbit(&group);
        require!(orbit.iter().all(|&image| seen.insert(image)), WrongList, "{texts:?} is repeated");
        let (attained, used) = evidence.decide(&set, model)?;
        theorems.extend(used);
        if attained { sets += orbit.len() } else { missing.push(texts.clone()) }
    }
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
    Ok((statement, theorems.into_iter().collect()))
}
