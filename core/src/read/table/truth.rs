//! Truth tables with no header: one string of bits, or rows of inputs with their value.

use itertools::Itertools;

use super::column::{Column, repeats};
use super::counts::Counts;
use super::options::{Request, View};
use super::plan::{Key, Layout, Plan, Weights};
use crate::cube::TruthTable;
use crate::error::{Error, Result};
use crate::model::{Read, Variable};
use crate::read::frame::Frame;

/// The layout of a truth table, or `None` if the rules for ordinary tables apply.
pub(super) fn layout(frame: &Frame, request: Request) -> Result<Option<Layout>> {
    if request.view != View::TruthTable || !frame.header.is_empty() {
        return Ok(None);
    }
    let rows = &frame.rows;
    let is_cube = frame.shape.len() > 1 && frame.shape.iter().all(|&length| length == 2);
    if let Some(width @ 2..) = rows.width().filter(|_| rows.len() > 1 && !is_cube) {
        let columns = Column::all(frame, width);
        let (value, inputs) = columns.split_last().expect("there are two columns");
        // Values in order may be written in groups, but the groups would not run through all states.
        let are_all_states =
            width > 2 && rows.len().ilog2() as usize == inputs.len() && !repeats(frame, inputs);
        let keys = match inputs {
            [state] if state.has_states() && state.width > value.width => {
                vec![Key::State { at: 0, states: vec![2; state.width] }]
            }
            _ if are_all_states && inputs.iter().all(Column::is_bits)
                || !columns.iter().all(Column::has_states) =>
            {
                inputs.iter().map(Key::of).collect()
            }
            _ => Vec::new(),
        };
        if !keys.is_empty() {
            return Ok(Some(Layout::Rows(Plan::new(keys, Weights::of(value), width))));
        }
    }
    let cells = rows.iter().flat_map(|row| row.filled());
    let is_group = |text: &str| text.chars().all(|c| "01_ ".contains(c));
    if !cells.clone().all(|cell| is_group(cell.text)) && rows.cell_count() > 1 {
        return Ok(None);
    }
    let table: TruthTable = cells.map(|cell| cell.text).join("").parse()?;
    let values = table.values().iter().map(|&value| i64::from(value).into()).collect();
    let mut counts = Counts::of_weights(&vec![2; table.inputs()], values);
    if rows.len() > 1 && !is_cube && rows.width().is_some_and(|width| width > 2) {
        let cause = "the bits were read as the values in order; if each line is a state with its value, add a header";
        counts.read.warnings.push(cause.into());
    }
    Ok(Some(Layout::InOrder(counts)))
}

/// In logic an input `-` or `x` stands for both values, so it must not pass for the name of one.
pub(super) fn refuse_cubes(read: &Read) -> Result<()> {
    let is_cube = |level: &String| level.chars().all(|c| "01-xX".contains(c)) && level != "-1";
    let is_open = |level: &&String| level.contains(['-', 'x', 'X']);
    for Variable { name, levels } in &read.variables {
        if let Some(level) = levels.iter().find(is_open).filter(|_| levels.iter().all(is_cube)) {
            return Err(Error::Input(format!(
                "the input `{name}` has the value `{level}`; give each state a row, or write a PLA with `.i` and `.o`"
            )));
        }
    }
    Ok(())
}
