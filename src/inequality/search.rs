//! The search for a point in the closure of a model that meets the given conditions and breaks the goal.
//!
//! Floats descend from random starts, at every scale of weights and on random parts of the boundary. Whatever comes
//! near a violation is rounded to simple fractions and tested exactly.

use std::cell::Cell;
use std::ops::Range;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::condition::{Rounded, Value};
use super::counterexample::Counterexample;
use super::{Condition, Problem, boundary};
use crate::exact::length;
use crate::job::{Generator, Job, generator, parallel};
use crate::membership::limit::{Limit, direction, rows};
use crate::model::log_sum;

/// So many starts run side by side.
const BATCH: usize = 20;
/// The moves of a descent, for each parameter. Large polynomials get fewer, up to this work in all.
const MOVES: usize = 40;
const WORK: usize = 500_000;
/// A start that does not descend tries so many points with the simplest parameters.
const DRAWS: usize = 100;
/// The sizes of the logarithms at a start.
const SCALES: [f64; 8] = [0.5, 0.5, 1.0, 2.0, 4.0, 10.0, 40.0, 150.0];
/// The greatest size of the logarithm of a parameter.
const LARGEST: f64 = 600.0;
/// A value of this share of its terms is clear of a tie.
pub(super) const CLEAR: f64 = 1e-3;
/// Floats cannot tell the sign of a value that is less than this share of its terms.
pub(super) const TIE: f64 = 1e-12;

/// What floats see at a point.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The least of the goals.
    pub goal: Value,
    /// The least relative value of a given condition.
    pub given: f64,
    /// Whether the point seems to meet the given conditions. A tie meets only one that is not strict.
    is_allowed: bool,
}

impl Reading {
    /// What a descent lowers. The absolute cost meets the given conditions first, and then finds the least slack.
    fn cost(self, is_absolute: bool) -> (u8, f64) {
        match (is_absolute, self.is_allowed) {
            (true, false) => (1, -self.given),
            (true, true) => (0, self.goal.absolute),
            (false, _) => (0, self.goal.relative.max(-self.given)),
        }
    }
}

pub(super) struct Search<'a> {
    pub problem: &'a Problem,
    goals: Vec<Rounded>,
    given: Vec<Rounded>,
    pub job: &'a Job<'a>,
    /// The least value of a goal at a point that seemed to meet the given conditions.
    pub least_slack: Option<f64>,
}

impl<'a> Search<'a> {
    pub fn new(problem: &'a Problem, job: &'a Job<'a>) -> Self {
        let [goals, given] =
            [&problem.goals, &problem.given].map(|own| own.iter().map(Rounded::of).collect());
        Self { problem, goals, given, job, least_slack: None }
    }

    pub fn run(&mut self, starts: Range<usize>) -> Option<Counterexample> {
        for first in starts.step_by(BATCH) {
            let (found, slacks): (Vec<_>, Vec<_>) =
                parallel::map(BATCH, |offset| self.attempt(first + offset)).into_iter().unzip();
            self.least_slack =
                slacks.into_iter().flatten().chain(self.least_slack).reduce(f64::min);
            // A point with finite parameters and short fractions is the easiest to quote.
            let n = self.problem.model.visible();
            let is_limit = |found: &Counterexample| direction(&found.limit.exponents, n).is_some();
            let cost = |found: &Counterexample| (is_limit(found), length(&found.parameters));
            let best = found.into_iter().flatten().min_by_key(cost);
            if best.is_some() || self.job.check_time().is_err() {
                return best;
            }
        }
        None
    }

    pub fn read(&self, limit: &Limit, theta: &[f64]) -> Reading {
        let entries = limit.logs(theta);
        let total = log_sum(&entries);
        let mut logs = vec![f64::NEG_INFINITY; 1 << self.problem.model.visible()];
        limit.states().zip(entries).for_each(|(x, entry)| logs[x] = entry - total);
        self.read_table(&logs)
    }

    /// `logs` are those of the probabilities.
    fn read_table(&self, logs: &[f64]) -> Reading {
        let goals = self.goals.iter().map(|goal| goal.at(logs));
        let given = self.given.iter().map(|given| given.at(logs).relative).collect_vec();
        let is_met =
            |(value, own): (&f64, &Condition)| *value > if own.is_strict { TIE } else { -TIE };
        Reading {
            is_allowed: given.iter().zip(&self.problem.given).all(is_met),
            goal: goals.min_by(|a, b| a.relative.total_cmp(&b.relative)).expect("there is a goal"),
            given: given.into_iter().fold(1.0, f64::min),
        }
    }

    /// The readings that one start can afford.
    fn affordable(&self) -> usize {
        let terms: usize = self
            .problem
            .goals
            .iter()
            .chain(&self.problem.given)
            .map(|own| own.polynomial.terms.len())
            .sum();
        1 + WORK / (10 * terms + (self.parameters() << self.problem.model.visible()))
    }

    fn parameters(&self) -> usize {
        rows(self.problem.model) * (self.problem.model.visible() + 1)
    }

    /// A counterexample, and the least slack on the way. The number of the start chooses its method.
    fn attempt(&self, start: usize) -> (Option<Counterexample>, Option<f64>) {
        let (model, random) = (self.problem.model, &mut generator(self.job.seed, start));
        let least = Cell::new(None::<f64>);
        let read = |limit: &Limit, theta: &[f64]| {
            let reading = self.read(limit, theta);
            if reading.is_allowed {
                let slack =
                    if reading.goal.relative.abs() < TIE { 0.0 } else { reading.goal.absolute };
                least.set(Some(least.get().map_or(slack, |least| least.min(slack))));
            }
            reading
        };
        let draw_limit = |random: &mut Generator| match start % 4 {
            0 | 1 => Limit::none(model),
            _ => boundary::of_subcubes(model, random),
        };
        let is_absolute = start % 2 == 1;
        let found = match start % 5 {
            // Ties, which strict goals and equations turn on, are common among the simplest points.
            0 => (0..DRAWS.min(self.affordable())).find_map(|_| {
                let (limit, theta) = (draw_limit(random), simple_logs(self.parameters(), random));
                read(&limit, &theta);
                self.exactly(&limit, &theta, 1, false)
            }),
            1 if is_absolute => {
                let limit = boundary::of_low_cost(
                    model,
                    |logs| self.read_table(logs).cost(true),
                    random,
                    self.job,
                );
                limit.and_then(|limit| self.descend(&limit, 0.0, true, &read, random))
            }
            _ => {
                let (limit, scale) =
                    (draw_limit(random), *SCALES.choose(random).expect("there are scales"));
                self.descend(&limit, scale, is_absolute, &read, random)
            }
        };
        (found, least.get())
    }

    /// Descends from logarithms of about this size.
    fn descend(
        &self,
        limit: &Limit,
        scale: f64,
        is_absolute: bool,
        read: &dyn Fn(&Limit, &[f64]) -> Reading,
        random: &mut Generator,
    ) -> Option<Counterexample> {
        let mut theta =
            (0..self.parameters()).map(|_| scale * random.random_range(-1.0..1.0)).collect_vec();
        let mut here = read(limit, &theta);
        if scale == 0.0
            && let Some(found) = self.exactly(limit, &theta, 1, false)
        {
            return Some(found);
        }
        for _ in 0..(MOVES * theta.len()).min(self.affordable()) {
            if here.goal.relative < -CLEAR && here.given > CLEAR {
                break;
            }
            let trial = moved(&theta, self.problem.model.visible(), scale.max(10.0), random);
            let there = read(limit, &trial);
            if there.cost(is_absolute) <= here.cost(is_absolute) {
                (theta, here) = (trial, there);
            }
        }
        // Rounding, or solving for one parameter, may reach a tie that the descent only came near.
        let rounded = |digits: i64| self.exactly(limit, &theta, digits, digits == 2);
        [0, 1, 2, 3, 4, 6, 9, 12, 15].into_iter().find_map(rounded)
    }
}

/// The logarithms of parameters that are 1, or now and then another of the simplest fractions.
fn simple_logs(count: usize, random: &mut Generator) -> Vec<f64> {
    let changed = random.random_range(0.0..0.7);
    let log = |_| match random.random_bool(changed) {
        true => {
            (f64::from(random.random_range(1..=4)) / f64::from(random.random_range(1..=4))).ln()
        }
        false => 0.0,
    };
    (0..count).map(log).collect()
}

/// Moves a few parameters by up to `most`. A row's coefficient may make up for the change of its odds.
fn moved(theta: &[f64], n: usize, most: f64, random: &mut Generator) -> Vec<f64> {
    let mut moved = theta.to_vec();
    // Steps of every size occur, and large ones most often.
    let size = most * 1e-6_f64.powf(random.random::<f64>().powi(2));
    for _ in 0..random.random_range(1..=3) {
        let (k, step) = (random.random_range(0..theta.len()), random.random_range(-size..size));
        moved[k] += step;
        if k % (n + 1) < n {
            moved[k - k % (n + 1) + n] -= step * f64::from(random.random_range(0..=2)) / 2.0;
        }
    }
    moved.iter().map(|log| log.clamp(-LARGEST, LARGEST)).collect()
}
