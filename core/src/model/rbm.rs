//! The parameters of a restricted Boltzmann machine.

use std::ops::{Mul, Sub};

use serde::{Deserialize, Serialize};

use super::semiring::Semiring;
use crate::exact::{Big, Rational};

/// The matrix Θ of Montúfar's review, section 3. Each hidden unit has a row: its weights and then
/// its bias. The last row has the visible biases and a neutral corner.
#[derive(Clone, Debug, PartialEq)]
pub struct Rbm<T = f64> {
    pub visible: usize,
    pub hidden: usize,
    pub theta: Vec<T>,
}

/// An [`Rbm`] as checkpoints hold it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Rbm")]
pub struct RecordedRbm<T> {
    visible: usize,
    hidden: usize,
    theta: Vec<T>,
}

impl<T: Clone> Rbm<T> {
    /// `entry(j, i)` joins hidden unit j and visible unit i; j = `hidden` or i = `visible` is a bias.
    pub fn from_fn(
        visible: usize,
        hidden: usize,
        mut entry: impl FnMut(usize, usize) -> T,
    ) -> Self {
        let theta =
            itertools::iproduct!(0..=hidden, 0..=visible).map(|(j, i)| entry(j, i)).collect();
        Self { visible, hidden, theta }
    }

    #[inline(always)]
    pub fn row(&self, j: usize) -> &[T] {
        &self.theta[j * (self.visible + 1)..][..=self.visible]
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Rbm<U> {
        let theta = self.theta.iter().map(convert).collect();
        Rbm { visible: self.visible, hidden: self.hidden, theta }
    }

    /// The same machine with its layers exchanged.
    pub fn transposed(&self) -> Self {
        let mut theta = Vec::with_capacity(self.theta.len());
        for i in 0..=self.visible {
            theta.extend(self.theta[i..].iter().step_by(self.visible + 1).cloned());
        }
        Self { visible: self.hidden, hidden: self.visible, theta }
    }

    /// Row j at each visible state: a unit's odds or, in max-plus, its field.
    pub fn row_table<S: Semiring<Value = T>>(&self, j: usize) -> Vec<T> {
        S::monomial(self.row(j)[self.visible].clone(), &self.row(j)[..self.visible])
    }

    /// The unnormalised table, by equation (9) of the review.
    pub fn table<S: Semiring<Value = T>>(&self) -> Vec<T> {
        let n = self.visible;
        let mut table = S::monomial(S::one(), &self.row(self.hidden)[..n]);
        for j in 0..self.hidden {
            for (entry, on) in table.iter_mut().zip(self.row_table::<S>(j)) {
                crate::interrupt::heed();
                *entry = S::times(entry, &S::plus(&S::one(), &on));
            }
        }
        table
    }

    /// For each hidden unit, the odds that it is on, given the visible state.
    pub fn odds<S: Semiring<Value = T>>(&self, state: &[bool]) -> Vec<T> {
        let odds = |row: &[T]| {
            crate::interrupt::heed();
            let active = row.iter().zip(state).filter(|&(_, &on)| on);
            active.fold(row[self.visible].clone(), |odds, (weight, _)| S::times(&odds, weight))
        };
        (0..self.hidden).map(|j| odds(self.row(j))).collect()
    }
}

impl<T: Clone + From<i8> + Sub<Output = T> + Mul<Output = T>> Rbm<T> {
    /// From parameters for ±1 states to those for {0,1} states, with no rounding.
    pub fn on_bits(&self) -> Self {
        let (n, m) = (self.visible, self.hidden);
        let at = |j: usize, i: usize| self.row(j)[i].clone();
        Self::from_fn(n, m, |j, i| match (j < m, i < n) {
            (true, true) => T::from(4) * at(j, i),
            (true, false) => T::from(2) * (0..n).fold(at(j, n), |bias, i| bias - at(j, i)),
            (false, true) => T::from(2) * (0..m).fold(at(m, i), |bias, j| bias - at(j, i)),
            (false, false) => T::from(0),
        })
    }
}

impl Rbm {
    /// From parameters for ±1 states to those for {0,1} states.
    pub fn spins_to_bits(self) -> Self {
        self.substitute(2.0, -1.0)
    }

    pub fn bits_to_spins(self) -> Self {
        self.substitute(0.5, 0.5)
    }

    /// Substitutes scale · x + shift for each unit x in the energy, and drops the constant term.
    fn substitute(mut self, scale: f64, shift: f64) -> Self {
        let n = self.visible;
        for row in self.theta.chunks_exact_mut(n + 1) {
            row[n] += shift * row[..n].iter().sum::<f64>();
            row[..n].iter_mut().for_each(|weight| *weight *= scale);
        }
        let (units, biases) = self.theta.split_at_mut(self.hidden * (n + 1));
        for row in units.chunks_exact_mut(n + 1) {
            for (weight, bias) in row.iter_mut().zip(&mut *biases) {
                *bias += shift * *weight;
                *weight *= scale;
            }
        }
        biases[n] = 0.0;
        self
    }

    /// The largest magnitude of a parameter; infinite if one is NaN.
    pub fn largest(&self) -> f64 {
        let magnitude = |x: &f64| if x.is_nan() { f64::INFINITY } else { x.abs() };
        self.theta.iter().map(magnitude).fold(0.0, f64::max)
    }
}

impl Rbm<Big> {
    /// The parameters in the type that certificates serialise.
    pub fn written(&self) -> Rbm<Rational> {
        self.map(|entry| Rational(entry.clone()))
    }
}
