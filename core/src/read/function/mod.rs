//! Boolean functions, in the notations of logic synthesis and of voting theory.
//!
//! Each notation shows itself at the start of its text. Anything else is left to the reader of tables.

mod cubes;
mod pla;
mod voting;

use itertools::Itertools;

use super::size::check_bytes;
use super::{ReadOptions, Source, decode};
use crate::cube::TruthTable;
use crate::error::{Error, Result, refuse_if};
use crate::exact::Rational;
use crate::limits;
use crate::model::{Read, Variable};

/// A function, and the names of its inputs.
type Named = (TruthTable, Vec<String>);

impl Source<'_> {
    /// Reads a Boolean function, in any notation of `docs/threshold.md`.
    ///
    /// # Errors
    /// If the source is malformed, or if an option has no meaning for its notation.
    pub fn truth_table(self, options: &ReadOptions) -> Result<(TruthTable, Read)> {
        let as_rows = |source: Source| {
            refuse_if!(options.output.is_some(), "--output is for a PLA; a table takes --count");
            source.rows_of_a_function(options)
        };
        let (table, mut read) = self.named(|| {
            let Some(bytes) = self.bytes()? else { return as_rows(self) };
            check_bytes(bytes.len())?;
            let Some((table, names)) = in_a_notation(&decode(&bytes), options)? else {
                return as_rows(Source::Bytes(&bytes));
            };
            let variable = |name| Variable { name, ..Variable::plain(0, 2) };
            Ok((
                table,
                Read { variables: names.into_iter().map(variable).collect(), ..Read::default() },
            ))
        })?;
        read.total = Rational(table.values().iter().filter(|&&value| value).count().into());
        Ok((table, read))
    }
}

/// Whether a word is itself a function in hexadecimal, a game, a list of coalitions or a PLA.
pub fn is_written_function(word: &str) -> bool {
    ["0x", "0X", "[", "{", ".i "].iter().any(|start| word.trim_start().starts_with(start))
}

/// The lines that hold anything but a comment, with their numbers.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let bare = lines.map(|line| line.split('#').next().unwrap_or(line).trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

fn in_a_notation(text: &str, options: &ReadOptions) -> Result<Option<Named>> {
    let Some((_, first)) = lines(text).next() else { return Ok(None) };
    let whole = || lines(text).map(|(_, line)| line).join("\n");
    let takes_only = |what: &str, but: &str, usable: ReadOptions| {
        refuse_if!(*options != usable, "{what} takes no options for reading{}", but);
        Ok(())
    };
    let plain = ReadOptions::default;
    Ok(Some(if pla::is_keyword(first) {
        takes_only(
            "a PLA",
            " but --output",
            ReadOptions { output: options.output.clone(), ..plain() },
        )?;
        pla::read(text, options.output.as_deref())?
    } else if first.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x")) {
        takes_only("a hexadecimal table", "", plain())?;
        hexadecimal(&whole()[2..])?
    } else if first.starts_with('[') && voting::is_game(&whole()) {
        takes_only("a game", "", plain())?;
        voting::game(&whole())?
    } else if first.starts_with('{') && !whole().contains(':') {
        takes_only(
            "a list of coalitions",
            " but --columns",
            ReadOptions { columns: options.columns.clone(), ..plain() },
        )?;
        voting::coalitions(&whole(), &options.columns)?
    } else if *options == plain() && is_string_of_bits(text) {
        let table: TruthTable = whole().parse()?;
        let names = numbered(1, table.inputs());
        (table, names)
    } else {
        return Ok(None);
    }))
}

/// One word of bits, or bits and don't-cares that cannot be the rows of a table. The reader of tables
/// would refuse a long word as a number, and skip a line of dashes as a rule.
fn is_string_of_bits(text: &str) -> bool {
    let words = || lines(text).flat_map(|(_, line)| line.split_whitespace());
    let are_bits = words().all(|word| word != "-1" && word.chars().all(|c| "01-_".contains(c)));
    let (lines, count) = (lines(text).count(), words().count());
    let has_dont_cares = || words().any(|word| word.contains('-'));
    are_bits && (count == 1 || (has_dont_cares() && (lines == 1 || lines == count)))
}

fn numbered(first: usize, count: usize) -> Vec<String> {
    (first..first + count).map(|number| format!("x{number}")).collect()
}

fn check_inputs(count: usize) -> Result<()> {
    limits::check("the number of inputs", count, 0, limits::TEST_INPUTS)
}

/// Bit k of the number is the value where input i is bit i of k. The inputs are numbered from 0.
fn hexadecimal(text: &str) -> Result<Named> {
    let digit = |(place, c): (usize, char)| {
        let cause = || format!("digit {} after 0x is {c:?}, which is not hexadecimal", place + 1);
        c.to_digit(16).ok_or_else(|| Error::Input(cause()))
    };
    let digits = text.chars().filter(|&c| !c.is_whitespace() && c != '_');
    let digits: Vec<u32> = digits.enumerate().map(digit).try_collect()?;
    let count = digits.len();
    refuse_if!(
        !count.is_power_of_two(),
        "there are {count} digits after 0x, and not a power of two; keep the leading zeros"
    );
    let inputs = count.ilog2() as usize + 2;
    check_inputs(inputs)?;
    let value = |state: usize| {
        let place = state.reverse_bits() >> (usize::BITS as usize - inputs);
        Some(digits[count - 1 - place / 4] >> (place % 4) & 1 == 1)
    };
    Ok((TruthTable::new((0..1 << inputs).map(value)), numbered(0, inputs)))
}
