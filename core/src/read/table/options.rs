//! What the user and the question say about a source.

use itertools::Itertools;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::limits;
use crate::model::listed;
use crate::read::frame::{Place, numbered};

/// What a user says about a source, where that does not say enough itself. These are the flags of the
/// command line, and the keys of a spec.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The variables, in this order. The others are summed out. With none, all are taken.
    pub columns: Vec<String>,
    /// The column of weights.
    pub count: Option<String>,
    /// The name of a variable whose levels head the last columns, as in a cross-table.
    pub across: Option<String>,
    /// Whether the first row of a text is a header.
    pub header: Option<bool>,
    /// Each row is one case, and none has a weight.
    pub observations: bool,
    /// Drop the rows that lack the value of a variable, and count them.
    pub drop_missing: bool,
    /// The output of a PLA that is meant, by its name or its number.
    pub output: Option<String>,
    /// For data, keep the state of each row in the order of the source.
    #[doc(hidden)]
    #[serde(skip)]
    pub keeps_rows: bool,
}

/// What a frame is read as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum View {
    Table,
    /// A table whose variables may have more than two levels.
    Tensor,
    /// A table or a data matrix of any width.
    Data,
    /// Values of any sign.
    Values,
    Set,
    TruthTable,
}

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub view: View,
    /// The number of variables, if the question tells it.
    pub variables: Option<usize>,
    /// The number of states of each, if the question tells them and they are not all 2.
    pub states: Option<&'a [usize]>,
    /// Whether a doubt about the weights is an error. Elsewhere a release has settled it, and it is a warning.
    pub is_strict: bool,
    pub options: &'a ReadOptions,
}

impl Request<'_> {
    /// What this says of the source itself: nothing, if only some of its columns are asked for.
    pub fn of_source(self) -> Self {
        match self.options.columns[..] {
            [] => self,
            _ => Self { variables: None, states: None, ..self },
        }
    }

    /// Whether the source may have so many variables.
    pub fn allows(self, variables: usize) -> bool {
        self.variables.is_none_or(|wanted| wanted == variables)
    }

    pub fn takes_cases(self) -> bool {
        self.options.observations || self.view == View::Set
    }

    /// Whether a variable may have any number of levels.
    pub fn takes_any_levels(self) -> bool {
        self.view == View::Tensor && self.states.is_none()
    }

    pub fn needs_values(self) -> bool {
        matches!(self.view, View::Values | View::TruthTable)
    }

    /// The numbers of states of variables that have so many joint states, if there can be such.
    pub fn states_for(self, cells: usize) -> Option<Vec<usize>> {
        if let Some(states) = self.states {
            return (states.iter().product::<usize>() == cells).then(|| states.into());
        }
        let bits = cells.checked_ilog2()? as usize;
        (cells.is_power_of_two() && bits > 0 && self.allows(bits)).then(|| vec![2; bits])
    }

    /// The number of states of the variable at a place, unless it may have any.
    pub fn states_of(self, at: usize) -> Option<usize> {
        match self.states {
            Some(states) => states.get(at).copied(),
            None => (self.view != View::Tensor).then_some(2),
        }
    }

    /// The places of the variables that are asked for, among those of a source whose data begin at `place`.
    pub fn choose(self, names: &[String], place: Place) -> Result<Vec<usize>> {
        let columns = &self.options.columns;
        let chosen: Vec<usize> = match columns[..] {
            [] => (0..names.len()).collect(),
            _ => columns.iter().map(|name| find(name, names)).try_collect()?,
        };
        if let Some(&at) = chosen.iter().duplicates().next() {
            return Err(Error::Input(format!("--columns names `{}` twice", names[at])));
        }
        let (count, needed) = (chosen.len(), self.variables.unwrap_or(chosen.len().max(1)));
        if count == needed {
            return Ok(chosen);
        }
        let shown = listed(chosen.iter().map(|&at| &names[at]));
        let noun = if count == 1 { "variable" } else { "variables" };
        let cause = format!("{count} {noun} ({shown}), but the question needs {needed}");
        Err(match columns[..] {
            [] if count < needed && needed > limits::TABLE_BITS => place.error(format!("it has {count} entries, so the table has {cause}")),
            [] if count < needed => place.error(format!("the table has {cause}")),
            [] if self.view != View::Tensor && names.iter().all(|name| numbered(name).is_some()) => {
                place.error(format!("the table has {cause}; of a table that names {count} bits, choose some with --columns"))
            }
            [] => place.error(format!(
                "the table has {cause}; choose them with --columns, or say where the counts are with --count or --across"
            )),
            _ => Error::Input(format!("--columns names {cause}")),
        })
    }
}

/// A name as a shell takes it.
pub(super) fn quoted(name: &str) -> String {
    if name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) {
        name.into()
    } else {
        format!("'{name}'")
    }
}

/// The place of a column, from its name or else from its number, counted from 1.
pub(in crate::read) fn find(name: &str, names: &[String]) -> Result<usize> {
    let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    match names.iter().positions(|own| own == name).at_most_one() {
        Ok(at) => at.or_else(numbered).ok_or_else(|| {
            let names = listed(names.iter().filter(|name| !name.is_empty()));
            Error::Input(format!("no column is named `{name}`; there are {names}"))
        }),
        Err(_) => Err(Error::Input(format!("two columns are named `{name}`; give its number"))),
    }
}
