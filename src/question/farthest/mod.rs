//! `farthest`.

use super::project::gap;
use crate::ask::prelude::*;
use crate::bounds::is_universal;
use crate::project::survey::Projector;
use crate::show::{decimal, floats};

mod proof;

/// The gap of a proof, unless one is given.
const USUAL_GAP: f64 = 1e-6;

question! {
    /// Which table is the farthest from this model, and how far?
    pub struct FarthestQuestion -> FarthestFinding {
        /// An RBM or a mixture, such as rbm:3,1.
        model: Model as Argument("MODEL"),
        /// The number of random targets to start from, beside the uniform ones. The default is 100.
        #[serde(skip_serializing_if = "Option::is_none")]
        starts: Option<usize> as Flag("N") = None,
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
        /// Prove bounds on the greatest divergence, for a mixture or one hidden unit and up to four bits.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        prove: bool as Switch = false,
        /// With `prove`, how far apart the bounds may be, in the unit of divergences. The default is 0.000001.
        #[serde(skip_serializing_if = "Option::is_none")]
        gap: Option<f64> as Flag("BITS") = None,
    }

    /// Asks about `model`, with every setting at its default.
    pub fn new(model: Model);

    name: "farthest",
    topic: Approximation,
    example: "rbm:3,2 --starts 10",
    division: Steps,
    has_certificate: true,
}

/// The farthest table that a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FarthestFinding {
    /// The divergence from `target` to the model.
    pub divergence: f64,
    /// With `prove`, proved bounds on the greatest divergence from any table to the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence_bounds: Option<[Rational; 2]>,
    /// The unit of divergences.
    pub unit: Unit,
    /// The farthest table found.
    pub target: Vec<f64>,
    /// A nearest point of the model.
    pub projection: Vec<f64>,
    /// The number of targets that the search started from.
    pub starts: usize,
}

pub(super) fn check_surveyed(model: Model) -> Result<()> {
    model.check_statistical()?;
    let most = if model.products() == 1 { limits::CERTIFIED_BITS } else { limits::SURVEYED_BITS };
    limits::check("the number of bits", model.visible(), 1, most)?;
    model.check_second(limits::MODE_PRODUCTS, limits::MODE_PRODUCTS)
}

impl Ask for FarthestQuestion {
    const MERITS: &[Merit] = &[
        Merit::Greater("divergence"),
        Merit::Greater("divergence_bounds/0"),
        Merit::Less("divergence_bounds/1"),
    ];

    fn validate(&self) -> Result<()> {
        check_surveyed(self.model)?;
        refuse_if!(self.gap.is_some() && !self.prove, "a gap applies only to a proof; add --prove");
        self.gap.map_or(Ok(()), gap::check)?;
        if self.prove {
            proof::as_mixture(self.model)?;
        }
        limits::check("the number of starts", self.starts.unwrap_or(0), 0, limits::FARTHEST_STARTS)
    }

    fn check_certified_size(&self) -> Result<()> {
        refuse_if!(!self.prove, "the answer to this question has no certificate without --prove");
        Ok(())
    }

    fn search(&self, job: &Job) -> Result<Outcome<FarthestFinding>> {
        let (pair, starts) = Projector::new(self.model, is_universal(self.model), job)
            .farthest(self.starts.unwrap_or(100));
        let mut finding = FarthestFinding {
            divergence: self.unit.of_nats(pair.divergence),
            divergence_bounds: None,
            unit: self.unit,
            target: pair.target,
            projection: pair.nearest,
            starts,
        };
        if !self.prove {
            return Ok(Outcome::numerical(finding));
        }
        let gap = self.gap.unwrap_or(USUAL_GAP);
        let bits = self.unit.to_bits(gap);
        let (bounds, certificate) = proof::prove(self.model, &finding.target, bits.min(1.0), job)?;
        Ok(match gap::is_within(finding.divergence_bounds.insert(self.unit.of_bits(bounds)), gap) {
            true => Outcome::proved(finding, certificate),
            false => Outcome::unknown(finding).partly_proved_by(certificate),
        })
    }
}

impl Report<FarthestFinding> for FarthestQuestion {
    const EXIT: ExitRule<FarthestFinding> = by_status;

    fn text(&self, found: &FarthestFinding, _: Option<&Read>) -> String {
        let FarthestFinding { divergence, unit, starts, .. } = found;
        let proved = found.divergence_bounds.as_ref().map(|bounds| {
            let [low, high] = bounds.each_ref().map(decimal);
            format!("The greatest divergence is proved to be from {low} to {high} {unit}.\n")
        });
        format!(
            "{}The greatest divergence found from {starts} starts is {divergence:.10} {unit}.\nTarget:     {}\nProjection: {}",
            proved.unwrap_or_default(),
            floats(&found.target),
            floats(&found.projection)
        )
    }
}
