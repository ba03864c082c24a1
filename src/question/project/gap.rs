//! `project --gap`: the least divergence, enclosed within a given gap.

use super::{ProjectFinding, ProjectQuestion, Projection};
use crate::ask::Status;
use crate::ask::prelude::*;
use crate::exact::decimal;
use crate::project::enclosure::{Enclosed, RESOLUTION, enclose, train};
use crate::project::{Family, Tie};
use crate::question::least_divergence::{certify_least, log_likelihood, parameters};
use crate::show;

/// Refuses a gap that no bounds could meet.
pub(in crate::question) fn check(gap: f64) -> Result<()> {
    refuse_if!(!(gap > 0.0 && gap.is_finite()), "the gap must be positive and finite, not {gap}");
    Ok(())
}

/// Whether two bounds are within a gap, in the same unit.
pub(in crate::question) fn is_within([low, high]: &[Rational; 2], gap: f64) -> bool {
    &high.0 - &low.0 <= decimal(gap)
}

impl ProjectQuestion {
    /// For a model whose nearest points have no known description.
    pub(super) fn by_enclosure(
        &self,
        model: Model,
        gap: f64,
        job: &Job,
    ) -> Result<Outcome<ProjectFinding>> {
        let table = self.table.entries();
        let bits = self.unit.to_bits(gap);
        let Enclosed { best, high, lower, cells } = enclose(model, &table, bits.min(64.0), job)?;
        let bounds = [lower.bits.clone(), high.clone()];
        let likelihood = log_likelihood(&table, bounds.clone());
        let certificate =
            certify_least(model, &table, (&best.point, &high), &lower, likelihood.as_ref())?;
        let parameters = parameters(&best.point);
        let (point, divergence) =
            (Projection::at(&parameters), self.unit.of_nats(best.loss.max(0.0)));
        let finding = ProjectFinding {
            parameters: Some(parameters),
            log_likelihood_bounds: likelihood,
            cells,
            ..self.finding(divergence, self.unit.of_bits(bounds), vec![point], Tie::Unresolved)
        };
        Ok(match is_within(&finding.divergence_bounds, gap) {
            true => Outcome::proved(finding, certificate),
            false => Outcome::unknown(finding).partly_proved_by(certificate),
        })
    }

    /// Adds to a closed form what a gap asks for. `bounds` are in bits.
    pub(super) fn with_gap(
        &self,
        mut outcome: Outcome<ProjectFinding>,
        bounds: [Big; 2],
        gap: f64,
        job: &Job,
    ) -> Outcome<ProjectFinding> {
        let (found, table) = (&mut outcome.finding, self.table.entries());
        found.log_likelihood_bounds = log_likelihood(&table, bounds);
        if let Family::Model(model) = self.model {
            let trained = train(model, &table, Effort::default().steps(), &job.unrecorded());
            found.parameters = trained.ok().map(|(_, best)| parameters(&best.point));
        }
        match (is_within(&found.divergence_bounds, gap), outcome.certificate) {
            (true, Some(certificate)) => Outcome::proved(outcome.finding, certificate),
            (_, certificate) => Outcome { status: Status::Unknown, certificate, ..outcome },
        }
    }

    /// The lines that a gap adds to the text.
    pub(super) fn gap_text(&self, found: &ProjectFinding, read: Option<&Read>) -> String {
        let Some(gap) = self.gap else { return String::new() };
        let mut text = match &found.log_likelihood_bounds {
            Some(bounds) => {
                let [low, high] = bounds.each_ref().map(show::decimal);
                format!("\nThe greatest log-likelihood is from {low} to {high}.")
            }
            None => "\nThe weights are not whole numbers, so there is no sample size and no log-likelihood.".into(),
        };
        if !is_within(&found.divergence_bounds, gap) {
            let cause = match found.cells {
                _ if self.unit.to_bits(gap) < RESOLUTION => {
                    "it is finer than the search can resolve"
                }
                Some(_) => "the search ran out of time, or its tree grew past the limit",
                None => "branch and bound is only for mixtures of up to four products",
            };
            text += &format!("\nThe gap of {gap:e} {} was not reached: {cause}.", found.unit);
        }
        let point = found.parameters.as_ref();
        text + &point.map(|point| show::parameters::savable(point, read)).unwrap_or_default()
    }
}
