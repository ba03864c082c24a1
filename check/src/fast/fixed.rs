//! Numbers with 56 binary places, and their logarithms to base 2, rounded in a stated direction.
//!
//! A tree of cells needs millions of logarithms, for which [`log_below`] is too slow. A test compares the two.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::proofs::logarithm::log_below;

/// The number x stands for x / 2⁵⁶. A product must be below 2¹⁵ in size, and so must a dividend.
pub type Fixed = i128;

pub const PLACES: i64 = 56;
pub const ONE: Fixed = 1 << PLACES;
/// log₂ e, rounded down to 62 binary places.
const LOG2_E: i64 = 6_653_256_548_922_161_245;
/// A lower and an upper bound on log₂ e.
pub const LOG2_E_BOUNDS: [Fixed; 2] = [LOG2_E as Fixed >> 6, (LOG2_E as Fixed >> 6) + 1];

/// 1, 1/2, …, 1/7, rounded down to 62 binary places.
const INVERSES: [i64; 7] = {
    let one = 1 << 62;
    [one, one / 2, one / 3, one / 4, one / 5, one / 6, one / 7]
};

pub fn times_below(a: Fixed, b: Fixed) -> Fixed {
    (a * b) >> PLACES
}

pub fn times_above(a: Fixed, b: Fixed) -> Fixed {
    -times_below(-a, b)
}

/// The divisor must be positive.
pub fn over_below(a: Fixed, b: Fixed) -> Fixed {
    (a << PLACES).div_euclid(b)
}

pub fn over_above(a: Fixed, b: Fixed) -> Fixed {
    -over_below(-a, b)
}

pub fn to_rational(value: Fixed) -> BigRational {
    BigRational::new(value.into(), ONE.into())
}

/// A lower and an upper bound on a rational of moderate size.
pub fn enclose(value: &BigRational) -> [Fixed; 2] {
    let scaled = value * BigInt::from(ONE);
    [scaled.floor(), scaled.ceil()].map(|end| end.to_integer().try_into().expect("it is small"))
}

/// For the numbers y from 1 + j/256 to 1 + (j + 1)/256.
struct Entry {
    /// 2⁶³ c, for a number c that takes each such y to within [1, 1 + 1/255].
    factor: u64,
    /// Bounds on −log₂ c.
    log: [Fixed; 2],
}

static TABLE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |j: u128| {
        let factor = (1_u128 << 71).div_ceil(256 + j) as u64;
        let (one, own) = (BigInt::from(1_u64 << 63), BigInt::from(factor));
        Entry {
            factor,
            log: [enclose(&log_below(&one, &own))[0], enclose(&-log_below(&own, &one))[1]],
        }
    };
    (0..256).map(entry).collect()
});

/// A lower and an upper bound on log₂(value · 2^exponent), for a positive value.
#[inline]
pub fn log_of(value: u128, exponent: i64) -> [Fixed; 2] {
    // The number is y · 2^power with y in [1, 2), and `top` is 2⁶³ y, rounded down.
    let power = i64::from(value.ilog2()) + exponent;
    let top = (value << value.leading_zeros() >> 64) as u64;
    let Entry { factor, log: [low, high] } = TABLE[(top >> 55) as usize - 256];
    // Write cy = 1 + r. Seven terms give ln(1 + r) to 2⁻⁶⁶. Here r has 64 binary places, and `series` 62.
    let times = |a: i64, b: i64| ((i128::from(a) * i128::from(b)) >> 64) as i64;
    let r = (((u128::from(top) * u128::from(factor)) >> 62) as i128 - (1 << 64)) as i64;
    let series = INVERSES.iter().rfold(0, |rest, inverse| times(r, inverse - rest));
    // All the roundings come to less than 3 units of 2⁻⁶⁰, and the shift to less than one unit of 2⁻⁵⁶.
    let rest = (Fixed::from(power) << PLACES) + Fixed::from(times(series, LOG2_E) >> 4);
    [low + rest - 1, high + rest + 2]
}

/// A lower and an upper bound on the logarithm of a positive number.
pub fn log(value: Fixed) -> [Fixed; 2] {
    log_of(value as u128, -PLACES)
}

/// An upper bound on x · (log₂ x + c), for x from 0 to 1.
pub fn x_log_x_above(x: Fixed, c: Fixed) -> Fixed {
    if x == 0 { 0 } else { times_above(x, log(x)[1] + c) }
}

#[test]
fn the_bounds_enclose_those_of_the_slow_logarithm() {
    let edges = (256..=512_u128).flat_map(|j| [(j << 100) - 1, j << 100, (j << 100) + (1 << 99)]);
    let scattered =
        (1..4000_u128).map(|k| (k.wrapping_mul(0x9e37_79b9_7f4a_7c15) << 40) >> (k % 100));
    for value in edges.chain(scattered).chain(1..300) {
        let (top, one) = (BigInt::from(value), BigInt::from(8));
        let [low, high] = log_of(value, -3);
        assert!(low <= enclose(&log_below(&top, &one))[0], "{value}");
        assert!(high >= enclose(&-log_below(&one, &top))[1] && high - low <= 5, "{value}");
    }
}

#[test]
fn the_constant_is_the_logarithm_of_e() {
    // The sum of 1/k! up to k = 30 is within 2⁻¹⁰⁰ of e.
    let (top, bottom) =
        (1..=30).fold((BigInt::from(1), BigInt::from(1)), |(a, b), k| (a * k + 1, b * k));
    let scaled = log_below(&top, &bottom) * BigInt::from(1_u64 << 62);
    assert_eq!(scaled.floor().to_integer(), LOG2_E.into());
}
