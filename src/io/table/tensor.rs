//! Tables of variables with more than two states.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::{STATE_NAMES, WEIGHT_NAMES};
use super::{TableReader, grid_of};
use crate::model::joint_state;
use crate::{Error, Rational, Result, Tensor};

/// Reads the table of variables with so many `states` each: all weights in order, or rows of a state
/// and its weight, as `docs/tables.md` describes.
///
/// # Errors
/// If the bytes hold no such table, or can be read as more than one. The message names the line.
pub fn read_tensor(bytes: &[u8], states: &[usize]) -> Result<Tensor> {
    let size = Tensor::size(states)?;
    if states.iter().all(|&count| count == 2) {
        return TableReader::new(states.len()).read(bytes).map(|reading| reading.table.into());
    }
    let mut grid = grid_of(bytes, 0)?;
    if grid.header.first().is_some_and(String::is_empty) && grid.width() == Some(grid.header.len())
    {
        // The row numbers of pandas and R.
        grid.keep(&(1..grid.header.len()).collect_vec());
    }
    match (&grid.named(&STATE_NAMES)[..], &grid.named(&WEIGHT_NAMES)[..], grid.width()) {
        (&[state], &[weight], Some(width)) if width == grid.header.len() => {
            grid.keep(&[state, weight])
        }
        ([_], [], Some(1)) => {
            return Err(grid.rows[0][0].error("each state needs a weight beside it"));
        }
        _ => {}
    }
    let cells = grid.rows.iter().flatten().collect_vec();
    let named = !(grid.named(&STATE_NAMES).is_empty() && grid.named(&WEIGHT_NAMES).is_empty());
    let weights_first = grid.named(&WEIGHT_NAMES) == [0];
    let place = |row: &Vec<Cell>| match &row[..] {
        [weight, digits @ ..] if weights_first => {
            Ok((joint(digits, weight, states)?, weight.weight()?))
        }
        [digits @ .., weight] => Ok((joint(digits, weight, states)?, weight.weight()?)),
        [] => unreachable!("empty rows were dropped"),
    };
    let placed: Result<Vec<_>> = grid.rows.iter().map(place).collect();
    let as_rows = grid.rows.first().is_some_and(|row| [2, states.len() + 1].contains(&row.len()));
    let padded = |cell: &&Cell| {
        cell.text.len() > 1 && cell.text.starts_with('0') && cell.text.parse::<u64>().is_ok()
    };
    let marked = as_rows && (named || cells.iter().any(padded));
    if !as_rows || (cells.len() == size && !marked) {
        if placed.is_ok_and(|placed| placed.iter().map(|pair| pair.0).all_unique()) && as_rows {
            let cause = "these may be states and weights, or weights alone; add a header that names the `weight`, or put one weight a line";
            return Err(cells[0].error(format!("the table is ambiguous: {cause}")));
        }
        return Tensor::new(states.into(), cells.iter().map(|cell| cell.weight()).try_collect()?);
    }
    let mut weights = vec![None; size];
    for ((x, weight), row) in placed?.into_iter().zip(&grid.rows) {
        if weights[x].replace(weight).is_some() {
            return Err(row[0].error(format!("state {} is repeated", joint_state(states, x))));
        }
    }
    Tensor::new(
        states.into(),
        weights.into_iter().map(Option::<Rational>::unwrap_or_default).collect(),
    )
}

/// A joint state, from a cell for each variable, or from one with a digit for each.
fn joint(cells: &[Cell], weight: &Cell, states: &[usize]) -> Result<usize> {
    let digits: Option<Vec<usize>> = match cells {
        [cell] if states.len() > 1 => {
            // A spreadsheet drops leading zeros.
            let text =
                format!("{:0>width$}", cell.text.trim_matches(['\'', '"']), width = states.len());
            text.chars().map(|digit| digit.to_digit(36).map(|digit| digit as usize)).collect()
        }
        _ => cells.iter().map(|cell| cell.text.parse().ok()).collect(),
    };
    let fits = |digits: &Vec<usize>| {
        digits.len() == states.len() && digits.iter().zip(states).all(|(a, count)| a < count)
    };
    let wrong = || -> Error {
        let text = cells.iter().map(|cell| &cell.text).join(" ");
        weight.error(format!("`{text}` is not a joint state of variables with {states:?} states"))
    };
    Ok(digits
        .filter(fits)
        .ok_or_else(wrong)?
        .iter()
        .zip(states)
        .fold(0, |x, (a, count)| x * count + a))
}
