//! The LP method: list the self-dual functions that respect the shift order, and test each.
//!
//! x is above y in the shift order if each prefix of x has at least as many ones as that of y. This
//! holds if and only if w·x ≥ w·y for all w₁ ≥ … ≥ w_N ≥ 0, so the true points of a class form an
//! up-set.

use itertools::Itertools;

use super::{Class, Visit};
use crate::cube::{Bits, signs};
use crate::job::{Job, Timed, parallel};
use crate::lp::{self, Alternative};

/// A set of vertices of the 9-cube or a smaller one.
type Points = Bits<8>;

struct ShiftOrder {
    size: usize,
    above: Vec<Points>,
    below: Vec<Points>,
}

pub(super) fn for_each_class(size: usize, job: &Job, visit: Visit) -> Timed<()> {
    let order = ShiftOrder::new(size);
    let candidates = order.candidates();
    const BATCH: usize = 1024;
    for (index, batch) in candidates.chunks(BATCH).enumerate() {
        job.report(|| format!("{} of {} linear programs", index * BATCH, candidates.len()));
        let decide = |at: usize| job.check_time().map(|()| order.class(batch[at]));
        let classes: Vec<_> =
            parallel::map(batch.len(), decide).into_iter().collect::<Timed<_>>()?;
        classes.into_iter().flatten().try_for_each(&mut *visit)?;
    }
    Ok(())
}

/// For each set of ties, the number of classes of `size` weights that have exactly those ties.
pub(super) fn count_by_ties(size: usize, job: &Job) -> Timed<Vec<u64>> {
    let order = ShiftOrder::new(size);
    let mut by_ties = vec![0; 1 << size];
    let candidates = order.candidates();
    let batches = candidates.chunks(64).collect_vec();
    let ties = |&points: &Points| order.class(points).map(|class| class.ties());
    job.sweep("linear programs", &size, batches.len()).run_all(
        |batch, _| Ok(batches[batch].iter().filter_map(ties).collect_vec()),
        |_, found| found.into_iter().for_each(|ties| by_ties[ties] += 1),
    )?;
    Ok(by_ties)
}

impl ShiftOrder {
    fn new(size: usize) -> Self {
        let over =
            |x: usize, y: usize| (0..size).all(|i| (x >> i).count_ones() >= (y >> i).count_ones());
        let vertices = || 0..1 << size;
        Self {
            size,
            above: vertices().map(|x| vertices().filter(|&y| over(y, x)).collect()).collect(),
            below: vertices().map(|x| vertices().filter(|&y| over(x, y)).collect()).collect(),
        }
    }

    fn candidates(&self) -> Vec<Points> {
        let mut candidates = Vec::new();
        self.extend(0, Points::EMPTY, Points::EMPTY, &mut candidates);
        candidates
    }

    /// Collects the true points of each completion of a partial function, which is true on `ones`,
    /// false on `zeros`, and defined at every vertex below `start`.
    fn extend(&self, start: usize, ones: Points, zeros: Points, found: &mut Vec<Points>) {
        let last = (1 << self.size) - 1;
        let Some(open) = (start..=last).find(|&x| !ones.has(x) && !zeros.has(x)) else {
            return found.push(ones);
        };
        // Negation reverses the order: if x is true, all that is below −x is false.
        for x in [open, last - open] {
            let (ones, zeros) = (ones | self.above[x], zeros | self.below[last - x]);
            if (ones & zeros).is_empty() {
                self.extend(open + 1, ones, zeros, found);
            }
        }
    }

    /// The class with these true points, if they make a threshold function. The solutions form an
    /// open set, so the strict inequalities w₁ > … > w_N > 0 lose no function.
    fn class(&self, ones: Points) -> Option<Class> {
        let size = self.size;
        let step =
            |i: usize| (0..size).map(|j| i64::from(j == i) - i64::from(j == i + 1)).collect();
        let lowest = ones.iter().filter(|&x| (self.below[x] & ones).len() == 1);
        let rows =
            lowest.map(|x| signs(size, x).collect()).chain((0..size).map(step)).collect_vec();
        match lp::decide(&rows) {
            Alternative::Solution(weights) => Some(Class::new(&weights)),
            Alternative::Refutation(_) => None,
        }
    }
}
