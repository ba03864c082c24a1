//! Central arrangements over a field, and their restrictions to a plane.

use std::fmt::Debug;

use itertools::Itertools;

use super::field::{Field, lead};

/// What is kept with each plane besides its normal.
pub(super) trait Label<F>: Clone + Debug + Send + Sync {
    /// The label after the normal is divided by `factor`.
    fn rescaled(&self, factor: &F) -> Self;
    /// Takes in the label of a plane that has come to coincide with this one.
    fn absorb(&mut self, other: &Self);
}

impl<F> Label<F> for () {
    fn rescaled(&self, _: &F) {}
    fn absorb(&mut self, (): &Self) {}
}

/// Distinct planes through the origin. The normals are sorted, and each begins with a 1.
#[derive(Clone, Debug)]
pub(super) struct Central<F, L = ()> {
    pub dimension: usize,
    pub entries: Vec<F>,
    pub labels: Vec<L>,
}

impl<F: Field, L: Label<F>> Central<F, L> {
    /// From normals that are not 0, one after another. The dimension is at least 1.
    pub fn new(dimension: usize, mut entries: Vec<F>, labels: &[L]) -> Self {
        let first = |row: &[F]| row[lead(row).expect("no normal is 0")].clone();
        let factors = entries.chunks(dimension).map(first).collect_vec();
        let mut reciprocals = factors.clone();
        F::invert(&mut reciprocals);
        for (row, reciprocal) in entries.chunks_mut(dimension).zip(&reciprocals) {
            row.iter_mut().for_each(|entry| *entry = entry.times(reciprocal));
        }

        let mut rows = entries.chunks(dimension).zip(0..).collect_vec();
        rows.sort_unstable();
        let (entries, distinct) = (Vec::with_capacity(entries.len()), Vec::new());
        let mut planes = Self { dimension, entries, labels: distinct };
        for (row, at) in rows {
            let label = labels[at].rescaled(&factors[at]);
            match planes.labels.last_mut() {
                Some(last) if planes.entries.ends_with(row) => last.absorb(&label),
                _ => {
                    planes.entries.extend_from_slice(row);
                    planes.labels.push(label);
                }
            }
        }
        planes
    }

    pub fn len(&self) -> usize {
        self.labels.len()
    }

    pub fn normal(&self, plane: usize) -> &[F] {
        &self.entries[plane * self.dimension..][..self.dimension]
    }

    /// What the first `count` planes, other than `plane`, make on `plane`.
    pub fn restricted(&self, plane: usize, count: usize) -> Self {
        let pivot = self.normal(plane);
        let dropped = lead(pivot).expect("no normal is 0");
        let others = || (0..count).filter(|&other| other != plane);
        let mut entries = Vec::with_capacity(count * (self.dimension - 1));
        for row in others().map(|other| self.normal(other)) {
            entries.extend_from_slice(&row[..dropped]);
            let rest = row.iter().zip(pivot).skip(dropped + 1);
            entries.extend(rest.map(|(a, b)| a.minus(&row[dropped].times(b))));
        }
        let labels = others().map(|other| self.labels[other].clone()).collect_vec();
        Self::new(self.dimension - 1, entries, &labels)
    }
}
