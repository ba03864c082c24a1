//! Exact linear algebra, in the rationals or modulo one large prime.

use std::fmt::Debug;

use itertools::Itertools;
use malachite::Integer;
use malachite::base::num::arithmetic::traits::{Mod, ModInverse};

use crate::exact::Big;

pub(super) trait Field: Clone + Debug + Ord + Send + Sync {
    const ZERO: Self;
    const ONE: Self;

    fn of(value: &Integer) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    /// Replaces each value, none of them 0, by its reciprocal.
    fn invert(values: &mut [Self]);

    fn reciprocal(&self) -> Self {
        let mut values = [self.clone()];
        Self::invert(&mut values);
        values[0].clone()
    }
}

impl Field for Big {
    const ZERO: Self = malachite::base::num::basic::traits::Zero::ZERO;
    const ONE: Self = malachite::base::num::basic::traits::One::ONE;

    fn of(value: &Integer) -> Self {
        value.into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn invert(values: &mut [Self]) {
        values.iter_mut().for_each(|value| *value = Self::ONE / &*value);
    }
}

/// A residue modulo [`Residue::PRIME`]. Integer vectors whose minors are all smaller than the prime
/// have the same dependencies as their residues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Residue(u64);

impl Residue {
    pub const PRIME: u64 = (1 << 61) - 1;

    /// For a value below twice the prime.
    fn reduced(value: u64) -> Self {
        Self(value.min(value.wrapping_sub(Self::PRIME)))
    }
}

impl Field for Residue {
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    fn of(value: &Integer) -> Self {
        Self(u64::try_from(&value.mod_op(Integer::from(Self::PRIME))).expect("a residue is small"))
    }

    fn plus(&self, other: &Self) -> Self {
        Self::reduced(self.0 + other.0)
    }

    fn minus(&self, other: &Self) -> Self {
        Self::reduced(self.0 + Self::PRIME - other.0)
    }

    fn times(&self, other: &Self) -> Self {
        // As 2⁶¹ is 1 modulo the prime, the high bits are added to the low ones.
        let product = u128::from(self.0) * u128::from(other.0);
        Self::reduced((product as u64 & Self::PRIME) + (product >> 61) as u64)
    }

    /// One inversion of the product serves all the values.
    fn invert(values: &mut [Self]) {
        let mut product = Self::ONE;
        let before = |value: &Self| {
            let next = product.times(value);
            std::mem::replace(&mut product, next)
        };
        let products = values.iter().map(before).collect_vec();
        let mut inverse = Self(product.0.mod_inverse(Self::PRIME).expect("no value is 0"));
        for (value, before) in values.iter_mut().zip(products).rev() {
            (*value, inverse) = (inverse.times(&before), inverse.times(value));
        }
    }
}

pub(super) fn dot<F: Field>(a: &[F], b: &[F]) -> F {
    a.iter().zip(b).fold(F::ZERO, |sum, (a, b)| sum.plus(&a.times(b)))
}

/// The place of the first entry that is not 0.
pub(super) fn lead<F: Field>(row: &[F]) -> Option<usize> {
    row.iter().position(|entry| *entry != F::ZERO)
}

/// Subtracts from `row` the multiple of `pivot` that makes it 0 at a place where the pivot is 1.
fn clear<F: Field>(row: &mut [F], pivot: &[F], place: usize) {
    let factor = row[place].clone();
    if factor != F::ZERO {
        row.iter_mut().zip(pivot).for_each(|(a, b)| *a = a.minus(&factor.times(b)));
    }
}

fn scale_to_one<F: Field>(row: &mut [F], place: usize) {
    let factor = row[place].reciprocal();
    row.iter_mut().for_each(|entry| *entry = entry.times(&factor));
}

/// The first basis among the rows. Each member's number comes with a column, and the rows keep all
/// their dependencies when they are cut down to those columns.
pub(super) fn basis<F: Field>(
    rows: impl IntoIterator<Item = Vec<F>>,
) -> impl Iterator<Item = (usize, usize)> {
    let mut echelon: Vec<(Vec<F>, usize)> = Vec::new();
    rows.into_iter().enumerate().filter_map(move |(number, mut row)| {
        crate::interrupt::heed();
        echelon.iter().for_each(|(pivot, column)| clear(&mut row, pivot, *column));
        let column = lead(&row)?;
        scale_to_one(&mut row, column);
        echelon.push((row, column));
        Some((number, column))
    })
}

/// The vectors at which one row of a square matrix is 1 and the others are 0, if it is regular.
pub(super) fn dual_basis<F: Field>(rows: &[Vec<F>]) -> Option<Vec<Vec<F>>> {
    let size = rows.len();
    // Gauss–Jordan elimination on the transpose, beside the identity.
    let augmented = |i: usize| {
        let unit = (0..size).map(|j| if i == j { F::ONE } else { F::ZERO });
        rows.iter().map(|row| row[i].clone()).chain(unit).collect_vec()
    };
    let mut matrix = (0..size).map(augmented).collect_vec();
    for column in 0..size {
        let found = (column..size).find(|&row| matrix[row][column] != F::ZERO)?;
        matrix.swap(column, found);
        let mut pivot = matrix[column].clone();
        scale_to_one(&mut pivot, column);
        matrix.iter_mut().for_each(|row| clear(row, &pivot, column));
        matrix[column] = pivot;
    }
    Some(matrix.into_iter().map(|mut row| row.split_off(size)).collect())
}

/// Σ wᵢ vᵢ vᵢᵀ, inverted. It is a scalar product of normals, which every symmetry of them keeps.
pub(super) fn invariant_form<'a, F: Field + 'a>(
    dimension: usize,
    weighted: impl Iterator<Item = (F, &'a [F])>,
) -> Option<Vec<Vec<F>>> {
    let mut sum = vec![vec![F::ZERO; dimension]; dimension];
    for (weight, normal) in weighted {
        for (row, entry) in sum.iter_mut().zip(normal).filter(|pair| *pair.1 != F::ZERO) {
            let factor = weight.times(entry);
            row.iter_mut()
                .zip(normal)
                .for_each(|(sum, other)| *sum = sum.plus(&factor.times(other)));
        }
    }
    dual_basis(&sum)
}
