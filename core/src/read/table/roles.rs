//! The roles of a frame's columns: an index, a whole state, a variable, or a remark.

use itertools::Itertools;

use super::column::{Column, by_number, coverage, repeats};
use super::options::{Request, View};
use super::plan::{Key, Layout, Plan, Weights, doubt};
use crate::error::Result;
use crate::limits;
use crate::read::frame::Frame;

pub(super) struct Roles<'a> {
    pub frame: &'a Frame<'a>,
    pub request: Request<'a>,
    /// The columns that have no role yet.
    pub columns: Vec<Column>,
    /// A first column that labels the rows.
    pub index: Option<Column>,
    pub plan: Plan,
}

/// The columns that the header marks as the bits: a state, or variables such as `x1`…`xn`.
pub(super) struct Marked {
    pub columns: Vec<Column>,
    pub bits: usize,
}

impl Marked {
    pub fn holds(&self, column: &Column) -> bool {
        self.columns.iter().any(|own| own.at == column.at)
    }
}

impl<'a> Roles<'a> {
    /// Sets an index and any empty columns aside.
    pub fn new(frame: &'a Frame<'a>, request: Request<'a>) -> Self {
        let width =
            if frame.header.is_empty() { frame.rows.row(0).len() } else { frame.header.len() };
        let plan = Plan::new(Vec::new(), Weights::One, width);
        let mut roles =
            Self { frame, request, columns: Column::all(frame, width), index: None, plan };
        let is_blank = |column: &Column| {
            let is_wanted =
                column.name.is_empty() || column.names_weights() || roles.is_asked(column);
            let is_empty = || frame.rows.column(column.at).all(|cell| cell.text.is_empty());
            !is_wanted && frame.is_whole() && is_empty()
        };
        let (blank, columns): (Vec<_>, Vec<_>) = roles.columns.iter().cloned().partition(is_blank);
        if !columns.is_empty() {
            roles.plan.skipped.extend(blank.into_iter().map(|column| column.name));
            roles.columns = columns;
        }
        if roles.has_index() {
            roles.index = Some(roles.columns.remove(0));
        }
        roles
    }

    fn has_index(&self) -> bool {
        let Self { frame, request, .. } = *self;
        let count = self.columns.len();
        let [first, second, ..] = &self.columns[..] else { return false };
        if !frame.header.is_empty() && first.name.is_empty() {
            // The parts of an index that has several are variables, even if they have no names.
            let is_part = (second.name.is_empty() && count > 2)
                || (first.has_words() && repeats(frame, [first]));
            return !is_part && !first.is_padded;
        }
        let rows = frame.rows.len();
        let is_asked = self.is_asked(first);
        if first.names_rows() && !is_asked && !repeats(frame, [first]) {
            true
        } else if !first.numbers_rows || first.names_weights() || first.names_states() || is_asked {
            false
        } else if !frame.header.is_empty() {
            let is_numbered = by_number(&self.columns[..2], |column| &column.name).len() == 2;
            let is_variable =
                request.states.is_some_and(|states| states[0] == rows && count <= states.len() + 1);
            rows > 2 && !is_numbered && !is_variable
        } else if rows <= 2 || request.states.is_some() {
            false
        } else if count == 2 {
            request.states_for(rows).is_some()
                || (second.states == rows && request.allows(second.width))
        } else {
            // Weights in order may begin 1, 2, 3, … too.
            let is_counts = |column: &&Column| !column.is_variable() && !column.has_states();
            let counts = self.columns[1..].iter().filter(is_counts).count();
            counts <= 1 || request.states_for(frame.rows.cell_count()).is_none()
        }
    }

    /// Makes the index a variable after all.
    pub fn restore_index(&mut self) {
        self.columns.splice(..0, self.index.take());
    }

    /// Whether `--columns` names this column.
    pub fn is_chosen(&self, column: &Column) -> bool {
        // A level of a cross-table may have the name of a variable.
        let options = self.request.options;
        let is_first = !self.frame.header.iter().take(column.at).contains(&column.name);
        options.columns.contains(&column.name)
            && is_first
            && options.across.as_ref() != Some(&column.name)
    }

    /// Whether `--columns` or `--count` names this column.
    fn is_asked(&self, column: &Column) -> bool {
        self.is_chosen(column) || self.request.options.count.as_ref() == Some(&column.name)
    }

    pub fn others(&self, column: &Column) -> Vec<Column> {
        self.columns.iter().filter(|other| other.at != column.at).cloned().collect()
    }

    /// The column that holds whole states, if it is plain that one does.
    pub fn state_column(&self) -> Option<&Column> {
        let is_candidate = |column: &&Column| !self.is_chosen(column) && self.holds_states(column);
        let states = self.columns.iter().filter(is_candidate);
        states.min_by_key(|column| (!column.names_states(), !column.is_padded))
    }

    fn holds_states(&self, column: &Column) -> bool {
        let is_named = column.names_states();
        let has_room = self.has_room_for_states(column);
        match self.request.states {
            Some(states) => self.holds_joint_states(column, states, has_room),
            None if column.has_states() && column.width > 1 => {
                is_named || has_room || column.is_padded
            }
            // Single bits may be states that have lost their leading zeros.
            None if column.has_states() => {
                is_named && self.request.variables.is_some_and(|bits| bits == 1 || has_room)
            }
            // Other numbers with leading zeros are damaged states.
            None => is_named && has_room && column.has_numbers() && column.is_not_numeric(),
        }
    }

    /// Whether the column stands alone or beside weights, as a column of states does. A variable whose
    /// levels look like states, such as a dose of 1 or 10, repeats instead.
    fn has_room_for_states(&self, column: &Column) -> bool {
        let [first, second] = &self.columns[..] else { return self.columns.len() == 1 };
        let other = if first.at == column.at { second } else { first };
        let is_named = column.names_states();
        let is_weights =
            !other.is_variable() || (column.width > 1 && !repeats(self.frame, [column]));
        let is_second = other.at < column.at && !is_named && self.frame.header.is_empty();
        let may_be_second =
            !other.has_states() && column.states == column.filled && column.labels.len() > 2;
        let is_two_way = !column.name.is_empty()
            && !is_named
            && self.index.is_some()
            && (other.at < column.at || self.frame.rows.len() == 2);
        !other.has_words() && !is_two_way && is_weights && (!is_second || may_be_second)
    }

    /// Whether the column holds a digit for each of the variables with these numbers of `states`.
    fn holds_joint_states(&self, column: &Column, states: &[usize], has_room: bool) -> bool {
        // The digits are matched from the right, since leading zeros may be lost.
        let is_state = |label: &&String| {
            let mut digits = label.trim_matches('\'').chars().rev().zip(states.iter().rev());
            digits.all(|(c, &states)| c.to_digit(36).is_some_and(|digit| (digit as usize) < states))
        };
        let has_digits = 2 * column.labels.iter().filter(is_state).count() > column.labels.len()
            && !column.labels.iter().any(|label| label.starts_with('-'));
        if let [states] = *states {
            // One variable needs a column of states only if it has letters, for the states from 10 on.
            return has_digits && column.names_states() && states > 10 && column.longest() == 1;
        }
        let count = self.columns.len();
        let is_bare = self.frame.header.is_empty();
        let is_first = column.at == self.columns[0].at && count <= 2;
        let is_whole = column.longest() == states.len()
            && (is_bare || count == 1 || !repeats(self.frame, [column]));
        let fits_if_named = is_whole || count == 1 || (has_room && count != states.len());
        let fits_if_first =
            (is_whole && (has_room || column.is_not_numeric())) || (is_bare && states.len() > 2);
        has_digits && ((column.names_states() && fits_if_named) || (is_first && fits_if_first))
    }

    pub fn marked(&self) -> Option<Marked> {
        if let Some(state) = self.state_column() {
            let bits = self.request.states.map_or(state.width, <[_]>::len);
            return Some(Marked { columns: vec![state.clone()], bits });
        }
        let columns =
            by_number(&self.columns, |column| &column.name).into_iter().cloned().collect_vec();
        let bits = columns.len();
        let are_bits = bits > limits::TABLE_BITS || columns.iter().all(Column::is_mostly_bits);
        let is_family = bits > 1 || (bits == 1 && self.request.variables == Some(1));
        (is_family && are_bits).then_some(Marked { columns, bits })
    }

    /// Beside marked bits, the other columns are remarks, unless they tell rows apart.
    fn skip_remarks(&mut self, has_weights: bool) {
        let request = self.request;
        let Some(marked) = self.marked().filter(|_| request.options.columns.is_empty()) else {
            return;
        };
        let (own, others): (Vec<_>, Vec<_>) =
            self.columns.iter().cloned().partition(|column| marked.holds(column));
        let are_remarks = marked.bits > limits::TABLE_BITS
            || (has_weights && !repeats(self.frame, &own))
            || (request.view == View::Set && !others.iter().any(Column::has_numbers));
        let may_have_lost_zeros =
            own.len() == 1 && request.variables != Some(marked.bits + others.len());
        if are_remarks && (request.allows(marked.bits) || may_have_lost_zeros) {
            self.plan.skipped.extend(others.into_iter().map(|column| column.name));
            self.columns = own;
        }
    }

    /// The plan in which the columns that are left are the variables.
    pub fn rows(mut self, weights: Option<Column>) -> Result<Layout> {
        let request = self.request;
        self.skip_remarks(weights.is_some());
        let lacks_weights = weights.is_none() && !request.takes_cases();
        if lacks_weights && request.states.is_some() && self.state_column().is_some() {
            let cause = "each state needs a weight beside it; for one observed state a row, add --observations";
            return Err(self.frame.place().error(cause));
        }
        if let Some(index) = self.index.as_ref().filter(|_| lacks_weights)
            && !(index.name.is_empty() || index.names_rows())
            && coverage(self.frame, &self.columns) > 0.5
        {
            let place = self.frame.place();
            let name = &index.name;
            let message = format!(
                "{place}: `{name}` may number the rows (--observations) or hold weights (--count {name})"
            );
            doubt(&mut self.plan.warnings, self.columns.iter().all(Column::has_states), message)?;
        }
        // Among unnamed or very many columns of digits, any other number is a mistake and not a level.
        let is_unnamed = self.frame.header.is_empty()
            || self.marked().is_some_and(|marked| marked.bits > limits::TABLE_BITS);
        let is_recoded =
            |column: &Column| !column.has_numbers() || (column.is_coded() && !column.is_bits());
        self.plan.has_digits = is_unnamed
            && request.options.columns.is_empty()
            && !self.columns.iter().all(is_recoded)
            && !self.are_coded_cases();
        Ok(self.finish(weights.as_ref().map_or(Weights::One, Weights::of)))
    }

    /// Whether a question with any levels needs every column as a variable, and the rows can only be cases. A
    /// short frame could be a cross-table, and one that fills a table could end in its counts.
    pub fn are_coded_cases(&self) -> bool {
        let Self { frame, request, ref columns, .. } = *self;
        let is_plain = || {
            frame.rows.len() > limits::STATES
                && coverage(frame, &columns[..columns.len() - 1]) <= 0.5
        };
        request.takes_any_levels()
            && request.variables == Some(columns.len())
            && columns.iter().all(|column| column.is_whole_numbers() || !column.has_numbers())
            && (request.options.observations || is_plain())
    }

    /// The plan with these weights, in which each remaining column is a variable or a whole state.
    pub fn finish(&mut self, weights: Weights) -> Layout {
        let request = self.request;
        let state = self.state_column().map(|column| column.at);
        let is_across = matches!(weights, Weights::Across { .. });
        let key = |column: &Column| {
            let is_one_variable = is_across || (request.variables == Some(1) && column.width == 1);
            if state != Some(column.at) || is_one_variable {
                return Key::of(column);
            }
            let written = if column.width > 0 { column.width } else { column.longest() };
            let bits = request.variables.filter(|_| self.columns.len() == 1).unwrap_or(written);
            let states = request.states.map_or_else(|| vec![2; bits], Vec::from);
            Key::State { at: column.at, states }
        };
        self.plan.keys = self.columns.iter().map(key).collect();
        self.plan.weights = weights;
        let index = self.index.take().map(|index| index.name).filter(|name| !name.is_empty());
        self.plan.skipped.splice(..0, index);
        Layout::Rows(std::mem::take(&mut self.plan))
    }
}
