//! The dimension of a fitted model, and the degrees of freedom that it leaves.

use malachite::base::num::arithmetic::traits::Pow;

use crate::ask::Status;
use crate::ask::prelude::*;
use crate::dimension::{blocks, levels};
use crate::question::dimension::DimensionQuestion;

/// A fit works out a dimension only if the Jacobian has at most so many entries, which takes milliseconds.
const QUICK_JACOBIAN: usize = 1 << 16;
/// With more levels than two, a fit works out a dimension only for at most so many parameters.
const QUICK_PARAMETERS: usize = 1000;

/// The dimension of the model, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Freedom {
    /// The number of free parameters.
    pub parameter_count: usize,
    /// The model's dimension. If it is below the number of parameters, those are not identifiable.
    pub dimension: usize,
    /// How the dimension is known: `proved` by the checker, `cited` from a theorem, `exhaustive` if an exact rank
    /// meets an upper bound, `numerical` for a rank at a random point, or `unknown` for a count of parameters.
    pub dimension_status: Status,
    /// The same in words.
    pub dimension_source: String,
    /// The number of cells, less 1, less the dimension.
    pub degrees_of_freedom: Count,
}

/// A whole number, which JSON holds as a string of digits if it is huge.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Count {
    /// Below 2⁶⁴.
    Small(u64),
    /// Any other.
    Huge(Rational),
}

impl Freedom {
    pub(super) fn of(model: Model, levels: &[usize], job: &Job) -> Self {
        let counts = levels.iter().copied().counts().into_iter();
        let power = |(count, times): (usize, usize)| Big::from(count).pow(times as u64);
        let cells: Big = counts.map(power).product();
        let parameter_count = levels::parameters(levels, blocks(model));
        let expected =
            usize::try_from(&cells).map_or(parameter_count, |cells| parameter_count.min(cells - 1));
        let (dimension, dimension_status, source) = match levels.iter().all(|&count| count == 2) {
            true => of_bits(model, expected, job),
            false => of_levels(levels, blocks(model), expected),
        };
        let left = cells - Big::from(dimension + 1);
        Self {
            parameter_count,
            dimension,
            dimension_status,
            dimension_source: source.into(),
            degrees_of_freedom: u64::try_from(&left)
                .map_or(Count::Huge(Rational(left)), Count::Small),
        }
    }
}

fn of_bits(model: Model, expected: usize, job: &Job) -> (usize, Status, &'static str) {
    let n = model.visible();
    let is_quick = n <= 16 && (expected + 1) << n <= QUICK_JACOBIAN && model.sizes().1 <= 1 << n;
    let asked = is_quick.then(|| DimensionQuestion::new(model).ask_in(&job.unrecorded().untimed()));
    match asked {
        Some(Ok(Outcome { status: Status::Proved, finding, .. })) => {
            (finding.dimension, Status::Proved, "proved, as by `dim`")
        }
        _ if model.is_mixture() => {
            let dimension = expected - usize::from(model == crate::dimension::DEFECTIVE);
            (
                dimension,
                Status::Cited,
                "by the theorem of Catalisano, Geramita and Gimigliano, 2011",
            )
        }
        _ => (expected, Status::Cited, "by the theorem of Montúfar and Morton, 2017"),
    }
}

fn of_levels(levels: &[usize], classes: usize, expected: usize) -> (usize, Status, &'static str) {
    if levels::parameters(levels, classes) > QUICK_PARAMETERS {
        return (expected, Status::Unknown, "by counting parameters, so it may be too high");
    }
    match levels::generic_rank(levels, classes) {
        rank if rank == levels::ceiling(levels, classes) => (
            rank,
            Status::Exhaustive,
            "by an exact rank of the Jacobian, which meets an upper bound",
        ),
        rank => (rank, Status::Numerical, "by the rank of the Jacobian at a random point"),
    }
}
