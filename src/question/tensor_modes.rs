//! `modes of`, for variables with more than two states.

use super::modes::ModesFinding;
use crate::ask::prelude::*;
use crate::model::{Tensor, joint_state};
use crate::sets::modes::modes_among;

question! {
    /// What are the modes of this table of variables with any numbers of states?
    ///
    /// Two states are neighbours if they differ in one variable.
    pub struct TensorModesQuestion -> ModesFinding {
        /// The distribution: a text, CSV, JSON or .npy file.
        table: Tensor as Argument("TABLE"),
    }

    /// Asks about `table`.
    pub fn new(table: Tensor);

    name: "tensor-modes",
    topic: Sets,
    example: "table.csv --states 4,2",
    has_certificate: false,
}

impl Ask for TensorModesQuestion {
    fn validate(&self) -> Result<()> {
        Tensor::size(self.table.states()).map(drop)
    }

    fn search(&self, _: &Job) -> Result<Outcome<ModesFinding>> {
        let (states, weights) = (self.table.states(), self.table.entries());
        let [modes, strong_modes] = [false, true].map(|strong| {
            modes_among(states, &weights, strong)
                .into_iter()
                .map(|x| joint_state(states, x))
                .collect()
        });
        Ok(Outcome::exhaustive(ModesFinding { modes, strong_modes }))
    }
}

impl Report<ModesFinding> for TensorModesQuestion {
    const EXIT: ExitRule<ModesFinding> = by_status;

    fn text(&self, found: &ModesFinding, read: Option<&Read>) -> String {
        found.text(read)
    }

    fn named(&self, found: &ModesFinding, read: &Read) -> Named {
        found.named(read)
    }
}
