//! Tables, sets and parameters for the checks to try.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;

use super::lab::Lab;
use crate::cube::{StateSet, bit, orbits, state};
use crate::error::Result;
use crate::exact::{Big, Rational};
use crate::model::{Kind, Mixture, Model, Parameters, Rbm, Table};

impl Lab<'_> {
    pub fn integer(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.random().random_range(range)
    }

    pub fn integers(&mut self, count: usize, range: RangeInclusive<i64>) -> Vec<Big> {
        (0..count).map(|_| self.integer(range.clone()).into()).collect()
    }

    /// A positive fraction.
    pub fn ratio(&mut self) -> Big {
        Big::from_signeds(self.integer(1..=99), self.integer(1..=99))
    }

    /// Additive parameters that are integers of at most this size.
    pub fn energy(&mut self, n: usize, m: usize, size: i64) -> Rbm<i64> {
        Rbm::from_fn(n, m, |j, i| if (j, i) == (m, n) { 0 } else { self.integer(-size..=size) })
    }

    /// Multiplicative parameters in general position.
    pub fn rbm(&mut self, n: usize, m: usize) -> Rbm<Big> {
        Rbm::from_fn(n, m, |j, i| if (j, i) == (m, n) { 1.into() } else { self.ratio() })
    }

    /// A mixture of positive products. Many of them are sharp, since sharp products make modes.
    pub fn mixture(&mut self, n: usize, k: usize) -> Mixture {
        let mut mean = || {
            let odds = self.ratio() << self.integer(-4..=4);
            &odds / (Big::from(1) + &odds)
        };
        let means = (0..k).map(|_| (0..n).map(|_| mean()).collect()).collect();
        Mixture { weights: self.integers(k, 1..=9), means }
    }

    /// A random table with just these interactions, each given as a set of bits.
    pub fn hierarchical(&mut self, n: usize, sets: impl IntoIterator<Item = usize>) -> Vec<Big> {
        let factors = sets.into_iter().map(|set| (set, self.ratio())).collect_vec();
        let on = |x: usize| factors.iter().filter(move |(set, _)| x & set == *set);
        (0..1 << n).map(|x| on(x).map(|(_, factor)| factor).product()).collect()
    }
}

pub(super) const fn rbm_model(visible: usize, hidden: usize) -> Model {
    Model::Rbm { visible, hidden }
}

pub(super) const fn mixture_model(visible: usize, components: usize) -> Model {
    Model::Mixture { visible, components }
}

pub(super) fn table_of(weights: &[Big]) -> Result<Table> {
    Table::new(rationals(weights.iter().cloned()))
}

pub(super) fn rationals(numbers: impl IntoIterator<Item = impl Into<Big>>) -> Vec<Rational> {
    numbers.into_iter().map(|number| Rational(number.into())).collect()
}

/// The vector of this length with a 1 at one place and 0 elsewhere.
pub(super) fn unit_vector(length: usize, place: usize) -> Vec<Big> {
    (0..length).map(|at| u8::from(at == place).into()).collect()
}

/// The numbers with these numerators and denominators.
pub(super) fn fractions<const N: usize>(pairs: [(i64, i64); N]) -> Vec<Big> {
    pairs.map(|(numerator, denominator)| Big::from_signeds(numerator, denominator)).into()
}

/// Multiplicative parameters that all differ, for a check that needs no random ones.
pub(super) fn fixed_rbm(n: usize, m: usize) -> Rbm<Big> {
    Rbm::from_fn(n, m, |j, i| if (j, i) == (m, n) { 1.into() } else { Big::from(2 + i + 7 * j) })
}

pub(super) fn additive(energy: &Rbm<i64>) -> Parameters {
    Parameters(Kind::Additive(energy.map(|&entry| entry as f64)))
}

pub(super) fn tropical(energy: &Rbm<i64>) -> Parameters {
    Parameters(Kind::Tropical(energy.map(|&entry| entry.into())))
}

pub(super) fn multiplicative(rbm: &Rbm<Big>) -> Parameters {
    Parameters(Kind::Multiplicative(rbm.clone()))
}

/// The energy times `steepness` · log 2, which has an exact table.
pub(super) fn scaled(energy: &Rbm<i64>, steepness: i64) -> Parameters {
    multiplicative(&energy.map(|entry| Big::from(1) << (entry * steepness)))
}

pub(super) fn mixed(mixture: &Mixture) -> Parameters {
    Parameters(Kind::Mixture(mixture.clone()))
}

/// The energy with these rows of weights and visible biases, and the hidden biases −½·W·1 of
/// Theorem 23. Everything is doubled, to keep it whole.
pub(super) fn centred(weights: &[Vec<i64>], twice_bias: &[i64]) -> Rbm<i64> {
    Rbm::from_fn(twice_bias.len(), weights.len(), |j, i| match weights.get(j) {
        Some(row) => row.get(i).map_or(-row.iter().sum::<i64>(), |weight| 2 * weight),
        None => twice_bias.get(i).copied().unwrap_or(0),
    })
}

/// Twice the parameters of Montúfar and Morton's equation (7), with the first `rows` rows of w.
pub(super) fn equation_7(rows: usize) -> Rbm<i64> {
    let w = [vec![-1, -1, -1, 1], vec![-1, -1, 1, -1], vec![-1, 1, -1, -1]];
    centred(&w[..rows], &[3, 1, 1, 1])
}

/// The sum of two energies on separate units, whose weight matrix is block diagonal.
pub(super) fn beside(a: &Rbm<i64>, b: &Rbm<i64>) -> Rbm<i64> {
    let entry = |rbm: &Rbm<i64>, j: Option<usize>, i: Option<usize>| Some(rbm.row(j?)[i?]);
    // A bias belongs to both blocks.
    let split = |index: usize, first: usize, second: usize| match index.checked_sub(first) {
        None => (Some(index), None),
        Some(rest) => ((rest == second).then_some(first), Some(rest)),
    };
    Rbm::from_fn(a.visible + b.visible, a.hidden + b.hidden, |j, i| {
        let rows = split(j, a.hidden, b.hidden);
        let columns = split(i, a.visible, b.visible);
        entry(a, rows.0, columns.0).or(entry(b, rows.1, columns.1)).unwrap_or(0)
    })
}

/// The vector (x₁, …, xₙ, 1).
pub(super) fn extended(n: usize, x: usize) -> impl Iterator<Item = i64> + Clone {
    (0..n).map(move |axis| bit(n, x, axis)).chain([1])
}

/// The sufficient statistics F(x,h), in the order of [`Rbm::theta`].
pub(super) fn statistics(n: usize, m: usize, x: usize, h: usize) -> impl Iterator<Item = i64> {
    extended(m, h).cartesian_product(extended(n, x)).map(|(a, b)| a * b)
}

/// The exponent θ·F(x,h) of a joint state.
pub(super) fn height(energy: &Rbm<i64>, x: usize, h: usize) -> i64 {
    let terms = statistics(energy.visible, energy.hidden, x, h).zip(&energy.theta);
    terms.map(|(f, theta)| f * theta).sum()
}

/// The unnormalised p(x,h).
pub(super) fn joint(rbm: &Rbm<Big>, x: usize, h: usize) -> Big {
    let terms = statistics(rbm.visible, rbm.hidden, x, h).zip(&rbm.theta);
    terms.filter(|&(f, _)| f == 1).map(|(_, factor)| factor).product()
}

pub(super) fn normalised(weights: impl IntoIterator<Item = Big>) -> Vec<Big> {
    let weights = Vec::from_iter(weights);
    let total: Big = weights.iter().sum();
    weights.into_iter().map(|weight| weight / &total).collect()
}

pub(super) fn uniform(n: usize, states: &[usize]) -> Vec<Big> {
    normalised((0..1 << n).map(|x| u8::from(states.contains(&x)).into()))
}

/// The even states if `remainder` is 0, and the odd ones if it is 1.
pub(super) fn parity(n: usize, remainder: u32) -> StateSet {
    StateSet::from_vertices(n, (0..1_usize << n).filter(|x| x.count_ones() % 2 == remainder))
}

/// One non-empty set of each orbit.
pub(super) fn sets(n: usize) -> impl Iterator<Item = StateSet> {
    orbits::all(n).into_iter().skip(1).map(move |(mask, _)| StateSet::from_mask(n, mask))
}

/// One set of each orbit in which no two states are neighbours.
pub(super) fn spread_sets(n: usize) -> impl Iterator<Item = StateSet> {
    sets(n).filter(|set| set.neighbours().is_none())
}

pub(super) fn named(n: usize, states: &[usize]) -> String {
    format!("{{{}}}", states.iter().map(|&x| state(n, x)).join(", "))
}

/// A table for a counterexample's text.
pub(super) fn shown(table: &[Big]) -> String {
    format!("({})", table.iter().join(", "))
}

/// A point for a counterexample's text, as a file of parameters would hold it.
pub(super) fn written(point: &Parameters) -> String {
    serde_json::json!(point).to_string()
}

/// Hyperplanes 1·x₁ + t·x₂ + … + tᵈ = 0, which are in general position for distinct t.
pub(super) fn moment_curve(d: usize, ts: impl IntoIterator<Item = i64>) -> Vec<Vec<i64>> {
    ts.into_iter().map(|t| (0..=d as u32).map(|power| t.pow(power)).collect()).collect()
}
