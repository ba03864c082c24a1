//! The n-cube. A vertex is the number whose binary digits are the state x₁…xₙ.

mod bits;
mod face;
pub(crate) mod orbits;
mod plane;
mod set;
mod symmetry;
mod truth_table;

pub(crate) use bits::{Bits, ones};
pub(crate) use face::Face;
pub use plane::Plane;
pub use set::StateSet;
pub(crate) use symmetry::{Cut, Symmetry, signed_permutations};
pub use truth_table::TruthTable;

/// Coordinate `axis` of a vertex, counted from 0, as 0 or 1.
pub(crate) fn bit(n: usize, vertex: usize, axis: usize) -> i64 {
    (vertex >> (n - 1 - axis) & 1) as i64
}

/// The vertex as a point of {−1,1}ⁿ.
pub(crate) fn signs(n: usize, vertex: usize) -> impl Iterator<Item = i64> {
    (0..n).map(move |axis| 2 * bit(n, vertex, axis) - 1)
}

/// The vertex as a string of bits.
pub(crate) fn state(n: usize, vertex: usize) -> String {
    (0..n).map(|axis| if bit(n, vertex, axis) == 1 { '1' } else { '0' }).collect()
}

/// The edges: those along x₁ first, and those along one axis by their lower end.
pub(crate) fn edges(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).rev().flat_map(move |shift| {
        (0..1 << n).filter(move |v| v >> shift & 1 == 0).map(move |v| (v, v | 1 << shift))
    })
}

/// The values of w·x + bias on {0,1}ⁿ, in the order of the states.
pub(crate) fn affine_values(weights: &[i64], bias: i64) -> Vec<i64> {
    let mut values = vec![bias; 1 << weights.len()];
    for (shift, weight) in weights.iter().rev().enumerate() {
        let (low, high) = values.split_at_mut(1 << shift);
        high.iter_mut().zip(low).for_each(|(high, low)| *high = *low + weight);
    }
    values
}
