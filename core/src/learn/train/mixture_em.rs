//! EM for mixtures of products.

use rand::RngExt;

use super::{Context, Point, Run};
use crate::job::{Generator, Job, Pace, Timed};
use crate::model::{Mixture, log_sum};

/// Probabilities stay this far from 0 and 1, so that every logarithm is finite.
const MARGIN: f64 = 1e-15;

impl Context<'_> {
    pub(super) fn mixture_em(&self, random: &mut Generator) -> Run {
        let products = self.hidden;
        let bits = self.target.states.bits;
        let means =
            (0..products).map(|_| (0..bits).map(|_| random.random_range(0.1..0.9)).collect());
        let mut next =
            Mixture { means: means.collect(), weights: vec![1.0 / products as f64; products] };
        let mut mixture = next.clone();
        let mut loss = None;
        let mut curve = Vec::new();
        let converged = self.iterate(|iteration| {
            // The first step scores the start, so it gets a period of grace after the time limit.
            let job = if iteration == 0 { self.job.with_grace() } else { *self.job };
            let (divergence, after) = self.mixture_step(&next, &job)?;
            mixture = std::mem::replace(&mut next, after);
            loss = Some(divergence);
            curve.extend(self.plan.curve.then_some((iteration, divergence)));
            Ok(divergence)
        });
        let point = Point::Mixture(mixture);
        let Some(loss) = loss else { return Run::unscored(point) };
        Run { point, loss, objective: loss, converged, curve, is_unscored: false }
    }

    /// The divergence of a mixture, and the mixture after one step of EM.
    fn mixture_step(&self, mixture: &Mixture<f64>, job: &Job) -> Timed<(f64, Mixture<f64>)> {
        let mut pace = Pace::new(job);
        let log_odds = mixture.map(|mean| (mean / (1.0 - mean)).ln()).means;
        let at_zero = |(weight, means): (&f64, &Vec<f64>)| {
            weight.ln() + means.iter().map(|mean| (-mean).ln_1p()).sum::<f64>()
        };
        let at_zero: Vec<f64> = mixture.weights.iter().zip(&mixture.means).map(at_zero).collect();
        let mut divergence = -self.target.entropy;
        let mut next = mixture.map(|_| 0.0);
        // These buffers are reused for every state.
        let (mut on, mut logs) = (Vec::new(), Vec::new());
        for (row, probability) in self.target.probabilities.iter().enumerate() {
            pace.spend(self.hidden * (self.target.states.bits + 1))?;
            on.splice(.., self.target.states.ones(row));
            let log_weight =
                |(log, odds): (&f64, &Vec<f64>)| log + on.iter().map(|&i| odds[i]).sum::<f64>();
            logs.splice(.., at_zero.iter().zip(&log_odds).map(log_weight));
            let total = log_sum(&logs);
            divergence -= probability * total;
            for ((log, weight), means) in logs.iter().zip(&mut next.weights).zip(&mut next.means) {
                let share = probability * (log - total).exp();
                *weight += share;
                on.iter().for_each(|&i| means[i] += share);
            }
        }
        for (weight, means) in next.weights.iter_mut().zip(&mut next.means) {
            *weight = weight.max(MARGIN);
            means.iter_mut().for_each(|mean| *mean = (*mean / *weight).clamp(MARGIN, 1.0 - MARGIN));
        }
        Ok((divergence, next))
    }
}
