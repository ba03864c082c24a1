//! The pieces of text for people that several questions share.

pub mod columns;
pub mod names;
pub mod parameter_table;
pub mod parameters;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde::Serialize;
use serde_json::Value;

use crate::cover::Rule;
use crate::cube::Plane;
use crate::exact::Rational;

/// Longer lists are left to `--json`.
pub const SHOWN: usize = 64;

/// Writes a value as one line of JSON. The writer is `dyn`, so that each `Serialize` is compiled only once.
pub fn write_json(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer(&mut out, value)?;
    out.write_all(b"\n").and_then(|()| out.flush())
}

pub fn to_json(value: &impl Serialize) -> String {
    let mut line = Vec::new();
    write_json(value, &mut line).expect("answers are JSON");
    String::from_utf8(line).expect("JSON is Unicode")
}

/// The same as `json!(value)`, for a type that is too large to compile a second serialiser for.
pub fn to_value(value: &impl Serialize) -> Value {
    serde_json::from_str(&to_json(value)).expect("it was written as JSON")
}

/// One line for each state, with its number.
pub fn by_state(numbers: &[impl Display]) -> String {
    let n = numbers.len().ilog2() as usize;
    let lines = numbers.iter().enumerate();
    lines.format_with("\n", |(x, number), f| f(&format_args!("{x:0n$b} {number}"))).to_string()
}

pub fn between(lower: usize, upper: usize) -> String {
    if lower == upper { lower.to_string() } else { format!("from {lower} to {upper}") }
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A number as a person would write it. A long fraction becomes a decimal if a float prints it
/// exactly, with an exponent if it is huge. Any other stays a fraction.
pub fn decimal(number: &Rational) -> String {
    let (text, float) = (number.to_string(), number.to_f64());
    let float = if float.abs() < 1e16 { float.to_string() } else { format!("{float:e}") };
    if text.len() > 5 && float.parse::<Rational>().is_ok_and(|parsed| parsed == *number) {
        float
    } else {
        text
    }
}

/// The entries with spaces between them, unless they are too many or too long to read.
pub fn list(entries: &[impl Display]) -> String {
    let text = entries.iter().take(SHOWN + 1).join(" ");
    if entries.len() > SHOWN || text.len() > 40 * SHOWN {
        "too long to show; see --json".into()
    } else {
        text
    }
}

pub fn floats(entries: &[f64]) -> String {
    list(&entries.iter().map(|entry| format!("{entry:.6}")).collect_vec())
}

/// The theorems that a certificate rests on, a line each.
pub fn theorems(relies_on: &[&str]) -> String {
    relies_on.iter().map(|theorem| format!("  Relies on: {theorem}\n")).collect()
}

/// How often a rule asks for each edge to be sliced.
pub fn how_often(rule: Rule) -> String {
    let times = |times| if times == 1 { "once".into() } else { format!("{times} times") };
    match rule {
        Rule::AtLeast(count) => format!("at least {}", times(count)),
        Rule::Exactly(count) => format!("exactly {}", times(count)),
        _ => "an even, non-zero number of times".into(),
    }
}

pub fn hyperplanes(central: bool) -> &'static str {
    if central { "central hyperplanes" } else { "hyperplanes" }
}

/// As [`hyperplanes`], with any bound on the coefficients.
pub fn bounded_hyperplanes(central: bool, coefficients: Option<usize>) -> String {
    let bound = coefficients
        .map(|most| format!(" whose normals have integer entries from -{most} to {most}"));
    format!("{}{}", hyperplanes(central), bound.unwrap_or_default())
}

/// The lines that list planes, after a headline.
pub fn rows_of(planes: &[Plane]) -> String {
    format!("\nRows a1 … an b, for a·x + b = 0 on {{-1,1}}^n:\n{}", planes.iter().join("\n"))
}
