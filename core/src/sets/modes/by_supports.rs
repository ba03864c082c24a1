//! Strong modes from the exact search for supports: a support with no two neighbours is a set of them.

use itertools::Itertools;
use rand::seq::SliceRandom;

use super::search::{Found, Strategy};
use crate::cube::{StateSet, even_states};
use crate::job::{Budget, Job, generator};
use crate::sets::code::Decided;
use crate::sets::supports;

/// The number of sets that are tried for each size.
const TRIES: usize = 8;

/// Beats `best` by one word at a time, up to `ceiling`, on random sets of even states.
pub fn improve(mut best: Found, ceiling: usize, steps: u64, job: &Job) -> Found {
    let (n, m) = (best.energy.visible, best.energy.hidden);
    let searchable = 1 << (n - 1) <= supports::MOST_WORDS && m <= supports::MOST_HIDDEN;
    while searchable && best.count < ceiling {
        let attempt = |index: usize, job: &Job| {
            let mut words = even_states(n).collect_vec();
            words.shuffle(&mut generator(job.seed, TRIES * best.count + index));
            let set = StateSet::from_vertices(n, words.into_iter().take(best.count + 1));
            let budget = &mut Budget::new(steps / (4 * TRIES as u64), job);
            let Ok(Decided::Witness(energy)) = supports::decide(&set, m, budget) else {
                return None;
            };
            Some(Found { count: energy.peaks().len(), energy, strategy: Strategy::Supports })
        };
        let Some(found) = job.sweep("supports", &best.count, TRIES).find(attempt) else { break };
        best = found;
    }
    best
}
