//! Sets of states, in the layouts of a table.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::{Grid, STATE_NAMES, WEIGHT_NAMES, numbered_columns};
use super::grid_of;
use crate::io::decode;
use crate::{Error, Rational, Result, StateSet, limits};

/// What follows the `{` of a text that is no JSON object.
pub(super) fn braced(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{').filter(|list| !list.contains(':'))
}

pub(super) fn named(bytes: &[u8]) -> Option<Result<StateSet>> {
    Some(decode(bytes))
        .filter(|text| text.trim().starts_with("parity:"))
        .map(|text| text.trim().parse())
}

/// Reads a set of states, as `docs/tables.md` describes.
///
/// If `bits` is given, words may have lost their leading zeros to a spreadsheet.
///
/// ```
/// use zonoset::{StateSet, io::read_set};
///
/// assert_eq!(read_set(b"state\n000\n011\n101\n110\n", None)?, StateSet::parity(3)?);
/// # Ok::<(), zonoset::Error>(())
/// ```
///
/// # Errors
/// If the set is empty, an entry is no state, or two differ in length. The message names the line.
pub fn read_set(bytes: &[u8], bits: Option<usize>) -> Result<StateSet> {
    bits.map(|bits| limits::check("the number of bits in a word", bits, 1, limits::SET_BITS))
        .transpose()?;
    let set = named(bytes).unwrap_or_else(|| words(bytes, bits))?;
    match bits {
        Some(bits) if bits != set.bits() => {
            Err(Error::Input(format!("the words have {} bits, not {bits}", set.bits())))
        }
        _ => Ok(set),
    }
}

fn words(bytes: &[u8], bits: Option<usize>) -> Result<StateSet> {
    // A set as papers write it is a list in other brackets.
    let text = decode(bytes);
    let unclosed = || Error::Input("the set begins with `{`, but does not end with `}`".into());
    let braced =
        braced(&text).map(|list| list.strip_suffix('}').ok_or_else(unclosed)).transpose()?;
    let list = braced.map(|list| format!("[{}]", list.replace('(', "[").replace(')', "]")));
    let mut grid = grid_of(list.as_ref().map_or(bytes, String::as_bytes), 0)?;
    if grid.rows.is_empty() {
        return Err(Error::Input("the set is empty".into()));
    }
    drop_remarks(&mut grid);
    let first = grid.rows[0].len();
    if grid.rows.iter().flatten().all(|cell| cell.width() == 1)
        && let Some(row) = grid.rows.iter().find(|row| row.len() != first)
    {
        return Err(row[0].error(format!(
            "the words have unequal length: this has {} bits and the first has {first}",
            row.len()
        )));
    }
    let width = bits.unwrap_or_else(|| likely_width(&grid));
    grid.simplify(width, true)?;

    let cells = grid.rows.iter().flatten().collect_vec();
    let dropped_zeros = bits.is_some() && !cells.iter().any(|cell| cell.is_padded());
    let word = |cell: &&Cell| {
        let text = cell.text.trim_end_matches('?');
        match Cell::new(text, cell.place).bits() {
            Some(digits) if digits.len() == width || (dropped_zeros && digits.len() < width && text == cell.text) => {
                Ok(format!("{digits:0>width$}"))
            }
            Some(digits) if bits.is_some() => Err(cell.error(format!(
                "`{text}` has length {}, but the words must all have length {width}", digits.len()
            ))),
            Some(digits) => Err(cell.error(format!(
                "the words have unequal length: `{text}` has {} bits and another has {width}; if leading zeros were lost, give the number of bits",
                digits.len()
            ))),
            None => Err(cell.error(format!("`{text}` is not a string of bits"))),
        }
    };
    if let Some(row) = grid.rows.iter().find(|row| {
        let is_weight = |cell: &Cell| cell.width() < 2 && cell.weight().is_ok();
        row.len() > 1 && row.iter().any(is_weight) && grid.rows.len() > 1
    }) {
        let text = row.iter().map(|cell| cell.text.trim_end_matches('?')).join(" ");
        return Err(row[0]
            .error(format!("`{text}` is not one word of length {width}; a set has no weights")));
    }
    StateSet::new(cells.iter().map(word).collect::<Result<Vec<_>>>()?)
}

/// If the header names the state or its bits, the other columns go, unless one may hold weights.
fn drop_remarks(grid: &mut Grid) {
    let numbered = numbered_columns(&grid.header);
    let kept = if numbered.len() > 1 { numbered } else { grid.named(&STATE_NAMES) };
    let whole = grid.width() == Some(grid.header.len());
    // A column such as `p` or `n` could mark some rows as absent.
    let is_remark = |column| grid.column(column).any(|cell| cell.text.parse::<Rational>().is_err());
    let mut others = (0..grid.header.len()).filter(|column| !kept.contains(column));
    if whole && !kept.is_empty() && others.all(is_remark) && grid.named(&WEIGHT_NAMES).is_empty() {
        grid.keep(&kept);
    }
}

/// The longest word or, if each bit has a cell, the number of those in the first row.
fn likely_width(grid: &Grid) -> usize {
    let numbered = numbered_columns(&grid.header).len();
    let last = || grid.rows.iter().filter_map(|row| row.last());
    let longest = if grid.rows.len() == 1 {
        grid.rows[0].iter().map(Cell::width).max()
    } else {
        last().map(Cell::width).max()
    };
    let first = &grid.rows[0];
    let is_index = |(row, cell): (usize, &Cell)| {
        cell.text == (row + usize::from(first[0].text == "1")).to_string()
    };
    let indexed = grid.header.first().is_some_and(String::is_empty)
        || (grid.rows.len() > 2 && grid.column(0).enumerate().all(is_index));
    match longest {
        _ if numbered > 1 => numbered,
        Some(longest @ 2..) => longest,
        _ if first.len() > 1 && first.iter().any(Cell::is_padded) => {
            first.iter().map(Cell::width).max().unwrap_or(1)
        }
        _ => (first.len() - usize::from(indexed)).max(1),
    }
}
