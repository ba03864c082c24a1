//! Distributions of variables that may have more than two states.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational};
use crate::limits;

/// Non-negative weights, not all zero, of the joint states in lexicographic order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Tensor {
    states: Vec<usize>,
    weights: Vec<Rational>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "a table is a list of integers and quoted numbers, or has `states` and `weights`"
)]
enum Written {
    Bits(Vec<Rational>),
    General { states: Vec<usize>, weights: Vec<Rational> },
}

impl Tensor {
    /// The tensor whose variables have these numbers of `states`.
    ///
    /// # Errors
    /// If the number of weights is not that of the joint states, one is negative, or all are zero.
    pub fn new(states: Vec<usize>, weights: Vec<Rational>) -> Result<Self> {
        let size = Self::size(&states)?;
        let count = weights.len();
        refuse_if!(
            size != count,
            "wrong count: found {count} numbers, but variables with {states:?} states need {size}"
        );
        refuse_if!(
            weights.iter().any(|weight| weight.0 < 0) || weights.iter().all(|weight| weight.0 == 0),
            "the weights must be non-negative and not all zero"
        );
        Ok(Self { states, weights })
    }

    #[doc(hidden)]
    pub fn size(states: &[usize]) -> Result<usize> {
        limits::check("the number of variables", states.len(), 1, limits::TABLE_BITS)?;
        for &count in states {
            limits::check("the number of states of a variable", count, 2, limits::STATES)?;
        }
        let size = states.iter().fold(1_usize, |size, &count| size.saturating_mul(count));
        limits::check("the number of joint states", size, 2, 1 << limits::TABLE_BITS).map(|()| size)
    }

    /// The number of states of each variable.
    pub fn states(&self) -> &[usize] {
        &self.states
    }

    /// The weights. The last variable changes fastest.
    pub fn weights(&self) -> &[Rational] {
        &self.weights
    }

    #[doc(hidden)]
    pub fn entries(&self) -> Vec<Big> {
        self.weights.iter().map(|weight| weight.0.clone()).collect()
    }
}

/// How far apart the states of each variable are in the list of joint states.
pub fn strides(states: &[usize]) -> Vec<usize> {
    (1..=states.len()).map(|axis| states[axis..].iter().product()).collect()
}

/// A joint state as a digit for each variable, with letters for 10 to 35.
pub fn joint_state(states: &[usize], x: usize) -> String {
    let digit =
        |(stride, count): (usize, &usize)| char::from_digit((x / stride % count) as u32, 36);
    strides(states).into_iter().zip(states).filter_map(digit).collect()
}

impl From<Table> for Tensor {
    fn from(table: Table) -> Self {
        Self { states: vec![2; table.bits()], weights: table.weights().into() }
    }
}

impl TryFrom<Written> for Tensor {
    type Error = Error;

    fn try_from(written: Written) -> Result<Self> {
        match written {
            Written::Bits(weights) => Table::new(weights).map(Self::from),
            Written::General { states, weights } => Self::new(states, weights),
        }
    }
}
