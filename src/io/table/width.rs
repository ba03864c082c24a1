//! Tables whose number of bits is not known in advance.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::STATE_NAMES;
use super::set::{braced, named, read_set};
use super::{Reading, TableReader, grid_of};
use crate::io::decode;
use crate::{Error, Rational, Result, Table};

/// Reads a table, and tells its number of bits from its shape. See [`TableReader`] for the rest.
///
/// # Errors
/// As [`TableReader::read`], or if the file can be read with more than one number of bits.
pub fn read_table(bytes: &[u8], observations: bool) -> Result<Reading> {
    with_any_bits(bytes, TableReader::new(0).observations(observations))
}

/// Reads 2ⁿ values of any sign, in any layout of a table but a list of observations. Without `bits`, n
/// is told from the shape.
///
/// # Errors
/// As [`read_table`].
pub fn read_values(bytes: &[u8], bits: Option<usize>) -> Result<Vec<Rational>> {
    let reader = TableReader { signed: true, ..TableReader::new(bits.unwrap_or_default()) };
    let reading = if bits.is_some() { reader.read(bytes) } else { with_any_bits(bytes, reader) }?;
    Ok(reading.table.lowered(&reading.lift))
}

fn with_any_bits(bytes: &[u8], reader: TableReader) -> Result<Reading> {
    let observations = reader.observations;
    if let Some(set) = named(bytes) {
        return Reading::parity(set?.bits());
    }
    if let Some(reading) = reader.uniform_on_set(bytes) {
        return reading;
    }
    reader.check_length(bytes)?;
    let read = |bits: usize| TableReader { bits, ..reader }.read(bytes);
    let grid = grid_of(bytes, 1)?;
    let cells = || grid.rows.iter().flatten();
    if let Some(padded) = cells().find(|cell| cell.is_padded()) {
        return read(padded.width());
    }

    let logarithm =
        |count: usize| (count.is_power_of_two() && !observations).then(|| count.ilog2() as usize);
    let (as_weights, by_rows) = (logarithm(cells().count()), logarithm(grid.rows.len()));
    let columns = grid.rows.first().map_or(0, Vec::len);
    // A plain list of numbers is read as weights, unless it has the wrong count and looks like states.
    let plain = (columns == 1 || grid.rows.len() == 1)
        && !observations
        && grid.named(&STATE_NAMES).is_empty()
        && cells().all(|cell| reader.entry(cell).is_ok());
    let (count, words) = (cells().count(), cells().filter(|cell| cell.width() > 1).count());
    match as_weights {
        Some(bits @ 1..) if plain => return read(bits),
        _ if plain && 2 * words < count => {
            return Err(Error::Input(format!(
                "wrong count: a table has 2, 4, 8 or more numbers, by powers of two, and this has {count}; for a list of states, add the header `state`"
            )));
        }
        _ => {}
    }

    let widest =
        |column: usize| grid.column(column).map(Cell::width).max().filter(|&width| width > 1);
    let bit_columns =
        (0..columns).filter(|&column| grid.column(column).all(|cell| cell.width() == 1)).count();
    let candidates = [
        as_weights,
        by_rows,
        Some(bit_columns),
        bit_columns.checked_sub(1),
        widest(0),
        widest(1),
        logarithm(columns),
    ];
    let mut candidates =
        candidates.into_iter().flatten().filter(|&bits| bits > 0).unique().collect_vec();
    if grid.named(&STATE_NAMES).len() == 1 {
        candidates = vec![widest(grid.named(&STATE_NAMES)[0]).unwrap_or(1)];
    }

    let (mut readings, mut errors): (Vec<Reading>, Vec<Error>) =
        candidates.iter().map(|&bits| read(bits)).partition_result();
    match &readings[..] {
        [_] => Ok(readings.swap_remove(0)),
        [first, second, ..] => Err(Error::Input(format!(
            "the table is ambiguous: its states may have {} bits or {}; give the number of bits",
            first.table.bits(),
            second.table.bits()
        ))),
        [] if errors.is_empty() => read(count.max(2).next_power_of_two().ilog2() as usize),
        [] => Err(errors.swap_remove(0)),
    }
}

impl TableReader {
    /// The uniform distribution on a set such as `{000, 011}`, if that is what the bytes hold.
    pub(super) fn uniform_on_set(self, bytes: &[u8]) -> Option<Result<Reading>> {
        let text = decode(bytes);
        let list = braced(&text).filter(|_| !self.signed)?.strip_suffix('}')?;
        let line = text[..text.find(['0', '1'])?].split('\n').count();
        let is_padded = |word: &str| word.starts_with("00") || word.starts_with("01");
        // Mathematica writes any list in braces.
        if !self.observations && !list.split([',', ' ', '\n', '"']).any(is_padded) {
            let cause = "the list in braces may be states or weights; add --observations, or put weights in square brackets";
            return Some(Err(Error::Input(format!("line {line}: {cause}"))));
        }
        Some(read_set(bytes, Some(self.bits).filter(|&bits| bits > 0)).map(|set| {
            let weights = (0..1 << set.bits()).map(|x| u8::from(set.contains(x)).into());
            Reading {
                table: Table::of(weights.collect()),
                could_be_observations: false,
                lift: 0.into(),
            }
        }))
    }
}
