//! A class of self-dual threshold functions, and the cuts and functions that it holds.

use itertools::Itertools;

use super::census;
use crate::cube::{Plane, signs, spin_values};
use crate::lp;

/// Weights w₁ ≥ … ≥ w_N ≥ 0 with w·x ≠ 0 on {−1,1}ᴺ, and with every symmetry of sign(w·x).
/// So distinct signed permutations of the weights are distinct functions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Class(Vec<i64>);

impl Class {
    /// The class of any sorted, non-negative weights that miss every vertex.
    pub(super) fn new(weights: &[i64]) -> Self {
        let size = weights.len();
        let values = spin_values(weights, 0);

        // A threshold function is symmetric in two inputs if and only if their Chow parameters
        // agree, and ignores an input if and only if its parameter is 0. Averaging the weights over
        // these symmetries keeps the function.
        let chow = |axis: usize| -> i64 {
            let halves = values.chunks(1 << (size - 1 - axis)).tuples();
            let votes = |half: &[i64]| half.iter().map(|&value| i64::from(value > 0)).sum::<i64>();
            halves.map(|(low, high)| votes(high) - votes(low)).sum()
        };
        let parameters: Vec<(i64, i64)> =
            (0..size).map(|axis| (chow(axis), weights[axis])).collect();
        let mut point = Vec::with_capacity(size);
        for run in parameters.chunk_by(|(a, _), (b, _)| a == b) {
            let total: i64 = run.iter().map(|&(chow, weight)| chow.signum() * weight).sum();
            point.extend(run.iter().map(|_| total as f64 / run.len() as f64));
        }

        // Rounding keeps order and ties, so only the lowest true points in the shift order can fail.
        let lowest = |&vertex: &usize| {
            // A step down moves a 1 to the next lower bit if that bit is 0, or drops a 1 from bit
            // 0.
            let lowered = |i: usize| vertex >> i & 1 == 1 && (i == 0 || vertex >> (i - 1) & 1 == 0);
            let mut below =
                (0..size).filter(|&i| lowered(i)).map(|i| vertex - (1 << i) + (1 << i >> 1));
            values[vertex] > 0 && below.all(|lower| values[lower] < 0)
        };
        let rows: Vec<Vec<i64>> =
            (0..1 << size).filter(lowest).map(|vertex| signs(size, vertex).collect()).collect();
        Self(lp::round(&rows, &point).expect("a margin of 1 survives rounding at a large scale"))
    }

    pub(super) fn ties(&self) -> usize {
        census::ties(&self.0)
    }

    /// The central plane with these weights.
    pub(super) fn central_plane(&self) -> Plane {
        Plane::new(self.0.iter().copied(), 0)
    }

    /// One plane in dimension N − 1 for each class under the cube's symmetries and complement.
    pub(super) fn planes(&self) -> impl Iterator<Item = Plane> {
        let weights = &self.0;
        let without = |i: usize| weights[..i].iter().chain(&weights[i + 1..]).copied();
        let distinct = (0..weights.len()).filter(|&i| i == 0 || weights[i - 1] != weights[i]);
        distinct.map(move |i| Plane::new(without(i), weights[i]))
    }

    /// One plane in dimension N − 1 for each NP class.
    pub fn oriented_planes(&self) -> impl Iterator<Item = Plane> {
        self.planes().flat_map(|plane| {
            let opposite = Plane::new(plane.normal().iter().copied(), -plane.offset());
            (plane != opposite).then_some(opposite).into_iter().chain([plane])
        })
    }
}
