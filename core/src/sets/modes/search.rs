//! Many independent descents, each with its own symmetry group or start.

use std::str::FromStr;

use rand::RngExt;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::anneal::Run;
use super::landscape::{Peaks, Words};
use super::smooth::{GRID, Modes};
use super::ties::Entry;
use super::{hadamard, ties};
use crate::cube::StateSet;
use crate::error::{Error, Result};
use crate::job::{Batches, Generator, Job, generator, until};
use crate::model::{Rbm, RecordedRbm};
use crate::sets::code::Energy;

/// The strategies take turns in rounds of this many descents.
const ROUND: usize = 16;
/// The most work of one descent, which bounds what an interruption loses.
const LONGEST: u64 = 20_000_000_000;
/// The work of a task, once there are many.
const TASK: u64 = 1_000_000_000;

/// A way to search for a point with many modes, or for a large code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Strategy {
    /// Anneals all parameters freely.
    Anneal,
    /// Puts smaller solutions side by side, and adds one word for each spare hidden unit.
    Blocks,
    /// Anneals parameters that are invariant under a random abelian group of signed permutations.
    Symmetry,
    /// Anneals parameters that are invariant under the translations by a random linear code.
    LinearCode,
    /// Anneals from the rows of a Hadamard matrix of Sylvester or Paley type.
    Hadamard,
    /// Runs the exact search for supports on sets of even states. It finds only the strong modes of
    /// an RBM.
    Supports,
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        serde_json::from_value(text.into()).map_err(|cause| Error::Input(cause.to_string()))
    }
}

/// What is counted.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum Goal {
    /// The strict local maxima of the tropical table.
    Peaks,
    /// The words of the code. With a target, the code must have no other words.
    Code,
    /// The words of the target that the code has.
    Cover,
    /// The modes of an RBM. The energy is in steps of the grid.
    Modes,
    /// The modes of a mixture, with a row for each product.
    MixtureModes,
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub goal: Goal,
    /// If there is a target, only its states count, and other states may count against.
    pub target: Option<&'a StateSet>,
    /// The one strategy to use. With `None`, all take turns.
    pub strategy: Option<Strategy>,
    /// The work to spend, roughly in nanoseconds of one core.
    pub work: u64,
    pub job: &'a Job<'a>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    pub count: usize,
    #[serde(with = "RecordedRbm")]
    pub energy: Energy,
    pub strategy: Strategy,
}

/// A descent's result. A checkpoint leaves out its point, since the descent can be made again.
#[derive(Serialize, Deserialize)]
struct Ended {
    count: usize,
    index: usize,
    #[serde(skip)]
    found: Option<Found>,
}

/// The best of as many descents as the plan pays for, or the first to reach `ceiling`.
pub fn search(plan: Plan, n: usize, rows: usize, ceiling: usize) -> Option<Found> {
    // Shards must agree on the number of descents before they make any.
    let cost = |index| plan.draw(n, rows, index, &mut generator(plan.job.seed, index)).cost;
    let mean = (0..2 * ROUND).map(cost).sum::<u64>() / (2 * ROUND) as u64;
    let items = ROUND * plan.work.div_ceil(ROUND as u64 * mean) as usize;
    let batches = Batches { items, singles: 1024, size: (TASK / mean).max(1) as usize };

    let keep = |best: &mut Option<Ended>, ended: Option<Ended>| {
        let count = |best: &Option<Ended>| best.as_ref().map_or(0, |best| best.count);
        if count(&ended) > count(best) {
            *best = ended;
        }
        until(count(best) >= ceiling)
    };
    let batch = |task: usize, job: &Job| {
        let mut best = None;
        let mut indices = batches.range(task).take_while(|_| job.check_time().is_ok());
        let _ = indices.try_for_each(|index| {
            let found = Plan { job, ..plan }.descend(n, rows, ceiling, index);
            keep(&mut best, Some(Ended { count: found.count, index, found: Some(found) }))
        });
        Ok(best)
    };
    let inputs = (plan.goal, plan.target, plan.strategy, plan.work, ceiling);
    let label = format!("descents at ({n},{rows})");
    let mut best = None;
    let sweep = plan.job.sweep(&label, &inputs, batches.count());
    let _ = sweep.run(batch, |_, ended| keep(&mut best, ended));
    let Ended { index, found, .. } = best?;
    let job = &plan.job.untimed();
    found.or_else(|| Some(Plan { job, ..plan }.descend(n, rows, ceiling, index)))
}

/// The shape and the length of a descent.
struct Descent {
    strategy: Strategy,
    variables: Vec<Vec<Entry>>,
    /// Whether every parameter is free, and the count is all that guides the descent.
    plain: bool,
    steps: u64,
    cost: u64,
}

impl Plan<'_> {
    fn draw(self, n: usize, m: usize, index: usize, random: &mut Generator) -> Descent {
        use Strategy::{Anneal, Hadamard, LinearCode, Symmetry};
        let strategy = self.strategy.unwrap_or(match index % ROUND {
            0..4 => Anneal,
            4 => Hadamard,
            5..8 => LinearCode,
            _ => Symmetry,
        });
        // A mixture's products can be reordered, but have no negatives.
        let signed = self.goal != Goal::MixtureModes;
        let variables = match strategy {
            Symmetry => ties::abelian(n, m, signed, random),
            LinearCode => ties::linear_code(n, m, signed, random),
            _ => ties::none(n, m),
        };
        let step_cost = match self.goal {
            Goal::Peaks => 100 + ((n + m) << n) / 12,
            Goal::Code | Goal::Cover => 100 + (n << m),
            _ => 100 + ((2 * n + m) << n),
        } as u64;
        let plain = strategy == Anneal && !matches!(self.goal, Goal::Modes | Goal::MixtureModes);
        let wanted = (if plain { 80 } else { 20 } * variables.len().pow(2) + 1) as u64;
        let steps = wanted.min(1 + LONGEST.min(self.work / ROUND as u64) / step_cost);
        Descent { strategy, variables, plain, steps, cost: (steps + 20) * step_cost }
    }

    /// Makes descent number `index`, which depends only on the plan, the seed and that number.
    fn descend(self, n: usize, m: usize, ceiling: usize, index: usize) -> Found {
        use Strategy::{Anneal, Hadamard};
        let random = &mut generator(self.job.seed, index);
        let Descent { strategy, variables, plain, steps, .. } = self.draw(n, m, index, random);
        let smooth = matches!(self.goal, Goal::Modes | Goal::MixtureModes);
        // A wide range of small steps anneals best, and a narrow one finds the most symmetric points.
        let (unit, range) = match strategy {
            _ if smooth => (GRID / 2, 6 * GRID),
            Anneal => (1, random.random_range(12..=40)),
            _ => (1, random.random_range(3..=30)),
        };
        let mut start = Rbm::from_fn(n, m, |_, _| 0);
        if strategy == Hadamard {
            from_hadamard(&mut start, 2 * unit, random);
        } else {
            for variable in &variables {
                let value = random.random_range(-2 * unit..=2 * unit);
                for &(j, i, sign) in variable {
                    start.theta[j * (n + 1) + i] = sign * value;
                }
            }
        }

        let (coolest, spread) = if plain { (0.003, 1.0) } else { (0.01, 1.5) };
        let heat = coolest * random.random_range(0.0_f32..spread).exp();
        let steps = steps as usize;
        let run = Run { variables: &variables, start, range, steps, heat, ceiling: ceiling as i32 };
        let (count, point) = match self.goal {
            Goal::Peaks => run.anneal(&mut Peaks::new(n, m, self.target), random, self.job),
            Goal::Code => run.anneal(&mut Words::new(n, m, self.target, 1), random, self.job),
            Goal::Cover => run.anneal(&mut Words::new(n, m, self.target, 0), random, self.job),
            _ => {
                let softness = random.random_range(-5.0_f64..-1.0).exp();
                let mixture = self.goal == Goal::MixtureModes;
                run.anneal(&mut Modes::new(n, m, mixture, softness), random, self.job)
            }
        };

        let mut energy = point.map(|&entry| i64::from(entry)).on_bits();
        match self.goal {
            Goal::Peaks => energy = energy.reduced(),
            // Every coordinate is even, so subtracting 1 changes the sign only of a coordinate that
            // is 0.
            Goal::Code | Goal::Cover => {
                energy.theta[m * (n + 1)..][..n].iter_mut().for_each(|bias| *bias -= 1)
            }
            Goal::Modes => {}
            // The products are not units that switch, so each row changes on its own.
            Goal::MixtureModes => {
                energy = Rbm::from_fn(n, m, |j, i| {
                    let weight = |i: usize| i64::from(point.row(j)[i] + point.row(m)[i]);
                    match (j < m, i < n) {
                        (true, true) => 2 * weight(i),
                        (true, false) => weight(n) - (0..n).map(weight).sum::<i64>(),
                        (false, _) => 0,
                    }
                });
            }
        }
        Found { count: count.max(0) as usize, energy, strategy }
    }
}

/// Sets the weights to rows of a Hadamard matrix, the one of all ones last, with columns negated at random.
fn from_hadamard(start: &mut Rbm<i16>, scale: i16, random: &mut Generator) {
    let (n, m) = (start.visible, start.hidden);
    let mut matrices = hadamard::matrices(n.max(m));
    let mut rows = matrices.swap_remove(random.random_range(0..matrices.len()));
    rows[1..].shuffle(random);
    for i in 0..n {
        let sign = if random.random() { scale } else { -scale };
        for (j, row) in rows.iter().rev().take(m).enumerate() {
            start.theta[j * (n + 1) + i] = sign * row[i];
        }
    }
}
