//! An RBM's energy E(x,h) = hᵀWx + b·x + c·h with integer parameters, and the sets that it defines.
//!
//! See "Terms" in `docs/certificates-of-sets.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, require, written_as_list};
use crate::objects::cube::{bit, dot};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Energy {
    weights: Vec<Vec<i64>>,
    visible_bias: Vec<i64>,
    hidden_bias: Vec<i64>,
}

/// The state with a 1 for each positive field, or `None` if a field is 0.
fn signs(mut fields: impl Iterator<Item = i128>) -> Option<usize> {
    fields.try_fold(0, |state, field| (field != 0).then_some(2 * state + usize::from(field > 0)))
}

impl Energy {
    /// Must pass before any other method is called.
    pub fn check_shape(&self, n: usize, m: usize) -> Result<(), Rejection> {
        let shaped = (self.visible_bias.len(), self.hidden_bias.len()) == (n, m)
            && self.weights.len() == m
            && self.weights.iter().all(|row| row.len() == n);
        require!(shaped, Malformed, "the energy needs {n} visible and {m} hidden units");
        Ok(())
    }

    /// The coordinates of Wx + c.
    fn hidden_fields(&self, x: usize) -> impl Iterator<Item = i128> {
        crate::pulse::beat();
        self.weights.iter().zip(&self.hidden_bias).map(move |(row, &c)| dot(row, x) + i128::from(c))
    }

    /// The hidden state of greatest energy with `x`, unless several tie.
    pub fn up(&self, x: usize) -> Option<usize> {
        signs(self.hidden_fields(x))
    }

    /// The visible state of greatest energy with `h`, unless several tie. It is the orthant of the
    /// zonoset's point hᵀW + b.
    pub fn down(&self, h: usize) -> Option<usize> {
        let m = self.weights.len();
        let sum = |i: usize| -> i128 {
            (0..m).map(|j| i128::from(self.weights[j][i]) * bit(m, h, j)).sum()
        };
        signs(self.visible_bias.iter().enumerate().map(|(i, &b)| sum(i) + i128::from(b)))
    }

    /// The orthants that the zonoset meets, if no point is on a coordinate hyperplane.
    pub fn code(&self) -> Option<BTreeSet<usize>> {
        (0..1 << self.weights.len()).map(|h| self.down(h)).collect()
    }

    /// The states x with down(up(x)) = x.
    pub fn reconstructed(&self) -> BTreeSet<usize> {
        let returns = |&x: &usize| self.up(x).and_then(|h| self.down(h)) == Some(x);
        (0..1 << self.visible_bias.len()).filter(returns).collect()
    }

    /// E(x,h).
    pub fn value(&self, x: usize, h: usize) -> i128 {
        let m = self.weights.len();
        let hidden = self.hidden_fields(x).enumerate().map(|(j, field)| field * bit(m, h, j));
        dot(&self.visible_bias, x) + hidden.sum::<i128>()
    }

    /// The states x at which max E(x,h) is greatest: the support of the limit of exp(tE).
    pub fn support(&self) -> BTreeSet<usize> {
        let best =
            |x| dot(&self.visible_bias, x) + self.hidden_fields(x).map(|f| f.max(0)).sum::<i128>();
        highest((0..1 << self.visible_bias.len()).map(best).collect())
    }
}

/// The positions of the greatest value.
pub fn highest(values: Vec<i128>) -> BTreeSet<usize> {
    let top = values.iter().max();
    (0..values.len()).filter(|&index| Some(&values[index]) == top).collect()
}

/// A joint state: the number of a visible state and that of a hidden state.
#[derive(Clone, Copy)]
pub struct Pair {
    pub x: usize,
    pub h: usize,
}
written_as_list!(Pair: x, h);
