//! The layout of a frame: a list of weights, a cross-table, or rows of variables with or without weights.
//!
//! What the source states comes first. The number of cells makes a source a list of 2ⁿ weights only if
//! the source states nothing else.

use super::cells::{header_or_data, might_be_states, of_cells};
use super::column::{Column, repeats};
use super::options::Request;
use super::plan::Layout;
use super::roles::Roles;
use super::{across, cross, list, weights};
use crate::error::{Error, Result};
use crate::limits;
use crate::read::frame::{Frame, Origin};

pub(super) fn of(frame: &Frame, request: Request) -> Result<Layout> {
    if let Some(plan) = across::plan(frame, request)? {
        return Ok(Layout::Rows(plan));
    }
    let mut layout = match list::of_frame(frame, request)? {
        Some(layout) => layout,
        None => of_columns(Roles::new(frame, request))?,
    };
    // pandas heads unnamed columns `0,1,…`, which could also be a row of data.
    let first = frame.rows.row(0);
    let is_unsettled = frame.header.is_empty() && request.options.header.is_none();
    // Items are often numbered 1, 2, …, and so are their levels.
    let counts_up = request.is_strict
        && first.len() > 2
        && (1..).zip(first.cells()).all(|(number, cell)| cell.text == number.to_string());
    if let (Layout::Rows(plan), Origin::Text(_)) = (&mut layout, frame.origin)
        && is_unsettled
        && (first.is_positions(0) || counts_up)
        && frame.rows.len() > 1
    {
        plan.warnings.push(header_or_data(first, "data"));
    }
    Ok(layout)
}

fn of_columns(mut roles: Roles) -> Result<Layout> {
    if roles.columns.len() == 1
        && let Some(layout) = list::of_column(&mut roles)?
    {
        return Ok(layout);
    }
    if let Some(weights) = weights::stated(&mut roles)? {
        return roles.rows(Some(weights));
    } else if roles.frame.header.is_empty() {
        return bare(roles);
    } else if roles.request.options.observations {
        return roles.rows(None);
    }
    if let Some(weights) = cross::two_way(&mut roles)? {
        return Ok(roles.finish(weights));
    } else if let Some(layout) = list::of_matrix(&roles)? {
        return Ok(layout);
    } else if let Some(weights) = cross::unstated(&mut roles)? {
        return Ok(roles.finish(weights));
    }
    let weights = weights::unstated(&mut roles)?;
    roles.rows(weights)
}

/// With no header, the columns must look like variables, or else the cells are one list.
fn bare(mut roles: Roles) -> Result<Layout> {
    let Roles { frame, request, .. } = roles;
    let start = roles.columns[0].at;
    let cells = frame.rows.iter().flat_map(|row| row.cells().skip(start));
    let as_list = || of_cells(frame, cells.clone(), request);
    if !look_like_rows(&roles) {
        return as_list();
    }
    let weights = if request.options.observations { None } else { weights::unstated(&mut roles)? };
    let state = roles.state_column().cloned();
    let count = roles.columns.len();
    let variables = state.as_ref().map_or(count, |state| state.width);
    let is_marked = roles.index.is_some() || roles.columns.iter().any(Column::is_not_numeric);
    let as_weights = request.states_for(frame.rows.cell_count()).filter(|_| frame.is_whole());
    let Some(states) = as_weights.filter(|_| !is_marked && !request.takes_cases()) else {
        return roles.rows(weights);
    };

    // There are exactly as many numbers as a table has weights, so the source has two readings.
    let place = frame.place();
    let found = frame.rows.cell_count();
    let are_bits = roles.columns.iter().all(Column::is_bits);
    let is_table = weights.is_some() && !repeats(frame, &roles.columns);
    let rows =
        if weights.is_some() { "states and weights (--count)" } else { "cases (--observations)" };
    let either = format!(
        "{place}: the table is ambiguous: its rows may be {rows}, or all {found} numbers may be weights (put one a line)"
    );
    let is_matrix =
        are_bits && weights.is_none() && frame.shape.len() == 2 && request.allows(count);
    let is_table = is_table && request.states.is_none_or(|states| are_joint_states(&roles, states));
    if state.is_some() && is_table {
        let is_full =
            variables == states.len() || (variables < states.len() && request.variables.is_none());
        if !is_full || request.states.is_some() {
            return Err(Error::Input(either));
        }
        roles.plan.warnings.push(format!("{either}; they were read as rows"));
        roles.rows(weights)
    } else if are_bits && variables == states.len() && variables > 4 {
        // Small tables are written as 2×2, 2×4 or 4×4 weights. Nobody writes one as 32×8.
        roles.rows(weights)
    } else if is_matrix && (frame.origin == Origin::Memory || variables != states.len()) {
        roles.rows(weights)
    } else if request.states.is_some() && is_table && frame.shape.is_empty() {
        Err(Error::Input(either))
    } else if are_bits && request.variables.is_none() && variables != states.len() {
        let bits = states.len();
        Err(place.error(format!(
            "the table is ambiguous: it may have {bits} bits (--bits {bits}) or {variables} (--bits {variables})"
        )))
    } else {
        let mut layout = as_list()?;
        if let Layout::InOrder(counts) = &mut layout {
            if are_bits && weights.is_none() && variables == states.len() {
                might_be_states(frame, counts, true)?;
            } else if frame.rows.len() > 4 && state.is_none() && frame.shape.is_empty() {
                counts.read.warnings.push(format!("{either}; they were read as weights"));
            }
        }
        Ok(layout)
    }
}

/// Whether the digits in each row could be a joint state of variables with these numbers of `states`.
fn are_joint_states(roles: &Roles, states: &[usize]) -> bool {
    let has_digits = |(column, &states): (&Column, &usize)| {
        column.labels.iter().all(|label| label.parse().is_ok_and(|digit: usize| digit < states))
    };
    match roles.state_column() {
        Some(state) => state.width <= states.len(),
        None => roles.columns.iter().zip(states).all(has_digits),
    }
}

/// Whether the columns of a frame with no header are a state or variables, and at most one more.
fn look_like_rows(roles: &Roles) -> bool {
    let Roles { request, ref columns, .. } = *roles;
    if roles.state_column().is_some() {
        // Two states on a line are two observations.
        let is_state =
            |column: &Column| column.is_padded || (request.takes_cases() && column.width > 1);
        return columns.len() == 2 && !columns.iter().all(is_state);
    }
    match request.variables {
        Some(count) if count > limits::TABLE_BITS => return true,
        Some(_) if roles.are_coded_cases() => return true,
        Some(count) if request.states.is_some() => {
            return (count..=count + 1).contains(&columns.len());
        }
        _ => {}
    }
    // Numbers other than 0 and 1 are levels only if the variables have them in common.
    let coding = columns.iter().find(|column| column.is_coded());
    let is_variable = |column: &&Column| {
        let is_alike = coding
            .is_some_and(|first| column.labels.iter().all(|label| first.labels.contains(label)));
        column.is_mostly_bits() || !column.has_numbers() || is_alike
    };
    columns.iter().filter(is_variable).count() >= (columns.len() - 1).max(1)
}
