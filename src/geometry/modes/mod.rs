//! Modes, strong modes, and the search for the points and codes with the most.

mod anneal;
mod blocks;
pub(crate) mod by_supports;
pub(crate) mod ceiling;
mod hadamard;
mod landscape;
mod search;
mod smooth;
mod ties;
pub(crate) mod witness;

pub(crate) use blocks::Table;
pub use search::Strategy;
pub(crate) use search::{Found, Goal, Plan, search};

use crate::exact::Big;

/// The states that beat each neighbour, or, if `strong`, the sum of their neighbours.
pub(crate) fn modes(table: &[Big], strong: bool) -> Vec<usize> {
    let is_mode = |&x: &usize| {
        let around = || (0..table.len().ilog2()).map(|i| &table[x ^ 1 << i]);
        around().all(|other| table[x] > *other) && (!strong || table[x] > around().sum::<Big>())
    };
    (0..table.len()).filter(is_mode).collect()
}
