//! `regions`.

use super::orthants::hidden_units;
use crate::ask::prelude::*;
use crate::model::Kind;
use crate::sets::code::Regions;

question! {
    /// How many inference regions does this RBM or mixture have?
    pub struct RegionsQuestion -> Regions {
        /// An RBM or a mixture: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters);

    name: "regions",
    topic: Sets,
    example: "params.json",
    has_certificate: false,
}

impl Ask for RegionsQuestion {
    fn validate(&self) -> Result<()> {
        let rows = match &self.parameters.0 {
            Kind::Mixture(mixture) => Some(mixture.weights.len()),
            _ => hidden_units(&self.parameters),
        };
        let rows = rows
            .ok_or_else(|| Error::Input("only an RBM or a mixture has inference regions".into()))?;
        limits::check("the number of hidden units or products", rows, 0, limits::REGION_ROWS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<Regions>> {
        let (found, exact) = Regions::of(&self.parameters, job)?;
        if found.regions.is_none() && found.regions_with_states.is_none() {
            let (cells, bits) = (limits::CELLS, limits::EXACT_UNITS);
            return Err(Error::Limit(format!(
                "too large to count: the limits are {cells} possible regions in space, and {bits} bits for those of the states"
            )));
        }
        Ok(Outcome::evaluated(found, exact))
    }
}

impl Report<Regions> for RegionsQuestion {
    const EXIT: ExitRule<Regions> = by_status;

    fn text(&self, found: &Regions, _: Option<&Read>) -> String {
        let count = |count: Option<String>| count.unwrap_or("not counted".into());
        let central =
            found.central_bound.as_ref().map(|bound| format!(", or {bound} with no hidden biases"));
        format!(
            "Inference regions of real inputs: {}\nRegions that hold a binary state: {}\nThere can be at most {}{}.",
            count(found.regions.map(|count| count.to_string())),
            count(found.regions_with_states.map(|count| count.to_string())),
            found.bound,
            central.unwrap_or_default()
        )
    }
}
