//! The floating-point half: maximise the least r·w over the unit box. Nothing here is trusted.

use good_lp::{Expression, ProblemVariables, Solution, SolverModel, microlp, variable};
use itertools::Itertools;

pub(super) enum Proposal {
    /// Every row seems positive here.
    Point(Vec<f64>),
    /// These rows seem to have no solution.
    Conflict(Vec<usize>),
}

/// Only the most violated rows join the LP, since few of a truth table's thousands matter.
pub(super) fn propose(rows: &[Vec<i64>]) -> Proposal {
    let batch = 3 * rows[0].len();
    let mut active: Vec<usize> = (0..rows.len()).step_by(rows.len().div_ceil(batch)).collect();
    loop {
        crate::interrupt::heed();
        let floats = |&row: &usize| rows[row].iter().map(|&r| r as f64).chain([0.0]).collect();
        let chosen = active.iter().map(floats).collect_vec();
        let Some((point, margin)) = widest(rows[0].len(), &chosen, 1.0, 1e3) else {
            return Proposal::Conflict(active);
        };
        let value =
            |row: usize| -> f64 { rows[row].iter().zip(&point).map(|(&r, w)| r as f64 * w).sum() };
        let violated = (0..rows.len())
            .map(|row| (row, value(row)))
            .filter(|(row, value)| *value < 0.99 * margin && !active.contains(row))
            .k_smallest_by(batch, |a, b| a.1.total_cmp(&b.1));
        if violated.len() == 0 {
            return Proposal::Point(point);
        }
        active.extend(violated.map(|(row, _)| row));
    }
}

/// Maximises the margin, which is the least r·w + c over the rows, on the box |wᵢ| ≤ `size`. A row
/// is r and then c, and the margin is capped at `most`. Returns the point and its margin if the
/// margin seems positive.
pub fn widest(width: usize, rows: &[Vec<f64>], size: f64, most: f64) -> Option<(Vec<f64>, f64)> {
    let mut variables = ProblemVariables::new();
    let point = variables.add_vector(variable().min(-size).max(size), width);
    let margin = variables.add(variable().min(0).max(most));
    let mut problem = variables.maximise(margin).using(microlp);
    for row in rows {
        let value: Expression = row.iter().zip(&point).map(|(&r, &w)| r * w).sum();
        problem.add_constraint((value + row[width]).geq(margin));
    }
    let solution = problem.solve().ok().filter(|solution| solution.value(margin) > 1e-9)?;
    Some((point.iter().map(|&w| solution.value(w)).collect(), solution.value(margin)))
}
