//! One of several equal parts of a search.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits;

/// Part I of N, counted from 0 and written `I/N`. It has every N-th task of each step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    count: usize,
}

impl Shard {
    /// Part `index` of `count`.
    ///
    /// # Errors
    /// Unless `index` < `count` ≤ [`limits::SHARDS`].
    pub fn new(index: usize, count: usize) -> Result<Self> {
        limits::check("the number of shards", count, 1, limits::SHARDS)?;
        if index >= count {
            let last = count - 1;
            return Err(Error::Input(format!("{count} shards run from 0 to {last}, not {index}")));
        }
        Ok(Self { index, count })
    }

    /// The number I of this part, counted from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number N of parts.
    pub fn count(self) -> usize {
        self.count
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) => Self::new(index, count),
            _ => Err(Error::Input(format!("a shard is I/N, such as 0/64; not `{text}`"))),
        }
    }
}

crate::text::as_text!(Shard);

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
