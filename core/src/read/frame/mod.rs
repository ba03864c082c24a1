//! The one way from a source to a frame: a header, and rows of cells.
//!
//! A frame says what its source states, and nothing of what the cells mean. Tables, sets, data matrices,
//! truth tables and planes are views of it. It holds its first rows, from which a view tells the
//! layout. The later rows pass through in batches, so counting them takes no more memory.

mod array;
mod cell;
mod first_rows;
mod ftable;
mod headings;
mod json;
mod lines;
mod memory;
mod numbers;
mod rows;
mod separator;
mod text;

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) use cell::{Cell, Place, starts_with_formula_error};
pub(super) use first_rows::HEADER_OR_DATA;
pub(super) use headings::numbered;
pub(super) use json::unrounded;
pub(super) use lines::Splitter;
pub use memory::Columns;
pub(super) use numbers::Numbers;
pub(super) use rows::{Row, Rows};

use super::size::{check_text, read_whole, unreadable};
use crate::error::Result;
use crate::limits;

/// The number of rows from which a layout is told, and of the rows in each later batch.
pub(super) const BATCH: usize = 4096;

/// Adds the next row of a source, and tells whether there was one.
type Supply<'a> = Box<dyn FnMut(&mut Rows) -> Result<bool> + 'a>;

/// What kind of source a frame has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// Text whose cells this mark separates. A space stands for any white space.
    Text(u8),
    /// A list such as `{000, 011}`.
    Braces,
    /// JSON, or an `.npy` file.
    Structured,
    /// A program's own data.
    Memory,
}

/// A variable across the top of a cross-table, with its level in each of the last columns.
#[derive(Clone, serde::Deserialize)]
pub(super) struct Across {
    pub name: String,
    pub levels: Vec<String>,
}

pub(super) struct Frame<'a> {
    pub origin: Origin,
    /// The names of the columns. It is empty without a header, and an unnamed index has the name "".
    pub header: Vec<String>,
    pub across: Vec<Across>,
    /// The shape of an array, whose rows run along its first axis. It is empty for any other source.
    pub shape: Vec<usize>,
    /// Whether the source marks the first column as text.
    pub quoted: bool,
    pub rows: Rows,
    pub warnings: Vec<String>,
    /// The source of the rows that are not yet at hand, if there are any.
    rest: Option<Supply<'a>>,
    /// Whether the rows at hand are the first ones.
    at_start: bool,
    /// Whether a word such as `Total` began a row other than the last, and so is an ordinary level.
    total_is_level: bool,
}

impl<'a> Frame<'a> {
    /// The frame of a file, whose content tells its format. `header` is whether a text has a header,
    /// if the user has said.
    pub fn read(mut input: impl BufRead + 'a, header: Option<bool>) -> Result<Self> {
        let mut start = Vec::new();
        let mut magic = input.by_ref().take(super::npy::MAGIC.len() as u64);
        magic.read_to_end(&mut start).map_err(unreadable)?;
        let is_array = is_array(&start);
        let input = Cursor::new(start).chain(input);
        if is_array {
            return array::frame(read_whole(input)?);
        }
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoder = decoder.encoding(Some(encoding_rs::UTF_8)).bom_override(true);
        let mut text = BufReader::with_capacity(1 << 16, decoder.build(input));
        let start = text.fill_buf().map_err(unreadable)?;
        if matches!(start.trim_ascii_start().first(), Some(b'[' | b'{')) {
            let text = String::from_utf8(read_whole(text)?).expect("the decoder gives UTF-8");
            // A data matrix may have more entries than a table.
            check_text(&text, 1, limits::FILE_BYTES).and_then(|()| json::frame(&text))
        } else {
            text::frame(text, header)
        }
    }

    /// A frame whose rows are all at hand.
    pub fn of_rows(origin: Origin, header: Vec<String>, rows: Rows) -> Self {
        let mut frame = Self { header, ..Self::bare(origin, rows) };
        frame.drop_totals();
        frame
    }

    fn bare(origin: Origin, rows: Rows) -> Self {
        Self {
            origin,
            header: Vec::new(),
            across: Vec::new(),
            shape: Vec::new(),
            quoted: false,
            rows,
            warnings: Vec::new(),
            rest: None,
            at_start: true,
            total_is_level: false,
        }
    }

    /// Takes the first batch of rows from `supply`, and keeps `supply` for the later batches.
    fn fed_by(mut self, supply: impl FnMut(&mut Rows) -> Result<bool> + 'a) -> Result<Self> {
        self.rest = Some(Box::new(supply));
        self.load(BATCH, usize::MAX).map(|()| self)
    }

    /// The place of the first row at hand, where a message about the whole layout points.
    pub fn place(&self) -> Place {
        self.rows.row(0).place
    }

    /// Whether all the rows are at hand.
    pub fn is_whole(&self) -> bool {
        self.at_start && self.rest.is_none()
    }

    /// Brings more rows to hand, until there are `rows` rows or `cells` cells, or the source ends.
    pub fn load(&mut self, rows: usize, cells: usize) -> Result<()> {
        while let Some(supply) = &mut self.rest {
            // A row that begins with `Total` holds the totals only if no row follows, so read one more.
            let undecided = !self.total_is_level && self.rows.last().is_some_and(Row::says_total);
            if !undecided && (self.rows.len() >= rows || self.rows.cell_count() >= cells) {
                break;
            } else if supply(&mut self.rows)? {
                self.total_is_level |= undecided;
            } else {
                self.rest = None;
                self.drop_totals();
            }
        }
        Ok(())
    }

    /// Replaces the rows at hand by the next batch, and tells whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        if self.rest.is_none() {
            return Ok(false);
        }
        self.at_start = false;
        self.rows.clear();
        self.load(BATCH, usize::MAX).map(|()| true)
    }

    /// Drops a last row `Total`, `Sum` or `All`. Among labels the word may be a level, so there the
    /// row must also add up.
    pub fn drop_totals(&mut self) {
        let Some(last) = self.rows.last().filter(|row| row.says_total()) else { return };
        let above = || self.rows.iter().take(self.rows.len() - 1);
        if self.total_is_level || above().any(Row::says_total) {
            return;
        }
        let label = last.cells().position(|cell| !cell.text.is_empty()).unwrap_or(0);
        let entries =
            || last.cells().enumerate().skip(label + 1).filter(|(_, cell)| !cell.text.is_empty());
        let among_labels = above().any(|row| row.cell(label).is_word());
        let adds_up = |(column, total): (usize, Cell)| {
            let from_end =
                |row: Row| row.cell((row.len() + column).wrapping_sub(last.len())).float();
            let sum: f64 = above().filter_map(from_end).sum();
            // Shares are rounded before they are saved.
            let slack = |total: f64| if sum.fract() == 0.0 { 0.0 } else { 0.01 * total.abs() };
            // Once earlier batches have passed, the sum can no longer be checked.
            total.float().is_some_and(|total| !self.at_start || (sum - total).abs() <= slack(total))
        };
        if !among_labels || entries().all(adds_up) {
            self.rows.pop();
        }
    }
}

pub(super) fn is_array(bytes: &[u8]) -> bool {
    bytes.starts_with(super::npy::MAGIC)
}
