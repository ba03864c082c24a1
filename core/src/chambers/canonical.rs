//! A form of an arrangement that does not depend on its coordinates, or seldom does.
//!
//! Lengths and angles under the invariant form colour the planes, the colours choose a basis, and the
//! form lists the planes in that basis. Equal forms always mean equal arrangements. Planes of one
//! colour are nearly always alike, and where they are not, a chance to merge is lost and no more.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::central::{Central, Label};
use super::field::{Field, Residue, basis, dot, dual_basis, invariant_form};

/// The arrangement that the planes make on a flat.
pub(super) type Flat = Central<Residue, Traces>;

/// The planes of the whole arrangement that leave the same trace on a flat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traces {
    pub count: u32,
    /// The sum of the squares of their normals, as multiples of the trace's.
    weight: Residue,
}

impl Traces {
    pub const ONE: Self = Self { count: 1, weight: Residue::ONE };
}

impl Label<Residue> for Traces {
    fn rescaled(&self, factor: &Residue) -> Self {
        Self { weight: self.weight.times(&factor.times(factor)), ..*self }
    }

    fn absorb(&mut self, other: &Self) {
        *self = Self { count: self.count + other.count, weight: self.weight.plus(&other.weight) };
    }
}

/// The sorted normals in the chosen coordinates, and their multiplicities.
pub(super) fn canonical_form(flat: &Flat) -> (Vec<Residue>, Vec<u32>) {
    let moved = in_chosen_coordinates(flat);
    let Flat { entries, labels, .. } = moved.unwrap_or_else(|| flat.clone());
    (entries, labels.iter().map(|traces| traces.count).collect())
}

/// The result is `None` only if the invariant form is singular modulo the prime.
fn in_chosen_coordinates(flat: &Flat) -> Option<Flat> {
    let (chosen, colours) = choose_basis(flat)?;
    let axes = dual_basis(&chosen)?;
    let coordinates = |plane: usize| axes.iter().map(move |axis| dot(axis, flat.normal(plane)));
    let entries = (0..flat.len()).flat_map(coordinates).collect_vec();
    let support = |row: &[Residue]| row.iter().filter(|entry| **entry != Residue::ZERO).count();
    let rows = entries.chunks(flat.dimension).zip(colours);
    let rows = rows.sorted_by_key(|&(row, colour)| (Reverse(support(row)), colour));
    let scales = choose_scales(flat.dimension, &rows.map(|(row, _)| row).collect_vec());
    let scaled = entries.iter().zip(scales.iter().cycle()).map(|(entry, scale)| entry.times(scale));
    Some(Flat::new(flat.dimension, scaled.collect(), &flat.labels))
}

/// Independent normals, and the colours of all planes. Each choice refines the colours for the next.
fn choose_basis(flat: &Flat) -> Option<(Vec<Vec<Residue>>, Vec<u64>)> {
    let planes = 0..flat.len();
    let weight = |plane: usize| flat.labels[plane].weight;
    let weighted = planes.clone().map(|plane| (weight(plane), flat.normal(plane)));
    let form = invariant_form(flat.dimension, weighted)?;
    let dual = |plane: usize| form.iter().map(move |row| dot(row, flat.normal(plane)));
    let duals = planes.clone().flat_map(dual).collect_vec();
    let product = |a: usize, b: usize| dot(&duals[a * flat.dimension..], flat.normal(b));

    // With the weights, these products do not change when a normal is rescaled.
    let length = |plane: usize| weight(plane).times(&product(plane, plane));
    let colour = |plane: usize| FxBuildHasher.hash_one((flat.labels[plane].count, length(plane)));
    let mut colours = planes.clone().map(colour).collect_vec();
    let mut waiting = planes.clone().collect_vec();
    let mut chosen: Vec<Vec<Residue>> = Vec::new();
    // A combination of the chosen normals, by its products with all. It tells the signs of angles.
    let mut anchor = vec![Residue::ZERO; flat.len()];
    while chosen.len() < flat.dimension {
        waiting.sort_unstable_by_key(|&plane| (colours[plane], plane));
        let candidates = waiting.iter().map(|&plane| flat.normal(plane).to_vec());
        let rows = chosen.iter().cloned().chain(candidates);
        let skipped = basis(rows).nth(chosen.len())?.0 - chosen.len();
        let next = waiting.drain(..=skipped).next_back()?;
        chosen.push(flat.normal(next).to_vec());

        let scale = weight(next).times(&anchor[next]);
        for plane in planes.clone() {
            let angle = product(next, plane);
            let weighted = angle.times(&weight(plane));
            let square = weighted.times(&angle).times(&weight(next));
            let triangle = weighted.times(&anchor[plane]).times(&scale);
            colours[plane] = FxBuildHasher.hash_one((colours[plane], square, triangle));
        }
        let scale = if scale == Residue::ZERO { Residue::ONE } else { scale };
        for plane in planes.clone() {
            anchor[plane] = anchor[plane].plus(&product(next, plane).times(&scale));
        }
    }
    Some((chosen, colours))
}

/// Scales the axes so that the earliest rows have equal entries, as far as they are free to.
fn choose_scales(dimension: usize, rows: &[&[Residue]]) -> Vec<Residue> {
    let mut scales: Vec<Option<Residue>> = vec![None; dimension];
    while let Some(free) = scales.iter().position(Option::is_none) {
        // A row with entries on both scaled and free axes fixes the latter.
        let link = rows.iter().find_map(|&row| {
            let support = || (0..dimension).filter(|&axis| row[axis] != Residue::ZERO);
            let target = support().find_map(|axis| Some(row[axis].times(&scales[axis]?)))?;
            Some((row, target, support().find(|&axis| scales[axis].is_none())?))
        });
        match link {
            Some((row, target, axis)) => scales[axis] = Some(target.times(&row[axis].reciprocal())),
            None => scales[free] = Some(Residue::ONE),
        }
    }
    scales.into_iter().flatten().collect()
}
