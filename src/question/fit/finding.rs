//! What a fit found.

use super::classes::{self, BoundaryParameter, LatentClass, Logs};
use super::statistics::{Fit, Statistics};
use super::{FitQuestion, Freedom};
use crate::ask::Status;
use crate::ask::prelude::*;
use crate::exact::decimal;
use crate::learn::train::{Fitted, Point, Run, Trainer};
use crate::model::Kind;
use crate::question::least_divergence::{certify_point, parameters};

/// Starts that end within this many bits of the best of them count as one optimum.
const SAME_OPTIMUM: f64 = 1e-4;
/// A start has reached the best value if its log-likelihood is within this. Without a sample size, the
/// observations are taken to be `USUAL_SAMPLE`.
const SAME_LIKELIHOOD: f64 = 1e-3;
const USUAL_SAMPLE: u64 = 10_000;
/// A mixture with more parameters has them only once in its answer.
const LISTED_PARAMETERS: usize = 1_000_000;

/// The outcome of training.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitFinding {
    /// The model. For a range of sizes it is the one with the least BIC or, without counts, the least divergence.
    pub model: Model,
    /// The divergence from the data to the best point. It is missing if neither layer can be enumerated, or
    /// if time ran out first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence: Option<f64>,
    /// With `certify`, proved bounds on that point's divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence_bounds: Option<[Rational; 2]>,
    /// An estimate of the pseudo-log-likelihood of one example, given in place of a missing divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pseudo_log_likelihood: Option<f64>,
    /// The unit of divergences and likelihoods.
    pub unit: Unit,
    /// The trainer that ran.
    pub method: Trainer,
    /// The number of starts that ran.
    pub starts: usize,
    /// The number of starts that the limit on iterations or on time stopped.
    pub unconverged: usize,
    /// The number of starts whose parameters blew up. They are in no optimum.
    pub diverged: usize,
    /// The number of starts that came within 0.001 of the best log-likelihood or, without counts, within 10⁻⁷ nats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached_best: Option<usize>,
    /// Where the starts ended, best first. Ends of equal divergence count as one.
    pub optima: Vec<Optimum>,
    /// With `curve`, iterations of the best start, each with the divergence or else the pseudo-log-likelihood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<(usize, f64)>,
    /// The best point.
    pub parameters: Parameters,
    /// The model's dimension, and the degrees of freedom.
    #[serde(flatten)]
    pub freedom: Freedom,
    /// The log-likelihood and the other figures that need a sample size.
    #[serde(flatten)]
    pub statistics: Option<Statistics>,
    /// Why there are no statistics, if there is a divergence and they are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub no_statistics: Option<String>,
    /// For a mixture of up to a million parameters, its classes, the largest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<LatentClass>>,
    /// The shares and probabilities of those classes that lie on the boundary, at 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub boundary: Option<Vec<BoundaryParameter>>,
    /// With `posterior`, the probability of each class for each row of the data, in its order. A row that was
    /// dropped has none. A table that is written out has a row for each state that was observed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub posterior: Option<Vec<Vec<f64>>>,
    /// For a range of sizes, the answer for each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fits: Vec<SizedFit>,
}

/// The answer for one size in a range.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SizedFit {
    /// How far it can be trusted.
    pub status: Status,
    /// What was found.
    #[serde(flatten)]
    pub finding: FitFinding,
}

/// A divergence at which starts ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// The least divergence among the starts that ended here.
    pub divergence: f64,
    /// The number of starts that ended here.
    pub count: usize,
}

impl FitQuestion {
    pub(super) fn outcome(
        &self,
        model: Model,
        method: Trainer,
        fitted: Fitted,
        job: &Job,
    ) -> Result<Outcome<FitFinding>> {
        let Fitted { best, unscored, ends, diverged } = fitted;
        let Some(best) = best else {
            return match unscored {
                // The training is not lost, though there was no time to say how good it is.
                Some(point) => {
                    let finding = self.unscored(model, method, &point, job);
                    Ok(Outcome::unknown(FitFinding { starts: 1 + diverged, diverged, ..finding }))
                }
                None if diverged == 0 => Err(Error::OutOfTime),
                None => Err(Error::Input(
                    "training diverged: the parameters blew up in every start; lower the rate"
                        .into(),
                )),
            };
        };
        let unit = self.unit;
        let is_exact = !matches!(&best.point, Point::Rbm(rbm) if rbm.check_enumerable().is_err());
        // Rounding can take a perfect fit just below zero.
        let shown = |loss: f64| unit.of_nats(if is_exact { loss.max(0.0) } else { -loss });
        let mut finding = FitFinding {
            starts: ends.len() + diverged,
            unconverged: ends.iter().filter(|(_, converged)| !converged).count(),
            diverged,
            curve: best.curve.iter().map(|&(iteration, loss)| (iteration, shown(loss))).collect(),
            ..self.unscored(model, method, &best.point, job)
        };
        if is_exact {
            let losses = ends.iter().map(|(loss, _)| loss.max(0.0)).sorted_by(f64::total_cmp);
            self.score(&mut finding, &best, losses.as_slice(), job);
        } else {
            finding.pseudo_log_likelihood = Some(shown(best.loss));
        }
        match self.certify.then(|| certify_point(model, &self.table, &best)) {
            // A point that is too large for the checker is still the result of the training.
            None | Some(Err(Error::Limit(_))) => Ok(Outcome::numerical(finding)),
            Some(certified) => {
                let (bounds, certificate) = certified?;
                finding.divergence_bounds = Some(unit.of_bits(bounds));
                Ok(Outcome::proved(finding, certificate))
            }
        }
    }

    /// What can be said of one start's point without its divergence.
    fn unscored(&self, model: Model, method: Trainer, point: &Point, job: &Job) -> FitFinding {
        let parameters = match point {
            Point::Mixture(mixture) if !self.table.is_binary() => Parameters(Kind::Categorical(
                mixture.map(|&x| decimal(x)),
                self.table.levels().into(),
            )),
            point => parameters(point),
        };
        FitFinding {
            model,
            divergence: None,
            divergence_bounds: None,
            pseudo_log_likelihood: None,
            unit: self.unit,
            method,
            starts: 1,
            unconverged: 1,
            diverged: 0,
            reached_best: None,
            optima: Vec::new(),
            curve: Vec::new(),
            parameters,
            freedom: Freedom::of(model, self.table.levels(), job),
            statistics: None,
            no_statistics: None,
            classes: None,
            boundary: None,
            posterior: None,
            fits: Vec::new(),
        }
    }

    /// Adds all that follows from the divergences of the starts, which ascend.
    fn score(&self, finding: &mut FitFinding, best: &Run, losses: &[f64], job: &Job) {
        let (data, loss) = (&self.table, best.loss.max(0.0));
        finding.divergence = Some(self.unit.of_nats(loss));
        let tolerance =
            (SAME_LIKELIHOOD / data.sample_size().unwrap_or(USUAL_SAMPLE) as f64).max(1e-11);
        finding.reached_best =
            Some(losses.iter().filter(|&own| (own - loss).abs() < tolerance).count());
        for &loss in losses {
            let divergence = self.unit.of_nats(loss);
            match finding.optima.last_mut() {
                Some(last) if self.unit.to_bits(divergence - last.divergence) < SAME_OPTIMUM => {
                    last.count += 1
                }
                _ => finding.optima.push(Optimum { divergence, count: 1 }),
            }
        }

        let dimension = finding.freedom.dimension;
        // The fitted counts of one model are quick, but those of many sizes are not.
        let job = &if self.up_to.is_some() { job.with_grace() } else { job.untimed() };
        match &best.point {
            Point::Rbm(rbm) => {
                finding.statistics = Statistics::of(data, &Fit::Rbm(rbm), loss, dimension, job)
            }
            Point::Mixture(mixture) => {
                let classes = classes::of_mixture(mixture, data.levels());
                finding.statistics =
                    Statistics::of(data, &Fit::Classes(&classes), loss, dimension, job);
                finding.posterior = self.posterior.then(|| {
                    let logs = Logs::new(&classes);
                    self.rows().into_iter().map(|state| logs.posterior(state)).collect()
                });
                if finding.freedom.parameter_count <= LISTED_PARAMETERS {
                    finding.boundary = Some(classes::boundary(&classes));
                    finding.classes = Some(classes);
                }
            }
        }
        finding.no_statistics = data.sample_size().is_none().then(|| {
            "There is no log-likelihood, G², AIC, BIC or fitted count: those need a sample size, and the weights \
             are not whole numbers with a sum below 2⁶⁴."
                .into()
        });
    }
}

/// The best of the fits of several sizes, with all of them under `fits`. The first of equals is the best. Time ran out
/// after the first `finished` of them, which leaves the comparison open.
pub(super) fn compared(
    mut outcomes: Vec<Outcome<FitFinding>>,
    finished: usize,
) -> Outcome<FitFinding> {
    outcomes[finished..].iter_mut().for_each(|outcome| outcome.status = Status::Unknown);
    let merit = |FitFinding { statistics, divergence, .. }: &FitFinding| {
        // Larger models that gain nothing must not win by their rounding.
        let divergence = divergence.map(|divergence| (divergence * 1e9).round());
        statistics.as_ref().map(|statistics| statistics.bic).or(divergence).unwrap_or(f64::MAX)
    };
    let best = outcomes.iter().min_by(|a, b| merit(&a.finding).total_cmp(&merit(&b.finding)));
    let mut best = best.expect("a range has a size").clone();
    if finished < outcomes.len() {
        best.status = Status::Unknown;
    }
    let sized = |Outcome { status, finding, .. }| SizedFit { status, finding };
    best.finding.fits = outcomes.into_iter().map(sized).collect();
    best
}
