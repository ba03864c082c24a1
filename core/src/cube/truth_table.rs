//! Boolean functions as truth tables.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, refuse_if};

/// A Boolean function, written as its 2ⁿ values at 00…0, 00…1, …, 11…1, such as `0001` for AND. A `-`
/// is a don't-care: either value will do there.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct TruthTable {
    values: Vec<bool>,
    is_given: Vec<bool>,
}

impl TruthTable {
    /// The entries must number a power of two.
    #[doc(hidden)]
    pub fn new(entries: impl IntoIterator<Item = Option<bool>>) -> Self {
        let pairs = entries.into_iter().map(|entry| (entry == Some(true), entry.is_some()));
        let (values, is_given) = pairs.unzip();
        Self { values, is_given }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.values.len().ilog2() as usize
    }

    /// The values, in the order of the states. A don't-care is false here.
    pub fn values(&self) -> &[bool] {
        &self.values
    }

    /// The values, in the order of the states, with `None` for a don't-care.
    pub fn entries(&self) -> impl Iterator<Item = Option<bool>> {
        self.values.iter().zip(&self.is_given).map(|(&value, given)| given.then_some(value))
    }

    /// The number of don't-cares.
    pub fn dont_cares(&self) -> usize {
        self.is_given.iter().filter(|&&given| !given).count()
    }
}

impl FromStr for TruthTable {
    type Err = Error;

    /// White space, commas and underscores may group the bits.
    fn from_str(text: &str) -> Result<Self> {
        let groups = text.split(|c: char| c.is_whitespace() || ",_".contains(c));
        let groups = groups.filter(|group| !group.is_empty()).collect_vec();
        refuse_if!(
            groups.len() > 1 && groups.contains(&"-1"),
            "`-1` may be a number, or a don't-care and a 1; write 0 for false, or group the bits otherwise"
        );
        let entry = |(index, digit): (usize, char)| match digit {
            '0' | '1' => Ok(Some(digit == '1')),
            '-' => Ok(None),
            _ => Err(format!("entry {} of the truth table is {digit:?}, not 0, 1 or -", index + 1)),
        };
        let digits = groups.iter().flat_map(|group| group.chars());
        let entries: Vec<_> = digits.enumerate().map(entry).try_collect().map_err(Error::Input)?;
        let length = entries.len();
        refuse_if!(
            length.count_ones() != 1,
            "the truth table has {length} bits, not a power of two"
        );
        Ok(Self::new(entries))
    }
}

crate::text::as_text!(TruthTable);

impl fmt::Display for TruthTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digit = |entry: Option<bool>| entry.map_or('-', |value| if value { '1' } else { '0' });
        f.write_str(&self.entries().map(digit).collect::<String>())
    }
}
