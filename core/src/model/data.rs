//! What a model is fitted to: weighted states of any width.

use std::collections::BTreeMap;

use malachite::base::num::arithmetic::traits::{Abs, Floor};
use serde::{Deserialize, Serialize, Serializer};

use super::{Table, Tensor, joint_state};
use crate::cube::state;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational, check_denominators, float};
use crate::limits;

/// A distribution given by its support, such as the rows of a data matrix. In JSON it is a map from
/// states to probabilities. If a variable has more than two levels, that map is under `weights`, beside `states`.
///
/// Two are equal if their distributions are, whatever their sample sizes.
#[derive(Clone, Debug, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Data {
    probabilities: BTreeMap<String, Rational>,
    levels: Vec<usize>,
    sample_size: Option<u64>,
    /// The state of each row of the source, if those were kept. A row that was dropped has the empty state.
    rows: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "data is a map from states to integers or quoted numbers")]
enum Written {
    Levels { states: Vec<usize>, weights: BTreeMap<String, Rational> },
    Bits(BTreeMap<String, Rational>),
}

impl Data {
    /// From states, as strings of bits, and their weights. Repeated states add up.
    ///
    /// # Errors
    /// If a state is not binary or differs in width, or the weights are negative or all zero.
    pub fn new(rows: impl IntoIterator<Item = (String, Rational)>) -> Result<Self> {
        let mut rows = rows.into_iter().peekable();
        let bits = rows.peek().map_or(1, |(state, _)| state.len().max(1));
        Self::with_levels(vec![2; bits], rows)
    }

    /// As [`new`](Self::new), for variables with so many `levels`. A state has a digit for each variable, with
    /// letters for 10 to 35.
    ///
    /// # Errors
    /// If a state does not fit the levels, or the weights are negative or all zero.
    pub fn with_levels(
        levels: Vec<usize>,
        rows: impl IntoIterator<Item = (String, Rational)>,
    ) -> Result<Self> {
        limits::check("the number of variables", levels.len(), 1, limits::FIT_PARAMETERS)?;
        for &count in &levels {
            limits::check("the number of states of a variable", count, 2, limits::STATES)?;
        }
        let (states, given): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        check_denominators(&given)?;
        let mut data =
            Self { probabilities: BTreeMap::new(), levels, sample_size: None, rows: None };
        for (state, weight) in states.into_iter().zip(given) {
            data.check_state(&state)?;
            refuse_if!(weight.0 < 0, "the weight of state {state} is negative");
            if weight.0 > 0 {
                data.probabilities.entry(state).or_default().0 += weight.0;
            }
        }
        refuse_if!(data.probabilities.is_empty(), "all weights are zero");
        Ok(data.normalised())
    }

    fn check_state(&self, state: &str) -> Result<()> {
        let fits =
            |(digit, &count): (char, &usize)| !digit.is_uppercase() && digit.is_digit(count as u32);
        if state.len() == self.bits() && state.chars().zip(&self.levels).all(fits) {
            return Ok(());
        }
        Err(Error::Input(match self.is_binary() {
            true => format!("`{state}` is not a state of {} bits", self.bits()),
            false => format!("`{state}` is not a state of variables with {:?} states", self.levels),
        }))
    }

    fn normalised(mut self) -> Self {
        let weights = || self.probabilities.values().map(|weight| &weight.0);
        let total: Big = weights().sum();
        let are_counts = weights().all(|weight| *weight.denominator_ref() == 1_u8);
        self.sample_size = u64::try_from(&total).ok().filter(|_| are_counts);
        for weight in self.probabilities.values_mut() {
            crate::interrupt::heed();
            weight.0 /= &total;
        }
        self
    }

    /// The number of variables, which is the number of bits in a state if they are all binary.
    pub fn bits(&self) -> usize {
        self.levels.len()
    }

    /// The number of levels of each variable.
    pub fn levels(&self) -> &[usize] {
        &self.levels
    }

    /// Whether each variable has two levels.
    pub fn is_binary(&self) -> bool {
        self.levels.iter().all(|&count| count == 2)
    }

    /// The states of positive probability, in order, with their probabilities.
    pub fn support(&self) -> impl ExactSizeIterator<Item = (&str, &Rational)> {
        self.probabilities.iter().map(|(state, probability)| (state.as_str(), probability))
    }

    /// The number of observations. There is none unless the weights were whole numbers, with a sum below 2⁶⁴.
    pub fn sample_size(&self) -> Option<u64> {
        self.sample_size
    }

    /// The counts of so many observations that have these proportions, which may have been rounded.
    ///
    /// # Errors
    /// If a count is not within 0.01 of a whole number, or the weights were other counts.
    pub fn with_sample_size(mut self, size: u64) -> Result<Self> {
        refuse_if!(size == 0, "the sample size must be positive");
        if let Some(own) = self.sample_size.filter(|&own| own > 1 && own != size) {
            return Err(Error::Input(format!(
                "the weights are counts of {own} observations, and not of {size}"
            )));
        }
        for (state, weight) in &mut self.probabilities {
            let count = &weight.0 * Big::from(size);
            weight.0 = (&count + Big::from_signeds(1, 2)).floor().into();
            refuse_if!(
                weight.0 == 0 || (&count - &weight.0).abs() > 0.01,
                "with a sample size of {size}, state {state} has {:.3} observations, which is no whole number",
                float(&count)
            );
        }
        let counted = self.normalised();
        refuse_if!(counted.sample_size != Some(size), "the rounded counts do not add up to {size}");
        Ok(counted)
    }

    /// The state of each row of the source, if those were kept. A row that was dropped has the empty state.
    #[doc(hidden)]
    pub fn rows(&self) -> Option<&[String]> {
        self.rows.as_deref()
    }

    #[doc(hidden)]
    pub fn with_rows(self, rows: Vec<String>) -> Result<Self> {
        rows.iter().filter(|row| !row.is_empty()).try_for_each(|row| self.check_state(row))?;
        Ok(Self { rows: Some(rows), ..self })
    }

    /// Converts a table as `from` does, after checking the size of its numbers.
    ///
    /// # Errors
    /// If its common denominator is past [`limits::TABLE_DIGITS`].
    pub fn of_table(table: &Table) -> Result<Self> {
        check_denominators(table.weights()).map(|()| table.into())
    }

    /// The same for variables with any numbers of levels.
    ///
    /// # Errors
    /// As [`of_table`](Self::of_table).
    pub fn of_tensor(tensor: &Tensor) -> Result<Self> {
        let support = tensor.weights().iter().enumerate().filter(|(_, weight)| weight.0 > 0);
        let entry =
            |(x, weight): (usize, &Rational)| (joint_state(tensor.states(), x), weight.clone());
        Self::with_levels(tensor.states().into(), support.map(entry))
    }
}

/// The level of each variable in a state.
pub fn digits(state: &str) -> impl Iterator<Item = u8> {
    state.bytes().map(|digit| if digit < b'a' { digit - b'0' } else { digit - b'a' + 10 })
}

impl PartialEq for Data {
    fn eq(&self, other: &Self) -> bool {
        self.probabilities == other.probabilities && self.levels == other.levels
    }
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, to: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Levels<'a> {
            states: &'a [usize],
            weights: &'a BTreeMap<String, Rational>,
        }
        match self.is_binary() {
            true => self.probabilities.serialize(to),
            false => Levels { states: &self.levels, weights: &self.probabilities }.serialize(to),
        }
    }
}

impl From<&Table> for Data {
    fn from(table: &Table) -> Self {
        let support = table.weights().iter().enumerate().filter(|(_, weight)| weight.0 > 0);
        let entry = |(x, weight): (usize, &Rational)| (state(table.bits(), x), weight.clone());
        let (probabilities, levels) = (support.map(entry).collect(), vec![2; table.bits().max(1)]);
        Self { probabilities, levels, sample_size: None, rows: None }.normalised()
    }
}

impl TryFrom<BTreeMap<String, Rational>> for Data {
    type Error = Error;

    fn try_from(weights: BTreeMap<String, Rational>) -> Result<Self> {
        Self::new(weights)
    }
}

impl TryFrom<Written> for Data {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Levels { states, weights } => Self::with_levels(states, weights),
            Written::Bits(weights) => Self::new(weights),
        }
    }
}
