//! From classes to numbers of functions.
//!
//! The *ties* of w₁ ≥ … ≥ w_N ≥ 0 are a bit mask: bit i is set if weight i equals the next one,
//! where the weight after the last is 0. They generate the stabiliser of w.

use serde::{Serialize, Serializer};

/// The numbers of threshold functions of n inputs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ThresholdCounts {
    /// The number of threshold functions, the two constants included. It is a string in JSON.
    #[serde(serialize_with = "as_string")]
    pub functions: u128,
    /// The number of classes of threshold functions under negating and permuting the inputs.
    pub np_classes: u64,
    /// The number of classes of self-dual threshold functions of n + 1 inputs, under negating and
    /// permuting the inputs.
    pub self_dual_classes: u64,
}

fn as_string<S: Serializer>(number: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

impl ThresholdCounts {
    /// From the number of self-dual classes of `size` inputs that have each set of ties.
    pub(super) fn from_ties(size: usize, by_ties: &[u64]) -> Self {
        let mut counts = Self::default();
        for (ties, &classes) in by_ties.iter().enumerate() {
            counts.functions += u128::from(classes) * u128::from(orbit_size(size, ties));
            // Each distinct weight can be the bias, with either sign unless it is 0.
            let positive = size as u32 - ties.count_ones();
            let zero = ties >> (size - 1);
            counts.np_classes += classes * (2 * u64::from(positive) + zero as u64);
            counts.self_dual_classes += classes;
        }
        counts
    }
}

/// The ties of sorted, non-negative weights.
pub(super) fn ties(weights: &[i64]) -> usize {
    let tied = |&i: &usize| weights[i] == weights.get(i + 1).copied().unwrap_or(0);
    (0..weights.len()).filter(tied).map(|i| 1 << i).sum()
}

/// The number of signed permutations of `size` weights with these ties.
pub(super) fn orbit_size(size: usize, ties: usize) -> u64 {
    // This builds the multinomial coefficient of the runs of equal weights. Each weight of a run
    // that is not 0 also has two signs.
    let (mut orbit, mut run) = (1, 0);
    for i in 0..size {
        run += 1;
        orbit = orbit * (i as u64 + 1) / run;
        if ties >> i & 1 == 0 {
            (orbit, run) = (orbit << run, 0);
        }
    }
    orbit
}
