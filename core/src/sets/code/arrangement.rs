//! The number of cells of an arrangement of affine hyperplanes, in exact arithmetic.

use itertools::Itertools;
use malachite::Natural;
use malachite::base::num::arithmetic::traits::BinomialCoefficient;

use crate::exact::Big;
use crate::job::{Job, Timed};
use crate::limits::CELLS;

/// Σ C(planes, i) over i ≤ dimension: the cells of a generic arrangement, and the most there can be.
pub(super) fn most_cells(planes: usize, dimension: usize) -> Big {
    let term = |i: usize| Natural::binomial_coefficient(Natural::from(planes), Natural::from(i));
    (0..=dimension.min(planes)).map(term).sum::<Natural>().into()
}

/// The most cells that hyperplanes through the origin can make.
pub(super) fn most_central_cells(planes: usize, dimension: usize) -> Big {
    match (planes, dimension) {
        (0, _) | (_, 0) => Big::from(1),
        _ => Big::from(2) * most_cells(planes - 1, dimension - 1),
    }
}

/// The number of open cells, unless there may be too many to count. A row is a normal and then a
/// constant. A row whose normal is 0 cuts nothing.
pub(super) fn cells(rows: &[Vec<Big>], dimension: usize, job: &Job) -> Timed<Option<u64>> {
    let countable = most_cells(rows.len(), dimension) <= CELLS;
    countable.then(|| count(rows.to_vec(), job)).transpose()
}

/// Each plane adds as many cells as the planes before it cut it into (Zaslavsky, 1975).
fn count(rows: Vec<Vec<Big>>, job: &Job) -> Timed<u64> {
    let monic = |row: Vec<Big>| {
        let lead = row[..row.len() - 1].iter().position(|entry| *entry != 0)?;
        Some((lead, row.iter().map(|entry| entry / &row[lead]).collect_vec()))
    };
    let planes = rows.into_iter().filter_map(monic).unique().collect_vec();
    job.check_time()?;
    let added = |(index, (lead, plane)): (usize, &(usize, Vec<Big>))| {
        let restrict = |(_, row): &(usize, Vec<Big>)| {
            let kept = (0..row.len()).filter(|i| i != lead);
            kept.map(|i| &row[i] - &row[*lead] * &plane[i]).collect_vec()
        };
        count(planes[..index].iter().map(restrict).collect(), job)
    };
    planes.iter().enumerate().map(added).chain([Ok(1)]).sum()
}
