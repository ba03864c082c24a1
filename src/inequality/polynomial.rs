//! Sparse polynomials, whose exponents may be negative.

use std::ops::{AddAssign, Mul};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

/// The exponent of each variable.
pub(super) type Monomial = Box<[i16]>;

/// The terms are in the order of their monomials, and no coefficient is 0.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Polynomial<T> {
    pub terms: Vec<(Monomial, T)>,
}

/// The product of these variables, among so many.
pub(super) fn monomial(count: usize, variables: impl IntoIterator<Item = usize>) -> Monomial {
    let mut exponents = vec![0; count];
    variables.into_iter().for_each(|variable| exponents[variable] += 1);
    exponents.into()
}

/// The variables of a monomial with no negative exponent, each as often as it is a factor.
pub(super) fn factors(monomial: &[i16]) -> impl Iterator<Item = usize> {
    monomial
        .iter()
        .enumerate()
        .flat_map(|(variable, &times)| std::iter::repeat_n(variable, times as usize))
}

impl<T: Default + PartialEq + AddAssign> FromIterator<(Monomial, T)> for Polynomial<T> {
    fn from_iter<I: IntoIterator<Item = (Monomial, T)>>(terms: I) -> Self {
        let mut sums = FxHashMap::<Monomial, T>::default();
        terms.into_iter().for_each(|(monomial, value)| *sums.entry(monomial).or_default() += value);
        let terms = sums.into_iter().filter(|(_, value)| *value != T::default());
        Self { terms: terms.sorted_unstable_by(|a, b| a.0.cmp(&b.0)).collect() }
    }
}

impl<T: Clone + Default + PartialEq + AddAssign> Polynomial<T>
where
    for<'a> &'a T: Mul<Output = T>,
{
    pub fn term(monomial: Monomial, coefficient: T) -> Self {
        Self::from_iter([(monomial, coefficient)])
    }

    /// A number, as a polynomial in so many variables.
    pub fn constant(variables: usize, value: T) -> Self {
        Self::term(monomial(variables, []), value)
    }

    pub fn plus(self, other: Self) -> Self {
        self.terms.into_iter().chain(other.terms).collect()
    }

    pub fn scaled(&self, factor: &T) -> Self {
        self.terms.iter().map(|(monomial, value)| (monomial.clone(), value * factor)).collect()
    }

    pub fn times(&self, other: &Self) -> Self {
        crate::interrupt::heed();
        let product = |a: &[i16], b: &[i16]| a.iter().zip(b).map(|(a, b)| a + b).collect();
        iproduct!(&self.terms, &other.terms)
            .map(|((a, x), (b, y))| (product(a, b), x * y))
            .collect()
    }

    pub fn degree(&self) -> usize {
        self.terms.iter().map(|(monomial, _)| factors(monomial).count()).max().unwrap_or(0)
    }
}
