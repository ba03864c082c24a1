//! Which cells of a grid are states, and which are weights.

use itertools::Itertools;

use super::cell::Cell;
use super::{Grid, Reading, TableReader};
use crate::cube::state;
use crate::{Error, Rational, Result, Table};

/// How the names of columns begin.
const STATE_NAMES: [&str; 6] = ["state", "bits", "pattern", "config", "outcome", "observ"];
const WEIGHT_NAMES: [&str; 7] = ["weight", "count", "prob", "freq", "mass", "value", "proportion"];

impl TableReader {
    pub(super) fn interpret(self, mut grid: Grid) -> Result<Reading> {
        grid.rows.retain(|row| !row.is_empty());
        let (Some(first), Some(last)) = (grid.rows.first(), grid.rows.last()) else {
            return Err(Error::Input("the file holds no numbers".into()));
        };
        let end = last[0].clone();
        let span = match (first[0].place.to_string(), end.place.to_string()) {
            (first, last) if first == last => first,
            (first, last) => format!("{first} to {last}"),
        };
        grid.transpose_if_across(self.bits);
        grid.settle_index(self.bits);
        grid.join_bit_columns(self.bits);
        grid.keep_named_columns();

        let mut could_be_observations = false;
        let weights = if !self.observations && self.has_state_column(&mut grid)? {
            self.by_state(&grid)?
        } else {
            let cells = grid.rows.iter().flatten().collect_vec();
            let states = cells.iter().filter(|cell| cell.width() > 0).count();
            let full = cells.iter().filter(|cell| cell.width() == self.bits).count();
            let named = grid.header.len() == 1 && grid.named(&STATE_NAMES) == [0];
            // One stray cell does not stop a list of states from being one, so that the error names it.
            let observed = full > 0
                && 2 * states > cells.len()
                && grid.named(&WEIGHT_NAMES).is_empty()
                && (grid.width() == Some(1) || full == cells.len());
            if self.observations || named || (observed && cells.len() != 1 << self.bits) {
                self.observed(&grid)?
            } else {
                could_be_observations = observed && states == cells.len();
                self.in_order(&cells, &span)?
            }
        };
        let table =
            Table::new(weights).map_err(|cause| Error::Input(format!("{span}: {cause}")))?;
        Ok(Reading { table, could_be_observations })
    }

    /// Whether the rows are states and weights. If so, the states are put first.
    fn has_state_column(self, grid: &mut Grid) -> Result<bool> {
        let pairs = grid.rows.iter().filter(|row| row.len() == 2).count();
        if 2 * pairs < grid.rows.len() {
            return Ok(false);
        }
        let count = |column: usize, test: &dyn Fn(&Cell) -> bool| {
            grid.column(column).filter(|cell| test(cell)).count()
        };
        let states = |column| count(column, &|cell| cell.width() > 0);
        let (padded, full) =
            (|c| count(c, &Cell::is_padded), |c| count(c, &|cell| cell.width() == self.bits));
        let named = grid.header.len() == 2
            && !(grid.named(&STATE_NAMES).is_empty() && grid.named(&WEIGHT_NAMES).is_empty());
        let swapped = if named {
            grid.named(&STATE_NAMES) == [1] || grid.named(&WEIGHT_NAMES) == [0]
        } else {
            padded(0) == 0
                && states(1) == grid.rows.len()
                && (padded(1) > 0
                    || (full(1) > 1
                        && 2 * states(0) <= grid.rows.len()
                        && grid.column(1).map(|cell| &cell.text).all_unique()))
        };
        let column = usize::from(swapped);

        // Two columns of 2ⁿ numbers in all may just as well be the weights in order.
        if grid.rows.iter().map(Vec::len).sum::<usize>() == 1 << self.bits
            && !named
            && padded(column) == 0
        {
            if swapped || states(0) < grid.rows.len() || count(0, &|cell| cell.width() > 1) == 0 {
                return Ok(false);
            }
            if full(0) == 0 {
                let cause = "this may be a state and its weight, or two weights; add the header `state,weight`, or put one weight a line";
                return Err(grid.rows[0][0].error(format!("the table is ambiguous: {cause}")));
            }
        } else if !named && 2 * states(column) <= grid.rows.len() {
            return Ok(false);
        }
        if swapped {
            grid.rows.iter_mut().for_each(|row| row.reverse());
        }
        Ok(true)
    }

    fn by_state(self, grid: &Grid) -> Result<Vec<Rational>> {
        let mut weights = vec![Rational::default(); 1 << self.bits];
        let mut places = vec![None; 1 << self.bits];
        for row in &grid.rows {
            let vertex = row[0].state(self.bits)?;
            let weight = match &row[1..] {
                [weight] => weight.weight()?,
                [] => return Err(row[0].error("a weight is missing")),
                rest => {
                    let joined = rest.iter().map(|cell| &cell.text).join(" ");
                    let cause = format!("`{joined}` is not one weight");
                    // A date with spaces in it deserves its own message.
                    let date = Cell::new(&joined, row[0].place)
                        .weight()
                        .err()
                        .filter(|e| e.to_string().contains("date"));
                    return Err(date.unwrap_or_else(|| row[0].error(cause)));
                }
            };
            if let Some(earlier) = places[vertex].replace(row[0].place) {
                let state = state(self.bits, vertex);
                return Err(
                    row[0].error(format!("state {state} is repeated; it is also at {earlier}"))
                );
            }
            weights[vertex] = weight;
        }
        Ok(weights)
    }

    fn observed(self, grid: &Grid) -> Result<Vec<Rational>> {
        let mut counts = vec![0; 1 << self.bits];
        for row in &grid.rows {
            if row.len() > 1 && row.iter().any(|cell| cell.width() != self.bits) {
                return Err(
                    row[0].error(format!("an observation is one state of {} bits", self.bits))
                );
            }
            row.iter()
                .try_for_each(|cell| cell.state(self.bits).map(|vertex| counts[vertex] += 1))?;
        }
        Ok(counts.into_iter().map(Rational::from).collect())
    }

    fn in_order(self, cells: &[&Cell], span: &str) -> Result<Vec<Rational>> {
        let weights: Vec<Rational> = cells.iter().map(|cell| cell.weight()).try_collect()?;
        let (found, needed) = (weights.len(), 1_usize << self.bits);
        if found != needed {
            let bits = self.bits;
            return Err(Error::Input(format!(
                "{span}: wrong count: found {found} numbers, but a table of {bits} bits needs {needed}"
            )));
        }
        Ok(weights)
    }
}

impl Grid {
    fn width(&self) -> Option<usize> {
        self.rows.iter().map(Vec::len).all_equal_value().ok()
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    /// The columns whose names begin with one of `names`.
    fn named(&self, names: &[&str]) -> Vec<usize> {
        let matches =
            |name: &String| names.iter().any(|start| name.to_lowercase().starts_with(start));
        self.header.iter().positions(matches).collect()
    }

    /// States along one row, and their weights along the next.
    fn transpose_if_across(&mut self, bits: usize) {
        // A JSON record whose keys are states.
        if let [weights] = &self.rows[..]
            && weights.len() == self.header.len()
        {
            let names = self
                .header
                .iter()
                .zip(weights)
                .map(|(name, cell)| Cell::new(name, cell.place))
                .collect_vec();
            if names.iter().all(|name| name.width() > 0) {
                self.rows.insert(0, names);
            }
        }
        let [states, weights] = &self.rows[..] else { return };
        let plain_weights = 2 * states.len() == 1 << bits && !states.iter().any(Cell::is_padded);
        let are_states = states.iter().all(|cell| cell.width() > 0)
            && states.iter().any(|cell| cell.width() == bits);
        if states.len() > 2 && states.len() == weights.len() && are_states && !plain_weights {
            self.rows = states
                .iter()
                .zip(weights)
                .map(|(state, weight)| vec![state.clone(), weight.clone()])
                .collect();
            self.header.clear();
        }
    }

    /// A first column that numbers the rows, as pandas and R write one. Beside 2ⁿ weights it gives
    /// their order; otherwise it says nothing.
    fn settle_index(&mut self, bits: usize) {
        let (Some(width @ 2..), count) = (self.width(), self.rows.len()) else { return };
        let number = |cell: &Cell| cell.text.parse::<usize>().ok().filter(|_| !cell.is_padded());
        let Some(numbers) = self.column(0).map(number).collect::<Option<Vec<_>>>() else { return };
        let sorted = || numbers.iter().copied().sorted();
        let counts = count > 2 && (sorted().eq(0..count) || sorted().eq(1..=count));
        let unnamed = self.header.len() == width && self.header[0].is_empty();
        let short_header = self.header.len() + 1 == width;

        let is_index = match width {
            2 => {
                counts
                    && (count == 1 << bits
                        || self.column(1).all(|cell| cell.width() > 0)
                            && self.column(1).any(|cell| cell.width() == bits))
            }
            _ => counts || unnamed,
        };
        if is_index {
            if width == 2 {
                self.rows.sort_by_key(|row| number(&row[0]));
            }
            self.rows.iter_mut().for_each(|row| drop(row.remove(0)));
            if !short_header && !self.header.is_empty() {
                self.header.remove(0);
            }
        }
    }

    /// One column for each bit, perhaps with weights after or before them.
    fn join_bit_columns(&mut self, bits: usize) {
        let Some(width) = self
            .rows
            .first()
            .map(Vec::len)
            .filter(|width| (bits.max(2)..=bits + 1).contains(width))
        else {
            return;
        };
        let headed = self.header.len() == width;
        if bits == 1 || (!headed && self.rows.iter().map(Vec::len).sum::<usize>() == 1 << bits) {
            return;
        }
        // Most rows decide, so that a damaged one is named in an error.
        let are_bits = |row: &&Vec<Cell>, start: usize| {
            row.len() >= start + bits
                && row[start..start + bits].iter().all(|cell| cell.width() == 1)
        };
        let rows_of_bits = |start| self.rows.iter().filter(|row| are_bits(row, start)).count();
        let weights_first = width > bits
            && (rows_of_bits(1) > rows_of_bits(0) || (headed && self.named(&WEIGHT_NAMES) == [0]));
        let start = usize::from(weights_first);
        if 2 * rows_of_bits(start) <= self.rows.len() {
            return;
        }
        for row in &mut self.rows {
            let (place, end) = (row[0].place, row.len().min(start + bits));
            let digits = row.drain(start..end).map(|cell| {
                cell.bits().filter(|bit| bit.len() == 1).unwrap_or(format!("[{}]", cell.text))
            });
            // Padding keeps a short row from passing as a state that lost its zeros.
            let joined = format!("{:?<bits$}", digits.collect::<String>());
            row.insert(0, Cell::new(&joined, place));
        }
        self.header =
            ["state", "weight"][..width + 1 - bits].iter().map(|&name| name.into()).collect();
    }

    /// Among other columns, the one named for states and the one named for weights.
    fn keep_named_columns(&mut self) {
        if let ([state], [weight]) = (&self.named(&STATE_NAMES)[..], &self.named(&WEIGHT_NAMES)[..])
            && self.header.len() > 2
            && self
                .rows
                .iter()
                .all(|row| row.len() > *state.max(weight) && row.len() <= self.header.len())
        {
            self.rows
                .iter_mut()
                .for_each(|row| *row = vec![row[*state].clone(), row[*weight].clone()]);
            self.header = vec!["state".into(), "weight".into()];
        }
    }
}
