//! `member`. Its two methods have a file each, with their findings, texts and certificates.

use super::account;
use crate::ask::prelude::*;
use crate::exact::check_denominators;
use crate::membership::Case;

pub(super) mod by_evidence;
mod by_signs;

pub use by_evidence::MembershipFinding;
pub use by_signs::MemberFinding;

question! {
    /// Is this table in the closure of this model?
    #[serde(into = "Written")]
    pub struct MemberQuestion -> Member {
        /// An RBM, a mixture or a tropical RBM, such as rbm:4,3, mix:3,3 or trop:4,2.
        model: Model as Argument("MODEL"),
        /// The distribution: a text, CSV, JSON or .npy file, or the word `parity`. For a tropical RBM, its
        /// values up to a constant.
        table: Table as Argument("TABLE"),
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
    }
    private {
        /// What was added to tropical values to make them a table.
        lift: Big,
    }

    /// Asks whether `table` is in the closure of `model`.
    pub fn new(model: Model, table: Table);

    name: "member",
    topic: Representation,
    example: "rbm:3,2 table.csv",
    has_certificate: true,
}

/// The question as a spec has it, with tropical values as they were given.
#[derive(Serialize)]
struct Written {
    model: Model,
    table: Vec<Rational>,
    #[serde(skip_serializing_if = "is_default")]
    effort: Effort,
    #[serde(skip_serializing_if = "is_default")]
    unit: Unit,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl From<MemberQuestion> for Written {
    fn from(MemberQuestion { model, table, effort, unit, lift }: MemberQuestion) -> Self {
        Self { model, table: table.lowered(&lift), effort, unit }
    }
}

/// Whether a table is in the closure of a model, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Member {
    /// For RBM(3,2) and M(3,3), which the signs of six determinants decide.
    BySigns(MemberFinding),
    /// For any other model.
    ByEvidence(MembershipFinding),
}

impl Member {
    /// The decision.
    pub fn answer(&self) -> Decision {
        match self {
            Self::BySigns(found) => found.answer,
            Self::ByEvidence(found) => found.answer,
        }
    }

    /// The particulars, if the model is RBM(3,2) or M(3,3).
    pub fn by_signs(&self) -> Option<&MemberFinding> {
        if let Self::BySigns(found) = self { Some(found) } else { None }
    }

    /// The particulars, if the model is any other.
    pub fn by_evidence(&self) -> Option<&MembershipFinding> {
        if let Self::ByEvidence(found) = self { Some(found) } else { None }
    }
}

impl MemberQuestion {
    /// As [`new`](Self::new), for a list of numbers, which for a tropical RBM may have any signs.
    ///
    /// # Errors
    /// If they make no table.
    pub fn of_values(model: Model, values: Vec<Rational>) -> Result<Self> {
        let (table, lift) = if model.is_tropical() {
            Table::raised(values)?
        } else {
            (Table::new(values)?, Big::default())
        };
        Ok(Self { lift, ..Self::new(model, table) })
    }

    /// Sees that `model` is within the limits, before a table is at hand.
    ///
    /// # Errors
    /// If it is not.
    pub fn supports(model: Model) -> Result<()> {
        by_evidence::check_model(model)
    }
}

impl Ask for MemberQuestion {
    const MERITS: &[Merit] = NEARER;

    fn prepare(keys: &mut Keys) -> Result<()> {
        let model: Model = keys.peek("model")?;
        Self::supports(model)?;
        if !model.is_tropical() {
            return Ok(());
        }
        refuse_if!(
            keys.take_switch("observations")?,
            "a tropical model has values, not observations"
        );
        let (table, lift) =
            Table::raised(keys.take("table")?.ok_or_else(|| Keys::missing("table"))?)?;
        keys.give("table", table);
        keys.give("lift", lift);
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        check_denominators(self.table.weights())?;
        Self::supports(self.model)?;
        let bits = self.model.visible();
        let count = self.table.weights().len();
        refuse_if!(
            self.table.bits() != bits,
            "a table of {bits} bits has {} weights, not {count}",
            1 << bits
        );
        Ok(())
    }

    fn search(&self, job: &Job) -> Result<Outcome<Member>> {
        if by_signs::MODELS.contains(&self.model) {
            return Ok(by_signs::outcome(self.model, &self.table)?.map(Member::BySigns));
        }
        let lift = if self.model.is_tropical() { &self.lift } else { &Big::default() };
        let table: Vec<Big> = self.table.weights().iter().map(|weight| &weight.0 - lift).collect();
        let case = Case { model: self.model, table: &table, steps: self.effort.steps(), job };
        Ok(by_evidence::outcome(case, self.unit)?.map(Member::ByEvidence))
    }
}

impl Report<MemberFinding> for MemberQuestion {
    const EXIT: ExitRule<MemberFinding> = by_status;

    fn text(&self, found: &MemberFinding, read: Option<&Read>) -> String {
        found.text(self.model, read)
    }
}

impl Report<MembershipFinding> for MemberQuestion {
    const EXIT: ExitRule<MembershipFinding> = by_status;

    fn text(&self, found: &MembershipFinding, read: Option<&Read>) -> String {
        found.text(self.model, read)
    }

    fn named(&self, found: &MembershipFinding, read: &Read) -> Named {
        account::named(found.obstruction.as_ref(), read)
    }
}
