//! `transform`.

use crate::ask::prelude::*;
use crate::cube::state;
use crate::exact::{check_denominators, integers, logarithm};
use crate::model::{Basis, normalise_logs};
use crate::show::by_state;

question! {
    /// What are the character or monomial coefficients of this function of n bits?
    pub struct TransformQuestion -> Transformed {
        /// 2ⁿ numbers of any sign, in any format of a table.
        values: Vec<Rational> as Argument("TABLE"),
        /// The basis: character or monomial.
        basis: Basis as Flag("BASIS") = Basis::default(),
        /// Go from the coefficients to the values.
        inverse: bool as Switch = false,
        /// The function is the natural logarithm of a distribution, so its coefficients are the interactions.
        log: bool as Switch = false,
    }

    /// Asks for the coefficients of `values` in `basis`.
    pub fn new(values: Vec<Rational>, basis: Basis);

    name: "transform",
    topic: Approximation,
    example: "table.csv --basis monomial",
    has_certificate: false,
}

/// A function of n bits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Transformed {
    /// The coefficients, by the sets of bits, which are ordered as states are. With `log` they are floats.
    Coefficients(Numbers),
    /// With `inverse`, the values in place of the coefficients.
    Values(Numbers),
}

/// A list of numbers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Numbers {
    /// Rationals.
    Exact(Vec<Rational>),
    /// Floats.
    Float(Vec<f64>),
}

impl TransformQuestion {
    /// What the bare transform must be divided by.
    fn divisor(&self) -> usize {
        if self.basis == Basis::Character && !self.inverse { self.values.len() } else { 1 }
    }

    fn exactly(&self) -> Vec<Rational> {
        let (mut values, scale) =
            integers(&self.values.iter().map(|value| value.0.clone()).collect::<Vec<_>>());
        self.basis.transform(&mut values, self.inverse);
        let scale = Big::from(scale) * Big::from(self.divisor());
        values.into_iter().map(|value| Rational(Big::from(value) / &scale)).collect()
    }

    fn of_logarithms(&self) -> Vec<f64> {
        let mut values: Vec<f64> = if self.inverse {
            self.values.iter().map(Rational::to_f64).collect()
        } else {
            let logs: Vec<f64> = self.values.iter().map(|value| logarithm(&value.0)).collect();
            let total = crate::model::log_sum(&logs);
            logs.iter().map(|log| (log - total) / self.divisor() as f64).collect()
        };
        self.basis.transform(&mut values, self.inverse);
        if self.inverse { normalise_logs(values) } else { values }
    }
}

impl Ask for TransformQuestion {
    fn validate(&self) -> Result<()> {
        check_denominators(&self.values)?;
        let count = self.values.len();
        refuse_if!(!count.is_power_of_two(), "a function of n bits has 2^n values, not {count}");
        let n = count.ilog2() as usize;
        limits::check("the number of bits", n, 1, limits::TABLE_BITS)?;
        let most = limits::PARAMETER;
        let mut values = self.values.iter();
        match (self.log, self.inverse) {
            (true, false) => values.position(|value| value.0 <= 0).map_or(Ok(()), |x| {
                Err(Error::Input(format!(
                    "the weight of state {} is not positive, so it has no logarithm",
                    state(n, x)
                )))
            }),
            (true, true) if values.any(|value| value.to_f64().abs() > most) => {
                Err(Error::Limit(format!("a coefficient is past the limit of {most:e}")))
            }
            _ => Ok(()),
        }
    }

    fn search(&self, _: &Job) -> Result<Outcome<Transformed>> {
        let numbers = if self.log {
            Numbers::Float(self.of_logarithms())
        } else {
            Numbers::Exact(self.exactly())
        };
        let finding = if self.inverse { Transformed::Values } else { Transformed::Coefficients };
        Ok(Outcome::evaluated(finding(numbers), !self.log))
    }
}

impl Report<Transformed> for TransformQuestion {
    const EXIT: ExitRule<Transformed> = by_status;

    fn text(&self, found: &Transformed, _: Option<&Read>) -> String {
        let (Transformed::Coefficients(numbers) | Transformed::Values(numbers)) = found;
        match numbers {
            Numbers::Exact(numbers) => by_state(numbers),
            Numbers::Float(numbers) => by_state(numbers),
        }
    }
}
