//! Solving for the parameters of a table, by Levenberg and Marquardt's method on logarithms.

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use super::limit::{Limit, Term};
use crate::cube::bit;
use crate::exact::{Big, exponential, simplest};
use crate::job::{Job, Pace, generator};
use crate::lp::System;
use crate::model::{Mixture, log_sum, sigmoid};
use crate::sets::modes::witness::Point;

const ITERATIONS: usize = 300;
/// Floats count as a solution if every residual is below this.
const SOLVED: f64 = 1e-11;

/// The equations which say that, on its support, the table of `limit` has the logarithms `logs`.
pub(crate) struct Equations {
    pub(super) limit: Limit,
    logs: DVector<f64>,
}

impl Equations {
    pub fn new(limit: Limit, logs: Vec<f64>) -> Self {
        Self { limit, logs: logs.into() }
    }

    /// The residuals and their Jacobian.
    pub(super) fn linearise(&self, theta: &DVector<f64>) -> (DVector<f64>, DMatrix<f64>) {
        let n = self.limit.n;
        let mut residuals = -&self.logs;
        let mut jacobian = DMatrix::zeros(residuals.len(), theta.len());
        for (place, (x, terms)) in self.limit.support.iter().enumerate() {
            let on = (0..=n).filter(|&i| i == n || bit(n, *x, i) == 1).collect_vec();
            let present = || terms.iter().positions(|&term| term != Term::Absent);
            let fields =
                present().map(|j| on.iter().map(|i| theta[j * (n + 1) + i]).sum()).collect_vec();
            let total = self.limit.mixture.then(|| log_sum(&fields));
            residuals[place] += total.unwrap_or(0.0);
            for (j, field) in present().zip(fields) {
                let (part, slope) = match (total, terms[j]) {
                    (Some(total), _) => (0.0, (field - total).exp()),
                    (None, Term::Soft) => (log_sum(&[0.0, field]), sigmoid(field)),
                    (None, _) => (field, 1.0),
                };
                residuals[place] += part;
                on.iter().for_each(|i| jacobian[(place, j * (n + 1) + i)] = slope);
            }
        }
        (residuals, jacobian)
    }

    /// A solution from the random start with this number, if the descent reaches one.
    pub fn solve(&self, start: usize, job: &Job) -> Option<DVector<f64>> {
        let n = self.limit.n;
        let random = &mut generator(job.seed, start);
        let scale = [1.0, 2.0, 4.0][start % 3];
        let rows = self.limit.exponents.len() / (n + 1);
        let mut theta = DVector::from_fn(rows * (n + 1), |_, _| random.random_range(-scale..scale));
        // Each row's field is centred: on 0 for a hidden unit, and otherwise on the mean logarithm.
        for (j, row) in theta.as_mut_slice().chunks_mut(n + 1).enumerate() {
            let level = if self.limit.mixture || j + 1 == rows { self.logs.mean() } else { 0.0 };
            row[n] = level + row[n] / 2.0 - row[..n].iter().sum::<f64>() / 2.0;
        }
        let (mut residuals, mut jacobian) = self.linearise(&theta);
        let mut damping = 1.0;
        let mut pace = Pace::new(job);
        for _ in 0..ITERATIONS {
            pace.spend(jacobian.len() * jacobian.nrows().min(jacobian.ncols())).ok()?;
            let damped = |gram: DMatrix<f64>| {
                let order = gram.nrows();
                (gram + DMatrix::identity(order, order) * damping).cholesky()
            };
            // The two Gram matrices give the same step, so the smaller one is factorised.
            let step = if jacobian.ncols() > jacobian.nrows() {
                damped(&jacobian * jacobian.transpose())
                    .map(|gram| jacobian.tr_mul(&gram.solve(&residuals)))
            } else {
                damped(jacobian.transpose() * &jacobian)
                    .map(|gram| gram.solve(&jacobian.tr_mul(&residuals)))
            };
            let trial = step.map(|step| &theta - step).map(|trial| (self.linearise(&trial), trial));
            match trial.filter(|((lower, _), _)| lower.norm() < residuals.norm()) {
                Some((linearised, trial)) => {
                    (residuals, jacobian) = linearised;
                    theta = trial;
                    damping /= 4.0;
                }
                None if residuals.amax() < SOLVED || damping > 1e9 => break,
                None => damping *= 3.0,
            }
        }
        (residuals.amax() < SOLVED && theta.amax() < 200.0).then_some(theta)
    }

    /// For a positive `table`, points with simple fractions near a solution. They may not be exact.
    pub(super) fn simple_points(
        &self,
        theta: &DVector<f64>,
        table: &[Big],
    ) -> impl Iterator<Item = Point> {
        let near = self.limit.point(theta.iter().map(|&log| exponential(log)).collect());
        [5, 8, 10, 12].into_iter().filter_map(move |digits| {
            let simple = |value: &Big| simplest(value.clone(), digits);
            let means = match &near {
                Point::Rbm(rbm) => return Some(Point::Rbm(rbm.map(simple))),
                Point::Mixture(mixture) => mixture.map(simple).means,
            };
            // The weights need not be simple, since the table is linear in them.
            let alone = |means: &Vec<Big>| {
                Mixture { weights: vec![1.into()], means: vec![means.clone()] }.table()
            };
            let products = means.iter().map(alone).collect_vec();
            let mut system = System::starting_at(vec![Big::default(); means.len()]);
            for (x, p) in table.iter().enumerate() {
                let row = products.iter().map(|product| product[x].clone()).collect();
                system.equal(row, p.clone());
            }
            let weights = system.solve().ok()?.to_vec();
            let is_mixture = weights.iter().all(|weight| *weight >= 0);
            is_mixture.then_some(Point::Mixture(Mixture { weights, means }))
        })
    }
}
