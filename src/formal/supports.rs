//! The kind `support`, and the property `sp` of a `code`: no point of an RBM has a given support.

use itertools::Itertools;
use serde_json::json;

use super::part::Part;
use super::syntax::{self, list};
use super::{Fact, Theorem, unsupported};
use crate::cube::StateSet;
use crate::error::{Error, Result};
use crate::job::{Budget, Job};
use crate::limits;
use crate::model::Model;
use crate::sets::code::Decided;
use crate::sets::supports::{self, MOST_WORDS};

/// The steps of the search for nogoods, for a certificate that has none.
const EFFORT: u64 = 200_000;

pub fn of_set(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let Model::Rbm { visible, hidden } = claim.get("model")?.model()? else {
        return Err(unsupported("the supports of a mixture"));
    };
    missed(visible, hidden, claim, evidence.get("decided")?, job)
}

pub fn of_code(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let hidden = claim.get("hidden")?.parse()?;
    missed(claim.get("set")?.set()?.bits(), hidden, claim, evidence, job)
}

fn missed(n: usize, m: usize, claim: Part, decided: Part, job: &Job) -> Result<Theorem> {
    if claim.says_yes()? {
        return Err(unsupported("a support that is attained"));
    }
    let set = claim.get("set")?.set()?;
    let (words, nogoods) = (syntax::set(&set), nogoods(&set, m, decided, job)?);
    let nogoods =
        nogoods.ok_or_else(|| Error::Input("the claim is false: the set is a support".into()))?;
    let statement = format!(
        "(~ exists p, RBM {n} {m} p /\\ has_support {n} p {words}) /\\\n  ~ universal {n} {m}"
    );
    Ok(Fact { statement, proof: format!("Support.missed {n} {m} _ {nogoods}") }.into())
}

/// The symmetries and the steps of a proof by nogoods, or `None` if the set is a support. Coq checks no
/// other refutation, so this searches for nogoods unless the `evidence` has them.
pub fn nogoods(set: &StateSet, hidden: usize, evidence: Part, job: &Job) -> Result<Option<String>> {
    limits::check(
        "for a support in Coq, the hidden units",
        hidden,
        0,
        limits::FORMAL_SUPPORT_HIDDEN,
    )?;
    limits::check("for a support in Coq, the words", set.words().len(), 1, MOST_WORDS)?;
    if let Some(proof) = evidence.find("refutation").and_then(|proof| proof.find("nogoods")) {
        return code(proof).map(Some);
    }
    job.report(|| "searching for a proof by nogoods".into());
    let decided = supports::decide(set, hidden, &mut Budget::new(EFFORT, job));
    match decided {
        Ok(Decided::Refuted(proof)) => code(Part::whole(&json!(proof))).map(Some),
        Ok(Decided::Witness(_)) => Ok(None),
        Err(_) if job.check_time().is_err() => Err(Error::OutOfTime),
        Err(_) => Err(Error::Limit(
            "Coq needs a proof by nogoods, and the search for one reached its limit".into(),
        )),
    }
}

fn code(proof: Part) -> Result<String> {
    let tuple = |tuple: Part| Ok(format!("({})", tuple.each(Part::integer)?.iter().format(", ")));
    let step = |step: Part| {
        if let Some(terms) = step.find("identity") {
            return Ok(format!("Support.Identity {}", list(terms.each(tuple)?)));
        }
        let [pairs, word, uses] = step.get("cases")?.tuple()?;
        let (pairs, uses) = (list(pairs.each(tuple)?), list(uses.each(tuple)?));
        Ok(format!("Support.Cases {pairs} ({}) {uses}", word.integer()?))
    };
    let steps = proof.get("steps")?.each(step)?;
    limits::check("for Coq, the number of nogoods", steps.len(), 0, limits::FORMAL_NODES)?;
    let symmetries = proof.get("symmetries")?.each(|one| Ok(list(one.each(Part::integer)?)))?;
    Ok(format!("\n    {}%Z\n    {}%Z", list(symmetries), list(steps)))
}
