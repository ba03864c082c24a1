//! Tables and sets whose number of bits is not known in advance.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::{Grid, STATE_NAMES, WEIGHT_NAMES, numbered_columns};
use super::{Reading, TableReader, grid_of};
use crate::io::decode;
use crate::{Error, Rational, Result, StateSet, Table, limits};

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

/// What follows the `{` of a text that is no JSON object.
fn braced(text: &str) -> Option<&str> {
    text.trim().strip_prefix('{').filter(|list| !list.contains(':'))
}

fn named(bytes: &[u8]) -> Option<Result<StateSet>> {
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
