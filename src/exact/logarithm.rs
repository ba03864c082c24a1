//! Logarithms of rationals, enclosed in rationals.

use std::cmp::Ordering;

use malachite::base::num::arithmetic::traits::{Ceiling, Floor, Gcd, Pow};
use malachite::{Integer, Natural};

use super::Big;

/// A lower and an upper bound.
pub(crate) type Enclosure = [Big; 2];

/// The binary places that most callers need.
const PLACES: u64 = 80;

/// 2^places · ln y for y ∈ [1, 2], as 2·(z + z³/3 + …) with z = (y − 1)/(y + 1) ≤ 1/3.
fn series(y: &Big, places: u64) -> [Integer; 2] {
    let z = (((y - Big::from(1)) / (y + Big::from(1))) << places).floor();
    let square = (&z * &z) >> places;
    let (mut power, mut sum, mut odd) = (z, Integer::from(0), 1_u64);
    while power > 0 {
        sum += &power / Integer::from(odd);
        (power, odd) = ((power * &square) >> places, odd + 2);
    }
    // Each power is short by under 2, each term by under 3, and the tail is under 3.
    let low = sum << 1_u64;
    [low.clone(), low + Integer::from(3 * odd + 6)]
}

fn log2_to(value: &Big, places: u64) -> Enclosure {
    crate::interrupt::heed();
    let power = value.floor_log_base_2_abs();
    let y = value >> power;
    if y == 1 {
        return [power.into(), power.into()];
    }
    let ([low, high], [two_low, two_high]) = (series(&y, places), series(&Big::from(2), places));
    [(low << places) / two_high, (high << places) / two_low + Integer::from(1)]
        .map(|digits| Big::from(power) + (Big::from(digits) >> places))
}

/// The logarithm to base 2 of a positive number. It is exact for a power of two.
pub(crate) fn log2(value: &Big) -> Enclosure {
    log2_to(value, PLACES)
}

/// Nats from bits, for bounds that are not negative.
pub(crate) fn in_nats([low, high]: Enclosure, places: u64) -> Enclosure {
    let [two_low, two_high] = series(&Big::from(2), places).map(|two| Big::from(two) >> places);
    [low * two_low, high * two_high]
}

/// The natural logarithm of a positive integer, to about so many binary places.
pub(crate) fn ln(value: usize, places: u64) -> Enclosure {
    in_nats(log2_to(&value.into(), places), places)
}

/// Σ c · log₂ a over pairs (c, a) with a > 0.
pub(crate) fn log_combination(terms: impl IntoIterator<Item = (Big, Big)>) -> Enclosure {
    combination_to(terms, PLACES)
}

fn combination_to(terms: impl IntoIterator<Item = (Big, Big)>, places: u64) -> Enclosure {
    let mut sums = [Integer::from(0), Integer::from(0)];
    for (times, value) in terms {
        let mut ends = log2_to(&value, places).map(|log| (log * &times) << places);
        ends.sort();
        let [low, high] = ends;
        sums[0] += low.floor();
        sums[1] += high.ceiling();
    }
    sums.map(|sum| Big::from(sum) >> places)
}

/// The sign of [`log_combination`], decided. The logarithms of coprime integers are linearly
/// independent, so a sum that is left with any term is not 0, and enough places show its sign.
pub(crate) fn log_sign(terms: impl IntoIterator<Item = (Big, Big)>) -> Ordering {
    let split = |(times, value): (Big, Big)| {
        let (top, bottom) = value.into_numerator_and_denominator();
        [(times.clone(), top), (-times, bottom)]
    };
    let mut pending: Vec<(Big, Natural)> = terms.into_iter().flat_map(split).collect();
    let mut coprime: Vec<(Big, Natural)> = Vec::new();
    while let Some((times, base)) = pending.pop() {
        if times == 0 || base == 1 {
            continue;
        }
        match coprime.iter().position(|(_, other)| (&base).gcd(other) != 1) {
            None => coprime.push((times, base)),
            Some(at) => {
                let (others, other) = coprime.swap_remove(at);
                let common = (&base).gcd(&other);
                pending.push((&times + &others, common.clone()));
                pending.extend([(times, base / &common), (others, other / common)]);
            }
        }
    }
    let sign = |doublings: u64| {
        let terms = coprime.iter().map(|(times, base)| (times.clone(), Big::from(base)));
        let [low, high] = combination_to(terms, PLACES << doublings);
        let sign = low.cmp(&Big::from(0));
        (sign == high.cmp(&Big::from(0))).then_some(sign)
    };
    (0..).find_map(sign).expect("the search is endless")
}

/// Rounds outwards to so many decimal places.
pub(crate) fn outwards([low, high]: Enclosure, digits: u64) -> Enclosure {
    let scale = Big::from(10).pow(digits);
    [(low * &scale).floor(), (high * &scale).ceiling()].map(|steps| Big::from(steps) / &scale)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enclosures_hold_against_integer_powers() {
        for (top, bottom) in itertools::iproduct!(1..40_u32, [1, 7, 1000_u32]) {
            let value = Big::from_unsigneds(top, bottom);
            for places in [8, 12, PLACES] {
                let [low, high] = log2_to(&value, places).map(|log| log << 12_u64);
                assert!(places < PLACES || &high - &low < 1e-15);
                let power = |log: Integer| Big::from(1) << i64::try_from(&log).unwrap();
                let raised = (&value).pow(4096_u64);
                assert!(power(low.floor()) <= raised && raised <= power(high.ceiling()));
            }
        }
        let [low, high] = outwards(ln(10, 120), 25).map(|end| end * Big::from(10).pow(25_u64));
        assert_eq!(low, 23_025_850_929_940_456_840_179_914_u128);
        assert_eq!(high - low, 1);
    }

    #[test]
    fn signs_are_decided_however_near_the_tie() {
        let term = |times: i64, value: Big| (Big::from(times), value);
        let huge = Big::from(6).pow(200_u64);
        for step in -1..=1 {
            let terms =
                [term(1, &huge + Big::from(step)), term(-100, 4.into()), term(-200, 3.into())];
            assert_eq!(log_sign(terms), step.cmp(&0));
        }
    }
}
