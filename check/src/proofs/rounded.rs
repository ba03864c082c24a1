//! Proves bounds on sums and products of positive numbers, by rounding every step in the same direction.
//!
//! See "`construction`" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;

use crate::format::number::rational;
use crate::format::{Rejection, require};

/// The positive number mantissa · 2^exponent, with the mantissa's top bit set. It is an upper bound
/// on the exact value if `UP`, and otherwise a lower bound.
#[derive(Clone, Copy)]
pub struct Bound<const UP: bool> {
    pub mantissa: u64,
    pub exponent: i64,
}

impl<const UP: bool> Bound<UP> {
    pub const ONE: Self = Self { mantissa: 1 << 63, exponent: -63 };

    /// Rounds a number in [value, value + 1) · 2^exponent, for a value of at least 2⁶³.
    fn new(value: u128, exponent: i64) -> Self {
        let excess = 64 - value.leading_zeros();
        match ((value >> excess) as u64).checked_add(UP.into()) {
            Some(mantissa) => Self { mantissa, exponent: exponent + i64::from(excess) },
            None => Self { mantissa: 1 << 63, exponent: exponent + i64::from(excess) + 1 },
        }
    }

    /// Rounds value · 2^exponent, for a positive value.
    pub fn of(value: u128, exponent: i64) -> Self {
        let spare = value.leading_zeros();
        Self::new(value << spare, exponent - i64::from(spare))
    }

    pub fn parse(text: &str) -> Result<Self, Rejection> {
        let (top, bottom) = rational(text)?.into();
        require!(top > BigInt::ZERO, Sign, "a parameter is not positive");
        let exponent = top.bits() as i64 - bottom.bits() as i64 - 70;
        let quotient = (top << (-exponent).max(0)) / (bottom << exponent.max(0));
        Ok(Self::new(quotient.try_into().expect("it has 70 or 71 bits"), exponent))
    }

    pub fn times(self, other: Self) -> Self {
        let product = u128::from(self.mantissa) * u128::from(other.mantissa);
        Self::new(product, self.exponent + other.exponent)
    }

    pub fn plus(self, other: Self) -> Self {
        let (large, small) =
            if self.exponent > other.exponent { (self, other) } else { (other, self) };
        let part = u128::from(small.mantissa) >> (large.exponent - small.exponent).min(64);
        Self::new(u128::from(large.mantissa) + part, large.exponent)
    }
}
