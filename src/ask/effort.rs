//! How long a search that need not end goes on.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits;

/// A multiple of the usual length of a search, which is a few seconds. It counts steps and not time,
/// so the result does not depend on the speed of the machine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Effort(f64);

impl Default for Effort {
    fn default() -> Self {
        Self(1.0)
    }
}

impl Effort {
    /// Nodes of a complete search.
    pub(crate) fn steps(self) -> u64 {
        (self.0 * 1e6).ceil() as u64
    }

    /// Walks of the search for planes.
    pub(crate) fn walks(self) -> usize {
        (self.0 * crate::cover::USUAL_WALKS as f64).ceil() as usize
    }

    /// The work of annealing.
    pub(crate) fn work(self) -> u64 {
        (self.0 * 1e10).ceil() as u64
    }
}

impl TryFrom<f64> for Effort {
    type Error = Error;

    fn try_from(multiple: f64) -> Result<Self> {
        if multiple > 0.0 && multiple <= limits::EFFORT {
            return Ok(Self(multiple));
        }
        Err(Error::Limit(format!(
            "the effort must be above 0 and at most the limit of {}, not {multiple}",
            limits::EFFORT
        )))
    }
}

impl FromStr for Effort {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<f64>()
            .map_err(|_| Error::Input(format!("`{text}` is not a number")))?
            .try_into()
    }
}
