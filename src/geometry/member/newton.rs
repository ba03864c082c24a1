//! Solving for the parameters of a positive table, by Levenberg and Marquardt's method on logarithms.
//!
//! A point has rows of n log-odds and a log-coefficient, each for a monomial M. The table is Σ M for a
//! mixture, and for an RBM the last M times Π (1 + M).

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rayon::prelude::*;

use super::{Case, Witness, krawczyk};
use crate::cube::bit;
use crate::exact::{Big, exponential, logarithm, simplest};
use crate::geometry::dimension::{blocks, enough_blocks};
use crate::geometry::modes::witness::{Point, products};
use crate::learn::generator;
use crate::model::{Mixture, Model, Rbm, log_sum, sigmoid};

const ITERATIONS: usize = 300;
/// A residual below this counts as a solution, for floats.
const SOLVED: f64 = 1e-11;

pub(crate) struct Equations {
    pub n: usize,
    pub mixture: bool,
    rows: usize,
    logs: DVector<f64>,
}

impl Equations {
    pub fn new(model: Model, logs: Vec<f64>) -> Self {
        let n = model.visible();
        // Far more parameters than equations only cost time.
        let rows = blocks(model).min(2 * enough_blocks(n) + 2);
        Self { n, mixture: model.is_mixture(), rows, logs: logs.into() }
    }

    /// The residuals and their Jacobian.
    pub fn linearise(&self, theta: &DVector<f64>) -> (DVector<f64>, DMatrix<f64>) {
        let (n, size) = (self.n, self.logs.len());
        let (mut residuals, mut jacobian) = (-&self.logs, DMatrix::zeros(size, theta.len()));
        for x in 0..size {
            let on = || (0..=n).filter(move |&i| i == n || bit(n, x, i) == 1);
            let fields: Vec<f64> =
                theta.as_slice().chunks(n + 1).map(|row| on().map(|i| row[i]).sum()).collect();
            let total = log_sum(&fields);
            for (j, &field) in fields.iter().enumerate() {
                let (term, slope) = match (self.mixture, j + 1 == self.rows) {
                    (true, last) => (if last { total } else { 0.0 }, (field - total).exp()),
                    (false, true) => (field, 1.0),
                    (false, false) => (log_sum(&[0.0, field]), sigmoid(field)),
                };
                residuals[x] += term;
                on().for_each(|i| jacobian[(x, j * (n + 1) + i)] = slope);
            }
        }
        (residuals, jacobian)
    }

    /// A solution from the random start with this number, if the descent reaches one.
    pub fn solve(&self, seed: u64, start: usize) -> Option<DVector<f64>> {
        let (n, random, scale) = (self.n, &mut generator(seed, start), [1.0, 2.0, 4.0][start % 3]);
        let mut theta =
            DVector::from_fn(self.rows * (n + 1), |_, _| random.random_range(-scale..scale));
        for (j, row) in theta.as_mut_slice().chunks_mut(n + 1).enumerate() {
            let level = if self.mixture || j + 1 == self.rows { self.logs.mean() } else { 0.0 };
            row[n] = level + row[n] / 2.0 - row[..n].iter().sum::<f64>() / 2.0;
        }
        let ((mut residuals, mut jacobian), mut damping) = (self.linearise(&theta), 1.0);
        for _ in 0..ITERATIONS {
            let damped = |gram: DMatrix<f64>| {
                let order = gram.nrows();
                (gram + DMatrix::identity(order, order) * damping).cholesky()
            };
            let step = if jacobian.ncols() > jacobian.nrows() {
                damped(&jacobian * jacobian.transpose())
                    .map(|gram| jacobian.tr_mul(&gram.solve(&residuals)))
            } else {
                damped(jacobian.transpose() * &jacobian)
                    .map(|gram| gram.solve(&jacobian.tr_mul(&residuals)))
            };
            let trial = step.map(|step| &theta - step).map(|trial| (self.linearise(&trial), trial));
            match trial.filter(|((lower, _), _)| lower.norm() < residuals.norm()) {
                Some((linear, trial)) => {
                    ((residuals, jacobian), theta, damping) = (linear, trial, damping / 4.0)
                }
                None if residuals.amax() < SOLVED || damping > 1e9 => break,
                None => damping *= 3.0,
            }
        }
        (residuals.amax() < SOLVED && theta.amax() < 200.0).then_some(theta)
    }

    /// The point whose multiplicative parameters these are. An RBM's overall factor is dropped.
    pub fn point(&self, theta: Vec<Big>) -> Point {
        let mut rbm = Rbm { visible: self.n, hidden: self.rows - 1, theta };
        if self.mixture {
            return Point::Mixture(products(&Rbm { hidden: self.rows, ..rbm }));
        }
        rbm.theta[self.rows * (self.n + 1) - 1] = 1.into();
        Point::Rbm(rbm)
    }

    /// Points with simple fractions near a solution.
    fn simple_points(&self, theta: &DVector<f64>) -> impl Iterator<Item = Point> {
        let near = self.point(theta.iter().map(|&log| exponential(log)).collect());
        [5, 8, 10, 12].into_iter().map(move |digits| {
            let simple = |value: &Big| simplest(value.clone(), digits);
            match &near {
                Point::Rbm(rbm) => Point::Rbm(rbm.map(simple)),
                Point::Mixture(Mixture { weights, means }) => {
                    let weights = weights.iter().map(|weight| weight / &weights[0]).collect();
                    Point::Mixture(Mixture { weights, means: means.clone() }.map(simple))
                }
            }
        })
    }
}

impl Case<'_> {
    /// A witness from a solution in floats: a box around it, or simple fractions that are exact.
    pub fn fitted(self) -> Option<Witness> {
        if let Some(found) = self.on_core(|core| core.fitted()) {
            return found;
        }
        let total: Big = self.table.iter().sum();
        let table: Vec<Big> =
            self.table.iter().map(|p| (*p > 0).then(|| p / &total)).collect::<Option<_>>()?;
        let logs: Vec<f64> = table.iter().map(logarithm).collect();
        let ((n, size), full) = (self.model.sizes(), enough_blocks(self.bits()));
        let is_exact = |point: &Point| {
            let entries = point.table();
            let sum: Big = entries.iter().sum();
            entries.iter().zip(&table).all(|(entry, p)| *entry == p * &sum)
        };
        let search = |model: Model| {
            let equations = Equations::new(model, logs.clone());
            let work = (table.len() * (equations.rows * (n + 1)).pow(2)) as u64;
            let starts = (self.steps * 40 / work.max(250_000)) as usize;
            let attempt = |start: usize| {
                self.job.check_time().ok()?;
                let theta = equations.solve(self.job.seed, start)?;
                let exact = equations.simple_points(&theta).find(is_exact).map(Witness::Point);
                exact.or_else(|| krawczyk::enclose(&equations, &theta, &table).map(Witness::Box))
            };
            (0..starts).into_par_iter().by_exponential_blocks().find_map_first(attempt)
        };
        // A point of a smaller model is singular in this one, and has many solutions there.
        let smaller = (2..size).map(|size| self.model.resized(n, size));
        let smaller = smaller.filter(|&model| (3..full.min(6)).contains(&blocks(model)));
        [self.model].into_iter().chain(smaller).find_map(search)
    }
}
