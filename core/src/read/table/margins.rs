//! Margins that stand among the cells of a table. Counting them would double it.

use itertools::Itertools;

use super::plan::{Key, Plan, Weights};
use crate::error::Result;
use crate::read::frame::{Cell, Frame, Row};

/// Refuses a level such as `Sum` that weighs as much as the other levels together, in the rows at hand.
/// A level with such a name but another weight gets a warning.
pub(super) fn check(frame: &Frame, plan: &mut Plan) -> Result<()> {
    let (columns, across) = match &plan.weights {
        Weights::One => return Ok(()),
        Weights::Column { at, .. } => (*at..at + 1, &[][..]),
        Weights::Across { start, variables } => {
            (*start..start + variables[0].levels.len(), &variables[..])
        }
    };
    let weight = |cell: Cell| cell.float().unwrap_or(0.0);
    // For each variable that may have a margin, its labels with their weights.
    let mut variables: Vec<Vec<(Cell, f64)>> = Vec::new();
    for key in plan.keys.iter().filter(|key| matches!(key, Key::Variable { .. })) {
        let sum = |row: Row| columns.clone().map(|at| weight(row.cell(at))).sum();
        if frame.rows.column(key.at()).any(Cell::says_total) {
            variables.push(frame.rows.iter().map(|row| (row.cell(key.at()), sum(row))).collect());
        }
    }
    for variable in across {
        let levels = variable.levels.iter().map(|text| Cell { text, place: frame.place() });
        let sums = columns.clone().map(|at| frame.rows.column(at).map(weight).sum());
        variables.push(levels.zip(sums).collect());
    }

    let mut warnings = Vec::new();
    for cells in &variables {
        let levels = cells.iter().map(|(cell, _)| cell.text).unique().count();
        let total = cells.iter().map(|(cell, _)| *cell).find(|cell| cell.says_total());
        let Some(Cell { text, place }) = total.filter(|_| levels > 2) else { continue };
        let sum = |is_margin: bool| -> f64 {
            let part = cells.iter().filter(|(cell, _)| (cell.text == text) == is_margin);
            part.map(|(_, weight)| weight).sum()
        };
        let (margin, rest) = (sum(true), sum(false));
        if (margin - rest).abs() <= 1e-3 * margin {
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
