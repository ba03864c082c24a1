//! The frames whose cells are one list, and not rows of variables.

use itertools::Itertools;

use super::cells::{in_order, might_be_states, of_cells};
use super::column::Column;
use super::counts::Counts;
use super::cross::{are_levels, are_positions};
use super::options::{Request, View};
use super::plan::{Key, Layout, Weights, doubt};
use super::roles::Roles;
use crate::error::Result;
use crate::limits;
use crate::read::frame::{Cell, Frame, Origin, Row};

/// The layout of a frame with no header, if its cells stand in no columns of variables.
pub(super) fn of_frame(frame: &Frame, request: Request) -> Result<Option<Layout>> {
    if !frame.header.is_empty() || request.options.count.is_some() {
        return Ok(None);
    }
    let cells = frame.rows.iter().flat_map(Row::cells);
    let first = frame.rows.row(0);
    if !request.takes_cases() {
        if is_tensor(frame, request) {
            let sizes = |_| Ok(frame.shape.clone());
            let mut counts = Counts::in_order(cells.clone(), sizes, frame.origin, request.view)?;
            let is_memory = frame.origin == Origin::Memory;
            let are_rows = frame.shape.len() == 2 && cells.clone().all(|cell| cell.width() == 1);
            let is_doubtful = !is_memory || request.view == View::Data || frame.shape[0] > 2;
            if are_rows && is_doubtful && !request.needs_values() {
                might_be_states(frame, &mut counts, !is_memory || request.view != View::Data)?;
            }
            return Ok(Some(Layout::InOrder(counts)));
        } else if let Some(counts) = with_decimal_commas(frame, request)? {
            return Ok(Some(Layout::InOrder(counts)));
        }
    }
    // One line is a row of variables only if the question has that many, or it begins with a state.
    let entries = first.len();
    let is_row = match request.variables {
        Some(count) => (count..=count + 1).contains(&entries) || entries == 2,
        None => entries == 2 || request.takes_cases(),
    };
    let is_list = !request.takes_cases() && request.states_for(entries).is_some();
    let is_row = is_row && (!is_list || first.cell(0).is_padded());
    (frame.rows.len() == 1 && !is_row).then(|| of_cells(frame, cells, request)).transpose()
}

/// Whether the frame is an array whose axes are the variables.
fn is_tensor(frame: &Frame, request: Request) -> bool {
    let shape = &frame.shape;
    let are_sizes = shape.iter().all(|length| (2..=limits::STATES).contains(length));
    let fits = match request.states {
        _ if shape.len() < 2 || !frame.is_whole() => false,
        Some(states) => states == shape,
        None if shape.iter().all(|&length| length == 2) => request.allows(shape.len()),
        None if request.view != View::Tensor || !are_sizes => false,
        None if frame.origin == Origin::Memory => true,
        // A file of 2ⁿ numbers, or with columns of 0s and 1s, is about bits unless the user says otherwise.
        None => {
            let columns = Column::all(frame, frame.rows.row(0).len());
            let others = columns.iter().filter(|column| !column.has_states()).count();
            request.states_for(frame.rows.cell_count()).is_none() && (shape.len() > 2 || others > 1)
        }
    };
    let is_labelled = |row: Row| {
        row.cells().any(|cell| cell.is_padded() || cell.is_word())
            || (frame.quoted && row.cell(0).width() > 0)
    };
    fits && !frame.rows.iter().any(is_labelled)
}

/// Reads one weight a line, such as `0,125`, from a text whose commas were taken for separators.
fn with_decimal_commas(frame: &Frame, request: Request) -> Result<Option<Counts>> {
    let rows = &frame.rows;
    if frame.origin != Origin::Text(b',') || rows.iter().any(|row| row.len() > 2) {
        return Ok(None);
    }
    let rejoined = |row: Row| (row.filled().map(|cell| cell.text).join(","), row.place);
    let joined = rows.iter().map(rejoined).collect_vec();
    let cells = joined.iter().map(|(text, place)| Cell { text, place: *place });
    let wholes = Column::of(frame, 0);
    let are_states = |column| {
        let widths = 2..=request.variables.unwrap_or(usize::MAX);
        let states = rows.column(column).filter(|cell| widths.contains(&cell.width()));
        2 * states.map(|cell| cell.text).unique().count() >= rows.len()
    };
    let is_index = rows.column(0).map(|cell| cell.text).all_unique()
        && rows.column(0).all(|cell| cell.text.parse().is_ok_and(|at: usize| at <= rows.len()));
    // Numbers that are all below 1 are decimals even if their count is wrong.
    let are_small = wholes.labels == ["0"];
    let is_table = request.states.is_none() && request.states_for(rows.len()).is_some();
    let is_decimal = (are_small || is_table)
        && cells.clone().all(|cell| cell.is_number() && !cell.text.contains('.'))
        && !(wholes.is_not_numeric() || are_states(0) || are_states(1) || is_index);
    if !is_decimal {
        return Ok(None);
    }
    let mut counts = in_order(frame, cells, request)?;
    if request.variables.is_none() && !are_small && rows.width() == Some(2) {
        let place = frame.place();
        let bits = counts.read.variables.len();
        let message = format!(
            "{place}: the table is ambiguous: its commas may be decimal (--bits {bits}) or may separate weights (--bits {})",
            bits + 1
        );
        doubt(&mut counts.read.warnings, bits == 1, message)?;
    }
    Ok(Some(counts))
}

/// The layout of one column, perhaps beside an index, or `None` if the column is a variable.
pub(super) fn of_column(roles: &mut Roles) -> Result<Option<Layout>> {
    let Roles { frame, request, .. } = *roles;
    let column = &roles.columns[0];
    let is_counts =
        (request.options.count.is_some() || column.names_weights()) && !request.takes_cases();
    if column.has_words() || roles.is_chosen(column) || (column.names_states() && !is_counts) {
        return Ok(None);
    }
    let is_whole = frame.is_whole() && request.states_for(frame.rows.len()).is_some();
    if index_has_levels(roles, is_counts, is_whole) {
        let weights = Weights::of(&roles.columns.remove(0));
        roles.restore_index();
        return Ok(Some(roles.finish(weights)));
    }
    let is_matrix = frame.shape.len() == 2 && column.is_bits() && !is_whole;
    let is_named = !column.name.is_empty() || roles.index.is_some();
    let are_states = column.width > 1 && column.states == column.filled;
    let has_repeats = column.labels.len() < column.filled && column.labels.len() <= limits::STATES;
    let has_many_levels = request.view == View::Tensor
        && !column.has_states()
        && (request.takes_cases() || (has_repeats && !is_whole));
    let is_variable = (is_named || is_matrix)
        && !is_counts
        && !are_states
        && request.allows(1)
        && (column.is_variable() || has_many_levels);
    let may_be_weights =
        is_whole && !request.takes_cases() && (column.may_count() || request.needs_values());
    if is_variable && !may_be_weights {
        return Ok(None);
    } else if frame.rows.width() != roles.plan.width && frame.header.is_empty() {
        return of_cells(frame, frame.rows.iter().flat_map(Row::cells), request).map(Some);
    } else if let Some(row) = frame.rows.iter().find(|row| Some(row.len()) != roles.plan.width) {
        let (found, named) = (row.len(), frame.header.len());
        let cause = format!("it has {found} entries, where the header names {named}");
        return Err(row.place.error(cause));
    }
    let cells = by_index(roles).into_iter().map(|row| row.cell(column.at));
    let mut layout = match is_counts {
        true => Layout::InOrder(in_order(frame, cells, request)?),
        false => of_cells(frame, cells, request)?,
    };
    match &mut layout {
        Layout::Rows(plan) => {
            plan.width = roles.plan.width;
            for Key::State { at, .. } | Key::Variable { at, .. } in &mut plan.keys {
                *at = column.at;
            }
        }
        Layout::InOrder(counts) if is_variable && !request.needs_values() => {
            let cause = "was read as weights; if it is a variable, add --observations";
            counts.read.warnings.push(format!("{}: the column {cause}", roles.frame.place()));
        }
        Layout::InOrder(_) => {}
    }
    Ok(Some(layout))
}

/// Whether the index beside one column of numbers holds states or levels, rather than row numbers.
fn index_has_levels(roles: &Roles, is_counts: bool, is_whole: bool) -> bool {
    let request = roles.request;
    let column = &roles.columns[0];
    let Some(index) = roles.index.as_ref().filter(|_| !column.is_padded && !request.takes_cases())
    else {
        return false;
    };
    let is_signed = index.is_coded() && !index.numbers_rows && index.labels.len() == index.filled;
    let has_labels = !index.has_numbers() || (index.has_states() && index.width > 1) || is_signed;
    // One variable with numbered levels has counts that seldom repeat.
    let has_repeats =
        column.labels.len() < column.filled && column.name != "0" && index.name.is_empty();
    let has_counts = is_counts || !(column.is_variable() || column.has_states() || has_repeats);
    let is_one_variable = request.view == View::Tensor
        && request.allows(1)
        && !is_whole
        && index.labels.len() <= limits::STATES;
    has_labels || (is_one_variable && has_counts)
}

/// The rows in the order of their index, if they have one.
fn by_index<'a>(roles: &Roles<'a>) -> Vec<Row<'a>> {
    let number = |row: &Row| row.cell(roles.index.as_ref()?.at).text.parse::<usize>().ok();
    roles.frame.rows.iter().sorted_by_cached_key(number).collect()
}

/// Weights in order below a header, in rows of several, if the columns cannot be variables.
pub(super) fn of_matrix(roles: &Roles) -> Result<Option<Layout>> {
    let Roles { frame, request, ref columns, .. } = *roles;
    let variables = columns.iter().filter(|column| column.is_variable()).count();
    let is_row = frame.rows.len() == 1;
    let are_binary = columns.iter().all(|column| column.labels.len() <= 2);
    let fit_states = request.states.is_some_and(|states| {
        states.len() == columns.len()
            && columns.iter().zip(states).all(|(column, &states)| column.labels.len() <= states)
    });
    let is_weights = match request.variables {
        Some(count) if is_row => !(count..=count + 1).contains(&columns.len()) || variables == 0,
        None if is_row => variables + 1 < columns.len() || variables == 0,
        // Default names such as `V1` are no evidence that the columns are variables.
        Some(_) if are_positions(columns) && (!are_binary || request.states.is_some()) => true,
        _ => !fit_states && (variables == 0 || (are_levels(columns) && !are_positions(columns))),
    };
    let is_cross_table = request.options.across.is_some()
        || (columns.len() > 2 && are_levels(&columns[1..]) && !are_levels(columns));
    let fills = frame.is_whole()
        && frame.rows.width() == roles.plan.width
        && request.states_for(frame.rows.len() * columns.len()).is_some();
    let are_numbers = columns.iter().all(|column| column.has_numbers() && !roles.is_chosen(column))
        && roles.state_column().is_none();
    if !(fills && are_numbers && is_weights) || is_cross_table || request.takes_cases() {
        return Ok(None);
    }
    let cells = by_index(roles)
        .into_iter()
        .flat_map(|row| columns.iter().map(move |column| row.cell(column.at)));
    let mut counts = in_order(frame, cells, request)?;
    if !is_row && (variables > 0 || !are_positions(columns)) {
        let cause = "the cells were read as weights, row by row; if the columns are variables, give --observations or --count, and if levels, --across";
        counts.read.warnings.push(format!("{}: {cause}", roles.frame.place()));
    }
    Ok(Some(Layout::InOrder(counts)))
}
