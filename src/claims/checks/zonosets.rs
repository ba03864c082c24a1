//! Zonosets and arrangements: section 3.5 of Montúfar and Morton, and their Theorem 5.

use itertools::{Itertools, iproduct};

use super::{Checks, Found, Lab, affine_cells, binomial, decision, value};
use crate::claims::points::{
    centred, extended, moment_curve, named, parity, scaled, sets, spread_sets, unit_vector,
};
use crate::claims::questions::vertices;
use crate::cube::{StateSet, bit, signs};
use crate::error::Result;
use crate::exact::Big;
use crate::model::Rbm;
use crate::sets::property::Property;

pub const CHECKS: Checks = &[
    ("mm14/theorem-5-1", equivalence),
    ("mm14/theorem-5-2", |lab| within_a_code(lab, true)),
    ("mm14/theorem-5-3", supports),
    ("mm14/theorem-5-4", equal_norms),
    ("mm14/theorem-23", |lab| within_a_code(lab, false)),
    ("mm14/theorem-23-converse", converse),
    ("mm14/equation-5", equation_5),
    ("mm14/figure-4-orthants", |lab| {
        let [more, fewer] = by_parity(lab, moment_curve(2, 0..3))?;
        value(format!("{}, as {more} and {fewer}", more + fewer))
    }),
    ("mm14/orthant-parity", orthant_parity),
    ("mm14/orthant-half-count", half_count),
    ("mm14/proposition-26", proposition_26),
    ("mm14/lemma-27", lemma_27),
    ("mm14/corollary-28", |lab| corollary_28(lab, Property::Sm)),
    ("mm14/corollary-28-supports", |lab| corollary_28(lab, Property::Sp)),
    ("mm14/equation-6", equation_6),
];

/// Compares the search for zonosets with the images of all tuples of threshold functions.
fn equivalence(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(1..=3, 1..=3) {
        let functions = lab.threshold_functions(m)?;
        let mut is_code = vec![false; 1 << (1 << n)];
        for tuple in (0..n).map(|_| &functions).multi_cartesian_product() {
            let word = |h: usize| tuple.iter().fold(0, |word, &&f| 2 * word + (f >> h & 1));
            is_code[(0..1 << m).fold(0, |code, h| code | 1 << word(h))] = true;
        }
        for (set, property) in iproduct!(sets(n), [Property::Hp, Property::Zp]) {
            let found = lab.has(&set, property, m)?;
            let case = format!("{} with m = {m}", named(n, set.words()));
            lab.expect(found == is_code[set.mask() as usize], case);
        }
    }
    lab.tried("every set of n ≤ 3 bits up to symmetry, with m ≤ 3, against all tuples of threshold functions")
}

fn within_a_code(lab: &mut Lab, reconstructed: bool) -> Result<Found> {
    for (n, m, _) in iproduct!(2..=5, 1..=4, 0..6) {
        let energy = lab.energy(n, m, 9);
        let mut states = lab.modes_at(&scaled(&energy, 2), true)?;
        if reconstructed {
            states.extend(lab.reconstructed(&energy)?);
        }
        let code = vertices(&lab.zonoset(&energy)?.code)?;
        if !states.is_empty() {
            let point = format!("[{}]", energy.theta.iter().join(","));
            lab.expect(states.iter().all(|x| code.contains(x)), point);
        }
    }
    lab.tried("random RBMs with n ≤ 5 and m ≤ 4, each against its own zonoset")
}

fn supports(lab: &mut Lab) -> Result<Found> {
    for (set, m) in iproduct!((2..=4).flat_map(spread_sets), 1..=3) {
        if lab.has(&set, Property::Sp, m)? {
            let both = lab.has(&set, Property::Sm, m)? && lab.has(&set, Property::PrAtLeast, m)?;
            lab.expect(both, format!("{} with m = {m}", named(set.bits(), set.words())));
        }
    }
    lab.tried("every such support of n ≤ 4 bits up to symmetry, with m ≤ 3")
}

/// Central zonosets with entries −1, 0 and 1 that meet the hypotheses, one for each code found.
fn balanced(lab: &mut Lab) -> Result<Vec<(Rbm<i64>, StateSet)>> {
    let mut found = Vec::new();
    for (n, m, _) in iproduct!(2..=5, 1..=3, 0..400) {
        let weights =
            (0..m).map(|_| (0..n).map(|_| lab.integer(-1..=1)).collect_vec()).collect_vec();
        let bias = (0..n).map(|i| -weights.iter().map(|row| row[i]).sum::<i64>()).collect_vec();
        let energy = centred(&weights, &bias);
        let zonoset = lab.zonoset(&energy)?;
        if let (true, Ok(words)) = (zonoset.equal_norms, vertices(&zonoset.orthants)) {
            let code = StateSet::from_vertices(n, words);
            found.extend(code.neighbours().is_none().then_some((energy, code)));
        }
    }
    Ok(found.into_iter().unique_by(|(energy, code)| (energy.hidden, code.states())).collect())
}

fn equal_norms(lab: &mut Lab) -> Result<Found> {
    for (energy, code) in balanced(lab)? {
        let found = lab.has(&code, Property::Sp, energy.hidden)?;
        lab.expect(found, named(code.bits(), code.words()));
    }
    lab.tried("the codes of random zonosets with equal norms, for n ≤ 5 and m ≤ 3")
}

fn converse(lab: &mut Lab) -> Result<Found> {
    for (energy, code) in balanced(lab)? {
        let holds = lab.modes_at(&scaled(&energy, 8), true)? == code.words()
            && lab.has(&code, Property::PrAtLeast, energy.hidden)?;
        lab.expect(holds, named(code.bits(), code.words()));
    }
    lab.tried("random zonosets with equal norms, for n ≤ 5 and m ≤ 3")
}

/// The sign vectors that these hyperplanes leave room for, each by its own linear program.
fn cells(lab: &mut Lab, planes: &[Vec<i64>], affine: bool) -> Result<Vec<usize>> {
    let n = planes.len();
    let width = planes[0].len();
    let mut found = Vec::new();
    for cell in 0..1 << n {
        let side = |(plane, sign): (&Vec<i64>, i64)| {
            (plane.iter().map(|a| Big::from(a * sign)).collect(), 1)
        };
        // An affine arrangement lies where the last coordinate is positive.
        let scale = affine.then(|| (unit_vector(width, width - 1), 1));
        let rows = planes.iter().zip(signs(n, cell)).map(side).chain(scale);
        found.extend(lab.solvable(rows)?.then_some(cell));
    }
    Ok(found)
}

/// The numbers of cells of each parity, the greater first.
fn by_parity(lab: &mut Lab, planes: Vec<Vec<i64>>) -> Result<[usize; 2]> {
    let all = cells(lab, &planes, true)?;
    let even = all.iter().filter(|cell| cell.count_ones() % 2 == 0).count();
    Ok([even.max(all.len() - even), even.min(all.len() - even)])
}

fn equation_5(lab: &mut Lab) -> Result<Found> {
    for (n, d) in iproduct!(1..=7, 1..=4).filter(|(n, d)| d <= n) {
        let ts = || 1..=n as i64;
        let central = cells(lab, &moment_curve(d - 1, ts()), false)?.len();
        let affine = cells(lab, &moment_curve(d, ts()), true)?.len();
        let printed = 2 * (0..d).map(|i| binomial(n - 1, i)).sum::<usize>();
        lab.expect((central, affine) == (printed, affine_cells(n, d)), format!("({n},{d})"));
    }
    lab.tried("subspaces in general position, for n ≤ 7 and d ≤ 4, orthant by orthant")
}

fn orthant_parity(lab: &mut Lab) -> Result<Found> {
    let [more, fewer] = by_parity(lab, moment_curve(2, -2..=2))?;
    let case = format!("the lines x + ty + t² for t = −2, …, 2, which give {more} and {fewer}");
    lab.expect(more <= fewer + 1, case);
    lab.tried("one plane in five dimensions")
}

fn half_count(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(2..=5, 1..=4).filter(|(n, m)| m < n) {
        let half = cells(lab, &moment_curve(m, 1..=n as i64), true)?.len() / 2;
        lab.expect(half >= 1 << m, format!("({n},{m}), with {half} < {}", 1 << m));
    }
    lab.tried("m < n ≤ 5")
}

fn proposition_26(lab: &mut Lab) -> Result<Found> {
    for (n, side) in iproduct!([3, 5], 0..2) {
        let found = lab.has(&parity(n, side), Property::InLtc, n - 1)?;
        lab.expect(!found, format!("n = {n}"));
    }
    lab.tried("n = 3 and 5, for both parities, each with a refutation")
}

/// The coordinates are such that v = 0 and the facets at v are xᵢ = 0. It is enough to show that the
/// new polytope holds v.
fn lemma_27(lab: &mut Lab) -> Result<Found> {
    for (d, _) in iproduct!(2..=4, 0..10) {
        let along = |axis, t: Big| unit_vector(d, axis).iter().map(|e| e * &t).collect_vec();
        let mut points = (0..d).map(|axis| along(axis, lab.ratio())).collect_vec();
        points.extend([lab.integers(d, 1..=9), lab.integers(d, 1..=9), lab.integers(d, -9..=0)]);
        let k = points.len();
        let mut rows = (0..k).map(|own| (unit_vector(k, own), 0)).collect_vec();
        for (axis, sign) in iproduct!(0..d, [-1, 1]) {
            rows.push((points.iter().map(|point| Big::from(sign) * &point[axis]).collect(), 0));
        }
        rows.push((vec![1.into(); k], 1));
        let holds = lab.solvable(rows)?;
        lab.expect(holds, format!("dimension {d}"));
    }
    lab.tried("random polytopes of 2 to 4 dimensions, at a simple vertex")
}

fn corollary_28(lab: &mut Lab, property: Property) -> Result<Found> {
    for side in 0..2 {
        let three = parity(3, side);
        let extensions = (0..16).map(|marks: usize| {
            let words = three.words().iter().enumerate().map(|(at, x)| 2 * x + (marks >> at & 1));
            (StateSet::from_vertices(4, words), 2)
        });
        for (set, m) in extensions.chain([(three.clone(), 2), (parity(5, side), 4)]) {
            let found = lab.has(&set, property, m)?;
            lab.expect(!found, named(set.bits(), set.words()));
        }
    }
    lab.tried("both parity classes at (3,2) and (5,4), and their extensions by one bit at (4,2)")
}

fn equation_6(lab: &mut Lab) -> Result<Found> {
    let mut solved = false;
    for order in [0b100, 0b010, 0b001, 0b111].into_iter().permutations(4) {
        // Each column has its own three unknowns.
        let mut columns = true;
        for axis in 0..3 {
            let row = |(h, &x): (usize, &usize)| {
                let sign = 2 * bit(3, x, axis) - 1;
                (extended(2, h).map(|f| Big::from(sign * f)).collect(), 1)
            };
            columns &= lab.solvable(order.iter().enumerate().map(row))?;
        }
        solved |= columns;
    }
    lab.remark("all 24 orders of the rows were tried".into());
    decision(solved)
}
