//! Arrangements of hyperplanes, as papers and programs write them.

use itertools::Itertools;
use serde_json::value::RawValue;
use std::collections::BTreeMap;

use super::decode;
use crate::{Error, Rational, Result};

/// Some hyperplanes, from a file.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arrangement {
    /// Rows a₁ … aₙ b.
    pub planes: Vec<Vec<Rational>>,
    /// The number of sliced edges that a heading `n k edges` gives.
    pub stated: Option<usize>,
}

/// A row's numbers, with its line.
type Row = (usize, Vec<Rational>);

fn error(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("line {line}: {cause}"))
}

/// Reads one arrangement or more. With `central`, the rows have no constant, and each gets a 0.
///
/// `docs/slicing.md` describes the layouts.
///
/// # Errors
/// If a row is damaged or has another length than its neighbours, or if there is none.
pub fn read_planes(bytes: &[u8], central: bool) -> Result<Vec<Arrangement>> {
    let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    let mut arrangements = Vec::new();
    for block in blocks(planes_of_json(&text).unwrap_or(&text))? {
        let mut rest = &block[..];
        while !rest.is_empty() {
            arrangements.push(next_arrangement(&mut rest, central)?);
        }
    }
    if arrangements.is_empty() {
        return Err(Error::Input("there are no planes: no line is a row of numbers".into()));
    }
    Ok(arrangements)
}

/// The list `planes` of an answer or of a certificate.
fn planes_of_json(text: &str) -> Option<&str> {
    let keys: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let own = || keys.get("planes").map(|planes| planes.get());
    keys.get("evidence").and_then(|evidence| planes_of_json(evidence.get())).or_else(own)
}

/// The runs of rows between blank lines, titles and the ends of matrices.
fn blocks(text: &str) -> Result<Vec<Vec<Row>>> {
    let data = |line| {
        ["#", "//", "%", "```"].iter().fold(line, |line: &str, mark| {
            // A spreadsheet's `#VALUE!` is a damaged cell, and no comment.
            let is_cell = |at: usize| {
                at > 0
                    && line[..at].ends_with([',', ';', '\t'])
                    && line[at..].starts_with('#')
                    && !line[at + 1..].starts_with(' ')
            };
            line.find(mark).filter(|&at| !is_cell(at)).map_or(line, |at| &line[..at])
        })
    };
    let lines = text.lines().map(|line| (line.trim().is_empty(), data(line))).collect_vec();
    let bracketed =
        lines.iter().find(|line| has_numbers(line.1) || line.1.trim_end().ends_with(['[', '{']));
    let mut blocks = match bracketed.filter(|line| line.1.contains(['[', '{', '('])) {
        Some(_) => nested(lines.iter().map(|line| line.1))?,
        None => flat(&lines)?,
    };
    blocks.retain(|block| !block.is_empty());
    Ok(blocks)
}

fn is_number(word: &str) -> bool {
    word.trim_start_matches(['+', '-', '−', '–', '.']).starts_with(|c: char| c.is_ascii_digit())
}

/// Whether a line is mostly numbers. A damaged row must not pass for a title, or a plane would be lost.
fn has_numbers(line: &str) -> bool {
    let words = line.split(|c: char| c.is_whitespace() || ",;&|[]{}()\"'\\".contains(c));
    let words = words.filter(|word| !["", "="].contains(word)).collect_vec();
    let numbers = words.iter().filter(|word| is_number(word)).count();
    2 * numbers > words.len()
        || words.first().is_some_and(|first| is_number(first) && 2 * numbers == words.len())
}

fn number(line: usize, word: &str) -> Result<Rational> {
    word.trim_matches(['"', '\'', '$'])
        .replace(['−', '–'], "-")
        .parse()
        .map_err(|cause| error(line, cause))
}

/// Rows in brackets, as in JSON, Python, NumPy, Mathematica or MATLAB, whose rows may end at `;`.
fn nested<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Vec<Vec<Row>>> {
    let (mut blocks, mut row, mut depth, mut last) = (vec![Vec::new()], Vec::new(), 0_usize, 0);
    // The depth of the rows, and whether the line so far ends a list of numbers.
    let mut rows_at = 0;
    for (line, text) in (1..).zip(lines) {
        last = line;
        if depth == 0 && (text.trim().is_empty() || !text.contains(['[', '{', '('])) {
            if has_numbers(text) {
                return Err(error(line, "these numbers stand outside the brackets"));
            }
            blocks.push(Vec::new());
            continue;
        }
        for piece in text.split_inclusive(['[', '{', '(', ']', '}', ')', ';']) {
            let words = piece.trim_end_matches(['[', '{', '(', ']', '}', ')', ';']);
            let opens = piece.ends_with(['[', '{', '(']);
            // Before a bracket stand names, such as `planes =` or `np.array`.
            if depth > 0 && (!opens || has_numbers(words)) {
                for word in words.split([',', ' ', '\t']).filter(|word| !word.is_empty()) {
                    row.push(number(line, word)?);
                }
            }
            let closes = piece.ends_with([']', '}', ')']);
            if !row.is_empty() && (closes || piece.ends_with(';')) {
                rows_at = depth;
                blocks.last_mut().expect("there is a block").push((line, std::mem::take(&mut row)));
            } else if closes && depth + 1 == rows_at {
                blocks.push(Vec::new());
            }
            depth = (depth + usize::from(opens))
                .checked_sub(usize::from(closes))
                .ok_or_else(|| error(line, "a bracket closes that was not opened"))?;
        }
    }
    if depth > 0 {
        return Err(error(last, "the file ends inside a bracket"));
    }
    Ok(blocks)
}

/// A row a line. Each comes with whether it is blank, and without its comment.
fn flat(lines: &[(bool, &str)]) -> Result<Vec<Vec<Row>>> {
    let rows = || lines.iter().map(|line| line.1.trim()).filter(|line| has_numbers(line));
    // In `1 0,5` and `1;0,5` the comma is decimal; in `1, 0.5` and `1,0.5` it separates.
    let decimal_comma = rows().all(|line| {
        let words = line.split([' ', '\t', ';']).filter(|word| !word.is_empty()).collect_vec();
        let whole = |word: &&str| {
            !word.starts_with(',') && !word.ends_with(',') && word.matches(',').count() < 2
        };
        words.len() > 1 && words.iter().all(whole)
    });
    let (mut blocks, mut indexed) = (vec![Vec::new()], false);
    for (line, &(blank, text)) in (1..).zip(lines) {
        let cells = cells(text, decimal_comma);
        let filled =
            cells.iter().map(String::as_str).skip_while(|cell| cell.is_empty()).collect_vec();
        // pandas heads its index with nothing, and unnamed columns with their numbers.
        let numbered = blocks.iter().all(Vec::is_empty)
            && filled.len() > 2
            && (0..).zip(&filled).all(|(i, cell)| *cell == i.to_string());
        if numbered && filled.len() == cells.len() {
            return Err(error(
                line,
                "this row may be a plane or may number the columns; delete it, or write it as decimals",
            ));
        }
        if numbered || !has_numbers(text) {
            let names = ["", "plane", "index", "id", "i", "row", "no", "no."];
            if filled.len() > 2 {
                indexed = names.contains(&cells[0].to_lowercase().as_str());
            }
            if blank || !text.trim().is_empty() && !text.trim().starts_with('\\') {
                blocks.push(Vec::new());
            }
            continue;
        }
        // A label such as `H1:` is no entry.
        let skip = usize::from(indexed && cells.len() == filled.len() || filled[0].ends_with(':'));
        let entry = |cell: &&str| match cell.is_empty() {
            true => Err(error(line, "an entry is missing")),
            false => number(line, &cell.replace(',', ".")),
        };
        let entries = filled[skip..].iter().map(entry).try_collect()?;
        blocks.last_mut().expect("there is a block").push((line, entries));
    }
    Ok(blocks)
}

/// The cells of a line of text, CSV or a LaTeX table, up to the last that holds something.
fn cells(line: &str, decimal_comma: bool) -> Vec<String> {
    let line = line.trim_end().trim_end_matches(['\\', ';']);
    let marks = [';', '&', '|', ','].into_iter().filter(|&mark| mark != ',' || !decimal_comma);
    let Some(mark) = marks.into_iter().find(|&mark| line.contains(mark)) else {
        return line.split_whitespace().map(String::from).collect();
    };
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(mark as u8)
        .has_headers(false)
        .from_reader(line.as_bytes());
    let record = reader.records().flatten().next().unwrap_or_default();
    let mut cells = record.iter().map(|cell| cell.trim().to_owned()).collect_vec();
    while cells.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Takes the rows under a heading `n k edges` or `n k`, or else all of them.
fn next_arrangement(rows: &mut &[Row], central: bool) -> Result<Arrangement> {
    let (line, first) = &rows[0];
    let counts: Option<Vec<usize>> =
        first.iter().map(|entry| usize::try_from(&entry.0).ok()).collect();
    let constant = usize::from(!central);
    let next = rows.get(1).map(|row| row.1.len());
    let (size, stated) = match (counts.as_deref(), next) {
        (Some(&[n, k, ref stated @ ..]), Some(width))
            if stated.len() < 2 && width != first.len() =>
        {
            *rows = &rows[1..];
            let found = rows.iter().take_while(|row| row.1.len() == width).count();
            if width.checked_sub(constant) != Some(n) {
                let hint =
                    if width == n { "; for rows with no constant, add --central" } else { "" };
                return Err(error(
                    *line,
                    format!(
                        "the heading gives dimension {n}, but the rows have {width} entries{hint}"
                    ),
                ));
            }
            if found != k {
                return Err(error(
                    *line,
                    format!(
                        "the heading gives {k} planes, but {found} rows of {width} entries follow"
                    ),
                ));
            }
            (k, stated.first().copied())
        }
        (Some(&[n, k, ..]), Some(width))
            if n.checked_add(constant) == Some(width) && k == rows.len() - 1 && width <= 3 =>
        {
            return Err(error(
                *line,
                "this row may be a plane or a heading `n k edges`; delete it, or give the rows in brackets with it last",
            ));
        }
        _ => (rows.len(), None),
    };
    let own = rows.split_off(..size).expect("the rows were counted");
    let width = own[0].1.len();
    if let Some((line, row)) = own.iter().find(|row| row.1.len() != width) {
        return Err(error(
            *line,
            format!("the row has {} entries, but those above have {width}", row.len()),
        ));
    }
    let plane =
        |(_, row): &Row| row.iter().cloned().chain(central.then(Rational::default)).collect();
    Ok(Arrangement { planes: own.iter().map(plane).collect(), stated })
}
