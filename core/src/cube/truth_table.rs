//! Boolean functions as truth tables.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// A Boolean function, written as its 2ⁿ values at 00…0, 00…1, …, 11…1, such as `0001` for AND.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TruthTable(#[doc(hidden)] pub Vec<bool>);

impl TruthTable {
    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.0.len().ilog2() as usize
    }

    /// The values, in the order of the states.
    pub fn values(&self) -> &[bool] {
        &self.0
    }
}

impl FromStr for TruthTable {
    type Err = Error;

    /// White space, commas and underscores may group the bits.
    fn from_str(text: &str) -> Result<Self> {
        let digits = text.chars().filter(|&c| !c.is_whitespace() && !",_".contains(c));
        let value = |(index, digit): (usize, char)| match digit {
            '0' | '1' => Ok(digit == '1'),
            _ => Err(format!("entry {} of the truth table is {digit:?}, not 0 or 1", index + 1)),
        };
        let values: Vec<bool> =
            digits.enumerate().map(value).try_collect().map_err(Error::Input)?;
        if !values.len().is_power_of_two() {
            let cause = format!("the truth table has {} bits, not a power of two", values.len());
            return Err(Error::Input(cause));
        }
        Ok(Self(values))
    }
}

crate::text::as_text!(TruthTable);

impl fmt::Display for TruthTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(|&value| if value { '1' } else { '0' }).collect::<String>())
    }
}
