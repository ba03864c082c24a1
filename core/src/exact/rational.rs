//! Rational numbers, read and written without rounding.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use malachite::base::num::arithmetic::traits::Pow;
use malachite::base::num::conversion::traits::RoundingFrom;
use malachite::base::rounding_modes::RoundingMode;
use malachite::{Integer, Natural};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Big;
use crate::error::{Error, Result, refuse_if};
use crate::limits;

/// An exact rational number. It parses from `3`, `1/3`, `0.1` or `1e-40`, and is a string in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rational(#[doc(hidden)] pub Big);

impl Rational {
    /// The fraction `numerator / denominator`.
    ///
    /// # Errors
    /// If the denominator is 0.
    pub fn new(numerator: i64, denominator: i64) -> Result<Self> {
        refuse_if!(denominator == 0, "{numerator}/0 is not finite");
        Ok(Self(Big::from_signeds(numerator, denominator)))
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        float(&self.0)
    }
}

/// The nearest float.
pub fn float(value: &Big) -> f64 {
    f64::rounding_from(value, RoundingMode::Nearest).0
}

/// Writes the number with `places` ≥ 1 decimal places, rounded exactly.
pub fn in_decimals(value: &Big, places: usize, rounding: RoundingMode) -> String {
    let (steps, _) = Integer::rounding_from(value * Big::from(10).pow(places as u64), rounding);
    let digits = format!("{:0>1$}", steps.unsigned_abs_ref().to_string(), places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    format!("{}{whole}.{fraction}", if steps < 0 { "-" } else { "" })
}

/// Compares a·b with c·d, for non-negative numbers.
pub fn compare_products([a, b, c, d]: [&Big; 4]) -> Ordering {
    // A product of two parts below 2³² fits 64 bits, so the cross products fit 128 bits.
    let word = |part: &Natural| u32::try_from(part).ok().map(u64::from);
    let small_product = |x: &Big, y: &Big| {
        let top = word(x.numerator_ref())? * word(y.numerator_ref())?;
        let bottom = word(x.denominator_ref())? * word(y.denominator_ref())?;
        Some((u128::from(top), u128::from(bottom)))
    };
    match small_product(a, b).zip(small_product(c, d)) {
        Some(((p, q), (r, s))) => (p * s).cmp(&(r * q)),
        None => (a * b).cmp(&(c * d)),
    }
}

impl From<i64> for Rational {
    fn from(value: i64) -> Self {
        Self(value.into())
    }
}

impl FromStr for Rational {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
        let (top, bottom) = (decimal(top.trim(), text)?, decimal(bottom.trim(), text)?);
        refuse_if!(bottom == 0, "`{text}` is not finite: it divides by zero");
        Ok(Self(top / bottom))
    }
}

/// Reads `part` of the text `whole`. The float grammar tells what is a number, but not its value.
fn decimal(part: &str, whole: &str) -> Result<Big> {
    let (mantissa, exponent) = split_exponent(part, whole)?;
    let places = mantissa.split_once('.').map_or(0, |(_, places)| places.len());
    let digits: Integer = (mantissa.replace(['.', '+'], "").parse())
        .map_err(|()| Error::Input(format!("`{whole}` is not finite")))?;
    Ok(Big::from(digits) * Big::from(10).pow(exponent - places as i64))
}

/// Splits `part` into its mantissa and its exponent. Text that is not a number, or is past a limit,
/// is refused without computing its value.
pub fn split_exponent<'a>(part: &'a str, whole: &str) -> Result<(&'a str, i64)> {
    let (mantissa, exponent) = part.split_once(['e', 'E']).unwrap_or((part, "0"));
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).count();
    limits::check("the number of digits in a number", digits, 0, limits::DIGITS)?;
    refuse_if!(part.parse::<f64>().is_err(), "`{whole}` is not a number");
    let most = limits::EXPONENT;
    match exponent.parse::<i64>() {
        Ok(exponent) if exponent.unsigned_abs() <= most as u64 => Ok((mantissa, exponent)),
        _ => Err(Error::Limit(format!("`{whole}` has an exponent past the limit of {most}"))),
    }
}

impl fmt::Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0.to_string())
    }
}

impl Serialize for Rational {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Rational {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        // A float has been rounded by the time it arrives here.
        #[derive(Deserialize)]
        #[serde(untagged, expecting = "write an integer, or a number in quotes such as \"0.1\"")]
        enum Exact {
            Integer(i64),
            Text(String),
        }
        match Exact::deserialize(deserializer)? {
            Exact::Integer(value) => Ok(value.into()),
            Exact::Text(text) => text.parse().map_err(de::Error::custom),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_notation_is_exact() {
        let tiny = format!("1/1{}", "0".repeat(40));
        for (text, value) in [
            ("0.1", "1/10"),
            ("1e-40", &tiny),
            ("+2.50E+1", "25"),
            (".5", "1/2"),
            ("-.5", "-1/2"),
            ("7.", "7"),
            ("2 / 6", "1/3"),
            ("1.5/3", "1/2"),
            ("-0.0", "0"),
            ("007", "7"),
        ] {
            assert_eq!(text.parse::<Rational>().unwrap().to_string(), value, "{text}");
        }
    }

    #[test]
    fn decimals_are_rounded_where_floats_see_no_difference() {
        for (text, places, floor, ceiling) in [
            ("0.25000000000000000000001", 4, "0.2500", "0.2501"),
            ("0.24999999999999999999999", 4, "0.2499", "0.2500"),
            ("0.07", 2, "0.07", "0.07"),
            ("-1/300", 2, "-0.01", "0.00"),
            ("12", 1, "12.0", "12.0"),
        ] {
            let value = text.parse::<Rational>().unwrap().0;
            let sides = [RoundingMode::Floor, RoundingMode::Ceiling];
            assert_eq!(sides.map(|side| in_decimals(&value, places, side)), [floor, ceiling]);
        }
    }

    #[test]
    fn errors_name_the_cause() {
        for (text, cause) in [
            ("", "not a number"),
            ("1/2/3", "not a number"),
            ("0x10", "not a number"),
            ("NaN", "not finite"),
            ("-inf", "not finite"),
            ("1/0", "not finite"),
            ("1e99999999999999999999", "exponent"),
        ] {
            assert!(text.parse::<Rational>().unwrap_err().to_string().contains(cause), "{text}");
        }
    }

    #[test]
    fn products_compare_alike_on_both_sides_of_the_word_size() {
        let edge = u64::from(u32::MAX);
        let parts = [1, edge - 1, edge, edge + 1];
        let numbers: Vec<_> =
            itertools::iproduct!(parts, parts).map(|(a, b)| Big::from_unsigneds(a, b)).collect();
        for (a, b, c, d) in itertools::iproduct!(&numbers, &numbers, &numbers, &numbers) {
            assert_eq!(compare_products([a, b, c, d]), (a * b).cmp(&(c * d)));
        }
    }
}
