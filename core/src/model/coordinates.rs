//! The character and monomial coordinates of functions on the cube, in n·2ⁿ steps.

use std::ops::{AddAssign, SubAssign};

use serde::{Deserialize, Serialize};

/// A basis of the functions of n bits. Its members are indexed by sets λ of bits, written as states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Basis {
    /// The products of (−1)^xᵢ over λ.
    #[default]
    Character,
    /// The products of xᵢ over λ.
    Monomial,
}

impl Basis {
    /// From values to coefficients or, if `inverse`, back. Character coefficients come out 2ⁿ times
    /// too large, so that integers stay integers.
    #[doc(hidden)]
    pub fn transform<T>(self, values: &mut [T], inverse: bool)
    where
        T: Clone + for<'a> AddAssign<&'a T> + for<'a> SubAssign<&'a T>,
    {
        for half in (0..values.len().ilog2()).map(|axis| 1 << axis) {
            crate::interrupt::heed();
            for block in values.chunks_mut(2 * half) {
                let (lows, highs) = block.split_at_mut(half);
                for (low, high) in lows.iter_mut().zip(highs) {
                    match self {
                        Self::Monomial if inverse => *high += low,
                        Self::Monomial => *high -= low,
                        Self::Character => {
                            let old = std::mem::replace(high, low.clone());
                            *low += &old;
                            *high -= &old;
                        }
                    }
                }
            }
        }
    }
}
