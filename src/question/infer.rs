//! `infer`.

use crate::ask::prelude::*;
use crate::model::{Inference, Layer};

question! {
    /// Which state of one layer of this RBM is the most probable, given the other?
    pub struct InferQuestion -> Inference {
        /// An RBM: a JSON file of parameters, or an .npz from scikit-learn.
        parameters: Parameters as Argument("PARAMS"),
        /// The layer whose state is known: visible or hidden.
        given: Layer as Flag("LAYER"),
        /// The state of that layer, as a string of bits.
        state: String as Flag("STATE"),
    }

    /// Asks about `parameters`.
    pub fn new(parameters: Parameters, given: Layer, state: String);

    name: "infer",
    topic: Parameters,
    example: "params.json --up 10",
    has_certificate: false,
}

impl Ask for InferQuestion {
    const MORE_KEYS: &[Key] = &[
        Key::new::<String>("up", Flag("STATE"), "Infer the hidden units from this visible state.")
            .replacing(&["given", "state"])
            .conflicting(&["down", "given", "state"]),
        Key::new::<String>(
            "down",
            Flag("STATE"),
            "Infer the visible units from this hidden state.",
        ),
    ];

    fn prepare(keys: &mut Keys) -> Result<()> {
        for (key, layer) in [("up", Layer::Visible), ("down", Layer::Hidden)] {
            if keys.has(key) && !keys.has("given") {
                keys.give("given", layer);
                keys.rename(key, "state")?;
            }
        }
        refuse_if!(
            keys.command().is_some() && !keys.has("state"),
            "give the state of one layer, with --up or --down"
        );
        Ok(())
    }

    fn search(&self, _: &Job) -> Result<Outcome<Inference>> {
        self.parameters.infer(self.given, &self.state).map(Outcome::exhaustive)
    }
}

impl Report<Inference> for InferQuestion {
    const EXIT: ExitRule<Inference> = by_status;

    fn text(&self, found: &Inference, _: Option<&Read>) -> String {
        let ties = if found.ties.is_empty() { "" } else { " (at each *, 0 and 1 tie exactly)" };
        format!(
            "Most probable: {}{ties}\nProbabilities of 1: {:.6}",
            found.state,
            found.conditionals.iter().format(" ")
        )
    }
}
