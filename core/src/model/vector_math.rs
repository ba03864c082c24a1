//! The exponential and the logarithm on eight floats at once, to a few units in the last place.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};

use fearless_simd::{f64x8, prelude::*};

/// Adding this to a small number leaves the nearest integer in the low bits of the sum.
const ROUND: f64 = 1.5 * (1_u64 << 52) as f64;
/// ln 2 in two parts, the first short enough that its multiples are exact.
const LN_2_HIGH: f64 = f64::from_bits(LN_2.to_bits() >> 21 << 21);
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

const INVERSE_FACTORIALS: [f64; 13] = {
    let mut terms = [1.0; 13];
    let mut k = 1;
    while k < 13 {
        terms[k] = terms[k - 1] / k as f64;
        k += 1;
    }
    terms
};

/// exp(x) for x ≤ 700. It stops falling at exp(−300), which keeps products clear of slow subnormals.
#[inline(always)]
pub(crate) fn exp<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    let x = x.max(-300.0);
    let shifted = x.mul_add(LOG2_E, ROUND);
    let power = shifted - ROUND;
    let rest = power.mul_add(-LN_2_LOW, power.mul_add(-LN_2_HIGH, x));
    // Even and odd terms go separately, which halves the chain of dependent steps.
    let square = rest * rest;
    let (mut even, mut odd) = (f64x8::splat(simd, INVERSE_FACTORIALS[12]), f64x8::splat(simd, 0.0));
    for k in (0..6).rev() {
        even = even.mul_add(square, INVERSE_FACTORIALS[2 * k]);
        odd = odd.mul_add(square, INVERSE_FACTORIALS[2 * k + 1]);
    }
    f64x8::from_bits(odd.mul_add(rest, even).to_bits() + (shifted.to_bits() << 52))
}

/// ln(x) for a positive x that is neither subnormal nor infinite.
#[inline(always)]
pub(crate) fn ln<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    let exponent = ((x * SQRT_2).to_bits() >> 52) - 1023;
    let mantissa = f64x8::from_bits(x.to_bits() - (exponent << 52));
    let power = f64x8::from_bits(exponent + ROUND.to_bits()) - ROUND;
    // ln m = 2 artanh((m − 1)/(m + 1)), and the ratio is below 0.18.
    let ratio = (mantissa - 1.0) / (mantissa + 1.0);
    let square = ratio * ratio;
    let mut series = f64x8::splat(simd, 0.0);
    for k in (0..10).rev() {
        series = series.mul_add(square, 2.0 / f64::from(2 * k + 1));
    }
    power.mul_add(LN_2, series * ratio)
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn both_agree_with_the_standard_library() {
        for (level, step) in
            itertools::iproduct!([Level::new(), Level::baseline()], -30_000..30_000)
        {
            let x = f64::from(step) * 0.00999;
            let (small, log) = dispatch!(level, s => (exp(s, f64x8::splat(s, -x))[0], ln(s, f64x8::splat(s, x.exp()))[0]));
            assert!(
                (small / (-x).exp() - 1.0).abs() < 1e-14
                    && (log - x).abs() < 1e-15 * (1.0 + x.abs()),
                "{x}"
            );
        }
    }
}
