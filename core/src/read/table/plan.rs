//! Which cells of a frame are variables, and which are weights.

use itertools::Itertools;

use super::column::{Column, by_number};
use super::counts::Counts;
use crate::error::{Error, Result};
use crate::read::frame::{self, Across};

pub(super) enum Layout {
    /// Weights in order, which are read at once.
    InOrder(Counts),
    /// Rows, which are counted as they come.
    Rows(Plan),
}

/// How to count a row.
#[derive(Clone, Default)]
pub(super) struct Plan {
    pub keys: Vec<Key>,
    pub weights: Weights,
    /// The number of cells in a row, or `None` if each cell is a row of its own.
    pub width: Option<usize>,
    /// Whether the first row holds no data.
    pub skips_first: bool,
    /// Whether numbers in a variable must be its states 0, 1, …, since nothing says that they are labels.
    pub has_digits: bool,
    /// The names of the columns that are left out.
    pub skipped: Vec<String>,
    pub warnings: Vec<String>,
}

/// A column that says which cell of the table a row is about.
#[derive(Clone)]
pub(super) enum Key {
    /// One variable. Its name may be empty.
    Variable { at: usize, name: String },
    /// A whole joint state: one digit for each variable, which has the given number of `states`.
    State { at: usize, states: Vec<usize> },
}

#[derive(Clone, Default)]
pub(super) enum Weights {
    /// Each row is one case.
    #[default]
    One,
    Column {
        at: usize,
        name: String,
    },
    /// The columns from `start` on are the cells of a cross-table.
    Across {
        start: usize,
        variables: Vec<Across>,
    },
}

impl Key {
    pub fn of(column: &Column) -> Self {
        Self::Variable { at: column.at, name: column.name.clone() }
    }

    pub fn variables(&self) -> usize {
        match self {
            Self::Variable { .. } => 1,
            Self::State { states, .. } => states.len(),
        }
    }

    pub fn at(&self) -> usize {
        match self {
            Self::Variable { at, .. } | Self::State { at, .. } => *at,
        }
    }
}

impl Weights {
    pub fn of(column: &Column) -> Self {
        Self::Column { at: column.at, name: column.name.clone() }
    }
}

impl Plan {
    pub fn new(keys: Vec<Key>, weights: Weights, width: usize) -> Self {
        Self { keys, weights, width: Some(width), ..Self::default() }
    }

    /// The names that the source gives the variables, of which some may be empty.
    fn stated_names(&self) -> Vec<&str> {
        let keys = self.keys.iter().flat_map(|key| match key {
            Key::Variable { name, .. } => vec![name.as_str()],
            Key::State { states, .. } => vec![""; states.len()],
        });
        let across = match &self.weights {
            Weights::Across { variables, .. } => &variables[..],
            _ => &[],
        };
        keys.chain(across.iter().map(|variable| variable.name.as_str())).collect()
    }

    /// The indices of the variables in the table's order. If all have names such as `x1`…`xn`, those
    /// numbers give the order. The last variable may lack a name, and then stays last.
    pub fn order(&self) -> Vec<usize> {
        let names = self.stated_names();
        let named = (0..names.len() - usize::from(names.last() == Some(&""))).collect_vec();
        let numbered = by_number(&named, |&at| names[at]);
        // If a number is missing from the run, it may belong to the unnamed variable, so nothing moves.
        let highest = numbered.last().and_then(|&&at| frame::numbered(names[at]));
        let is_run =
            named.len() == names.len() || highest.is_some_and(|(_, number)| number <= named.len());
        let start = if numbered.len() == named.len() && is_run { numbered } else { Vec::new() };
        start.iter().map(|&&at| at).chain(start.len()..names.len()).collect()
    }

    /// The names of all the variables. One that has none is named by its place.
    pub fn names(&self) -> Vec<String> {
        let stated = self.stated_names();
        let default_names = |at: usize| (at + 1..).map(|number| format!("x{number}"));
        let unused = |at: usize| default_names(at).find(|name| !stated.contains(&name.as_str()));
        let name = |(at, name): (usize, &&str)| {
            if name.is_empty() { unused(at) } else { Some((*name).into()) }
        };
        stated.iter().enumerate().filter_map(name).collect()
    }
}

/// Handles a source with two readings, both of which the `message` names. The source is refused unless
/// `is_legacy`, which means that a release accepted it. Programs may rely on the reading of that
/// release, so the message is then only a warning.
pub(super) fn doubt(warnings: &mut Vec<String>, is_legacy: bool, message: String) -> Result<()> {
    if !is_legacy {
        return Err(Error::Input(message));
    }
    warnings.push(message);
    Ok(())
}
