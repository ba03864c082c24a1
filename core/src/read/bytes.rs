//! Short ways to the views of a [`Source`], for bytes whose names are not needed.

use super::{Arrangement, ReadOptions, Source};
use crate::cube::StateSet;
use crate::error::Result;
use crate::exact::Rational;
use crate::model::{Data, Table, Tensor};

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
    bits: usize,
    observations: bool,
}

/// A table that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The table.
    pub table: Table,
    /// The file held exactly 2ⁿ bare numbers, taken as weights, that also look like observed states.
    pub could_be_observations: bool,
}

impl TableReader {
    /// A reader of tables whose states have so many bits.
    pub fn new(bits: usize) -> Self {
        Self { bits, observations: false }
    }

    /// If true, the file is read as one observed state a row, even if it has 2ⁿ rows.
    #[must_use]
    pub fn observations(self, observations: bool) -> Self {
        Self { observations, ..self }
    }

    /// Reads the bytes of a file. The format is told by the content.
    ///
    /// # Errors
    /// As [`Source::table`].
    pub fn read(self, bytes: &[u8]) -> Result<Reading> {
        reading(bytes, Some(self.bits), self.observations)
    }

    /// Reads a table or a data matrix, which may have more bits than a table.
    ///
    /// # Errors
    /// As [`Source::table`].
    pub fn read_data(self, bytes: &[u8]) -> Result<Data> {
        let options = ReadOptions { observations: self.observations, ..ReadOptions::default() };
        Ok(Source::Bytes(bytes).data(self.bits, &options)?.0)
    }
}

fn reading(bytes: &[u8], bits: Option<usize>, observations: bool) -> Result<Reading> {
    let options = ReadOptions { observations, ..ReadOptions::default() };
    let (table, read) = Source::Bytes(bytes).table(bits, &options)?;
    let could_be_observations =
        read.warnings.iter().any(|warning| warning.ends_with(super::table::MIGHT_BE_STATES));
    Ok(Reading { table, could_be_observations })
}

/// Reads a table, and tells its number of bits from its shape.
///
/// # Errors
/// As [`Source::table`].
pub fn read_table(bytes: &[u8], observations: bool) -> Result<Reading> {
    reading(bytes, None, observations)
}

/// Reads 2ⁿ values of any sign. Without `bits`, n is told from the shape.
///
/// # Errors
/// As [`Source::table`].
pub fn read_values(bytes: &[u8], bits: Option<usize>) -> Result<Vec<Rational>> {
    Ok(Source::Bytes(bytes).values(bits, &ReadOptions::default())?.0)
}

/// Reads the table of variables with so many `states` each.
///
/// # Errors
/// As [`Source::table`].
pub fn read_tensor(bytes: &[u8], states: &[usize]) -> Result<Tensor> {
    Ok(Source::Bytes(bytes).tensor(Some(states), &ReadOptions::default())?.0)
}

/// Reads a set of states. If `bits` is given, they may have lost their leading zeros to a spreadsheet.
///
/// ```
/// use zonoset::{StateSet, io::read_set};
///
/// assert_eq!(read_set(b"state\n000\n011\n101\n110\n", None)?, StateSet::parity(3)?);
/// # Ok::<(), zonoset::Error>(())
/// ```
///
/// # Errors
/// As [`Source::table`].
pub fn read_set(bytes: &[u8], bits: Option<usize>) -> Result<StateSet> {
    Ok(Source::Bytes(bytes).set(bits, &ReadOptions::default())?.0)
}

/// Reads one arrangement or more. With `central`, the rows have no constant, and each gets a 0.
///
/// # Errors
/// As [`Source::planes`].
pub fn read_planes(bytes: &[u8], central: bool) -> Result<Vec<Arrangement>> {
    Source::Bytes(bytes).planes(central, &ReadOptions::default())
}
