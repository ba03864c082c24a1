//! Kind `face` proves that a set is, or is not, a support of the fully observed RBM, and kind
//! `faces` counts those supports. They are the faces of the polytope with the vertices (1,x)⊗(1,h).
//! A joint state is x followed by h, so its number is x·2ᵐ + h.
//!
//! See "`face` and `faces`" in `docs/certificates-of-sets.md`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::format::{Answer, Fault, Proved, Rejection, limits, require};
use crate::objects::cube::symmetries;
use crate::objects::energy::highest;
use crate::objects::{Energy, Model, Words};
use crate::proofs::identity::{Term, check_identity};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct SetClaim {
    model: String,
    set: Vec<String>,
    answer: Answer,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Evidence {
    Energy(Energy),
    Identity(Vec<Term>),
}

fn layers(model: &str, most_units: usize) -> Result<(usize, usize), Rejection> {
    let (n, Model::Rbm(m)) = Model::parse(model)? else {
        return Err(Rejection::new(Fault::Unsupported, format!("{model} is no RBM")));
    };
    limits::check("the number of units", n + m, 1..=most_units).map(|()| (n, m))
}

/// The joint states at which the energy is greatest.
fn face(n: usize, m: usize, energy: &Energy) -> Result<Vec<usize>, Rejection> {
    energy.check_shape(n, m)?;
    let values = (0..1 << (n + m)).map(|z| energy.value(z >> m, z % (1 << m)));
    Ok(highest(values.collect()).into_iter().collect())
}

/// The negative and the positive terms of an identity. A face that holds one side also holds the other.
fn sides(n: usize, m: usize, terms: &[Term]) -> Result<[Vec<usize>; 2], Rejection> {
    check_identity(n, m, terms)?;
    let side = |sign| {
        let terms = terms.iter().filter(move |term| term.multiplier.signum() == sign);
        terms.map(|term| term.x << m | term.h)
    };
    Ok([side(-1).collect(), side(1).collect()])
}

pub fn check_set(claim: &SetClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let (n, m) = layers(&claim.model, limits::BITS)?;
    let set = Words::of_length(n + m, &claim.set)?;
    match (claim.answer, evidence) {
        (Answer::Yes, Evidence::Energy(energy)) => {
            require!(face(n, m, energy)? == set.list, WrongWitness, "the energy has another face");
        }
        (Answer::No, Evidence::Identity(terms)) => {
            let [left, right] =
                sides(n, m, terms)?.map(|side| side.iter().all(|&z| set.contains(z)));
            require!(left && !right, WrongRefutation, "the identity does not lead out of the set");
        }
        _ => return Err(Rejection::new(Fault::Malformed, "the evidence says the opposite")),
    }
    let is = claim.answer.verb();
    let (set, model) = (claim.set.join(", "), &claim.model);
    let statement = format!("The set {{{set}}} {is} a support of the fully observed {model}.");
    Ok(Proved { statement, theorems: vec![] })
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CountClaim {
    model: String,
    orbits: usize,
    f_vector: Vec<usize>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct List {
    faces: Vec<Energy>,
    identities: Vec<Vec<Term>>,
}

/// An orbit of faces. In a set of joint states, bit z tells whether the set holds state z.
struct Orbit {
    face: u32,
    size: usize,
}

/// The least superset of `set` that is closed under the rules. A rule (left, right) says that a set
/// which contains `left` must contain `right`.
fn closure(mut set: u32, rules: &BTreeSet<(u32, u32)>) -> u32 {
    loop {
        let before = set;
        for &(left, right) in rules {
            if set & left == left {
                set |= right;
            }
        }
        if set == before {
            return set;
        }
    }
}

/// A face that contains a listed face and one more vertex also contains their closure under the
/// identities. If each such closure is listed, induction from the empty face shows that every face
/// is listed.
pub fn check_all(claim: &CountClaim, list: &List) -> Result<Proved, Rejection> {
    let (n, m) = layers(&claim.model, limits::FACE_UNITS)?;
    let (visible, hidden) = (symmetries(n), symmetries(m));
    let images = |states: &[usize]| -> Vec<u32> {
        let image = |a: &[u8], b: &[u8]| {
            states.iter().fold(0, |set, z| set | 1 << (a[z >> m] << m | b[z % (1 << m)]))
        };
        visible.iter().flat_map(|a| hidden.iter().map(move |b| image(a, b))).collect()
    };
    let mut rules = BTreeSet::new();
    for terms in &list.identities {
        let [left, right] = sides(n, m, terms)?;
        rules.extend(images(&left).into_iter().zip(images(&right)));
    }

    // The orbits start with the empty face. `listed` has the position of each other face's orbit.
    let mut orbits = vec![Orbit { face: 0, size: 1 }];
    let mut listed = BTreeMap::new();
    for energy in &list.faces {
        let orbit: BTreeSet<u32> = images(&face(n, m, energy)?).into_iter().collect();
        let fresh = orbit.iter().all(|&image| listed.insert(image, orbits.len()).is_none());
        require!(fresh, WrongList, "an orbit of faces is listed twice");
        orbits.extend(orbit.first().map(|&face| Orbit { face, size: orbit.len() }));
    }
    let ascending = orbits.is_sorted_by_key(|orbit| orbit.face.count_ones());
    require!(ascending, Malformed, "the faces must ascend in size");

    // A face has dimension d if the longest chain of non-empty faces up to it has d + 1 members.
    let mut chains = vec![0; orbits.len()];
    for (position, &Orbit { face, .. }) in orbits.iter().enumerate() {
        for vertex in (0..1 << (n + m)).filter(|z| face >> z & 1 == 0) {
            let forced = closure(face | 1 << vertex, &rules);
            require!(listed.contains_key(&forced), WrongList, "the set {forced:#x} is not listed");
            chains[listed[&forced]] = chains[listed[&forced]].max(chains[position] + 1);
        }
    }
    let of_length = |length| orbits.iter().zip(&chains).filter(move |(_, chain)| **chain == length);
    let f_vector: Vec<usize> = (1..=chains.iter().copied().max().unwrap_or(0))
        .map(|length| of_length(length).map(|(orbit, _)| orbit.size).sum())
        .collect();
    require!(f_vector == claim.f_vector, WrongCount, "the f-vector is {f_vector:?}");
    require!(list.faces.len() == claim.orbits, WrongCount, "there are {} orbits", list.faces.len());
    let statement = format!(
        "The fully observed {} has {} non-empty supports, in {} orbits under the symmetries of each cube. As faces, by dimension from 0, they number {f_vector:?}.",
        claim.model,
        listed.len(),
        claim.orbits
    );
    Ok(Proved { statement, theorems: vec![] })
}
