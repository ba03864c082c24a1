//! The points of the model that a search for the greatest divergence has found, and the search for more.

use rand::RngExt;

use super::envelope::{PerState, STATES};
use crate::cube::bit;
use crate::job::{Generator, Job, generator};
use crate::learn::classes::{Classes, Descent, Patterns};
use crate::model::Mixture;

/// The parameters of a point have the first of these numbers of binary places that will do.
const PLACES: [i32; 5] = [3, 6, 9, 13, 24];
/// The checker keeps each parameter this far from 0 and 1, so that every state has a positive probability.
const EDGE: f64 = 1.0 / (1 << 24) as f64;
/// Older points are forgotten, unless they have been used since.
const KEPT: usize = 384;

#[derive(Clone)]
pub struct Point {
    pub places: i32,
    /// For each class, the mean of each bit and then its weight, in units of the last place.
    pub parameters: Vec<i32>,
    /// −log q of each state.
    pub costs: PerState,
    /// Its place among the points of the certificate, once it is there.
    pub number: Option<usize>,
    last_used: usize,
}

pub struct Pool {
    bits: usize,
    classes: usize,
    patterns: Patterns,
    random: Generator,
    pub points: Vec<Point>,
    clock: usize,
}

#[inline(always)]
pub fn cost(costs: &PerState, p: &PerState) -> f64 {
    let mut sums = [0.0; 8];
    (0..STATES).for_each(|x| sums[x % 8] += costs[x] * p[x]);
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

impl Pool {
    pub fn new(bits: usize, classes: usize, task: usize) -> Self {
        let rows = (0..1 << bits).map(|x| (0..bits).map(move |i| bit(bits, x, i) as u8));
        let patterns = Patterns::new(&vec![2; bits], rows, vec![0.0; 1 << bits]);
        let random = generator(0, task);
        let mut pool = Self { bits, classes, patterns, random, points: Vec::new(), clock: 0 };
        let uniform =
            Mixture { weights: vec![1.0; classes], means: vec![vec![0.5; bits]; classes] };
        pool.points.push(pool.rounded(&uniform, 1));
        pool
    }

    /// Begins a new cell. Until the next, each point keeps its index.
    pub fn tidy(&mut self) {
        self.clock += 1;
        if self.points.len() > KEPT {
            self.points.sort_by_key(|point| std::cmp::Reverse(point.last_used));
            self.points.truncate(KEPT * 3 / 4);
        }
    }

    /// The index of the point with the least cross entropy from p, and that cross entropy.
    #[inline(always)]
    pub fn best(&mut self, p: &PerState) -> (usize, f64) {
        let mut best = (0, f64::INFINITY);
        for (index, point) in self.points.iter().enumerate() {
            let own = cost(&point.costs, p);
            if own < best.1 {
                best = (index, own);
            }
        }
        self.points[best.0].last_used = self.clock;
        best
    }

    /// Looks for a point whose cross entropy from p is below `needed`, by EM from the point with the index
    /// `near` and then from so many random `starts`. Returns its index.
    pub fn find(&mut self, p: &PerState, needed: f64, near: usize, starts: usize) -> Option<usize> {
        let (levels, job) = (self.patterns.levels.clone(), &Job::default());
        self.patterns.weights.iter_mut().zip(p).for_each(|(weight, p)| *weight = p.max(0.0));
        for start in 0..=starts {
            let classes = if start == 0 {
                Classes::of_mixture(&self.mixture(&self.points[near], 0.01), &levels)
            } else if start % 2 == 1 {
                Classes::random(self.classes, &levels, &mut self.random)
            } else {
                let mut classes = Classes::random(self.classes, &levels, &mut self.random);
                let mut rest = self.random.random::<f64>();
                let mut is_drawn = |&x: &usize| {
                    rest -= p[x];
                    rest < 0.0
                };
                let row = (0..1 << self.bits).find(&mut is_drawn).unwrap_or(0);
                classes.seed(0, &levels, &self.patterns.row(row));
                classes
            };
            let mut descent = Descent::new(&self.patterns, classes, job).ok()?;
            for _ in 0..200 {
                let before = descent.cross_entropy;
                descent.iterate(job).ok()?;
                // More iterations would change little, whether or not it is low enough.
                let patience = if start == 0 { 10.0 } else { 300.0 };
                if (before - descent.cross_entropy) * patience
                    <= (descent.cross_entropy - needed).abs()
                {
                    break;
                }
            }
            if descent.cross_entropy < needed {
                let mixture = descent.point.to_mixture(&levels);
                let most = (descent.cross_entropy + needed) / 2.0;
                let mut points = PLACES.iter().map(|&places| self.rounded(&mixture, places));
                if let Some(point) = points.find(|point| cost(&point.costs, p) < most) {
                    self.points.push(point);
                    return Some(self.points.len() - 1);
                }
            }
        }
        None
    }

    /// The mixture of a point, with each parameter kept so far from 0 and 1.
    fn mixture(&self, point: &Point, edge: f64) -> Mixture<f64> {
        let value = |&units: &i32| {
            (f64::from(units) / f64::from(1 << point.places)).clamp(edge, 1.0 - edge)
        };
        let classes = point.parameters.chunks(self.bits + 1);
        Mixture {
            weights: classes.clone().map(|class| value(&class[self.bits])).collect(),
            means: classes.map(|class| class[..self.bits].iter().map(value).collect()).collect(),
        }
    }

    fn rounded(&self, mixture: &Mixture<f64>, places: i32) -> Point {
        let classes = mixture.means.iter().zip(&mixture.weights);
        let values = classes.flat_map(|(means, weight)| means.iter().chain([weight]));
        let parameters =
            values.map(|value| (value * f64::from(1 << places)).round() as i32).collect();
        let mut point =
            Point { places, parameters, costs: [0.0; STATES], number: None, last_used: self.clock };
        let q = self.mixture(&point, EDGE).probabilities();
        point.costs.iter_mut().zip(q).for_each(|(cost, q)| *cost = -q.ln());
        point
    }
}
