//! `partition`.

use crate::ask::prelude::*;

question! {
    /// What is the logarithm of this Boltzmann machine's partition function?
    pub struct PartitionQuestion -> f64 {
        /// A Boltzmann machine: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters);

    name: "partition",
    topic: Parameters,
    example: "params.json",
    has_certificate: false,
}

impl Ask for PartitionQuestion {
    fn search(&self, _: &Job) -> Result<Outcome<f64>> {
        self.parameters.log_partition().map(Outcome::numerical)
    }
}

impl Report<f64> for PartitionQuestion {
    const EXIT: ExitRule<f64> = by_status;

    fn text(&self, found: &f64, _: Option<&Read>) -> String {
        format!("ln Z = {found}")
    }
}
