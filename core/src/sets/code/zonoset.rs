//! The zonoset {hᵀW + b} of an RBM, and the arrangement that matches it.

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Abs;
use serde::Serialize;

use super::arrangement::{cells, most_cells};
use crate::exact::{Big, Rational, decimal, logarithm};
use crate::job::{Job, Timed};
use crate::model::{Exact, Parameters, Rbm, Semiring, Tropical};

/// The points hᵀW + b, by ascending hidden state h, and the orthants that they lie in.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Zonoset {
    /// The points hᵀW + b of the zonoset, by ascending hidden state h.
    pub points: Vec<Vec<Rational>>,
    /// The signs of each point of the zonoset: 1 for positive, 0 for negative, and `*` for a
    /// coordinate that is 0.
    pub orthants: Vec<String>,
    /// The open orthants that the zonoset meets, in ascending order.
    pub code: Vec<String>,
    /// The ℓ₁ norm of each point of the zonoset.
    pub norms: Vec<Rational>,
    /// Whether all points have the same ℓ₁ norm, as Theorem 23 of Montúfar and Morton asks.
    pub equal_norms: bool,
    /// For each visible unit, the hyperplane a·h + b = 0 around the hidden cube {0,1}ᵐ, as a and then b.
    pub arrangement: Vec<Vec<Rational>>,
    /// The number of cells of the visible units' hyperplane arrangement. It is missing if there may
    /// be too many to count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<u64>,
    /// The most cells that an arrangement of n hyperplanes in ℝᵐ can have.
    pub cells_bound: Rational,
}

/// An RBM's parameters for {0,1} states, as exactly as they were given.
pub(super) struct Weights {
    pub additive: Rbm<Big>,
    /// If the parameters were given in multiplicative form, `additive` holds their rounded
    /// logarithms.
    pub multiplicative: Option<Rbm<Big>>,
}

impl Weights {
    pub fn of(parameters: &Parameters) -> Option<Self> {
        let multiplicative = parameters.exact_rbm();
        let logs = multiplicative.as_ref().map(|rbm| rbm.map(|entry| decimal(logarithm(entry))));
        Some(Self { additive: logs.or_else(|| parameters.additive())?, multiplicative })
    }

    pub fn transposed(&self) -> Self {
        let multiplicative = self.multiplicative.as_ref().map(Rbm::transposed);
        Self { additive: self.additive.transposed(), multiplicative }
    }

    /// Each hidden unit's weights and bias.
    pub fn planes(&self) -> Vec<Vec<Big>> {
        (0..self.additive.hidden).map(|j| self.additive.row(j).to_vec()).collect()
    }

    /// For each visible state, the exact signs of the hidden units' fields.
    pub fn signs(&self) -> Vec<String> {
        let (n, m) = (self.additive.visible, self.additive.hidden);
        let mut signs = vec![String::new(); 1 << n];
        for j in 0..m {
            crate::interrupt::heed();
            let (fields, level) = match &self.multiplicative {
                Some(rbm) => (rbm.row_table::<Exact>(j), Exact::one()),
                None => (self.additive.row_table::<Tropical>(j), Tropical::one()),
            };
            for (signs, field) in signs.iter_mut().zip(fields) {
                signs.push(['0', '*', '1'][(field.cmp(&level) as i8 + 1) as usize]);
            }
        }
        signs
    }
}

/// The sign vectors that have no tie, once each.
pub(super) fn open(signs: &[String]) -> Vec<String> {
    signs.iter().filter(|signs| !signs.contains('*')).sorted().dedup().cloned().collect()
}

impl Zonoset {
    /// The zonoset of an RBM, and whether nothing in it was rounded.
    #[doc(hidden)]
    pub fn of(parameters: &Parameters, job: &Job) -> Timed<(Self, bool)> {
        let down = Weights::of(parameters).expect("the question was validated").transposed();
        let planes = down.planes();
        let m = down.additive.visible;
        let columns =
            (0..planes.len()).map(|i| down.additive.row_table::<Tropical>(i)).collect_vec();
        let point = |h: usize| columns.iter().map(|column| Rational(column[h].clone())).collect();
        let norm = |h: usize| Rational(columns.iter().map(|column| (&column[h]).abs()).sum());
        let orthants = down.signs();
        let norms = (0..1 << m).map(norm).collect_vec();
        let equal_norms = match &down.multiplicative {
            Some(rbm) => {
                let odds = (0..rbm.hidden).map(|i| rbm.row_table::<Exact>(i)).collect_vec();
                let size = |odds: &Big| odds.clone().max(Big::from(1) / odds);
                let exp_norm =
                    |h: usize| odds.iter().map(|column| size(&column[h])).product::<Big>();
                (0..1 << m).map(exp_norm).all_equal()
            }
            None => norms.iter().all_equal(),
        };
        let rationals = |plane: Vec<Big>| plane.into_iter().map(Rational).collect();
        let zonoset = Self {
            points: (0..1 << m).map(point).collect(),
            code: open(&orthants),
            orthants,
            equal_norms,
            norms,
            cells: cells(&planes, m, job)?,
            cells_bound: Rational(most_cells(planes.len(), m)),
            arrangement: planes.into_iter().map(rationals).collect(),
        };
        Ok((zonoset, down.multiplicative.is_none()))
    }
}
