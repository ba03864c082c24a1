//! Cells that make one list: all the weights in order, or observed states.

use itertools::Itertools;

use super::counts::Counts;
use super::options::{Request, View};
use super::plan::{Key, Layout, Plan, doubt};
use crate::error::{Error, Result};
use crate::limits;
use crate::read::frame::{Cell, EITHER, Frame, Origin, Row};

/// How the warning ends if bare weights also look like observed states.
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
    let [strays, full] = [0, bits].map(|width| widths.get(&width).copied().unwrap_or(0));
    let (is_column, is_padded) = (count == frame.rows.len(), cells.clone().any(Cell::is_padded));
    // One stray cell does not stop a list of states from being one, so that the error names it.
    let are_states = request.states.is_none()
        && full > 0
        && 2 * strays < count
        && (is_column || (full == count && (bits > 1 || frame.rows.len() == 1)))
        && (bits > 1 || request.variables.is_some());
    // Counts such as 1, 10 and 100, with one too few or too many, are no list of states.
    let is_near_table =
        bits <= limits::TABLE_BITS && count.abs_diff(1 << bits) <= usize::from(!is_padded);
    let is_table =
        frame.is_whole() && (is_near_table || !is_padded && request.states_for(count).is_some());
    // A program says which of its entries are text.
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

pub(super) fn header_or_data(first: Row, reading: &str) -> String {
    format!("{}: `{}` {EITHER}, and was read as {reading}", first.place, first.texts().join(","))
}

/// An axis of an array in a file may stand for several variables, but never for part of one.
fn check_shape(frame: &Frame, counts: &mut Counts) -> Result<()> {
    let (sizes, shape) = (counts.sizes(), &frame.shape);
    let axes = shape.iter().copied().filter(|&length| length > 1).collect_vec();
    if axes.len() < 2 || axes == sizes || frame.rows.cells() != counts.weights.len() {
        return Ok(());
    }
    let ends = |lengths: &[usize]| {
        (1..=lengths.len()).map(|end| lengths[..end].iter().product::<usize>()).collect_vec()
    };
    let is_settled =
        frame.origin != Origin::Memory && ends(&axes).iter().all(|end| ends(&sizes).contains(end));
    let message = format!(
        "{}: the array has the shape {shape:?}, not {sizes:?}; for weights in order give a flat list, for other numbers of states give --states, and for counts of its rows add --observations",
        frame.rows.row(0).place
    );
    doubt(&mut counts.read.warnings, is_settled, message)
}

pub(super) fn might_be_states(frame: &Frame, counts: &mut Counts, is_settled: bool) -> Result<()> {
    let (span, count) = (span(frame), counts.weights.len());
    let message = match is_settled {
        true => format!("{span}: the {count} numbers were read as weights; {MIGHT_BE_STATES}"),
        false => format!(
            "{span}: the entries look like states; for two observations or more add --observations, and for weights pass a flat list of numbers"
        ),
    };
    doubt(&mut counts.read.warnings, is_settled, message)
}

/// The cells as weights in order.
pub(super) fn in_order<'a>(
    frame: &Frame,
    cells: impl Iterator<Item = Cell<'a>> + Clone,
    request: Request,
) -> Result<Counts> {
    let (bits, most) = (limits::TABLE_BITS, 1 << limits::TABLE_BITS);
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
        let hint =
            if request.needs_values() { "" } else { "; for observed states, add --observations" };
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
