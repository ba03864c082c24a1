//! Trainers, and the restarts that they share. Divergences here are in nats.

mod contrastive;
mod cost;
mod exact;
mod lbfgs;
mod mixture_em;
mod natural;
mod target;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use crate::job::{Batches, Generator, Job, Stopped, Timed, generator};
use crate::limits;
use crate::model::{Data, Mixture, Model, Rbm, RecordedRbm};
pub use cost::Cost;
pub use mixture_em::Em;
use target::Target;

/// How to fit a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Trainer {
    /// L-BFGS on the exact likelihood gradient.
    Lbfgs,
    /// Plain ascent of the exact likelihood gradient, with momentum.
    Gradient,
    /// The natural gradient, with a damped Fisher matrix.
    Natural,
    /// EM, by double minimisation. The only trainer of mixtures.
    Em,
    /// Contrastive divergence.
    Cd,
    /// Persistent contrastive divergence.
    Pcd,
    /// Persistent chains with parallel tempering.
    Tempering,
}

impl Trainer {
    /// L-BFGS while the exact gradient is cheap, and otherwise persistent chains. Mixtures have only EM.
    #[doc(hidden)]
    pub fn default_for(model: Model) -> Self {
        match model {
            Model::Mixture { .. } => Self::Em,
            Model::Rbm { visible, hidden } if visible.min(hidden) <= 14 => Self::Lbfgs,
            _ => Self::Pcd,
        }
    }

    #[doc(hidden)]
    pub fn samples(self) -> bool {
        matches!(self, Self::Cd | Self::Pcd | Self::Tempering)
    }
}

/// A complete description of a fit.
#[derive(Clone, Copy)]
pub struct Plan {
    pub trainer: Trainer,
    pub starts: usize,
    /// How often a start of L-BFGS redraws a hidden unit and descends again.
    pub hops: usize,
    pub iterations: usize,
    pub rate: f64,
    pub momentum: f64,
    pub weight_decay: f64,
    pub batch: usize,
    /// The number of Gibbs sweeps for each update.
    pub steps: usize,
    pub temperatures: usize,
    /// Whether to record a learning curve.
    pub curve: bool,
    /// Whether the question fits other models too, whose records must be kept apart.
    pub is_one_of_many: bool,
}

impl Plan {
    /// The defaults.
    pub fn new(trainer: Trainer) -> Self {
        Self {
            trainer,
            starts: if trainer.samples() { 1 } else { 20 },
            hops: 0,
            iterations: if trainer == Trainer::Natural { 500 } else { 5000 },
            rate: match trainer {
                Trainer::Cd | Trainer::Pcd | Trainer::Tempering => 0.1,
                Trainer::Gradient => 0.2,
                Trainer::Lbfgs | Trainer::Natural | Trainer::Em => 1.0,
            },
            momentum: if trainer.samples() { 0.5 } else { 0.9 },
            weight_decay: 0.0,
            batch: 100,
            steps: 1,
            temperatures: 8,
            curve: false,
            is_one_of_many: false,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Point {
    Rbm(#[serde(with = "RecordedRbm")] Rbm),
    Mixture(Mixture<f64>),
}

/// The end of one start.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub point: Point,
    /// The divergence or, if the model is too large to enumerate, the negative pseudo-log-likelihood.
    pub loss: f64,
    /// What was minimised: the loss and any weight decay.
    objective: f64,
    pub converged: bool,
    /// The loss after some of the iterations.
    pub curve: Vec<(usize, f64)>,
    /// Whether time ran out before the loss was known. Such a run is never recorded.
    #[serde(skip)]
    is_unscored: bool,
}

impl Run {
    fn unscored(point: Point) -> Self {
        let loss = f64::INFINITY;
        Self { point, loss, objective: loss, converged: false, curve: vec![], is_unscored: true }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fitted {
    /// The run with the least objective. It is missing if every start diverged or had no time.
    pub best: Option<Run>,
    /// The point reached by the first start whose loss there was no time to compute.
    #[serde(skip)]
    pub unscored: Option<Point>,
    /// The loss of each start that ran and did not diverge, and whether it converged.
    pub ends: Vec<(f64, bool)>,
    pub diverged: usize,
}

impl Fitted {
    /// The first of equal runs stays the best.
    fn append(&mut self, later: Self) {
        let runs = self.best.take().into_iter().chain(later.best);
        self.best = runs.min_by(|a, b| a.objective.total_cmp(&b.objective));
        self.unscored = self.unscored.take().or(later.unscored);
        self.ends.extend(later.ends);
        self.diverged += later.diverged;
    }
}

/// What the trainers of one RBM share.
struct Context<'a> {
    target: Target,
    hidden: usize,
    plan: Plan,
    job: &'a Job<'a>,
}

/// Runs the starts. When time runs out, the running ones stop where they are and the rest are skipped.
pub fn fit(model: Model, data: &Data, plan: Plan, job: &Job) -> Fitted {
    let job = &job.leaving(Cost::of(model, data, plan).to_wind_up);
    let size = model.sizes().1;
    if model.is_mixture() {
        let em = Em::new(data);
        let start = |index, random: &mut _| em.run(em.start(size, index, random), plan, job);
        return run_starts(model, plan, job, &start);
    }
    let context = Context { target: Target::new(data), hidden: size, plan, job };
    let mut fitted =
        run_starts(model, plan, job, &|index, random| context.train_rbm(index, random));
    if let Some(best) = fitted.best.as_mut().filter(|_| plan.trainer == Trainer::Lbfgs) {
        let end = fitted.ends.iter_mut().find(|(loss, _)| *loss == best.loss);
        let (loss, _) = end.expect("the best run ended");
        context.polish(best);
        *loss = best.loss;
    }
    fitted
}

fn run_starts(
    model: Model,
    plan: Plan,
    job: &Job,
    train: &(dyn Fn(usize, &mut Generator) -> Run + Sync),
) -> Fitted {
    let start = |index: usize| {
        let run = train(index, &mut generator(job.seed, index));
        if run.is_unscored {
            return Fitted { unscored: Some(run.point), ..Fitted::default() };
        }
        let is_too_large =
            matches!(&run.point, Point::Rbm(rbm) if rbm.largest() > limits::PARAMETER);
        let best = (!is_too_large && run.objective.is_finite()).then_some(run);
        let ends = best.iter().map(|run| (run.loss, run.converged)).collect();
        Fitted { diverged: usize::from(best.is_none()), best, ends, unscored: None }
    };

    let batches = Batches { items: plan.starts, singles: 1024, size: 16 };
    let batch = |task: usize, job: &Job| {
        if job.has_no_time_to_begin() {
            return Err(Stopped);
        }
        let mut fitted = Fitted::default();
        let starts = batches.range(task).take_while(|&at| at == 0 || job.check_time().is_ok());
        starts.for_each(|index| fitted.append(start(index)));
        Ok(fitted)
    };
    let mut fitted = Fitted::default();
    let label = if plan.is_one_of_many { format!("starts of {model}") } else { "starts".into() };
    let _ = (job.sweep(&label, &batches, batches.count()))
        .run_all(batch, |_, later| fitted.append(later));
    fitted
}

impl Context<'_> {
    fn train_rbm(&self, index: usize, random: &mut Generator) -> Run {
        match self.plan.trainer {
            Trainer::Lbfgs => self.lbfgs(index, random),
            Trainer::Gradient => self.gradient_ascent(self.random_rbm(index, random)),
            Trainer::Natural => self.natural(self.random_rbm(index, random)),
            Trainer::Em => self.em(self.random_rbm(index, random)),
            Trainer::Cd | Trainer::Pcd | Trainer::Tempering => self.contrastive(random),
        }
    }

    /// Repeats `step`, which returns the objective, until the objective settles. Returns whether it did.
    fn iterate(&self, mut step: impl FnMut(usize) -> Timed<f64>) -> bool {
        let mut last = f64::INFINITY;
        let has_time = |&iteration: &usize| iteration == 0 || self.job.check_time().is_ok();
        for iteration in (0..self.plan.iterations).take_while(has_time) {
            let Ok(objective) = step(iteration) else { return false };
            if !objective.is_finite() || (last - objective).abs() < 1e-11 {
                return objective.is_finite();
            }
            last = objective;
        }
        false
    }
}
