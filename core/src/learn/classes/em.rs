//! EM, accelerated by squared extrapolation (SQUAREM: Varadhan and Roland, 2008).

use std::mem::swap;

use super::patterns::Tables;
use super::{Classes, Patterns};
use crate::job::{Job, Timed};

/// A descent has converged if an iteration gains less than this, in nats, and EM would multiply no parameter
/// by more than 1 + `GROWTH`. The gain alone would miss a tiny probability that is on its way up.
const GAIN: f64 = 1e-13;
const GROWTH: f64 = 1e-6;

/// A point that iterations move downhill.
pub struct Descent<'a> {
    patterns: &'a Patterns,
    tables: Tables,
    pub point: Classes,
    /// −Σ p log q at the point.
    pub cross_entropy: f64,
    /// The point after one step of EM, after two, and after the extrapolation.
    once: Classes,
    twice: Classes,
    leap: Classes,
    /// The longest extrapolation to try. It grows while extrapolations succeed.
    reach: f64,
}

impl<'a> Descent<'a> {
    pub fn new(patterns: &'a Patterns, point: Classes, job: &Job) -> Timed<Self> {
        let (mut tables, mut once) = (Tables::default(), point.clone());
        let cross_entropy = patterns.step(&point, &mut once, &mut tables, job)?;
        let (twice, leap) = (point.clone(), point.clone());
        Ok(Self { patterns, tables, point, cross_entropy, once, twice, leap, reach: 4.0 })
    }

    /// Takes two steps of EM, extrapolates, and takes one more. Returns whether the descent has converged.
    /// The cross entropy never rises, since plain EM takes the place of an extrapolation that does worse.
    pub fn iterate(&mut self, job: &Job) -> Timed<bool> {
        let (patterns, before) = (self.patterns, self.cross_entropy);
        let plain = patterns.step(&self.once, &mut self.twice, &mut self.tables, job)?;
        let length = self.extrapolate();
        patterns.step(&self.leap, &mut self.once, &mut self.tables, job)?;
        let mut reached = patterns.step(&self.once, &mut self.leap, &mut self.tables, job)?;
        if reached <= plain {
            swap(&mut self.point, &mut self.once);
            self.reach = self.reach.max(4.0 * length);
        } else {
            reached = patterns.step(&self.twice, &mut self.leap, &mut self.tables, job)?;
            swap(&mut self.point, &mut self.twice);
            self.reach = (length / 4.0).max(1.0);
        }
        swap(&mut self.once, &mut self.leap);
        self.cross_entropy = reached;
        let mut changes = self.point.entries.iter().zip(&self.once.entries);
        Ok(before - reached < GAIN && changes.all(|(now, next)| *next <= now * (1.0 + GROWTH)))
    }

    /// Sets `leap`, and returns the length of the extrapolation. A length of 1 gives `twice`.
    fn extrapolate(&mut self) -> f64 {
        let steps = || {
            let points = self.point.entries.iter().zip(&self.once.entries).zip(&self.twice.entries);
            points.map(|((&a, &b), &c)| (a, b - a, c - 2.0 * b + a, c))
        };
        let (mut speed, mut bend) = (0.0, f64::MIN_POSITIVE);
        for (_, first, second, _) in steps() {
            speed += first * first;
            bend += second * second;
        }
        let length = (speed / bend).sqrt().clamp(1.0, self.reach);
        for (entry, (start, first, second, end)) in self.leap.entries.iter_mut().zip(steps()) {
            // A probability that jumped to 0 would take very long to come back.
            *entry = (start + length * (2.0 * first + length * second)).max(0.1 * end);
        }
        self.leap.normalise(&self.patterns.levels);
        length
    }
}
