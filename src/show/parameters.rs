//! The parameters of an answer as aligned tables. Each function gives the lines that follow a finding.

use std::ops::Range;

use itertools::{Itertools, chain};
use serde::Serialize;
use serde_json::{Value, json};

use super::parameter_table::{self, KEYS, ParameterTable};
use super::{columns, to_json};
use crate::model::Read;

/// A wider table is split into blocks of columns.
const LINE: usize = 120;
const GAP: usize = 2;
/// Parameters with more bytes of JSON are left to `--json`.
const SHOWN_BYTES: usize = 8000;

/// Shows the parameters or, if they are too many, names the `options` that give them.
pub fn unless_huge(
    title: &str,
    parameters: &impl Serialize,
    options: &str,
    read: Option<&Read>,
) -> String {
    within_room(title, &json!({"parameters": parameters}), "parameters", options, read)
}

/// Shows the parameters of a command that has `--save`.
pub fn savable(parameters: &impl Serialize, read: Option<&Read>) -> String {
    unless_huge("Parameters", parameters, "--save FILE or --json", read)
}

/// The witness about a set is the whole of its answer, so it is shown at any size.
pub fn witness(parameters: &impl Serialize, is_limit: bool, read: Option<&Read>) -> String {
    let title = if is_limit { "Witness, in the limit as it is scaled up" } else { "Witness" };
    titled(title, &json!({"parameters": parameters}), "parameters", read)
}

/// All the tables in the witness of a membership.
pub fn of_membership(witness: &Value, read: Option<&Read>) -> String {
    let title = |key: &str| key[..1].to_uppercase() + &key[1..].replace('_', " ");
    KEYS.iter().map(|key| within_room(&title(key), witness, key, "--json", read)).collect()
}

fn within_room(
    title: &str,
    holder: &Value,
    key: &str,
    options: &str,
    read: Option<&Read>,
) -> String {
    if to_json(&holder[key]).len() > SHOWN_BYTES {
        return format!("\n{title}: too many to show; use {options}");
    }
    titled(title, holder, key, read)
}

fn titled(title: &str, holder: &Value, key: &str, read: Option<&Read>) -> String {
    let table = parameter_table::of(holder, key, read.map_or(&[], |read| &read.variables));
    let shown = |table: ParameterTable| format!("\n{title} ({}):\n{}", table.view, aligned(&table));
    table.map(shown).unwrap_or_default()
}

/// Sets the labels flush left and the numbers flush right. Each block of columns repeats the labels.
pub fn aligned(table: &ParameterTable) -> String {
    // A name from a quoted cell may hold a line break.
    let printable = |cell: &String| cell.replace(char::is_control, " ");
    let lines = chain!([&table.header], &table.rows);
    let lines = lines.map(|line| line.iter().map(printable).collect_vec()).collect_vec();
    let widest = |column: usize| lines.iter().map(|line| width(&line[column])).max().unwrap_or(0);
    let label_width = widest(0);
    let widths = (1..table.header.len()).map(|column| GAP + widest(column)).collect_vec();

    let padding = |cell: &str, room: usize| " ".repeat(room - width(cell));
    let line = |cells: &[String], block: Range<usize>| {
        let entries = block.map(|at| padding(&cells[at + 1], widths[at]) + &cells[at + 1]).join("");
        format!("  {}{}{entries}", cells[0], padding(&cells[0], label_width)).trim_end().to_owned()
    };
    let room = LINE.saturating_sub(GAP + label_width);
    let blocks = columns::blocks(&widths.iter().map(|&at| at as f64).collect_vec(), room as f64);
    let block = |block: Range<usize>| lines.iter().map(|at| line(at, block.clone())).join("\n");
    blocks.into_iter().map(block).join("\n\n")
}

/// The number of columns of a terminal that a text fills.
fn width(text: &str) -> usize {
    let of_character = |character| match character {
        // These accents combine with the letter before them.
        '\u{300}'..='\u{36f}' => 0,
        // The characters of Chinese, Japanese and Korean are twice as wide.
        '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}' => 2,
        _ => 1,
    };
    text.chars().map(of_character).sum()
}
