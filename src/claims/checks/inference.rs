//! Inference functions, their regions and reconstruction: section 3.1 of Montúfar and Morton.

use itertools::{Itertools, iproduct};

use super::{Checks, Found, Lab, affine_cells};
use crate::claims::points::{additive, height, mixed, moment_curve, named, sets, unit_vector};
use crate::cube::{StateSet, bit, signs};
use crate::error::Result;
use crate::exact::Big;
use crate::model::{Layer, Rbm};
use crate::question::RegionsQuestion;
use crate::sets::property::Property;

pub const CHECKS: Checks = &[
    ("mm14/equation-1", equation_1),
    ("mm14/inference-regions", regions),
    ("mm14/equation-2", equation_2),
    ("mm14/definition-9", two_meanings),
    ("mm14/cylinder-sets", cylinders),
    ("mm14/cylinder-weights", printed_weights),
];

fn equation_1(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(1..=4, 1..=4) {
        let energy = lab.energy(n, m, 9);
        for x in 0..1 << n {
            let best =
                (0..1 << m).max_set_by_key(|&h| height(&energy, x, h)).into_iter().exactly_one();
            let found = lab.infer(&energy, Layer::Visible, x)?;
            lab.expect(found == best.ok(), format!("({n},{m})"));
        }
    }
    lab.tried(
        "every state of a random RBM for each n, m ≤ 4, against the best of all hidden states",
    )
}

fn regions(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(1..=4, 1..=8) {
        let units = moment_curve(n, 1..=m as i64);
        let energy = Rbm::from_fn(n, m, |j, i| units.get(j).map_or(0, |row| row[i]));
        let found = lab.ask(&RegionsQuestion::new(additive(&energy)))?.regions;
        lab.expect(found == Some(affine_cells(m, n.min(m)) as u64), format!("({n},{m})"));
    }
    lab.tried("hidden units in general position, for n ≤ 4 and m ≤ 8")
}

fn equation_2(lab: &mut Lab) -> Result<Found> {
    for (n, k, _) in iproduct!(2..=4, 1..=5, 0..3) {
        let point = mixed(&lab.mixture(n, k));
        let found = lab.ask(&RegionsQuestion::new(point))?.regions.unwrap_or(0);
        lab.expect((1..=k as u64).contains(&found), format!("({n},{k})"));
    }
    lab.tried("random mixtures with 2 ≤ n ≤ 4 and k ≤ 5")
}

fn two_meanings(lab: &mut Lab) -> Result<Found> {
    let seven = StateSet::new(["0001", "0010", "0100", "0111", "1001", "1010", "1100"])?;
    for (set, m) in iproduct!((1..=3).flat_map(sets), 1..=2).chain([(seven, 3)]) {
        let same = lab.has(&set, Property::Pr, m)? == lab.has(&set, Property::PrAtLeast, m)?;
        lab.expect(same, format!("{} with m = {m}", named(set.bits(), set.words())));
    }
    lab.tried("every set of n ≤ 3 bits with m ≤ 2, and one set of four bits")
}

fn cylinders(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(1..=5, 1..=5).filter(|(n, m)| m <= n) {
        // The weights are W = P and the biases are −½, all doubled to keep them whole.
        let energy = Rbm::from_fn(n, m, |j, i| match (j == m, i == n) {
            (false, false) => 2 * i64::from(i == m - 1 - j),
            (row, column) => -i64::from(row != column),
        });
        let cylinder = (0..1 << m).map(|x| x << (n - m)).collect_vec();
        let found = lab.reconstructed(&energy)?;
        lab.expect(found == cylinder, format!("({n},{m})"));
    }
    lab.tried("m ≤ n ≤ 5, with W = P and all biases −½")
}

/// Whether any biases let the weights P − ½ reconstruct the whole m-cube.
fn printed_weights(lab: &mut Lab) -> Result<Found> {
    for m in 1..=2 {
        let mut possible = false;
        for up in (0..1 << m).permutations(1 << m) {
            // The unknowns are a positive scale of W, the hidden biases and the visible ones.
            let mut rows = vec![(unit_vector(2 * m + 1, 0), 1)];
            for (x, &h) in up.iter().enumerate() {
                for (from, to, first) in [(x, h, 1), (h, x, 1 + m)] {
                    for (unit, sign) in signs(m, to).enumerate() {
                        let field = 2 * bit(m, from, unit) - i64::from(from.count_ones());
                        let entry =
                            |at| if at == 0 { field } else { i64::from(at == first + unit) };
                        rows.push(((0..=2 * m).map(|at| Big::from(sign * entry(at))).collect(), 1));
                    }
                }
            }
            possible |= lab.solvable(rows)?;
        }
        lab.expect(possible, format!("m = {m}, for all biases"));
    }
    lab.tried("m ≤ 2, with each way to match visible and hidden states")
}
