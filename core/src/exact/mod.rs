//! Exact numbers.

mod floats;
mod logarithm;
mod rank;
mod rational;

use malachite::base::num::arithmetic::traits::{DivisibleBy, Lcm};
use malachite::base::num::logic::traits::SignificantBits;
use malachite::{Integer, Natural};

pub use floats::{decimal, exponential, logarithm, probabilities, simplest};
pub use logarithm::{Enclosure, in_nats, ln, log_combination, log_sign, log2, outwards};
pub use malachite::rational::Rational as Big;
pub use rank::{Binary, Prime, SMALL_PRIME, rank, small_rank};
pub use rational::Rational;
pub use rational::{compare_products, float, in_decimals, split_exponent};

/// The values times their least common denominator, and that denominator.
pub fn integers(values: &[Big]) -> (Vec<Integer>, Natural) {
    let common = |scale: Natural, value: &Big| scale.lcm(value.denominator_ref());
    let scale = values.iter().fold(Natural::from(1_u8), common);
    let scaled = |value: &Big| {
        crate::interrupt::heed();
        let size = &scale / value.denominator_ref() * value.numerator_ref();
        Integer::from_sign_and_abs(*value >= 0, size)
    };
    (values.iter().map(scaled).collect(), scale)
}

/// Refuses values that would be too long over their common denominator, which their sums may need.
pub fn check_denominators(values: &[Rational]) -> crate::error::Result<()> {
    let mut scale = Natural::from(1_u8);
    for denominator in values.iter().map(|value| value.0.denominator_ref()) {
        if !(&scale).divisible_by(denominator) {
            scale = scale.lcm(denominator);
            crate::limits::check_digits(values.len(), scale.significant_bits())?;
        }
    }
    Ok(())
}

/// Adds the values by halves, so that most additions have short denominators.
pub fn sum(values: &[Rational]) -> Rational {
    crate::interrupt::heed();
    match values.split_at(values.len() / 2) {
        ([], rest) => rest.first().cloned().unwrap_or_default(),
        (first, second) => Rational(sum(first).0 + sum(second).0),
    }
}

/// About how many bits a product of the values takes, if its denominator is cleared.
pub fn length<'a>(values: impl IntoIterator<Item = &'a Big>) -> u64 {
    let longer =
        |value: &Big| value.numerator_ref().max(value.denominator_ref()).significant_bits();
    values.into_iter().map(longer).sum()
}

/// The greatest common divisor of the values' magnitudes; 0 if all are 0.
#[inline]
pub fn gcd(values: impl IntoIterator<Item = i64>) -> i64 {
    let mut divisor = 0;
    for value in values {
        let mut rest = value.abs();
        while divisor != 0 {
            (rest, divisor) = (divisor, rest % divisor);
        }
        divisor = rest;
        if divisor == 1 {
            break;
        }
    }
    divisor
}
