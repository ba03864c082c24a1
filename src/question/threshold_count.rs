//! `threshold count`.

use crate::ask::prelude::*;
use crate::threshold::{ListedClasses, Method, ThresholdCounts, planes_by_class};

question! {
    /// How many threshold functions of so many inputs are there?
    pub struct ThresholdCount -> ThresholdCounts {
        /// The number of inputs.
        inputs: usize as Argument("N"),
        /// How to enumerate: cone, or the slower and independent lp.
        method: Method as Flag("METHOD") = Method::Cone,
    }

    /// Asks about `inputs` inputs.
    pub fn new(inputs: usize, method: Method);

    name: "threshold-count",
    command: "threshold count",
    topic: Cube,
    example: "7",
    division: Shards,
    has_certificate: true,
}

impl Ask for ThresholdCount {
    fn validate(&self) -> Result<()> {
        self.method.check_limit(self.inputs)
    }

    fn check_certified_size(&self) -> Result<()> {
        check_listable(self.inputs)
    }

    fn search(&self, job: &Job) -> Result<Outcome<ThresholdCounts>> {
        let counts = self.method.count(self.inputs, job)?;
        if self.check_certified_size().is_err() {
            return Ok(Outcome::exhaustive(counts));
        }
        let planes = planes_by_class(self.inputs, false, self.method, job)?;
        let mut claim = json!(counts);
        claim["inputs"] = self.inputs.into();
        let certificate =
            Certificate::new("threshold-count", &claim, &ListedClasses::new(&planes, false))?;
        Ok(Outcome::proved(counts, certificate))
    }
}

impl Report<ThresholdCounts> for ThresholdCount {
    const EXIT: ExitRule<ThresholdCounts> = by_status;

    fn text(&self, found: &ThresholdCounts, _: Option<&Read>) -> String {
        format!(
            "{} threshold functions of {} inputs\n{} NP classes\n{} self-dual classes of {} inputs",
            found.functions,
            self.inputs,
            found.np_classes,
            found.self_dual_classes,
            self.inputs + 1
        )
    }
}

/// Certificates of counts list every class.
pub(super) fn check_listable(n: usize) -> Result<()> {
    let most = limits::CERTIFIED_DIMENSION;
    if n > most {
        return Err(Error::Limit(format!(
            "certificates of counts and lists stop at the limit n = {most}; without one, the answer for n = {n} is `exhaustive`"
        )));
    }
    Ok(())
}
