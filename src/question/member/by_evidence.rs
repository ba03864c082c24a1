//! `member` with any other model, which a witness or an obstruction decides.

use serde_json::Value;

use crate::ask::prelude::*;
use crate::membership::{Case, Evidence};
use crate::model::Data;
use crate::question::account;
use crate::question::fit::FitQuestion;
use crate::show::{decimal, parameters};

/// A fit uses at most so many hidden units or products, which its certificate can bear.
const FITTED_UNITS: usize = 32;

/// Whether a table is in the closure of a model other than RBM(3,2) and M(3,3), and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MembershipFinding {
    /// The decision.
    pub answer: Decision,
    /// Always true: the answer is about the model's closure.
    pub closure: bool,
    /// The reason for the decision, as a clause.
    pub reason: String,
    /// For a yes, an object with a `kind` and the particulars that `docs/representation.md` lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Value>,
    /// For a no, an object with a `kind` and its particulars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<Value>,
    /// If it is unknown, how near the model is known to come.
    #[serde(flatten)]
    pub nearest: Option<Nearest>,
}

/// The best point that training found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// If the answer is unknown, the divergence from the table to the best point that training found.
    pub divergence: f64,
    /// Proved bounds on the least divergence to the model. The lower one is 0.
    pub divergence_bounds: [Rational; 2],
    /// The unit of divergences.
    pub unit: Unit,
    /// The best point found. It may have fewer units or products than the model.
    pub parameters: Parameters,
}

pub(crate) fn check_model(model: Model) -> Result<()> {
    limits::check("the number of bits", model.visible(), 1, limits::CERTIFIED_BITS)?;
    model.check_second(limits::MEMBER_UNITS, limits::MEMBER_UNITS)
}

pub(crate) fn texts(table: &[Big]) -> Vec<Rational> {
    table.iter().cloned().map(Rational).collect()
}

pub(crate) fn certify(case: Case, evidence: &Evidence) -> Result<Certificate> {
    let answer = Decision::from(evidence.is_witness());
    let claim = json!({"model": case.model, "table": texts(case.table), "answer": answer});
    Certificate::new("membership", &claim, evidence)
}

pub(crate) fn nearest(case: Case, unit: Unit) -> Result<(Nearest, Certificate)> {
    let (n, size) = case.model.sizes();
    let model = case.model.resized(n, size.min(FITTED_UNITS));
    let mut fit = FitQuestion::new(model, Data::from(&Table::of(case.table.into())));
    let work = (case.steps * 2000 / ((size.min(FITTED_UNITS) as u64 + 1) << n) / n as u64) as usize;
    fit.starts = Some((work / 50_000).clamp(2, 1000));
    fit.iterations = Some((work / 2).clamp(100, 5000));
    fit.unit = unit;
    fit.certify = true;
    let Outcome { finding, certificate, .. } = fit.search(case.job)?;
    let (Some(divergence), Some([_, high]), Some(certificate)) =
        (finding.divergence, finding.divergence_bounds, certificate)
    else {
        return Err(Error::Limit("the nearest point found is past the checker's limits".into()));
    };
    let parameters = finding.parameters;
    Ok((Nearest { divergence, divergence_bounds: [0.into(), high], unit, parameters }, certificate))
}

pub(crate) fn outcome(case: Case, unit: Unit) -> Result<Outcome<MembershipFinding>> {
    let unknown = MembershipFinding {
        answer: Decision::Unknown,
        closure: true,
        reason: "no witness and no obstruction was found".into(),
        witness: None,
        obstruction: None,
        nearest: None,
    };
    let Some(evidence) = case.decide() else {
        if case.model.is_tropical() {
            return Ok(Outcome::unknown(unknown));
        }
        let (nearest, certificate) = nearest(case, unit)?;
        let finding = MembershipFinding { nearest: Some(nearest), ..unknown };
        return Ok(Outcome::unknown(finding).partly_proved_by(certificate));
    };
    let yes = evidence.is_witness();
    let (reason, details) = evidence.account();
    let (witness, obstruction) = if yes { (Some(details), None) } else { (None, Some(details)) };
    let finding = MembershipFinding { answer: yes.into(), reason, witness, obstruction, ..unknown };
    Ok(Outcome::proved(finding, certify(case, &evidence)?))
}

impl MembershipFinding {
    pub(super) fn text(&self, model: Model, read: Option<&Read>) -> String {
        let verb = self.answer.verb();
        let nearest = self.nearest.as_ref().map(|nearest| {
            let most = decimal(&nearest.divergence_bounds[1]);
            format!(
                "\nIts divergence to the model is proved to be at most {most} {}.",
                nearest.unit
            )
        });
        format!(
            "{:?}: the table {verb} in the closure of {model}.\nReason: {}.{}{}{}{}",
            self.answer,
            self.reason,
            account::particulars(self.witness.as_ref().or(self.obstruction.as_ref())),
            nearest.unwrap_or_default(),
            self.witness
                .as_ref()
                .map(|witness| parameters::of_membership(witness, read))
                .unwrap_or_default(),
            account::by_name(self.obstruction.as_ref(), read)
        )
    }
}
