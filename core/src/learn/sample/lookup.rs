//! Block Gibbs sampling of a tiny RBM: each state's conditionals are tabulated, so half a sweep is
//! one comparison with a vector of random numbers.
//!
//! **Layout.** A state is a number whose bit i is unit i, and it indexes a row of its layer's table.
//! Lane j of that row is the threshold of unit j of the other layer. The unit is on if a random
//! `u32` is below its threshold, so the bit mask of the 16 comparisons is the next state.
//!
//! **Invariant.** The lanes past the last unit have the threshold 0, and so are never on. Every
//! state is therefore a valid index into the next table. Between sweeps, all states are visible ones.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use rand::RngExt;

use super::Chains;
use crate::job::Generator;
use crate::learn::random::Lanes;
use crate::model::{Rbm, sigmoid};

/// With at most so many units in each layer, both tables stay in the second-level cache.
const MOST_UNITS: usize = 12;

/// For each state of one layer, 2³² times the probability of each unit of the other.
pub(super) struct Tables {
    up: Vec<[u32; 16]>,
    down: Vec<[u32; 16]>,
}

impl Tables {
    pub fn new(rbm: &Rbm) -> Option<Self> {
        let table = |rbm: &Rbm| {
            let threshold = |state: usize, j: usize| {
                // The field sums the weights of the units that are on, and the bias, which is the last
                // entry of the row. A probability of 1 saturates to the largest `u32`.
                let on = crate::cube::ones(state as u64).chain([rbm.visible]);
                (sigmoid(on.map(|i| rbm.row(j)[i]).sum()) * 2_f64.powi(32)) as u32
            };
            let row = |state| {
                std::array::from_fn(|j| if j < rbm.hidden { threshold(state, j) } else { 0 })
            };
            (0..1 << rbm.visible).map(row).collect()
        };
        (rbm.visible.max(rbm.hidden) <= MOST_UNITS)
            .then(|| Self { up: table(rbm), down: table(&rbm.transposed()) })
    }
}

pub(super) struct Lookup {
    tables: Arc<Tables>,
    states: Vec<usize>,
}

impl Lookup {
    pub fn new(tables: Arc<Tables>, chains: usize, random: &mut Generator) -> Self {
        let states = (0..chains).map(|_| random.random_range(0..tables.up.len())).collect();
        Self { tables, states }
    }

    #[inline(always)]
    fn run<S: Simd>(&mut self, simd: S, times: usize, random: &mut Generator) {
        let mut lanes = Lanes::new(simd, random);
        for _ in 0..times {
            for table in [&self.tables.up, &self.tables.down] {
                for state in &mut self.states {
                    let thresholds = u32x16::load_array_ref(simd, &table[*state]);
                    *state = lanes.next().simd_lt(thresholds).to_bitmask() as usize;
                }
            }
        }
    }
}

impl Chains for Lookup {
    fn sweep(&mut self, times: usize, random: &mut Generator) {
        dispatch!(Level::new(), simd => self.run(simd, times, random));
    }

    fn read(&self, chain: usize, state: &mut [u64]) {
        state[0] = self.states[chain] as u64;
    }
}
