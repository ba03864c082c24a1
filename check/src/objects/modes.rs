//! The modes of a table: the states that are more probable than their neighbours.
//!
//! See "`modes`" in `docs/certificates-of-sets.md`.

use std::ops::Sub;

use num_bigint::BigInt;

/// The states whose entry exceeds that of each neighbour or, if `strong`, the sum over all neighbours.
pub fn of(table: &[BigInt], strong: bool) -> Vec<usize> {
    peaks(table, strong, |excess| excess > BigInt::ZERO)
}

/// As `of`, for entries of any type. `positive` tells whether a difference is above 0.
pub fn peaks<T: Clone + for<'a> Sub<&'a T, Output = T>>(
    table: &[T],
    strong: bool,
    positive: impl Fn(T) -> bool,
) -> Vec<usize> {
    let is_mode = |&x: &usize| {
        let around = || (0..table.len().ilog2()).map(|i| &table[x ^ 1 << i]);
        around().all(|other| positive(table[x].clone() - other))
            && (!strong || positive(around().fold(table[x].clone(), T::sub)))
    };
    (0..table.len()).filter(is_mode).collect()
}
