//! Kind `code` proves that a set of words has, or lacks, a property of Montúfar and Morton's
//! Definition 4.
//!
//! See "`code`" in `docs/certificates-of-sets.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::format::{Answer, Fault, Proved, Rejection, limits, require};
use crate::objects::{Energy, Model, Point, Property, Words, modes};
use crate::proofs::code_refutation;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    set: Vec<String>,
    property: Property,
    hidden: usize,
    answer: Answer,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    minimum: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    energy: Option<Energy>,
    point: Option<Point>,
    refutation: Option<code_refutation::Refutation>,
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let &Claim { property, hidden: m, .. } = claim;
    let set = Words::parse(&claim.set)?;
    limits::check("the number of hidden units", m, 0..=limits::HIDDEN)?;
    let witnesses = usize::from(evidence.energy.is_some()) + usize::from(evidence.point.is_some());
    let subject = format!("The set {{{}}}", claim.set.join(", "));
    let what = property.words();
    let units = format!("{m} hidden unit{}", if m == 1 { "" } else { "s" });
    match (claim.answer, claim.minimum, witnesses, &evidence.refutation) {
        (Answer::No, false, 0, Some(refutation)) => {
            let theorems = refutation.check(&set, m, property)?;
            let statement = format!("{subject} is not {what} with {units}.");
            Ok(Proved { statement, theorems })
        }
        (Answer::Yes, minimum, 1, refutation) if refutation.is_some() == (minimum && m > 0) => {
            check_witness(&set, m, property, evidence)?;
            // Adding an idle hidden unit changes no property, so refuting m − 1 refutes all smaller m.
            let fewer = refutation.as_ref().map(|proof| proof.check(&set, m - 1, property));
            let theorems = fewer.transpose()?.unwrap_or_default();
            let least = if minimum { ", and with no fewer" } else { "" };
            let statement = format!("{subject} is {what} with {units}{least}.");
            Ok(Proved { statement, theorems })
        }
        _ => Err(Rejection::new(
            Fault::Malformed,
            "a yes needs just one witness, a no just a refutation, and a minimum above 0 both",
        )),
    }
}

fn check_witness(
    set: &Words,
    m: usize,
    property: Property,
    evidence: &Evidence,
) -> Result<(), Rejection> {
    let words: BTreeSet<usize> = set.list.iter().copied().collect();
    let holds = match (&evidence.energy, &evidence.point) {
        (Some(energy), _) => {
            energy.check_shape(set.n, m)?;
            match property {
                Property::Ltc | Property::Hp | Property::Zp => energy.code() == Some(words),
                Property::InLtc => energy.code().is_some_and(|code| code.is_superset(&words)),
                Property::Pr => energy.reconstructed() == words,
                Property::PrAtLeast => energy.reconstructed().is_superset(&words),
                Property::Sp => energy.support() == words,
                // In the limit, each word has positive probability and its neighbours have none.
                Property::Sm => energy.support() == words && set.is_spread(),
            }
        }
        (None, Some(point)) if property == Property::Sm => {
            let table = point.table(&Model::Rbm(m).name(set.n), set.n)?;
            modes::of(&table.entries, true) == set.list
        }
        _ => false,
    };
    require!(holds, WrongWitness, "the witness does not have the property");
    Ok(())
}
