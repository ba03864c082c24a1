//! Proves a lower bound, in bits, on the divergence from a table to every point of a model.
//!
//! See "Floors" in `docs/certificates-of-divergences.md`.

mod mixtures;
mod singular_values;

use std::collections::BTreeMap;

use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{is_at_most, sign};
use crate::format::{Fault, Rejection, Theorems, require};
use crate::objects::families::{Family, Shape};
use crate::objects::table::matching;
use crate::objects::{Model, Table};
use crate::proofs::duality;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Floor {
    /// A divergence is never negative.
    Zero,
    /// A tree of cells that covers the parameters of the mixtures that contain the model.
    Cells(Vec<i32>),
    /// For a model of three bits, the multipliers of each of its polyhedral pieces.
    Pieces(Vec<Vec<String>>),
    /// A floor for each of some disjoint faces, by its pattern.
    Faces(BTreeMap<String, Floor>),
    /// The singular values of a flattening.
    Flattening(singular_values::Evidence),
}

impl Floor {
    /// Returns the bound, which is not negative, and the theorems that it assumes.
    pub fn check(&self, table: &Table, model: Model) -> Result<(BigRational, Theorems), Rejection> {
        let (least, theorems) = match self {
            Self::Zero => (BigRational::default(), vec![]),
            Self::Cells(steps) => (mixtures::floor(table, model.products(), steps)?, vec![]),
            Self::Pieces(multipliers) => of_pieces(table, model, multipliers)?,
            Self::Faces(floors) => of_faces(table, model, floors)?,
            Self::Flattening(evidence) => (evidence.floor(table, model.products())?, vec![]),
        };
        Ok((if sign(&least) > 0 { least } else { BigRational::default() }, theorems))
    }
}

/// The model is the union of its pieces, so the least of their bounds holds for it.
fn of_pieces(
    table: &Table,
    model: Model,
    multipliers: &[Vec<String>],
) -> Result<(BigRational, Theorems), Rejection> {
    let (Shape::Pieces(pieces), theorems) = Family::Model(model.name(table.n)).shape(table.n)?
    else {
        return Err(Rejection::new(Fault::WrongRefutation, "the model has no pieces"));
    };
    let levels =
        duality::of_pieces(table, &pieces, multipliers)?.into_iter().map(|dual| dual.level);
    let least = levels.reduce(|a, b| if is_at_most(&a, &b) { a } else { b });
    Ok((least.unwrap_or_default(), theorems))
}

/// The divergence is at least the sum, over disjoint faces, of a face's probability times the divergence
/// given that face. Summing bits out cannot raise a divergence, but it takes an RBM only to a mixture.
fn of_faces(
    table: &Table,
    model: Model,
    floors: &BTreeMap<String, Floor>,
) -> Result<(BigRational, Theorems), Rejection> {
    let (mut sum, mut theorems) = (BigRational::default(), Theorems::new());
    let mut is_used = vec![false; table.entries.len()];
    for (pattern, floor) in floors {
        for state in matching(table.n, pattern)? {
            require!(!is_used[state], WrongRefutation, "the face {pattern} meets another");
            is_used[state] = true;
        }
        require!(pattern.contains('*'), Malformed, "the face {pattern} keeps no bit");
        let face = table.face(pattern)?;
        let model = if pattern.contains('+') { Model::Mixture(model.products()) } else { model };
        let (least, own) = floor.check(&face, model)?;
        sum += least * BigRational::new(face.total(), table.total());
        theorems.extend(own);
    }
    Ok((sum, theorems))
}
