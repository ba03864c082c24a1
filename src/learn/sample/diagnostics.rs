//! Whether chains have mixed, from counts that do not grow with the run.
//!
//! Each chain is split in two halves. For each visible unit, R-hat (Gelman and Rubin) compares the
//! variance within the halves with the variance overall. The halves also serve as the batches of a
//! batch-means estimate of the effective sample size.

use serde::Serialize;

use super::Sampler;

/// R-hat above this means that the chains disagree.
const MIXED: f64 = 1.1;
/// With shorter halves than this, chance alone takes R-hat past that.
const SHORTEST: u64 = 8;

/// A report on a stream of states.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Diagnostics {
    /// The sampler that ran.
    pub method: Sampler,
    /// The number of states drawn.
    pub count: u64,
    /// Whether that is all that were asked for.
    pub complete: bool,
    /// The largest split R-hat of a visible unit. Missing if the chains are too short.
    pub r_hat: Option<f64>,
    /// The smallest effective sample size of a visible unit. Missing if the chains are too short.
    pub effective_sample_size: Option<f64>,
    /// False if R-hat is above 1.1. True does not show that every mode was found.
    pub mixed: Option<bool>,
}

pub(super) struct Tally {
    pub drawn: u64,
    bits: usize,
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
        let (count, complete) = (self.drawn, self.drawn == wanted);
        let (r_hat, effective_sample_size) = if method == Sampler::Exact {
            (Some(1.0), Some(count as f64))
        } else if complete && self.half > 0 {
            let units = (0..self.bits).filter_map(|unit| self.judge(unit));
            let worst = units
                .fold((1.0, count as f64), |(r, size), unit| (unit.0.max(r), unit.1.min(size)));
            (Some(worst.0), Some(worst.1))
        } else {
            (None, None)
        };
        Diagnostics {
            method,
            count,
            complete,
            r_hat,
            effective_sample_size,
            mixed: r_hat.map(|r| r <= MIXED),
        }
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
        // Frozen chains have no variance within; counting one change keeps the ratio finite.
        let within = (within * length / (length - 1.0)).max(1.0 / (halves * length));
        (between > 0.0).then(|| ((overall / within).sqrt(), halves * overall / between))
    }
}
