//! Exact numbers.

mod floats;
mod rational;

pub(crate) use floats::{decimal, exponential, logarithm, probabilities};
pub(crate) use malachite::Rational as Big;
pub use rational::Rational;
pub(crate) use rational::compare_products;

/// The greatest common divisor of the values' magnitudes; 0 if all are 0.
#[inline]
pub(crate) fn gcd(values: impl IntoIterator<Item = i64>) -> i64 {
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
