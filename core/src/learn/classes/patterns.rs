//! The rows of the data, and the step of EM on them, for eight classes at a time.
//!
//! **Layout.** Adjacent variables form groups, and each group has a table with a *cell* for each joint level
//! of its variables. A row is the list of its cells, so it costs one operation for each group and not for each
//! variable. A cell is a run of vectors, with a lane for each class.
//!
//! The tables hold probabilities if no row can underflow, and otherwise their logarithms, which is slower.
//!
//! **Invariant.** The lanes past the last class have the probability 0, or a logarithm far below that of any
//! class, so they add nothing to a sum.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::Classes;
use crate::job::{Job, Pace, Timed};
use crate::model::vector_math::{exp, ln};

const LANES: usize = 8;
/// More cells in a group would not stay in the fastest cache.
const MOST_CELLS: usize = 128;

pub struct Patterns {
    pub levels: Vec<usize>,
    groups: Vec<Group>,
    /// For each row, its cell in each group.
    cells: Vec<u32>,
    /// The probability of each row.
    pub weights: Vec<f64>,
}

struct Group {
    variables: Range<usize>,
    /// The lines of [`Classes`] that belong to those variables.
    lines: Range<usize>,
    cells: Range<usize>,
}

/// A vector that straddled two lines of the cache would take twice as long to update.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([f64; LANES]);

impl Vector {
    const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S) -> f64x8<S> {
        f64x8::load_array(simd, self.0)
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, value: f64x8<S>) {
        self.0 = value.to_array();
    }
}

/// Buffers that last from one step to the next.
#[derive(Default)]
pub(super) struct Tables {
    /// As the lines of [`Classes`], in whole vectors: first the probabilities or their logarithms, and then their expected counts.
    lines: Vec<Vector>,
    factors: Vec<Vector>,
    counts: Vec<Vector>,
    posterior: Vec<Vector>,
}

#[inline(always)]
fn times<S: Simd, const LOGS: bool>(a: f64x8<S>, b: f64x8<S>) -> f64x8<S> {
    if LOGS { a + b } else { a * b }
}

impl Patterns {
    /// A row has the level of each variable.
    pub fn new(
        levels: &[usize],
        rows: impl Iterator<Item = impl IntoIterator<Item = u8>>,
        weights: Vec<f64>,
    ) -> Self {
        // A table is filled at every step, which pays only if it has fewer cells than there are rows.
        let most = (weights.len() / 4).clamp(4, MOST_CELLS);
        let mut groups: Vec<Group> = Vec::new();
        for (variable, &count) in levels.iter().enumerate() {
            if groups.last().is_none_or(|group| group.cells.len() * count > most) {
                let (line, cell) = groups.last().map_or((1, 0), |g| (g.lines.end, g.cells.end));
                let variables = variable..variable;
                groups.push(Group { variables, lines: line..line, cells: cell..cell + 1 });
            }
            let group = groups.last_mut().expect("there is one now");
            group.variables.end += 1;
            group.lines.end += count;
            group.cells.end = group.cells.start + group.cells.len() * count;
        }
        let mut cells = Vec::new();
        for row in rows {
            let mut row = row.into_iter();
            for group in &groups {
                let own = levels[group.variables.clone()].iter().zip(&mut row);
                let cell = own.fold(0, |cell, (count, level)| cell * count + usize::from(level));
                cells.push((group.cells.start + cell) as u32);
            }
        }
        Self { levels: levels.into(), groups, cells, weights }
    }

    /// The level of each variable in a row.
    pub fn row(&self, row: usize) -> Vec<u8> {
        let mut found = vec![0; self.levels.len()];
        for (group, &cell) in self.groups.iter().zip(&self.cells[row * self.groups.len()..]) {
            let mut rest = cell as usize - group.cells.start;
            for variable in group.variables.clone().rev() {
                found[variable] = (rest % self.levels[variable]) as u8;
                rest /= self.levels[variable];
            }
        }
        found
    }

    /// Returns the cross entropy −Σ p log q at `from`, and puts the point after one step of EM in `to`.
    pub(super) fn step(
        &self,
        from: &Classes,
        to: &mut Classes,
        tables: &mut Tables,
        job: &Job,
    ) -> Timed<f64> {
        // The usual case has its own copy, in which the loops over a run are gone.
        dispatch!(Level::new(), simd => match from.count.div_ceil(LANES) {
            1 if !self.may_underflow(from) => self.step_in::<_, false>(simd, 1, from, to, tables, job),
            run => self.step_in::<_, true>(simd, run, from, to, tables, job),
        })
    }

    /// Whether some row could have a tiny probability in every class.
    fn may_underflow(&self, point: &Classes) -> bool {
        let may_be_tiny = |class: usize| {
            let mut entries = point.entries[class..].iter().step_by(point.count).copied();
            let least = |&count: &usize| entries.by_ref().take(count).fold(1.0, f64::min);
            [1].iter().chain(&self.levels).map(least).product::<f64>() < 1e-200
        };
        // So few factors cannot come to that, since each is kept away from 0.
        self.levels.len() > 12 && (0..point.count).all(may_be_tiny)
    }

    #[inline(always)]
    fn step_in<S: Simd, const LOGS: bool>(
        &self,
        simd: S,
        run: usize,
        from: &Classes,
        to: &mut Classes,
        tables: &mut Tables,
        job: &Job,
    ) -> Timed<f64> {
        let count = from.count;
        let cells = self.groups.last().map_or(0, |group| group.cells.end);
        let Tables { lines, factors, counts, posterior } = tables;
        lines.clear();
        lines.resize(from.entries.len() / count * run, Vector::ZERO);
        factors.resize(cells * run, Vector::ZERO);
        counts.clear();
        counts.resize(cells * run, Vector::ZERO);
        posterior.resize(LANES * run, Vector::ZERO);
        let parts = from.entries.chunks(count).flat_map(|line| line.chunks(LANES));
        for (vector, part) in lines.iter_mut().zip(parts) {
            vector.0[..part.len()].copy_from_slice(part);
            if LOGS {
                vector.set(ln(simd, vector.get(simd).max(1e-300)));
            }
        }
        self.fill_factors::<S, LOGS>(simd, run, tables);
        let cross_entropy = self.count_rows::<S, LOGS>(simd, run, tables, job)?;
        self.sum_counts(simd, run, tables);
        let parts = to.entries.chunks_mut(count).flat_map(|line| line.chunks_mut(LANES));
        for (vector, part) in tables.lines.iter().zip(parts) {
            part.copy_from_slice(&vector.0[..part.len()]);
        }
        to.normalise(&self.levels);
        Ok(cross_entropy)
    }

    /// Gives each cell the product of the probabilities of its levels. The first group takes the shares too.
    #[inline(always)]
    fn fill_factors<S: Simd, const LOGS: bool>(&self, simd: S, run: usize, tables: &mut Tables) {
        let Tables { lines, factors, .. } = tables;
        let one = Vector([if LOGS { 0.0 } else { 1.0 }; LANES]);
        for (at, group) in self.groups.iter().enumerate() {
            let table = &mut factors[group.cells.start * run..];
            for part in 0..run {
                table[part] = if at == 0 { lines[part] } else { one };
                let (mut size, mut line) = (1, group.lines.start);
                for &count in &self.levels[group.variables.clone()] {
                    // Going backwards, no cell is overwritten before it is read.
                    for cell in (0..size).rev() {
                        let before = table[cell * run + part].get(simd);
                        for level in 0..count {
                            let own = lines[(line + level) * run + part].get(simd);
                            table[(cell * count + level) * run + part]
                                .set(times::<S, LOGS>(before, own));
                        }
                    }
                    (size, line) = (size * count, line + count);
                }
            }
        }
    }

    /// Adds the posterior of each row, times its weight, to its cells. Returns the cross entropy.
    #[inline(always)]
    fn count_rows<S: Simd, const LOGS: bool>(
        &self,
        simd: S,
        run: usize,
        tables: &mut Tables,
        job: &Job,
    ) -> Timed<f64> {
        let (factors, counts) = (&tables.factors[..], &mut tables.counts[..]);
        let posterior = &mut tables.posterior[..LANES * run];
        let (mut pace, width) = (Pace::new(job), self.groups.len());
        let mut mean_log = f64x8::splat(simd, 0.0);
        for (rows, weights) in self.cells.chunks(LANES * width).zip(self.weights.chunks(LANES)) {
            pace.spend(LANES * rows.len() * run)?;
            // Each stage is done for eight rows before the next, so that their long chains of steps overlap.
            let (mut tops, mut totals, mut shares) =
                (Vector::ZERO, Vector([1.0; LANES]), Vector::ZERO);
            for (at, &weight) in weights.iter().enumerate() {
                let (row, scores) =
                    (&rows[at * width..][..width], &mut posterior[at * run..][..run]);
                let (mut top, mut sum) = (f64::MIN, f64x8::splat(simd, 0.0));
                for (part, score) in scores.iter_mut().enumerate() {
                    let mut joint = factors[row[0] as usize * run + part].get(simd);
                    for &cell in &row[1..] {
                        joint =
                            times::<S, LOGS>(joint, factors[cell as usize * run + part].get(simd));
                    }
                    score.set(joint);
                    top = if LOGS { top.max(joint.reduce_max()) } else { 0.0 };
                }
                for score in scores {
                    if LOGS {
                        score.set(exp(simd, score.get(simd) - top));
                    }
                    sum += score.get(simd);
                }
                (tops.0[at], totals.0[at], shares.0[at]) = (top, sum.reduce_sum(), weight);
            }
            for at in 0..weights.len() {
                let scale = shares.0[at] / totals.0[at];
                for (part, score) in posterior[at * run..][..run].iter().enumerate() {
                    let share = score.get(simd) * scale;
                    for &cell in &rows[at * width..][..width] {
                        let count = &mut counts[cell as usize * run + part];
                        count.set(count.get(simd) + share);
                    }
                }
            }
            mean_log =
                (ln(simd, totals.get(simd)) + tops.get(simd)).mul_add(shares.get(simd), mean_log);
        }
        Ok(-mean_log.reduce_sum())
    }

    /// Sums the cells of each group to the lines of its variables, from the last variable to the first.
    #[inline(always)]
    fn sum_counts<S: Simd>(&self, simd: S, run: usize, tables: &mut Tables) {
        let Tables { lines, counts, .. } = tables;
        lines.fill(Vector::ZERO);
        for group in &self.groups {
            let table = &mut counts[group.cells.start * run..];
            for part in 0..run {
                let (mut size, mut line) = (group.cells.len(), group.lines.end);
                for &count in self.levels[group.variables.clone()].iter().rev() {
                    (size, line) = (size / count, line - count);
                    for cell in 0..size {
                        let mut sum = f64x8::splat(simd, 0.0);
                        for level in 0..count {
                            let own = table[(cell * count + level) * run + part].get(simd);
                            let total = &mut lines[(line + level) * run + part];
                            total.set(total.get(simd) + own);
                            sum += own;
                        }
                        table[cell * run + part].set(sum);
                    }
                }
                lines[part] = table[part];
            }
        }
    }
}
