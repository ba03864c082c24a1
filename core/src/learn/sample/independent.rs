//! Exact independent draws: pick an enumerated state, and then the visible units given it.

use std::sync::Arc;

use rand::RngExt;

use super::Chains;
use crate::cube::{bit, ones};
use crate::error::Result;
use crate::exact::{float, probabilities};
use crate::job::{Generator, Job};
use crate::learn::bit_matrix::BitMatrix;
use crate::learn::random::Weighted;
use crate::model::{Kind, Parameters, normalise_logs, sigmoid};

pub(super) struct Source {
    bits: usize,
    /// The distribution of what is picked first: a visible state, a hidden state or a product.
    picks: Weighted,
    /// From a pick and a visible unit to the probability that the unit is on.
    mean: Box<dyn Fn(usize, usize) -> f64 + Send + Sync>,
}

impl Source {
    /// Returns `None` if time runs out while the states are enumerated.
    pub fn new(parameters: &Parameters, job: &Job) -> Result<Option<Self>> {
        let bits = parameters.visible();
        let source = |weights, mean| Ok(Some(Self { bits, picks: Weighted::new(weights), mean }));
        let own_bit = Box::new(move |vertex, unit| bit(bits, vertex, unit) as f64);
        if let Kind::Mixture(mixture) = &parameters.0 {
            let weights = probabilities(&mixture.weights);
            let means = mixture.map(float).means;
            return source(weights, Box::new(move |product, unit| means[product][unit]));
        }
        let Some(rbm) = parameters.rbm() else {
            return source(normalise_logs(parameters.machine_logs()?), own_bit);
        };
        rbm.check_enumerable()?;
        if rbm.visible <= rbm.hidden {
            let Ok(logs) = rbm.log_weights_in(job) else { return Ok(None) };
            return source(normalise_logs(logs), own_bit);
        }
        let m = rbm.hidden;
        let down = rbm.transposed();
        let Ok(logs) = down.log_weights_in(job) else { return Ok(None) };
        let mean = move |hidden: usize, unit: usize| {
            let row = down.row(unit);
            sigmoid(row[m] + ones(hidden as u64).map(|shift| row[m - 1 - shift]).sum::<f64>())
        };
        source(normalise_logs(logs), Box::new(mean))
    }
}

pub(super) struct Draws {
    source: Arc<Source>,
    states: BitMatrix,
}

impl Draws {
    pub fn new(source: Arc<Source>, chains: usize) -> Self {
        Self { states: BitMatrix::zeros(chains, source.bits), source }
    }
}

impl Chains for Draws {
    fn sweep(&mut self, _: usize, random: &mut Generator) {
        for row in 0..self.states.rows {
            let pick = self.source.picks.draw(random);
            for unit in 0..self.source.bits {
                self.states.set(row, unit, random.random::<f64>() < (self.source.mean)(pick, unit));
            }
        }
    }

    fn read(&self, chain: usize, state: &mut [u64]) {
        state.copy_from_slice(self.states.row(chain));
    }
}
