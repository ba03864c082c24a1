//! Boltzmann machines on any graph.

use super::Rbm;
use super::semiring::Semiring;

/// The first `visible` units are visible, and the rest hidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Machine<T = f64> {
    pub visible: usize,
    pub biases: Vec<T>,
    pub edges: Vec<(usize, usize, T)>,
}

impl<T: Clone> Machine<T> {
    pub fn from_rbm(rbm: &Rbm<T>) -> Self {
        let (n, m) = (rbm.visible, rbm.hidden);
        let biases =
            rbm.row(m)[..n].iter().chain((0..m).map(|j| &rbm.row(j)[n])).cloned().collect();
        let edges =
            itertools::iproduct!(0..m, 0..n).map(|(j, i)| (i, n + j, rbm.row(j)[i].clone()));
        Self { visible: n, biases, edges: edges.collect() }
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Machine<U> {
        let edges = self.edges.iter().map(|(a, b, weight)| (*a, *b, convert(weight))).collect();
        Machine { visible: self.visible, biases: self.biases.iter().map(convert).collect(), edges }
    }

    /// The unnormalised table of the visible units.
    pub fn table<S: Semiring<Value = T>>(&self) -> Vec<T> {
        // Units join from the last to the first, each as the new most significant bit.
        let units = self.biases.len();
        let mut joint = vec![S::one()];
        for unit in (0..units).rev() {
            let mut later = vec![S::one(); units - 1 - unit];
            for (a, b, weight) in self.edges.iter().filter(|(a, b, _)| *a.min(b) == unit) {
                later[a.max(b) - unit - 1] = weight.clone();
            }
            let mut on = S::monomial(self.biases[unit].clone(), &later);
            on.iter_mut().zip(&joint).for_each(|(on, off)| *on = S::times(on, off));
            joint.extend(on);
        }
        let total =
            |run: &[T]| run[1..].iter().fold(run[0].clone(), |sum, weight| S::plus(&sum, weight));
        // The hidden units are the least significant bits, so each visible state is one run.
        let runs = joint.chunks(1 << (units - self.visible));
        runs.inspect(|_| crate::interrupt::heed()).map(total).collect()
    }
}

impl Machine {
    /// Substitutes scale · x + shift for each unit x, as [`Rbm::spins_to_bits`] does.
    pub fn substitute(&self, scale: f64, shift: f64) -> Self {
        let mut machine = self.map(|parameter| scale * parameter);
        for (a, b, weight) in &mut machine.edges {
            machine.biases[*a] += shift * *weight;
            machine.biases[*b] += shift * *weight;
            *weight *= scale;
        }
        machine
    }
}
