//! Margins that stand among the cells of a table. Counting them would double it.

use itertools::Itertools;

use super::plan::{Key, Plan, Weights};
use crate::error::Result;
use crate::read::frame::{Cell, Frame, Row};

/// Refuses a level such as `Sum` that weighs as much as the other levels together, in the rows at hand.
/// A `Total` that does not gets a warning.
pub(super) fn check(frame: &Frame, plan: &mut Plan) -> Result<()> {
    let (columns, across) = match &plan.weights {
        Weights::One => return Ok(()),
        Weights::Column { at, .. } => (*at..at + 1, &[][..]),
        Weights::Across { start, variables } => {
            (*start..start + variables[0].levels.len(), &variables[..])
        }
    };
    let weight = |cell: Cell| cell.float().unwrap_or(0.0);
    let mut variables: Vec<Vec<(Cell, f64)>> = Vec::new();
    for key in plan.keys.iter().filter(|key| matches!(key, Key::Variable { .. })) {
        let sum = |row: Row| columns.clone().map(|at| weight(row.cell(at))).sum();
        if frame.rows.column(key.at()).any(Cell::says_total) {
            variables.push(frame.rows.iter().map(|row| (row.cell(key.at()), sum(row))).collect());
        }
    }
    for variable in across {
        let place = frame.rows.row(0).place;
        let levels = variable.levels.iter().map(|text| Cell { text, place });
        variables.push(
            levels.zip(columns.clone().map(|at| frame.rows.column(at).map(weight).sum())).collect(),
        );
    }

    let mut warnings = Vec::new();
    for cells in variables
        .iter()
        .filter(|cells| cells.iter().map(|(cell, _)| cell.text).unique().count() > 2)
    {
        let Some((label, _)) = cells.iter().find(|(cell, _)| cell.says_total()) else { continue };
        let sum = |own: bool| {
            cells
                .iter()
                .filter(|(cell, _)| (cell.text == label.text) == own)
                .map(|(_, sum)| sum)
                .sum::<f64>()
        };
        let (place, text) = (label.place, label.text);
        if (sum(true) - sum(false)).abs() <= 1e-3 * sum(true) {
            return Err(place.error(format!(
                "`{text}` is the sum of the other levels; save the table without its margins"
            )));
        } else if !text.eq_ignore_ascii_case("all") || !frame.is_whole() {
            warnings.push(format!("{place}: `{text}` is not the sum of the other levels, so it was read as one of them"));
        }
    }
    plan.warnings.extend(warnings);
    Ok(())
}
