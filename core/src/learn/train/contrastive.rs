//! Trainers that sample the model's half of the gradient: CD-k, persistent CD and parallel tempering.

use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Context, Run, Trainer};
use crate::job::Generator;
use crate::learn::bit_matrix::BitMatrix;
use crate::learn::layer::Matrix;
use crate::learn::sample::{Block, Ladder, Weights};
use crate::model::Rbm;

/// A learning curve has about this many points.
const CURVE_POINTS: usize = 100;
/// The number of updates between checks of the parameters' size, and of sweeps between checks of the time.
const INSPECTION: usize = 64;

impl Context<'_> {
    pub(super) fn contrastive(&self, random: &mut Generator) -> Run {
        let plan = self.plan;
        let (n, m) = (self.target.states.bits, self.hidden);
        // Small models need larger weights to break the symmetry between hidden units.
        let scale = (2.0 / n as f64).max(0.01);
        let mut start = |j, i| {
            if j < m && i < n { scale * random.sample::<f64, _>(StandardNormal) } else { 0.0 }
        };
        let mut weights = Weights::new(&Rbm::from_fn(n, m, &mut start));
        let rungs = if plan.trainer == Trainer::Tempering { plan.temperatures } else { 1 };
        let mut chains =
            Ladder::new(Block::new(&weights, plan.batch * rungs, random), plan.batch, rungs, 1.0);
        let mut data = Block::new(&weights, plan.batch, random);
        let mut update = Update::new(n, m, plan.batch);
        let mut curve = Vec::new();

        for iteration in (0..plan.iterations).take_while(|_| self.job.check_time().is_ok()) {
            for row in 0..plan.batch {
                let example = self.target.states.row(self.target.draw(random));
                data.visible.row_mut(row).copy_from_slice(example);
            }
            data.refresh(&weights);
            // Persistent chains keep the hidden fields from before the last update, as is usual.
            if plan.trainer == Trainer::Cd {
                chains.rows.hidden_fields.clone_from(&data.hidden_fields);
            }
            let timely =
                |step: &usize| step % INSPECTION < INSPECTION - 1 || self.job.check_time().is_ok();
            (0..plan.steps).take_while(timely).for_each(|_| chains.step(&weights, random));

            // The rate falls to zero over the second half, which averages the noise away.
            let rate = plan.rate * (2.0 - 2.0 * iteration as f64 / plan.iterations as f64).min(1.0);
            update.gather(&data, &chains);
            update.apply(&mut weights, rate as f32, plan.momentum as f32, plan.weight_decay as f32);

            if (iteration + 1) % plan.iterations.div_ceil(CURVE_POINTS) == 0 {
                self.record(&mut curve, iteration + 1, || weights.rbm());
            }
            if iteration % INSPECTION == INSPECTION - 1 {
                let largest = weights.rbm().largest();
                if largest > crate::limits::PARAMETER {
                    break;
                }
                chains.spread(largest);
                self.job.report(|| format!("{iteration} of {} updates", plan.iterations));
            }
        }
        self.finish(weights.rbm(), self.job.check_time().is_ok(), curve)
    }
}

/// The gradient of the weights is Σ x ⊗ E[y | x] over the examples, minus the same over the chains. That
/// is a product of a matrix of bits and a matrix of floats, so the sampler's kernel computes it.
struct Update {
    batch: usize,
    /// A row for each visible unit, with a bit for each example and each chain. The last row is all ones,
    /// and gives the gradient of the hidden biases.
    units: BitMatrix,
    fields: Matrix,
    /// The hidden conditionals divided by the batch size and negated for chains, then a row of zeros.
    conditionals: Matrix,
    gradient: Matrix,
    velocity: Matrix,
    visible_gradient: Vec<f32>,
    visible_velocity: Vec<f32>,
}

impl Update {
    fn new(n: usize, m: usize, batch: usize) -> Self {
        Self {
            batch,
            units: BitMatrix::zeros(n + 1, 2 * batch),
            fields: Matrix::zeros(2 * batch, m),
            conditionals: Matrix::zeros(2 * batch + 1, m),
            gradient: Matrix::zeros(n + 1, m),
            velocity: Matrix::zeros(n + 1, m),
            visible_gradient: vec![0.0; n],
            visible_velocity: vec![0.0; n],
        }
    }

    fn gather(&mut self, data: &Block, chains: &Ladder<Block>) {
        let batch = self.batch;
        let n = data.visible.bits;
        let share = |column: usize| if column < batch { 1.0 } else { -1.0 } / batch as f32;
        self.units = BitMatrix::zeros(n + 1, 2 * batch);
        self.visible_gradient.fill(0.0);
        for column in 0..2 * batch {
            let (block, row) = if column < batch {
                (data, column)
            } else {
                (&chains.rows, chains.cold(column - batch))
            };
            self.fields.set_row(column, 1.0, &block.hidden_fields, row);
            self.units.set(n, column, true);
            for unit in block.visible.ones(row) {
                self.units.set(unit, column, true);
                self.visible_gradient[unit] += share(column);
            }
        }
        self.fields.apply_sigmoid();
        for column in 0..2 * batch {
            self.conditionals.set_row(column, share(column), &self.fields, column);
        }
        self.gradient.set_product(&self.units, &self.conditionals);
    }

    fn apply(&mut self, weights: &mut Weights, rate: f32, momentum: f32, decay: f32) {
        let (n, m) = (weights.down.columns, weights.up.columns);
        if decay > 0.0 {
            self.gradient.blend(1.0, -decay, &weights.up);
            // Biases do not decay.
            (0..m).for_each(|j| *self.gradient.at_mut(n, j) += decay * weights.up.at(n, j));
        }
        self.velocity.blend(momentum, rate, &self.gradient);
        weights.up.blend(1.0, 1.0, &self.velocity);
        weights.down.set_transposed(&weights.up);
        let biases = self.visible_velocity.iter_mut().zip(&self.visible_gradient);
        for (i, (velocity, gradient)) in biases.enumerate() {
            *velocity = momentum * *velocity + rate * gradient;
            *weights.down.at_mut(m, i) += *velocity;
        }
    }
}
