//! The kinds `membership` and `member`: a table is, or is not, in a model.

use super::part::Part;
use super::points::Point;
use super::{Fact, Theorem, supports, syntax, unsupported};
use crate::cube::StateSet;
use crate::error::{Result, refuse_if};
use crate::job::Job;
use crate::model::Model;

pub fn of_any_model(claim: Part, evidence: Part, job: &Job) -> Result<Theorem> {
    let (model, table) = (claim.get("model")?.model()?, claim.get("table")?);
    if claim.get("answer")?.is("yes") {
        let point = evidence.get("witness")?.find("point");
        let point = point.ok_or_else(|| unsupported("a witness that has no exact parameters"))?;
        return inside(model, table, &Point::of_parameters(model.visible(), point)?);
    }
    let (bits, entries) = table.table()?;
    let obstruction = evidence.get("obstruction")?;
    let proof = match (obstruction.find("support"), model) {
        _ if obstruction.is("strong_modes") => {
            format!("Modes.outside {} _", syntax::model_arguments(model))
        }
        (Some(decided), Model::Rbm { hidden, .. }) => {
            let words = (0..entries.len()).filter(|&word| entries[word] > 0);
            let support = StateSet::from_vertices(bits, words);
            refuse_if!(support.words().is_empty(), "the table has no positive entry");
            let nogoods = supports::nogoods(&support, hidden, decided.get("refutation")?, job)?;
            format!("Support.outside {bits} {hidden} _ {nogoods}")
        }
        _ => return Err(unsupported("this obstruction")),
    };
    let statement = format!("~ {} {}", syntax::model(model), syntax::listed(bits, &entries));
    Ok(Fact { statement, proof }.into())
}

pub fn of_three_bits(claim: Part, evidence: Part) -> Result<Theorem> {
    if !claim.get("answer")?.is("yes") {
        return Err(unsupported("a no that rests on Seigal and Montúfar's inequalities"));
    }
    inside(claim.get("model")?.model()?, claim.get("table")?, &Point::of_decomposition(evidence)?)
}

fn inside(claimed: Model, table: Part, point: &Point) -> Result<Theorem> {
    let needs_equality = matches!(
        (point.model, claimed),
        (Model::Mixture { visible: 3, components: 3 }, Model::Rbm { hidden: 2.., .. })
            | (Model::Rbm { visible: 3, hidden: 2 }, Model::Mixture { components: 3, .. })
    );
    let model = if needs_equality { point.model } else { claimed };
    let (bits, entries) = table.table()?;
    let fact = Fact {
        statement: format!("{} {}", syntax::model(model), syntax::listed(bits, &entries)),
        proof: format!("Point.sound {} _ {}", syntax::model_arguments(model), point.code()?),
    };
    let equality = "that M(3,3) is RBM(3,2), which is a theorem of Seigal and Montúfar";
    Ok(Theorem { facts: vec![fact], left_out: needs_equality.then_some(equality) })
}
