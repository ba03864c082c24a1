//! The number of cells of an arrangement of affine hyperplanes, in exact arithmetic.

use malachite::Natural;
use malachite::base::num::arithmetic::traits::BinomialCoefficient;

use crate::chambers::Hyperplanes;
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
    if most_cells(rows.len(), dimension) > CELLS {
        return Ok(None);
    }
    let cells = Hyperplanes::new(rows).chambers(&job.unrecorded())?;
    Ok(u64::try_from(&cells).ok())
}
