//! How often each edge has to be sliced.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

/// How often a cover slices each edge: `at-least:T`, `exactly:T` or `even`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Rule {
    /// Each edge is sliced at least this many times.
    AtLeast(usize),
    /// Each edge is sliced exactly this many times.
    Exactly(usize),
    /// Each edge is sliced an even, non-zero number of times.
    Even,
}

impl Rule {
    /// The least number of slices that an edge can have.
    #[doc(hidden)]
    pub fn times(self) -> usize {
        match self {
            Self::AtLeast(times) | Self::Exactly(times) => times,
            Self::Even => 2,
        }
    }

    /// How far an edge with `count` slices is from meeting the rule.
    #[doc(hidden)]
    pub fn distance(self, count: usize) -> usize {
        match self {
            Self::AtLeast(times) => times.saturating_sub(count),
            Self::Exactly(times) => times.abs_diff(count),
            Self::Even if count == 0 => 2,
            Self::Even => count % 2,
        }
    }

    /// A central plane slices an odd number of the n edges on a shortest path from x to −x. So the
    /// number of planes in a central cover has the parity of the number of slices on that path.
    pub(super) fn allows_central(self, dimension: usize, planes: usize) -> bool {
        matches!(self, Self::AtLeast(_)) || planes % 2 == dimension * self.times() % 2
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let times = |digits: &str| digits.parse().ok().filter(|&times| times > 0);
        let rule = match text.split_once(':') {
            Some(("at-least", digits)) => times(digits).map(Self::AtLeast),
            Some(("exactly", digits)) => times(digits).map(Self::Exactly),
            _ => (text == "even").then_some(Self::Even),
        };
        let usage = "the rule is at-least:T or exactly:T with T ≥ 1, or even";
        rule.ok_or_else(|| Error::Input(format!("{usage}; not `{text}`")))
    }
}

crate::text::as_text!(Rule);

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtLeast(times) => write!(f, "at-least:{times}"),
            Self::Exactly(times) => write!(f, "exactly:{times}"),
            Self::Even => f.write_str("even"),
        }
    }
}
