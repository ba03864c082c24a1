//! `threshold test`.

use crate::ask::prelude::*;
use crate::cube::TruthTable;
use crate::show::names;
use crate::threshold::{Case, Separation, Solver, chow_parameters, swings};

/// A certificate holds a longer table in groups of this length, since it bounds the digits of a number.
const GROUP: usize = 1 << 16;

question! {
    /// Is this Boolean function a threshold function?
    pub struct ThresholdTest -> ThresholdTestFinding {
        /// The values at 00…0, 00…1, …, 11…1, such as 0001, with - for a don't-care; or 0xE8, a game
        /// [3; 2,1,1], winning coalitions {A,B},{A,C}, or a file with one of these, a PLA or rows.
        table: TruthTable as Argument("INPUT"),
        /// Find the integer weights with the least sum of absolute values.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        minimal: bool as Switch = false,
    }

    /// Asks about `table`.
    pub fn new(table: TruthTable);

    name: "threshold-test",
    command: "threshold test",
    topic: Cube,
    example: "00010111 --minimal",
    has_certificate: true,
}

/// Whether a Boolean function is a threshold function.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ThresholdTestFinding {
    /// Yes or no.
    pub answer: Decision,
    /// The weights, or the refutation.
    #[serde(flatten)]
    pub evidence: Separation,
    /// For a yes, the q with which the function is true where w·x ≥ q. It is 1 − bias.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quota: Option<i64>,
    /// The least sum of the absolute values of integer weights, if it was asked for and found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_sum: Option<i64>,
    /// The number of states at which either value will do.
    pub dont_cares: usize,
    /// The Chow parameters: the number of true points, and then for each input the number of true points
    /// at which it is 1.
    pub chow: Vec<usize>,
    /// For each input, the number of states of the others at which it decides. Missing if there are don't-cares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swings: Option<Vec<usize>>,
    /// The Banzhaf indices: each input's share of all swings. Missing if there are don't-cares or no swings.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub banzhaf: Option<Vec<Rational>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    #[serde(flatten)]
    separation: &'a Separation,
    #[serde(skip_serializing_if = "Option::is_none")]
    cases: Option<&'a [Case]>,
}

impl ThresholdTest {
    fn finding(&self, evidence: Separation, least_sum: Option<i64>) -> ThresholdTestFinding {
        let quota = match evidence {
            Separation::Weights { bias, .. } => Some(1 - bias),
            Separation::Refuted { .. } => None,
        };
        let dont_cares = self.table.dont_cares();
        let swings = (dont_cares == 0).then(|| swings(self.table.values()));
        let total: usize = swings.iter().flatten().sum();
        let share = |&count: &usize| Rational(Big::from_unsigneds(count, total));
        let banzhaf = (total > 0).then(|| swings.iter().flatten().map(share).collect());
        let (answer, chow) = (quota.is_some().into(), chow_parameters(&self.table));
        ThresholdTestFinding {
            answer,
            evidence,
            quota,
            least_sum,
            dont_cares,
            chow,
            swings,
            banzhaf,
        }
    }

    /// The claim has the least sum only if there are `cases` to prove it.
    fn certify(&self, found: &ThresholdTestFinding, cases: Option<&[Case]>) -> Result<Certificate> {
        let table = self.table.to_string();
        let table = table.as_bytes().chunks(GROUP).map(String::from_utf8_lossy).join(" ");
        let mut claim = json!({"table": table, "answer": found.answer});
        if cases.is_some() {
            claim["least_sum"] = json!(found.least_sum);
        }
        Certificate::new("threshold-test", &claim, &Evidence { separation: &found.evidence, cases })
    }
}

impl Ask for ThresholdTest {
    fn validate(&self) -> Result<()> {
        limits::check("the number of inputs", self.table.inputs(), 0, limits::TEST_INPUTS)
    }

    fn search(&self, job: &Job) -> Result<Outcome<ThresholdTestFinding>> {
        let mut solver = match Solver::new(&self.table) {
            Ok(solver) => solver,
            Err(refutation) => {
                let finding = self.finding(Separation::Refuted { refutation }, None);
                let certificate = self.certify(&finding, None)?;
                return Ok(Outcome::proved(finding, certificate));
            }
        };
        let proof = self.minimal.then(|| solver.minimise(job));
        let least_sum = matches!(proof, Some(Ok(_))).then(|| solver.best.sum());
        let (weights, bias) = (solver.best.weights, 1 - solver.best.quota);
        let finding = self.finding(Separation::Weights { weights, bias }, least_sum);
        let cases = proof.iter().flatten().flatten().next();
        let certificate = self.certify(&finding, cases.map(Vec::as_slice))?;
        Ok(match proof {
            None | Some(Ok(Some(_))) => Outcome::proved(finding, certificate),
            Some(Ok(None)) => Outcome::exhaustive(finding).partly_proved_by(certificate),
            Some(Err(_)) => Outcome::unknown(finding).partly_proved_by(certificate),
        })
    }
}

impl Report<ThresholdTestFinding> for ThresholdTest {
    const EXIT: ExitRule<ThresholdTestFinding> = by_status;

    fn text(&self, found: &ThresholdTestFinding, read: Option<&Read>) -> String {
        let read = names::with_names(read);
        let mut lines = vec![match &found.evidence {
            Separation::Weights { weights, bias } => {
                let variables = read.iter().flat_map(|read| &read.variables);
                let named = variables
                    .zip(weights)
                    .map(|(input, weight)| format!("{}: {weight}", input.name));
                let (weights, quota) = (weights.iter().join(", "), 1 - bias);
                format!(
                    "Yes: it is a threshold function, true where w·x + bias > 0 on {{0,1}}^n.\n  w = ({weights})\n  bias = {bias}\nAs a game, won where w·x reaches the quota: [{quota}; {weights}]{}",
                    names::titled("The weights by name", named)
                )
            }
            Separation::Refuted { refutation } => {
                let sides = [&refutation.true_points, &refutation.false_points];
                let term = |(state, &times): (&String, &i64)| {
                    if times == 1 { state.clone() } else { format!("{times}×{state}") }
                };
                let [ones, zeros] = sides.map(|points| points.iter().map(term).join(" + "));
                let states = sides.into_iter().flat_map(|points| points.keys());
                let named = states.filter_map(|state| Some(names::spelled_out(read?, state)));
                format!(
                    "No: it is not a threshold function. These points agree in number and in sum:\n  true:  {ones}\n  false: {zeros}{}",
                    names::titled("The points by name", named)
                )
            }
        }];
        if let Some(sum) = found.least_sum {
            lines.push(format!("No integer weights have a sum of absolute values below {sum}."));
        } else if self.minimal && found.quota.is_some() {
            lines.push("Time ran out, and these weights may not be the least.".into());
        }
        if found.dont_cares > 0 {
            lines.push(format!(
                "Don't-cares: {} of {} states.",
                found.dont_cares,
                self.table.values().len()
            ));
        }
        lines.push(format!(
            "Chow parameters: {}; {}",
            found.chow[0],
            found.chow[1..].iter().join(", ")
        ));
        let indices = found.banzhaf.iter().map(|indices| indices.iter().join(", "));
        lines.extend(indices.map(|indices| format!("Banzhaf indices: {indices}")));
        lines.join("\n")
    }
}
