//! `farthest`.

use crate::ask::prelude::*;
use crate::bounds::is_universal;
use crate::project::survey::Projector;
use crate::show::floats;

question! {
    /// Which table seems the farthest from this model?
    pub struct FarthestQuestion -> FarthestFinding {
        /// An RBM or a mixture, such as rbm:3,1.
        model: Model as Argument("MODEL"),
        /// The number of random targets to start from, beside the uniform ones. The default is 100.
        #[serde(skip_serializing_if = "Option::is_none")]
        starts: Option<usize> as Flag("N") = None,
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
    }

    /// Asks about `model`, with every setting at its default.
    pub fn new(model: Model);

    name: "farthest",
    topic: Approximation,
    example: "rbm:3,2 --starts 10",
    division: Steps,
    has_certificate: false,
}

/// The farthest table that a search found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FarthestFinding {
    /// The divergence from `target` to the model.
    pub divergence: f64,
    /// The unit of the divergence.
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
    const MERITS: &[Merit] = &[Merit::Greater("divergence")];

    fn validate(&self) -> Result<()> {
        check_surveyed(self.model)?;
        limits::check("the number of starts", self.starts.unwrap_or(0), 0, limits::FARTHEST_STARTS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<FarthestFinding>> {
        let (pair, starts) = Projector::new(self.model, is_universal(self.model), job)
            .farthest(self.starts.unwrap_or(100));
        Ok(Outcome::numerical(FarthestFinding {
            divergence: self.unit.of_nats(pair.divergence),
            unit: self.unit,
            target: pair.target,
            projection: pair.nearest,
            starts,
        }))
    }
}

impl Report<FarthestFinding> for FarthestQuestion {
    const EXIT: ExitRule<FarthestFinding> = by_status;

    fn text(&self, found: &FarthestFinding, _: Option<&Read>) -> String {
        let FarthestFinding { divergence, unit, starts, .. } = found;
        format!(
            "The greatest divergence found from {starts} starts is {divergence:.10} {unit}.\nTarget:     {}\nProjection: {}",
            floats(&found.target),
            floats(&found.projection)
        )
    }
}
