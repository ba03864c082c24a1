//! Strict linear inequalities, decided exactly.
//!
//! By Gordan's theorem, either some w has r·w > 0 for every row r, or some non-negative, non-zero
//! combination of the rows vanishes. A floating-point LP proposes w, or the few rows that conflict.
//! Integer arithmetic then confirms w or finds the combination.

mod basis;
mod margin;
mod rational;
mod simplex;

pub use basis::{Basis, Conflict, Row, TOLERANCE, integers};
use margin::Proposal;
pub use margin::widest;
pub use rational::{System, inner};

/// One side of Gordan's alternative, in integers.
#[derive(Debug, PartialEq, Eq)]
pub enum Alternative {
    /// Every row is positive on this vector.
    Solution(Vec<i64>),
    /// Rows, by index, with positive multipliers under which they sum to zero.
    Refutation(Vec<(usize, i64)>),
}

/// Decides r·w > 0 for a non-empty list of rows of at most 16 entries from {−1, 0, 1}.
pub fn decide(rows: &[Vec<i64>]) -> Alternative {
    confirm(rows, margin::propose(rows))
}

/// Turns a proposal into exact evidence. If the proposal is wrong, the exact method decides all
/// rows.
fn confirm(rows: &[Vec<i64>], proposal: Proposal) -> Alternative {
    let confirmed = match proposal {
        Proposal::Point(point) => round(rows, &point).map(Alternative::Solution),
        Proposal::Conflict(subset) => Some(simplex::decide(rows, &subset))
            .filter(|outcome| matches!(outcome, Alternative::Refutation(_))),
    };
    confirmed.unwrap_or_else(|| simplex::decide(rows, &(0..rows.len()).collect::<Vec<_>>()))
}

pub fn dot(a: &[i64], b: &[i64]) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// A small integer solution of rows that have the solution `known`.
pub fn shrink(rows: &[Vec<i64>], known: Vec<i64>) -> Vec<i64> {
    match margin::propose(rows) {
        Proposal::Point(point) => round(rows, &point).unwrap_or(known),
        Proposal::Conflict(_) => known,
    }
}

/// A small integer solution near the ray through `point`, if rounding finds one.
pub fn round(rows: &[Vec<i64>], point: &[f64]) -> Option<Vec<i64>> {
    let largest = point.iter().fold(f64::MIN_POSITIVE, |most, entry| entry.abs().max(most));
    let mut scale = 1_i64;
    let mut rounded = vec![0; point.len()];
    let mut last_failed = 0;
    while scale < 1 << 40 {
        for (integer, entry) in rounded.iter_mut().zip(point) {
            *integer = (entry / largest * scale as f64).round() as i64;
        }
        // The row that failed last time is likely to fail again.
        let mut order = (last_failed..rows.len()).chain(0..last_failed);
        match order.find(|&row| dot(&rows[row], &rounded) <= 0) {
            Some(row) => last_failed = row,
            None => return Some(rounded),
        }
        scale += 1 + scale / 64;
    }
    None
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::Xoshiro256PlusPlus;
    use rand_xoshiro::rand_core::{Rng, SeedableRng};

    use super::*;

    /// Checks the evidence and tells whether it is a solution.
    fn solves(rows: &[Vec<i64>], outcome: Alternative) -> bool {
        match outcome {
            Alternative::Solution(w) => {
                assert!(rows.iter().all(|row| dot(row, &w) > 0));
                true
            }
            Alternative::Refutation(terms) => {
                assert!(!terms.is_empty() && terms.iter().all(|&(_, times)| times > 0));
                let sum =
                    |i: usize| terms.iter().map(|&(r, times)| rows[r][i] * times).sum::<i64>();
                assert!((0..rows[0].len()).all(|i| sum(i) == 0));
                false
            }
        }
    }

    #[test]
    fn a_wrong_proposal_cannot_change_the_outcome() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut seen = [0, 0];
        for case in 0..400 {
            let (width, height) = (1 + case % 16, 1 + case % 37);
            let mut row = |_| (0..width).map(|_| (random.next_u64() % 3) as i64 - 1).collect();
            let rows: Vec<Vec<i64>> = (0..height).map(&mut row).collect();
            let feasible = solves(&rows, decide(&rows));
            seen[usize::from(feasible)] += 1;
            for wrong in [
                Proposal::Point(vec![f64::NAN; width]),
                Proposal::Point(vec![1.0; width]),
                Proposal::Conflict(vec![0]),
            ] {
                assert_eq!(solves(&rows, confirm(&rows, wrong)), feasible);
            }
        }
        assert!(seen[0] > 50 && seen[1] > 50);
    }
}
