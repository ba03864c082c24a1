//! Arrangements of hyperplanes, as papers and programs write them.

mod brackets;
mod columns;
mod lines;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::value::RawValue;

use super::frame::{Frame, Numbers, Origin, Place, is_array, starts_with_formula_error};
use super::size::{bounded_text, check_text};
use super::{ReadOptions, Source};
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Read, Variable};
use columns::Block;

/// Some hyperplanes, from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrangement {
    /// Rows a₁ … aₙ b.
    pub planes: Vec<Vec<Rational>>,
    /// The number of sliced edges that a heading `n k edges` gives.
    pub stated: Option<usize>,
    /// Whether the constant was in a column named `rhs`. The rows then mean a·x + b = 0, whatever else
    /// the user says of them.
    pub had_rhs: bool,
    /// The names of the coefficients, as variables with the levels −1 and 1.
    pub read: Read,
}

/// The same planes are equal however they were written.
impl PartialEq for Arrangement {
    fn eq(&self, other: &Self) -> bool {
        (&self.planes, self.stated) == (&other.planes, other.stated)
    }
}

/// A row's numbers, with its place.
type Row = (Place, Vec<Rational>);

impl Source<'_> {
    /// Reads one arrangement or more, in any layout of `docs/slicing.md`. With `central`, the rows have
    /// no constant, and each gets a 0. Of the options, `columns` and `header` apply.
    ///
    /// # Errors
    /// If a row is damaged or has another length than its neighbours, or if there is none.
    pub fn planes(self, central: bool, options: &ReadOptions) -> Result<Vec<Arrangement>> {
        let usable = ReadOptions {
            columns: options.columns.clone(),
            header: options.header,
            ..ReadOptions::default()
        };
        if *options != usable {
            return Err(Error::Input(
                "planes take only --columns, --header and --no-header".into(),
            ));
        }
        self.named(|| {
            let bytes = self.bytes()?;
            let frames = match &bytes {
                Some(bytes) if !is_array(bytes) => frames_of_text(bytes, options.header)?,
                Some(bytes) => vec![whole(Frame::read(&bytes[..], None)?)?],
                None => vec![whole(self.frame(None)?)?],
            };
            arrangements(&frames, central, options)
        })
    }
}

fn whole(mut frame: Frame) -> Result<Frame> {
    frame.load(usize::MAX, limits::PLANE_ENTRIES + 1)?;
    limits::check("the number of entries", frame.rows.cells(), 0, limits::PLANE_ENTRIES)?;
    limits::check("the number of axes of an array of planes", frame.shape.len().max(2), 2, 2)?;
    if frame.shape.len() == 1 {
        return Err(Error::Input(
            "planes are the rows of a matrix, and this is a flat list".into(),
        ));
    }
    Ok(frame)
}

fn frames_of_text<'a>(bytes: &[u8], header: Option<bool>) -> Result<Vec<Frame<'a>>> {
    let text = bounded_text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
    let text = planes_of_json(&text).unwrap_or(&text);
    check_text(text, 1, limits::PLANE_ENTRIES)?;
    let opens = |line: &&str| has_numbers(line) || line.trim_end().ends_with(['[', '{']);
    let is_matrix = |line: &str| line.split_whitespace().next().is_some_and(lines::is_matrix_label);
    match text.lines().map(without_comment).find(opens) {
        Some(line) if line.contains(brackets::OPENING) && !is_matrix(line) => {
            brackets::frames(text)
        }
        _ => lines::frames(text, header),
    }
}

fn arrangements(
    frames: &[Frame],
    central: bool,
    options: &ReadOptions,
) -> Result<Vec<Arrangement>> {
    let mut numbers = Numbers::default();
    let blocks = frames.iter().map(|frame| columns::block(frame, central, options, &mut numbers));
    let blocks: Vec<Block> = blocks.try_collect()?;
    numbers.check_marks(Origin::Structured, false)?;
    let marks = frames.first().and_then(|frame| numbers.check_marks(frame.origin, false).err());

    // A blank line may follow a heading.
    let mut joined: Vec<Block> = Vec::new();
    for mut block in blocks.into_iter().filter(|block| !block.rows.is_empty()) {
        let is_heading = |above: &mut Block| match &above.rows[..] {
            [only] => heading(only, &block.rows[0])
                .is_some_and(|(n, ..)| width(n, central) == block.rows[0].1.len()),
            _ => false,
        };
        let heading = joined.pop_if(is_heading);
        block.rows.splice(..0, heading.into_iter().flat_map(|heading| heading.rows));
        joined.push(block);
    }
    // Every row of an array or a data frame is a plane.
    let has_headings =
        frames.iter().all(|frame| frame.origin != Origin::Memory && frame.shape.is_empty());
    let mut arrangements = Vec::new();
    for block in joined {
        let mut rest = &block.rows[..];
        while !rest.is_empty() {
            let (planes, stated) = next_arrangement(&mut rest, central, has_headings)?;
            let variable = |at: usize| {
                let name = block.names.get(at).cloned().unwrap_or_else(|| format!("a{}", at + 1));
                Variable { name, levels: vec!["-1".into(), "1".into()] }
            };
            let read = Read {
                variables: (0..planes[0].len().saturating_sub(1)).map(variable).collect(),
                total: Rational(planes.len().into()),
                skipped: block.skipped.clone(),
                warnings: block
                    .warnings
                    .iter()
                    .cloned()
                    .chain(marks.iter().map(Error::to_string))
                    .collect(),
                ..Read::default()
            };
            arrangements.push(Arrangement { planes, stated, had_rhs: block.has_rhs, read });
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

/// Takes the planes under a heading, with the edges that it states, or else all of them.
fn next_arrangement(
    rows: &mut &[Row],
    central: bool,
    has_headings: bool,
) -> Result<(Vec<Vec<Rational>>, Option<usize>)> {
    let (first, rest) = rows.split_first().expect("there is a row");
    let refuse = |cause: String| Err(first.0.error(cause));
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
    } else if has_headings
        && let Some((n, k @ 1.., edges)) = counts(first)
        && (width(n, central), k) == (first.1.len(), rest.len())
    {
        let form = if edges.is_some() { "n k edges" } else { "n k" };
        return refuse(format!(
            "this row may be a plane or a heading `{form}`; move a plane down, or delete a heading"
        ));
    }
    let entries = own[0].1.len();
    if let Some((place, row)) = own.iter().find(|row| row.1.len() != entries) {
        return Err(place
            .error(format!("the row has {} entries, but those above have {entries}", row.len())));
    }
    let plane =
        |(_, row): &Row| row.iter().cloned().chain(central.then(Rational::default)).collect();
    Ok((own.iter().map(plane).collect(), stated))
}
