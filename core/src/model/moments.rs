//! Log-weights, the partition function and expectations of an RBM, eight states at a time.
//!
//! The expectations are those of (y, 1) ⊗ (x, 1), laid out like the parameters. They are the two
//! halves of the likelihood gradient, equation (17) of Montúfar's review.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x8, mask64x8, prelude::*};
use rayon::prelude::*;

use super::vector_math::{exp, ln};
use super::{Rbm, log_sum};
use crate::job::{Job, Pace, Timed};

const LANES: usize = 8;
/// The number of blocks of states in one task. It is fixed, so sums do not depend on the threads.
const TASK: usize = 1024;
const UNTIMED: &str = "there is no time limit";

/// Weighted visible states, in blocks of eight.
pub struct Rows {
    bits: usize,
    /// For each block and unit, a bit for each of the block's states in which the unit is on.
    masks: Vec<u8>,
    weights: Vec<f64>,
}

impl Rows {
    pub fn new<'a>(bits: usize, rows: impl ExactSizeIterator<Item = (&'a str, f64)>) -> Self {
        let blocks = rows.len().div_ceil(LANES);
        let mut masks = vec![0; blocks * bits];
        let mut weights = vec![0.0; blocks * LANES];
        for (row, (state, weight)) in rows.enumerate() {
            weights[row] = weight;
            for (mask, digit) in masks[row / LANES * bits..].iter_mut().zip(state.bytes()) {
                *mask |= (digit & 1) << (row % LANES);
            }
        }
        Self { bits, masks, weights }
    }
}

/// Which states to visit.
#[derive(Clone, Copy)]
enum States<'a> {
    /// All states, each weighted by the model.
    All,
    Given(&'a Rows),
}

/// Sums over some states. For [`States::All`] they are divided by exp(`shift`), to avoid overflow.
struct Sums {
    shift: f64,
    /// The weighted sum of log-weights, for given states.
    score: f64,
    /// The last entry is the total weight. If no expectations are wanted, it is the only entry.
    moments: Vec<f64>,
}

impl Rbm {
    /// The logarithms of the unnormalised table.
    pub fn log_weights(&self) -> Vec<f64> {
        self.log_weights_in(&Job::default()).expect(UNTIMED)
    }

    /// The logarithms of the unnormalised table, unless time runs out.
    pub fn log_weights_in(&self, job: &Job) -> Timed<Vec<f64>> {
        let mut logs = self.scores(States::All, job)?;
        logs.truncate(1 << self.visible);
        Ok(logs)
    }

    /// The log-weights of the given states, followed by padding up to a whole block.
    pub fn log_weights_of(&self, rows: &Rows, job: &Job) -> Timed<Vec<f64>> {
        self.scores(States::Given(rows), job)
    }

    pub fn log_partition(&self) -> f64 {
        self.model_moments(false, &Job::default()).expect(UNTIMED).0
    }

    /// The data's mean log-weight and, if wanted, its expectations.
    pub fn data_moments(&self, rows: &Rows, wanted: bool, job: &Job) -> Timed<(f64, Vec<f64>)> {
        let sums = self.sums(States::Given(rows), wanted, job)?;
        Ok((sums.score, sums.moments))
    }

    /// log Z and, if wanted, the model's expectations. It enumerates the smaller layer.
    pub fn model_moments(&self, wanted: bool, job: &Job) -> Timed<(f64, Vec<f64>)> {
        let exchange = self.hidden < self.visible;
        let Sums { shift, mut moments, .. } = if exchange {
            self.transposed().sums(States::All, wanted, job)?
        } else {
            self.sums(States::All, wanted, job)?
        };
        let total = moments[moments.len() - 1];
        moments.iter_mut().for_each(|moment| *moment /= total);
        if exchange && wanted {
            let exchanged = Self { visible: self.hidden, hidden: self.visible, theta: moments };
            moments = exchanged.transposed().theta;
        }
        Ok((shift + total.ln(), moments))
    }

    fn blocks(&self, states: States) -> usize {
        match states {
            States::All => (1_usize << self.visible).div_ceil(LANES),
            States::Given(rows) => rows.weights.len() / LANES,
        }
    }

    fn scores(&self, states: States, job: &Job) -> Timed<Vec<f64>> {
        let mut scores = vec![0.0; LANES * self.blocks(states)];
        let task = |(task, scores): (usize, &mut [f64])| {
            crate::interrupt::heed();
            dispatch!(Level::new(), simd => Block::new(simd, self, job).fill(states, task * TASK, scores))
        };
        scores.par_chunks_mut(LANES * TASK).enumerate().try_for_each(task)?;
        Ok(scores)
    }

    fn sums(&self, states: States, wanted: bool, job: &Job) -> Timed<Sums> {
        let blocks = self.blocks(states);
        let task = |start: usize| {
            crate::interrupt::heed();
            dispatch!(Level::new(), simd => Block::new(simd, self, job).sums(states, start..blocks.min(start + TASK), wanted))
        };
        if blocks <= TASK {
            return task(0);
        }
        let parts = (0..blocks).into_par_iter().step_by(TASK).map(task);
        let parts: Vec<Sums> = parts.collect::<Timed<_>>()?;
        let shifts: Vec<f64> = parts.iter().map(|part| part.shift).collect();
        let shift = if matches!(states, States::All) { log_sum(&shifts) } else { 0.0 };
        let mut total = Sums { shift, score: 0.0, moments: vec![0.0; parts[0].moments.len()] };
        for part in parts {
            total.score += part.score;
            let scale = (part.shift - shift).exp();
            for (sum, moment) in total.moments.iter_mut().zip(part.moments) {
                *sum += scale * moment;
            }
        }
        Ok(total)
    }
}

/// The memory that the expectations over so many states take, in copies of the parameters.
pub fn moment_copies(states: usize) -> usize {
    LANES + states.div_ceil(LANES * TASK)
}

/// Eight visible states and their hidden conditionals, each followed by the constant 1.
struct Block<'a, S: Simd> {
    simd: S,
    rbm: &'a Rbm,
    visible: Vec<f64x8<S>>,
    hidden: Vec<f64x8<S>>,
    pace: Pace<'a>,
}

impl<'a, S: Simd> Block<'a, S> {
    #[inline(always)]
    fn new(simd: S, rbm: &'a Rbm, job: &'a Job) -> Self {
        let one = f64x8::splat(simd, 1.0);
        let (visible, hidden) = (vec![one; rbm.visible + 1], vec![one; rbm.hidden + 1]);
        Self { simd, rbm, visible, hidden, pace: Pace::new(job) }
    }

    /// Moves to a block, and returns its log-weights.
    #[inline(always)]
    fn load(&mut self, states: States, block: usize) -> f64x8<S> {
        let simd = self.simd;
        let n = self.rbm.visible;
        let (zero, one) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1.0));
        for (unit, x) in self.visible[..n].iter_mut().enumerate() {
            // Among all states, the last three bits vary over the lanes, and the others number the block.
            let mask = match (states, n - 1 - unit) {
                (States::Given(rows), _) => rows.masks[block * rows.bits + unit],
                (States::All, shift @ 0..3) => [0xaa, 0xcc, 0xf0][shift],
                (States::All, shift) => 0xff * (block >> (shift - 3) & 1) as u8,
            };
            *x = mask64x8::from_bitmask(simd, mask.into()).select(one, zero);
        }

        // soft-plus(a) = max(a, 0) + ln(1 + exp(−|a|)). The factors 1 + exp(−|a|) of many units are
        // multiplied together, so that they need only one logarithm.
        let (mut score, mut product) = (zero, one);
        for (j, row) in self.rbm.theta.chunks_exact(n + 1).enumerate() {
            let mut field = zero;
            for (x, &weight) in self.visible.iter().zip(row) {
                field = x.mul_add(weight, field);
            }
            if j == self.rbm.hidden {
                score += field;
                break;
            }
            let small = exp(simd, -field.abs());
            self.hidden[j] = field.simd_gt(0.0).select(one, small) / (small + 1.0);
            score += field.max(0.0);
            product = product.mul_add(small, product);
            // Each factor is at most 2, so 512 of them cannot overflow.
            if j % 512 == 511 {
                (score, product) = (score + ln(simd, product), one);
            }
        }
        score + ln(simd, product)
    }

    #[inline(always)]
    fn fill(&mut self, states: States, first: usize, scores: &mut [f64]) -> Timed<()> {
        for (block, scores) in (first..).zip(scores.chunks_exact_mut(LANES)) {
            self.pace.spend(LANES * self.rbm.theta.len())?;
            self.load(states, block).store_slice(scores);
        }
        Ok(())
    }

    #[inline(always)]
    fn sums(&mut self, states: States, blocks: Range<usize>, wanted: bool) -> Timed<Sums> {
        let simd = self.simd;
        let n = self.rbm.visible;
        let zero = f64x8::splat(simd, 0.0);
        let mut moments = vec![zero; if wanted { self.rbm.theta.len() } else { 1 }];
        let mut shift = 0.0;
        let mut score = zero;
        for block in blocks.clone() {
            self.pace.spend(LANES * self.rbm.theta.len())?;
            let logs = self.load(states, block);
            let weights = match states {
                States::Given(rows) => {
                    f64x8::from_slice(simd, &rows.weights[LANES * block..][..LANES])
                }
                States::All => {
                    // The shift runs ahead of the maximum, so that rescaling is rare.
                    let most = logs.reduce_max();
                    let is_first = block == blocks.start;
                    if is_first || most > shift {
                        let scale = if is_first { 0.0 } else { (shift - most - 30.0_f64).exp() };
                        for moment in &mut moments {
                            *moment *= scale;
                        }
                        shift = most + 30.0;
                    }
                    // With fewer than three bits, each state fills several lanes, which share its weight.
                    exp(simd, logs - shift) * ((1 << n.min(3)) as f64 / 8.0)
                }
            };
            score = weights.mul_add(logs, score);
            if !wanted {
                moments[0] += weights;
                continue;
            }
            for (row, &y) in moments.chunks_exact_mut(n + 1).zip(&self.hidden) {
                let weighted = weights * y;
                for (moment, x) in row.iter_mut().zip(&self.visible) {
                    *moment = x.mul_add(weighted, *moment);
                }
            }
        }
        let mut totals = vec![0.0; moments.len()];
        for (total, moment) in totals.iter_mut().zip(moments) {
            *total = moment.reduce_sum();
        }
        Ok(Sums { shift, score: score.reduce_sum(), moments: totals })
    }
}
