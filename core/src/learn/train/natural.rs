//! The natural gradient, equation (20) of Montúfar's review.

use super::lbfgs::{add, dot};
use super::{Context, Run};
use crate::cube::bit;
use crate::job::{Job, Pace, Timed};
use crate::model::{Rbm, normalise_logs, sigmoid};

impl Context<'_> {
    /// The Fisher matrix of an RBM is often singular, so a multiple of the identity is added. That
    /// damping grows until a step goes downhill, and shrinks after one has.
    pub(super) fn natural(&self, mut rbm: Rbm) -> Run {
        let mut damping = 0.1;
        let mut curve = Vec::new();
        let converged = self.iterate(|iteration| {
            let (mut objective, gradient) = self.objective(&rbm)?;
            let fisher = fisher(&rbm, self.job)?;
            while damping < 1e9 {
                let step = solve(fisher.clone(), damping, gradient.clone(), self.job)?;
                let mut trial = rbm.clone();
                add(&mut trial.theta, -self.plan.rate, &step);
                let (value, _) = self.objective(&trial)?;
                if value < objective {
                    (rbm, objective) = (trial, value);
                    damping = f64::max(damping / 3.0, 1e-12);
                    break;
                }
                damping *= 4.0;
            }
            self.record(&mut curve, iteration + 1, || rbm.clone());
            Ok(objective)
        });
        self.finish(rbm, converged, curve)
    }
}

/// The lower triangle, by rows, of the Fisher matrix Cov[E[F | X]], where F is the sufficient statistic.
pub(super) fn fisher(rbm: &Rbm, job: &Job) -> Timed<Vec<Vec<f64>>> {
    let n = rbm.visible;
    let (_, means) = rbm.model_moments(true, job)?;
    let mut pace = Pace::new(job);
    let mut matrix: Vec<Vec<f64>> = (0..means.len()).map(|row| vec![0.0; row + 1]).collect();
    for (vertex, probability) in normalise_logs(rbm.log_weights()).into_iter().enumerate() {
        pace.spend(means.len().pow(2))?;
        let x: Vec<f64> = (0..n).map(|i| bit(n, vertex, i) as f64).chain([1.0]).collect();
        let y = (0..rbm.hidden).map(|j| sigmoid(dot(rbm.row(j), &x))).chain([1.0]);
        let mut score: Vec<f64> = y.flat_map(|y| x.iter().map(move |x| x * y)).collect();
        add(&mut score, -1.0, &means);
        for (row, entry) in matrix.iter_mut().zip(&score) {
            add(row, probability * entry, &score);
        }
    }
    Ok(matrix)
}

/// Solves (matrix + damping · I) x = right by Cholesky's method. A failure shows as NaN.
/// Unlike nalgebra's routine, this one needs only the lower triangle and can be interrupted.
fn solve(
    mut matrix: Vec<Vec<f64>>,
    damping: f64,
    mut right: Vec<f64>,
    job: &Job,
) -> Timed<Vec<f64>> {
    let mut pace = Pace::new(job);
    for i in 0..right.len() {
        pace.spend(i * i)?;
        let (above, rest) = matrix.split_at_mut(i);
        let row = &mut rest[0];
        for (j, earlier) in above.iter().enumerate() {
            row[j] = (row[j] - dot(&row[..j], &earlier[..j])) / earlier[j];
        }
        row[i] = (row[i] + damping - dot(&row[..i], &row[..i])).sqrt();
        right[i] = (right[i] - dot(&row[..i], &right[..i])) / row[i];
    }
    for (i, row) in matrix.iter().enumerate().rev() {
        right[i] /= row[i];
        let solved = right[i];
        add(&mut right[..i], -solved, row);
    }
    Ok(right)
}
