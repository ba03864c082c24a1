//! Reading a table as people save it.
//!
//! Each format becomes a [`grid`] of text cells that remember their place. Then [`layout`] works out
//! which cells are states and which are weights.

mod cell;
pub(super) mod grid;
pub(super) mod json;
mod layout;
mod length;
mod npy;
mod set;
mod tensor;
mod text;
mod width;

pub(super) use cell::starts_with_formula_error;
pub use set::read_set;
pub use tensor::read_tensor;
pub use width::{read_table, read_values};

use super::{bounded_text, decode};
use crate::exact::Big;
use crate::{Error, Result, Table, limits};

/// Reads tables from text, CSV, JSON or `.npy`, as `docs/tables.md` describes.
///
/// ```
/// use zonoset::{Table, io::TableReader};
///
/// let reading = TableReader::new(3).read(b"state;weight\n0;0,25\n11;0,25\n101;0,25\n110;0,25\n")?;
/// assert_eq!(reading.table, Table::parity(3)?.normalised());
/// # Ok::<(), zonoset::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TableReader {
    pub(super) bits: usize,
    observations: bool,
    /// The entries are values of any sign, and never observations.
    signed: bool,
}

/// A table that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The table.
    pub table: Table,
    /// The file held exactly 2ⁿ bare numbers, taken as weights, that also look like observed states.
    pub could_be_observations: bool,
    /// What was added to signed values to make them a table.
    lift: Big,
}

impl Reading {
    fn parity(bits: usize) -> Result<Self> {
        Ok(Self { table: Table::parity(bits)?, could_be_observations: false, lift: Big::default() })
    }
}

impl TableReader {
    /// A reader of tables whose states have so many bits.
    pub fn new(bits: usize) -> Self {
        Self { bits, observations: false, signed: false }
    }

    /// If true, the file is read as one observed state a row, even if it has 2ⁿ rows.
    #[must_use]
    pub fn observations(self, observations: bool) -> Self {
        Self { observations, ..self }
    }

    /// Reads the bytes of a file. The format is told by the content.
    ///
    /// # Errors
    /// If they hold no table, or can be read as more than one. The message names the line.
    pub fn read(self, bytes: &[u8]) -> Result<Reading> {
        limits::check("the number of bits", self.bits, 1, limits::TABLE_BITS)?;
        if decode(bytes).trim() == "parity" {
            return Reading::parity(self.bits);
        }
        if let Some(reading) = self.uniform_on_set(bytes) {
            return reading;
        }
        self.check_length(bytes)?;
        self.interpret(grid_of(bytes, self.bits)?)
    }
}

/// `bits` only helps to tell a decimal comma from a separator.
fn grid_of(bytes: &[u8], bits: usize) -> Result<grid::Grid> {
    let mut grid = if bytes.starts_with(super::array::MAGIC) {
        npy::grid(bytes)?
    } else {
        let text = bounded_text(bytes)?;
        if text.contains('\0') {
            return Err(Error::Input(
                "this is not a text or .npy file; save the table as CSV".into(),
            ));
        }
        json::grid(&text).unwrap_or_else(|| text::grid(&text, bits))?
    };
    grid.rows.retain(|row| !row.is_empty());
    Ok(grid)
}
