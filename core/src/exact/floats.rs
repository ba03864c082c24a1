//! Between floats and rationals.

use std::f64::consts::LN_2;

use malachite::base::num::arithmetic::traits::Pow;
use malachite::rational::arithmetic::traits::SimplestRationalInInterval;

use super::{Big, Rational, float};

/// The simplest fraction that agrees with a positive number to `digits` significant digits.
pub fn simplest(value: Big, digits: i64) -> Big {
    let slack = &value * Big::from(10).pow(-digits);
    Big::simplest_rational_in_closed_interval(&(&value - &slack), &(value + slack))
}

/// The shortest decimal that rounds to a finite float, which is what its author most likely wrote.
pub fn decimal(value: f64) -> Big {
    format!("{value:e}").parse::<Rational>().expect("the float is finite").0
}

/// A positive rational within rounding of exp(`value`), even beyond the range of floats.
pub fn exponential(value: f64) -> Big {
    let power = (value / LN_2).round();
    let mantissa = Big::try_from((value - power * LN_2).exp()).expect("the float is finite");
    mantissa << power as i64
}

/// The natural logarithm of a positive rational of any size.
pub fn logarithm(value: &Big) -> f64 {
    let power = value.floor_log_base_2_abs();
    float(&(value >> power)).ln() + power as f64 * LN_2
}

/// Normalises weights before rounding them, so that none overflows.
pub fn probabilities(weights: &[Big]) -> Vec<f64> {
    let total: Big = weights.iter().sum();
    weights.iter().map(|weight| float(&(weight / &total))).collect()
}
