//! Cells that make one list: all the weights in order, or observed states.

use itertools::Itertools;

use super::counts::Counts;
use super::options::{Request, View};
use super::plan::{Key, Layout, Plan, doubt};
use crate::error::{Error, Result};
use crate::limits;
use crate::read::frame::{Cell, Frame, HEADER_OR_DATA, Origin, Row};

/// The end of the warning for a list of weights that also looks like observed states.
pub(in crate::read) const MIGHT_BE_STATES: &str = "if they are states, add --observations";

/// The cells as observed states if they are clearly those, and otherwise as weights.
pub(super) fn of_cells<'a>(
    frame: &Frame,
    cells: impl Iterator<Item = Cell<'a>> + Clone,
    request: Request,
) -> Result<Layout> {
    let widths = cells.clone().map(Cell::width).counts();
    let count: usize = widths.values().sum();
    let bits = request.variables.or(widths.keys().copied().max()).unwrap_or(1).max(1);
    let with_width = |width: usize| widths.get(&width).copied().unwrap_or(0);
    let (strays, full) = (with_width(0), with_width(bits));
    let is_column = count == frame.rows.len();
    let is_padded = cells.clone().any(Cell::is_padded);
    // One stray cell does not stop a list of states from being one, so that the error names it.
    let are_states = request.states.is_none()
        && full > 0
        && 2 * strays < count
        && (is_column || (full == count && (bits > 1 || frame.rows.len() == 1)))
        && (bits > 1 || request.variables.is_some());
    // Counts such as 1, 10 and 100 are not states, even if there is one too few or too many.
    let is_near_table =
        bits <= limits::TABLE_BITS && count.abs_diff(1 << bits) <= usize::from(!is_padded);
    let is_table =
        frame.is_whole() && (is_near_table || !is_padded && request.states_for(count).is_some());
    // Data in memory marks which entries are text, and text of 0s and 1s is a state.
    let is_text = frame.origin == Origin::Memory && frame.quoted && full == count && bits > 1;
    let is_observed = are_states && (!is_table || is_text && request.view == View::Data);
    if request.takes_cases() || (is_observed && !request.needs_values()) {
        let key =
            Key::State { at: 0, states: request.states.map_or_else(|| vec![2; bits], Vec::from) };
        return Ok(Layout::Rows(Plan { keys: vec![key], ..Plan::default() }));
    }

    let request = Request { variables: request.variables.or(is_padded.then_some(bits)), ..request };
    // pandas heads a series or a matrix of weights `0,1,…` too.
    let first = frame.rows.row(0);
    let may_be_header = first.is_positions(0)
        && frame.header.is_empty()
        && request.options.header.is_none()
        && matches!(frame.origin, Origin::Text(_));
    let fits = |count: usize| request.states_for(count).is_some();
    if may_be_header && !are_states && !fits(count) && fits(count.saturating_sub(first.len())) {
        let mut counts = in_order(frame, cells.skip(first.len()), request)?;
        counts.read.warnings.push(header_or_data(first, "a header"));
        return Ok(Layout::InOrder(counts));
    }
    let mut counts = in_order(frame, cells, request)?;
    if may_be_header && first.len() > 1 && fits(count - first.len()) {
        counts.read.warnings.push(header_or_data(first, "data"));
    }
    let has_states = are_states && strays == 0 && widths.contains_key(&counts.read.variables.len());
    if has_states && !request.needs_values() && (frame.origin != Origin::Memory || is_text) {
        might_be_states(frame, &mut counts, !is_text)?;
    }
    check_shape(frame, &mut counts).map(|()| Layout::InOrder(counts))
}

/// The warning for a first row `0,1,2,…`, which says which `reading` was taken.
pub(super) fn header_or_data(first: Row, reading: &str) -> String {
    let row = first.texts().join(",");
    format!("{}: `{row}` {HEADER_OR_DATA}, and was read as {reading}", first.place)
}

/// Checks the shape of an array. In a file an axis may stand for several variables, but never for
/// part of one.
fn check_shape(frame: &Frame, counts: &mut Counts) -> Result<()> {
    let sizes = counts.sizes();
    let shape = &frame.shape;
    let axes = shape.iter().copied().filter(|&length| length > 1).collect_vec();
    if axes.len() < 2 || axes == sizes || frame.rows.cell_count() != counts.weights.len() {
        return Ok(());
    }
    let ends = |lengths: &[usize]| {
        (1..=lengths.len()).map(|end| lengths[..end].iter().product::<usize>()).collect_vec()
    };
    let is_legacy =
        frame.origin != Origin::Memory && ends(&axes).iter().all(|end| ends(&sizes).contains(end));
    let message = format!(
        "{}: the array has the shape {shape:?}, not {sizes:?}; for weights in order give a flat list, for other numbers of states give --states, and for counts of its rows add --observations",
        frame.place()
    );
    doubt(&mut counts.read.warnings, is_legacy, message)
}

/// Warns of, or refuses, weights that could also be observed states. See [`doubt`].
pub(super) fn might_be_states(frame: &Frame, counts: &mut Counts, is_legacy: bool) -> Result<()> {
    let span = span(frame);
    let count = counts.weights.len();
    let message = match is_legacy {
        true => format!("{span}: the {count} numbers were read as weights; {MIGHT_BE_STATES}"),
        false => format!(
            "{span}: the entries look like states; for two observations or more add --observations, and for weights pass a flat list of numbers"
        ),
    };
    doubt(&mut counts.read.warnings, is_legacy, message)
}

/// The cells as weights in order.
pub(super) fn in_order<'a>(
    frame: &Frame,
    cells: impl Iterator<Item = Cell<'a>> + Clone,
    request: Request,
) -> Result<Counts> {
    let bits = limits::TABLE_BITS;
    let most = 1 << bits;
    let wrong_count = |found: String| {
        let cause = match (request.states, request.variables) {
            (Some(states), _) => format!(
                "found {found} numbers, but variables with {states:?} states need {}",
                states.iter().product::<usize>()
            ),
            (_, Some(bits)) => {
                format!("found {found} numbers, but a table of {bits} bits needs 2^{bits}")
            }
            _ => format!("a table has 2^n weights, and this has {found}"),
        };
        let hint = match request.variables {
            _ if request.needs_values() => "",
            Some(_) if request.takes_any_levels() => {
                "; for observed states, add --observations, and for counts with more levels, --states"
            }
            _ => "; for observed states, add --observations",
        };
        Error::Input(format!("{}: wrong count: {cause}{hint}", span(frame)))
    };
    if cells.clone().count() > most {
        return Err(Error::Limit(format!(
            "the table is past the limit of {bits} bits, or {most} weights; for a list of states, add --observations"
        )));
    } else if !frame.is_whole() {
        return Err(wrong_count("too many".into()));
    }
    let states =
        |count: usize| request.states_for(count).ok_or_else(|| wrong_count(count.to_string()));
    Counts::in_order(cells, states, frame.origin, request.view)
}

/// The places of the first and the last row at hand.
pub(super) fn span(frame: &Frame) -> String {
    let ends = [frame.rows.iter().next(), frame.rows.last()];
    ends.into_iter().flatten().map(|row| row.place).dedup().join(" to ")
}
