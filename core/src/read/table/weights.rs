//! Which column holds the weights.

use itertools::Itertools;

use super::column::{Column, SPARSE, coverage, repeats};
use super::options::{View, find, quoted};
use super::roles::Roles;
use crate::error::{Error, Result, refuse_if};
use crate::limits;
use crate::read::frame::Cell;

/// Removes the column with this index in the frame from those that have no role yet.
fn take(roles: &mut Roles, at: usize) -> Option<Column> {
    roles.columns.extract_if(.., |column| column.at == at).next()
}

/// Takes out the column that the user or the header names as the weights.
pub(super) fn stated(roles: &mut Roles) -> Result<Option<Column>> {
    let Roles { frame, request, .. } = *roles;
    let count = roles.columns.len();
    if let Some(name) = &request.options.count {
        let names = roles.columns.iter().map(|column| column.name.clone()).collect_vec();
        return Ok(Some(roles.columns.remove(find(name, &names)?)));
    } else if request.options.observations || request.options.across.is_some() || count < 2 {
        return Ok(None);
    }
    let is_marked = roles.marked().is_some() && request.options.columns.is_empty();
    let are_all_needed = request.variables == Some(count);
    let is_named = |column: &&Column| {
        let has_name = match is_marked {
            true => column.begins_like_weights() && (column.names_weights() || !are_all_needed),
            false => column.names_weights() && !is_variable_in_context(roles, column),
        };
        let may_be_weights = !column.has_words() && !roles.is_chosen(column);
        may_be_weights && (has_name || is_usual_count(roles, column))
    };
    let column = match roles.columns.iter().filter(is_named).collect_vec()[..] {
        [] => return Ok(None),
        [first, second, ..] if second.names_weights() || !is_marked => {
            let (first, second) = (&first.name, &second.name);
            let cause = format!("the weights may be `{first}` or `{second}`; choose with --count");
            return Err(roles.frame.place().error(cause));
        }
        [first, ..] => first.clone(),
    };
    if is_marked || request.needs_values() {
        return Ok(take(roles, column.at));
    }

    let others = roles.others(&column);
    let is_chosen = !request.options.columns.is_empty();
    let has_levels =
        column.is_variable() && (column.labels.len() <= 2 || request.takes_any_levels());
    let may_be_variable =
        column.is_bits() || (column.may_name_variable() && (has_levels || are_all_needed));
    let is_repeated = request.variables.is_none() && !is_chosen && repeats(frame, &others);
    if may_be_variable && (are_all_needed || is_repeated) {
        warn(roles, &column, false)?;
        return Ok(None);
    }
    // In a survey, `weight` or `value` may be one of the answers.
    let is_survey = is_chosen && coverage(frame, &others) < SPARSE;
    let is_unusual = ["value", "size"].contains(&column.name.as_str())
        || others.iter().any(|other| other.at > column.at);
    let is_doubtful = is_survey || (may_be_variable && is_unusual && request.variables.is_none());
    if column.may_name_variable() && is_doubtful {
        warn(roles, &column, true)?;
    }
    Ok(take(roles, column.at))
}

/// Whether a column with a name such as `value` is a variable, because it cannot hold counts or
/// because another column does.
fn is_variable_in_context(roles: &Roles, column: &Column) -> bool {
    let has_few_levels = column.is_variable() || 2 * column.labels.len() <= column.filled;
    let later = roles.columns.iter().filter(|other| other.at > column.at);
    let has_cross_table =
        column.name == "value" && later.rev().take_while(|other| other.may_count()).count() > 1;
    let has_counts = |other: &Column| {
        let is_named =
            is_usual_count(roles, other) || (other.names_weights() && !other.may_name_variable());
        let is_level = other.may_count() && (Cell::of(&other.name).is_number() || has_cross_table);
        let is_plain =
            other.may_count() && !other.is_variable() && !other.has_states() && !other.names_rows();
        if other.at < column.at {
            return is_named && column.is_variable();
        }
        let takes_all = roles.request.options.columns.is_empty();
        is_named || (is_level && has_few_levels) || (is_plain && column.is_variable() && takes_all)
    };
    let has_no_counts = column.has_numbers() && !column.may_count();
    column.may_name_variable() && (has_no_counts || roles.others(column).iter().any(has_counts))
}

/// Whether this is the last column of numbers, with a name that R's `count` or pandas's `size` gives it.
fn is_usual_count(roles: &Roles, column: &Column) -> bool {
    let last = roles.columns.iter().rfind(|column| column.may_count());
    if !column.may_count() {
        return false;
    } else if last.is_none_or(|last| last.at != column.at) {
        // A column of shares may follow `n`. Beside marked bits, the released reading takes the shares.
        return column.name == "n" && !column.is_variable() && roles.marked().is_none();
    }
    let others = roles.others(column);
    match column.name.as_str() {
        "n" => true,
        // After another number, `0` is a level, as in `a,1,0`.
        "0" if others[0].name == "0" => true,
        "0" => column.at > others[0].at && !Cell::of(&others[others.len() - 1].name).is_number(),
        "size" => {
            roles.request.variables != Some(roles.columns.len())
                && !repeats(roles.frame, &others)
                && others.iter().all(|other| other.at < column.at)
        }
        _ => false,
    }
}

/// The message that names both readings of a column.
fn both_readings(roles: &Roles, column: &Column) -> String {
    let number = 1 + roles.columns.iter().take_while(|other| other.at != column.at).count();
    let (name, shown) = match column.name.as_str() {
        "" => (number.to_string(), format!("column {number}")),
        name => (quoted(name), format!("`{name}`")),
    };
    let place = roles.frame.place();
    format!("{place}: {shown} may hold weights (--count {name}) or be a variable (--observations)")
}

fn warn(roles: &mut Roles, column: &Column, is_weights: bool) -> Result<()> {
    let reading = if is_weights { "weights" } else { "a variable" };
    let either = both_readings(roles, column);
    refuse_if!(
        is_weights && roles.request.is_strict,
        "{either}; to leave it out, give --observations and name the variables with --columns"
    );
    roles.plan.warnings.push(format!("{either}, and was read as {reading}"));
    Ok(())
}

/// Takes out a column of weights that has some other name, or none.
pub(super) fn unstated(roles: &mut Roles) -> Result<Option<Column>> {
    let request = roles.request;
    if let Some(column) = candidate(roles).cloned()
        && (request.needs_values() || holds_weights(roles, &column)?)
    {
        return Ok(take(roles, column.at));
    }
    // If a variable may have any number of levels, a column of counts would silently pass for one.
    let has_any_levels = request.takes_any_levels() && request.options.columns.is_empty();
    let is_counts = |column: &&Column| {
        !column.is_variable() && !column.has_states() && column.labels.len() == column.filled
    };
    match roles.columns.iter().find(is_counts).filter(|_| has_any_levels) {
        Some(column) => Err(Error::Input(both_readings(roles, column))),
        None => Ok(None),
    }
}

/// The column most likely to hold weights: the one that is unlike the others, or else the last.
fn candidate<'a>(roles: &'a Roles) -> Option<&'a Column> {
    let request = roles.request;
    let last = roles.columns.last()?;
    let marked = roles.marked();
    let is_marked = |column: &Column| marked.as_ref().is_some_and(|marked| marked.holds(column));
    let is_free =
        |column: &&Column| !is_marked(column) && !roles.is_chosen(column) && !column.names_rows();
    let free = || roles.columns.iter().filter(is_free);
    let is_last =
        request.needs_values() || (roles.frame.header.is_empty() && request.states.is_some());
    let most = request.states.and_then(|states| states.iter().max());
    let is_digit = |label: &String| {
        most.is_some_and(|&most| label.parse().is_ok_and(|digit: usize| digit < most))
    };
    let unlike = |is_like: fn(&Column) -> bool| {
        let others =
            free().filter(|column| !is_like(column) && !column.labels.iter().all(is_digit));
        others.exactly_one().ok().filter(|only| !is_last && only.has_numbers())
    };
    let found = free().exactly_one().ok().filter(|_| marked.is_some());
    let found = found.or_else(|| unlike(Column::is_variable));
    let found =
        found.or_else(|| unlike(Column::is_bits).filter(|only| only.at == roles.columns[0].at));
    found.or(Some(last).filter(is_free)).filter(|_| roles.columns.len() > 1)
}

/// Whether the column holds weights. A table with weights gives each joint state once, whereas a list
/// of cases repeats some joint states or leaves most out.
fn holds_weights(roles: &mut Roles, column: &Column) -> Result<bool> {
    let Roles { frame, request, .. } = *roles;
    let others = roles.others(column);
    let marked = roles.marked().filter(|marked| marked.columns.len() == others.len());
    let has_state = roles.state_column().is_some() && marked.is_some();
    let variables = marked.as_ref().map_or(others.len(), |marked| marked.bits);
    let coverage = coverage(frame, &others);
    let is_needed = request.variables == Some(variables + 1) && !has_state;
    let may_count = column.may_count() || has_state || (marked.is_some() && column.is_bits());
    if column.has_words() || !may_count || is_needed {
        return Ok(false);
    }
    // Beside states or digits, zonoset has always taken a first or last column for the weights.
    let is_digits = |other: &Column| {
        other.is_mostly_bits() || (request.states.is_some() && other.has_numbers())
    };
    let is_last = others.iter().all(|other| other.at < column.at);
    let is_outermost = is_last || column.at < others[0].at;
    let is_legacy = marked.is_some() || (others.iter().all(is_digits) && is_outermost);
    let is_bare = frame.header.is_empty();
    let has_any_levels = request.takes_any_levels();
    let may_be_levels = column.is_coded() && (column.labels.len() <= 2 || has_any_levels);
    let either = both_readings(roles, column);

    if !request.options.columns.is_empty() {
        // The column may just as well be one of those that are summed out.
        let is_weights = coverage > 0.5 && !may_be_levels;
        if coverage < SPARSE || (coverage <= 0.5 && may_be_levels) || !is_outermost {
            return Ok(false);
        } else if coverage <= 0.5 && !column.is_coded() {
            return Err(Error::Input(either));
        } else if coverage < 1.0 || column.is_coded() {
            warn(roles, column, is_weights)?;
        }
        return Ok(is_weights);
    } else if marked.is_some() && variables > limits::TABLE_BITS {
        // In a data matrix the column is a remark, such as the label of an image.
        return Ok(false);
    } else if repeats(frame, &others) {
        // A column that is plainly not a variable is taken for weights, so that the error names the
        // repeated row.
        let is_plain = marked.is_some() || is_bare || column.labels.len() > limits::STATES;
        return Ok(is_plain && (!column.is_variable() || (has_state && is_bare)));
    } else if !may_be_levels {
        // Among many variables no two cases agree either, and the column may be an age or a score.
        let is_sparse = coverage < SPARSE && !has_state && column.is_whole_numbers() && !is_bare;
        let may_be_score = has_any_levels && !is_legacy && coverage <= 0.5;
        if !is_legacy && request.variables.is_none() && (is_sparse || !is_last) {
            return Err(Error::Input(either));
        } else if is_sparse || (may_be_score && column.is_whole_numbers()) {
            warn(roles, column, true)?;
        }
        return Ok(true);
    }

    // The column's numbers could code a variable, and the other columns give no joint state twice.
    let is_weights = match request.variables {
        Some(count) => is_legacy && (count == variables || has_state),
        None => is_legacy && (marked.is_some() || !column.is_bits()),
    };
    let is_binary = !has_state && column.labels.len() <= 2;
    let is_complete_table = request.variables.is_none() && coverage >= 1.0;
    if is_weights && is_binary && !(is_bare && request.variables.is_some()) {
        warn(roles, column, true)?;
    } else if !is_weights && is_complete_table && request.view != View::Set {
        let states_nothing = is_bare && frame.shape.is_empty();
        if states_nothing && is_legacy && request.states_for(frame.rows.cell_count()).is_none() {
            return Err(Error::Input(either));
        }
        warn(roles, column, false)?;
    }
    Ok(is_weights)
}
