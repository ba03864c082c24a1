//! The n-cube. A vertex is the number whose binary digits are x₁…xₙ.

use crate::rejection::{Rejection, require};

/// The largest dimension in any claim.
pub const MAX_DIMENSION: usize = 16;

/// Coordinate `i` of a vertex, counted from 0, as 0 or 1.
pub fn bit(n: usize, vertex: usize, i: usize) -> i128 {
    (vertex >> (n - 1 - i) & 1) as i128
}

pub fn state(n: usize, vertex: usize) -> String {
    (0..n).map(|i| bit(n, vertex, i).to_string()).collect()
}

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

/// For each vertex of {−1,1}ⁿ, whether a·x + b > 0. Sums of 17 `i64`s cannot overflow an `i128`.
pub fn sides(n: usize, central: bool, plane: &[i64]) -> Result<Vec<bool>, Rejection> {
    require!(plane.len() == n + 1, Malformed, "plane {plane:?} needs {} entries", n + 1);
    require!(!central || plane[n] == 0, WrongWitness, "plane {plane:?} is not central");
    let side = |vertex| {
        let terms = (0..n).map(|i| i128::from(plane[i]) * (2 * bit(n, vertex, i) - 1));
        let value = terms.sum::<i128>() + i128::from(plane[n]);
        require!(
            value != 0,
            PlaneThroughVertex,
            "plane {plane:?} meets vertex {}",
            state(n, vertex)
        );
        Ok(value > 0)
    };
    (0..1 << n).map(side).collect()
}

/// The 2ⁿn! symmetries, each as the list of the images of the vertices. Needs n ≤ 8.
pub fn symmetries(n: usize) -> Vec<Vec<u8>> {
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
