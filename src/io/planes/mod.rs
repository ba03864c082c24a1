//! Arrangements of hyperplanes, as papers and programs write them.

mod brackets;
mod lines;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::size::{bounded_text, check_text};
use super::table::starts_with_formula_error;
use crate::{Error, Rational, Result, limits};

/// Some hyperplanes, from a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arrangement {
    /// Rows a₁ … aₙ b.
    pub planes: Vec<Vec<Rational>>,
    /// The number of sliced edges that a heading `n k edges` gives.
    pub stated: Option<usize>,
}

/// A row's numbers, with its line.
type Row = (usize, Vec<Rational>);

/// Reads one arrangement or more, in any layout of `docs/slicing.md`. With `central`, the rows have no
/// constant, and each gets a 0.
///
/// # Errors
/// If a row is damaged or has another length than its neighbours, or if there is none.
pub fn read_planes(bytes: &[u8], central: bool) -> Result<Vec<Arrangement>> {
    let text = bounded_text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = planes_of_json(&text).unwrap_or(&text);
    check_text(text, limits::PLANE_ENTRIES)?;
    let opens = |line: &&str| has_numbers(line) || line.trim_end().ends_with(['[', '{']);
    let blocks = match text.lines().map(without_comment).find(opens) {
        Some(line) if line.contains(brackets::OPENING) => brackets::blocks(text)?,
        _ => lines::blocks(text)?,
    };
    // A blank line may follow a heading.
    let blocks =
        blocks.into_iter().filter(|block| !block.is_empty()).coalesce(
            |first, second| match heading(&first[0], &second[0]).filter(|_| first.len() == 1) {
                Some((n, ..)) if width(n, central) == second[0].1.len() => {
                    Ok([first, second].concat())
                }
                _ => Err((first, second)),
            },
        );
    let mut arrangements = Vec::new();
    for block in blocks {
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
    fn under<'a>(key: &str, text: &'a str) -> Option<&'a str> {
        Some(serde_json::from_str::<BTreeMap<String, &RawValue>>(text).ok()?.get(key)?.get())
    }
    let certified = under("evidence", text).and_then(|evidence| under("planes", evidence));
    certified.or_else(|| under("planes", text))
}

fn error(line: usize, cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("line {line}: {cause}"))
}

fn without_comment(line: &str) -> &str {
    let is_comment = |&(at, _): &(usize, char)| {
        let (before, rest) = line.split_at(at);
        let apart = !before.ends_with(|c: char| !c.is_whitespace());
        (rest.starts_with('#') && !starts_with_formula_error(rest))
            || (apart && ["//", "%", "```"].iter().any(|mark| rest.starts_with(mark)))
    };
    line.char_indices().find(is_comment).map_or(line, |(at, _)| &line[..at])
}

/// Whether a line is mostly numbers. A damaged row must not pass for a title, or a plane would be lost.
fn has_numbers(line: &str) -> bool {
    let is_number = |word: &&str| {
        let digits = word.trim_start_matches(['+', '-', '−', '–', '.', '$']);
        digits.starts_with(|c: char| c.is_ascii_digit() || c == '#') || word.parse::<f64>().is_ok()
    };
    let words = line.split(|c: char| c.is_whitespace() || ",;&|[]{}()\"'\\".contains(c));
    let words = words.filter(|word| !["", "="].contains(word)).collect_vec();
    let numbers = words.iter().copied().filter(is_number).count();
    2 * numbers + usize::from(words.first().is_some_and(is_number)) > words.len()
}

fn number(line: usize, word: &str) -> Result<Rational> {
    let word = word.trim_matches(['"', '\'', '$']).replace(['−', '–'], "-");
    word.parse().map_err(|cause| error(line, cause))
}

fn width(dimension: usize, central: bool) -> usize {
    dimension.saturating_add(usize::from(!central))
}

/// The numbers of a row that could be `n k edges` or `n k`.
fn counts((_, row): &Row) -> Option<(usize, usize, Option<usize>)> {
    let counts: Vec<usize> =
        row.iter().map(|entry| usize::try_from(&entry.0)).try_collect().ok()?;
    (2..=3).contains(&counts.len()).then(|| (counts[0], counts[1], counts.get(2).copied()))
}

/// The same if the row cannot be a plane beside the `next`.
fn heading(row: &Row, next: &Row) -> Option<(usize, usize, Option<usize>)> {
    counts(row).filter(|_| row.1.len() != next.1.len())
}

/// Takes the rows under a heading, or else all of them.
fn next_arrangement(rows: &mut &[Row], central: bool) -> Result<Arrangement> {
    let (first, rest) = rows.split_first().expect("there is a row");
    let refuse = |cause: String| Err(error(first.0, cause));
    let (mut own, mut stated) = (std::mem::take(rows), None);
    if let Some((n, k, edges)) = rest.first().and_then(|next| heading(first, next)) {
        let entries = rest[0].1.len();
        let found = rest.iter().take_while(|row| row.1.len() == entries).count();
        if entries != width(n, central) {
            let hint = if entries == n { "; for rows with no constant, add --central" } else { "" };
            return refuse(format!(
                "the heading gives dimension {n}, but the rows have {entries} entries{hint}"
            ));
        }
        if found != k {
            return refuse(format!(
                "the heading gives {k} planes, but {found} rows of {entries} entries follow"
            ));
        }
        ((own, *rows), stated) = (rest.split_at(k), edges);
    } else if let Some((n, k @ 1.., edges)) = counts(first)
        && (width(n, central), k) == (first.1.len(), rest.len())
    {
        let form = if edges.is_some() { "n k edges" } else { "n k" };
        return refuse(format!(
            "this row may be a plane or a heading `{form}`; move a plane down, or delete a heading"
        ));
    }
    let entries = own[0].1.len();
    if let Some((line, row)) = own.iter().find(|row| row.1.len() != entries) {
        return Err(error(
            *line,
            format!("the row has {} entries, but those above have {entries}", row.len()),
        ));
    }
    let plane =
        |(_, row): &Row| row.iter().cloned().chain(central.then(Rational::default)).collect();
    Ok(Arrangement { planes: own.iter().map(plane).collect(), stated })
}
