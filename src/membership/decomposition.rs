//! Explicit decompositions of the members of RBM₃,₂.
//!
//! A determinant is linear in each entry. So if the two slices along an axis have determinants of
//! one sign, lowering the same corner of each leaves two non-negative matrices of rank one. The excess
//! that was taken off is a third product, which gives a mixture. If the lowered corners are positive,
//! multiplying by 1 plus a product on those corners also restores the table, which gives an RBM.

use std::array::from_fn;

use serde::Serialize;

use super::{Verdict, slice};
use crate::exact::{Big, Rational};
use crate::model::Table;

/// A table written as non-negative rational products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Decomposition {
    /// A sum of products.
    Mixture(Vec<Product>),
    /// The entrywise product of sums of two products, one for each hidden unit.
    Hadamard(Vec<Vec<Product>>),
}

/// A multiple of a product distribution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Product {
    /// The factor by which the product distribution is multiplied.
    pub weight: Rational,
    /// For each bit, the probabilities of 0 and of 1.
    pub factors: Vec<[Rational; 2]>,
}

/// Decomposes a member. The result is a Hadamard product if one is wanted and some corner allows it.
pub(crate) fn decompose(table: &Table, verdict: Verdict, hadamard: bool) -> Option<Decomposition> {
    // Lowering a diagonal corner removes a positive determinant, and another corner a negative one.
    let corners = |set: usize| if set.is_multiple_of(2) { [3, 0] } else { [1, 2] };
    let sets = (0..6).filter(|&set| verdict.sets()[set]);
    let splits: Vec<Split> = sets
        .flat_map(|set| corners(set).map(|corner| Split::new(table, set / 2, corner)))
        .collect();
    let as_hadamard = if hadamard { splits.iter().find_map(Split::hadamard) } else { None };
    as_hadamard.or_else(|| splits.first().map(Split::mixture))
}

/// The slices along `axis`, as matrices of rank at most one plus an excess at `corner`.
struct Split {
    axis: usize,
    corner: usize,
    rank_one: [[Big; 4]; 2],
    excess: [Big; 2],
}

impl Split {
    fn new(table: &Table, axis: usize, corner: usize) -> Self {
        let slices: [_; 2] = from_fn(|value| slice(table, 2 * axis + value));
        let rank_one = slices.map(|entries| {
            let mut lowered = entries.map(Big::clone);
            // If the opposite entry is zero, then by its sign the determinant is zero already.
            if *entries[corner ^ 3] != 0 {
                lowered[corner] = entries[corner ^ 1] * entries[corner ^ 2] / entries[corner ^ 3];
            }
            lowered
        });
        let excess = from_fn(|value| slices[value][corner] - &rank_one[value][corner]);
        Self { axis, corner, rank_one, excess }
    }

    fn mixture(&self) -> Decomposition {
        Decomposition::Mixture(self.slices().chain(self.at_corner(self.excess.clone())).collect())
    }

    fn hadamard(&self) -> Option<Decomposition> {
        let ratio = |value: usize| match (&self.excess[value], &self.rank_one[value][self.corner]) {
            (excess, _) if *excess == 0 => Some(Big::from(0)),
            (excess, left) => (*left != 0).then(|| excess / left),
        };
        let ones = self.product(Big::from(8), from_fn(|_| from_fn(|_| Big::from(1))));
        let second = ones.into_iter().chain(self.at_corner([ratio(0)?, ratio(1)?]));
        Some(Decomposition::Hadamard(vec![self.slices().collect(), second.collect()]))
    }

    /// A matrix of rank one is its total times the product of its margins.
    fn slices(&self) -> impl Iterator<Item = Product> {
        self.rank_one.iter().enumerate().filter_map(|(value, [a, b, c, d])| {
            self.product(a + b + c + d, [unit(value), [a + b, c + d], [a + c, b + d]])
        })
    }

    fn at_corner(&self, along: [Big; 2]) -> Option<Product> {
        self.product(&along[0] + &along[1], [along, unit(self.corner / 2), unit(self.corner % 2)])
    }

    /// The product with these margins along the axis, the rows and the columns, unless its weight is 0.
    fn product(&self, weight: Big, mut margins: [[Big; 2]; 3]) -> Option<Product> {
        margins[..=self.axis].rotate_left(1);
        let normalise = |[a, b]: &[Big; 2]| [a, b].map(|entry| Rational(entry / (a + b)));
        (weight != 0).then(|| Product {
            weight: Rational(weight),
            factors: margins.iter().map(normalise).collect(),
        })
    }
}

fn unit(index: usize) -> [Big; 2] {
    from_fn(|i| Big::from(u8::from(i == index)))
}
