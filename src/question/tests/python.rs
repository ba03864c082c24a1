//! Python's types of the answers.

use itertools::Itertools;

use super::shapes::{Object, Shapes, either};
use crate::question::DECLARATIONS;

/// That of the Python formatter.
const LINE: usize = 100;

const OPENING: &str = r#""""The types of the answers. Their fields are the keys of `--json`, with exact numbers."""

# Generated from src/question. CONTRIBUTING.md says how to write it again.
# The imports with `as` tell type checkers that this module exports those names too.
# ruff: noqa: PLC0414
# fmt: off

from fractions import Fraction
from typing import Literal

from ._answer import Answer, Decision, Unit
from ._other_answers import Claim as Claim
from ._other_answers import Evidence as Evidence
from ._other_answers import Forecast as Forecast
from ._other_answers import Obstruction as Obstruction
from ._other_answers import Problem as Problem
from ._other_answers import Reproduction as Reproduction
from ._other_answers import Sample as Sample
from ._other_answers import Shard as Shard
from ._other_answers import ThresholdFunction as ThresholdFunction
from ._other_answers import WithFiles
from ._other_answers import Witness as Witness
from ._parameters import Parameters
from ._record import Record
"#;

pub fn module(shapes: &Shapes) -> String {
    let answers = shapes.findings.iter().map(|findings| match &findings[..] {
        // Python has one class for the two findings of `member`.
        [member, other] if member.name == "Member" => {
            let fields = either(&[other.fields.clone(), member.fields.clone()]);
            let about = "Whether a table is in the closure of a model, and why. For RBM(3,2) and M(3,3), \
                         the fields from `position` on take the place of a witness or an obstruction.";
            vec![Object { name: member.name.clone(), about: about.into(), fields }]
        }
        findings => findings.into(),
    });
    let answers = answers.collect_vec();
    let records = shapes.records.iter().map(|record| class(record, "Record"));
    let classes = answers.iter().flatten().unique_by(|answer| &answer.name).map(|answer| {
        class(answer, if answer.name == "Polytope" { "WithFiles" } else { "Answer" })
    });
    let of_question = DECLARATIONS.iter().zip(&answers).map(|(question, answers)| {
        format!("    \"{}\": {},\n", question.name, answers.last().unwrap().name)
    });
    format!(
        "{OPENING}{}\n\n_OF_QUESTION: dict[str, type[Answer]] = {{\n{}}}\n",
        records.chain(classes).format(""),
        of_question.format("")
    )
}

fn class(Object { name, about, fields }: &Object, base: &str) -> String {
    let attributes =
        fields.iter().map(|field| wrapped(&format!("{}: {}", field.name, field.about), 8, 12));
    let annotations = fields.iter().map(|field| {
        let kind = format!("{}{}", field.kind, if field.is_optional { " | None" } else { "" });
        // A class can name itself only in quotes.
        let quote = if kind.contains(&format!("[{name}]")) { "\"" } else { "" };
        format!("    {}: {quote}{kind}{quote}\n", field.name)
    });
    format!(
        "\n\nclass {name}({base}):\n{}\n    Attributes:\n{}    \"\"\"\n\n{}",
        wrapped(&format!("\"\"\"{about}"), 4, 4),
        attributes.format(""),
        annotations.format("")
    )
}

/// A paragraph whose first line and later lines are indented so far.
fn wrapped(text: &str, first: usize, later: usize) -> String {
    let mut lines = vec![" ".repeat(first - 1)];
    for word in text.split(' ') {
        if lines.last().unwrap().chars().count() + 1 + word.chars().count() > LINE {
            lines.push(" ".repeat(later - 1));
        }
        *lines.last_mut().unwrap() += &format!(" {word}");
    }
    lines.join("\n") + "\n"
}
