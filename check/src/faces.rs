//! Kinds `face` and `faces`: the supports of the fully observed RBM, which are the faces of the
//! polytope with the vertices (1,x)⊗(1,h). A joint state is x followed by h.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::cube::symmetries;
use crate::energy::{Energy, Term, check_identity, highest};
use crate::limits;
use crate::rejection::{Fault, Rejection, require};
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
fn face((n, m): (usize, usize), energy: &Energy) -> Result<Vec<usize>, Rejection> {
    energy.check_shape(n, m)?;
    let values = (0..1 << (n + m)).map(|z| energy.value(z >> m, z % (1 << m)));
    Ok(highest(values.collect()).into_iter().collect())
}

/// The negative and the positive terms of an identity. A face that holds one side holds the other.
fn sides((n, m): (usize, usize), terms: &[Term]) -> Result<[Vec<usize>; 2], Rejection> {
    check_identity(n, m, terms)?;
    let side = |sign| terms.iter().filter(move |t| t.2.signum() == sign).map(|t| t.0 << m | t.1);
    Ok([side(-1).collect(), side(1).collect()])
}

pub fn check_set(claim: &SetClaim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let (n, m) = layers(&claim.model, limits::BITS)?;
    let set = Words::of_length(n + m, &claim.set)?;
    let is = match (claim.answer, evidence) {
        (Answer::Yes, Evidence::Energy(energy)) => {
            require!(
                face((n, m), energy)? == set.list,
                WrongWitness,
                "the energy has another face"
            );
            "is"
        }
        (Answer::No, Evidence::Identity(terms)) => {
            let [left, right] =
                sides((n, m), terms)?.map(|side| side.iter().all(|&z| set.contains(z)));
            require!(left && !right, WrongRefutation, "the identity does not lead out of the set");
            "is not"
        }
        _ => return Err(Rejection::new(Fault::Malformed, "the evidence says the opposite")),
    };
    let (set, model) = (claim.set.join(", "), &claim.model);
    Ok((format!("The set {{{set}}} {is} a support of the fully observed {model}."), vec![]))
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

/// A face that holds a listed face and one more vertex holds all that the identities then force. If
/// that is always listed, every face is reached from the empty one.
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
        let [left, right] = sides((n, m), terms)?;
        rules.extend(images(&left).into_iter().zip(images(&right)));
    }

    // Each orbit as a face and its size, and the position of each face's orbit.
    let (mut orbits, mut listed) = (vec![(0_u32, 1)], BTreeMap::new());
    for energy in &list.faces {
        let orbit: BTreeSet<u32> = images(&face((n, m), energy)?).into_iter().collect();
        let fresh = orbit.iter().all(|&image| listed.insert(image, orbits.len()).is_none());
        require!(fresh, WrongList, "an orbit of faces is listed twice");
        orbits.extend(orbit.first().map(|&first| (first, orbit.len())));
    }
    let ascending = orbits.is_sorted_by_key(|(face, _)| face.count_ones());
    require!(ascending, Malformed, "the faces must ascend in size");

    // A face of dimension d ends a longest chain of d + 1 non-empty faces.
    let mut chains = vec![0; orbits.len()];
    for (position, &(face, _)) in orbits.iter().enumerate() {
        for vertex in (0..1 << (n + m)).filter(|z| face >> z & 1 == 0) {
            let (mut before, mut forced) = (0, face | 1 << vertex);
            while forced != before {
                before = forced;
                forced =
                    rules.iter().fold(
                        forced,
                        |set, (left, right)| {
                            if set & left == *left { set | right } else { set }
                        },
                    );
            }
            require!(listed.contains_key(&forced), WrongList, "the set {forced:#x} is not listed");
            chains[listed[&forced]] = chains[listed[&forced]].max(chains[position] + 1);
        }
    }
    let of_length = |length| orbits.iter().zip(&chains).filter(move |(_, chain)| **chain == length);
    let f_vector: Vec<usize> = (1..=chains.iter().copied().max().unwrap_or(0))
        .map(|length| of_length(length).map(|((_, size), _)| size).sum())
        .collect();
    require!(f_vector == claim.f_vector, WrongCount, "the f-vector is {f_vector:?}");
    require!(list.faces.len() == claim.orbits, WrongCount, "there are {} orbits", list.faces.len());
    let statement = format!(
        "The fully observed {} has {} non-empty supports, in {} orbits under the symmetries of each cube. As faces, by dimension from 0, they number {f_vector:?}.",
        claim.model,
        listed.len(),
        claim.orbits
    );
    Ok((statement, vec![]))
}
