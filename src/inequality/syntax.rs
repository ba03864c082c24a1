//! Reads an inequality such as `p000*p011 >= p001*p010`. An error points at its place.

use std::fmt::Display;

use super::Condition;
use super::polynomial::{Polynomial, monomial};
use crate::error::{Error, Result};
use crate::exact::{Big, Rational, length};
use crate::limits;

/// So many characters are shown on each side of an error.
const CONTEXT: usize = 50;
/// A square root with more terms is of no use to a proof.
const ROOT_TERMS: usize = 100;

/// One condition for an inequality of n bits, and two for an equation: first ≥, and then ≤. They come with the
/// square roots of the even powers of sums in the text.
pub(super) fn read(n: usize, text: &str) -> Result<(Vec<Condition>, Vec<Polynomial<Big>>)> {
    let mut parser = Parser { n, text, at: 0, depth: 0, roots: Vec::new() };
    let left = parser.sum()?;
    let Some(relation) = parser.take(&[">=", "<=", "==", ">", "<"]) else {
        return Err(parser.unexpected("an operator, or one of >=, >, <=, < and =="));
    };
    let right = parser.sum()?;
    if !parser.rest().is_empty() {
        return Err(parser.unexpected("an operator or the end"));
    }
    let difference = parser.checked(left.plus(right.scaled(&Big::from(-1))))?;
    let signs: &[i8] = match relation {
        ">" | ">=" => &[1],
        "<" | "<=" => &[-1],
        _ => &[1, -1],
    };
    let is_strict = !relation.contains('=');
    let condition =
        |&sign: &i8| Condition { polynomial: difference.scaled(&sign.into()), is_strict };
    Ok((signs.iter().map(condition).collect(), parser.roots))
}

struct Parser<'a> {
    n: usize,
    text: &'a str,
    /// The byte that is next. All before it are ASCII.
    at: usize,
    depth: usize,
    roots: Vec<Polynomial<Big>>,
}

impl<'a> Parser<'a> {
    /// The text from the next token on.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, symbols: &[&'static str]) -> Option<&'static str> {
        let rest = self.rest();
        symbols
            .iter()
            .copied()
            .find(|symbol| rest.starts_with(symbol))
            .inspect(|symbol| self.at += symbol.len())
    }

    /// The cause, and then the text with a mark under this byte.
    fn pointing(&self, at: usize, cause: impl Display) -> String {
        let start = at.saturating_sub(CONTEXT);
        let line: String = self.text[start..].chars().take(at - start + CONTEXT).collect();
        let line = line.replace(char::is_control, " ");
        format!(
            "at character {} of this inequality: {cause}\n  {line}\n  {}^",
            at + 1,
            " ".repeat(at - start)
        )
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        let hint = match self.rest().chars().next() {
            Some('=') if self.rest()[1..].starts_with(['<', '>']) => "; write <= or >=",
            Some('<' | '>') => "; there can be only one relation",
            Some('=') => "; an equation is written with ==",
            Some('*') => "; a power is written with ^",
            Some('^') => "; a power of a power needs parentheses",
            Some('p' | '(') => "; a product needs *",
            Some(',') => "; a decimal is written with a point",
            Some(other) if !other.is_ascii() => "; only ASCII is read",
            _ => "",
        };
        Error::Input(self.pointing(self.at, format!("expected {expected}{hint}")))
    }

    fn limit(&self, what: &str, value: usize, most: usize) -> Result<()> {
        limits::check(what, value, 0, most)
            .map_err(|cause| Error::Limit(self.pointing(self.at - 1, cause)))
    }

    fn checked(&self, polynomial: Polynomial<Big>) -> Result<Polynomial<Big>> {
        self.limit("the degree", polynomial.degree(), limits::DEGREE)?;
        self.limit("the number of terms", polynomial.terms.len(), limits::TERMS)?;
        let bits = polynomial.terms.iter().map(|(_, value)| length([value])).max().unwrap_or(0);
        self.limit(
            "the number of digits in a coefficient",
            bits as usize * 3 / 10,
            limits::COEFFICIENT_DIGITS,
        )?;
        Ok(polynomial)
    }

    fn multiplied(
        &self,
        left: &Polynomial<Big>,
        right: &Polynomial<Big>,
    ) -> Result<Polynomial<Big>> {
        let pairs = left.terms.len() * right.terms.len();
        self.limit("the number of pairs of terms in a product", pairs, limits::PRODUCT_TERMS)?;
        self.checked(left.times(right))
    }

    fn sum(&mut self) -> Result<Polynomial<Big>> {
        let mut sum = self.product()?;
        // The sign belongs to the next product's first factor.
        while self.rest().starts_with(['+', '-']) {
            let term = self.product()?;
            sum = self.checked(sum.plus(term))?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Polynomial<Big>> {
        let mut product = self.signed_power()?;
        while let Some(operator) = self.take(&["*", "/"]) {
            let place = self.at - 1;
            let mut factor = self.signed_power()?;
            if operator == "/" {
                let ([(_, divisor)], 0) = (&factor.terms[..], factor.degree()) else {
                    return Err(Error::Input(
                        self.pointing(place, "a divisor must be a constant other than 0"),
                    ));
                };
                factor = Polynomial::constant(1 << self.n, Big::from(1) / divisor);
            }
            product = self.multiplied(&product, &factor)?;
        }
        Ok(product)
    }

    fn signed_power(&mut self) -> Result<Polynomial<Big>> {
        let mut sign = 1;
        while let Some(symbol) = self.take(&["+", "-"]) {
            sign *= if symbol == "-" { -1 } else { 1 };
        }
        let base = self.atom()?;
        let exponent = if self.take(&["^"]).is_some() { self.exponent(limits::DEGREE)? } else { 1 };
        let mut power = Polynomial::constant(1 << self.n, sign.into());
        for times in 1..=exponent {
            power = self.multiplied(&power, &base)?;
            if 2 * times == exponent && (2..=ROOT_TERMS).contains(&power.terms.len()) {
                self.roots.push(power.clone());
            }
        }
        Ok(power)
    }

    fn digits(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
        self.at += digits.len();
        digits
    }

    fn exponent(&mut self, most: usize) -> Result<usize> {
        if !self.rest().starts_with(|next: char| next.is_ascii_digit()) {
            return Err(Error::Input(
                self.pointing(self.at, "expected a whole number as the exponent"),
            ));
        }
        let exponent = self.digits().parse().unwrap_or(usize::MAX);
        self.limit("the size of an exponent", exponent, most).map(|()| exponent)
    }

    fn atom(&mut self) -> Result<Polynomial<Big>> {
        let (n, rest) = (self.n, self.rest());
        let start = self.at;
        let example = format!("p{}", "0".repeat(n));
        if self.take(&["("]).is_some() {
            self.depth += 1;
            self.limit("the depth of parentheses", self.depth, limits::NESTING)?;
            let inner = self.sum()?;
            self.depth -= 1;
            self.take(&[")"]).map(|_| inner).ok_or_else(|| self.unexpected("an operator or `)`"))
        } else if self.take(&["p"]).is_some() {
            let state = Some(self.digits()).filter(|digits| digits.len() == n);
            let x = state.and_then(|state| usize::from_str_radix(state, 2).ok());
            let cause =
                format!("a probability of this model is p and then {n} bits, as in {example}");
            let x = x.ok_or_else(|| Error::Input(self.pointing(start, cause)))?;
            Ok(Polynomial::term(monomial(1 << n, [x]), 1.into()))
        } else if rest
            .strip_prefix('.')
            .unwrap_or(rest)
            .starts_with(|next: char| next.is_ascii_digit())
        {
            self.number()
        } else {
            Err(self.unexpected(&format!("a number, a probability such as {example}, or `(`")))
        }
    }

    /// A decimal such as `3`, `0.25` or `1e-6`.
    fn number(&mut self) -> Result<Polynomial<Big>> {
        let start = self.at;
        let skip = |parser: &mut Self, symbols: &[char]| {
            let is_next = parser.text[parser.at..].starts_with(symbols);
            parser.at += usize::from(is_next);
            is_next
        };
        self.digits();
        if skip(self, &['.']) {
            self.digits();
        }
        if skip(self, &['e', 'E']) {
            skip(self, &['+', '-']);
            self.exponent(limits::COEFFICIENT_DIGITS)?;
        }
        let number = self.text[start..self.at].parse::<Rational>();
        let Rational(value) = number.map_err(|cause| Error::Input(self.pointing(start, cause)))?;
        self.checked(Polynomial::constant(1 << self.n, value))
    }
}
