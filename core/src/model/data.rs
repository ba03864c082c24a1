//! What a model is fitted to: weighted states of any width.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Table;
use crate::cube::state;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational, check_denominators};

/// A distribution given by its support, such as the rows of a data matrix. In JSON it is a map from
/// states to probabilities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Rational>")]
pub struct Data(BTreeMap<String, Rational>);

impl Data {
    /// From states, as strings of bits, and their weights. Repeated states add up.
    ///
    /// # Errors
    /// If a state is not binary or differs in width, or the weights are negative or all zero.
    pub fn new(rows: impl IntoIterator<Item = (String, Rational)>) -> Result<Self> {
        let (states, given): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        check_denominators(&given)?;
        let mut weights = BTreeMap::<String, Rational>::new();
        let mut bits = None;
        for (state, weight) in states.into_iter().zip(given) {
            let bits = *bits.get_or_insert(state.len().max(1));
            refuse_if!(
                state.len() != bits || state.contains(|c| c != '0' && c != '1'),
                "`{state}` is not a state of {bits} bits"
            );
            refuse_if!(weight.0 < 0, "the weight of state {state} is negative");
            if weight.0 > 0 {
                weights.entry(state).or_default().0 += weight.0;
            }
        }
        refuse_if!(weights.is_empty(), "all weights are zero");
        let total: Big = weights.values().map(|weight| &weight.0).sum();
        weights.values_mut().for_each(|weight| weight.0 /= &total);
        Ok(Self(weights))
    }

    /// The number of bits in a state.
    pub fn bits(&self) -> usize {
        self.0.keys().next().map_or(0, String::len)
    }

    /// The states of positive probability, in order, with their probabilities.
    pub fn support(&self) -> impl ExactSizeIterator<Item = (&str, &Rational)> {
        self.0.iter().map(|(state, probability)| (state.as_str(), probability))
    }

    /// Converts a table as `from` does, after checking the size of its numbers.
    ///
    /// # Errors
    /// If its common denominator is past [`limits::TABLE_DIGITS`](crate::limits::TABLE_DIGITS).
    pub fn of_table(table: &Table) -> Result<Self> {
        check_denominators(table.weights()).map(|()| table.into())
    }
}

impl From<&Table> for Data {
    fn from(table: &Table) -> Self {
        let table = table.normalised();
        let support = table.weights().iter().enumerate().filter(|(_, weight)| weight.0 > 0);
        let entry = |(x, weight): (usize, &Rational)| (state(table.bits(), x), weight.clone());
        Self(support.map(entry).collect())
    }
}

impl TryFrom<BTreeMap<String, Rational>> for Data {
    type Error = Error;

    fn try_from(weights: BTreeMap<String, Rational>) -> Result<Self> {
        Self::new(weights)
    }
}
