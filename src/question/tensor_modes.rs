//! `modes of`, for variables with more than two states.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::cube::state;
use crate::job::Job;
use crate::limits;
use crate::sets::ceiling::Ceiling;
use crate::sets::modes::cited::{PAIRS, of_modes};
use crate::sets::modes::witness::Point;
use crate::sets::modes::{self, Found, Goal, Plan, Strategy, by_supports, modes, modes_among};
use crate::sets::property::Property;
use super::modes::ModesFinding;
use crate::ask::{Ask, ExitRule, Named, Outcome, Report, by_status, question};
use crate::model::{Read, Model, Parameters, Table, Tensor, joint_state};
use crate::error::{Result};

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
