//! Logarithms of rationals, enclosed in rationals.

use std::cmp::Ordering;

use malachite::base::num::arithmetic::traits::{Ceiling, Floor, Gcd, Pow};
use malachite::{Integer, Natural};

use super::Big;

/// A lower and an upper bound.
pub type Enclosure = [Big; 2];

/// The binary places that most callers need.
const PLACES: u64 = 80;

/// 2^places · ln y for y ∈ [1, 2], as 2·(z + z³/3 + …) with z = (y − 1)/(y + 1) ≤ 1/3.
fn series(y: &Big, places: u64) -> [Integer; 2] {
    let z = (((y - Big::from(1)) / (y + Big::from(1))) << places).floor();
    let square = (&z * &z) >> places;
    let mut power = z;
    let mut sum = Integer::from(0);
    let mut odd = 1_u64;
    while power > 0 {
        sum += &power / Integer::from(odd);
        power = (power * &square) >> places;
        odd += 2;
    }
    // Rounding down costs each power less than 2 units and each term less than 3. The omitted tail
    // is also less than 3 units.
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
    let [low, high] = series(&y, places);
    let [two_low, two_high] = series(&Big::from(2), places);
    [(low << places) / two_high, (high << places) / two_low + Integer::from(1)]
        .map(|digits| Big::from(power) + (Big::from(digits) >> places))
}

/// The logarithm to base 2 of a positive number. It is exact for a power of two.
pub fn log2(value: &Big) -> Enclosure {
    log2_to(value, PLACES)
}

/// Converts non-negative bounds from bits to nats.
pub fn in_nats([low, high]: Enclosure, places: u64) -> Enclosure {
    let [two_low, two_high] = series(&Big::from(2), places).map(|two| Big::from(two) >> places);
    [low * two_low, high * two_high]
}

/// The natural logarithm of a positive integer, to about `places` binary places.
pub fn ln(value: usize, places: u64) -> Enclosure {
    in_nats(log2_to(&value.into(), places), places)
}

/// Σ c · log₂ a over pairs (c, a) with a > 0.
pub fn log_combination(terms: impl IntoIterator<Item = (Big, Big)>) -> Enclosure {
    combination_to(terms, PLACES)
}

fn combination_to(terms: impl IntoIterator<Item = (Big, Big)>, places: u64) -> Enclosure {
    let (mut lower, mut upper) = (Integer::from(0), Integer::from(0));
    for (times, value) in terms {
        let [a, b] = log2_to(&value, places).map(|log| (log * &times) << places);
        // A negative coefficient swaps the ends.
        let (low, high) = if a <= b { (a, b) } else { (b, a) };
        lower += low.floor();
        upper += high.ceiling();
    }
    [lower, upper].map(|sum| Big::from(sum) >> places)
}

/// The exact sign of [`log_combination`]. The terms are first rewritten over pairwise coprime
/// integers, whose logarithms are linearly independent. So the sum is 0 if and only if no term is
/// left, and otherwise enough binary places show its sign.
pub fn log_sign(terms: impl IntoIterator<Item = (Big, Big)>) -> Ordering {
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
                let (other_times, other) = coprime.swap_remove(at);
                let common = (&base).gcd(&other);
                pending.push((&times + &other_times, common.clone()));
                pending.extend([(times, base / &common), (other_times, other / common)]);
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

/// Rounds outwards to `digits` decimal places.
pub fn outwards([low, high]: Enclosure, digits: u64) -> Enclosure {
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
