//! A NumPy array as a grid. A float counts as the binary fraction that it is.

use super::cell::{Cell, Place};
use super::grid::Grid;
use crate::exact::Big;
use crate::io::array::{Array, Entry};
use crate::{Result, limits};

/// One row for each index along the first axis.
pub(super) fn grid(bytes: &[u8]) -> Result<Grid> {
    let array = Array::read(bytes, limits::FILE_ENTRIES, |entry| match entry {
        Entry::Float(x) => {
            Big::try_from(x).map_or_else(|_| x.to_string(), |exact| exact.to_string())
        }
        Entry::Integer(x) => x.to_string(),
        Entry::Text(text) => text,
    })?;
    let cells: Vec<Cell> = (1..)
        .zip(&array.entries)
        .map(|(index, text)| Cell::new(text, Place::Entry(index)))
        .collect();
    Ok(Grid { header: vec![], rows: cells.chunks(array.width()).map(<[Cell]>::to_vec).collect() })
}
