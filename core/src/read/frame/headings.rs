//! The titles and the header above the data in a text.
//!
//! A first row of data must never pass for a heading, even if it is damaged: it would be lost in silence.

use super::first_rows::{FirstRows, is_name};
use super::{Across, Cell, Row, Rows};
use crate::error::{Error, Result};

/// Titles and headers are looked for in at most this many rows.
const MOST_HEADINGS: usize = 200;

#[derive(Default)]
pub(super) struct Headings {
    /// The number of rows above the data.
    pub rows: usize,
    pub header: Vec<String>,
    pub across: Vec<Across>,
}

/// The stem and the number of a name such as `x1`, `v_2` or `bit 0`.
pub(in crate::read) fn numbered(name: &str) -> Option<(String, usize)> {
    let digits = name.trim_start_matches(|c: char| c.is_alphabetic() || "_ ".contains(c));
    let stem = &name[..name.len() - digits.len()];
    Some((stem.to_lowercase(), digits.parse().ok().filter(|_| !stem.is_empty())?))
}

impl Headings {
    /// `stated` is whether the user says that the first row below the titles is a header.
    pub fn of(rows: &Rows, separator: u8, quoted: bool, stated: Option<bool>) -> Result<Self> {
        if let Some(headings) = Self::of_levels(rows) {
            return Ok(headings);
        }
        let text = FirstRows::new(rows, separator, quoted);
        let mut count = 0;
        let mut header = None;
        let mut has_full_header = false;
        for (at, row) in rows.iter().enumerate().take(MOST_HEADINGS) {
            // Below a full header, a row is a heading only if it cannot be a damaged row of data.
            let is_plain =
                || text.heads_numbers(row) && row.filled().all(is_name) && !text.recurs(at);
            let has_levels = header.is_some_and(|header: Row| !header.filled().all(is_name));
            if has_full_header && (has_levels || stated.is_some() || !is_plain()) {
                break;
            }
            let heads_index = header.is_none() && text.heads_index(at);
            if heads_index || !text.is_title(at) {
                if !stated.map_or_else(|| Ok(heads_index || text.is_header(at)?), Ok::<_, Error>)? {
                    break;
                }
                header = Some(row);
                has_full_header =
                    heads_index || stated.is_some() || row.filled().count() >= text.width;
            }
            count = at + 1;
        }
        let mut header = header.map(Row::texts).unwrap_or_default();
        while header.pop_if(|name| name.is_empty()).is_some() {}
        Ok(Self { rows: count, header, across: Vec::new() })
    }

    /// pandas heads a cross-table with several variables across the top by a row for each of them, and
    /// then a row with the names of the variables down the side.
    fn of_levels(rows: &Rows) -> Option<Self> {
        let width = rows.width()?;
        let filled =
            |row: Row, start: usize| (start..width).all(|at| !row.cell(at).text.is_empty());
        let count = rows.iter().take_while(|&row| filled(row, width.saturating_sub(2))).count();
        let names = rows.iter().nth(count).filter(|_| count > 1 && count + 1 < rows.len())?;
        let start = names.filled().count();
        let is_levels = |row: Row| {
            let name = row.cell(0).text;
            filled(row, start)
                && row.filled().count() == width - start + 1
                && rows.column(0).filter(|cell| cell.text == name).count() == 1
        };
        let are_counts = |row: Row| row.cells().skip(start).all(Cell::is_number);
        let across = |row: Row| Across {
            name: row.cell(0).text.into(),
            levels: row.texts().split_off(start),
        };
        let fits = start + 2 <= width
            && rows.iter().take(count).all(is_levels)
            && rows.iter().skip(count + 1).all(are_counts);
        fits.then(|| Self {
            rows: count + 1,
            header: names.texts(),
            across: rows.iter().take(count).map(across).collect(),
        })
    }
}
