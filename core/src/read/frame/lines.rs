//! Lines of text, and the cells in them.

use std::collections::VecDeque;
use std::io::BufRead;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::cell::{Cell, Place, starts_with_formula_error};
use super::unreadable;
use crate::error::{Result, refuse_if};
use crate::limits;
use crate::read::size::{check_bytes, check_text};

/// A line with its number.
pub(super) type Line = (usize, String);

/// After the first lines, only a line with more bytes than this is checked against the limits.
const SHORT: usize = 1 << 16;

/// Lines that end in CR, LF or both.
pub(super) struct Lines<R> {
    input: R,
    count: usize,
    after_return: bool,
    /// Lines that `peek` has read and `next` has not yet returned.
    ahead: VecDeque<Line>,
}

impl<R: BufRead> Lines<R> {
    pub fn new(input: R) -> Self {
        Self { input, count: 0, after_return: false, ahead: VecDeque::new() }
    }

    /// The next `count` lines, or as many as there are, without consuming them.
    pub fn peek(&mut self, count: usize) -> Result<&[Line]> {
        while self.ahead.len() < count
            && let Some(line) = self.read(0)?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.make_contiguous())
    }

    pub fn next(&mut self) -> Result<Option<Line>> {
        self.ahead.pop_front().map_or_else(|| self.read(SHORT), |line| Ok(Some(line)))
    }

    /// Reads a line, and checks it against the limits if it is longer than `unchecked` bytes.
    fn read(&mut self, unchecked: usize) -> Result<Option<Line>> {
        let mut bytes = Vec::new();
        loop {
            let buffer = self.input.fill_buf().map_err(unreadable)?;
            if std::mem::take(&mut self.after_return) && buffer.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            } else if buffer.is_empty() && bytes.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let part = &buffer[..end.unwrap_or(buffer.len())];
            let is_complete = end.is_some() || buffer.is_empty();
            bytes.extend_from_slice(part);
            check_bytes(bytes.len())?;
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if is_complete {
                break;
            }
        }
        refuse_if!(
            memchr::memchr(0, &bytes).is_some(),
            "this is not a text or .npy file; save the table as CSV"
        );
        self.count += 1;
        let line = String::from_utf8(bytes).expect("the decoder gives UTF-8");
        if line.len() > unchecked {
            check_text(&line, self.count, limits::FILE_ENTRIES)?;
        }
        Ok(Some((self.count, line)))
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with("```") || (line.starts_with('#') && !starts_with_formula_error(line))
}

/// A line of numbers without its trailing `# remark`. Other lines keep their `#`, since a header may
/// hold `# of cases`, and a damaged cell `#N/A` or `####`.
pub(super) fn without_remark(line: &str) -> &str {
    let data = line.split_once('#').filter(|(_, remark)| remark.starts_with(' '));
    let data = data.map(|(data, _)| data).filter(|data| data.ends_with([' ', '\t']));
    let is_plain = |data: &&str| {
        !data.contains(char::is_alphabetic) && data.matches('"').count().is_multiple_of(2)
    };
    data.filter(is_plain).map_or(line, str::trim_end)
}

/// The cells of a line, one after another and without their quotes.
pub(in crate::read) struct Record<'a> {
    pub text: &'a str,
    /// Where each cell ends.
    pub ends: &'a [usize],
    is_spaced: bool,
}

impl<'a> Record<'a> {
    /// Whether no cell is empty and [`cells`](Self::cells) would neither trim nor drop anything. It
    /// uses `&` rather than `&&`, because branches on the labels would be mispredicted.
    pub fn is_clean(&self) -> bool {
        let is_inner = |at: usize| {
            let byte = self.text.as_bytes().get(at).copied().unwrap_or(0);
            byte.is_ascii_graphic() & (byte != b'"') & (byte != b':') & (byte != b'=')
        };
        let check = |(start, is_clean): (usize, bool), &end: &usize| {
            (end, is_clean & (start < end) & is_inner(start) & is_inner(end.wrapping_sub(1)))
        };
        self.ends.iter().fold((0, true), check).1
    }

    pub fn cells(&self) -> Vec<&'a str> {
        let mut start = 0;
        let cells = self.ends.iter().map(|&end| {
            // A space before a quote keeps CSV from seeing it.
            self.text[std::mem::replace(&mut start, end)..end].trim().trim_matches('"')
        });
        let mut cells: Vec<&str> = cells.collect();
        if self.is_spaced {
            // As in `p011 = 3` and `011: 3`.
            cells.iter_mut().for_each(|cell| *cell = cell.trim_end_matches(':'));
            cells.retain(|cell| !["", "="].contains(cell));
        }
        cells
    }
}

/// Cuts lines into cells as CSV does, at a separator that may be white space.
pub(in crate::read) struct Splitter {
    separator: u8,
    reader: csv_core::Reader,
    text: Vec<u8>,
    ends: Vec<usize>,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        // R's `write.table` writes a quote inside quotes as `\"`.
        let escape = b" \t".contains(&separator).then_some(b'\\');
        let reader = ReaderBuilder::new().delimiter(separator).escape(escape).build();
        Self { separator, reader, text: Vec::new(), ends: Vec::new() }
    }

    /// The cells of a line. If it ends inside quotes, `more` gives the lines that continue it.
    pub fn split(
        &mut self,
        number: usize,
        line: &str,
        mut more: impl FnMut() -> Result<Option<Line>>,
    ) -> Result<Record<'_>> {
        let (mut bytes, mut cells) = (0, 0);
        let mut is_whole = self.feed(line, &mut bytes, &mut cells);
        while !is_whole {
            check_bytes(bytes)?;
            let unclosed = || Place::line(number).error("a quote opens here, and is never closed");
            is_whole = self.feed(&more()?.ok_or_else(unclosed)?.1, &mut bytes, &mut cells);
        }
        let text = str::from_utf8(&self.text[..bytes]).expect("only ASCII was taken out");
        Ok(Record { text, ends: &self.ends[..cells], is_spaced: self.separator == b' ' })
    }

    /// Adds a line to a record that has so many `bytes` and `cells`. Returns whether the record ends.
    fn feed(&mut self, line: &str, bytes: &mut usize, cells: &mut usize) -> bool {
        let spaced = (self.separator == b' ').then(|| with_plain_spaces(line));
        let line = spaced.as_deref().unwrap_or(line);
        self.text.resize(self.text.len().max(*bytes + line.len() + 2), 0);
        self.ends.resize(self.ends.len().max(*cells + line.len() + 2), 0);
        // The CSV reader would take an empty input for the end of the file.
        let mut parts = [line, "\n"].into_iter().filter(|part| !part.is_empty());
        parts.any(|part| {
            let (text, ends) = (&mut self.text[*bytes..], &mut self.ends[*cells..]);
            let (result, _, length, count) = self.reader.read_record(part.as_bytes(), text, ends);
            *bytes += length;
            *cells += count;
            result == ReadRecordResult::Record
        })
    }
}

/// Turns all white space into plain spaces. `12,5 %` and the date `8. Jan` each stay one cell, though
/// `001 8-Jan` is two.
fn with_plain_spaces(line: &str) -> String {
    let line = line.trim().replace(char::is_whitespace, " ").replace(" %", "%");
    let is_date = line.split_once(' ').is_some_and(|(first, _)| {
        (first.ends_with('.') || line.contains(':'))
            && Cell::of(first).width() == 0
            && Cell::of(&line).is_date()
    });
    if is_date { format!("\"{line}\"") } else { line }
}
