//! The n-cube. A vertex is the number whose binary digits are x₁…xₙ.
//!
//! See "Terms" in `docs/certificates.md`.

use crate::format::{Rejection, require};

/// Coordinate `i` of a vertex, counted from 0, as 0 or 1.
pub fn bit(n: usize, vertex: usize, i: usize) -> i128 {
    (vertex >> (n - 1 - i) & 1) as i128
}

/// Whether coordinate `i` of the vector (x₁, …, xₙ, 1) is 1, counted from 0.
pub fn affine_bit(n: usize, vertex: usize, i: usize) -> bool {
    i == n || bit(n, vertex, i) == 1
}

/// The dot product of the weights with a vertex of {0,1}ⁿ. A few thousand `i64`s cannot overflow an
/// `i128`.
pub fn dot(weights: &[i64], vertex: usize) -> i128 {
    let n = weights.len();
    (0..n).map(|i| i128::from(weights[i]) * bit(n, vertex, i)).sum()
}

/// A vertex as a string of n bits.
pub fn state(n: usize, vertex: usize) -> String {
    (0..n).map(|i| bit(n, vertex, i).to_string()).collect()
}

/// The vertex that a string of n bits names.
pub fn parse_state(n: usize, text: &str) -> Result<usize, Rejection> {
    let fits = text.len() == n && text.bytes().all(|digit| b"01".contains(&digit));
    require!(fits, Malformed, "{text:?} is not a state of {n} bits");
    Ok(text.bytes().fold(0, |vertex, digit| 2 * vertex + usize::from(digit == b'1')))
}

/// The edges: those along x₁ first, and those along one axis by their lower end.
pub fn edges(n: usize) -> Vec<(usize, usize)> {
    let along = |step| (0..1 << n).filter(move |v| v & step == 0).map(move |v| (v, v + step));
    (0..n).flat_map(|i| along(1 << (n - 1 - i))).collect()
}

/// The 2ⁿn! symmetries, each as the list of the images of the vertices. Needs n ≤ 8.
pub fn symmetries(n: usize) -> Vec<Vec<u8>> {
    // The permutations of the axes, built by inserting one axis at a time in every position.
    let mut orders: Vec<Vec<usize>> = vec![vec![]];
    for axis in 0..n {
        let insertions = |order: &Vec<usize>| -> Vec<_> {
            (0..=axis).map(|at| [&order[..at], &[axis], &order[at..]].concat()).collect()
        };
        orders = orders.iter().flat_map(insertions).collect();
    }
    let mut group = Vec::new();
    for order in orders {
        let permute = |vertex: usize| (0..n).map(|i| (vertex >> i & 1) << order[i]).sum::<usize>();
        for flips in 0..1 << n {
            group.push((0..1 << n).map(|vertex| (permute(vertex) ^ flips) as u8).collect());
        }
    }
    group
}
