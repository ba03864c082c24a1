//! Whether one of the first rows of a text is a title, a header or data.

use itertools::Itertools;

use super::{Cell, Row, Rows};
use crate::error::Result;

/// The part of a message that names the two readings of a first row.
pub(in crate::read) const HEADER_OR_DATA: &str =
    "may be a header (--header) or a row of data (--no-header)";

/// The first rows of a text. The last of these rows show what the data look like.
pub(super) struct FirstRows<'a> {
    rows: &'a Rows,
    separator: u8,
    quoted: bool,
    /// The number of filled cells in a row of data.
    pub width: usize,
    /// For each column, whether most of its cells are labels rather than numbers or states.
    has_labels: Vec<bool>,
}

impl<'a> FirstRows<'a> {
    pub fn new(rows: &'a Rows, separator: u8, quoted: bool) -> Self {
        let last = rows.iter().rev().find(|row| !row.says_total()).or(rows.last());
        let columns = last.map_or(0, Row::len);
        let data = rows.iter().rev().take(rows.len().div_ceil(2).min(50));
        let data = data.filter(|row| row.len() == columns).collect_vec();
        let is_labelled = |column: usize| {
            let cells = data.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_missing());
            2 * cells.clone().filter(|cell| cell.is_label()).count() > cells.count()
        };
        let width = data.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        Self { rows, separator, quoted, width, has_labels: (0..columns).map(is_labelled).collect() }
    }

    fn below(&self, at: usize) -> impl Iterator<Item = Row<'a>> + Clone {
        self.rows.iter().skip(at + 1)
    }

    /// Whether the row has a word above a column of numbers.
    pub fn heads_numbers(&self, row: Row) -> bool {
        row.cells().zip(&self.has_labels).any(|(cell, &has_labels)| cell.is_word() && !has_labels)
    }

    /// Whether the row names a variable, and then has both numbers and words above counts.
    fn heads_levels(&self, row: Row) -> bool {
        let is_level = |(cell, &has_labels): (Cell, &bool)| !has_labels && cell.is_text();
        row.len() > 2
            && row.len() == self.has_labels.len()
            && is_name(row.cell(0))
            && row.cells().map(|cell| cell.text).all_unique()
            && row.cells().zip(&self.has_labels).skip(1).any(is_level)
            && row.cells().any(Cell::is_number)
    }

    /// Whether some text in this row occurs again further down its column, as a level would.
    pub fn recurs(&self, at: usize) -> bool {
        let mut labels = self.rows.row(at).cells().enumerate().filter(|(_, cell)| cell.is_text());
        labels.any(|(column, cell)| self.below(at).any(|row| row.cell(column).text == cell.text))
    }

    /// Whether the row names every column except the labels of the rows, as pandas and R write a
    /// header. The names may then be numbers.
    pub fn heads_index(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let Some(next) = self.below(at).next() else { return false };
        let unnamed = row.cells().take_while(|cell| cell.text.is_empty()).count();
        let labels = || {
            self.below(at).map(|row| (0..unnamed.max(1)).map(|at| row.cell(at).text).collect_vec())
        };
        // R leaves the cell above the labels out, and pandas leaves it empty.
        let fits = if unnamed == 0 {
            let top = row.cells().map(|cell| cell.text).collect_vec();
            let side = labels().concat();
            let are_words = !side.iter().any(|label| Cell::of(label).is_number());
            let are_levels = || match top.len() {
                1 => self.separator != b',' && is_name(row.cell(0)) && are_codes(&side),
                _ if top.iter().all(|name| name.starts_with(char::is_alphabetic)) => true,
                _ => (are_codes(&top) || self.separator != b' ') && (are_words || are_codes(&side)),
            };
            // One word alone is more likely a title.
            let has_names =
                self.quoted || (row.len() > 1 && row.cells().any(is_name)) || are_levels();
            has_names
                && row.filled().count() == row.len()
                && !self.is_sentence(row)
                && self.below(at).all(|other| other.len() == row.len() + 1)
        } else {
            !next.cell(0).text.is_empty() && row.filled().count() + unnamed == next.len()
        };
        fits && (row.is_positions(1)
            || (labels().all_unique() && (unnamed == 0 || !self.recurs(at))))
    }

    /// Whether the row is a phrase such as `Table 1`, which only its spaces have cut into cells.
    fn is_sentence(&self, row: Row) -> bool {
        let is_plain_text = self.separator == b' ' && !self.quoted;
        is_plain_text && is_prose(row.cell(0)) && row.cells().any(Cell::is_number)
    }

    /// A title may hold numbers, but has another shape than the data.
    pub fn is_title(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let cells = row.filled().collect_vec();
        let is_labelled = self.has_labels.contains(&true);
        let is_full = row.len() == self.has_labels.len() || cells.len() == self.width;
        match cells[..] {
            _ if is_labelled && self.recurs(at) => false,
            [] => false,
            [cell] => {
                let has_words = cell.is_date() || cell.text.contains(char::is_alphabetic);
                self.width > 1 && !cell.is_number() && has_words
            }
            _ if is_full && has_header_form(&cells) => false,
            // A row as wide as the data is data, unless it opens a plain text or a header follows.
            [first, ..] if cells.len() == self.width => {
                let is_header = |next: Row| self.heads_numbers(next) && next.filled().all(is_name);
                let is_opening = (at == 0 && self.separator == b' ')
                    || self.below(at).next().is_some_and(is_header);
                is_prose(first) && !is_labelled && is_opening
            }
            [first, ..] => {
                let words = cells.iter().filter(|cell| is_prose(**cell)).count();
                is_prose(first) || (first.width() == 0 && words > 1)
            }
        }
    }

    pub fn is_header(&self, at: usize) -> Result<bool> {
        let row = self.rows.row(at);
        let cells = row.filled().collect_vec();
        let texts = || cells.iter().map(|cell| cell.text);
        if !cells.iter().any(|cell| is_name(*cell)) {
            // pandas heads unnamed columns `0, 1, 2, …`, and a column of counts after them `0` again.
            let positions = positions(&cells);
            let is_numbering = positions == cells.len() || texts().skip(positions).eq(["0"]);
            return Ok(positions > 0 && is_numbering && self.stands_apart(at, positions));
        } else if self.heads_levels(row) {
            return Ok(true);
        } else if !has_header_form(&cells) || self.heads_numbers(row) || !self.recurs(at) {
            return Ok(has_header_form(&cells));
        } else if !texts().all_unique() {
            return Ok(false);
        }
        Err(row.place.error(format!("`{}` {HEADER_OR_DATA}", texts().join(", "))))
    }

    /// Whether a row whose first `positions` cells are `0, 1, 2, …` is too unlike the data to be data.
    fn stands_apart(&self, at: usize, positions: usize) -> bool {
        let row = self.rows.row(at);
        let below = self.below(at);
        let count = below.clone().count();
        if count == 0 || below.clone().any(|other| other.len() != row.len()) {
            return false;
        }
        let levels = |column: usize| {
            below.clone().map(|row| row.cell(column).text).unique().take(3).collect_vec()
        };
        let is_third_level =
            |column| levels(column).len() == 2 && !levels(column).contains(&row.cell(column).text);
        let are_coded =
            row.len() > 1 && count > 3 && (0..row.len() - 1).all(|column| levels(column).len() < 3);
        let are_bits = below.clone().flat_map(Row::cells).all(|cell| cell.width() == 1);
        let is_repeat = |other: Row| {
            (0..positions).all(|column| other.cell(column).text == row.cell(column).text)
        };
        self.has_labels.iter().take(positions).any(|&has_labels| has_labels)
            || (row.len() == 1 && below.clone().any(|row| row.cell(0).is_padded()))
            // Two rows of four may be eight weights.
            || (positions > 2 && are_bits && (count, row.len()) != (1, 4))
            || (are_coded && (0..positions.min(3)).any(is_third_level))
            || (positions < row.len() && !are_bits && below.clone().any(is_repeat))
    }
}

/// Whether the texts, in any order, are consecutive numbers from −1, 0 or 1 on, or are −1 and 1.
fn are_codes(texts: &[&str]) -> bool {
    let codes = texts.iter().filter_map(|text| Cell::of(text).float());
    let codes = codes.sorted_by(f64::total_cmp).collect_vec();
    let is_run = codes.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
        && codes.first().is_some_and(|first| first.abs() <= 1.0);
    codes.len() == texts.len() && (is_run || codes == [-1.0, 1.0])
}

/// How many of the first cells are `0, 1, 2, …`.
fn positions(cells: &[Cell]) -> usize {
    (0..cells.len()).take_while(|&at| cells[at].text == at.to_string()).count()
}

/// Whether cells can be a header. Numbers may come first as positions, or last as the levels of a
/// cross-table, or as the `0` with which pandas heads a column of counts.
fn has_header_form(cells: &[Cell]) -> bool {
    if let [levels @ .., total] = cells
        && total.says_total()
        && has_header_form(levels)
    {
        return true;
    }
    // Beside a name, `<5` or `26-40` is a level rather than a damaged number.
    let names = cells.iter().filter(|cell| cell.is_label()).count();
    let last = cells.iter().rev().take_while(|cell| !cell.is_label()).collect_vec();
    cells.iter().any(|cell| is_name(*cell))
        && match last[..] {
            [] => positions(cells) + names == cells.len(),
            [only] => only.text == "0" && names + 1 == cells.len(),
            _ => {
                let are_levels = last.iter().all(|cell| !cell.is_missing())
                    && last.iter().map(|cell| cell.text).all_unique();
                are_levels && names + last.len() == cells.len()
            }
        }
}

/// Whether the cell is a word of at least two letters.
fn is_prose(cell: Cell) -> bool {
    cell.is_word() && cell.text.matches(char::is_alphabetic).count() > 1
}

/// Whether the cell could name a column. Unlike a word, a name may be mostly digits, as `x10` is.
pub(super) fn is_name(cell: Cell) -> bool {
    let is_code = cell.text.starts_with(char::is_alphabetic) && cell.width() < 2 && !cell.is_date();
    cell.is_word() || (is_code && !cell.is_missing() && cell.numeral().parse::<f64>().is_err())
}
