//! `crosscheck`.

use crate::ask::Exit;
use crate::ask::prelude::*;
use crate::crosscheck::{Comparison, FALSE_ALARM, compare};
use crate::model::enumerable;

question! {
    /// Do the samplers, the floats and the exact engine agree at a random point of this model?
    pub struct CrosscheckQuestion -> CrosscheckFinding {
        /// An RBM or a mixture, such as rbm:3,2 or mix:3,3.
        model: Model as Argument("MODEL"),
    }

    /// Asks about `model`.
    pub fn new(model: Model);

    name: "crosscheck",
    topic: Parameters,
    example: "rbm:2,1",
    has_certificate: false,
}

/// The outcome of a cross-check.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CrosscheckFinding {
    /// Whether every comparison agrees.
    pub agree: bool,
    /// A bound on the chance that any one correct sampler fails.
    pub false_alarm_rate: f64,
    /// Each comparison.
    pub comparisons: Vec<Comparison>,
}

impl Ask for CrosscheckQuestion {
    // A disagreement is the finding that must not be lost.
    const MERITS: &[Merit] = &[Merit::Less("agree")];

    fn validate(&self) -> Result<()> {
        self.model.check_statistical()?;
        self.model.check_sizes()?;
        let (visible, second) = self.model.sizes();
        enumerable("a model in a cross-check", visible + second, limits::CROSSCHECK_UNITS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<CrosscheckFinding>> {
        let comparisons = compare(self.model, job)?;
        job.check_time()?;
        let agree = comparisons.iter().all(|comparison| comparison.agree);
        Ok(Outcome::numerical(CrosscheckFinding {
            agree,
            false_alarm_rate: FALSE_ALARM,
            comparisons,
        }))
    }
}

impl Report<CrosscheckFinding> for CrosscheckQuestion {
    const EXIT: ExitRule<CrosscheckFinding> =
        |found, _| if found.agree { Exit::Answered } else { Exit::Failed };

    fn text(&self, found: &CrosscheckFinding, _: Option<&Read>) -> String {
        let rows = found.comparisons.iter().map(|comparison| {
            let verdict = if comparison.agree { "agrees   " } else { "DISAGREES" };
            format!(
                "  {verdict} {}: {:.3e}, limit {:.3e} ({})",
                comparison.name, comparison.measured, comparison.limit, comparison.detail
            )
        });
        let headline = if found.agree { "Everything agrees." } else { "There is a disagreement." };
        format!(
            "{headline}\n{}\nA correct sampler fails with a chance of at most {:e}.",
            rows.format("\n"),
            found.false_alarm_rate
        )
    }
}
