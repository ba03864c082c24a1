//! Proves bounds on logarithms to base 2, by rounding in a known direction.
//!
//! See "`divergence`" in `docs/certificates.md`.

use num_bigint::BigInt;
use num_rational::BigRational;

/// The binary places of each logarithm.
const PLACES: u64 = 64;

/// A lower bound on 2^PLACES · log₂(top/bottom), for positive integers.
///
/// Squaring y ∈ [1, 2) doubles its logarithm, and so brings out the next binary digit. Every rounding
/// is downwards, and the part dropped at the end is the logarithm of a number that is at least 1.
fn digits_below(top: &BigInt, bottom: &BigInt) -> BigInt {
    crate::pulse::beat();
    let point = 2 * PLACES;
    // The bit lengths put y in (1, 4).
    let mut log = BigInt::from(top.bits()) - bottom.bits() - 1;
    let mut y: BigInt = (top << (bottom.bits() + 1 + point)) / (bottom << top.bits());
    for place in 0..=PLACES {
        if place > 0 {
            (y, log) = ((&y * &y) >> point, log * 2);
        }
        if y.bits() > point + 1 {
            (y, log) = (y >> 1, log + 1);
        }
    }
    log
}

/// A lower bound on log₂(top/bottom), for positive integers.
pub fn log_below(top: &BigInt, bottom: &BigInt) -> BigRational {
    BigRational::new(digits_below(top, bottom), BigInt::from(1) << PLACES)
}

/// A lower bound on the mean of log₂(top/bottom) under non-negative `weights`, not all 0. `ratio`
/// gives the numerator and the denominator for each index of positive weight.
pub fn mean_log_below(weights: &[BigInt], ratio: impl Fn(usize) -> [BigInt; 2]) -> BigRational {
    let term = |x: usize| {
        let [top, bottom] = ratio(x);
        &weights[x] * digits_below(&top, &bottom)
    };
    let sum = (0..weights.len()).filter(|&x| weights[x] > BigInt::ZERO).map(term).sum();
    BigRational::new(sum, weights.iter().sum::<BigInt>() << PLACES)
}

/// A lower and an upper bound on the same mean.
pub fn mean_log_bounds(
    weights: &[BigInt],
    ratio: impl Fn(usize) -> [BigInt; 2],
) -> [BigRational; 2] {
    let inverse = |x| {
        let [top, bottom] = ratio(x);
        [bottom, top]
    };
    [mean_log_below(weights, &ratio), -mean_log_below(weights, inverse)]
}
