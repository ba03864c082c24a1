//! Rational numbers.

use num_bigint::{BigInt, Sign};
use num_rational::BigRational;

use crate::limits;
use crate::rejection::{Fault, Rejection, require};

pub fn rational(text: &str) -> Result<BigRational, Rejection> {
    let natural = |digits: &str| -> Option<BigInt> {
        digits.bytes().all(|digit| digit.is_ascii_digit()).then(|| digits.parse().ok())?
    };
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let top = top.strip_prefix('-').map_or_else(|| natural(top), |top| natural(top).map(|n| -n));
    match (top, natural(bottom)) {
        // The library's gcd takes quadratic time even beside a 1.
        (Some(top), _) if !text.contains('/') => Ok(top.into()),
        (Some(top), Some(bottom)) if bottom != BigInt::ZERO => Ok(BigRational::new(top, bottom)),
        _ => Err(Rejection::new(Fault::Malformed, format!("{text:?} is not a rational number"))),
    }
}

/// Numbers of which none is negative and not all are zero.
pub fn non_negative<'a>(
    texts: impl IntoIterator<Item = &'a String>,
    what: &str,
) -> Result<Vec<BigRational>, Rejection> {
    let numbers: Vec<_> = texts.into_iter().map(|text| rational(text)).collect::<Result<_, _>>()?;
    require!(numbers.iter().all(|number| sign(number) >= 0), Sign, "{what} has a negative entry");
    require!(numbers.iter().any(|number| sign(number) > 0), Sign, "{what} is zero");
    Ok(numbers)
}

/// Compare numbers by the sign of their difference: the library's own comparison recurses as deep as
/// their continued fractions agree, and can overflow the stack.
pub fn sign(number: &BigRational) -> i8 {
    match number.numer().sign() {
        Sign::Minus => -1,
        Sign::NoSign => 0,
        Sign::Plus => 1,
    }
}

/// A positive multiple of a table of non-negative rationals, in integers.
pub fn integers<'a>(texts: impl IntoIterator<Item = &'a String>) -> Result<Vec<BigInt>, Rejection> {
    Ok(cleared(&non_negative(texts, "the table")?)?.0)
}

/// The numbers times their least common denominator, and that.
pub fn cleared(numbers: &[BigRational]) -> Result<(Vec<BigInt>, BigInt), Rejection> {
    let mut scale = BigInt::from(1);
    for number in numbers {
        crate::pulse::beat();
        scale *= BigRational::new(&scale % number.denom(), number.denom().clone()).denom();
        limits::check_table(numbers.len(), scale.bits())?;
    }
    Ok((numbers.iter().map(|number| number.numer() * (&scale / number.denom())).collect(), scale))
}

pub fn rationals(texts: &[String]) -> Result<Vec<BigRational>, Rejection> {
    texts.iter().map(|text| rational(text)).collect()
}

pub fn integer(text: &str) -> Result<BigInt, Rejection> {
    let number = rational(text)?;
    require!(number.is_integer(), Malformed, "{text} is not an integer");
    Ok(number.to_integer())
}
