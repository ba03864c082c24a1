//! Whether one of the first rows of a text is a title, a header or data.

use itertools::Itertools;

use super::{Cell, Row, Rows};
use crate::error::Result;

/// What is said of a first row that has two readings.
pub(in crate::read) const EITHER: &str =
    "may be a header (--header) or a row of data (--no-header)";

/// The first rows of a text, whose lower half shows what the data look like.
pub(super) struct FirstRows<'a> {
    rows: &'a Rows,
    separator: u8,
    quoted: bool,
    /// The number of filled cells in a row of data.
    pub width: usize,
    /// For each column, whether it holds words.
    words: Vec<bool>,
}

impl<'a> FirstRows<'a> {
    pub fn new(rows: &'a Rows, separator: u8, quoted: bool) -> Self {
        let last = rows.iter().rev().find(|row| !row.says_total()).or(rows.last());
        let columns = last.map_or(0, Row::len);
        let data = rows.iter().rev().take(rows.len().div_ceil(2).min(50));
        let data = data.filter(|row| row.len() == columns).collect_vec();
        let has_words = |column: usize| {
            let cells = data.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_missing());
            let (labels, numbers): (Vec<_>, Vec<_>) =
                cells.partition(|cell| cell.float().is_none() && cell.width() == 0);
            labels.len() > numbers.len()
        };
        let width = data.iter().map(|row| row.filled().count()).max().unwrap_or(0);
        Self { rows, separator, quoted, width, words: (0..columns).map(has_words).collect() }
    }

    fn below(&self, at: usize) -> impl Iterator<Item = Row<'a>> + Clone {
        self.rows.iter().skip(at + 1)
    }

    pub fn heads_numbers(&self, row: Row) -> bool {
        row.cells().zip(&self.words).any(|(cell, &words)| cell.is_word() && !words)
    }

    /// Whether the row names a variable, and then has both numbers and words above counts.
    fn heads_levels(&self, row: Row) -> bool {
        let is_level =
            |(cell, &words): (Cell, &bool)| !words && cell.float().is_none() && !cell.is_missing();
        row.len() > 2
            && row.len() == self.words.len()
            && is_name(row.cell(0))
            && row.cells().map(|cell| cell.text).all_unique()
            && row.cells().zip(&self.words).skip(1).any(is_level)
            && row.cells().any(|cell| cell.float().is_some())
    }

    /// Whether a label in this row stands again further down its column.
    pub fn recurs(&self, at: usize) -> bool {
        let cells = self.rows.row(at).cells().enumerate();
        let mut labels = cells.filter(|(_, cell)| !cell.is_missing() && cell.float().is_none());
        labels.any(|(column, cell)| self.below(at).any(|row| row.cell(column).text == cell.text))
    }

    /// Whether the row names all columns but the labels of the rows, as pandas and R leave a header. Its
    /// names may then be numbers.
    pub fn heads_index(&self, at: usize) -> bool {
        let (row, mut below) = (self.rows.row(at), self.below(at));
        let Some(next) = below.clone().next() else { return false };
        let unnamed = row.cells().take_while(|cell| cell.text.is_empty()).count();
        let labels = || {
            self.below(at).map(|row| (0..unnamed.max(1)).map(|at| row.cell(at).text).collect_vec())
        };
        let fits = if unnamed == 0 {
            let (top, side) = (row.cells().map(|cell| cell.text).collect_vec(), labels().concat());
            let are_words = side.iter().all(|label| Cell::of(label).float().is_none());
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
                && below.all(|other| other.len() == row.len() + 1)
        } else {
            !next.cell(0).text.is_empty() && row.filled().count() + unnamed == next.len()
        };
        fits && (row.is_positions(1)
            || (labels().all_unique() && (unnamed == 0 || !self.recurs(at))))
    }

    /// Such as `Table 1`.
    fn is_sentence(&self, row: Row) -> bool {
        let is_number = |cell: Cell| cell.float().is_some();
        self.separator == b' '
            && !self.quoted
            && is_prose(row.cell(0))
            && row.cells().any(is_number)
    }

    /// A title may hold numbers, but has another shape than the data.
    pub fn is_title(&self, at: usize) -> bool {
        let row = self.rows.row(at);
        let cells = row.filled().collect_vec();
        let is_labelled = self.words.contains(&true);
        match cells[..] {
            _ if is_labelled && self.recurs(at) => false,
            [] => false,
            [cell] => {
                let has_words = cell.is_date() || cell.text.contains(char::is_alphabetic);
                self.width > 1 && cell.float().is_none() && has_words
            }
            _ if (row.len() == self.words.len() || cells.len() == self.width)
                && has_form(&cells) =>
            {
                false
            }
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
        if !cells.iter().any(|cell| is_name(*cell)) {
            // pandas names a column of counts `0` too.
            let positions = positions(&cells);
            let is_numbering = cells[positions..].iter().map(|cell| cell.text).eq(["0"])
                || positions == cells.len();
            return Ok(positions > 0 && is_numbering && self.stands_apart(at, positions));
        } else if self.heads_levels(row) {
            return Ok(true);
        } else if !has_form(&cells) || self.heads_numbers(row) || !self.recurs(at) {
            return Ok(has_form(&cells));
        } else if !cells.iter().map(|cell| cell.text).all_unique() {
            return Ok(false);
        }
        let texts = cells.iter().map(|cell| cell.text).join(", ");
        Err(row.place.error(format!("`{texts}` {EITHER}")))
    }

    /// Whether a row that begins with so many `positions`, `0, 1, 2, …`, cannot be one of those below.
    fn stands_apart(&self, at: usize, positions: usize) -> bool {
        let (row, below) = (self.rows.row(at), self.below(at));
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
        self.words.iter().take(positions).any(|&words| words)
            || (row.len() == 1 && below.clone().any(|row| row.cell(0).is_padded()))
            // Two rows of four may be eight weights.
            || (positions > 2 && are_bits && (count, row.len()) != (1, 4))
            || (are_coded && (0..positions.min(3)).any(is_third_level))
            || (positions < row.len() && !are_bits && below.clone().any(is_repeat))
    }
}

/// Whether the texts are the numbers from 0 or 1 on, or −1 and 1, in any order.
fn are_codes(texts: &[&str]) -> bool {
    let codes = texts
        .iter()
        .filter_map(|text| Cell::of(text).float())
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let is_run = codes.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
        && codes.first().is_some_and(|first| first.abs() <= 1.0);
    codes.len() == texts.len() && (is_run || codes == [-1.0, 1.0])
}

/// How many of the first cells are `0, 1, 2, …`.
fn positions(cells: &[Cell]) -> usize {
    cells
        .iter()
        .enumerate()
        .take_while(|(position, cell)| cell.text == position.to_string())
        .count()
}

/// Whether cells can be a header. Numbers may come first as positions, or last as the levels of a
/// cross-table, or as the `0` with which pandas heads a column of counts.
fn has_form(cells: &[Cell]) -> bool {
    if let [levels @ .., total] = cells
        && total.says_total()
        && has_form(levels)
    {
        return true;
    }
    // Beside a name, `<5` or `26-40` is a level and no damaged number.
    let is_text = |cell: &&Cell| cell.float().is_none() && cell.width() == 0 && !cell.is_missing();
    let names = cells.iter().filter(is_text).count();
    let last = cells.iter().rev().take_while(|cell| !is_text(cell)).collect_vec();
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

fn is_prose(cell: Cell) -> bool {
    cell.is_word() && cell.text.matches(char::is_alphabetic).count() > 1
}

/// `x10` is mostly digits, but it is no damaged state.
pub(super) fn is_name(cell: Cell) -> bool {
    let is_code = cell.text.starts_with(char::is_alphabetic) && cell.width() < 2 && !cell.is_date();
    cell.is_word() || (is_code && !cell.is_missing() && cell.numeral().parse::<f64>().is_err())
}
