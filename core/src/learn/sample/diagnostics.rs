//! Whether chains have mixed, from counts that do not grow with the run.
//!
//! Each chain is split in two halves. For each visible unit, R-hat (Gelman and Rubin) compares the
//! variance within the halves with the variance overall. The halves also serve as the batches of a
//! batch-means estimate of the effective sample size.

use serde::Serialize;

use super::Sampler;

/// R-hat above this means that the chains disagree.
const MIXED: f64 = 1.1;
/// If the halves are shorter than this, chance alone takes R-hat past [`MIXED`].
const SHORTEST: u64 = 8;

/// A report on a stream of states.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The sampler that ran.
    pub method: Sampler,
    /// The number of states drawn.
    pub count: u64,
    /// Whether all the states that were asked for were drawn.
    pub complete: bool,
    /// The largest split R-hat of a visible unit. Missing if the chains are too short.
    pub r_hat: Option<f64>,
    /// The smallest effective sample size of a visible unit. Missing if the chains are too short.
    pub effective_sample_size: Option<f64>,
    /// Whether R-hat is at most 1.1. Even if it is, the chains may have missed a mode.
    pub mixed: Option<bool>,
}

pub(super) struct Tally {
    pub drawn: u64,
    bits: usize,
    /// The length of half a chain, or 0 if the chains are too short to judge.
    half: u64,
    /// For each half of each chain, how often each unit was on.
    ones: Vec<u64>,
}

impl Tally {
    pub fn new(chains: usize, bits: usize, length: u64) -> Self {
        let half = if length / 2 < SHORTEST { 0 } else { length / 2 };
        Self { drawn: 0, bits, half, ones: vec![0; if half == 0 { 0 } else { 2 * chains * bits }] }
    }

    pub fn add(&mut self, round: u64, chain: usize, digits: &[u8]) {
        self.drawn += 1;
        if round < 2 * self.half {
            let counts =
                &mut self.ones[(2 * chain + usize::from(round >= self.half)) * self.bits..];
            counts.iter_mut().zip(digits).for_each(|(count, digit)| *count += u64::from(digit & 1));
        }
    }

    pub fn finish(self, method: Sampler, wanted: u64) -> Diagnostics {
        let count = self.drawn;
        let complete = count == wanted;
        let (r_hat, effective_sample_size) = if method == Sampler::Exact {
            (Some(1.0), Some(count as f64))
        } else if complete && self.half > 0 {
            let (mut r_hat, mut size) = (1.0, count as f64);
            for (unit_r_hat, unit_size) in (0..self.bits).filter_map(|unit| self.judge(unit)) {
                r_hat = unit_r_hat.max(r_hat);
                size = unit_size.min(size);
            }
            (Some(r_hat), Some(size))
        } else {
            (None, None)
        };
        let mixed = r_hat.map(|r_hat| r_hat <= MIXED);
        Diagnostics { method, count, complete, r_hat, effective_sample_size, mixed }
    }

    /// R-hat and the effective sample size of a unit, unless all halves agree exactly.
    fn judge(&self, unit: usize) -> Option<(f64, f64)> {
        let length = self.half as f64;
        let means: Vec<f64> =
            self.ones[unit..].iter().step_by(self.bits).map(|&ones| ones as f64 / length).collect();
        let halves = means.len() as f64;
        let mean = means.iter().sum::<f64>() / halves;
        let between = means.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (halves - 1.0);
        let within = means.iter().map(|x| x * (1.0 - x)).sum::<f64>() / halves;
        let overall = within + between;
        // Frozen chains have no variance within the halves. Counting one change keeps the ratio finite.
        let within = (within * length / (length - 1.0)).max(1.0 / (halves * length));
        (between > 0.0).then(|| ((overall / within).sqrt(), halves * overall / between))
    }
}
