//! Sources that say what runs across their top: the levels of variables, or whole states.

use std::ops::Range;

use itertools::Itertools;

use super::column::Column;
use super::options::Request;
use super::plan::{Key, Plan, Weights};
use crate::error::Result;
use crate::read::frame::{Across, Cell, Frame};

pub(super) fn plan(frame: &Frame, request: Request) -> Result<Option<Plan>> {
    if frame.across.is_empty() {
        let Some(plan) = under_states(frame, request) else { return Ok(None) };
        let first = frame.rows.row(0);
        let may_be_list = plan.skips_first && !first.cells().any(Cell::is_padded);
        let Some(states) = request.states_for(frame.rows.cell_count()).filter(|_| may_be_list)
        else {
            return Ok(Some(plan));
        };
        if request.variables.is_some() || !first.cells().map(|cell| cell.text).all_unique() {
            return Ok(None);
        }
        let (bits, all) = (plan.names().len(), states.len());
        return Err(first.place.error(format!(
            "the table is ambiguous: these may be states above their weights (--bits {bits}), or weights (--bits {all})"
        )));
    }
    let width = frame.header.len();
    let start = width.saturating_sub(frame.across[0].levels.len());
    let keys = Column::all(frame, start).iter().map(Key::of).collect();
    Ok(Some(Plan::new(keys, weights(frame, start, frame.across.clone()), width)))
}

/// The plan for a source with states in its header or first row, and their weights in the next row.
fn under_states(frame: &Frame, request: Request) -> Option<Plan> {
    let is_bare = frame.header.is_empty();
    let names = if is_bare { frame.rows.row(0).texts() } else { frame.header.clone() };
    let cells = names.iter().map(|name| Cell::of(name)).collect_vec();
    let is_pair =
        frame.rows.len() == 1 + usize::from(is_bare) && frame.rows.width() == Some(names.len());
    let bits =
        cells.iter().filter(|_| is_pair).map(|cell| cell.width()).max().filter(|&bits| bits > 1)?;
    if is_bare && (names.len() < 3 || request.takes_cases()) {
        return None;
    }
    let state = |cell: &Cell| {
        let digits = cell.bits().filter(|digits| digits.len() == bits || !cell.is_padded())?;
        Some(format!("{digits:0>bits$}"))
    };
    let states: Vec<String> = cells.iter().map(state).collect::<Option<_>>()?;
    let variable = |at: usize| Across {
        name: String::new(),
        levels: states.iter().map(|state| state[at..=at].into()).collect(),
    };
    let weights = Weights::Across { start: 0, variables: (0..bits).map(variable).collect() };
    Some(Plan { skips_first: is_bare, ..Plan::new(Vec::new(), weights, names.len()) })
}

/// The counts from column `start` on, without a last column of totals. `All` may also be a level, so
/// such a column is dropped only if it adds up.
pub(super) fn weights(frame: &Frame, start: usize, mut variables: Vec<Across>) -> Weights {
    let count = variables[0].levels.len();
    let says_total = count > 2 && Cell::of(&variables[0].levels[count - 1]).says_total();
    if says_total && adds_up(frame, start..start + count) {
        variables.iter_mut().for_each(|variable| variable.levels.truncate(count - 1));
    }
    Weights::Across { start, variables }
}

/// Whether in each row the last of these cells is the sum of the others.
pub(super) fn adds_up(frame: &Frame, columns: Range<usize>) -> bool {
    frame.rows.iter().all(|row| {
        let mut entries = columns.clone().rev().map(|at| row.cell(at).float().unwrap_or(f64::NAN));
        entries.next().is_some_and(|total| (entries.sum::<f64>() - total).abs() <= 1e-3 * total)
    })
}
