//! The n-cube. A vertex is the number whose binary digits are the state x₁…xₙ.

mod bits;
mod face;
pub mod orbits;
mod plane;
mod set;
mod symmetry;
mod truth_table;

use std::ops::Add;

pub use bits::{Bits, ones};
pub use face::Face;
pub use plane::Plane;
pub use set::StateSet;
pub use symmetry::{Cut, Symmetry, signed_permutations};
pub use truth_table::TruthTable;

/// Coordinate `axis` of a vertex, counted from 0, as 0 or 1.
pub fn bit(n: usize, vertex: usize, axis: usize) -> i64 {
    (vertex >> (n - 1 - axis) & 1) as i64
}

/// The vertex as a point of {−1,1}ⁿ.
pub fn signs(n: usize, vertex: usize) -> impl Iterator<Item = i64> {
    (0..n).map(move |axis| 2 * bit(n, vertex, axis) - 1)
}

/// The vertex as a string of bits.
pub fn state(n: usize, vertex: usize) -> String {
    (0..n).map(|axis| if bit(n, vertex, axis) == 1 { '1' } else { '0' }).collect()
}

/// The vertices at distance 1, from the one along xₙ to the one along x₁.
pub fn neighbours(n: usize, vertex: usize) -> impl Iterator<Item = usize> {
    (0..n).map(move |shift| vertex ^ 1 << shift)
}

/// The vertices with an even number of ones, in ascending order.
pub fn even_states(n: usize) -> impl Iterator<Item = usize> {
    (0..1_usize << n).filter(|vertex| vertex.count_ones() % 2 == 0)
}

/// The edges, ordered by their axis from x₁ on, and then by their lower end.
pub fn edges(n: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..n).rev().flat_map(move |shift| {
        (0..1 << n).filter(move |v| v >> shift & 1 == 0).map(move |v| (v, v | 1 << shift))
    })
}

/// The values of w·x + bias on {0,1}ⁿ, in the order of the states.
pub fn affine_values(weights: &[i64], bias: i64) -> Vec<i64> {
    let mut values = vec![bias; 1 << weights.len()];
    fill_subset_sums(&mut values, weights.iter().rev().copied());
    values
}

/// The values of a·x + offset on {−1,1}ⁿ, in the order of the states.
pub fn spin_values(normal: &[i64], offset: i64) -> Vec<i64> {
    let doubled: Vec<i64> = normal.iter().map(|a| 2 * a).collect();
    affine_values(&doubled, offset - normal.iter().sum::<i64>())
}

/// Sets `sums[x]` to `sums[0]` plus the terms that the bits of x select. Bit 0 selects the first
/// term.
#[inline(always)]
pub fn fill_subset_sums<T: Copy + Add<Output = T>>(sums: &mut [T], terms: impl Iterator<Item = T>) {
    for (shift, term) in terms.enumerate() {
        let (low, high) = sums.split_at_mut(1 << shift);
        high.iter_mut().zip(low).for_each(|(high, low)| *high = *low + term);
    }
}
