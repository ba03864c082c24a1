//! `estimate`.

use super::farthest::check_surveyed;
use crate::ask::prelude::*;
use crate::bounds::is_universal;
use crate::dimension::ceiling;
use crate::project::survey::Projector;

/// The normal quantile of a two-sided 95 % interval.
const QUANTILE: f64 = 1.959_963_984_540_054;

question! {
    /// How much of the simplex does this model fill, and how far from it is a random table?
    pub struct EstimateQuestion -> EstimateFinding {
        /// An RBM or a mixture, such as rbm:3,2.
        model: Model as Argument("MODEL"),
        /// The parameter of the symmetric Dirichlet distribution of the tables. The default, 1, is uniform.
        #[serde(skip_serializing_if = "Option::is_none")]
        alpha: Option<f64> as Flag("ALPHA") = None,
        /// The number of tables. The default is 10,000, or 400 where each needs training.
        #[serde(skip_serializing_if = "Option::is_none")]
        samples: Option<usize> as Flag("N") = None,
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
    }

    /// Asks about `model`, with every setting at its default.
    pub fn new(model: Model);

    name: "estimate",
    topic: Approximation,
    example: "rbm:3,2 --samples 1000",
    division: Shards,
    has_certificate: false,
}

/// Estimates from random tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct EstimateFinding {
    /// The share of the random tables that are in the model.
    pub share: f64,
    /// Wilson's interval for the share, or 0 to 0 for a model of less than full dimension.
    pub share_interval: [f64; 2],
    /// The mean divergence from the tables to the model.
    pub divergence: f64,
    /// The normal interval for the mean divergence.
    pub divergence_interval: [f64; 2],
    /// The unit of divergences.
    pub unit: Unit,
    /// The level of both intervals.
    pub confidence: f64,
    /// The number of tables.
    pub samples: usize,
}

impl Ask for EstimateQuestion {
    const MERITS: &[Merit] = &[Merit::Greater("samples")];

    fn validate(&self) -> Result<()> {
        check_surveyed(self.model)?;
        let [least, most] = limits::ALPHA;
        if let Some(alpha) = self.alpha.filter(|alpha| !(least..=most).contains(alpha)) {
            return Err(Error::Limit(format!(
                "alpha must be within the limits {least} and {most}, not {alpha}"
            )));
        }
        limits::check("the number of samples", self.samples.unwrap_or(2), 2, limits::SAMPLED_TABLES)
    }

    fn search(&self, job: &Job) -> Result<Outcome<EstimateFinding>> {
        let projector = Projector::new(self.model, is_universal(self.model), job);
        let wanted = self.samples.unwrap_or(if projector.trains() { 400 } else { 10_000 });
        let drawn = projector.sample(self.alpha.unwrap_or(1.0), wanted);
        if drawn.len() < 2 {
            return Err(Error::OutOfTime);
        }
        let count = drawn.len() as f64;
        let mean =
            |value: &dyn Fn(&(f64, bool)) -> f64| drawn.iter().map(value).sum::<f64>() / count;
        let divergence = mean(&|draw| draw.0);
        let share = mean(&|draw| u8::from(draw.1).into());
        let error = (mean(&|draw| (draw.0 - divergence).powi(2)) / (count - 1.0)).sqrt();
        let prior = QUANTILE * QUANTILE / count;
        let spread = (prior * (share * (1.0 - share) + prior / 4.0)).sqrt();
        let full = ceiling(self.model) + 1 == 1 << self.model.visible();
        let wilson =
            |side: f64| ((share + prior / 2.0 + side * spread) / (1.0 + prior)).clamp(0.0, 1.0);
        Ok(Outcome::numerical(EstimateFinding {
            share,
            share_interval: if full {
                [wilson(-1.0).min(share), wilson(1.0).max(share)]
            } else {
                [0.0; 2]
            },
            divergence: self.unit.of_nats(divergence),
            divergence_interval: [-1.0, 1.0]
                .map(|side| self.unit.of_nats(divergence + side * QUANTILE * error).max(0.0)),
            unit: self.unit,
            confidence: 0.95,
            samples: drawn.len(),
        }))
    }
}

impl Report<EstimateFinding> for EstimateQuestion {
    const EXIT: ExitRule<EstimateFinding> = by_status;

    fn text(&self, found: &EstimateFinding, _: Option<&Read>) -> String {
        let EstimateFinding { share, divergence, unit, samples, .. } = found;
        let [least, most] = found.share_interval;
        let [low, high] = found.divergence_interval;
        format!(
            "From {samples} random tables, with {} % intervals:\nShare in the model: {share:.4} ({least:.4} to {most:.4})\nMean divergence: {divergence:.6} {unit} ({low:.6} to {high:.6})",
            100.0 * found.confidence
        )
    }
}
