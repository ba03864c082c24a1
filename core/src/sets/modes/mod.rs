//! Modes, strong modes, and the search for the points and codes with the most.

mod anneal;
mod blocks;
pub mod by_supports;
pub mod cited;
mod hadamard;
mod landscape;
mod search;
mod smooth;
mod ties;
pub mod witness;

pub use blocks::Table;
pub use search::Strategy;
pub use search::{Found, Goal, Plan, search};

use crate::exact::Big;
use crate::model::strides;

/// The states that beat each neighbour, or, if `strong`, the sum of their neighbours.
pub fn modes(table: &[Big], strong: bool) -> Vec<usize> {
    modes_among(&vec![2; table.len().ilog2() as usize], table, strong)
}

/// As [`modes`], for variables whose numbers of states are `states`.
pub fn modes_among(states: &[usize], table: &[Big], strong: bool) -> Vec<usize> {
    let strides = strides(states);
    let is_mode = |&x: &usize| {
        crate::interrupt::heed();
        let line = move |(&count, &stride): (&usize, &usize)| {
            let first = x - x / stride % count * stride;
            (0..count).map(move |a| first + a * stride).filter(move |&y| y != x)
        };
        let around = || states.iter().zip(&strides).flat_map(line).map(|y| &table[y]);
        around().all(|other| table[x] > *other) && (!strong || table[x] > around().sum::<Big>())
    };
    (0..table.len()).filter(is_mode).collect()
}
