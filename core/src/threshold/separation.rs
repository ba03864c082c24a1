//! Whether one Boolean function is a threshold function.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cube::{Plane, signs, state};
use crate::lp::{self, Alternative};

/// The evidence for or against a threshold function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Separation {
    /// The function is true where w·x + bias > 0 on {0,1}ⁿ.
    Weights {
        /// The integer weight of each input.
        weights: Vec<i64>,
        /// The constant that is added to the weighted sum of the inputs.
        bias: i64,
    },
    /// The function is not a threshold function.
    Refuted {
        /// The true and false points whose equal sums rule out every choice of weights.
        refutation: SumRefutation,
    },
}

/// A Farkas refutation: multisets of true and of false points with equal size and equal sum.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct SumRefutation {
    /// States at which the function is true, with their multiplicities.
    pub true_points: BTreeMap<String, i64>,
    /// States at which the function is false, with their multiplicities.
    pub false_points: BTreeMap<String, i64>,
}

impl SumRefutation {
    pub(super) fn new(table: &[bool], points: impl IntoIterator<Item = (usize, i64)>) -> Self {
        let mut refutation = Self::default();
        for (vertex, times) in points {
            let Self { true_points, false_points } = &mut refutation;
            let side = if table[vertex] { true_points } else { false_points };
            side.insert(state(table.len().ilog2() as usize, vertex), times);
        }
        refutation
    }
}

/// A plane that has exactly the true points on its positive side, or a proof that no plane does.
pub fn separate(table: &[bool]) -> Result<Plane, SumRefutation> {
    let n = table.len().ilog2() as usize;
    let row = |vertex: usize| {
        let side = if table[vertex] { 1 } else { -1 };
        signs(n, vertex).chain([1]).map(|x| side * x).collect()
    };
    match lp::decide(&(0..table.len()).map(row).collect::<Vec<_>>()) {
        Alternative::Solution(w) => Ok(Plane::new(w[..n].iter().copied(), w[n])),
        Alternative::Refutation(points) => Err(SumRefutation::new(table, points)),
    }
}
