//! Bounds on the least divergence to any RBM or mixture: a trained point above, and a floor below.

use std::f64::consts::LN_2;

use super::floor::{Floor, Lower};
use crate::enclose::nearest::{AXES, floor};
use crate::error::{Error, Result};
use crate::exact::{Big, Enclosure, decimal, float, outwards, probabilities};
use crate::job::Job;
use crate::learn::train::{Em, Plan, Point, Run, Trainer, fit};
use crate::limits;
use crate::model::{Data, Model, Table};

/// A fit uses at most so many hidden units or products, which its certificate can bear.
const FITTED_UNITS: usize = 32;
/// Branch and bound in floats cannot tell divergences apart that differ by less, in bits.
pub(crate) const RESOLUTION: f64 = 3e-10;
/// So many times may branch and bound find a better point than training did, and begin again.
const RESTARTS: usize = 20;
/// A tree that only has to refute membership may have so many numbers for each step.
const NUMBERS_PER_STEP: usize = 10;

/// The best point that training finds with about so many steps. It may have fewer units or products.
pub(crate) fn train(model: Model, table: &[Big], steps: u64, job: &Job) -> Result<(Model, Run)> {
    let (n, size) = (model.visible(), model.sizes().1.min(FITTED_UNITS));
    let model = model.resized(n, size);
    let work = (steps * 2000 / ((size as u64 + 1) << n) / n as u64) as usize;
    let plan = Plan {
        starts: (work / 50_000).clamp(2, 1000),
        iterations: (work / 2).clamp(100, 5000),
        ..Plan::new(Trainer::default_for(model))
    };
    let best = fit(model, &Data::from(&Table::of(table.into())), plan, job).best;
    Ok((model, best.ok_or(Error::OutOfTime)?))
}

/// The mixtures that are the same model, if branch and bound can search them.
pub(crate) fn as_searched(model: Model) -> Option<Model> {
    let (visible, components) = (model.visible(), model.products());
    let is_mixture = model.is_mixture() || components <= 2;
    let is_small = components <= limits::CELL_PRODUCTS && components * (visible + 1) <= AXES;
    (is_mixture && is_small).then_some(Model::Mixture { visible, components })
}

/// Bounds in bits on the divergence at a point, with so many decimal places. The checker decides if they hold.
pub(crate) fn bounds_at(run: &Run, places: u64) -> Enclosure {
    // Large parameters cancel, which costs digits.
    let slack = match &run.point {
        Point::Rbm(rbm) => 1e-10 + rbm.largest() * 1e-12,
        Point::Mixture(_) => 2e-11,
    };
    let bits = run.loss.max(0.0) / LN_2;
    outwards([(bits - slack).max(0.0), bits + slack].map(decimal), places)
}

/// A small bound from branch and bound, which may be 0, if that can run. It aims at a hundredth of what training reaches.
pub(crate) fn any_floor(model: Model, table: &[Big], steps: u64, job: &Job) -> Option<Lower> {
    let (mixtures, job) = (as_searched(model)?, &job.unrecorded());
    let (_, best) = train(mixtures, table, steps, job).ok()?;
    let goal = Some(best.loss / 100.0).filter(|&goal| goal > 10.0 * RESOLUTION)?;
    let room = limits::CELL_STEPS.min(NUMBERS_PER_STEP * steps as usize);
    let found = floor(&probabilities(table), mixtures.products(), goal, room, job);
    Some(Lower::new(decimal(found.level / LN_2), Floor::Cells(found.steps)))
}

pub(crate) struct Enclosed {
    pub best: Run,
    /// The upper bound, in bits.
    pub high: Big,
    pub lower: Lower,
    /// The number of cells of branch and bound, if it ran.
    pub cells: Option<usize>,
}

/// Tries to enclose the least divergence within `gap` bits.
pub(crate) fn enclose(model: Model, table: &[Big], gap: f64, job: &Job) -> Result<Enclosed> {
    // Every shard needs the same point.
    let (searched, alone) = (as_searched(model), &job.unrecorded());
    let (_, mut best) = train(searched.unwrap_or(model), table, 1_000_000, alone)?;
    let places = (3.0 - gap.log10().floor()).clamp(9.0, 13.0) as u64;
    let (mut lower, mut cells) = (Lower::zero(), None);
    for _ in 0..RESTARTS {
        let [_, high] = bounds_at(&best, places);
        let [_, goal] = outwards([0.into(), &high - decimal(0.99 * gap.max(RESOLUTION))], places);
        let Some(mixtures) = searched.filter(|_| goal > lower.bits) else { break };
        let nats = float(&goal) * LN_2;
        let found =
            floor(&probabilities(table), mixtures.products(), nats, limits::CELL_STEPS, job);
        let bits = if found.level == nats { goal } else { decimal(found.level / LN_2) };
        lower = lower.max(Lower::new(bits, Floor::Cells(found.steps)));
        cells = Some(found.cells);
        let em = Em::new(&Data::from(&Table::of(table.into())));
        let polished = found.nearer.map(|point| em.run_from(&point, Plan::new(Trainer::Em), alone));
        match polished.filter(|run| run.loss < best.loss - 1e-12) {
            Some(run) => best = run,
            None => break,
        }
    }
    job.check_whole()?;
    let [_, high] = bounds_at(&best, places);
    if &high - &lower.bits > gap {
        lower = lower.max(Lower::cheap(model, table, &job.with_grace()));
    }
    Ok(Enclosed { best, high, lower, cells })
}
