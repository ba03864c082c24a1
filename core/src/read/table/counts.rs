//! Weighted cells of named variables, from which every view of a frame is made.

use itertools::Itertools;

use super::options::{Request, View};
use crate::error::{Result, refuse_if};
use crate::exact::Rational;
use crate::model::{Data, Read, Tensor, joint_state};
use crate::read::frame::{Cell, Numbers, Origin};
use crate::read::size::{check_written_out, written_out};

pub(super) struct Counts {
    pub read: Read,
    /// For each cell of the table in turn, the state of each variable. A cell may occur twice.
    pub states: Vec<u8>,
    pub weights: Vec<Rational>,
    /// The cell of each row of the source, if they are kept and are not simply the cells in order. A row that
    /// was dropped has none.
    pub rows: Option<Vec<Option<usize>>>,
}

/// The weight that stands for `-` in a truth table.
pub(super) const DONT_CARE: i64 = 2;

/// The number in a cell: a weight, a value of any sign or a truth value, according to the view.
pub(super) fn weight(numbers: &mut Numbers, cell: Cell, view: View) -> Result<Rational> {
    if cell.text.is_empty() {
        return Err(cell.place.error("a weight is missing"));
    } else if view == View::TruthTable {
        return match (cell.bits().as_deref(), cell.text.to_lowercase().as_str()) {
            (Some("0"), _) | (_, "no" | "f" | "-1") => Ok(0.into()),
            (Some("1"), _) | (_, "yes" | "t" | "+1") => Ok(1.into()),
            (_, "-") => Ok(DONT_CARE.into()),
            _ => Err(cell.place.error(format!("`{}` is no truth value; write 0 or 1", cell.text))),
        };
    }
    if cell.text.parse::<u64>().is_err() && cell.is_non_finite() {
        return Err(cell.place.error(format!("`{}` is not a finite number", cell.text)));
    }
    match numbers.read(cell)? {
        number if number.0 < 0 && view != View::Values => {
            Err(cell.place.error(format!("the weight `{}` is negative", cell.text)))
        }
        number => Ok(number),
    }
}

impl Counts {
    /// Reads the cells as all the weights, with the last variable changing fastest. `states` gives the
    /// variables' numbers of states from the number of weights.
    pub fn in_order<'a>(
        cells: impl Iterator<Item = Cell<'a>> + Clone,
        states: impl FnOnce(usize) -> Result<Vec<usize>>,
        origin: Origin,
        view: View,
    ) -> Result<Self> {
        // A short text can stand for numbers that no memory holds.
        check_written_out(cells.clone().map(|cell| written_out(cell.text.as_bytes())).sum())?;
        let mut numbers = Numbers::default();
        let weights: Vec<_> = cells.map(|cell| weight(&mut numbers, cell, view)).try_collect()?;
        numbers.check_marks(origin, view != View::Values)?;
        Ok(Self::of_weights(&states(weights.len())?, weights))
    }

    pub fn of_weights(sizes: &[usize], weights: Vec<Rational>) -> Self {
        let mut state = vec![0; sizes.len()];
        let mut states = Vec::new();
        for _ in &weights {
            states.extend_from_slice(&state);
            for (digit, &size) in state.iter_mut().zip(sizes).rev() {
                *digit = (*digit + 1) % size as u8;
                if *digit > 0 {
                    break;
                }
            }
        }
        Self { read: Read::in_order(sizes, &weights), states, weights, rows: None }
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.read.variables.iter().map(|variable| variable.levels.len()).collect()
    }

    fn cells(&self) -> impl Iterator<Item = (&[u8], &Rational)> {
        self.states.chunks(self.read.variables.len()).zip(&self.weights)
    }

    /// Keeps the variables with these indices, in this order, and sums the others out.
    pub fn select(mut self, chosen: &[usize], request: Request) -> Result<Self> {
        let all = &self.read.variables;
        if chosen.iter().copied().eq(0..all.len()) {
            return Ok(self);
        }
        let others = all.iter().enumerate().filter(|(at, _)| !chosen.contains(at));
        self.read.skipped.extend(others.map(|(_, variable)| variable.name.clone()));
        let states = self.states.chunks(all.len());
        self.states = states.flat_map(|state| chosen.iter().map(|&at| state[at])).collect();
        self.read.variables = chosen.iter().map(|&at| all[at].clone()).collect();
        refuse_if!(
            request.needs_values() && !self.states.chunks(chosen.len()).all_unique(),
            "values cannot be summed out, and those columns give a state more than one"
        );
        Ok(self)
    }

    /// The uniform distribution on the states that have weight.
    pub fn uniform(mut self) -> Self {
        let states = self.cells().filter(|(_, weight)| weight.0 != 0).map(|(state, _)| state);
        let states = states.unique().collect_vec();
        let count = states.len();
        self.states = states.concat();
        self.rows = None;
        self.weights = vec![1.into(); count];
        self.read.total = Rational(count.into());
        self
    }

    /// The weight of each joint state in order, or `None` where the source gives none.
    pub fn dense(&self) -> Result<Vec<Option<Rational>>> {
        let sizes = self.sizes();
        let mut weights = vec![None::<Rational>; Tensor::size(&sizes)?];
        for (state, weight) in self.cells() {
            let append = |at: usize, (&digit, size): (&u8, &usize)| at * size + usize::from(digit);
            let at = state.iter().zip(&sizes).fold(0, append);
            weights[at].get_or_insert_default().0 += &weight.0;
        }
        Ok(weights)
    }

    /// The weight of each joint state in order, with 0 where the source gives none.
    pub fn table(&self) -> Result<Vec<Rational>> {
        Ok(self.dense()?.into_iter().map(Option::unwrap_or_default).collect())
    }

    /// The states of nonzero weight, as strings of digits, with their weights.
    pub fn support(&self) -> impl Iterator<Item = (String, Rational)> {
        let cells = self.cells().filter(|(_, weight)| weight.0 != 0);
        cells.map(move |(state, weight)| (word(state), weight.clone()))
    }

    pub fn data(&self, keeps_rows: bool) -> Result<Data> {
        let data = Data::with_levels(self.sizes(), self.support())?;
        if !keeps_rows {
            return Ok(data);
        }
        let states = self.cells().map(|(state, _)| word(state)).collect_vec();
        let state = |cell: &Option<usize>| cell.map_or(String::new(), |cell| states[cell].clone());
        let rows = self.rows.as_ref().map(|rows| rows.iter().map(state).collect());
        data.with_rows(rows.unwrap_or(states))
    }

    /// The joint state at a place in the table, in the source's own words.
    pub fn describe(&self, at: usize) -> String {
        describe(&self.read, &joint_state(&self.sizes(), at))
    }
}

pub(super) fn word(state: &[u8]) -> String {
    state.iter().filter_map(|&digit| char::from_digit(digit.into(), 36)).collect()
}

/// A state, in the source's own words if it has any.
pub(super) fn describe(read: &Read, state: &str) -> String {
    if !read.has_names() {
        return format!("state {state}");
    }
    let levels = read.cell(state).map(|(name, level)| format!("{name}={level}")).join(", ");
    format!("the cell {levels}")
}
