//! A grid of cells, and the columns that matter in it.

use itertools::Itertools;

use super::cell::Cell;
use crate::Result;

/// How the names of columns begin.
pub(super) const STATE_NAMES: [&str; 6] =
    ["state", "bits", "pattern", "config", "outcome", "observ"];
pub(super) const WEIGHT_NAMES: [&str; 7] =
    ["weight", "count", "prob", "freq", "mass", "value", "proportion"];

pub(super) fn is_named(name: &str, names: &[&str]) -> bool {
    names.iter().any(|start| name.to_lowercase().starts_with(start))
}

/// The columns with names such as `x1`, `v_2` or `bit 0`, in the order of their numbers.
pub(in crate::io) fn numbered_columns(header: &[impl AsRef<str>]) -> Vec<usize> {
    let number = |name: &str| {
        let digits = name.trim_start_matches(|c: char| c.is_alphabetic() || "_ ".contains(c));
        digits.parse::<usize>().ok().filter(|_| digits.len() < name.len())
    };
    let numbered =
        header.iter().enumerate().filter_map(|(at, name)| Some((number(name.as_ref())?, at)));
    numbered.sorted().map(|(_, column)| column).collect()
}

/// Whether there are rows, and each is one state with a cell for each bit.
pub(super) fn are_bit_rows(rows: &[Vec<Cell>], bits: usize) -> bool {
    !rows.is_empty()
        && rows.iter().all(|row| row.len() == bits && row.iter().all(|cell| cell.width() == 1))
}

/// Rows of cells, under the names of the columns if the file gives any.
#[derive(Default)]
pub(super) struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

impl Grid {
    /// Brings the many shapes of a table down to a column of states, of weights, or of both.
    pub fn simplify(&mut self, bits: usize, observations: bool) -> Result<()> {
        // pandas heads unnamed columns `0,1,2,…`.
        let numbered = |row: &Vec<Cell>| (0..).zip(row).all(|(i, cell)| cell.text == i.to_string());
        if bits > 2
            && self.width() == Some(bits)
            && numbered(&self.rows[0])
            && are_bit_rows(&self.rows[1..], bits)
        {
            self.header =
                self.rows.remove(0).iter().map(|cell| format!("x{}", cell.text)).collect();
        }
        self.transpose_if_across(bits);
        self.settle_index(bits);
        self.keep_named_columns(bits)?;
        self.join_bit_columns(bits, observations);
        Ok(())
    }

    pub fn width(&self) -> Option<usize> {
        self.rows.iter().map(Vec::len).all_equal_value().ok()
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().filter_map(move |row| row.get(column))
    }

    /// The columns whose names begin with one of `names`.
    pub fn named(&self, names: &[&str]) -> Vec<usize> {
        self.header.iter().positions(|name| is_named(name, names)).collect()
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
                        || unnamed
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
    fn join_bit_columns(&mut self, bits: usize, observations: bool) {
        let Some(width) = self
            .rows
            .first()
            .map(Vec::len)
            .filter(|width| (bits.max(2)..=bits + 1).contains(width))
        else {
            return;
        };
        let headed = self.header.len() == width;
        // Small tables are written as 2×2, 2×4 or 4×4 weights. Nobody writes one as 32×8.
        let as_weights = bits <= 4 && self.rows.iter().map(Vec::len).sum::<usize>() == 1 << bits;
        if bits == 1 || (as_weights && !headed && !observations) {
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

    /// If the header names the weights, and the state or its bits, just those columns, in order.
    fn keep_named_columns(&mut self, bits: usize) -> Result<()> {
        let mut kept = numbered_columns(&self.header);
        let binary = |&column: &usize| self.column(column).all(|cell| cell.width() == 1);
        if kept.len() > 1 && kept.len() != bits && self.rows.len() > 1 && kept.iter().all(binary) {
            let cause = format!("the header names {} bits, but a state has {bits}", kept.len());
            return Err(self.rows[0][0].error(cause));
        }
        if kept.len() != bits {
            kept = self.named(&STATE_NAMES);
            if kept.len() != 1 || self.header.len() < 3 {
                return Ok(());
            }
        }
        let others = (0..self.header.len()).filter(|column| !kept.contains(column)).collect_vec();
        let weights = if others.len() > 1 { self.named(&WEIGHT_NAMES) } else { others.clone() };
        if let [first, second, ..] = weights[..] {
            let (first, second) = (&self.header[first], &self.header[second]);
            return Err(self.rows[0][0].error(format!(
                "the weights are ambiguous: keep `{first}` or `{second}`, not both"
            )));
        }
        if weights.len() != others.len().min(1) || self.width() != Some(self.header.len()) {
            return Ok(());
        }
        kept.extend(weights);
        self.keep(&kept);
        Ok(())
    }

    /// Just these columns, which each row and the header must have.
    pub fn keep(&mut self, columns: &[usize]) {
        for row in &mut self.rows {
            *row = columns.iter().map(|&column| row[column].clone()).collect();
        }
        self.header = columns.iter().map(|&column| self.header[column].clone()).collect();
    }
}
