//! The sides of a plane at all vertices, and the slices of all edges, in one pass each.

use std::fmt::Debug;

use num_bigint::BigInt;

use crate::format::{Rejection, require};
use crate::objects::cube::state;

/// For each vertex x of {−1,1}ⁿ, whether a·x + b > 0. The plane `[a1, …, an, b]` must miss every
/// vertex, and must have b = 0 if it is to be `central`.
///
/// Each value is b plus a sum over the first half of the coordinates, plus a sum over the second
/// half. Both lists of sums are short, and a vertex costs one comparison, between its first sum and
/// the negative of its second.
pub fn sides<T: Clone + Debug + Into<BigInt>>(
    n: usize,
    central: bool,
    plane: &[T],
) -> Result<Vec<bool>, Rejection> {
    require!(plane.len() == n + 1, Malformed, "plane {plane:?} needs {} entries", n + 1);
    let entries: Vec<BigInt> = plane.iter().cloned().map(Into::into).collect();
    let fits = !central || entries[n] == BigInt::ZERO;
    require!(fits, WrongWitness, "plane {plane:?} is not central");
    // The values of start + normal·x, in ascending order of the vertex x.
    let sums = |start: BigInt, normal: &[BigInt]| {
        let branch =
            |sums: Vec<BigInt>, a| sums.iter().flat_map(|sum| [sum - a, sum + a]).collect();
        normal.iter().fold(vec![start], branch)
    };
    let second: Vec<_> = sums(BigInt::ZERO, &entries[n / 2..n]).iter().map(|sum| -sum).collect();
    let mut sides = Vec::with_capacity(1 << n);
    for first in sums(entries[n].clone(), &entries[..n / 2]) {
        for order in second.iter().map(|second| first.cmp(second)) {
            let vertex = || state(n, sides.len());
            require!(
                order.is_ne(),
                PlaneThroughVertex,
                "plane {plane:?} meets vertex {}",
                vertex()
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
        // The edges along xₙ come last, and xₙ is the binary place 0 of a vertex.
        for (shift, counts) in counts.chunks_mut(1 << (n - 1)).rev().enumerate() {
            for (rest, count) in counts.iter_mut().enumerate() {
                // The lower end is `rest` with a 0 inserted at the binary place `shift`.
                let low = rest + (rest >> shift << shift);
                *count += u32::from(sides[low] != sides[low + (1 << shift)]);
            }
        }
    }
    Ok(counts)
}
