//! The kinds `membership`, `member`, `rank` and `separation`: a table is, or is not, in a model.

use itertools::Itertools;

use super::part::Part;
use super::points::Point;
use super::{Fact, Theorem, pieces, supports, syntax, universal, unsupported};
use crate::cube::StateSet;
use crate::error::{Result, refuse_if};
use crate::job::Job;
use crate::limits;
use crate::model::Model;
use crate::sets::modes::modes;

pub fn of_any_model(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let (model, table) = (claim.get("model")?.model()?, claim.get("table")?);
    if claim.says_yes()? {
        inside(model, table, evidence.get("witness")?)
    } else {
        outside(model, table, evidence.get("obstruction")?, job).map(Theorem::from)
    }
}

pub fn of_three_bits(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let (model, table) = (claim.get("model")?.model()?, claim.get("table")?);
    if claim.says_yes()? {
        is_point(model, table, &Point::of_decomposition(evidence)?)
    } else {
        outside(model, table, evidence, job).map(Theorem::from)
    }
}

pub fn of_rank(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let table = claim.get("table")?;
    let (visible, _) = table.table()?;
    let mixture = |components| Model::Mixture { visible, components };
    let bound = |key| claim.get(key)?.count(1, limits::FORMAL_SIZE);
    let mut theorem = inside(mixture(bound("upper")?), table, evidence.get("witness")?)?;
    if let fewer @ 1.. = bound("lower")? - 1 {
        match try_outside(mixture(fewer), table, evidence.get("obstruction")?, job)? {
            Some(fact) => theorem.facts.push(fact),
            None => theorem.left_out = Some("the lower bound, whose obstruction Coq cannot check"),
        }
    }
    Ok(theorem)
}

pub fn of_separation(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let (model, missed) = (claim.get("model")?.model()?, claim.get("misses")?.model()?);
    let table = evidence.get("table")?;
    let mut theorem = inside(missed, table, evidence.get("inside")?.get("witness")?)?;
    theorem.facts.push(outside(model, table, evidence.get("outside")?.get("obstruction")?, job)?);
    Ok(theorem)
}

fn holds(model: Model, table: Part) -> Result<String> {
    let (bits, entries) = table.table()?;
    refuse_if!(bits != model.visible(), "the table needs {} bits", model.visible());
    Ok(format!("{} {}", syntax::model(model), syntax::listed(bits, &entries)))
}

fn inside(model: Model, table: Part, witness: Part) -> Result<Theorem> {
    if let Some(point) = witness.find("point") {
        return is_point(model, table, &Point::of_parameters(model.visible(), point)?);
    }
    if let Some(pieces) = witness.find("pieces") {
        let mixture = pieces::mixture(table, pieces)?;
        // That an RBM holds more than two pieces is Theorem 2 of Montúfar's review.
        if model.is_mixture() || mixture.model.products() <= 2 {
            return is_point(model, table, &mixture);
        }
    }
    if let (Some(energy), Model::Rbm { visible, hidden }) = (witness.find("universal"), model) {
        let energy = universal::energy(visible, energy)?;
        let proof = format!("Universal.holds_table {visible} {hidden} _ {energy}");
        return Ok(Fact { statement: holds(model, table)?, proof }.into());
    }
    Err(unsupported(&format!("{} in {model}", witness.sort())))
}

fn is_point(claimed: Model, table: Part, point: &Point) -> Result<Theorem> {
    let needs_equality = matches!(
        (point.model, claimed),
        (Model::Mixture { visible: 3, components: 3 }, Model::Rbm { visible: 3, hidden: 2.. })
            | (Model::Rbm { visible: 3, hidden: 2 }, Model::Mixture { visible: 3, components: 3 })
    );
    let model = if needs_equality { point.model } else { claimed };
    let proof = format!("Point.sound {} _ {}", syntax::model_arguments(model), point.code()?);
    let facts = vec![Fact { statement: holds(model, table)?, proof }];
    let equality = "that M(3,3) is RBM(3,2), which is a theorem of Seigal and Montúfar";
    Ok(Theorem { facts, left_out: needs_equality.then_some(equality) })
}

fn outside(model: Model, table: Part, obstruction: Part, job: &Job) -> Result<Fact> {
    try_outside(model, table, obstruction, job)?.ok_or_else(|| {
        unsupported(&format!(
            "{}, and neither modes nor a support can replace it",
            obstruction.sort()
        ))
    })
}

/// Users cannot choose the obstruction that they get, so this tries the two that Coq checks in any case.
fn try_outside(model: Model, table: Part, obstruction: Part, job: &Job) -> Result<Option<Fact>> {
    let (statement, (bits, entries)) = (format!("~ {}", holds(model, table)?), table.table()?);
    let words = (0..entries.len()).filter(|&word| entries[word] > 0).collect_vec();
    refuse_if!(words.is_empty(), "the table has no positive entry");
    let proof = match model {
        _ if obstruction.is("strong_modes") || modes(&entries, true).len() > model.products() => {
            Some(format!("Modes.outside {} _", syntax::model_arguments(model)))
        }
        Model::Rbm { hidden, .. } if words.len() < entries.len() => {
            let evidence = obstruction.find("support").unwrap_or(obstruction);
            let nogoods =
                supports::nogoods(&StateSet::from_vertices(bits, words), hidden, evidence, job)?;
            nogoods.map(|nogoods| format!("Support.outside {bits} {hidden} _ {nogoods}"))
        }
        _ => None,
    };
    Ok(proof.map(|proof| Fact { statement, proof }))
}
