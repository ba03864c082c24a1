//! Slicings of the cube at which a tropical RBM's Jacobian has the expected rank modulo 2.

use bitvec::vec::BitVec;
use rand::RngExt;

use crate::cube::{bit, spin_values};
use crate::exact::Binary;
use crate::job::{Generator, Job, generator};

/// After this many planes fail in a row, the search retreats by dropping its last few planes.
const PATIENCE: usize = 300;
/// The search gives up after this many retreats without a higher rank.
const RETREATS: usize = 200;

/// The set of the states below `size` at which `holds` is true, padded with zeros to whole words.
fn states_where(size: usize, holds: impl Fn(usize) -> bool) -> BitVec {
    // Filling whole words is faster than pushing single bits.
    const WORD: usize = usize::BITS as usize;
    let bits = |first| (first..size.min(first + WORD)).map(|x| usize::from(holds(x)) << (x % WORD));
    BitVec::from_vec((0..size).step_by(WORD).map(|first| bits(first).sum()).collect())
}

/// A plane with even weights and an odd constant, which therefore misses every vertex. The constant
/// varies widely, so that cuts of every size are drawn.
fn random_plane(n: usize, random: &mut Generator) -> Vec<i64> {
    let mut plane: Vec<i64> = (0..n).map(|_| 2 * random.random_range(-40..=40)).collect();
    let reach = plane.iter().map(|a| a.abs()).sum::<i64>() / 4;
    plane.push(2 * random.random_range(0..=reach) + 1);
    plane
}

/// At most `most` planes, each of which raises the rank as far as counting allows, and the rank
/// reached. There are fewer planes only if the rank is full, or if the search has given up.
pub fn slicings(n: usize, most: usize, job: &Job) -> (Vec<Vec<i64>>, usize) {
    let size = 1 << n;
    let random = &mut generator(job.seed, 0);
    let axes: Vec<_> =
        (0..=n).map(|i| states_where(size, |x| i == n || bit(n, x, i) == 1)).collect();
    let mut rows = Binary::default();
    let mut planes = Vec::new();
    let (mut best_planes, mut best_rank) = (Vec::new(), n + 1);
    rows.extend(axes.clone());
    let mut failures = 0;
    while planes.len() < most && rows.rank() < size {
        if failures == PATIENCE * RETREATS || job.check_time().is_err() {
            return (best_planes, best_rank);
        }
        let plane = random_plane(n, random);
        let before = rows.rank();
        let values = spin_values(&plane[..n], plane[n]);
        let positive = states_where(size, |x| values[x] > 0);
        // The new unit's rows are those of the visible biases, restricted to where the unit is on.
        let restricted = |axis: &BitVec| {
            let words = axis.as_raw_slice().iter().zip(positive.as_raw_slice());
            BitVec::from_vec(words.map(|(axis, positive)| axis & positive).collect())
        };
        rows.extend(axes.iter().map(restricted).collect());
        if rows.rank() == size.min(before + n + 1) {
            planes.push(plane);
            if rows.rank() > best_rank {
                (best_planes, best_rank) = (planes.clone(), rows.rank());
                failures = 0;
                job.report(|| format!("rank {best_rank} of {size}"));
            }
        } else {
            failures += 1;
            if failures % PATIENCE == 0 {
                planes.truncate(planes.len().saturating_sub(1 + failures / PATIENCE % 4));
            }
            rows.truncate((planes.len() + 1) * (n + 1));
        }
    }
    (planes, rows.rank())
}
