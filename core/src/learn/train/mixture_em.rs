//! One start of EM for a mixture of products.

use rand::RngExt;

use super::{Plan, Point, Run};
use crate::job::{Generator, Job};
use crate::learn::classes::{Classes, Descent, Patterns};
use crate::model::{Data, Mixture, digits};

/// The data, in the form that EM reads.
pub struct Em {
    patterns: Patterns,
    entropy: f64,
}

impl Em {
    pub fn new(data: &Data) -> Self {
        let weights: Vec<f64> = data.support().map(|(_, p)| p.to_f64()).collect();
        let entropy = weights.iter().filter(|&&p| p > 0.0).map(|p| -p * p.ln()).sum();
        let rows = data.support().map(|(state, _)| digits(state));
        Self { patterns: Patterns::new(data.levels(), rows, weights), entropy }
    }

    /// Every other start has a small class at a random row.
    pub(super) fn start(&self, classes: usize, index: usize, random: &mut Generator) -> Classes {
        let Patterns { levels, weights, .. } = &self.patterns;
        let mut point = Classes::random(classes, levels, random);
        if index % 2 == 1 {
            point.seed(0, levels, &self.patterns.row(random.random_range(0..weights.len())));
        }
        point
    }

    pub fn run_from(&self, mixture: &Mixture<f64>, plan: Plan, job: &Job) -> Run {
        self.run(Classes::of_mixture(mixture, &self.patterns.levels), plan, job)
    }

    pub(super) fn run(&self, start: Classes, plan: Plan, job: &Job) -> Run {
        let point = |classes: &Classes| Point::Mixture(classes.to_mixture(&self.patterns.levels));
        // The first step scores the start, so it gets a period of grace after the time limit.
        let Ok(mut descent) = Descent::new(&self.patterns, start.clone(), &job.with_grace()) else {
            return Run::unscored(point(&start));
        };
        let (mut curve, mut converged) = (Vec::new(), false);
        for iteration in 0.. {
            curve.extend(plan.curve.then_some((iteration, descent.cross_entropy - self.entropy)));
            if converged || iteration + 1 >= plan.iterations {
                break;
            }
            let Ok(settled) = job.check_time().and_then(|()| descent.iterate(job)) else { break };
            converged = settled;
        }
        let (point, loss) = (point(&descent.point), descent.cross_entropy - self.entropy);
        Run { point, loss, objective: loss, converged, curve, is_unscored: false }
    }
}
