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
use crate::error::{Error, Result, refuse_if};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Read, Variable};
use columns::Block;

/// Some hyperplanes, from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrangement {
    /// The planes, each a row a₁ … aₙ b of coefficients and a constant.
    pub planes: Vec<Vec<Rational>>,
    /// The number of sliced edges that a heading `n k edges` gives.
    pub stated: Option<usize>,
    /// Whether the constant was in a column named `rhs`. If so, it has been negated, and each plane is
    /// a·x + b = 0 whatever other convention the user gives.
    pub had_rhs: bool,
    /// The names of the coefficients, as variables with the levels −1 and 1.
    pub read: Read,
    /// The heading of the column of constants, if it is no usual name for them.
    #[doc(hidden)]
    pub odd_constant: Option<String>,
}

/// Arrangements of the same planes are equal, however their files were written.
impl PartialEq for Arrangement {
    fn eq(&self, other: &Self) -> bool {
        (&self.planes, self.stated) == (&other.planes, other.stated)
    }
}

/// A row of numbers, with its place in the source.
struct Row {
    place: Place,
    entries: Vec<Rational>,
}

/// A row `n k` or `n k edges` above the planes.
struct Heading {
    dimension: usize,
    planes: usize,
    edges: Option<usize>,
}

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
        refuse_if!(*options != usable, "planes take only --columns, --header and --no-header");
        self.named(|| {
            let bytes = self.bytes()?;
            let (frames, stray) = match &bytes {
                Some(bytes) if !is_array(bytes) => {
                    let text = bounded_text(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
                    (frames_of_text(&text, options.header)?, lines::stray_plane(&text))
                }
                Some(bytes) => (vec![whole(Frame::read(&bytes[..], None)?)?], None),
                None => (vec![whole(self.frame(None)?)?], None),
            };
            let mut all = arrangements(&frames, central, options)?;
            all.last_mut().expect("there are planes").read.warnings.extend(stray);
            Ok(all)
        })
    }
}

/// The frame with all its rows at hand, if it is a matrix within the limits.
fn whole(mut frame: Frame) -> Result<Frame> {
    frame.load(usize::MAX, limits::PLANE_ENTRIES + 1)?;
    limits::check("the number of entries", frame.rows.cell_count(), 0, limits::PLANE_ENTRIES)?;
    limits::check("the number of axes of an array of planes", frame.shape.len().max(2), 2, 2)?;
    refuse_if!(frame.shape.len() == 1, "planes are the rows of a matrix, and this is a flat list");
    Ok(frame)
}

fn frames_of_text<'a>(text: &str, header: Option<bool>) -> Result<Vec<Frame<'a>>> {
    let text = planes_of_json(text).unwrap_or(text);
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
    let mark_warning =
        frames.first().and_then(|frame| numbers.check_marks(frame.origin, false).err());

    // A blank line may follow a heading, which then forms a block of its own and is joined to the next.
    let mut joined: Vec<Block> = Vec::new();
    for mut block in blocks.into_iter().filter(|block| !block.rows.is_empty()) {
        let first = &block.rows[0];
        let fits = |heading: Heading| width(heading.dimension, central) == first.entries.len();
        let is_heading = |above: &mut Block| match &above.rows[..] {
            [only] => heading_above(only, first).is_some_and(fits),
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
    for mut block in joined {
        block.warnings.extend(mark_warning.iter().map(Error::to_string));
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
                warnings: block.warnings.clone(),
                ..Read::default()
            };
            let (had_rhs, odd_constant) = (block.has_rhs, block.odd_constant.clone());
            arrangements.push(Arrangement { planes, stated, had_rhs, read, odd_constant });
        }
    }
    refuse_if!(arrangements.is_empty(), "there are no planes: no line is a row of numbers");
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

/// The number of entries in the row of a plane.
fn width(dimension: usize, central: bool) -> usize {
    dimension.saturating_add(usize::from(!central))
}

/// The row as a heading, if it is two or three natural numbers.
fn as_heading(row: &Row) -> Option<Heading> {
    let natural = |entry: &Rational| usize::try_from(&entry.0).ok();
    match row.entries.iter().map(natural).collect::<Option<Vec<_>>>()?[..] {
        [dimension, planes] => Some(Heading { dimension, planes, edges: None }),
        [dimension, planes, edges] => Some(Heading { dimension, planes, edges: Some(edges) }),
        _ => None,
    }
}

/// The row as a heading, if its length shows that it is not a plane like the `next` row.
fn heading_above(row: &Row, next: &Row) -> Option<Heading> {
    as_heading(row).filter(|_| row.entries.len() != next.entries.len())
}

/// Takes from `rows` the planes under a heading, with the number of edges that the heading states.
/// Without a heading, it takes all the rows.
fn next_arrangement(
    rows: &mut &[Row],
    central: bool,
    has_headings: bool,
) -> Result<(Vec<Vec<Rational>>, Option<usize>)> {
    let (first, rest) = rows.split_first().expect("there is a row");
    let refuse = |cause: String| Err(first.place.error(cause));
    let mut own = std::mem::take(rows);
    let mut stated = None;
    let heading = rest.first().and_then(|next| heading_above(first, next));
    if let Some(Heading { dimension: n, planes: k, edges }) = heading {
        let entries = rest[0].entries.len();
        let found = rest.iter().take_while(|row| row.entries.len() == entries).count();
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
        (own, *rows) = rest.split_at(k);
        stated = edges;
    } else if has_headings
        && let Some(Heading { dimension: n, planes: k @ 1.., edges }) = as_heading(first)
        && (width(n, central), k) == (first.entries.len(), rest.len())
    {
        let form = if edges.is_some() { "n k edges" } else { "n k" };
        return refuse(format!(
            "this row may be a plane or a heading `{form}`; move a plane down, or delete a heading"
        ));
    }
    let above = own[0].entries.len();
    if let Some(Row { place, entries }) = own.iter().find(|row| row.entries.len() != above) {
        let cause = format!("the row has {} entries, but those above have {above}", entries.len());
        return Err(place.error(cause));
    }
    let constant = central.then(Rational::default);
    let plane = |row: &Row| row.entries.iter().chain(&constant).cloned().collect();
    Ok((own.iter().map(plane).collect(), stated))
}
