//! The probabilities as polynomials in positive variables, and their substitution into a polynomial.

use itertools::{Itertools, iproduct};
use malachite::Integer;

use super::polynomial::{Polynomial, factors, monomial};
use crate::cube::bit;
use crate::dimension::blocks;
use crate::exact::{Big, integers};
use crate::job::{Budget, Stopped, Timed};
use crate::model::Model;

/// The most terms that one product or split may write.
pub(super) const LARGEST: usize = 1_000_000;

pub(super) type Expanded = Polynomial<Integer>;

/// A multiple of each probability, as a polynomial in positive variables.
pub(super) struct Tables {
    variables: usize,
    entries: Vec<Expanded>,
}

/// Charges for writing so many terms.
pub(super) fn spend(budget: &mut Budget, terms: usize) -> Timed<()> {
    (terms <= LARGEST).then_some(()).ok_or(Stopped)?;
    budget.deduct(terms as u64)?;
    // A small problem has an answer even with no time.
    if terms > 1000 { budget.job().check_time() } else { Ok(()) }
}

impl Tables {
    /// Each probability is a variable.
    pub fn of_states(n: usize) -> Self {
        let entries = (0..1 << n).map(|x| Polynomial::term(monomial(1 << n, [x]), 1.into()));
        Self { variables: 1 << n, entries: entries.collect() }
    }

    /// Of the states that none of these polynomials names, the first has all the mass.
    pub fn of_simplex(n: usize, polynomials: &[Polynomial<Big>]) -> Self {
        let is_named = |x: usize| {
            polynomials.iter().flat_map(|own| &own.terms).any(|(states, _)| states[x] > 0)
        };
        let first_unnamed = (0..1 << n).find(|&x| !is_named(x));
        let is_used = |x: usize| u8::from(is_named(x) || Some(x) == first_unnamed);
        let entries =
            (0..1 << n).map(|x| Polynomial::term(monomial(1 << n, [x]), is_used(x).into()));
        Self { variables: 1 << n, entries: entries.collect() }
    }

    /// The variables come in rows of n odds and a coefficient. A mixture's other products are relative to the last.
    pub fn of_model(model: Model, budget: &mut Budget) -> Timed<Self> {
        let (n, last) = (model.visible(), blocks(model) - 1);
        let variables = blocks(model) * (n + 1);
        spend(budget, model.products().saturating_mul(variables << n))?;
        let of_rows = |x: usize, rows: Vec<usize>| {
            let on = (0..=n).filter(move |&i| i == n || bit(n, x, i) == 1);
            let factors =
                iproduct!(rows.into_iter().chain([last]), on).map(|(row, i)| row * (n + 1) + i);
            (monomial(variables, factors), Integer::from(1))
        };
        let entry = |x: usize| {
            (0..last).powerset().take(model.products()).map(|rows| of_rows(x, rows)).collect()
        };
        Ok(Self { variables, entries: (0..1 << n).map(entry).collect() })
    }

    /// The polynomial in the variables, once the sum of the probabilities has raised each term to this degree.
    pub fn expand(
        &self,
        polynomial: &Polynomial<Big>,
        degree: usize,
        budget: &mut Budget,
    ) -> Timed<Polynomial<Big>> {
        let (expanded, scale) = self.substitute(polynomial, degree, budget)?;
        let terms = expanded
            .terms
            .into_iter()
            .map(|(monomial, value)| (monomial, Big::from(value) / &scale));
        Ok(Polynomial { terms: terms.collect() })
    }

    /// The same in integers, and the positive factor by which that is too large.
    pub fn substitute(
        &self,
        polynomial: &Polynomial<Big>,
        degree: usize,
        budget: &mut Budget,
    ) -> Timed<(Expanded, Big)> {
        let mut times = |left: Expanded, right: &Expanded| {
            spend(budget, left.terms.len() * right.terms.len()).map(|()| left.times(right))
        };
        let coefficients = polynomial.terms.iter().map(|(_, value)| value.clone()).collect_vec();
        let (coefficients, scale) = integers(&coefficients);
        let mut parts = vec![Vec::new(); degree + 1];
        for ((states, _), coefficient) in polynomial.terms.iter().zip(coefficients) {
            let constant = Polynomial::constant(self.variables, coefficient);
            let term =
                factors(states).try_fold(constant, |term, x| times(term, &self.entries[x]))?;
            parts[factors(states).count()].extend(term.terms);
        }
        let total: Expanded = self.entries.iter().flat_map(|entry| entry.terms.clone()).collect();
        let raise = |sum, part| Ok(times(sum, &total)?.plus(Polynomial { terms: part }));
        Ok((parts.into_iter().try_fold(Expanded::default(), raise)?, scale.into()))
    }
}
