//! How often given planes slice each edge, in exact arithmetic.
//!
//! **Layout.** A plane's signs are a list of −1, 0 and 1, indexed by vertex. The counts are n runs
//! of 2ⁿ⁻¹ edges, one run for each axis from x₁ on, and within a run they ascend by their lower end.
//!
//! **Invariant.** Each sign is exact, however long the coefficients are. Only the order of some big
//! integers is carried over into machine integers.

use itertools::Itertools;
use malachite::Integer;

use crate::exact::{Big, integers};
use crate::job::{Job, Timed};

pub struct Tally {
    /// How many planes slice each edge, in the order of [`edges`](crate::cube::edges).
    pub counts: Vec<u16>,
    /// The number of edges that each plane slices.
    pub by_plane: Vec<usize>,
    /// For each plane that meets vertices: the plane's position, the first vertex that it meets,
    /// and the number of vertices that it meets.
    pub contacts: Vec<(usize, usize, usize)>,
}

impl Tally {
    /// An edge is sliced if its ends lie strictly on opposite sides of a·x + b = 0.
    pub fn new(n: usize, planes: &[Vec<Big>], job: &Job) -> Timed<Self> {
        let mut tally =
            Self { counts: vec![0; n << (n - 1)], by_plane: Vec::new(), contacts: Vec::new() };
        for (position, plane) in planes.iter().enumerate() {
            job.check_time()?;
            let signs = signs(&integers(plane).0);
            let mut sliced = 0;
            // The axis x₁ is the highest bit of a vertex. Along the axis of bit `shift`, the vertices
            // fall into blocks of `2 << shift`, and an edge joins the same place in the two halves of
            // a block. It is sliced if the product of those two signs is negative.
            for (counts, shift) in tally.counts.chunks_mut(1 << (n - 1)).zip((0..n).rev()) {
                for (counts, both) in counts.chunks_mut(1 << shift).zip(signs.chunks(2 << shift)) {
                    let (low, high) = both.split_at(1 << shift);
                    for ((count, low), high) in counts.iter_mut().zip(low).zip(high) {
                        *count += u16::from(low * high < 0);
                        sliced += usize::from(low * high < 0);
                    }
                }
            }
            tally.by_plane.push(sliced);
            let mut met = signs.iter().positions(|&sign| sign == 0);
            tally.contacts.extend(met.next().map(|first| (position, first, 1 + met.count())));
        }
        Ok(tally)
    }
}

/// The sign of a·x + b at each vertex. The sign compares a sum over the first coordinates with a
/// sum over the rest. There are few such sums, and ranking them leaves only small numbers to
/// compare.
fn signs(plane: &[Integer]) -> Vec<i8> {
    let n = plane.len() - 1;
    let half = plane.len() / 2;
    let sums = |start: Integer, normal: &[Integer]| {
        let branch =
            |sums: Vec<Integer>, a| sums.iter().flat_map(|sum| [sum - a, sum + a]).collect();
        normal.iter().fold(vec![start], branch)
    };
    // The value at a vertex is an entry of `first`, chosen by its high bits, minus an entry of
    // `second`, chosen by its low bits.
    let first = sums(plane[n].clone(), &plane[..half]);
    let second = sums(0.into(), &plane[half..n]).into_iter().map(|sum| -sum).collect_vec();
    let order = first.iter().chain(&second).sorted_unstable().collect_vec();
    // The rank of a sum is the number of smaller sums, so equal sums have equal ranks. In dimension
    // 20 there are 2,048 sums, so the ranks fit 16 bits.
    let rank = |sum: &Integer| order.partition_point(|&other| other < sum) as i16;
    let [first, second] = [&first, &second].map(|sums| sums.iter().map(rank).collect_vec());
    first.iter().flat_map(|a| second.iter().map(move |b| (a - b).signum() as i8)).collect()
}
