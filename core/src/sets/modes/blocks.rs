//! The best point of each size, from smaller ones and from searches.

use super::search::{Found, Goal, Plan, Strategy, search};
use super::smooth::GRID;
use crate::cube::{bit, neighbours};
use crate::sets::code::Energy;

/// Blocks with more bits are only put together, not searched.
const SEARCHED_BITS: usize = 8;
/// The work of the whole plan is divided by this number for a block.
const SHARE: u64 = 24;

/// The best point for each number of bits and of rows. A row is a hidden unit, or a product of a
/// mixture.
pub struct Table<'a> {
    plan: Plan<'a>,
    cells: Vec<Vec<Found>>,
}

impl<'a> Table<'a> {
    /// Fills in all sizes up to (n, rows). For an RBM's ordinary modes, `peaks` is the table of its peaks.
    pub fn new(
        plan: Plan<'a>,
        n: usize,
        rows: usize,
        ceiling: usize,
        peaks: Option<&Table>,
    ) -> Self {
        let mut table = Self { plan, cells: vec![Vec::new(); n + 1] };
        for (bits, size) in itertools::iproduct!(1..=n, 0..=rows) {
            let mut best = table.combine(bits, size);
            let peaked = peaks.map(|peaks| &peaks.cells[bits][size]);
            if let Some(found) = peaked.filter(|found| found.count > best.count) {
                // A margin of 1 then outweighs the factor of at most 2 from each hidden unit.
                let energy = found.energy.map(|entry| entry * i64::from(GRID) * (size as i64 + 1));
                best = Found { energy, ..*found };
            }
            // The full size gets the whole plan, and each smaller block gets a share of the work.
            let (plan, ceiling) = match ((bits, size) == (n, rows), plan.strategy) {
                (true, Some(Strategy::Blocks | Strategy::Supports)) => (None, 0),
                (true, _) => (Some(plan), ceiling),
                (false, None | Some(Strategy::Blocks)) if bits <= SEARCHED_BITS => {
                    let work = plan.work / SHARE / if plan.goal == Goal::Modes { 4 } else { 1 };
                    (Some(Plan { strategy: None, work, ..plan }), plan.goal.ceiling(bits, size))
                }
                _ => (None, 0),
            };
            let plan = plan.filter(|_| best.count < ceiling);
            let found = plan.and_then(|plan| search(plan, bits, size, ceiling));
            table.cells[bits].push(found.filter(|found| found.count > best.count).unwrap_or(best));
        }
        table
    }

    /// The best point of the largest size.
    pub fn best(&self) -> &Found {
        self.cells.last().and_then(|row| row.last()).expect("there is a bit")
    }

    /// The best point that the smaller entries of the table give without a search.
    fn combine(&self, n: usize, rows: usize) -> Found {
        let mixture = self.plan.goal == Goal::MixtureModes;
        let (mut count, mut energy) = match rows {
            _ if mixture => (rows.min(1 << (n - 1)), point_masses(n, rows)),
            0 => (1, Energy::from_fn(n, 0, |_, i| -i64::from(i < n))),
            _ => self.grow(&self.cells[n][rows - 1]),
        };
        for (bits, part) in itertools::iproduct!(1..n, usize::from(mixture)..=rows) {
            let rest = if mixture { rows / part } else { rows - part };
            let (left, right) = (&self.cells[bits][part], &self.cells[n - bits][rest]);
            if left.count * right.count > count {
                count = left.count * right.count;
                energy = match mixture {
                    true => all_pairs(&left.energy, &right.energy, rows),
                    false => left.energy.beside(&right.energy),
                };
            }
        }
        Found { count, energy, strategy: Strategy::Blocks }
    }

    /// A further hidden unit adds any state that is neither counted nor next to one that is.
    fn grow(&self, Found { count, energy, .. }: &Found) -> (usize, Energy) {
        let n = energy.visible;
        let idle = (*count, energy.padded(energy.hidden + 1));
        let counted = match self.plan.goal {
            _ if *count == 1 << (n - 1) => return idle,
            Goal::Peaks => energy.peaks(),
            Goal::Code => energy.code().expect("the biases were moved off the ties"),
            _ => return idle,
        };
        let around = |x| neighbours(n, x);
        let is_free = |&x: &usize| around(x).chain([x]).all(|y| counted.binary_search(&y).is_err());
        let Some(word) = (0..1 << n).find(is_free) else { return idle };
        let heights = energy.heights();
        let strength = match self.plan.goal {
            Goal::Peaks => around(word).fold(0, |most, y| most.max(heights[y] - heights[word])) + 1,
            _ => energy.reach(),
        };
        (count + 1, energy.with_unit(word, strength))
    }
}

impl Goal {
    /// Where the search of a block stops. These are not the bounds that an answer gives.
    fn ceiling(self, n: usize, rows: usize) -> usize {
        let half = 1 << (n - 1);
        match self {
            Self::Modes | Self::MixtureModes => {
                let products = if self == Self::Modes { 1 << rows } else { rows };
                super::cited::of_modes(n, products).0
            }
            _ if n == rows + 1 && n % 2 == 1 => half - 1,
            _ => half.min(1 << rows),
        }
    }
}

/// A mixture whose products are each so concentrated on an even state that the state is a strong
/// mode.
pub(super) fn point_masses(n: usize, products: usize) -> Energy {
    let strength = i64::from(GRID) * i64::from((2 * n * n * products.max(1)).ilog2() + 1);
    Energy::from_fn(n, products, |j, i| {
        let prefix = j % (1 << (n - 1));
        let word = prefix << 1 | prefix.count_ones() as usize & 1;
        match (j < products, i < n) {
            (true, true) => strength * (2 * bit(n, word, i) - 1),
            (true, false) => -strength * i64::from(word.count_ones()),
            _ => 0,
        }
    })
}

/// The product of two mixtures, filled up to `products` with ones of negligible weight.
fn all_pairs(left: &Energy, right: &Energy, products: usize) -> Energy {
    let (split, n) = (left.visible, left.visible + right.visible);
    Energy::from_fn(n, products, |j, i| {
        let used = left.hidden * right.hidden;
        let (a, b) = (left.row(j % used / right.hidden), right.row(j % right.hidden));
        match i {
            _ if j == products => 0,
            _ if i < split => a[i],
            _ if i < n => b[i - split],
            _ => a[split] + b[n - split] - if j < used { 0 } else { 40 * i64::from(GRID) },
        }
    })
}
