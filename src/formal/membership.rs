//! The kinds `membership`, `member`, `rank` and `separation`: a table is, or is not, in a model.

use super::part::Part;
use super::points::Point;
use super::{Fact, Theorem, supports, syntax, universal, unsupported};
use crate::cube::StateSet;
use crate::error::{Result, refuse_if};
use crate::job::Job;
use crate::limits;
use crate::model::Model;

pub fn of_any_model(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let (model, table) = (claim.get("model")?.model()?, claim.get("table")?);
    if claim.get("answer")?.is("yes") {
        inside(model, table, evidence.get("witness")?)
    } else {
        outside(model, table, evidence.get("obstruction")?, job).map(Theorem::from)
    }
}

pub fn of_three_bits(claim: Part, evidence: Part) -> Result<Theorem> {
    if !claim.get("answer")?.is("yes") {
        return Err(unsupported("a no that rests on Seigal and Montúfar's inequalities"));
    }
    is_point(claim.get("model")?.model()?, claim.get("table")?, &Point::of_decomposition(evidence)?)
}

pub fn of_rank(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let table = claim.get("table")?;
    let (visible, _) = table.table()?;
    let mixture = |components| Model::Mixture { visible, components };
    let bound = |key| claim.get(key)?.count(1, limits::FORMAL_SIZE);
    let mut theorem = inside(mixture(bound("upper")?), table, evidence.get("witness")?)?;
    if let fewer @ 1.. = bound("lower")? - 1 {
        theorem.facts.push(outside(mixture(fewer), table, evidence.get("obstruction")?, job)?);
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
    Ok(format!("{} {}", syntax::model(model), syntax::listed(bits, &entries)))
}

fn inside(model: Model, table: Part, witness: Part) -> Result<Theorem> {
    match (witness.find("point"), witness.find("universal"), model) {
        (Some(point), ..) => is_point(model, table, &Point::of_parameters(model.visible(), point)?),
        (_, Some(energy), Model::Rbm { visible, hidden }) => {
            let energy = universal::energy(visible, energy)?;
            let proof = format!("Universal.holds_table {visible} {hidden} _ {energy}");
            Ok(Fact { statement: holds(model, table)?, proof }.into())
        }
        _ => Err(unsupported("a witness that has neither exact parameters nor a flat energy")),
    }
}

fn is_point(claimed: Model, table: Part, point: &Point) -> Result<Theorem> {
    let needs_equality = matches!(
        (point.model, claimed),
        (Model::Mixture { visible: 3, components: 3 }, Model::Rbm { hidden: 2.., .. })
            | (Model::Rbm { visible: 3, hidden: 2 }, Model::Mixture { components: 3, .. })
    );
    let model = if needs_equality { point.model } else { claimed };
    let proof = format!("Point.sound {} _ {}", syntax::model_arguments(model), point.code()?);
    let facts = vec![Fact { statement: holds(model, table)?, proof }];
    let equality = "that M(3,3) is RBM(3,2), which is a theorem of Seigal and Montúfar";
    Ok(Theorem { facts, left_out: needs_equality.then_some(equality) })
}

fn outside(model: Model, table: Part, obstruction: Part, job: &Job) -> Result<Fact> {
    let proof = match (obstruction.find("support"), model) {
        _ if obstruction.is("strong_modes") => {
            format!("Modes.outside {} _", syntax::model_arguments(model))
        }
        (Some(decided), Model::Rbm { hidden, .. }) => {
            let (bits, entries) = table.table()?;
            let words = (0..entries.len()).filter(|&word| entries[word] > 0);
            let support = StateSet::from_vertices(bits, words);
            refuse_if!(support.words().is_empty(), "the table has no positive entry");
            let nogoods = supports::nogoods(&support, hidden, decided.get("refutation")?, job)?;
            format!("Support.outside {bits} {hidden} _ {nogoods}")
        }
        _ => return Err(unsupported("this obstruction")),
    };
    Ok(Fact { statement: format!("~ {}", holds(model, table)?), proof })
}
