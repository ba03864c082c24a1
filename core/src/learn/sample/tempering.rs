//! Parallel tempering. A ladder of one rung is plain Gibbs sampling.

use std::sync::Arc;

use rand::RngExt;

use super::Chains;
use crate::job::Generator;

/// Rows of joint states, each of which can run at its own inverse temperature.
pub(in crate::learn) trait Heated: Send {
    type Model: Send + Sync;
    fn sweep(&mut self, model: &Self::Model, betas: &[f32], random: &mut Generator);
    /// The negative energy of a row.
    fn log_weight(&self, model: &Self::Model, row: usize) -> f64;
    fn read(&self, row: usize, state: &mut [u64]);
}

/// Each chain owns `rungs` rows, which trade temperatures rather than states.
pub(in crate::learn) struct Ladder<H> {
    pub rows: H,
    rungs: usize,
    /// For each chain, its rows from the coldest to the hottest.
    order: Vec<usize>,
    /// The inverse temperature of each row.
    betas: Vec<f32>,
    sweeps: usize,
}

impl<H: Heated> Ladder<H> {
    pub fn new(rows: H, chains: usize, rungs: usize, largest: f64) -> Self {
        let order = (0..chains * rungs).collect();
        let mut ladder = Self { rows, rungs, order, betas: vec![1.0; chains * rungs], sweeps: 0 };
        ladder.spread(largest);
        ladder
    }

    /// Spaces the temperatures geometrically, up to one at which the largest parameter is below ½.
    pub fn spread(&mut self, largest: f64) {
        let ratio = (0.5 / (1.0 + largest)).powf(1.0 / (self.rungs - 1).max(1) as f64);
        for (at, &row) in self.order.iter().enumerate() {
            self.betas[row] = ratio.powi((at % self.rungs) as i32) as f32;
        }
    }

    /// The row of a chain that is now at inverse temperature 1, and so samples the model itself.
    pub fn cold(&self, chain: usize) -> usize {
        self.order[chain * self.rungs]
    }

    /// One sweep, and then Metropolis swaps of the even or of the odd neighbouring rungs.
    pub fn step(&mut self, model: &H::Model, random: &mut Generator) {
        crate::interrupt::heed();
        self.rows.sweep(model, &self.betas, random);
        self.sweeps += 1;
        if self.rungs == 1 {
            return;
        }
        for chain in self.order.chunks_exact_mut(self.rungs) {
            for pair in chain[self.sweeps % 2..].chunks_exact_mut(2) {
                let (cold, hot) = (pair[0], pair[1]);
                let gain = self.rows.log_weight(model, hot) - self.rows.log_weight(model, cold);
                let acceptance = (f64::from(self.betas[cold] - self.betas[hot]) * gain).exp();
                if random.random::<f64>() < acceptance {
                    self.betas.swap(cold, hot);
                    pair.swap(0, 1);
                }
            }
        }
    }

    pub(super) fn bind(self, model: Arc<H::Model>) -> impl Chains {
        (self, model)
    }
}

impl<H: Heated> Chains for (Ladder<H>, Arc<H::Model>) {
    fn sweep(&mut self, times: usize, random: &mut Generator) {
        let (ladder, model) = self;
        (0..times).for_each(|_| ladder.step(model, random));
    }

    fn read(&self, chain: usize, state: &mut [u64]) {
        let (ladder, _) = self;
        ladder.rows.read(ladder.cold(chain), state);
    }
}
