//! Bounds from the papers' theorems, each under the hypotheses that it needs, and from our own results.

mod categorical;
mod divergence;
pub(crate) mod known;
mod units;

use serde::Serialize;

pub(crate) use categorical::Categorical;
pub(crate) use divergence::divergence;
pub(crate) use units::{interactions, is_universal, smallest_mixture, universal};

use crate::exact::{Big, Rational};

/// One bound on a quantity.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Bound {
    /// The value of the bound. An irrational value is rounded to the safe side.
    pub value: Rational,
    /// The theorem or the result that gives the bound. "Review" is Montúfar's review of 2018.
    pub source: &'static str,
    /// The hypotheses under which the bound holds.
    pub hypotheses: &'static str,
}

/// Every lower and every upper bound that applies. Among equals, the first is the one to cite.
#[derive(Default)]
pub(crate) struct Sides {
    pub lower: Vec<Bound>,
    pub upper: Vec<Bound>,
}

impl Sides {
    fn at_least(&mut self, value: impl Into<Big>, source: &'static str, hypotheses: &'static str) {
        self.lower.push(Bound { value: Rational(value.into()), source, hypotheses });
    }

    fn at_most(&mut self, value: impl Into<Big>, source: &'static str, hypotheses: &'static str) {
        self.upper.push(Bound { value: Rational(value.into()), source, hypotheses });
    }

    /// Sorts each side so that its best bound comes first.
    pub fn sorted(mut self) -> Self {
        self.lower.sort_by(|a, b| b.value.cmp(&a.value));
        self.upper.sort_by(|a, b| a.value.cmp(&b.value));
        self
    }
}
