//! From a frame to its counts, by way of its layout.

use itertools::Itertools;

use super::cells::span;
use super::column::Column;
use super::counts::Counts;
use super::options::{Request, View};
use super::plan::{Layout, Weights};
use super::tally::Tally;
use super::{layout, margins, truth};
use crate::error::{Error, Result, refuse_if};
use crate::limits;
use crate::model::Table;
use crate::read::frame::{BATCH, Cell, Frame, Origin, Row};

pub(super) fn counts(mut frame: Frame, mut request: Request) -> Result<Counts> {
    let cells = frame.rows.iter().take(2).flat_map(Row::cells).map(|cell| cell.text);
    let words = frame.header.iter().map(String::as_str).chain(cells);
    if let Ok(word) = words.exactly_one()
        && let Some(parity) = parity(word, request)
    {
        return parity;
    }
    if frame.rows.cell_count() == 0 {
        let cause = match (request.view, frame.origin) {
            (View::Set, _) => "the set is empty",
            (_, Origin::Memory) => "there are no rows, so all weights are zero",
            _ => "the file holds no numbers, and no row of data",
        };
        return Err(Error::Input(cause.into()));
    }
    if frame.origin == Origin::Braces && !request.needs_values() {
        // Mathematica writes any list in braces.
        if !request.takes_cases() && !frame.rows.column(0).any(Cell::is_padded) {
            let cause = "the list in braces may be states or weights; add --observations, or put weights in square brackets";
            return Err(frame.place().error(cause));
        }
        request.view = View::Set;
    }
    settle_header(&mut frame, request)?;
    let source = request.of_source();
    load_list(&mut frame, source)?;
    let layout = match truth::layout(&frame, request)? {
        Some(layout) => layout,
        None => layout::of(&frame, source)?,
    };
    let place = frame.place();
    let span = span(&frame);
    let mut counts = match layout {
        Layout::InOrder(counts) if counts.read.variables.is_empty() => counts,
        Layout::InOrder(counts) => {
            let names = counts.read.variables.iter().map(|variable| variable.name.clone());
            let chosen = request.choose(&names.collect_vec(), place)?;
            counts.select(&chosen, request)?
        }
        Layout::Rows(mut plan) => {
            margins::check(&frame, &mut plan)?;
            let has_weights = !matches!(plan.weights, Weights::One);
            if request.needs_values() && !has_weights {
                return Err(place.error("each state needs a value beside it"));
            } else if request.view == View::Set && has_weights && request.options.count.is_none() {
                return Err(place.error("a set has no weights; for the states whose weights are not 0, name them with --count"));
            }
            let mut tally = Tally::new(&frame, plan, request)?;
            tally.add(&frame)?;
            while frame.advance()? {
                tally.add(&frame)?;
            }
            tally.finish(&frame)?
        }
    };
    refuse_if!(!request.needs_values() && counts.read.total.0 == 0, "{span}: all weights are zero");
    if request.view == View::Set {
        counts = counts.uniform();
    }
    counts.read.warnings.splice(..0, frame.warnings);
    Ok(counts)
}

/// The parity table, for a file that holds only `parity` or `parity:N`.
fn parity(word: &str, request: Request) -> Option<Result<Counts>> {
    let bits = match word.strip_prefix("parity")? {
        "" => request.variables,
        size => size.strip_prefix(':')?.parse().ok(),
    };
    let bits = bits.ok_or_else(|| {
        Error::Input("write parity:N with the number of bits, as in parity:4".into())
    });
    Some(bits.and_then(Table::parity).and_then(|table| match request.variables {
        Some(bits) if bits != table.bits() => {
            Err(Error::Input(format!("`{word}` has {} bits, not {bits}", table.bits())))
        }
        _ => Ok(Counts::of_weights(&vec![2; table.bits()], table.weights().into())),
    }))
}

/// Fits the header to the rows. It adds the index that R leaves out, or drops a title that was
/// mistaken for a header.
fn settle_header(frame: &mut Frame, request: Request) -> Result<()> {
    // The positions that head an unnamed data frame matter only for choosing among its columns.
    let names_columns = !request.options.columns.is_empty() || request.options.count.is_some();
    if !frame.shape.is_empty() && !names_columns {
        frame.header.clear();
    }
    let (Origin::Text(separator), names @ 1..) = (frame.origin, frame.header.len()) else {
        return Ok(());
    };
    let widths = frame.rows.iter().map(|row| row.len()).counts();
    let commonest = widths.iter().max_by_key(|&(width, rows)| (rows, width));
    let width = commonest.map_or(0, |(&width, _)| width);
    if widths.contains_key(&names)
        && (names > 1 || widths.len() == 1)
        && (separator != b' ' || widths.len() == 1 || 2 * widths[&names] >= frame.rows.len())
    {
        return Ok(());
    }
    let first = Column::of(frame, 0);
    let is_unique = frame.rows.column(0).map(|cell| cell.text).all_unique();
    let is_numbering = first.is_whole_numbers() && (first.width <= 1 || !first.has_states());
    let is_index = frame.quoted
        || !first.has_numbers()
        || (first.numbers_rows && frame.rows.len() > 2)
        || (names > 1 && is_numbering);
    if width == names + 1 && is_unique && is_index {
        frame.header.insert(0, String::new());
        return Ok(());
    }
    let place = frame.place();
    let mismatch =
        format!("{place}: the row has {width} entries, but the line above it has {names}");
    if request.options.header == Some(true) {
        return Err(Error::Input(mismatch));
    } else if names > 1 && separator != b' ' && frame.rows.len() > 1 {
        frame.warnings.push(format!("{mismatch}, so that was taken for a title"));
    }
    frame.header.clear();
    Ok(())
}

/// Loads the whole source if it might be a list of all the weights in order. Cases can be streamed.
fn load_list(frame: &mut Frame, request: Request) -> Result<()> {
    let cells = || frame.rows.iter().take(BATCH).flat_map(|row| row.cells());
    let width = frame.rows.row(0).len();
    let has_states = cells().any(|cell| cell.width() > 1);
    let are_cases = match frame.header[..] {
        [] if width <= 4 || !request.allows(width) => false,
        [] => cells().all(|cell| cell.width() == 1 || cell.is_word()),
        _ => width > 2 && !(has_states && width == 3),
    };
    let ends_in_word =
        frame.rows.row(0).cells().next_back().is_some_and(Cell::is_word) && width < 3;
    if frame.is_whole() || are_cases || ends_in_word {
        return Ok(());
    }
    let padded = cells().find(|cell| cell.is_padded()).map(Cell::width);
    let bits = request.variables.or(padded).filter(|_| request.states.is_none());
    let most = 1 << bits.unwrap_or(limits::TABLE_BITS).min(limits::TABLE_BITS);
    // A table may have a state and an index beside each weight, and a few more rows show any excess.
    frame.load(most + 3, 3 * most + 9)
}
