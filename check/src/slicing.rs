//! Kind `slicing`: some K planes slice exactly so many edges as a rule demands.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cover::Rule;
use crate::cube::state;
use crate::number::{cleared, rationals};
use crate::rejection::{Rejection, require};

const MAX_DIMENSION: usize = 20;
const MAX_PLANES: usize = 10_000;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    dimension: usize,
    slices: String,
    central: bool,
    planes: usize,
    sliced: usize,
    edges: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    planes: Vec<Vec<String>>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { dimension: n, central, planes: k, sliced, edges, .. } = claim;
    require!((1..=MAX_DIMENSION).contains(&n), Unsupported, "dimension {n} is out of range");
    require!(k <= MAX_PLANES, Unsupported, "a slicing stops at {MAX_PLANES} planes");
    require!(edges == n << (n - 1), WrongWitness, "the {n}-cube does not have {edges} edges");
    let (rule, used) = (Rule::parse(&claim.slices)?, evidence.planes.len());
    require!(used == k, WrongWitness, "the witness has {used} planes");

    // One count for each axis and each vertex of the face where that coordinate is low.
    let mut counts = vec![0_u32; edges];
    for (row, plane) in (1..).zip(&evidence.planes) {
        require!(plane.len() == n + 1, Malformed, "plane {row} needs {} entries", n + 1);
        let plane = cleared(&rationals(plane)?).0;
        require!(!central || plane[n] == BigInt::ZERO, WrongWitness, "plane {row} is not central");
        let sides = sides(row, &plane)?;
        for (shift, counts) in counts.chunks_mut(edges / n).enumerate() {
            for (rest, count) in counts.iter_mut().enumerate() {
                let low = rest + (rest >> shift << shift);
                *count += u32::from(sides[low] != sides[low + (1 << shift)]);
            }
        }
    }
    let found = counts.iter().filter(|&&count| rule.is_met(count)).count();
    require!(found == sliced, WrongWitness, "the planes slice {found} edges");
    let (planes, how) = (if central { "central hyperplanes" } else { "hyperplanes" }, rule.words());
    let statement =
        format!("Some {k} {planes} slice {sliced} of the {edges} edges of the {n}-cube {how}.");
    Ok((statement, vec![]))
}

/// For each vertex of {−1,1}ⁿ, whether a·x + b > 0. Each value is a sum over the first half of the
/// coordinates, less one over the second.
fn sides(row: usize, plane: &[BigInt]) -> Result<Vec<bool>, Rejection> {
    let (n, half) = (plane.len() - 1, plane.len() / 2);
    let sums = |start: BigInt, normal: &[BigInt]| {
        let branch =
            |sums: Vec<BigInt>, a| sums.iter().flat_map(|sum| [sum - a, sum + a]).collect();
        normal.iter().fold(vec![start], branch)
    };
    let second: Vec<BigInt> = sums(BigInt::ZERO, &plane[half..n]).iter().map(|sum| -sum).collect();
    let mut sides = Vec::with_capacity(1 << n);
    for first in sums(plane[n].clone(), &plane[..half]) {
        for second in &second {
            let order = first.cmp(second);
            require!(
                order.is_ne(),
                PlaneThroughVertex,
                "plane {row} meets {}",
                state(n, sides.len())
            );
            sides.push(order.is_gt());
        }
    }
    Ok(sides)
}
