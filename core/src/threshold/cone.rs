//! The cone method: cut the cone w₁ ≥ … ≥ w_N ≥ 0 by the planes w·x = 0, x ∈ {−1,1}ᴺ.
//!
//! Each chamber is a class. Counting from 0, wall i of the cone is where weight i equals weight
//! i + 1, and the last wall is where the last weight is 0.

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rayon::prelude::*;

use super::{Class, Visit};
use crate::chambers::cone::{Cone, Counter, Part, with_exactly_these_ties};
use crate::cube::signs;
use crate::job::{Job, Timed};

/// A face of this dimension or more is divided into tasks. A smaller face is one task.
const DIVIDED: usize = 8;
/// In a listing, a piece that at most this many planes cut is one thread's task.
const TASK_PLANES: usize = 16;
/// The number of such tasks that run in parallel before their classes are visited in order.
const BATCH: usize = 512;

/// The cone of sorted weights, with the planes that cut it.
struct Sorted {
    planes: usize,
    /// For each ray (1, …, 1, 0, …, 0), its values on the planes and then its weights.
    rays: Vec<Vec<i64>>,
}

impl Sorted {
    fn new(size: usize) -> Self {
        let sums = |vertex| {
            let add = |sum: &mut i64, x| {
                *sum += x;
                Some(*sum)
            };
            signs(size, vertex).scan(0, add).collect_vec()
        };
        // The range holds the vertices with x₁ = 1, so the first ray is on the positive side.
        // Descending order leaves the fewest sections to build.
        let columns = (1 << (size - 1)..1 << size).rev().map(sums);
        let columns = columns.filter(|sums| sums.iter().any(|&sum| sum < 0)).collect_vec();
        let ray = |last: usize| {
            let weights = (0..size).map(|i| i64::from(i <= last));
            columns.iter().map(|sums| sums[last]).chain(weights).collect()
        };
        Self { planes: columns.len(), rays: (0..size).map(ray).collect() }
    }

    /// The face on which the given ties hold, unless it lies in a plane and so holds no function.
    fn face(&self, ties: usize, weights: usize) -> Option<Cone> {
        // A plane with x₁ = 1 that does not cut the cone vanishes on rays of even length only, and
        // 1, −1, 1, −1, … on all of those.
        let even_only = (0..self.rays.len()).step_by(2).all(|last| ties >> last & 1 == 1);
        let kept = self.rays.iter().enumerate().filter(|(last, _)| ties >> last & 1 == 0);
        let rows = kept.map(|(_, ray)| &ray[..self.planes + weights]).collect_vec();
        Cone::simplicial(&rows, self.planes, weights).filter(|_| !even_only)
    }

    /// The parts of a plane's term in the sum for a face. Late planes have more planes before them,
    /// and so larger terms.
    fn parts(&self, dimension: usize, plane: usize) -> impl Iterator<Item = Part> + use<> {
        let most = [0, 12, 24, 48][dimension - DIVIDED];
        let inner = if dimension > 9 && 10 * plane > 7 * self.planes { 5 } else { 1 };
        Part::all(plane, 1 + most * plane.pow(3) / self.planes.pow(3), inner)
    }
}

/// For each set of ties, the number of classes of `size` weights that have exactly those ties.
/// The tasks and their order belong to the checkpoint format.
pub(super) fn count_by_ties(size: usize, job: &Job) -> Timed<Vec<u64>> {
    let sorted = Sorted::new(size);
    let dimension = |ties: u16| size - ties.count_ones() as usize;
    let mut tasks = (0..1_u16 << size).map(|ties| (ties, None)).collect_vec();
    // Neighbours in this order cost about the same, and go to different shards.
    for divided in (DIVIDED..=size).rev() {
        let faces = (0..1 << size).filter(|&ties| dimension(ties) == divided).collect_vec();
        for (plane, &ties) in (0..sorted.planes).cartesian_product(&faces) {
            tasks.extend(sorted.parts(divided, plane).map(|part| (ties, Some(part))));
        }
    }
    let divided = |ties: u16| (dimension(ties) >= DIVIDED).then(|| sorted.face(ties.into(), 0));
    let divided = (0..1 << size).map(divided).collect_vec();

    let counter = Counter::default();
    let work = |task: usize, job: &Job| {
        let (ties, part) = tasks[task];
        match (&divided[usize::from(ties)], part) {
            (Some(Some(face)), Some(part)) => counter.part(face, part, job),
            // The terms of a divided face are other tasks, which leaves the 1 of the sum.
            (Some(face), _) => Ok(u64::from(face.is_some())),
            (None, _) => {
                sorted.face(ties.into(), 0).map_or(Ok(0), |face| counter.chambers(&face, job))
            }
        }
    };
    let mut counts = vec![0; 1 << size];
    let add = |task: usize, chambers: u64| counts[usize::from(tasks[task].0)] += chambers;
    job.sweep("sections of the cone", &size, tasks.len()).in_any_order().run_all(work, add)?;
    Ok(with_exactly_these_ties(counts))
}

pub(super) fn for_each_class(size: usize, job: &Job, visit: Visit) -> Timed<()> {
    let whole = Sorted::new(size).face(0, size).expect("no plane contains the whole cone");
    let mut tasks = pieces(whole, TASK_PLANES).peekable();
    let mut found = 0;
    while tasks.peek().is_some() {
        let batch: Vec<Cone> = tasks.by_ref().take(BATCH).collect();
        let finish = |task| {
            job.check_time()?;
            Ok(pieces(task, 0).map(|chamber| class(size, &chamber)).collect())
        };
        let classes: Vec<Vec<Class>> = batch.into_par_iter().map(finish).collect::<Timed<_>>()?;
        found += classes.iter().map(Vec::len).sum::<usize>();
        job.report(|| format!("{found} self-dual classes listed"));
        classes.into_iter().flatten().try_for_each(&mut *visit)?;
    }
    Ok(())
}

/// Splits a cone, depth first, into pieces that at most `most` planes cut.
fn pieces(whole: Cone, most: usize) -> impl Iterator<Item = Cone> {
    let (level, mut stack) = (Level::new(), vec![whole]);
    std::iter::from_fn(move || {
        loop {
            let piece = stack.pop()?;
            let planes = piece.planes().len();
            if planes <= most {
                return Some(piece);
            }
            // The median plane keeps the tree shallow.
            stack.extend(dispatch!(level, _ => piece.halves(planes / 2)));
        }
    })
}

/// The sum of a chamber's primitive rays lies inside the chamber.
fn class(size: usize, chamber: &Cone) -> Class {
    let weights = (0..size).map(|i| chamber.rays().map(|ray| ray[i]).sum()).collect_vec();
    Class::new(&weights)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counting_agrees_with_listing() {
        for size in 1..=9 {
            let mut listed = vec![0; 1 << size];
            let mut tally = |class: Class| {
                listed[class.ties()] += 1;
                Ok(())
            };
            for_each_class(size, &Job::default(), &mut tally).unwrap();
            assert_eq!(count_by_ties(size, &Job::default()).unwrap(), listed, "{size} weights");
        }
    }
}
