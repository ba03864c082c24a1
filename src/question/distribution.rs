//! `distribution`.

use crate::ask::prelude::*;
use crate::model::Distribution;
use crate::show::{by_state, to_json};

question! {
    /// What is the table of these parameters?
    ///
    /// It is exact if they are rational.
    pub struct DistributionQuestion -> Distribution {
        /// A point of a model: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters);

    name: "distribution",
    topic: Parameters,
    example: "params.json",
    has_certificate: false,
}

impl Ask for DistributionQuestion {
    fn search(&self, _: &Job) -> Result<Outcome<Distribution>> {
        let distribution = self.parameters.distribution()?;
        let is_exact = !matches!(distribution, Distribution::Float { .. });
        Ok(Outcome::evaluated(distribution, is_exact))
    }
}

impl Report<Distribution> for DistributionQuestion {
    const EXIT: ExitRule<Distribution> = by_status;

    fn text(&self, found: &Distribution, _: Option<&Read>) -> String {
        match found {
            Distribution::Exact { probabilities } => by_state(probabilities.weights()),
            Distribution::Float { probabilities } => {
                by_state(&probabilities.iter().map(|p| format!("{p:?}")).collect_vec())
            }
            Distribution::Tropical { values } => by_state(values),
            _ => to_json(found),
        }
    }
}
