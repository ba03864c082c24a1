//! Proves a lower bound on the divergence from the singular values σ₁ ≥ σ₂ ≥ … of a flattening.
//!
//! A mixture q of k products has flattenings of rank at most k, so Σ|p − q| ≥ δ = Σ_{i>k} σᵢ. By Pinsker's
//! inequality the divergence is then at least δ²/2 nats.
//!
//! See "Singular values" in `docs/certificates-of-divergences.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::fast::fixed::{LOG2_E_BOUNDS, to_rational};
use crate::format::number::{is_at_most, non_negative};
use crate::format::{Rejection, limits, require};
use crate::objects::Table;
use crate::objects::table::{axes, restrict};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    /// The bits, counted from 1, that index the rows.
    bits: Vec<usize>,
    /// Multiples of the first few left singular vectors, roughly.
    vectors: Vec<Vec<i64>>,
    /// Lower bounds on as many singular values, for the normalised table.
    values: Vec<String>,
}

impl Evidence {
    pub fn floor(&self, table: &Table, products: usize) -> Result<BigRational, Rejection> {
        let axes = axes(table.n, &self.bits)?;
        limits::check(
            "the number of bits that index the rows",
            axes.len(),
            1..=limits::POINT_BITS / 2,
        )?;
        let (rows, count) = (1 << axes.len(), self.values.len());
        let fits = self.vectors.len() == count && self.vectors.iter().all(|u| u.len() == rows);
        require!(fits && count <= rows, Malformed, "each value needs a vector of {rows} entries");
        let mut matrix = vec![Vec::new(); rows];
        for (x, entry) in table.entries.iter().enumerate() {
            matrix[restrict(table.n, x, &axes)].push(entry);
        }
        let vectors: Vec<Vec<BigInt>> =
            self.vectors.iter().map(|u| u.iter().map(|&entry| entry.into()).collect()).collect();
        let image = |u: &Vec<BigInt>| -> Vec<BigInt> {
            crate::pulse::beat();
            let entry = |column: usize| u.iter().zip(&matrix).map(|(a, row)| a * row[column]).sum();
            (0..matrix[0].len()).map(entry).collect()
        };
        let images: Vec<_> = vectors.iter().map(image).collect();
        let (before, after) = (gram(&vectors), gram(&images));

        // If the matrix stretches every vector in the span of the first i by at least s, then σᵢ ≥ s.
        let values = non_negative(&self.values, "the list of singular values")?;
        for (i, value) in (1..).zip(&values) {
            let ([shortest, longest], [least, _]) = (gershgorin(&before, i), gershgorin(&after, i));
            require!(shortest > BigInt::ZERO, WrongRefutation, "the vectors may be dependent");
            let stretch = BigRational::new(least, longest * table.total().pow(2));
            let holds = is_at_most(&(value * value), &stretch);
            require!(holds, WrongRefutation, "singular value {i} may be below {value}");
        }
        let delta: BigRational = values.iter().skip(products).sum();
        Ok(&delta * &delta * to_rational(LOG2_E_BOUNDS[0] / 2))
    }
}

/// The inner products of all pairs.
fn gram(vectors: &[Vec<BigInt>]) -> Vec<Vec<BigInt>> {
    let row = |u: &Vec<BigInt>| {
        crate::pulse::beat();
        vectors.iter().map(|v| u.iter().zip(v).map(|(a, b)| a * b).sum()).collect()
    };
    vectors.iter().map(row).collect()
}

/// Bounds on the eigenvalues of the first `size` rows and columns of a symmetric matrix.
fn gershgorin(matrix: &[Vec<BigInt>], size: usize) -> [BigInt; 2] {
    let radius = |i: usize| -> BigInt {
        (0..size).filter(|&j| j != i).map(|j| BigInt::from(matrix[i][j].magnitude().clone())).sum()
    };
    let least = (0..size).map(|i| &matrix[i][i] - radius(i)).min();
    let most = (0..size).map(|i| &matrix[i][i] + radius(i)).max();
    [least, most].map(Option::unwrap_or_default)
}
