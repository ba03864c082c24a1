//! `modes of`.

use crate::ask::STATES;
use crate::ask::prelude::*;
use crate::cube::state;
use crate::model::Tensor;
use crate::sets::modes::modes;
use crate::show::names;

question! {
    /// What are the modes and the strong modes of this table?
    ///
    /// If a variable has more than two states, the command asks `tensor-modes` instead. A spec does so only
    /// under the name `modes of`, or if it gives `states`.
    pub struct ModesQuestion -> ModesFinding {
        /// The distribution: a text, CSV, JSON or .npy file, or parity:N.
        table: Table as Argument("TABLE"),
    }

    /// Asks about `table`.
    pub fn new(table: Table);

    name: "modes",
    command: "modes of",
    topic: Sets,
    example: "table.csv",
    has_certificate: true,
}

/// The modes of a table, in ascending order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModesFinding {
    /// The states that are more probable than each neighbour.
    pub modes: Vec<String>,
    /// The states that are more probable than all their neighbours together.
    pub strong_modes: Vec<String>,
}

impl ModesFinding {
    pub(super) fn text(&self, read: Option<&Read>) -> String {
        let line = |what: &str, states: &[String]| {
            format!("{what} ({}): {}", states.len(), states.join(" "))
        };
        let read = names::with_names(read);
        let by_name = self.modes.iter().filter_map(|state| {
            let strong =
                if self.strong_modes.binary_search(state).is_ok() { " (strong)" } else { "" };
            Some(names::spelled_out(read?, state) + strong)
        });
        format!(
            "{}\n{}{}",
            line("Modes", &self.modes),
            line("Strong modes", &self.strong_modes),
            names::titled("The modes by name", by_name)
        )
    }

    pub(super) fn named(&self, read: &Read) -> Named {
        let [modes, strong_modes] = [&self.modes, &self.strong_modes]
            .map(|states| Some(states.iter().map(|state| names::cell(read, state)).collect()));
        Named { modes, strong_modes, ..Named::default() }
    }
}

pub(super) fn check_certified_table(table: &Table) -> Result<()> {
    let what = "the number of bits of a table with a certificate";
    limits::check(what, table.bits(), 1, limits::CERTIFIED_BITS)
}

impl Ask for ModesQuestion {
    const MORE_KEYS: &[Key] = &[STATES];

    fn prepare(keys: &mut Keys) -> Result<()> {
        let has_states = keys.has("states");
        if !has_states && !keys.name.ends_with("of") {
            return Ok(());
        }
        let tensor: Tensor = keys.take("table")?.ok_or_else(|| Keys::missing("table"))?;
        if has_states || tensor.states().iter().any(|&count| count > 2) {
            keys.give("table", tensor);
            keys.name = "tensor-modes".into();
        } else {
            keys.give("table", Table::new(tensor.weights().into())?);
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        limits::check("the number of bits", self.table.bits(), 1, limits::TABLE_BITS)
    }

    fn check_certified_size(&self) -> Result<()> {
        check_certified_table(&self.table)
    }

    fn search(&self, _: &Job) -> Result<Outcome<ModesFinding>> {
        let weights = self.table.entries();
        let [modes, strong_modes] = [false, true].map(|strong| {
            modes(&weights, strong).into_iter().map(|x| state(self.table.bits(), x)).collect()
        });
        let found = ModesFinding { modes, strong_modes };
        if self.check_certified_size().is_err() {
            return Ok(Outcome::exhaustive(found));
        }
        let claim =
            json!({"table": self.table, "modes": found.modes, "strong_modes": found.strong_modes});
        Ok(Outcome::proved(found, Certificate::new("modes", &claim, &json!({}))?))
    }
}

impl Report<ModesFinding> for ModesQuestion {
    const EXIT: ExitRule<ModesFinding> = by_status;

    fn text(&self, found: &ModesFinding, read: Option<&Read>) -> String {
        found.text(read)
    }

    fn named(&self, found: &ModesFinding, read: &Read) -> Named {
        found.named(read)
    }
}
