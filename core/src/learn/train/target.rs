//! The data, in the forms that the trainers read, and how well an RBM fits it.

use crate::job::{Generator, Job, Timed};
use crate::learn::bit_matrix::BitMatrix;
use crate::learn::random::Weighted;
use crate::model::{Data, Rbm, Rows, log_sum};

/// The number of draws from which the pseudo-likelihood is estimated.
const PROBES: usize = 2048;

pub(super) struct Target {
    pub states: BitMatrix,
    pub entropy: f64,
    pub rows: Rows,
    picks: Weighted,
}

impl Target {
    pub fn new(data: &Data) -> Self {
        let probabilities: Vec<f64> = data.support().map(|(_, p)| p.to_f64()).collect();
        let mut states = BitMatrix::zeros(probabilities.len(), data.bits());
        for (row, (state, _)) in data.support().enumerate() {
            for (unit, digit) in state.bytes().enumerate() {
                states.set(row, unit, digit == b'1');
            }
        }
        let rows = data.support().zip(&probabilities).map(|((state, _), &p)| (state, p));
        Self {
            states,
            entropy: probabilities.iter().filter(|&&p| p > 0.0).map(|p| -p * p.ln()).sum(),
            rows: Rows::new(data.bits(), rows),
            picks: Weighted::new(probabilities),
        }
    }

    /// The number of a row, drawn with its probability.
    pub fn draw(&self, random: &mut Generator) -> usize {
        self.picks.draw(random)
    }

    /// The divergence and its gradient, equations (15) and (17) of Montúfar's review.
    pub fn divergence_and_gradient(&self, rbm: &Rbm, job: &Job) -> Timed<(f64, Vec<f64>)> {
        let (score, data) = rbm.data_moments(&self.rows, true, job)?;
        let (log_partition, mut gradient) = rbm.model_moments(true, job)?;
        gradient.iter_mut().zip(data).for_each(|(model, data)| *model -= data);
        // The corner of Θ is not a parameter.
        gradient[rbm.theta.len() - 1] = 0.0;
        Ok((log_partition - score - self.entropy, gradient))
    }

    /// The divergence if a layer can be enumerated, and otherwise the negative pseudo-log-likelihood.
    pub fn loss(&self, rbm: &Rbm, job: &Job) -> Timed<f64> {
        if rbm.check_enumerable().is_ok() {
            let (log_partition, _) = rbm.model_moments(false, job)?;
            return Ok(log_partition - rbm.data_moments(&self.rows, false, job)?.0 - self.entropy);
        }
        // Each probe conditions one unit on the rest. Every call uses the same probes.
        let n = rbm.visible;
        let random = &mut crate::job::generator(0, 0);
        let probes: Vec<usize> = (0..PROBES).map(|_| self.draw(random)).collect();
        let [kept, flipped] = [false, true].map(|flip| {
            let state = |probe: usize| -> String {
                let on = |unit| {
                    self.states.get(probes[probe], unit) != (flip && unit == probe * n / PROBES)
                };
                (0..n).map(|unit| if on(unit) { '1' } else { '0' }).collect()
            };
            let states: Vec<String> = (0..PROBES).map(state).collect();
            let rows = Rows::new(n, states.iter().map(|state| (state.as_str(), 0.0)));
            rbm.log_weights_of(&rows, job)
        });
        let terms =
            kept?.into_iter().zip(flipped?).map(|(kept, flipped)| log_sum(&[0.0, flipped - kept]));
        Ok(terms.sum::<f64>() * n as f64 / PROBES as f64)
    }
}
