//! `modes code`.

use super::most_modes::{Bracket, bracket, check_method, reason};
use crate::ask::prelude::*;
use crate::sets::modes::{Goal, Plan, Strategy};
use crate::sets::property::Property;
use crate::show::to_json;

question! {
    /// How many words can a linear threshold code have, if no two are neighbours?
    pub struct LargestCodeQuestion -> Bracket {
        /// The RBM whose sizes the code has, such as rbm:5,4.
        model: Model as Argument("MODEL"),
        /// Search in only this way: anneal, blocks, symmetry, linear-code or hadamard.
        #[serde(skip_serializing_if = "Option::is_none")]
        method: Option<Strategy> as Flag("METHOD") = None,
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks about the sizes of the RBM `model`, with every method and the usual effort.
    pub fn new(model: Model);

    name: "largest-code",
    command: "modes code",
    topic: Sets,
    example: "rbm:4,3",
    division: Shards,
    has_certificate: true,
}

impl Ask for LargestCodeQuestion {
    const MORE_KEYS: &[Key] = &[SAVE_WITNESS];
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        let Model::Rbm { visible, hidden } = self.model else {
            return Err(Error::Input(format!(
                "a code has the sizes of an RBM, not of {}",
                self.model
            )));
        };
        check_method(self.method, false)?;
        limits::check("the number of bits", visible, 1, limits::SET_BITS)?;
        limits::check("the number of hidden units", hidden, 0, limits::SET_HIDDEN)
    }

    fn search(&self, job: &Job) -> Result<Outcome<Bracket>> {
        let plan = Plan {
            goal: Goal::Code,
            target: None,
            strategy: self.method,
            work: self.effort.work(),
            job,
        };
        let (n, m) = self.model.sizes();
        let (found, ceiling) = bracket(plan, (n, m), Property::Ltc, self.effort);
        let upper = ceiling.most;
        let claim = json!({"bits": n, "hidden": m, "lower": found.count, "upper": upper});
        let evidence = json!({"energy": found.energy, "refuted": ceiling.refuted});
        let finding = Bracket {
            lower: found.count,
            upper,
            parameters: found.energy.parameters(),
            method: found.strategy,
            upper_reason: reason(&ceiling, n),
        };
        Ok(Outcome::proved(finding, Certificate::new("largest-code", &claim, &evidence)?))
    }
}

impl Report<Bracket> for LargestCodeQuestion {
    const EXIT: ExitRule<Bracket> = by_status;

    fn text(&self, found: &Bracket, _: Option<&Read>) -> String {
        found
            .text(&format!("words in a threshold code of {} with minimum distance two", self.model))
    }

    fn file(&self, found: &Bracket, _: &str, _: Option<&Read>) -> Option<String> {
        Some(to_json(&found.parameters))
    }
}
