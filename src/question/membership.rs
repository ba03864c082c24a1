//! `member` beyond RBM(3,2), `rank` and `contains`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Ask, Certificate, Decision, Effort, Finding, FitFinding, FitQuestion, Outcome, Status, Unit,
};
use crate::exact::{Big, Rational, check_denominators};
use crate::geometry::member::{Case, Containment, Evidence, contains};
use crate::job::Job;
use crate::model::{Data, Model, Parameters, Table};
use crate::{Error, Result, limits};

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
    /// Why, as a clause.
    pub reason: String,
    /// For a yes, an object with a `kind` and the particulars that `docs/representation.md` lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub witness: Option<Value>,
    /// The same for a no.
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
    /// From the table to that point.
    pub divergence: f64,
    /// Proved bounds on the least divergence to the model. The lower one is 0.
    pub divergence_bounds: [Rational; 2],
    /// The unit of those.
    pub unit: Unit,
    /// The point. It may have fewer units or products than the model.
    pub parameters: Parameters,
}

pub(super) fn check_model(model: Model) -> Result<()> {
    limits::check("the number of bits", model.visible(), 1, limits::CERTIFIED_BITS)?;
    let (what, least) = if model.is_mixture() { ("products", 1) } else { ("hidden units", 0) };
    limits::check(&format!("the number of {what}"), model.sizes().1, least, limits::MEMBER_UNITS)
}

fn texts(table: &[Big]) -> Vec<Rational> {
    table.iter().cloned().map(Rational).collect()
}

pub(super) fn certify(case: Case, evidence: &Evidence) -> Result<Certificate> {
    let answer = Decision::from(evidence.is_witness());
    let claim = json!({"model": case.model, "table": texts(case.table), "answer": answer});
    Certificate::new("membership", &claim, evidence)
}

pub(super) fn nearest(case: Case, unit: Unit) -> Result<(Nearest, Certificate)> {
    let (n, size) = case.model.sizes();
    let model = case.model.resized(n, size.min(FITTED_UNITS));
    let mut fit = FitQuestion::new(model, Data::from(&Table::of(case.table.into())));
    let work = (case.steps * 2000 / ((size.min(FITTED_UNITS) as u64 + 1) << n) / n as u64) as usize;
    (fit.starts, fit.iterations) =
        (Some((work / 50_000).clamp(2, 1000)), Some((work / 2).clamp(100, 5000)));
    (fit.unit, fit.certify) = (unit, true);
    let Outcome::Proved(Finding::Fit(found), certificate) = fit.ask(case.job)? else {
        unreachable!("a certified fit is proved")
    };
    let FitFinding {
        divergence: Some(divergence),
        divergence_bounds: Some([_, high]),
        parameters,
        ..
    } = found
    else {
        unreachable!("a certified fit has a divergence")
    };
    Ok((Nearest { divergence, divergence_bounds: [0.into(), high], unit, parameters }, certificate))
}

pub(super) fn outcome(case: Case, unit: Unit) -> Result<Outcome> {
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
            return Ok(Outcome::Unknown(Finding::Membership(unknown)));
        }
        let (nearest, certificate) = nearest(case, unit)?;
        let finding = Finding::Membership(MembershipFinding { nearest: Some(nearest), ..unknown });
        return Ok(Outcome::Bounded(Status::Unknown, finding, certificate));
    };
    let (yes, (reason, details)) = (evidence.is_witness(), evidence.account());
    let (witness, obstruction) = if yes { (Some(details), None) } else { (None, Some(details)) };
    let finding = MembershipFinding { answer: yes.into(), reason, witness, obstruction, ..unknown };
    Ok(Outcome::Proved(Finding::Membership(finding), certify(case, &evidence)?))
}

/// Of how few products is this table a mixture?
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RankQuestion {
    /// The distribution.
    pub table: Table,
    /// How long to search at each number of products.
    #[serde(default)]
    pub effort: Effort,
}

/// Bounds on a non-negative rank.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankFinding {
    /// No fewer products do.
    pub lower: usize,
    /// So many do.
    pub upper: usize,
    /// Why one fewer than `lower` do not, unless that is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_reason: Option<String>,
    /// Why `upper` do.
    pub upper_reason: String,
    /// The particulars of the first reason, as in a [`MembershipFinding`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<Value>,
    /// Those of the second.
    pub witness: Value,
}

impl RankQuestion {
    /// Asks about `table`, with the usual effort.
    pub fn new(table: Table) -> Self {
        Self { table, effort: Effort::default() }
    }
}

impl Ask for RankQuestion {
    fn validate(&self) -> Result<()> {
        check_denominators(self.table.weights())?;
        limits::check("the number of bits", self.table.bits(), 1, limits::CERTIFIED_BITS)
    }

    fn is_bulky(&self) -> bool {
        self.table.bits() > 8
    }

    fn certifiable(&self) -> Result<()> {
        Ok(())
    }

    fn ask(&self, job: &Job) -> Result<Outcome> {
        let (visible, table, steps) =
            (self.table.bits(), &self.table.entries(), self.effort.steps());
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
        Ok(Outcome::Proved(Finding::Rank(finding), certificate))
    }
}

/// Does the closure of one model contain another?
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ContainsQuestion {
    /// The model that may contain the other.
    pub outer: Model,
    /// The other.
    pub inner: Model,
    /// How long to search for a table that separates them.
    #[serde(default)]
    pub effort: Effort,
}

/// Whether one model contains another, and why.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ContainsFinding {
    /// The decision.
    pub answer: Decision,
    /// Always true: the answer is about closures.
    pub closure: bool,
    /// Why, as a clause.
    pub reason: String,
    /// A table of the inner model that the outer one misses, if one was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<Vec<Rational>>,
}

impl ContainsQuestion {
    /// Asks whether `outer` contains `inner`, with the usual effort.
    pub fn new(outer: Model, inner: Model) -> Self {
        Self { outer, inner, effort: Effort::default() }
    }
}

impl Ask for ContainsQuestion {
    fn validate(&self) -> Result<()> {
        let Self { outer, inner, .. } = *self;
        if outer.visible() != inner.visible() {
            return Err(Error::Input(format!(
                "{outer} and {inner} have different numbers of bits"
            )));
        }
        if outer.is_tropical() != inner.is_tropical() {
            outer.check_statistical().and(inner.check_statistical())?;
        }
        check_model(outer).and(check_model(inner))
    }

    fn certifiable(&self) -> Result<()> {
        Ok(())
    }

    fn ask(&self, job: &Job) -> Result<Outcome> {
        let finding = |answer, reason, table| {
            Finding::Contains(ContainsFinding { answer, closure: true, reason, table })
        };
        Ok(match contains(self.outer, self.inner, self.effort.steps(), job) {
            Containment::Cited(yes, reason) => Outcome::Quoted(finding(yes.into(), reason, None)),
            Containment::Separated(table, evidence) => {
                let (table, [inside, outside]) = (texts(&table), *evidence);
                let claim = json!({"model": self.outer, "misses": self.inner});
                let evidence = json!({"table": table, "inside": inside, "outside": outside});
                let certificate = Certificate::new("separation", &claim, &evidence)?;
                let reason =
                    format!("it misses a table of {}: {}", self.inner, outside.account().0);
                Outcome::Proved(finding(Decision::No, reason, Some(table)), certificate)
            }
            Containment::Unknown => {
                let reason =
                    "no theorem applies, and no table was found that separates them".into();
                Outcome::Unknown(finding(Decision::Unknown, reason, None))
            }
        })
    }
}
