//! The manual's tables of keys.

use itertools::Itertools;
use serde_json::Value;

use super::shapes::{Object, Shapes};
use crate::ask::{Declaration, Form, Key};
use crate::question::DECLARATIONS;

const OPENING: &str = "\
# Keys

<!-- Generated from src/question. CONTRIBUTING.md says how to write it again. -->

Each section gives the keys that a question takes in a [spec](commands.md#run-spec---out-dir) and on the command line, and
then the keys of its answer. An answer also has the [keys that all answers share](commands.md). A key that does not apply
is left out of it. The types are those of [Python](python.md); in JSON a `Fraction` is a string. The last section has the
[objects inside answers](#objects-inside-answers).
";

pub fn page(shapes: &Shapes) -> String {
    let sections = DECLARATIONS.iter().zip(&shapes.findings).map(|(question, findings)| {
        let table = |finding: &Object| match findings.len() {
            1 => fields("Key of the answer", finding),
            _ => format!("\n{}\n{}", finding.about, fields("Key of the answer", finding)),
        };
        keys(question) + &findings.iter().map(table).join("")
    });
    let record = |record: &Object| {
        format!("\n### {}\n\n{}\n{}", record.name, record.about, fields("Key", record))
    };
    let records = shapes.records.iter().sorted_by_key(|record| &record.name).map(record);
    format!("{OPENING}{}\n## Objects inside answers\n{}", sections.format(""), records.format(""))
}

fn keys(question: &Declaration) -> String {
    let (reading, own): (Vec<&Key>, Vec<&Key>) =
        question.keys().into_iter().partition(|key| key.is_for_reading);
    let mut about = question.about.split_whitespace().join(" ");
    if !reading.is_empty() {
        about += " It also takes the [options for reading](tables.md#options).";
    }
    if !question.has_certificate {
        about += " Its answer has no certificate.";
    }
    format!(
        "\n## {}\n\n{about}\n\n| Key of a spec | `zonoset {}` | Default | Meaning |\n|---|---|---|---|\n{}",
        question.name,
        question.command,
        own.into_iter().map(row).format("")
    )
}

fn row(key: &Key) -> String {
    let command = if key.form == Form::SpecOnly {
        String::new()
    } else {
        format!("`{}`", key.on_command_line())
    };
    let name = if key.form == Form::Output { String::new() } else { format!("`{}`", key.name) };
    let default = match key.default.map(|default| default()) {
        None => "required".into(),
        Some(Value::Null) => String::new(),
        Some(value) => format!("`{value}`"),
    };
    format!("| {name} | {command} | {default} | {} |\n", key.about.trim())
}

fn fields(heading: &str, object: &Object) -> String {
    let rows = object.fields.iter().map(|field| {
        let [kind, about] = [&field.kind, &field.about].map(|text| text.replace('|', "\\|"));
        format!("| `{}` | `{kind}` | {about} |\n", field.name)
    });
    format!("\n| {heading} | Type | Meaning |\n|---|---|---|\n{}", rows.format(""))
}
