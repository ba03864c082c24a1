//! Cross-tables whose source does not mark them as such: the last columns are the levels of a variable.

use std::ops::Range;

use itertools::Itertools;

use super::across::{self, adds_up};
use super::column::{Column, SPARSE, by_number, coverage, repeats};
use super::options::{View, quoted};
use super::plan::{Weights, doubt};
use super::roles::Roles;
use crate::error::{Error, Result};
use crate::limits;
use crate::read::frame::{Across, Cell, Frame, Origin, Row};

/// More numbered rows than these are taken for cases, and not for the levels of a variable.
const FEW_ROWS: usize = 6;

/// Takes out the columns of counts, if the frame is a table of two variables and its index is the first.
pub(super) fn two_way(roles: &mut Roles) -> Result<Option<Weights>> {
    match possible_counts(roles) {
        Some(Range { start: 0, end }) if index_is_variable(roles, end)? => {
            roles.restore_index();
            take_counts(roles, 1).map(Some)
        }
        _ => Ok(None),
    }
}

/// Takes out the columns of counts, if the frame is a cross-table with its variables in columns.
pub(super) fn unstated(roles: &mut Roles) -> Result<Option<Weights>> {
    if let Some(counts) = possible_counts(roles)
        && let Some(start) = first_level(roles, counts.start.max(1), counts.end)?
    {
        return take_counts(roles, start).map(Some);
    } else if roles.request.options.across.is_some() {
        let cause = "--across needs a column of labels, and then two or more columns of counts";
        return Err(roles.frame.place().error(cause));
    }
    Ok(None)
}

/// The trailing columns of numbers, without a column of totals, if there are at least two.
fn possible_counts(roles: &Roles) -> Option<Range<usize>> {
    let is_counts = |column: &&Column| column.may_count() && !roles.is_chosen(column);
    let all = roles.columns.len();
    let count = roles.columns.iter().rev().take_while(is_counts).count();
    let has_total = count > 2 && Cell::of(&roles.columns[all - 1].name).says_total();
    let is_possible =
        count > 1 && roles.state_column().is_none() && roles.request.view != View::Set;
    is_possible.then_some(all - count..all - usize::from(has_total))
}

fn take_counts(roles: &mut Roles, start: usize) -> Result<Weights> {
    let columns = roles.columns.split_off(start);
    if !columns.iter().tuple_windows().all(|(a, b)| a.at + 1 == b.at) {
        return Err(roles.frame.place().error("a column of the cross-table is empty"));
    }
    let name = roles.request.options.across.clone().unwrap_or_default();
    let levels = columns.iter().map(|column| column.name.clone()).collect();
    Ok(across::weights(roles.frame, columns[0].at, vec![Across { name, levels }]))
}

/// Whether names are plainly those of levels, and not of variables.
pub(super) fn are_levels(columns: &[Column]) -> bool {
    let names = columns.iter().map(|column| column.name.to_lowercase()).sorted().collect_vec();
    let pairs = [["no", "yes"], ["n", "y"], ["f", "t"], ["female", "male"]];
    names.iter().all(|name| Cell::of(name).is_number()) || pairs.iter().any(|pair| names == pair)
}

/// Whether the names are the defaults that pandas or R gives to the columns of a matrix.
pub(super) fn are_positions(columns: &[Column]) -> bool {
    let are = |name: fn(usize) -> String| {
        columns.iter().enumerate().all(|(at, column)| column.name == name(at))
    };
    are(|at| at.to_string()) || are(|at| format!("V{}", at + 1))
}

/// The message that names both readings of these columns.
fn both_readings(roles: &Roles, levels: &[Column]) -> String {
    let names = levels.iter().map(|level| &level.name).join("`, `");
    let otherwise = match levels {
        [.., last] if !last.is_variable() => {
            format!("variables and a count (--count {})", quoted(&last.name))
        }
        _ => "variables (--observations)".into(),
    };
    let place = roles.frame.place();
    format!(
        "{place}: `{names}` may be the levels of one variable, above counts (--across NAME), or {otherwise}"
    )
}

/// Whether the frame is a table of two variables, of which the first labels the rows.
fn index_is_variable(roles: &mut Roles, end: usize) -> Result<bool> {
    let Roles { frame, request, .. } = *roles;
    let columns = &roles.columns[..end];
    let shape = [frame.rows.len(), end];
    let may_be_levels = |_: &&Column| request.allows(2) && (2..=limits::STATES).contains(&shape[0]);
    let Some(index) = roles.index.as_ref().filter(may_be_levels) else { return Ok(false) };
    let fits = request.states.map_or(shape == [2, 2], |states| states == shape);
    let variables = columns.iter().filter(|column| column.is_variable()).count();
    let has_levels = are_levels(columns) && !are_positions(columns);
    let has_totals =
        end < roles.columns.len() && adds_up(frame, columns[0].at..columns[0].at + end + 1);
    let names_settle = has_levels && (fits || !index.numbers_rows || variables < end);
    // Two ratings of the same things have the same levels down the side and along the top.
    let is_square = request.takes_any_levels()
        && request.variables == Some(2)
        && frame
            .rows
            .column(index.at)
            .map(|cell| cell.text)
            .eq(columns.iter().map(|column| &column.name));
    if request.options.across.is_some() || has_totals || names_settle || is_square {
        return Ok(true);
    } else if !fits {
        // A file of 2ⁿ numbers is about bits unless the user says otherwise.
        let is_tensor = frame.origin == Origin::Memory && request.view == View::Tensor;
        let is_matrix =
            index.numbers_rows && request.states_for(shape[0] * end).is_some() && !is_tensor;
        // Small counts look like the codes of levels, so a short table has two readings.
        let is_short = !index.has_numbers() || shape[0] <= FEW_ROWS;
        let may_be_counts = variables > 0 && request.takes_any_levels() && is_short;
        if may_be_counts && !is_rows_with_count(frame, columns) {
            let are_cases = variables == end
                && (index.has_numbers() || columns.iter().all(|column| column.labels.len() <= 2));
            let message = both_readings(roles, columns);
            doubt_levels(&mut roles.plan.warnings, are_cases, message)?;
        }
        return Ok(variables == 0 && !is_matrix);
    } else if variables == 0
        || request.needs_values()
        || (request.variables.is_some() && (variables < end || end > 2))
    {
        return Ok(true);
    }
    let is_table = frame.origin == Origin::Memory || !columns[0].is_bits();
    let reading = if is_table { "levels" } else { "variables" };
    let either = both_readings(roles, columns);
    roles.plan.warnings.push(format!("{either}, and were read as {reading}"));
    Ok(is_table)
}

/// As [`doubt`], where the reading that was released takes the columns for variables.
fn doubt_levels(warnings: &mut Vec<String>, is_legacy: bool, either: String) -> Result<()> {
    let reading = if is_legacy { ", and were read as the latter" } else { "" };
    doubt(warnings, is_legacy, either + reading)
}

/// Whether all but the last column are bits that never repeat, or give each cell of a table once.
fn is_rows_with_count(frame: &Frame, columns: &[Column]) -> bool {
    let variables = &columns[..columns.len() - 1];
    let coverage = coverage(frame, variables);
    let are_bits = variables.iter().all(Column::is_bits) && !columns[variables.len()].is_coded();
    variables.len() > 1 && (coverage >= 1.0 || (coverage > 0.0 && are_bits))
}

/// The first column of counts, if the frame is a cross-table. It lies in `first..end`.
fn first_level(roles: &mut Roles, first: usize, end: usize) -> Result<Option<usize>> {
    let Roles { frame, request, .. } = *roles;
    let columns = &roles.columns[..end];
    let starts = first..(end - 1).min(limits::TABLE_BITS);
    let is_named = |&start: &usize| {
        let (before, levels) = columns.split_at(start);
        // pandas numbers unnamed variables too, and their weights may come first.
        let follow_weights =
            start == 1 && !before[0].is_variable() && are_positions(levels) && levels[0].is_bits();
        are_levels(levels) && !are_levels(&before[start - 1..]) && !follow_weights
    };
    let is_summed = |&start: &usize| {
        end < roles.columns.len() && adds_up(frame, columns[start].at..columns[end - 1].at + 2)
    };
    let may_have_more = request.takes_any_levels() || !request.options.columns.is_empty();
    // Failing names and totals, the counts begin where the columns before them identify each row.
    let completes_keys = |&start: &usize| match request.states {
        Some(states) => start + 1 == states.len(),
        None if request.options.across.is_some() && !may_have_more => start + 2 == end,
        None => {
            let may_be_first = may_have_more || start + 2 == end || !columns[start].is_variable();
            may_be_first && !repeats(frame, &columns[..start])
        }
    };
    let plain = starts.clone().find(is_named).or_else(|| starts.clone().find(is_summed));
    let Some(start) = plain.or_else(|| starts.clone().find(completes_keys)) else {
        return Ok(None);
    };
    let is_plain =
        request.options.across.is_some() || (plain.is_some() && !repeats(frame, &columns[..start]));
    Ok((is_plain || hold_counts(roles, start..end)?).then_some(start))
}

/// Whether these last columns hold counts, as far as their numbers and the rows beside them tell.
fn hold_counts(roles: &mut Roles, last: Range<usize>) -> Result<bool> {
    let Roles { frame, request, .. } = *roles;
    let columns = &roles.columns[..last.end];
    let (variables, levels) = columns.split_at(last.start);
    let coverage = coverage(frame, variables);
    let is_chosen = !request.options.columns.is_empty();
    let numbered = by_number(columns, |column| &column.name);
    let is_numbered =
        numbered.len() > levels.len() && numbered.iter().any(|column| column.at == levels[0].at);
    let are_all_needed = request.variables == Some(columns.len())
        && (request.states.is_some() || levels.iter().all(|level| level.labels.len() <= 2));
    let are_counts_first = !variables[0].is_variable() && levels[levels.len() - 1].is_coded();
    let are_cases = coverage == 0.0 || (is_chosen && coverage < SPARSE);
    if are_cases || are_counts_first || is_numbered || are_all_needed {
        return Ok(false);
    }
    // The answers to a survey's questions share one coding, and counts would not share it.
    let is_known =
        |label: &String| variables.iter().any(|variable| variable.labels.contains(label));
    let are_alike = levels.iter().all(|level| level.labels.iter().all(is_known));
    let either = both_readings(roles, levels);

    if !levels[0].is_variable() && !are_alike {
        // Beside a count may stand its share, and beside the successes the number of trials.
        let is_summary = |level: &Column| {
            level.names_summary() || level.is_whole_numbers() != levels[0].is_whole_numbers()
        };
        if levels.iter().any(is_summary) {
            let names = levels.iter().map(|level| &level.name).join("`, `");
            let cause = "are numbers of different kinds; name the weights with --count, or give --across NAME if they are levels";
            return Err(roles.frame.place().error(format!("`{names}` {cause}")));
        }
        let least_coverage = if is_chosen { 0.5 } else { SPARSE };
        let is_table = coverage > least_coverage || (!is_chosen && request.variables.is_some());
        return if is_table { Ok(true) } else { Err(Error::Input(either)) };
    }

    // The numbers look like codes, but so do small counts. pandas leaves out the rows of a cross-table
    // that are all 0, and R leaves out none.
    let is_empty = |row: Row| levels.iter().all(|level| row.cell(level.at).float() == Some(0.0));
    let has_zeros = levels.iter().any(|level| level.labels.iter().any(|label| label == "0"));
    let would_have_empty_row =
        has_zeros && frame.rows.len() > FEW_ROWS && levels.len() <= 4 && !is_chosen;
    let is_dense = coverage >= SPARSE || request.variables.is_some();
    let is_likely = coverage >= 1.0
        || ((would_have_empty_row || (is_dense && !are_alike)) && !frame.rows.iter().any(is_empty));
    let fits = request.allows(last.start + 1)
        && request.states.is_none_or(|states| states[last.start] == levels.len());
    if fits && is_likely && !request.needs_values() {
        let is_digits = |column: &Column| {
            column.is_bits() || (request.states.is_some() && column.has_numbers())
        };
        let is_legacy =
            are_alike || !is_dense || (!is_chosen && columns[..=last.start].iter().all(is_digits));
        doubt_levels(&mut roles.plan.warnings, is_legacy, either)?;
    }
    Ok(false)
}
