//! The kinds `modes` and `most-modes`, and the property `sm` of a `code`.

use super::part::Part;
use super::points::Point;
use super::{Fact, Theorem, syntax, unsupported};
use crate::error::Result;
use crate::limits;
use crate::model::Model;

pub fn of_table(claim: Part) -> Result<Theorem> {
    let (n, entries) = claim.get("table")?.table()?;
    let states = |key| -> Result<String> {
        let list = claim.get(key)?;
        Ok(if list.items()?.is_empty() {
            syntax::states(n, &[])
        } else {
            syntax::set(&list.set()?)
        })
    };
    let statement = format!(
        "let p := {} in\n  (forall x, mode {n} p x <-> In x {}) /\\\n  (forall x, strong_mode {n} p x <-> In x {})",
        syntax::listed(n, &entries),
        states("modes")?,
        states("strong_modes")?
    );
    Ok(Fact { statement, proof: format!("Modes.of_table {n} _ _ _") }.into())
}

pub fn of_model(claim: Part, evidence: Part) -> Result<Theorem> {
    let model = claim.get("model")?.model()?;
    let (n, name, arguments) =
        (model.visible(), syntax::model(model), syntax::model_arguments(model));
    let strong: bool = claim.get("strong")?.parse()?;
    let mode = if strong { "strong_mode" } else { "mode" };
    let lower = claim.get("lower")?.count(0, 1 << n)?;
    let point = Point::of_parameters(n, evidence.get("point")?)?.code()?;
    let mut facts = vec![Fact {
        statement: format!("exists p, {name} p /\\ as_many_as {lower} ({mode} {n} p)"),
        proof: format!("Modes.reached {strong} {arguments} {lower} {point}"),
    }];
    if !evidence.get("refuted")?.items()?.is_empty() {
        return Ok(Theorem {
            facts,
            left_out: Some("the upper bound, which rests on refutations"),
        });
    }
    let more = claim.get("upper")?.count(0, 1 << n)? + 1;
    facts.push(Fact {
        statement: format!("forall p, {name} p -> ~ as_many_as {more} ({mode} {n} p)"),
        proof: format!("Modes.not_reached {strong} {arguments} {more}"),
    });
    Ok(Theorem { facts, left_out: None })
}

pub fn of_set(claim: Part, evidence: Part) -> Result<Theorem> {
    let is_yes = claim.says_yes()?;
    let Some(point) = evidence.find("point").filter(|_| is_yes) else {
        return Err(unsupported("a claim about strong modes that has no parameters"));
    };
    let set = claim.get("set")?.set()?;
    let (n, hidden) = (set.bits(), claim.get("hidden")?.count(0, limits::FORMAL_SIZE)?);
    let model = Model::Rbm { visible: n, hidden };
    let (words, point) = (syntax::set(&set), Point::of_parameters(n, point)?.code()?);
    let fact = Fact {
        statement: format!(
            "exists p, RBM {n} {hidden} p /\\ forall x, strong_mode {n} p x <-> In x {words}"
        ),
        proof: format!("Modes.reached_exactly {} _ {point}", syntax::model_arguments(model)),
    };
    let left_out =
        (claim.claims_minimum()? && hidden > 0).then_some("that no fewer hidden units suffice");
    Ok(Theorem { facts: vec![fact], left_out })
}
