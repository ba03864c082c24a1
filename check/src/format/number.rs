//! Rational numbers: how a certificate writes them, and how they are compared.
//!
//! See "Terms" in `docs/certificates.md`.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use crate::format::{Fault, Rejection, limits, require};

/// Reads `p` or `p/q`, with an optional `-` before p.
pub fn rational(text: &str) -> Result<BigRational, Rejection> {
    let natural = |digits: &str| -> Option<BigInt> {
        digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| digits.parse().ok())?
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let top = top.strip_prefix('-').map_or_else(|| natural(top), |top| natural(top).map(|n| -n));
    match (top, natural(bottom)) {
        // An integer skips the library's gcd, which takes quadratic time even when q is 1.
        (Some(top), _) if !text.contains('/') => Ok(top.into()),
        (Some(top), Some(bottom)) if bottom != BigInt::ZERO => Ok(BigRational::new(top, bottom)),
        _ => Err(Rejection::new(Fault::Malformed, format!("{text:?} is not a rational number"))),
    }
}

/// Reads a list of rationals, of which none may be negative and at least one must be positive.
pub fn non_negative<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    what: &str,
) -> Result<Vec<BigRational>, Rejection> {
    let numbers: Vec<_> = texts.into_iter().map(|text| rational(text)).collect::<Result<_, _>>()?;
    require!(numbers.iter().all(|number| sign(number) >= 0), Sign, "{what} has a negative entry");
    require!(numbers.iter().any(|number| sign(number) > 0), Sign, "{what} is zero");
    Ok(numbers)
}

/// The sign of a number, as −1, 0 or 1.
pub fn sign(number: &BigRational) -> i8 {
    match number.numer().sign() {
        Sign::Minus => -1,
        Sign::NoSign => 0,
        Sign::Plus => 1,
    }
}

/// Whether a ≤ b. The library's own comparison is never used: it recurses as deep as the continued
/// fractions of the two numbers agree, and can overflow the stack.
pub fn is_at_most(a: &BigRational, b: &BigRational) -> bool {
    sign(&(b - a)) >= 0
}

/// Whether a = b. It avoids the library's comparison for the same reason.
pub fn is_equal(a: &BigRational, b: &BigRational) -> bool {
    sign(&(a - b)) == 0
}

/// A positive multiple of a table of non-negative rationals, in integers.
pub fn integers<'a>(texts: impl IntoIterator<Item = &'a String>) -> Result<Vec<BigInt>, Rejection> {
    Ok(cleared(&non_negative(texts, "the table")?)?.numerators)
}

/// Rational numbers over their least common denominator.
pub struct Cleared {
    pub numerators: Vec<BigInt>,
    pub scale: BigInt,
}

pub fn cleared(numbers: &[BigRational]) -> Result<Cleared, Rejection> {
    let mut scale = BigInt::from(1);
    for number in numbers {
        crate::pulse::beat();
        // Reducing the fraction leaves the factor of this denominator that the scale still lacks.
        scale *= BigRational::new(&scale % number.denom(), number.denom().clone()).denom();
        limits::check_table(numbers.len(), scale.bits())?;
    }
    let numerators = numbers.iter().map(|number| number.numer() * (&scale / number.denom()));
    Ok(Cleared { numerators: numerators.collect(), scale })
}

pub fn rationals(texts: &[String]) -> Result<Vec<BigRational>, Rejection> {
    texts.iter().map(|text| rational(text)).collect()
}

pub fn integer(text: &str) -> Result<BigInt, Rejection> {
    let number = rational(text)?;
    require!(number.is_integer(), Malformed, "{text} is not an integer");
    Ok(number.to_integer())
}
