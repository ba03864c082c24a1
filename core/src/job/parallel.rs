//! Independent pieces of work on all threads, for steps that need no checkpoint.
//!
//! Rayon's machinery is compiled anew for each closure that it is given. These functions give it one.

use std::sync::OnceLock;

use rayon::prelude::*;

/// Calls `work` with each number below `count`. Any thread may take any call, so they may differ much in cost.
pub fn each(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(count.div_ceil(1024).max(1)).for_each(work);
}

/// The results of `work` for the numbers below `count`, in order.
pub fn map<T: Send + Sync>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let slots: Vec<_> = (0..count).map(|_| OnceLock::new()).collect();
    each(count, &|at| _ = slots[at].set(work(at)));
    slots.into_iter().map(|slot| slot.into_inner().expect("each slot is filled")).collect()
}
