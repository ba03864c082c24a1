//! The face-by-face method of Montúfar's review, section 7, in floats.
//!
//! Each face of a polyhedron of logarithms spans an exponential family, with one maximum-likelihood
//! point q. If q is in the polyhedron, then D(p‖q) is an upper bound on the least divergence. If q − p
//! is a non-negative combination of the face's rows, then D(p‖q) is a lower bound. On the face that
//! holds the nearest point, both conditions hold.

use std::borrow::Borrow;
use std::f64::consts::LN_2;

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use super::family::Piece;
use crate::exact::{Big, float};

const SLACK: f64 = 1e-11;

/// A piece's rows, each divided by its scale, with constants for natural logarithms.
pub(super) struct Polyhedron {
    rows: DMatrix<f64>,
    constants: DVector<f64>,
    /// The number of inequalities, which are the first rows.
    walls: usize,
}

/// The affine hull of a face.
pub(super) struct Hull {
    /// The rows that hold with equality on the face.
    tight: Vec<usize>,
    /// The pseudo-inverse of the matrix of the tight rows.
    inverse: DMatrix<f64>,
    /// The orthogonal projection onto the directions of the hull.
    along: DMatrix<f64>,
    origin: DVector<f64>,
}

/// The maximum-likelihood point of a hull.
#[derive(Clone)]
pub(super) struct Fit {
    pub tight: Vec<usize>,
    pub logs: DVector<f64>,
    /// A multiplier for each scaled row of the piece. It is 0 unless the row is tight.
    pub multipliers: Vec<f64>,
    /// −Σ p log q.
    pub loss: f64,
}

impl Polyhedron {
    pub fn new(piece: &Piece, size: usize) -> Self {
        let count = piece.rows.len();
        let scaled = |k: usize, entry: &Big| float(&(entry / piece.scale(k)));
        Self {
            rows: DMatrix::from_fn(count, size, |k, x| scaled(k, &piece.rows[k].coefficients[x])),
            constants: DVector::from_fn(count, |k, _| scaled(k, &piece.rows[k].constant) * LN_2),
            walls: piece.walls.len(),
        }
    }

    /// The hulls of the independent sets of inequalities, the largest hull first.
    pub fn hulls(&self) -> impl Iterator<Item = Hull> {
        let size = self.rows.ncols();
        // The empty set comes first, and gives the rank of the equations alone.
        let mut rank_of_equations = None;
        (0..self.walls).powerset().filter_map(move |chosen| {
            let tight = chosen.iter().copied().chain(self.walls..self.rows.nrows()).collect_vec();
            let rows = self.rows.select_rows(&tight);
            let inverse = if tight.is_empty() {
                DMatrix::zeros(size, 0)
            } else {
                let svd = rows.clone().try_svd(true, true, f64::EPSILON, 10_000)?;
                svd.pseudo_inverse(1e-10).ok()?
            };
            let across = &inverse * rows;
            let rank = across.trace().round() as usize;
            let origin = -&inverse * self.constants.select_rows(&tight);
            let is_independent = rank == *rank_of_equations.get_or_insert(rank) + chosen.len();
            let along = || DMatrix::identity(size, size) - across;
            is_independent.then(|| Hull { tight, inverse, along: along(), origin })
        })
    }

    /// Whether no inequality fails by more than `slack`.
    pub fn holds(&self, logs: &DVector<f64>, slack: f64) -> bool {
        (&self.rows * logs + &self.constants).iter().all(|&value| value >= -slack)
    }

    /// The fits that give the best upper bound and the best lower bound, in that order.
    pub fn nearest(
        &self,
        hulls: impl Iterator<Item = impl Borrow<Hull>>,
        p: &DVector<f64>,
    ) -> [Option<Fit>; 2] {
        let (mut upper, mut lower): (Option<Fit>, Option<Fit>) = (None, None);
        for hull in hulls {
            let fit = hull.borrow().fit(p, self.rows.nrows());
            if !(fit.loss.is_finite() && fit.multipliers.iter().all(|times| times.is_finite())) {
                continue;
            }
            if self.holds(&fit.logs, SLACK * (1.0 + fit.logs.amax() / 100.0))
                && upper.as_ref().is_none_or(|best| fit.loss < best.loss)
            {
                upper = Some(fit.clone());
            }
            let signed = fit.multipliers[..self.walls].iter().all(|&times| times > -1e-14);
            if signed && lower.as_ref().is_none_or(|best| fit.loss > best.loss + 1e-15) {
                lower = Some(fit);
            }
            if upper.iter().zip(&lower).any(|(upper, lower)| upper.loss - lower.loss < 1e-14) {
                break;
            }
        }
        [upper, lower]
    }
}

impl Hull {
    /// Newton's method on Σ exp ℓ − p·ℓ, for the logarithms ℓ. If the optimum has zeros, the iteration
    /// goes on until those entries are as small as rounding errors.
    fn fit(&self, p: &DVector<f64>, rows: usize) -> Fit {
        let size = p.len();
        let objective = |logs: &DVector<f64>| logs.map(f64::exp).sum() - p.dot(logs);
        let normalised =
            |logs: &DVector<f64>| logs.add_scalar(-crate::model::log_sum(logs.as_slice()));
        let mut logs = normalised(&self.origin);
        for _ in 0..400 {
            let q = logs.map(f64::exp);
            let gradient = &self.along * (&q - p);
            if gradient.amax() < 3e-16 {
                break;
            }
            let across = DMatrix::identity(size, size) * (1.0 + 1e-15) - &self.along;
            let hessian = &self.along * DMatrix::from_diagonal(&q) * &self.along + across;
            let Some(step) = hessian.lu().solve(&gradient).map(|step| &self.along * step) else {
                break;
            };
            // Logarithms that tend to −∞ may at most double in a step, so that they keep their digits.
            let longest = 1_f64.min((20.0 + logs.amax()) / step.amax());
            let start = objective(&logs);
            let mut trials =
                (0..40).map(|halvings| &logs - &step * (longest / 2_f64.powi(halvings)));
            match trials.find(|trial| objective(trial) <= start + 1e-14 * start.abs()) {
                Some(next) => logs = next,
                None => break,
            }
        }
        let logs = normalised(&logs);
        let mut multipliers = vec![0.0; rows];
        let own = self.inverse.tr_mul(&(logs.map(f64::exp) - p));
        self.tight.iter().zip(&own).for_each(|(&row, &times)| multipliers[row] = times);
        Fit { tight: self.tight.clone(), loss: -p.dot(&logs), logs, multipliers }
    }
}
