//! `convert`.

use crate::ask::prelude::*;
use crate::model::View;
use crate::show::to_json;

question! {
    /// What are these parameters in another view?
    pub struct ConvertQuestion -> Parameters {
        /// A point of a model: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
        /// The view: additive (or soft-plus), multiplicative (or polynomial), spin, experts, mixture, machine
        /// or tropical.
        to: View as Flag("VIEW"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters, to: View);

    name: "convert",
    topic: Parameters,
    example: "params.json --to spin",
    has_certificate: false,
}

impl Ask for ConvertQuestion {
    const MORE_KEYS: &[Key] = &[Key::output("save", "Write the new parameters to this file.")];

    fn search(&self, _: &Job) -> Result<Outcome<Parameters>> {
        let (parameters, is_exact) = self.parameters.convert(self.to)?;
        Ok(Outcome::evaluated(parameters, is_exact))
    }
}

impl Report<Parameters> for ConvertQuestion {
    const EXIT: ExitRule<Parameters> = by_status;

    fn text(&self, found: &Parameters, _: Option<&Read>) -> String {
        // Programs take the parameters from this line, so they are JSON and not a table.
        to_json(found).trim_end().into()
    }

    fn file(&self, found: &Parameters, _: &str, _: Option<&Read>) -> Option<String> {
        Some(to_json(found))
    }
}
