//! An RBM's energy E(x,h) = hᵀWx + b·x + c·h with integer parameters: the witness of most properties.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::cube::{affine_values, bit, neighbours};
use crate::exact::gcd;
use crate::model::{Kind, Parameters, Rbm};

pub type Energy = Rbm<i64>;

/// A visible state, a hidden state and a multiplier.
pub type Term = (usize, usize, i64);

/// Where the joint state (x, h) has a 1 in (1,h)⊗(1,x), laid out as an [`Rbm`] is.
pub fn coordinates(n: usize, m: usize, x: usize, h: usize) -> impl Iterator<Item = usize> {
    // Reversed, the bits are in the order of the units; the bias comes last.
    let units = |size: usize, state: usize| {
        crate::cube::ones(((state << 1 | 1) as u64).reverse_bits() >> (63 - size))
    };
    units(m, h).flat_map(move |j| units(n, x).map(move |i| j * (n + 1) + i))
}

/// Whether Σ λ·E(x,h) = 0 for every energy.
pub fn is_identity(n: usize, m: usize, terms: impl IntoIterator<Item = Term>) -> bool {
    let mut sums = vec![0; (n + 1) * (m + 1)];
    for (x, h, times) in terms {
        coordinates(n, m, x, h).for_each(|at| sums[at] += times);
    }
    sums.iter().all(|&sum| sum == 0)
}

/// The positions of the greatest value.
pub fn highest(values: &[i64]) -> Vec<usize> {
    let top = values.iter().max();
    (0..values.len()).filter(|&at| Some(&values[at]) == top).collect()
}

impl Energy {
    /// The field of hidden unit j, or for j = `hidden` the visible term, at each visible state.
    pub fn fields(&self, j: usize) -> Vec<i64> {
        affine_values(&self.row(j)[..self.visible], self.row(j)[self.visible])
    }

    /// For each visible state, its best hidden state, unless there is a tie.
    pub fn up(&self) -> Vec<Option<usize>> {
        let mut best = vec![Some(0); 1 << self.visible];
        for j in 0..self.hidden {
            for (state, field) in best.iter_mut().zip(self.fields(j)) {
                *state = state.filter(|_| field != 0).map(|h| 2 * h + usize::from(field > 0));
            }
        }
        best
    }

    /// For each hidden state, its best visible state, unless there is a tie.
    pub fn down(&self) -> Vec<Option<usize>> {
        self.transposed().up()
    }

    /// The orthants that the zonoset meets, if no point is on a coordinate hyperplane.
    pub fn code(&self) -> Option<Vec<usize>> {
        let mut code: Vec<usize> = self.down().into_iter().collect::<Option<_>>()?;
        code.sort_unstable();
        code.dedup();
        Some(code)
    }

    /// The pairs (x, h) in which each state is the unique best for the other, by ascending x.
    pub fn fixed_points(&self) -> Vec<(usize, usize)> {
        let down = self.down();
        let pairs = self.up().into_iter().enumerate().filter_map(|(x, h)| Some((x, h?)));
        pairs.filter(|&(x, h)| down[h] == Some(x)).collect()
    }

    /// The tropical table: max E(x,h) over h.
    pub fn heights(&self) -> Vec<i64> {
        let mut heights = self.fields(self.hidden);
        for j in 0..self.hidden {
            heights.iter_mut().zip(self.fields(j)).for_each(|(sum, field)| *sum += field.max(0));
        }
        heights
    }

    /// The strict local maxima of the tropical table, which become strong modes as E is scaled up.
    pub fn peaks(&self) -> Vec<usize> {
        let heights = self.heights();
        let is_peak = |&x: &usize| neighbours(self.visible, x).all(|y| heights[x] > heights[y]);
        (0..heights.len()).filter(is_peak).collect()
    }

    /// The energy without its constant term, divided by the common factor of its parameters.
    pub fn reduced(mut self) -> Self {
        self.theta[(self.visible + 1) * (self.hidden + 1) - 1] = 0;
        let divisor = gcd(self.theta.iter().copied()).max(1);
        self.map(|entry| entry / divisor)
    }

    /// The energy of the two RBMs side by side (Montúfar and Morton, Observation 42).
    pub fn beside(&self, other: &Self) -> Self {
        let (n, m) = (self.visible + other.visible, self.hidden + other.hidden);
        // A block's units begin at row `top` and at column `left`. The blocks share the row and the
        // column of the biases, which come last.
        let own_index = |at: usize, start: usize, size: usize, bias: usize| {
            if at == bias { Some(size) } else { at.checked_sub(start).filter(|&at| at < size) }
        };
        let entry = |block: &Self, j: usize, i: usize, (top, left): (usize, usize)| {
            let row = block.row(own_index(j, top, block.hidden, m)?);
            Some(row[own_index(i, left, block.visible, n)?])
        };
        let corner = (self.hidden, self.visible);
        Self::from_fn(n, m, |j, i| {
            entry(self, j, i, (0, 0)).or(entry(other, j, i, corner)).unwrap_or(0)
        })
    }

    /// Adds a hidden unit, whose field is `strength` at `word` and falls by `strength` with each
    /// step away from `word`.
    pub fn with_unit(&self, word: usize, strength: i64) -> Self {
        let n = self.visible;
        let mut theta = self.theta.clone();
        let weights = (0..n).map(|i| strength * (2 * bit(n, word, i) - 1));
        let bias = strength * (1 - i64::from(word.count_ones()));
        let at = self.hidden * (n + 1);
        theta.splice(at..at, weights.chain([bias]));
        Self { visible: n, hidden: self.hidden + 1, theta }
    }

    /// Adds hidden units that are always off, until there are `hidden` in all.
    pub fn padded(&self, hidden: usize) -> Self {
        let idle = hidden - self.hidden;
        self.beside(&Self::from_fn(0, idle, |j, _| -i64::from(j < idle)))
    }

    /// A strict upper bound on the absolute value of every coordinate of the zonoset.
    pub fn reach(&self) -> i64 {
        let column = |i: usize| (0..=self.hidden).map(|j| self.row(j)[i].abs()).sum();
        1 + (0..self.visible).map(column).max().unwrap_or(0)
    }

    /// As additive parameters. Witnesses are far below 2⁵³, so the floats are exact.
    pub fn parameters(&self) -> Parameters {
        Parameters(Kind::Additive(self.map(|&entry| entry as f64)))
    }
}

/// As certificates hold parameters.
impl<T: Clone + Serialize> Serialize for Rbm<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (n, m) = (self.visible, self.hidden);
        let weights: Vec<_> = (0..m).map(|j| &self.row(j)[..n]).collect();
        let hidden_bias: Vec<_> = (0..m).map(|j| &self.row(j)[n]).collect();
        let mut fields = serializer.serialize_struct("Rbm", 3)?;
        fields.serialize_field("weights", &weights)?;
        fields.serialize_field("visible_bias", &self.row(m)[..n])?;
        fields.serialize_field("hidden_bias", &hidden_bias)?;
        fields.end()
    }
}
