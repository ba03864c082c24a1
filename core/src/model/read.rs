//! What was read from a user's source: the names and the levels behind the bits of an answer.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::exact::Rational;

/// A line of text shows at most so many variables or columns.
const SHOWN: usize = 24;

/// How a table, a set, a truth table or some planes were read. It is the key `read` of an answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Read {
    /// The variables, in the order of the digits of a state.
    pub variables: Vec<Variable>,
    /// The sum of the weights or values; or the number of cases, of states in a set, or of planes.
    pub total: Rational,
    /// The column that gave the weights or values, if one with a name did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<String>,
    /// The columns with names that were not used.
    pub skipped: Vec<String>,
    /// The number of rows that were dropped for a missing value.
    pub dropped: usize,
    /// Each other reading that the source allows, with the option that picks it.
    pub warnings: Vec<String>,
}

/// A variable of a user's source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Variable {
    /// Its name in the source, or else `x1`, `x2`, … by its place.
    pub name: String,
    /// The labels of its states 0, 1, ….
    pub levels: Vec<String>,
}

impl Variable {
    /// The variable at a place, counted from 0, that its source neither names nor labels.
    #[doc(hidden)]
    pub fn plain(at: usize, states: usize) -> Self {
        let levels = (0..states).map(|state| state.to_string()).collect();
        Self { name: format!("x{}", at + 1), levels }
    }
}

impl Read {
    /// For weights in order, of variables with so many `states` each.
    #[doc(hidden)]
    pub fn in_order(states: &[usize], weights: &[Rational]) -> Self {
        let variables = states.iter().enumerate().map(|(at, &count)| Variable::plain(at, count));
        let total = crate::exact::sum(weights);
        Self { variables: variables.collect(), total, ..Self::default() }
    }

    /// Whether the source has a name or a label of its own.
    pub fn has_names(&self) -> bool {
        let mut variables = self.variables.iter().enumerate();
        variables.any(|(at, variable)| *variable != Variable::plain(at, variable.levels.len()))
    }

    /// The number of a bit, counted from 1, from its digits or from its variable's name.
    ///
    /// # Errors
    /// If no variable has that name.
    pub fn bit(&self, name: &str) -> Result<usize> {
        let names = || self.variables.iter().map(|variable| &variable.name);
        let named = || names().position(|own| own == name).map(|at| at + 1);
        name.parse().ok().or_else(named).ok_or_else(|| {
            Error::Input(format!("no variable is named `{name}`; there are {}", listed(names())))
        })
    }

    /// A state such as `011`, as the name and the level of each variable. A character that is no digit,
    /// as in the face `0*1`, leaves its variable out.
    pub fn cell<'a>(&'a self, state: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.variables.iter().zip(state.chars()).filter_map(|(variable, digit)| {
            let level = variable.levels.get(digit.to_digit(36)? as usize)?;
            Some((variable.name.as_str(), level.as_str()))
        })
    }
}

/// The first of many, with commas between them.
pub fn listed(items: impl IntoIterator<Item = impl fmt::Display>) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(SHOWN).join(", ");
    if items.next().is_some() { shown + ", …" } else { shown }
}

/// One line, without the warnings.
impl fmt::Display for Read {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = |Variable { name, levels }: &Variable| match levels.is_empty() {
            true => name.clone(),
            false => format!("{name} ({})", levels.join(", ")),
        };
        let (count, exact) = (self.variables.len(), self.total.to_string());
        let total =
            if exact.len() > 20 { format!("about {:e}", self.total.to_f64()) } else { exact };
        let noun = if count == 1 { "variable" } else { "variables" };
        let variables = listed(self.variables.iter().map(shown));
        let mut parts = vec![format!("Read {count} {noun}: {variables}"), format!("total {total}")];
        parts.extend(self.count.iter().map(|name| format!("weights from `{name}`")));
        if !self.skipped.is_empty() {
            parts.push(format!("skipped {}", listed(&self.skipped)));
        }
        if self.dropped > 0 {
            let noun = if self.dropped == 1 { "row" } else { "rows" };
            parts.push(format!("dropped {} {noun} with a missing value", self.dropped));
        }
        write!(f, "{}.", parts.join("; ").replace(['\n', '\r'], " "))
    }
}
