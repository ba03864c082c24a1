//! `dim --at`.

use super::dimension::{DimensionFinding, check_size};
use crate::ask::prelude::*;
use crate::dimension::rank_at;

question! {
    /// What is the rank of the Jacobian at these parameters?
    pub struct JacobianQuestion -> DimensionFinding {
        /// An RBM, a mixture or a tropical RBM: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters);

    name: "jacobian",
    topic: Representation,
    example: "params.json",
    has_certificate: false,
}

impl JacobianQuestion {
    fn model(&self) -> Result<Model> {
        let cause = "the rank is found for RBMs and mixtures, not for general Boltzmann machines";
        self.parameters.model().ok_or_else(|| Error::Input(cause.into()))
    }
}

impl Ask for JacobianQuestion {
    const MERITS: &[Merit] = DimensionFinding::MERITS;

    fn validate(&self) -> Result<()> {
        let model = self.model()?;
        check_size(model, limits::JACOBIAN)?;
        let entries = model.sizes().1 << model.visible();
        limits::check("the units times the number of states", entries, 0, limits::JACOBIAN)
    }

    fn search(&self, job: &Job) -> Result<Outcome<DimensionFinding>> {
        let [lower, upper] = rank_at(&self.parameters, job)?;
        let finding = DimensionFinding::new(self.model()?, lower, upper);
        Ok(if lower == upper { Outcome::exhaustive(finding) } else { Outcome::unknown(finding) })
    }
}

impl Report<DimensionFinding> for JacobianQuestion {
    const EXIT: ExitRule<DimensionFinding> = DimensionFinding::exit;

    fn text(&self, found: &DimensionFinding, _: Option<&Read>) -> String {
        format!("At this point of {} the Jacobian has rank {}", found.model, found.value())
    }
}
