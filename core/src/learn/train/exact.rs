//! Trainers of an RBM that use the exact gradient: L-BFGS, plain ascent and EM.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::lbfgs::{Tolerance, add, dot, minimise};
use super::{Context, Point, Run};
use crate::job::{Generator, Timed};
use crate::model::Rbm;

impl Context<'_> {
    /// The RBM of the model's sizes with these parameters.
    fn shaped(&self, theta: Vec<f64>) -> Rbm {
        Rbm { visible: self.target.states.bits, hidden: self.hidden, theta }
    }

    /// Random parameters for ±1 states. Different optima favour different starts, so these cycle
    /// through four scales and two shapes: normal, and weights of similar size with small biases.
    fn random_spins(&self, index: usize, random: &mut Generator) -> Rbm {
        let n = self.target.states.bits;
        let scale = [1.0, 2.0, 4.0, 8.0][index % 4] / (n as f64).sqrt();
        let is_normal = (index / 4).is_multiple_of(2);
        Rbm::from_fn(n, self.hidden, |j, i| match random.sample::<f64, _>(StandardNormal) {
            normal if is_normal => scale * normal,
            normal if j < self.hidden && i < n => scale * normal.cbrt(),
            normal => scale * (normal / 20.0),
        })
    }

    /// First-order methods stall where units saturate, so they start at the two smaller scales.
    pub(super) fn random_rbm(&self, index: usize, random: &mut Generator) -> Rbm {
        self.random_spins(index % 2, random).spins_to_bits()
    }

    /// Adds the gradient of the weight decay, λ/2 · Σ W², and returns its value.
    pub(super) fn decay(&self, rbm: &Rbm, gradient: &mut [f64]) -> f64 {
        let strength = self.plan.weight_decay;
        let n = rbm.visible;
        let decaying = if strength == 0.0 { 0 } else { rbm.hidden };
        let rows = gradient.chunks_exact_mut(n + 1).enumerate().take(decaying);
        let penalty = |(j, gradient): (usize, &mut [f64])| {
            let weights = &rbm.row(j)[..n];
            add(gradient, strength, weights);
            strength / 2.0 * dot(weights, weights)
        };
        rows.map(penalty).sum()
    }

    /// The divergence plus the weight decay, and the gradient of that sum.
    pub(super) fn objective(&self, rbm: &Rbm) -> Timed<(f64, Vec<f64>)> {
        let (divergence, mut gradient) = self.target.divergence_and_gradient(rbm, self.job)?;
        Ok((divergence + self.decay(rbm, &mut gradient), gradient))
    }

    /// Adds a point to the learning curve, if the plan asks for one.
    pub(super) fn record(
        &self,
        curve: &mut Vec<(usize, f64)>,
        iteration: usize,
        rbm: impl FnOnce() -> Rbm,
    ) {
        if self.plan.curve {
            curve.extend(self.target.loss(&rbm(), self.job).map(|loss| (iteration, loss)));
        }
    }

    pub(super) fn finish(&self, rbm: Rbm, converged: bool, curve: Vec<(usize, f64)>) -> Run {
        let Ok(loss) = self.target.loss(&rbm, &self.job.with_grace()) else {
            return Run::unscored(Point::Rbm(rbm));
        };
        let objective = loss + self.decay(&rbm, &mut vec![0.0; rbm.theta.len()]);
        Run { point: Point::Rbm(rbm), loss, objective, converged, curve, is_unscored: false }
    }

    /// L-BFGS works on the parameters for ±1 states, where the problem is better conditioned.
    fn descend(&self, spins: Rbm, tolerance: Tolerance, mut curve: Vec<(usize, f64)>) -> Run {
        let on_bits = |theta: &[f64]| self.shaped(theta.to_vec()).spins_to_bits();
        let evaluate = |theta: &[f64]| {
            let (value, gradient) = self.objective(&on_bits(theta))?;
            Ok((value, pull_back(self.shaped(gradient))))
        };
        let mut proceed = |theta: &[f64]| {
            let iteration = curve.len() + 1;
            self.record(&mut curve, iteration, || on_bits(theta));
            self.job.check_time().is_ok()
        };
        let mut theta = spins.theta;
        let converged = minimise(&mut theta, tolerance, &evaluate, &mut proceed).unwrap_or(false);
        self.finish(on_bits(&theta), converged, curve)
    }

    /// One start, and then its hops: each redraws a hidden unit, and is kept if it ends no worse.
    pub(super) fn lbfgs(&self, index: usize, random: &mut Generator) -> Run {
        let tolerance = Tolerance { iterations: self.plan.iterations, value: 2e-9, gradient: 1e-6 };
        let mut best = self.descend(self.random_spins(index, random), tolerance, Vec::new());
        let may_hop = |_: &usize| self.hidden > 0 && self.job.check_time().is_ok();
        for hop in (0..self.plan.hops).take_while(may_hop) {
            let Point::Rbm(rbm) = &best.point else { unreachable!("this trainer fits RBMs") };
            // Saturated units have no gradient, so the kept units are shrunk until they can move again.
            let spins = rbm.clone().bits_to_spins();
            let shrink = (random.random_range(1.0..8.0) / spins.largest()).min(1.0);
            let fresh = self.random_spins(hop, random);
            let unit = random.random_range(0..self.hidden);
            let entry = |j: usize, i: usize| {
                if j == unit { fresh.row(j)[i] } else { shrink * spins.row(j)[i] }
            };
            let run =
                self.descend(Rbm::from_fn(rbm.visible, self.hidden, entry), tolerance, Vec::new());
            if run.objective <= best.objective + 1e-6 {
                best = run;
            }
        }
        best
    }

    /// Takes the best start further, since an optimum at infinite weights is approached slowly.
    pub(super) fn polish(&self, best: &mut Run) {
        let Point::Rbm(rbm) = &best.point else { return };
        let iterations = if best.converged { self.plan.iterations } else { 0 };
        let tolerance = Tolerance { iterations, value: 1e-13, gradient: 1e-10 };
        let run = self.descend(rbm.clone().bits_to_spins(), tolerance, best.curve.clone());
        if run.objective < best.objective {
            *best = Run { converged: best.converged, ..run };
        }
    }

    /// Equation (16) of Montúfar's review, with momentum.
    pub(super) fn gradient_ascent(&self, mut rbm: Rbm) -> Run {
        let mut velocity = vec![0.0; rbm.theta.len()];
        let mut curve = Vec::new();
        let converged = self.iterate(|iteration| {
            let (objective, gradient) = self.objective(&rbm)?;
            velocity.iter_mut().for_each(|entry| *entry *= self.plan.momentum);
            add(&mut velocity, -self.plan.rate, &gradient);
            add(&mut rbm.theta, 1.0, &velocity);
            self.record(&mut curve, iteration + 1, || rbm.clone());
            Ok(objective)
        });
        self.finish(rbm, converged, curve)
    }

    /// The e-projection fixes the hidden conditionals. The m-projection then matches the moments of
    /// that joint distribution, which is a convex problem.
    pub(super) fn em(&self, mut rbm: Rbm) -> Run {
        let mut curve = Vec::new();
        let converged = self.iterate(|iteration| {
            let (_, wanted) = rbm.data_moments(&self.target.rows, true, self.job)?;
            let evaluate = |theta: &[f64]| {
                let trial = self.shaped(theta.to_vec()).spins_to_bits();
                let (log_partition, mut gradient) = trial.model_moments(true, self.job)?;
                add(&mut gradient, -1.0, &wanted);
                let penalty = self.decay(&trial, &mut gradient);
                let value = log_partition - dot(&trial.theta, &wanted) + penalty;
                Ok((value, pull_back(self.shaped(gradient))))
            };
            let mut theta = rbm.clone().bits_to_spins().theta;
            let tolerance = Tolerance { iterations: 30, value: 1e-13, gradient: 1e-9 };
            minimise(&mut theta, tolerance, &evaluate, &mut |_| self.job.check_time().is_ok())?;
            rbm = self.shaped(theta).spins_to_bits();
            self.record(&mut curve, iteration + 1, || rbm.clone());
            Ok(self.objective(&rbm)?.0)
        });
        self.finish(rbm, converged, curve)
    }
}

/// A gradient for {0,1} states as one for ±1 states: the transpose of [`Rbm::spins_to_bits`].
pub(super) fn pull_back(mut gradient: Rbm) -> Vec<f64> {
    let n = gradient.visible;
    let (units, biases) = gradient.theta.split_at_mut(gradient.hidden * (n + 1));
    biases[n] = 0.0;
    for row in units.chunks_exact_mut(n + 1) {
        row.iter_mut().zip(&*biases).for_each(|(entry, bias)| *entry = 2.0 * *entry - bias);
    }
    for row in gradient.theta.chunks_exact_mut(n + 1) {
        let bias = row[n];
        row[..n].iter_mut().for_each(|entry| *entry = 2.0 * *entry - bias);
    }
    gradient.theta
}
