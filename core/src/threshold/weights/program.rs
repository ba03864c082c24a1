//! The linear program for the weights of a function, by the dual simplex method in integers.
//!
//! It minimises Σ|wᵢ|, where w·x ≥ q at each true point and w·x ≤ q − 1 at each false one. Each of
//! the wᵢ and q is the difference of two non-negative variables, so the origin is the first basis.
//!
//! **Invariant.** Ray k of a basis has the slope `scale` on tight row k and 0 on the others, and the
//! point is `scale` times the true one. So the entries of a ray are minors of a 0/1 matrix of order at
//! most 21, which are below 2²⁹. Its cost is a sum of 40 of them, and two products fit 64 bits.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::cube::{TruthTable, bit, fill_subset_sums};

/// After so many pivots that leave the sum as it was, Bland's rule takes over, which cannot cycle.
const PATIENCE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Row {
    NotNegative(usize),
    /// A state, and the function's value there.
    Point(usize, bool),
    /// An input whose weight is at most a bound.
    AtMost(usize, i64),
    AtLeast(usize, i64),
}

#[derive(Clone)]
pub(super) struct Basis {
    tight: Vec<Row>,
    /// The positive parts of the weights and the quota, then their negative parts, and last the sum.
    rays: Vec<Vec<i64>>,
    point: Vec<i128>,
    pub scale: i64,
}

/// How solving ends. Multipliers of points prove the bound, together with the bounds on the weights.
pub(super) enum End {
    /// The basis meets all the rows that were tried.
    Optimal,
    /// No weights meet the rows.
    Infeasible(Vec<(usize, i64)>),
    /// The sum passes the cut-off.
    TooLarge,
}

pub(super) struct Program {
    pub inputs: usize,
    entries: Vec<Option<bool>>,
    /// The points that were violated at some time. Few of a table's million ever are.
    pool: Vec<Row>,
}

impl Basis {
    pub fn origin(inputs: usize) -> Self {
        let variables = 2 * (inputs + 1);
        let ray = |k: usize| {
            let cost = i64::from(k % (inputs + 1) < inputs);
            (0..variables).map(|j| i64::from(j == k)).chain([cost]).collect()
        };
        let tight = (0..variables).map(Row::NotNegative).collect();
        Self {
            tight,
            rays: (0..variables).map(ray).collect(),
            point: vec![0; variables + 1],
            scale: 1,
        }
    }

    /// The weights and then the quota, times the scale.
    pub fn values(&self) -> Vec<i128> {
        let (positive, negative) = self.point.split_at(self.tight.len() / 2);
        positive.iter().zip(negative).map(|(p, m)| p - m).collect()
    }

    /// The least whole number that is not below the sum.
    pub fn bound(&self) -> i64 {
        (self.point[self.tight.len()] as u128).div_ceil(self.scale as u128) as i64
    }

    /// The multipliers of the tight points, times the scale.
    pub fn multipliers(&self) -> Vec<(usize, i64)> {
        of_points(self.tight.iter().copied().zip(self.rays.iter().map(|ray| ray[self.tight.len()])))
    }
}

fn of_points(rows: impl Iterator<Item = (Row, i64)>) -> Vec<(usize, i64)> {
    let point = |(row, times)| match row {
        Row::Point(state, _) if times > 0 => Some((state, times)),
        _ => None,
    };
    rows.filter_map(point).collect()
}

impl Program {
    pub fn new(table: &TruthTable) -> Self {
        Self { inputs: table.inputs(), entries: table.entries().collect(), pool: Vec::new() }
    }

    /// A row is `left(row, variables) ≥ right(row)`.
    fn left<T: Copy + Into<i128>>(&self, row: Row, variables: &[T]) -> i128 {
        let n = self.inputs;
        let value = |i: usize| variables[i].into() - variables[n + 1 + i].into();
        match row {
            Row::NotNegative(variable) => variables[variable].into(),
            Row::Point(state, is_true) => {
                let sum: i128 = (0..n).map(|i| i128::from(bit(n, state, i)) * value(i)).sum();
                if is_true { sum - value(n) } else { value(n) - sum }
            }
            Row::AtMost(input, _) => -value(input),
            Row::AtLeast(input, _) => value(input),
        }
    }

    fn deficit(&self, row: Row, basis: &Basis) -> i128 {
        let right = match row {
            Row::NotNegative(_) | Row::Point(_, true) => 0,
            Row::Point(_, false) => 1,
            Row::AtMost(_, bound) => -bound,
            Row::AtLeast(_, bound) => bound,
        };
        i128::from(right) * i128::from(basis.scale) - self.left(row, &basis.point)
    }

    /// Pivots until the basis meets the `bounds` and the pool, or until its sum passes `most`.
    pub fn solve(&self, basis: &mut Basis, bounds: &[Row], most: i64) -> End {
        let signs = (0..basis.tight.len()).map(Row::NotNegative).collect_vec();
        let mut idle = 0;
        while basis.bound() <= most {
            crate::interrupt::heed();
            let rows = signs.iter().chain(bounds).chain(&self.pool);
            let violated =
                rows.map(|&row| (self.deficit(row, basis), row)).filter(|pair| pair.0 > 0);
            let chosen = match idle < PATIENCE {
                true => violated.max(),
                false => violated.min_by_key(|pair| pair.1),
            };
            let Some((deficit, row)) = chosen else { return End::Optimal };

            let slopes = basis.rays.iter().map(|ray| self.left(row, ray) as i64).collect_vec();
            let cost = |k: usize| basis.rays[k][slopes.len()];
            let by_ratio = |&a: &usize, &b: &usize| {
                (cost(a) * slopes[b], basis.tight[a]).cmp(&(cost(b) * slopes[a], basis.tight[b]))
            };
            let Some(leaving) = slopes.iter().positions(|&slope| slope > 0).min_by(by_ratio) else {
                let tight = basis.tight.iter().zip(&slopes).map(|(&row, slope)| (row, -slope));
                return End::Infeasible(of_points(tight.chain([(row, basis.scale)])));
            };
            idle = if cost(leaving) == 0 { idle + 1 } else { 0 };

            let (along, old, new) = (basis.rays[leaving].clone(), basis.scale, slopes[leaving]);
            for (entry, &step) in basis.point.iter_mut().zip(&along) {
                *entry = (*entry * i128::from(new) + deficit * i128::from(step)) / i128::from(old);
            }
            for (ray, slope) in basis.rays.iter_mut().zip(&slopes) {
                ray.iter_mut()
                    .zip(&along)
                    .for_each(|(x, step)| *x = (*x * new - slope * step) / old);
            }
            (basis.rays[leaving], basis.tight[leaving], basis.scale) = (along, row, new);
        }
        End::TooLarge
    }

    /// Adds the points that the basis violates most to the pool, and tells whether there were any.
    pub fn grow(&mut self, basis: &Basis) -> bool {
        let values = basis.values();
        let (n, scale) = (self.inputs, i128::from(basis.scale));
        let sums = |weights: &[i128], start: i128| {
            let mut sums = vec![start; 1 << weights.len()];
            fill_subset_sums(&mut sums, weights.iter().rev().copied());
            sums
        };
        let (first, second) = (sums(&values[..n / 2], -values[n]), sums(&values[n / 2..n], 0));
        // One point for each state of the first inputs keeps the new rows unlike each other.
        let worst = |(block, (start, entries)): (usize, (&i128, &[Option<bool>]))| {
            let deficit = |(at, (rest, entry)): (usize, (&i128, &Option<bool>))| {
                let deficit = if (*entry)? { -(start + rest) } else { start + rest + scale };
                (deficit > 0).then(|| (deficit, block * second.len() + at))
            };
            second.iter().zip(entries).enumerate().filter_map(deficit).max()
        };
        let blocks = first.iter().zip(self.entries.chunks(second.len())).enumerate();
        let worst = blocks.filter_map(worst).k_smallest_by_key(n + 1, |&pair| Reverse(pair));
        let size = self.pool.len();
        self.pool
            .extend(worst.map(|(_, state)| Row::Point(state, self.entries[state] == Some(true))));
        self.pool.len() > size
    }
}
