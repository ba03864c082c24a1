//! Block Gibbs sampling: all hidden units at once, then all visible units, for many chains.

use super::Heated;
use crate::job::Generator;
use crate::learn::bit_matrix::BitMatrix;
use crate::learn::layer::Matrix;
use crate::model::Rbm;

/// An RBM in single precision. Each matrix has a row for each unit that it reads, and then the biases.
pub(in crate::learn) struct Weights {
    /// From the visible units to the fields of the hidden units.
    pub up: Matrix,
    /// From the hidden units to the fields of the visible units.
    pub down: Matrix,
}

impl Weights {
    pub fn new(rbm: &Rbm) -> Self {
        Self {
            up: Matrix::from_fn(rbm.visible + 1, rbm.hidden, |i, j| rbm.row(j)[i] as f32),
            down: Matrix::from_fn(rbm.hidden + 1, rbm.visible, |j, i| rbm.row(j)[i] as f32),
        }
    }

    pub fn rbm(&self) -> Rbm {
        let (n, m) = (self.down.columns, self.up.columns);
        Rbm::from_fn(n, m, |j, i| match (i < n, j < m) {
            (true, _) => self.down.at(j, i).into(),
            (false, true) => self.up.at(i, j).into(),
            (false, false) => 0.0,
        })
    }
}

/// The joint states of many chains, one in each row.
pub(in crate::learn) struct Block {
    pub visible: BitMatrix,
    hidden: BitMatrix,
    visible_fields: Matrix,
    /// The fields of the hidden units, given the visible states.
    pub hidden_fields: Matrix,
}

impl Block {
    pub fn new(weights: &Weights, chains: usize, random: &mut Generator) -> Self {
        let (n, m) = (weights.down.columns, weights.up.columns);
        let mut block = Self {
            visible: BitMatrix::random(chains, n, random),
            hidden: BitMatrix::zeros(chains, m),
            visible_fields: Matrix::zeros(chains, n),
            hidden_fields: Matrix::zeros(chains, m),
        };
        block.refresh(weights);
        block
    }

    /// Brings the hidden fields up to date after a change of the states or the weights.
    pub fn refresh(&mut self, weights: &Weights) {
        self.hidden_fields.set_product(&self.visible, &weights.up);
    }
}

impl Heated for Block {
    type Model = Weights;

    fn sweep(&mut self, weights: &Weights, betas: &[f32], random: &mut Generator) {
        self.hidden_fields.draw(betas, &mut self.hidden, random);
        self.visible_fields.set_product(&self.hidden, &weights.down);
        self.visible_fields.draw(betas, &mut self.visible, random);
        self.refresh(weights);
    }

    fn log_weight(&self, weights: &Weights, row: usize) -> f64 {
        let biases = self.visible.ones(row).map(|i| weights.down.at(self.hidden.bits, i));
        let fields = self.hidden.ones(row).map(|j| self.hidden_fields.at(row, j));
        biases.chain(fields).map(f64::from).sum()
    }

    fn read(&self, row: usize, state: &mut [u64]) {
        state.copy_from_slice(self.visible.row(row));
    }
}
