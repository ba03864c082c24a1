//! Which cells of a grid are states, and which are weights.

use itertools::Itertools;

use super::cell::Cell;
use super::grid::{Grid, STATE_NAMES, WEIGHT_NAMES, are_bit_rows};
use super::{Reading, TableReader};
use crate::cube::state;
use crate::{Error, Rational, Result, Table};

impl TableReader {
    pub(super) fn interpret(self, mut grid: Grid) -> Result<Reading> {
        let (Some(first), Some(last)) = (grid.rows.first(), grid.rows.last()) else {
            return Err(Error::Input("the file holds no numbers".into()));
        };
        let span = match (first[0].place.to_string(), last[0].place.to_string()) {
            (first, last) if first == last => first,
            (first, last) => format!("{first} to {last}"),
        };
        grid.simplify(self.bits, self.observations)?;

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
            // Counts such as 1, 10 and 100, with one too few or too many, are no list of states.
            let slack = usize::from(!cells.iter().any(|cell| cell.is_padded()));
            let listed = named || (observed && cells.len().abs_diff(1 << self.bits) > slack);
            if named && self.signed {
                return Err(cells[0].error("each state needs a value beside it"));
            } else if self.observations || (listed && !self.signed) {
                self.observed(&grid)?
            } else {
                could_be_observations =
                    (observed && states == cells.len()) || are_bit_rows(&grid.rows, self.bits);
                if grid.rows.len() > 1
                    && grid.width() == Some(self.bits)
                    && self.bits > 2
                    && cells.len() != 1 << self.bits
                    && let Some(cell) = cells.iter().find(|cell| cell.width() != 1)
                {
                    let (count, text) = (cells.len(), &cell.text);
                    return Err(cell.error(format!("`{text}` is not 0 or 1, so the data is not binary; as weights, {count} is the wrong count")));
                }
                self.in_order(&cells, &span)?
            }
        };
        let made = if self.signed {
            Table::raised(weights)
        } else {
            Table::new(weights).map(|table| (table, 0.into()))
        };
        let (table, lift) = made.map_err(|cause| Error::Input(format!("{span}: {cause}")))?;
        Ok(Reading { table, could_be_observations, lift })
    }

    pub(super) fn entry(self, cell: &Cell) -> Result<Rational> {
        if self.signed { cell.value() } else { cell.weight() }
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
                [weight] => self.entry(weight)?,
                [] => return Err(row[0].error("a weight is missing")),
                rest => {
                    let joined =
                        Cell::new(&rest.iter().map(|cell| &cell.text).join(" "), row[0].place);
                    if !joined.is_date() {
                        return Err(joined.error(format!("`{}` is not one weight", joined.text)));
                    }
                    joined.weight()?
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
        let weights: Vec<Rational> = cells.iter().map(|cell| self.entry(cell)).try_collect()?;
        let (found, needed) = (weights.len(), 1_usize << self.bits);
        if found != needed {
            let bits = self.bits;
            let hint =
                if self.signed { "" } else { "; for a list of states, add the header `state`" };
            return Err(Error::Input(format!(
                "{span}: wrong count: found {found} numbers, but a table of {bits} bits needs {needed}{hint}"
            )));
        }
        Ok(weights)
    }
}
