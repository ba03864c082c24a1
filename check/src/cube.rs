//! The n-cube. A vertex is the number whose binary digits are x₁…xₙ.

use std::fmt::Debug;

use num_bigint::BigInt;

use crate::rejection::{Rejection, require};

/// Coordinate `i` of a vertex, counted from 0, as 0 or 1.
pub fn bit(n: usize, vertex: usize, i: usize) -> i128 {
    (vertex >> (n - 1 - i) & 1) as i128
}

/// The sum of the weights at the 1s of a vertex. A few thousand `i64`s cannot overflow an `i128`.
pub fn dot(weights: &[i64], vertex: usize) -> i128 {
    let n = weights.len();
    (0..n).map(|i| i128::from(weights[i]) * bit(n, vertex, i)).sum()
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

/// For each vertex of {−1,1}ⁿ, whether a·x + b > 0. Each value is a sum over the first half of the
/// coordinates, less one over the second.
pub fn sides<T: Clone + Debug + Into<BigInt>>(
    n: usize,
    central: bool,
    plane: &[T],
) -> Result<Vec<bool>, Rejection> {
    require!(plane.len() == n + 1, Malformed, "plane {plane:?} needs {} entries", n + 1);
    let entries: Vec<BigInt> = plane.iter().cloned().map(Into::into).collect();
    require!(
        !central || entries[n] == BigInt::ZERO,
        WrongWitness,
        "plane {plane:?} is not central"
    );
    let sums = |start: BigInt, normal: &[BigInt]| {
        let branch =
            |sums: Vec<BigInt>, a| sums.iter().flat_map(|sum| [sum - a, sum + a]).collect();
        normal.iter().fold(vec![start], branch)
    };
    let second: Vec<_> = sums(BigInt::ZERO, &entries[n / 2..n]).iter().map(|sum| -sum).collect();
    let mut sides = Vec::with_capacity(1 << n);
    for first in sums(entries[n].clone(), &entries[..n / 2]) {
        for order in second.iter().map(|second| first.cmp(second)) {
            require!(
                order.is_ne(),
                PlaneThroughVertex,
                "plane {plane:?} meets vertex {}",
                state(n, sides.len())
            );
            sides.push(order.is_gt());
        }
    }
    Ok(sides)
}

/// How many of the planes, each given by its `sides`, slice each of the `edges`. Needs n ≥ 1.
pub fn slices(
    n: usize,
    planes: impl Iterator<Item = Result<Vec<bool>, Rejection>>,
) -> Result<Vec<u32>, Rejection> {
    let mut counts = vec![0; n << (n - 1)];
    for sides in planes {
        let sides = sides?;
        for (shift, counts) in counts.chunks_mut(1 << (n - 1)).rev().enumerate() {
            for (rest, count) in counts.iter_mut().enumerate() {
                let low = rest + (rest >> shift << shift);
                *count += u32::from(sides[low] != sides[low + (1 << shift)]);
            }
        }
    }
    Ok(counts)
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
