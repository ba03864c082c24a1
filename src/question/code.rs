//! `code`.

use crate::ask::prelude::*;
use crate::cube::{StateSet, state};
use crate::sets::code::Decided;
use crate::sets::property::{Inquiry, Property, Refutation, Witness};
use crate::show::{counted, parameters, to_json};

question! {
    /// How few hidden units give this set a property, or do so many suffice?
    pub struct CodeQuestion -> CodeFinding {
        /// The set: a file with one state a line, '{000, 011}', or parity:N.
        set: StateSet as Argument("SET"),
        /// The property: ltc, hp, zp, in-ltc, pr, pr-at-least, sm or sp.
        property: Property as Flag("PROPERTY") = Property::Ltc,
        /// Decide whether so many hidden units suffice, rather than find the least number.
        #[serde(skip_serializing_if = "Option::is_none")]
        hidden: Option<usize> as Flag("M") = None,
        /// Search X times as long as usual, where no search is complete.
        effort: Effort as Flag("X") = Effort::default(),
    }

    /// Asks for the least number of hidden units. Set `hidden` to decide one number.
    pub fn new(set: StateSet, property: Property);

    name: "code",
    topic: Sets,
    example: "parity:4 --property ltc",
    division: Steps,
    has_certificate: true,
}

/// What is known of a set's property.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CodeFinding {
    /// The decision, if one was asked for; `unknown` for any question left open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Decision>,
    /// The least number of hidden units, if it was asked for and found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<usize>,
    /// If the least number was asked for: no fewer units suffice.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower: Option<usize>,
    /// If the least number was asked for: the units of the witness.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper: Option<usize>,
    /// The witness of a yes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Parameters>,
    /// Whether the witness is the limit as the parameters are scaled up, rather than their own point.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<bool>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    #[serde(flatten)]
    witness: Option<&'a Witness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<&'a Refutation>,
}

impl CodeQuestion {
    fn certify(&self, hidden: usize, minimum: bool, evidence: &Evidence) -> Result<Certificate> {
        let answer = Decision::from(evidence.witness.is_some());
        let mut claim =
            json!({"set": self.set, "property": self.property, "hidden": hidden, "answer": answer});
        if minimum {
            claim["minimum"] = true.into();
        }
        Certificate::new("code", &claim, evidence)
    }

    fn shown(&self, witness: Option<&Witness>) -> CodeFinding {
        let scaled = matches!(self.property, Property::Sm | Property::Sp);
        let (parameters, limit) = witness
            .map(|witness| match witness {
                Witness::Energy(energy) => (energy.parameters(), scaled),
                Witness::Point(point) => (point.parameters(), false),
            })
            .unzip();
        CodeFinding { parameters, limit, ..CodeFinding::default() }
    }

    fn least(&self, inquiry: Inquiry) -> Result<Outcome<CodeFinding>> {
        let (mut lower, mut refutation, mut found) = (0, None, None);
        for hidden in (0..=limits::SET_HIDDEN).take_while(|_| inquiry.job.check_time().is_ok()) {
            inquiry.job.report(|| format!("{hidden} hidden units"));
            match (Inquiry { hidden, ..inquiry }).decide() {
                Ok(Decided::Refuted(proof)) => (lower, refutation) = (hidden + 1, Some(proof)),
                Ok(Decided::Witness(witness)) => {
                    found = Some((hidden, witness));
                    break;
                }
                Err(_) => {}
            }
        }
        let (upper, witness) = found.unzip();
        let witness = witness.as_ref();
        let kept = refutation.as_ref().filter(|proof| proof.is_kept());
        let mut finding = CodeFinding { lower: Some(lower), upper, ..self.shown(witness) };
        finding.minimum = upper.filter(|&upper| upper == lower);
        if finding.minimum.is_some() && kept.is_some() == refutation.is_some() {
            let certificate = self.certify(lower, true, &Evidence { witness, refutation: kept })?;
            return Ok(Outcome::proved(finding, certificate));
        }
        // Whatever the status, a bound is shown only after the checker has seen what there is of it.
        if let Some(upper) = upper {
            self.certify(upper, false, &Evidence { witness, refutation: None })?;
        }
        if kept.is_some() {
            self.certify(lower - 1, false, &Evidence { witness: None, refutation: kept })?;
        }
        Ok(match finding.minimum {
            Some(_) => Outcome::exhaustive(finding),
            None => Outcome::unknown(CodeFinding { answer: Some(Decision::Unknown), ..finding }),
        })
    }
}

impl Ask for CodeQuestion {
    const MORE_KEYS: &[Key] = &[SAVE_WITNESS];
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        let hidden = self.hidden.unwrap_or(0);
        limits::check("the number of hidden units", hidden, 0, limits::SET_HIDDEN)?;
        match self.set.neighbours() {
            Some((x, y)) if self.property == Property::Sm => {
                let [x, y] = [x, y].map(|word| state(self.set.bits(), word));
                Err(Error::Input(format!(
                    "strong modes are at Hamming distance 2 or more, but {x} and {y} are at distance 1"
                )))
            }
            _ => Ok(()),
        }
    }

    fn is_bulky(&self) -> bool {
        self.set.words().len() > 256
    }

    fn search(&self, job: &Job) -> Result<Outcome<CodeFinding>> {
        let inquiry = Inquiry {
            set: &self.set,
            hidden: 0,
            property: self.property,
            steps: self.effort.steps(),
            job,
        };
        let Some(hidden) = self.hidden else { return self.least(inquiry) };
        let finding = |answer, witness| CodeFinding { answer: Some(answer), ..self.shown(witness) };
        Ok(match (Inquiry { hidden, ..inquiry }).decide() {
            Ok(Decided::Witness(witness)) => {
                let evidence = Evidence { witness: Some(&witness), refutation: None };
                Outcome::proved(
                    finding(Decision::Yes, Some(&witness)),
                    self.certify(hidden, false, &evidence)?,
                )
            }
            Ok(Decided::Refuted(proof)) if proof.is_kept() => {
                let evidence = Evidence { witness: None, refutation: Some(&proof) };
                Outcome::proved(
                    finding(Decision::No, None),
                    self.certify(hidden, false, &evidence)?,
                )
            }
            Ok(Decided::Refuted(_)) => Outcome::exhaustive(finding(Decision::No, None)),
            Err(_) => Outcome::unknown(finding(Decision::Unknown, None)),
        })
    }
}

impl Report<CodeFinding> for CodeQuestion {
    const EXIT: ExitRule<CodeFinding> = by_status;

    fn text(&self, found: &CodeFinding, read: Option<&Read>) -> String {
        let what = match self.property {
            Property::Ltc => "a linear threshold code",
            Property::Hp => "the cells that hold the hidden states, with none on a hyperplane",
            Property::Zp => "the orthants of a zonoset that has no zero coordinate",
            Property::InLtc => "contained in a linear threshold code",
            Property::Pr => "exactly the perfectly reconstructible states",
            Property::PrAtLeast => "among the perfectly reconstructible states",
            Property::Sm => "the strong modes of a point in an RBM's closure",
            _ => "the support of a point in an RBM's closure",
        };
        let units = |m: Option<usize>| m.map(|m| counted(m, "hidden unit"));
        let headline = match (units(self.hidden), found.answer, units(found.minimum)) {
            (Some(m), Some(Decision::Yes), _) => format!("Yes: with {m}, the set can be {what}."),
            (Some(m), Some(Decision::No), _) => format!("No: with {m}, the set cannot be {what}."),
            (Some(m), ..) => {
                format!(
                    "Unknown: with {m}, no witness or refutation was found that the set is {what}."
                )
            }
            (None, _, Some(m)) => {
                format!("Minimum: with {m}, and no fewer, the set can be {what}.")
            }
            (None, ..) => format!(
                "Unknown: for the set to be {what}, the least number of hidden units is at least {}{}.",
                found.lower.unwrap_or(0),
                found.upper.map(|upper| format!(" and at most {upper}")).unwrap_or_default()
            ),
        };
        format!(
            "{headline}\nThe set has {} of {}.{}",
            counted(self.set.words().len(), "word"),
            counted(self.set.bits(), "bit"),
            parameters::witness(&found.parameters, found.limit == Some(true), read)
        )
    }

    fn file(&self, found: &CodeFinding, _: &str, _: Option<&Read>) -> Option<String> {
        found.parameters.as_ref().map(to_json)
    }
}
