//! Bits and nats.

use std::f64::consts::LN_2;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::exact::{Enclosure, Rational, in_nats, outwards};

/// The unit of a divergence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unit {
    /// Logarithms to base 2.
    #[default]
    Bits,
    /// Natural logarithms.
    Nats,
}

impl Unit {
    pub(crate) fn of_nats(self, nats: f64) -> f64 {
        if self == Self::Bits { nats / LN_2 } else { nats }
    }

    pub(crate) fn to_bits(self, value: f64) -> f64 {
        if self == Self::Bits { value } else { value / LN_2 }
    }

    /// Bounds in this unit, from bounds in bits that are not negative.
    pub(crate) fn of_bits(self, bounds: Enclosure) -> [Rational; 2] {
        if self == Self::Bits { bounds } else { outwards(in_nats(bounds, 80), 15) }.map(Rational)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
