//! Integer weights for one function of up to 20 inputs, with don't-cares, and the least such weights.
//!
//! The least sum of absolute values comes from branch and bound on single weights. The linear program
//! is exact, so the multipliers of each closed case are already its proof.

mod program;

use itertools::Itertools;
use serde::Serialize;

use super::SumRefutation;
use crate::cube::{TruthTable, affine_values};
use crate::exact::gcd;
use crate::job::{Job, Timed};
use crate::limits::WEIGHT_CASES;
use program::{Basis, End, Program, Row};

/// The function is true where the weights of the inputs that are 1 sum to the quota or more.
#[derive(Clone, Debug)]
pub struct Weights {
    pub weights: Vec<i64>,
    pub quota: i64,
}

/// A node of the proof that no weights have a smaller sum. The nodes are listed in pre-order.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Case {
    /// The weight of this input, counted from 1, is at most this number, or else it is more.
    Split(usize, i64),
    /// The points' inequalities add up to one that no weights of the case meet with a smaller sum.
    Bound { scale: i64, points: SumRefutation },
}

pub struct Solver<'a> {
    table: &'a TruthTable,
    program: Program,
    root: Basis,
    /// The weights with the least sum so far.
    pub best: Weights,
}

/// One pass through the tree.
struct Pass<'a> {
    job: &'a Job<'a>,
    /// Only weights with at most this sum are sought.
    most: i64,
    bounds: Vec<Row>,
    cases: Vec<Case>,
}

impl Weights {
    /// The quota is the least sum at a true point, as in voting theory.
    fn new(table: &TruthTable, weights: Vec<i64>) -> Self {
        let sums = affine_values(&weights, 0);
        let least =
            sums.iter().zip(table.values()).filter(|pair| *pair.1).map(|pair| *pair.0).min();
        let above_all = || sums.iter().max().map_or(0, |most| most + 1);
        Self { quota: least.unwrap_or_else(above_all), weights }
    }

    pub fn sum(&self) -> i64 {
        self.weights.iter().map(|weight| weight.abs()).sum()
    }

    /// Small integers near a multiple of the optimum of the linear program.
    fn near(table: &TruthTable, optimum: &Basis) -> Self {
        let mut values = optimum.values();
        values.pop();
        let exact = values.iter().map(|&value| value as i64).collect_vec();
        let divisor = gcd(exact.iter().copied()).max(1);
        let rounded = |times: i128| {
            let scale = i128::from(optimum.scale);
            values
                .iter()
                .map(|value| (2 * times * value + scale).div_euclid(2 * scale) as i64)
                .collect()
        };
        let separates = |found: &Self| {
            let sums = affine_values(&found.weights, -found.quota);
            sums.iter().zip(table.entries()).all(|(&sum, entry)| entry != Some(false) || sum < 0)
        };
        // Rounding moves the difference of two sums by at most n / 2, which n + 1 times the gap outweighs.
        let exact = Self::new(table, exact.iter().map(|value| value / divisor).collect());
        let tried = (1..=values.len() as i128 + 1).map(|times| Self::new(table, rounded(times)));
        let found = tried.take_while(|found| found.sum() < exact.sum()).find(separates);
        found.unwrap_or(exact)
    }
}

impl<'a> Solver<'a> {
    /// Finds some weights, or a proof that there are none.
    pub fn new(table: &'a TruthTable) -> Result<Self, SumRefutation> {
        let mut program = Program::new(table);
        let mut root = Basis::origin(table.inputs());
        while program.grow(&root) {
            if let End::Infeasible(points) = program.solve(&mut root, &[], i64::MAX) {
                let divisor = gcd(points.iter().map(|point| point.1));
                let points = points.into_iter().map(|(state, times)| (state, times / divisor));
                return Err(SumRefutation::new(table.values(), points));
            }
        }
        Ok(Self { best: Weights::near(table, &root), table, program, root })
    }

    /// Makes `best` the least. Returns the proof, unless it is too large to keep.
    pub fn minimise(&mut self, job: &Job) -> Timed<Option<Vec<Case>>> {
        // A pass with a low ceiling is short, and keeps the search from diving into poor cases.
        let mut gap = 0;
        loop {
            let most = (self.root.bound() + gap).min(self.best.sum() - 1);
            job.report(|| format!("weights with the sum {}; seeking {most}", self.best.sum()));
            let mut pass = Pass { job, most, bounds: Vec::new(), cases: Vec::new() };
            self.explore(self.root.clone(), &mut pass)?;
            if pass.most == self.best.sum() - 1 {
                return Ok(Some(pass.cases).filter(|cases| cases.len() <= WEIGHT_CASES));
            }
            gap += 1 + gap / 2;
        }
    }

    fn explore(&mut self, mut basis: Basis, pass: &mut Pass) -> Timed<()> {
        let (input, floor) = loop {
            let (scale, points) = match self.program.solve(&mut basis, &pass.bounds, pass.most) {
                End::Infeasible(points) => (0, points),
                End::TooLarge => (basis.scale, basis.multipliers()),
                End::Optimal => match self.next_step(&basis, pass)? {
                    Some(split) => break split,
                    None => continue,
                },
            };
            pass.keep(Case::Bound {
                scale,
                points: SumRefutation::new(self.table.values(), points),
            });
            return Ok(());
        };
        pass.keep(Case::Split(input + 1, floor));
        for bound in [Row::AtMost(input, floor), Row::AtLeast(input, floor + 1)] {
            pass.bounds.push(bound);
            self.explore(basis.clone(), pass)?;
            pass.bounds.pop();
        }
        Ok(())
    }

    /// The weight on which to split. With `None`, there are new rows or a lower ceiling to solve for.
    fn next_step(&mut self, basis: &Basis, pass: &mut Pass) -> Timed<Option<(usize, i64)>> {
        if !pass.bounds.is_empty() {
            pass.job.check_time()?;
        }
        if self.program.grow(basis) {
            return Ok(None);
        }
        let (values, scale) = (basis.values(), i128::from(basis.scale));
        let weights = values[..self.program.inputs].iter();
        // The small weights fix the large ones, which are nearly sums of them.
        let fractions = weights.clone().enumerate().filter(|(_, value)| *value % scale != 0);
        if let Some((input, value)) = fractions.min_by_key(|(_, value)| value.abs()) {
            return Ok(Some((input, value.div_euclid(scale) as i64)));
        }
        self.best = Weights::new(self.table, weights.map(|value| (value / scale) as i64).collect());
        pass.most = self.best.sum() - 1;
        Ok(None)
    }
}

impl Pass<'_> {
    fn keep(&mut self, case: Case) {
        if self.cases.len() <= WEIGHT_CASES {
            self.cases.push(case);
        }
    }
}
