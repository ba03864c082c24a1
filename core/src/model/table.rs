//! Distributions on {0,1}ⁿ, as exact weights.

use serde::{Deserialize, Serialize};

use crate::cube::state;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational};
use crate::limits;

/// Non-negative weights of the states 00…0, 00…1, …, 11…1, not all zero. They need not sum to 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Rational>")]
pub struct Table(Vec<Rational>);

impl Table {
    /// The table with these weights.
    ///
    /// # Errors
    /// If their number is not a power of two, one is negative, or all are zero.
    pub fn new(weights: Vec<Rational>) -> Result<Self> {
        let count = weights.len();
        refuse_if!(!count.is_power_of_two(), "a table has 2^n weights, not {count}");
        if let Some(vertex) = weights.iter().position(|weight| weight.0 < 0) {
            let state = state(count.ilog2() as usize, vertex);
            return Err(Error::Input(format!("the weight of state {state} is negative")));
        }
        refuse_if!(weights.iter().all(|weight| weight.0 == 0), "all weights are zero");
        Ok(Self(weights))
    }

    /// The uniform distribution on the states with an even number of ones.
    ///
    /// # Errors
    /// If `bits` is past [`limits::TABLE_BITS`].
    pub fn parity(bits: usize) -> Result<Self> {
        limits::check("the number of bits", bits, 1, limits::TABLE_BITS)?;
        let weight = |vertex: usize| i64::from(vertex.count_ones().is_multiple_of(2)).into();
        Ok(Self((0..1 << bits).map(weight).collect()))
    }

    /// The number of bits in a state.
    pub fn bits(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    /// The weights, in the order of the states.
    pub fn weights(&self) -> &[Rational] {
        &self.0
    }

    #[doc(hidden)]
    pub fn entries(&self) -> Vec<Big> {
        self.0.iter().map(|weight| weight.0.clone()).collect()
    }

    /// The table with these entries, which the caller knows to be valid weights.
    #[doc(hidden)]
    pub fn of(entries: Vec<Big>) -> Self {
        Self::new(entries.into_iter().map(Rational).collect()).expect("the entries make a table")
    }

    /// Makes values of any sign into a table by adding a constant, which is also returned.
    #[doc(hidden)]
    pub fn raised(mut values: Vec<Rational>) -> Result<(Self, Big)> {
        let lift = values.iter().min().map(|least| Big::from(1) - &least.0).unwrap_or_default();
        values.iter_mut().for_each(|value| value.0 += &lift);
        Ok((Self::new(values)?, lift))
    }

    /// The values that [`raised`](Self::raised) was given.
    #[doc(hidden)]
    pub fn lowered(&self, lift: &Big) -> Vec<Rational> {
        self.0.iter().map(|weight| Rational(&weight.0 - lift)).collect()
    }

    /// The same distribution, with weights that sum to 1.
    #[must_use]
    pub fn normalised(&self) -> Self {
        let total: Big = self.0.iter().map(|weight| &weight.0).sum();
        let weights = self.0.iter().inspect(|_| crate::interrupt::heed());
        Self(weights.map(|weight| Rational(&weight.0 / &total)).collect())
    }
}

impl TryFrom<Vec<Rational>> for Table {
    type Error = Error;

    fn try_from(weights: Vec<Rational>) -> Result<Self> {
        Self::new(weights)
    }
}
