//! `contains`.

use super::member::by_evidence::{check_model, texts};
use crate::ask::prelude::*;
use crate::containment::{Containment, contains};
use crate::show::list;

question! {
    /// Does the closure of one model contain another?
    pub struct ContainsQuestion -> ContainsFinding {
        /// The model that may contain the other, such as mix:4,7.
        outer: Model as Argument("OUTER"),
        /// The model that may be contained, such as rbm:4,3.
        inner: Model as Argument("INNER"),
        /// Search X times as long as usual for a table that separates them.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks whether `outer` contains `inner`, with the usual effort.
    pub fn new(outer: Model, inner: Model);

    name: "contains",
    topic: Representation,
    example: "mix:4,7 rbm:4,3",
    has_certificate: true,
}

/// Whether one model contains another, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ContainsFinding {
    /// The decision.
    pub answer: Decision,
    /// Always true: the answer is about closures.
    pub closure: bool,
    /// The reason for the decision, as a clause.
    pub reason: String,
    /// A table of the inner model that the outer one misses, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<Rational>>,
}

impl Ask for ContainsQuestion {
    fn validate(&self) -> Result<()> {
        let Self { outer, inner, .. } = *self;
        refuse_if!(
            outer.visible() != inner.visible(),
            "{outer} and {inner} have different numbers of bits"
        );
        if outer.is_tropical() != inner.is_tropical() {
            outer.check_statistical().and(inner.check_statistical())?;
        }
        check_model(outer).and(check_model(inner))
    }

    fn search(&self, job: &Job) -> Result<Outcome<ContainsFinding>> {
        let finding =
            |answer, reason, table| ContainsFinding { answer, closure: true, reason, table };
        Ok(match contains(self.outer, self.inner, self.effort.steps(), job) {
            Containment::Cited(yes, reason) => Outcome::cited(finding(yes.into(), reason, None)),
            Containment::Separated(table, evidence) => {
                let table = texts(&table);
                let [inside, outside] = *evidence;
                let claim = json!({"model": self.outer, "misses": self.inner});
                let evidence = json!({"table": table, "inside": inside, "outside": outside});
                let certificate = Certificate::new("separation", &claim, &evidence)?;
                let reason =
                    format!("it misses a table of {}: {}", self.inner, outside.account().0);
                Outcome::proved(finding(Decision::No, reason, Some(table)), certificate)
            }
            Containment::Unknown => {
                let reason =
                    "no theorem applies, and no table was found that separates them".into();
                Outcome::unknown(finding(Decision::Unknown, reason, None))
            }
        })
    }
}

impl Report<ContainsFinding> for ContainsQuestion {
    const EXIT: ExitRule<ContainsFinding> = by_status;

    fn text(&self, found: &ContainsFinding, _: Option<&Read>) -> String {
        let Self { outer, inner, .. } = self;
        let ContainsFinding { answer, reason, .. } = found;
        let verb = match answer {
            Decision::Yes => "contains",
            Decision::No => "does not contain",
            Decision::Unknown => "may or may not contain",
        };
        let table = found.table.as_ref().map(|table| format!("\nThe table: {}", list(table)));
        format!("{answer:?}: the closure of {outer} {verb} {inner}.\nReason: {reason}.")
            + &table.unwrap_or_default()
    }
}
