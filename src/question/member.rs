//! `member`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Ask, Certificate, Decision, Finding, Outcome};
use crate::exact::Rational;
use crate::geometry::{Decomposition, Position, Verdict, decompose, slice};
use crate::job::Job;
use crate::model::{Model, Table};
use crate::{Error, Result};

const RBM: Model = Model::Rbm { visible: 3, hidden: 2 };
const MIXTURE: Model = Model::Mixture { visible: 3, components: 3 };

/// Is this table in the closure of this model?
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
#[non_exhaustive]
pub struct MemberQuestion {
    /// `rbm:3,2` or `mix:3,3`.
    pub model: Model,
    /// The distribution. A spec may give the word `parity`.
    pub table: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    model: Model,
    table: Value,
}

impl TryFrom<Written> for MemberQuestion {
    type Error = Error;

    fn try_from(Written { model, table }: Written) -> Result<Self> {
        let table = if table == "parity" {
            Table::parity(model.visible())?
        } else {
            serde_json::from_value(table)
                .map_err(|cause| Error::Input(format!("table: {cause}")))?
        };
        Ok(Self { model, table })
    }
}

/// Whether a table is in the closure of a model, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MemberFinding {
    /// Yes or no.
    pub answer: Decision,
    /// Always true: the answer is about the model's closure.
    pub closure: bool,
    /// Where the table lies.
    pub position: Position,
    /// The table, normalised.
    pub probabilities: Table,
    /// The determinants of its slices x₁ = 0, x₁ = 1, x₂ = 0, x₂ = 1, x₃ = 0, x₃ = 1.
    pub determinants: Vec<Rational>,
    /// Their signs. For a no, the two of each axis are opposite.
    pub signs: Vec<i8>,
    /// Which of the six sets hold the table: for each axis, both ≥ 0 and then both ≤ 0.
    pub sets: Vec<bool>,
    /// For a yes, the probabilities as non-negative products.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decomposition: Option<Decomposition>,
}

impl MemberQuestion {
    /// Asks whether `table` is in the closure of `model`.
    pub fn new(model: Model, table: Table) -> Self {
        Self { model, table }
    }

    /// Sees that membership in `model` can be decided, before a table is at hand.
    ///
    /// # Errors
    /// If it cannot.
    pub fn supports(model: Model) -> Result<()> {
        if model == RBM || model == MIXTURE {
            return Ok(());
        }
        Err(Error::Limit(format!("membership is decided for {RBM} and {MIXTURE}, not for {model}")))
    }
}

impl Ask for MemberQuestion {
    fn validate(&self) -> Result<()> {
        Self::supports(self.model)?;
        Verdict::of(&self.table).map(drop)
    }

    fn certifiable(&self) -> Result<()> {
        Ok(())
    }

    fn ask(&self, _: &Job) -> Result<Outcome> {
        let table = self.table.normalised();
        let verdict = Verdict::of(&table)?;
        let answer = Decision::from(verdict.is_member());
        let decomposition = decompose(&table, verdict, self.model == RBM);

        let claim = json!({"model": self.model, "table": table, "answer": answer});
        let evidence = decomposition
            .as_ref()
            .map_or_else(|| json!({"signs": verdict.signs()}), |parts| json!(parts));
        let certificate = Certificate::new("member", &claim, &evidence)?;

        let determinant = |index| {
            let [a, b, c, d] = slice(&table, index);
            Rational(a * d - b * c)
        };
        let finding = MemberFinding {
            answer,
            closure: true,
            position: verdict.position(),
            determinants: (0..6).map(determinant).collect(),
            signs: verdict.signs().into(),
            sets: verdict.sets().into(),
            probabilities: table,
            decomposition,
        };
        Ok(Outcome::Proved(Finding::Member(finding), certificate))
    }
}
