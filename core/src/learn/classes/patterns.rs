//! The rows of the data, and the step of EM on them, for eight classes at a time.
//!
//! **Layout.** Adjacent variables form groups, and each group has a table with a *cell* for each joint level
//! of its variables. A row is the list of its cells, so it costs one addition for each group and not for each
//! variable. A cell is a run of vectors, with a lane for each class.
//!
//! **Invariant.** The lanes past the last class have probabilities far below those of any class, so they
//! add nothing to a sum.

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

/// Buffers that last from one step to the next.
#[derive(Default)]
pub(super) struct Tables {
    /// As the lines of [`Classes`], in whole vectors: first their logarithms, and then their expected counts.
    lines: Vec<[f64; LANES]>,
    logs: Vec<[f64; LANES]>,
    counts: Vec<[f64; LANES]>,
    posterior: Vec<[f64; LANES]>,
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
            1 => self.step_in(simd, 1, from, to, tables, job),
            run => self.step_in(simd, run, from, to, tables, job),
        })
    }

    #[inline(always)]
    fn step_in<S: Simd>(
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
        tables.lines.clear();
        tables.lines.resize(from.entries.len() / count * run, [1e-300; LANES]);
        tables.logs.resize(cells * run, [0.0; LANES]);
        tables.counts.clear();
        tables.counts.resize(cells * run, [0.0; LANES]);
        for (line, entries) in tables.lines.chunks_mut(run).zip(from.entries.chunks(count)) {
            line.as_flattened_mut()[..count].copy_from_slice(entries);
        }
        for vector in &mut tables.lines {
            *vector = ln(simd, f64x8::load_array(simd, *vector)).to_array();
        }
        self.fill_logs(simd, run, tables);
        let cross_entropy = self.count_rows(simd, run, tables, job)?;
        self.sum_counts(simd, run, tables);
        for (line, entries) in tables.lines.chunks(run).zip(to.entries.chunks_mut(count)) {
            entries.copy_from_slice(&line.as_flattened()[..count]);
        }
        to.normalise(&self.levels);
        Ok(cross_entropy)
    }

    /// Gives each cell the sum of the logarithms of its levels. The first group takes the shares too.
    #[inline(always)]
    fn fill_logs<S: Simd>(&self, simd: S, run: usize, tables: &mut Tables) {
        let Tables { lines, logs, .. } = tables;
        for (at, group) in self.groups.iter().enumerate() {
            let table = &mut logs[group.cells.start * run..];
            for part in 0..run {
                table[part] = if at == 0 { lines[part] } else { [0.0; LANES] };
                let (mut size, mut line) = (1, group.lines.start);
                for &count in &self.levels[group.variables.clone()] {
                    // Going backwards, no cell is overwritten before it is read.
                    for cell in (0..size).rev() {
                        let before = f64x8::load_array(simd, table[cell * run + part]);
                        for level in 0..count {
                            let own = f64x8::load_array(simd, lines[(line + level) * run + part]);
                            table[(cell * count + level) * run + part] = (before + own).to_array();
                        }
                    }
                    (size, line) = (size * count, line + count);
                }
            }
        }
    }

    /// Adds the posterior of each row, times its weight, to its cells. Returns the cross entropy.
    #[inline(always)]
    fn count_rows<S: Simd>(
        &self,
        simd: S,
        run: usize,
        tables: &mut Tables,
        job: &Job,
    ) -> Timed<f64> {
        let Tables { logs, counts, posterior, .. } = tables;
        let load = |vector: [f64; LANES]| f64x8::load_array(simd, vector);
        let mut pace = Pace::new(job);
        let width = self.groups.len();
        let mut mean_log = f64x8::splat(simd, 0.0);
        posterior.resize(LANES * run, [0.0; LANES]);
        for (rows, weights) in self.cells.chunks(LANES * width).zip(self.weights.chunks(LANES)) {
            pace.spend(LANES * rows.len() * run)?;
            // Each stage is done for eight rows before the next, so that their long chains of steps overlap.
            let (mut tops, mut totals, mut shares) = ([0.0; LANES], [1.0; LANES], [0.0; LANES]);
            let places = rows.chunks_exact(width).zip(posterior.chunks_exact_mut(run));
            for ((row, scores), top) in places.zip(&mut tops) {
                *top = f64::MIN;
                for (part, score) in scores.iter_mut().enumerate() {
                    let mut sum = f64x8::splat(simd, 0.0);
                    for &cell in row {
                        sum += load(logs[cell as usize * run + part]);
                    }
                    *score = sum.to_array();
                    *top = top.max(sum.reduce_max());
                }
            }
            for (at, scores) in posterior.chunks_exact_mut(run).enumerate().take(weights.len()) {
                let mut sum = f64x8::splat(simd, 0.0);
                for score in scores {
                    let scaled = exp(simd, load(*score) - tops[at]);
                    *score = scaled.to_array();
                    sum += scaled;
                }
                (totals[at], shares[at]) = (sum.reduce_sum(), weights[at]);
            }
            mean_log = (ln(simd, load(totals)) + load(tops)).mul_add(load(shares), mean_log);
            let factors = (load(shares) / load(totals)).to_array();
            let places = rows.chunks_exact(width).zip(posterior.chunks_exact(run));
            for ((row, scores), factor) in places.zip(factors) {
                for (part, score) in scores.iter().enumerate() {
                    let share = load(*score) * factor;
                    for &cell in row {
                        let count = &mut counts[cell as usize * run + part];
                        *count = (load(*count) + share).to_array();
                    }
                }
            }
        }
        Ok(-mean_log.reduce_sum())
    }

    /// Sums the cells of each group to the lines of its variables, from the last variable to the first.
    #[inline(always)]
    fn sum_counts<S: Simd>(&self, simd: S, run: usize, tables: &mut Tables) {
        let Tables { lines, counts, .. } = tables;
        lines.fill([0.0; LANES]);
        for group in &self.groups {
            let table = &mut counts[group.cells.start * run..];
            for part in 0..run {
                let (mut size, mut line) = (group.cells.len(), group.lines.end);
                for &count in self.levels[group.variables.clone()].iter().rev() {
                    (size, line) = (size / count, line - count);
                    for cell in 0..size {
                        let mut sum = f64x8::splat(simd, 0.0);
                        for level in 0..count {
                            let own =
                                f64x8::load_array(simd, table[(cell * count + level) * run + part]);
                            let total = &mut lines[(line + level) * run + part];
                            *total = (f64x8::load_array(simd, *total) + own).to_array();
                            sum += own;
                        }
                        table[cell * run + part] = sum.to_array();
                    }
                }
                lines[part] = table[part];
            }
        }
    }
}
