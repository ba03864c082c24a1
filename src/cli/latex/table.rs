//! Tables that fit the page.
//!
//! A table that is too wide wraps its text, then takes a smaller size of type, and then is split into
//! blocks of columns. A cell that is too large for any table becomes a symbol, which is defined below it.

use std::ops::Range;

use indexmap::IndexMap;
use itertools::{Itertools, chain};

use super::paragraph::{self, LINE};
use super::phrase::Phrase;
use crate::show::columns;

/// Widths in ems: the space between columns, the widest number in a cell, and the widest word or phrase
/// that a column always keeps whole.
const GAP: f64 = 1.0;
const WIDEST_NUMBER: f64 = 15.0;
const KEPT_WHOLE: f64 = 5.0;

/// A page cannot break within a row. At 12pt it has 37 lines, for the tallest header and row together.
const TALLEST_HEADER: usize = 6;
const TALLEST_ROW: usize = 28;
/// A table of more lines may break across pages.
const KEPT_TOGETHER: usize = 18;

/// A size of type, and the least width of an `article`'s text in its ems.
#[derive(Clone, Copy)]
struct Size {
    command: &'static str,
    line: f64,
}

const NORMAL: Size = Size { command: "", line: LINE };
const SMALL: Size = Size { command: "\\small", line: 35.2 };
const SMALLEST: Size = Size { command: "\\footnotesize", line: 38.5 };

/// Every row has as many cells as the header, unless that is empty.
pub struct Table {
    pub header: Vec<Phrase>,
    pub rows: Vec<Vec<Phrase>>,
    /// Whether the first column names the rows. If not, they are numbered when the table is split.
    pub is_labelled: bool,
}

struct Column {
    /// Its width with each cell on one line.
    natural: f64,
    /// Its width with the text wrapped as far as it will go.
    least: f64,
    /// The mean width of its cells, each on one line, which measures the amount of text.
    mean: f64,
    is_numeric: bool,
}

impl Table {
    pub fn latex(mut self) -> String {
        let mut notes = Notes::default();
        for cell in self.rows.iter_mut().flatten() {
            if cell.is_number && cell.width() > WIDEST_NUMBER {
                notes.take(cell);
            }
        }
        let mut columns = self.columns();
        let size = self.size(&columns);
        if !self.is_labelled && blocks(&columns, size).len() > 1 {
            self = self.numbered();
            columns = self.columns();
        }
        let blocks = blocks(&columns, size).into_iter().map(|block| {
            let shown = chain!([0], block).collect_vec();
            self.block(&shown, &columns, size, &mut notes)
        });
        let blocks = blocks.collect_vec();
        chain!(blocks, notes.definitions()).join("\n")
    }

    /// Adds a first column that counts the rows from 1.
    pub fn numbered(mut self) -> Self {
        self.header.insert(0, Phrase::default());
        for (number, row) in (1..).zip(&mut self.rows) {
            row.insert(0, Phrase::text(&format!("{number}.")));
        }
        Self { is_labelled: true, ..self }
    }

    fn columns(&self) -> Vec<Column> {
        let column = |at: usize| {
            let body = || self.rows.iter().map(|row| &row[at]);
            let cells = || chain!(self.header.get(at), body());
            Column {
                natural: cells().map(Phrase::width).fold(0.0, f64::max),
                least: cells().map(|cell| cell.least_width(KEPT_WHOLE)).fold(0.0, f64::max),
                mean: cells().map(Phrase::width).sum::<f64>() / cells().count() as f64,
                is_numeric: body().all(|cell| cell.is_number || cell.is_empty()),
            }
        };
        (0..self.rows.first().map_or(0, Vec::len)).map(column).collect()
    }

    fn is_stacked(&self) -> bool {
        self.rows.iter().flatten().any(|cell| cell.is_stacked)
    }

    fn size(&self, columns: &[Column]) -> Size {
        let natural = columns.iter().map(|column| column.natural + GAP).sum::<f64>() - GAP;
        // A table with stacked fractions keeps the normal size, since their digits are small already.
        if natural <= NORMAL.line || self.is_stacked() {
            NORMAL
        } else if blocks(columns, SMALLEST).len() < blocks(columns, SMALL).len() {
            SMALLEST
        } else {
            SMALL
        }
    }

    /// The columns that are `shown`, as one environment.
    fn block(&self, shown: &[usize], columns: &[Column], size: Size, notes: &mut Notes) -> String {
        let columns = shown.iter().map(|&at| &columns[at]).collect_vec();
        let widths = share(&columns, size.line);
        let wraps = |at: usize| widths[at] < columns[at].natural;
        let layout = (0..shown.len()).map(|at| match (wraps(at), columns[at].is_numeric) {
            (true, _) => format!("p{{{:.2}em}}", widths[at]),
            (false, true) => "r".into(),
            (false, false) => "l".into(),
        });
        let layout = format!("@{{}}{}@{{}}", layout.format(""));
        let is_wrapped = (0..shown.len()).any(wraps);
        // In a wrapped cell, \raggedright makes \\ end a line of the cell and not the row.
        let end = if is_wrapped { "\\tabularnewline" } else { "\\\\" };

        let mut height = 0;
        let mut line = |row: &[Phrase], tallest: usize| {
            let mut lines = 1;
            let cells = shown.iter().enumerate().map(|(at, &column)| {
                let mut cell = row[column].clone();
                if !wraps(at) {
                    return cell.latex(f64::INFINITY);
                } else if cell.lines(widths[at]) > tallest {
                    notes.take(&mut cell);
                }
                lines = lines.max(cell.lines(widths[at]));
                let side = if columns[at].is_numeric { "left" } else { "right" };
                format!("\\ragged{side} {}", cell.latex(widths[at]))
            });
            let cells = cells.collect_vec().join(" & ");
            height += lines;
            format!("{cells} {end}")
        };
        let header = (!self.header.is_empty()).then(|| line(&self.header, TALLEST_HEADER));
        let body = self.rows.iter().map(|row| line(row, TALLEST_ROW)).join("\n");

        // The rows are spread where stacked fractions would touch, or wrapped rows would run together.
        let stretch = match (self.is_stacked(), is_wrapped) {
            (true, _) => "\\renewcommand{\\arraystretch}{1.6}",
            (false, true) => "\\renewcommand{\\arraystretch}{1.3}",
            (false, false) => "",
        };
        let style =
            format!("{}{stretch}\\setlength{{\\tabcolsep}}{{{}em}}", size.command, GAP / 2.0);
        if height <= KEPT_TOGETHER {
            let head = header.map(|header| format!("{header} \\hline\n")).unwrap_or_default();
            let table = format!("\\begin{{tabular}}{{{layout}}}\n{head}{body}\n\\end{{tabular}}");
            format!("\\smallskip{{\\centering{style}\n{table}\\par}}\\medskip")
        } else {
            let head = header.map(|at| format!("{at} \\hline \\endhead\n")).unwrap_or_default();
            format!(
                "{{{style}\n\\begin{{longtable}}{{{layout}}}\n{head}{body}\n\\end{{longtable}}}}"
            )
        }
    }
}

/// The columns after the first, in blocks that each fit beside it.
fn blocks(columns: &[Column], size: Size) -> Vec<Range<usize>> {
    let widths = columns[1..].iter().map(|column| GAP + column.least).collect_vec();
    let blocks = columns::blocks(&widths, size.line - columns[0].least);
    let blocks = blocks.into_iter().map(|block| block.start + 1..block.end + 1);
    // A table of one column is still a block.
    blocks.pad_using(1, |_| 1..1).collect()
}

/// The widths of columns on a line. Each has its least width. The room that is left is shared in
/// proportion to the amount of text, which keeps the rows short.
fn share(columns: &[&Column], line: f64) -> Vec<f64> {
    let mut widths = columns.iter().map(|column| column.least).collect_vec();
    let mut spare = line + GAP - widths.iter().map(|width| width + GAP).sum::<f64>();
    let wanted = |at: usize| columns[at].natural - columns[at].least;
    // The columns that are soonest satisfied go first, and leave the rest of their share to the others.
    let need = |at: &usize| wanted(*at) / columns[*at].mean;
    let growing = (0..columns.len()).filter(|&at| wanted(at) > 0.0);
    let growing = growing.sorted_by(|a, b| need(a).total_cmp(&need(b))).collect_vec();
    let mut text: f64 = growing.iter().map(|&at| columns[at].mean).sum();
    for at in growing {
        let Column { natural, least, mean, .. } = *columns[at];
        widths[at] = natural.min(least + spare.max(0.0) * mean / text);
        spare -= widths[at] - least;
        text -= mean;
    }
    widths
}

/// The cells that were taken out of a table, by their LaTeX. Equal cells share a symbol.
#[derive(Default)]
struct Notes(IndexMap<String, Phrase>);

impl Notes {
    /// Puts a symbol in the place of a cell.
    fn take(&mut self, cell: &mut Phrase) {
        let (at, _) = self.0.insert_full(cell.latex(f64::INFINITY), cell.clone());
        *cell = Self::symbol(at, cell);
    }

    fn symbol(at: usize, cell: &Phrase) -> Phrase {
        let letter = if cell.is_number { 'N' } else { 'T' };
        let number = (at + 1).to_string();
        let mut symbol =
            Phrase::maths(&format!("{letter}_{{{number}}}"), 0.9 + 0.41 * number.len() as f64);
        symbol.is_number = cell.is_number;
        symbol
    }

    fn definitions(self) -> impl Iterator<Item = String> {
        self.0.into_values().enumerate().map(|(at, cell)| {
            let equation = [Self::symbol(at, &cell), Phrase::text("="), cell];
            paragraph::hanging(&Phrase::join(equation, ""))
        })
    }
}
