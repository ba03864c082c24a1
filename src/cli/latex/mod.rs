//! Answers as LaTeX, in ASCII, for a paper. They need the packages amsmath, amssymb and longtable.
//!
//! Everything fits the text of an `article` at 10pt to 12pt, and no digit is lost. The layout is decided
//! here, from estimated widths, so that the output is plain LaTeX that an author can edit.

mod answer;
mod glyph;
mod matrix;
mod node;
mod paragraph;
mod phrase;
mod table;

use itertools::Itertools;

use phrase::Phrase;
use table::Table;

const PREAMBLE: &str = "% Needs \\usepackage{amsmath,amssymb,longtable}";

/// Each key of the object that `--json` prints, as a paragraph that can be pasted alone.
pub fn answer(json: &str) -> String {
    document(answer::parts(json))
}

/// A table of plain text, unless it has no rows.
pub fn prose_table(header: &[&str], rows: &[Vec<String>]) -> Option<String> {
    let header = header.iter().map(|name| Phrase::text(name)).collect();
    let rows = rows.iter().map(|row| row.iter().map(|cell| Phrase::text(cell)).collect());
    let table = Table { header, rows: rows.collect(), is_labelled: true };
    (!table.rows.is_empty()).then(|| table.latex())
}

/// The parts, after a comment that names the packages.
pub fn document(parts: impl IntoIterator<Item = String>) -> String {
    [PREAMBLE.to_owned()].into_iter().chain(parts).join("\n\n") + "\n"
}
