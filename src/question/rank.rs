//! `rank`.

use serde_json::Value;

use super::account;
use crate::ask::prelude::*;
use crate::exact::check_denominators;
use crate::membership::Case;
use crate::show::{between, parameters};

question! {
    /// Of how few products is this table a mixture?
    pub struct RankQuestion -> RankFinding {
        /// The distribution: a text, CSV, JSON or .npy file, or parity:N.
        table: Table as Argument("TABLE"),
        /// Search X times as long as usual at each number of products.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks about `table`, with the usual effort.
    pub fn new(table: Table);

    name: "rank",
    topic: Representation,
    example: "parity:3",
    has_certificate: true,
}

/// Bounds on a non-negative rank.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankFinding {
    /// The table is no mixture of fewer products.
    pub lower: usize,
    /// The table is a mixture of so many products.
    pub upper: usize,
    /// Why `lower` − 1 products do not suffice, unless `lower` is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_reason: Option<String>,
    /// Why `upper` products suffice.
    pub upper_reason: String,
    /// The particulars of `lower_reason`, as in an answer of `member`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<Value>,
    /// The particulars of `upper_reason`.
    pub witness: Value,
}

impl Ask for RankQuestion {
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        check_denominators(self.table.weights())?;
        limits::check("the number of bits", self.table.bits(), 1, limits::CERTIFIED_BITS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<RankFinding>> {
        let visible = self.table.bits();
        let table = &self.table.entries();
        let steps = self.effort.steps();
        let case =
            |components| Case { model: Model::Mixture { visible, components }, table, steps, job };
        let (mut upper, mut witness) = case(1 << (visible - 1)).fewest_exactly();
        let (lower, obstruction) = case(upper).fewest_possible();
        if let Some(found) = case(upper).fewest_fitted(lower) {
            (upper, witness) = found;
        }

        let claim = json!({"table": self.table, "lower": lower, "upper": upper});
        let mut evidence = json!({"witness": witness});
        if let Some(obstruction) = &obstruction {
            evidence["obstruction"] = json!(obstruction);
        }
        let certificate = Certificate::new("rank", &claim, &evidence)?;
        let (lower_reason, obstruction) = obstruction.map(|why| why.account()).unzip();
        let (upper_reason, witness) = witness.account();
        let finding =
            RankFinding { lower, upper, lower_reason, upper_reason, obstruction, witness };
        Ok(Outcome::proved(finding, certificate))
    }
}

impl Report<RankFinding> for RankQuestion {
    const EXIT: ExitRule<RankFinding> = by_status;

    fn text(&self, found: &RankFinding, read: Option<&Read>) -> String {
        let RankFinding { lower, upper, upper_reason, .. } = found;
        let below = found
            .lower_reason
            .as_ref()
            .map(|reason| format!("\nMore than {}: {reason}.", lower - 1));
        format!(
            "The non-negative rank is {}.{}\nAt most {upper}: {upper_reason}.{}{}{}",
            between(*lower, *upper),
            below.unwrap_or_default(),
            account::particulars(Some(&found.witness)),
            parameters::of_membership(&found.witness, read),
            account::by_name(found.obstruction.as_ref(), read)
        )
    }

    fn named(&self, found: &RankFinding, read: &Read) -> Named {
        account::named(found.obstruction.as_ref(), read)
    }
}
