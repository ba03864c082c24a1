//! Rows of cells, packed into one string so that a row needs no allocation of its own.

use super::cell::{Cell, Place};

pub(in crate::read) struct Rows {
    /// What a row is called in a message: a line, a row or an entry.
    unit: &'static str,
    text: String,
    /// Cell i is `text[cell_bounds[i]..cell_bounds[i + 1]]`.
    cell_bounds: Vec<usize>,
    /// Row j has the cells `row_bounds[j]..row_bounds[j + 1]`.
    row_bounds: Vec<usize>,
    /// The number of each row in its source.
    numbers: Vec<usize>,
    /// The lines below the headings that have separators and no content.
    pub blank_lines: Vec<usize>,
    /// The last line below the headings that was skipped as a comment, but looks like a row.
    pub doubtful_comment: Option<usize>,
}

#[derive(Clone, Copy)]
pub(in crate::read) struct Row<'a> {
    text: &'a str,
    bounds: &'a [usize],
    pub place: Place,
}

impl Rows {
    pub fn new(unit: &'static str) -> Self {
        Self {
            unit,
            text: String::new(),
            cell_bounds: vec![0],
            row_bounds: vec![0],
            numbers: Vec::new(),
            blank_lines: Vec::new(),
            doubtful_comment: None,
        }
    }

    pub fn push(&mut self, number: usize, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        for cell in cells {
            self.text.push_str(cell.as_ref().trim());
            self.cell_bounds.push(self.text.len());
        }
        self.row_bounds.push(self.cell_bounds.len() - 1);
        self.numbers.push(number);
    }

    /// Adds a row whose cells need no trimming, and end at the offsets `ends` of one `text`.
    pub fn push_joined(&mut self, number: usize, text: &str, ends: &[usize]) {
        let start = self.text.len();
        self.text.push_str(text);
        self.cell_bounds.extend(ends.iter().map(|end| start + end));
        self.push(number, std::iter::empty::<&str>());
    }

    pub fn pop(&mut self) {
        self.truncate(self.len().saturating_sub(1));
    }

    pub fn clear(&mut self) {
        self.truncate(0);
    }

    fn truncate(&mut self, rows: usize) {
        self.numbers.truncate(rows);
        self.row_bounds.truncate(rows + 1);
        self.cell_bounds.truncate(self.cell_count() + 1);
        self.text.truncate(self.cell_bounds[self.cell_count()]);
    }

    pub fn len(&self) -> usize {
        self.numbers.len()
    }

    /// The number of cells in all rows together.
    pub fn cell_count(&self) -> usize {
        self.row_bounds[self.len()]
    }

    pub fn row(&self, at: usize) -> Row<'_> {
        Row {
            text: &self.text,
            bounds: &self.cell_bounds[self.row_bounds[at]..=self.row_bounds[at + 1]],
            place: Place { unit: self.unit, number: self.numbers[at] },
        }
    }

    pub fn last(&self) -> Option<Row<'_>> {
        self.iter().next_back()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Row<'_>> + Clone {
        (0..self.len()).map(|at| self.row(at))
    }

    /// The cells of a column, in the rows that reach it.
    pub fn column(&self, at: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.iter().filter(move |row| at < row.len()).map(move |row| row.cell(at))
    }

    /// The number of cells in a row, if all have the same.
    pub fn width(&self) -> Option<usize> {
        let first = self.iter().next()?.len();
        self.iter().all(|row| row.len() == first).then_some(first)
    }
}

impl<'a> Row<'a> {
    pub fn len(self) -> usize {
        self.bounds.len() - 1
    }

    /// Past the row's end, a cell is empty.
    #[inline]
    pub fn cell(self, at: usize) -> Cell<'a> {
        let text =
            if at < self.len() { &self.text[self.bounds[at]..self.bounds[at + 1]] } else { "" };
        Cell { text, place: self.place }
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell<'a>> + Clone {
        (0..self.len()).map(move |at| self.cell(at))
    }

    pub fn filled(self) -> impl Iterator<Item = Cell<'a>> + Clone {
        self.cells().filter(|cell| !cell.text.is_empty())
    }

    /// One cell, as a row of its own.
    pub fn only(self, at: usize) -> Self {
        Self { bounds: &self.bounds[at..=at + 1], ..self }
    }

    pub fn texts(self) -> Vec<String> {
        self.cells().map(|cell| cell.text.into()).collect()
    }

    /// Whether the row is a word such as `Total` and at least one more cell, none of them a word.
    pub fn says_total(self) -> bool {
        let mut filled = self.filled();
        filled.next().is_some_and(Cell::says_total) && self.len() > 1 && !filled.any(Cell::is_word)
    }

    /// Whether the row is `0, 1, 2, …` from column `start` on, as pandas heads unnamed columns.
    pub fn is_positions(self, start: usize) -> bool {
        let mut cells = self.cells().skip(start).enumerate();
        start < self.len() && cells.all(|(position, cell)| cell.text == position.to_string())
    }
}
