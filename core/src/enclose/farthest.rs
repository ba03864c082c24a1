//! An upper bound on the divergence from every table of a few bits to the mixtures of a few products.
//!
//! The cells are boxes of tables. In one box, p log p is at most its chord, and the least cross entropy is at
//! most that to any of a few points of the model. What is left is a linear program.

use std::f64::consts::LN_2;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::envelope::{Envelope, PerState, STATES};
use super::pool::{Pool, cost};
use super::{OVERLAP, PLAIN_LEAF, ROUNDING, cut, place_of, x_log_x};
use crate::job::{Job, Pace, Timed, until};
use crate::limits;

/// The step that is followed by the binary places and the parameters of a point.
const POINT: i32 = 1;
/// The step for a leaf that is followed by a multiplier, a count, and the ages and weights of so many points.
const BOUNDED_LEAF: i32 = 2;
/// A multiplier is a whole multiple of one over this, in bits.
const MULTIPLIERS: f64 = 4096.0;
/// The weights of a leaf sum to about the first of these that will do.
const WEIGHTS: [f64; 4] = [3.0, 16.0, 256.0, 16384.0];
/// The random starts of EM for a table that seems too far.
const STARTS: usize = 12;
/// EM seldom gains more than this on the best point so far, in nats.
const HOPE: f64 = 0.05;
/// The most points that one cell tries.
const TRIES: usize = 24;

/// Bounds on each probability. The states past the last have 0.
#[derive(Clone)]
struct Tables {
    bits: usize,
    low: PerState,
    high: PerState,
}

impl Tables {
    fn whole(bits: usize) -> Self {
        let mut low = [0.0; STATES];
        low[0] = 1.0 / f64::from(1 << bits);
        Self { bits, low, high: std::array::from_fn(|x| f64::from(x < 1 << bits)) }
    }

    /// Keeps the part above a cut, and returns the part below.
    fn split(&mut self, cut: i32) -> Self {
        let (x, place) = place_of(cut);
        let mut below = self.clone();
        self.low[x] += place * (self.high[x] - self.low[x]);
        below.high[x] = self.low[x];
        below
    }

    /// Drops the tables that are not distributions or not in standard position, by the checker's own steps.
    /// Returns whether any are left.
    fn shrink(&mut self) -> bool {
        let size = 1 << self.bits;
        let neighbours = (1..self.bits).map(|i| (1 << (i - 1), 1 << i));
        for (larger, smaller) in (1..size).map(|x| (0, x)).chain(neighbours) {
            self.high[smaller] = self.high[smaller].min(self.high[larger]);
            self.low[larger] = self.low[larger].max(self.low[smaller]);
        }
        let spare = 1.0 - self.low.iter().sum::<f64>();
        let excess = self.high.iter().sum::<f64>() - 1.0;
        let mut is_left = true;
        for (low, high) in self.low.iter_mut().zip(&mut self.high).take(size) {
            (*low, *high) = (low.max(*high - excess), high.min(*low + spare));
            is_left &= *low - *high < OVERLAP;
            *high = high.max(*low);
        }
        is_left
    }
}

/// Tries to show that every distribution is within `goal` of a mixture of so many products. Returns the steps.
/// It fails if it meets a table that seems farther, or runs out of steps or of time.
pub fn ceiling(bits: usize, classes: usize, goal: f64, job: &Job) -> Option<Vec<i32>> {
    // Each task has the cuts that come before it, and its box.
    let (mut tasks, mut cuts) = (Vec::new(), Vec::new());
    let mut pending = vec![(Tables::whole(bits), 0)];
    while let Some((mut tables, depth)) = pending.pop() {
        let unshrunk = tables.clone();
        if depth == 1 << (bits - 1) || !tables.shrink() {
            tasks.push((std::mem::take(&mut cuts), unshrunk));
            continue;
        }
        let width = |&x: &usize| ((tables.high[x].sqrt() - tables.low[x].sqrt()) * 1e6) as u32;
        let x = (0..1 << bits).rev().max_by_key(width).unwrap_or(0);
        cuts.push(cut(x, tables.low[x], tables.high[x]));
        let below = tables.split(cuts[cuts.len() - 1]);
        pending.extend([(tables, depth + 1), (below, depth + 1)]);
    }

    let work = |task: usize, job: &Job| {
        let pool = Pool::new(bits, classes, task);
        let mut search = Search { goal: goal - ROUNDING, pool, steps: Vec::new(), points: 0 };
        let is_covered =
            dispatch!(Level::new(), _simd => search.cover(tasks[task].1.clone(), job))?;
        Ok(is_covered.then_some(search.steps))
    };
    let (mut all, mut failed) = (Vec::new(), false);
    let take = |task: usize, steps: Option<Vec<i32>>| {
        all.extend(tasks[task].0.iter().chain(steps.iter().flatten()));
        failed = steps.is_none() || all.len() > limits::CELL_STEPS;
        until(failed)
    };
    job.sweep("boxes", &format!("{goal:.12}"), tasks.len()).run(work, take).ok()?;
    (!failed).then_some(all)
}

struct Search {
    goal: f64,
    pool: Pool,
    steps: Vec<i32>,
    /// The number of points in the steps.
    points: usize,
}

/// The chords of p log p in a box: slopes · p + constant.
struct Chords {
    at_low: PerState,
    slopes: PerState,
    constant: f64,
}

impl Chords {
    fn new(Tables { low, high, .. }: &Tables) -> Self {
        let at_low = low.map(x_log_x);
        let slope = |x: usize| (x_log_x(high[x]) - at_low[x]) / (high[x] - low[x]).max(1e-14);
        let slopes = std::array::from_fn(slope);
        Self { at_low, slopes, constant: at_low.iter().sum::<f64>() - cost(&slopes, low) }
    }
}

impl Search {
    /// Cuts the box until every part reaches the goal. Returns whether that succeeded.
    #[inline(always)]
    fn cover(&mut self, root: Tables, job: &Job) -> Timed<bool> {
        let mut pace = Pace::new(job);
        // Each box has the worst table of its parent, which suggests a first point.
        let mut pending = vec![(root.high, root)];
        while let Some((hint, mut tables)) = pending.pop() {
            pace.spend(1 << 15)?;
            if self.steps.len() > limits::CELL_STEPS {
                return Ok(false);
            } else if !tables.shrink() {
                self.steps.push(PLAIN_LEAF);
                continue;
            }
            let chords = Chords::new(&tables);
            let Some(p) = self.close(&tables, &chords, &hint) else { continue };
            let Tables { low, high, bits } = tables;
            let error = |x: usize, at: f64| {
                chords.at_low[x] + chords.slopes[x] * (at - low[x]) - x_log_x(at)
            };
            let middle = |x: usize| (low[x] + high[x]) / 2.0;
            let errors = (0..1 << bits).map(|x| error(x, p[x]) + 0.05 * error(x, middle(x)));
            let (x, error) =
                errors.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            if error < ROUNDING {
                return Ok(false);
            }
            let step = cut(x, low[x], high[x]);
            self.steps.push(step);
            let below = tables.split(step);
            pending.extend([(p, tables), (p, below)]);
        }
        Ok(true)
    }

    /// Makes the box a leaf if some points reach the goal. Otherwise returns its worst table.
    #[inline(always)]
    fn close(&mut self, tables: &Tables, chords: &Chords, hint: &PerState) -> Option<PerState> {
        self.pool.tidy();
        let mut used = vec![self.pool.best(hint).0];
        let first = self.pool.points[used[0]].costs;
        let mut envelope = Envelope::new(tables.low, tables.high, &chords.slopes, first);
        loop {
            let (value, p) = envelope.solve();
            if value + chords.constant < self.goal {
                let closes = |sum| {
                    let whole = |(at, weight): (usize, f64)| (used[at], f64::round(weight * sum));
                    let weights = envelope.weights().map(whole).filter(|&(_, weight)| weight > 0.0);
                    self.leaf(tables, chords, &weights.collect_vec())
                };
                if WEIGHTS.into_iter().any(closes) {
                    return None;
                }
            }
            // A point helps only if its cross entropy from p is below this.
            let needed = self.goal - chords.constant - cost(&chords.slopes, &p);
            let (best, least) = self.pool.best(&p);
            let found = if least < needed {
                Some(best)
            } else {
                // If p itself seems too far, then no cut will help, and only a better point can.
                let entropy = -p.iter().copied().map(x_log_x).sum::<f64>();
                if least - entropy > self.goal {
                    self.pool.find(&p, needed, best, STARTS)
                } else if least - needed < HOPE {
                    // A point that only just helps would cost more steps than the cut that it saves.
                    let error = self.goal + entropy - needed;
                    self.pool.find(&p, needed - 0.3 * error, best, 0)
                } else {
                    None
                }
            };
            match found.filter(|index| used.len() < TRIES && !used.contains(index)) {
                Some(index) => {
                    envelope.add(&self.pool.points[index].costs);
                    used.push(index);
                }
                None => return Some(p),
            }
        }
    }

    /// Writes the leaf, if the points with these indices and whole weights reach the goal.
    fn leaf(&mut self, tables: &Tables, chords: &Chords, weights: &[(usize, f64)]) -> bool {
        let Tables { low, high, bits } = tables;
        let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
        let mut gains = chords.slopes;
        for &(index, weight) in weights {
            let costs = &self.pool.points[index].costs;
            gains.iter_mut().zip(costs).for_each(|(gain, cost)| *gain += cost * weight / total);
        }
        // The best multiplier is the gain of the state at which a greedy filling reaches the sum 1.
        let mut spare = 1.0 - low.iter().sum::<f64>();
        let mut order = (0..1 << bits).sorted_by(|&a: &usize, &b| gains[b].total_cmp(&gains[a]));
        let last = order.find(|&x| {
            spare -= high[x] - low[x];
            spare <= 0.0
        });
        let units = (gains[last.unwrap_or(0)] / LN_2 * MULTIPLIERS).round();
        let multiplier = units / MULTIPLIERS * LN_2;
        let most = |x: usize| {
            let gain = gains[x] - multiplier;
            gain * if gain > 0.0 { high[x] } else { low[x] }
        };
        let bound = chords.constant + multiplier + (0..1 << bits).map(most).sum::<f64>();
        if weights.is_empty() || bound >= self.goal || bound.is_nan() {
            return false;
        }

        for &(index, _) in weights {
            let point = &mut self.pool.points[index];
            if point.number.is_none() {
                point.number = Some(self.points);
                self.points += 1;
                self.steps.extend([POINT, point.places].iter().chain(&point.parameters));
            }
        }
        self.steps.extend([BOUNDED_LEAF, units as i32, weights.len() as i32]);
        for &(index, weight) in weights {
            let age = self.points - 1 - self.pool.points[index].number.unwrap_or_default();
            self.steps.extend([age as i32, weight as i32]);
        }
        true
    }
}
