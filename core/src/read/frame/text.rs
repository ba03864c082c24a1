//! Text and CSV as a frame.

use std::io::BufRead;

use itertools::Itertools;

use super::headings::Headings;
use super::lines::{Lines, Splitter, is_comment, without_remark};
use super::separator::separator;
use super::{BATCH, Frame, Origin, Row, Rows, ftable};
use crate::error::Result;
use crate::limits;

pub(super) fn frame<'a>(input: impl BufRead + 'a, header: Option<bool>) -> Result<Frame<'a>> {
    let mut lines = Lines::new(input);
    if ftable::begins(lines.peek(BATCH)?) {
        return ftable::frame(lines.peek(1 << limits::TABLE_BITS)?);
    }
    let first = lines.peek(BATCH)?;
    // A single tuple is left as it is, since it may be a list of weights rather than a state.
    let tuples = first.iter().flat_map(|(_, line)| line.split('(').skip(1).filter_map(joined));
    let has_tuples = tuples.count() > 1;
    let mut filled = first.iter().map(|(_, line)| line.trim()).filter(|line| !line.is_empty());
    let quoted = filled.next_back().is_some_and(|line| line.starts_with('"'));
    let separator = separator(first, has_tuples);
    let splitter = Splitter::new(separator);
    let mut records = Records { lines, splitter, separator, has_tuples };

    let mut sample = Rows::new("line");
    while sample.len() < BATCH && records.push(&mut sample, |_, _| true)? {}
    // Runs of tabs that only align the columns do not mark empty cells, except at a line's start.
    let widths = sample.iter().filter(|row| row.filled().count() > 1).map(|row| row.len());
    let is_aligned = separator == b'\t' && widths.dedup().nth(1).is_some();
    // A sheet may also have empty columns after its last one.
    let trailing = |row: Row| row.cells().rev().take_while(|cell| cell.text.is_empty()).count();
    let width = sample.iter().map(|row| row.len() - trailing(row)).max().unwrap_or(0);
    let is_cell = move |column: usize, text: &str| {
        !text.is_empty() || column == 0 || (column < width && !is_aligned)
    };
    let sample = retained(&sample, 0, is_cell);

    let Headings { rows: headings, header, across } =
        Headings::of(&sample, separator, quoted, header)?;
    // A sheet's empty columns come out as separators with nothing between them.
    let mut used = header.iter().map(|name| !name.is_empty()).collect_vec();
    for (column, cell) in sample.iter().skip(headings).flat_map(|row| row.cells().enumerate()) {
        used.resize(used.len().max(column + 1), false);
        used[column] |= !cell.text.is_empty();
    }
    let header = header.into_iter().zip(&used).filter(|(_, used)| **used).map(|(name, _)| name);
    let header = header.collect();
    let keeps = move |column: usize, text: &str| {
        is_cell(column, text) && (!text.is_empty() || used.get(column) == Some(&true))
    };
    let frame = Frame::bare(Origin::Text(separator), retained(&sample, headings, &keeps));
    Frame { header, across, quoted, ..frame }.fed_by(move |rows| records.push(rows, &keeps))
}

/// The rows after the first `skipped`, with the cells that `keeps` takes by their column and text.
fn retained(rows: &Rows, skipped: usize, keeps: impl Fn(usize, &str) -> bool) -> Rows {
    let mut kept = Rows::new("line");
    for row in rows.iter().skip(skipped) {
        let cells = row.cells().enumerate().filter(|(column, cell)| keeps(*column, cell.text));
        kept.push(row.place.number, cells.map(|(_, cell)| cell.text));
    }
    let start = skipped.checked_sub(1).map_or(0, |last| rows.row(last).place.number);
    kept.blank_lines = rows.blank_lines.iter().copied().filter(|&line| line > start).collect();
    kept.doubtful_comment = rows.doubtful_comment.filter(|&line| line > start);
    kept
}

/// The lines that hold cells.
struct Records<R> {
    lines: Lines<R>,
    splitter: Splitter,
    separator: u8,
    has_tuples: bool,
}

impl<R: BufRead> Records<R> {
    /// Adds the next record to `rows`, with the cells that `keeps` takes. Returns false at the end.
    fn push(&mut self, rows: &mut Rows, keeps: impl Fn(usize, &str) -> bool) -> Result<bool> {
        while let Some((number, mut line)) = self.lines.next()? {
            let is_delimited = || self.separator != b' ' && line.contains(self.separator as char);
            if is_comment(&line) {
                if line.chars().nth(1).is_some_and(char::is_alphanumeric) && is_delimited() {
                    rows.doubtful_comment = Some(number);
                }
                continue;
            }
            // pandas writes a missing value that is alone in its row as `""`.
            let is_blank = line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c));
            if is_blank && line != "\"\"" {
                rows.blank_lines.extend(is_delimited().then_some(number));
                continue;
            }
            if self.has_tuples {
                let piece = |piece: &str| joined(piece).unwrap_or_else(|| piece.into());
                line = line.split('(').map(piece).join("(");
            }
            let record =
                self.splitter.split(number, without_remark(&line), || self.lines.next())?;
            if record.is_clean() {
                rows.push_joined(number, record.text, record.ends);
                return Ok(true);
            }
            let mut cells = record.cells();
            cells.resize(cells.len().max(1), "");
            let cells = cells.into_iter().enumerate().filter(|&(column, text)| keeps(column, text));
            rows.push(number, cells.map(|(_, text)| text));
            return Ok(true);
        }
        Ok(false)
    }
}

/// Turns `0,1,1)…` into `011)…`, so that the commas of a state `(0,1,1)` do not separate cells.
fn joined(piece: &str) -> Option<String> {
    let (list, rest) = piece.split_once(')')?;
    let digits = list.split(',').map(str::trim).collect_vec();
    let are_bits = digits.iter().all(|digit| ["0", "1"].contains(digit));
    are_bits.then(|| format!("{}){rest}", digits.concat()))
}
