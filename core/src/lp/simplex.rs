//! The exact half: phase one of the simplex method, with fraction-free pivots and Bland's rule.
//!
//! It seeks y ≥ 0 with Σ yᵣ·r = 0 and Σ yᵣ = 1. If there is none, the dual optimum is a solution.
//! Every entry of the tableau is a sum of at most 17 minors of order at most 17 of a matrix over
//! {−1, 0, 1}. By Hadamard's bound it is below 2⁴⁰, so products fit an `i128`.

use super::Alternative;
use crate::exact::gcd;

/// Decides the system made of the rows in `subset`.
pub(super) fn decide(rows: &[Vec<i64>], subset: &[usize]) -> Alternative {
    let (width, columns) = (rows[0].len(), subset.len());
    let small = subset.iter().all(|&row| rows[row].iter().all(|entry| entry.abs() <= 1));
    assert!(width <= 16 && small, "the overflow bound needs small rows");

    // Columns: the multipliers y, one artificial variable for each equation, the right-hand side.
    // Rows: one equation for each coordinate, the equation Σ y = 1, and last the costs.
    let equations = width + 1;
    let right = columns + equations;
    let mut tableau = vec![vec![0_i128; right + 1]; equations + 1];
    for equation in 0..equations {
        for (column, &row) in subset.iter().enumerate() {
            let entry = i128::from(rows[row].get(equation).copied().unwrap_or(1));
            tableau[equation][column] = entry;
            tableau[equations][column] -= entry;
        }
        tableau[equation][columns + equation] = 1;
    }
    (tableau[width][right], tableau[equations][right]) = (1, -1);
    let mut basis: Vec<usize> = (columns..right).collect();
    let mut denominator = 1;

    while let Some(column) = (0..right).find(|&column| tableau[equations][column] < 0) {
        crate::interrupt::heed();
        let by_ratio = |&a: &usize, &b: &usize| {
            let cross = |a: usize, b: usize| tableau[a][right] * tableau[b][column];
            cross(a, b).cmp(&cross(b, a)).then(basis[a].cmp(&basis[b]))
        };
        let leaving = (0..equations).filter(|&row| tableau[row][column] > 0).min_by(by_ratio);
        let leaving = leaving.expect("a sum of non-negative variables is bounded below");
        let pivot_row = std::mem::take(&mut tableau[leaving]);
        for row in tableau.iter_mut().filter(|row| !row.is_empty()) {
            let factor = row[column];
            for (entry, above) in row.iter_mut().zip(&pivot_row) {
                *entry = (*entry * pivot_row[column] - factor * above) / denominator;
            }
        }
        denominator = pivot_row[column];
        basis[leaving] = column;
        tableau[leaving] = pivot_row;
    }

    // If the artificial variables cannot all be 0, their reduced costs give the dual optimum.
    let costs = &tableau[equations];
    if costs[right] != 0 {
        let solution = costs[columns..][..width].iter().map(|cost| (cost - denominator) as i64);
        let divisor = gcd(solution.clone());
        return Alternative::Solution(solution.map(|entry| entry / divisor).collect());
    }
    let terms = (basis.iter().zip(&tableau))
        .filter(|(_, row)| row[right] > 0)
        .map(|(&column, row)| (subset[column], row[right] as i64));
    let divisor = gcd(terms.clone().map(|(_, times)| times));
    Alternative::Refutation(terms.map(|(row, times)| (row, times / divisor)).collect())
}
