//! Modes and their polytopes: sections 3.2 to 3.4 of Montúfar and Morton.

use itertools::{Itertools, iproduct};
use malachite::base::rounding_modes::RoundingMode::Nearest;

use super::{Checks, Found, Lab, decision, missing, value};
use crate::claims::points::{
    fractions, mixed, mixture_model, named, parity, scaled, shown, spread_sets, table_of, uniform,
    unit_vector, written,
};
use crate::cube::{StateSet, bit, edges};
use crate::error::Result;
use crate::exact::{Big, in_decimals};
use crate::model::{Mixture, Table};
use crate::question::{ModeVolumeQuestion, PolytopeFinding, PolytopeQuestion};

pub const CHECKS: Checks = &[
    ("mm14/most-modes", most),
    ("mm14/figure-5", figure_5),
    ("mm14/example-11-half-spaces", |lab| half_spaces(lab, false)),
    ("mm14/example-11-vertices", |lab| value(parity_polytope(lab, false)?.vertices.len())),
    ("mm14/example-11-volume", |lab| {
        let exact = parity_polytope(lab, false)?.volume;
        rounded(lab, &exact.0)
    }),
    ("mm14/example-11-strong", |lab| half_spaces(lab, true)),
    ("mm14/theorem-13", theorem_13),
    ("mm14/remark-14", remark_14),
    ("mm14/proposition-15", proposition_15),
    ("mm14/proposition-15-volumes", ball_volumes),
    ("mm14/lemma-17", lemma_17),
    ("mm14/proposition-20", proposition_20),
    ("mm14/strong-mode-bound", strong_mode_bound),
    ("mm14/remark-21", remark_21),
    ("mm14/strong-mode-volume", |lab| {
        let exact = lab.ask(&ModeVolumeQuestion::new(3, 4, true))?.volume;
        rounded(lab, &exact.0)
    }),
];

/// The polytope of the tables of three bits with modes at the four even states.
pub(super) fn parity_polytope(lab: &mut Lab, strong: bool) -> Result<PolytopeFinding> {
    lab.ask(&PolytopeQuestion::new(parity(3, 0), strong))
}

/// A volume to the four places that the paper prints.
fn rounded(lab: &mut Lab, exact: &Big) -> Result<Found> {
    lab.remark(format!("exactly {exact}"));
    value(in_decimals(exact, 4, Nearest))
}

/// Counts the facets that are not the simplex's own.
fn half_spaces(lab: &mut Lab, strong: bool) -> Result<Found> {
    let facets = parity_polytope(lab, strong)?.inequalities;
    value(facets.iter().filter(|facet| facet.iter().any(|entry| *entry < 0)).count())
}

fn most(lab: &mut Lab) -> Result<Found> {
    for n in 2..=4 {
        let spread = |mask: &u64| edges(n).all(|(u, v)| mask >> u & mask >> v & 1 == 0);
        let largest = (0..1 << (1 << n)).filter(spread).max_set_by_key(|mask| mask.count_ones());
        let modes = |mask| lab.modes(&uniform(n, StateSet::from_mask(n, mask).words()), false);
        let mut found: Vec<_> = largest.into_iter().map(modes).try_collect()?;
        found.sort();
        let holds = found == [0, 1].map(|side| parity(n, side).words().to_vec());
        lab.expect(holds, format!("n = {n}"));
    }
    lab.tried("all sets of states for 2 ≤ n ≤ 4")
}

fn figure_5(lab: &mut Lab) -> Result<Found> {
    let mut dimensions = vec![lab.dimension(mixture_model(2, 1))?];
    for side in 0..2 {
        let vertices = lab.ask(&PolytopeQuestion::new(parity(2, side), false))?.vertices;
        dimensions.push(lab.rank(vertices.iter().map(Table::entries))?.saturating_sub(1));
    }
    value(dimensions.iter().join(", "))
}

/// The state that a product prefers.
fn peak(means: &[Big]) -> usize {
    means.iter().fold(0, |x, mean| 2 * x + usize::from(mean << 1 > 1))
}

/// One product near each of these states, with each bit wrong by a chance of at most `noise` in 100.
fn near(lab: &mut Lab, n: usize, states: &[usize], noise: i64) -> Mixture {
    let mut mean = |x: usize, axis: usize| {
        let wrong = Big::from_signeds(lab.integer(noise.min(1)..=noise), 100);
        if bit(n, x, axis) == 1 { Big::from(1) - wrong } else { wrong }
    };
    let means = states.iter().map(|&x| (0..n).map(|axis| mean(x, axis)).collect()).collect();
    Mixture { weights: lab.integers(states.len(), 8..=9), means }
}

fn theorem_13(lab: &mut Lab) -> Result<Found> {
    for (n, k, _) in iproduct!(2..=5, 1..=5, 0..10) {
        let mixture = lab.mixture(n, k);
        let strong = lab.modes_at(&mixed(&mixture), true)?;
        let peaks = mixture.means.iter().map(|means| peak(means)).collect_vec();
        lab.expect(strong.iter().all(|x| peaks.contains(x)), format!("a point of M({n},{k})"));
    }
    for set in (2..=4).flat_map(spread_sets) {
        let point = mixed(&near(lab, set.bits(), set.words(), 0));
        let strong = lab.modes_at(&point, true)?;
        lab.expect(strong == set.words(), named(set.bits(), set.words()));
    }
    lab.tried("random mixtures with n, k ≤ 5, and every set of n ≤ 4 bits without neighbours")
}

fn remark_14(lab: &mut Lab) -> Result<Found> {
    let means = [[(2, 5), (2, 5), (1, 4), (1, 4)], [(3, 4), (3, 4), (3, 5), (3, 5)]].map(fractions);
    let point = mixed(&Mixture { weights: vec![1.into(); 2], means: means.to_vec() });
    let modes = lab.modes_at(&point, false)?;
    let means = means.map(|row| shown(&row)).join(" and ");
    let set = named(4, &modes);
    lab.remark(format!("equal parts of the products with the means {means} have the modes {set}"));
    decision(modes.len() > 2)
}

fn proposition_15(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(2..=4, 1..8).filter(|&(n, m)| m < 1 << (n - 1)) {
        let found = lab.ask(&ModeVolumeQuestion::new(n, m + 1, true))?;
        let volume = found.volume;
        let bound = found.proposition_15.ok_or_else(|| missing("bound"))?;
        let case = format!("n = {n}, m = {m}, where the volume is {volume} and the bound {bound}");
        lab.expect(volume >= bound, case);
    }
    lab.tried("2 ≤ n ≤ 4 and every m ≥ 1")
}

fn ball_volumes(lab: &mut Lab) -> Result<Found> {
    for set in (2..=4).flat_map(spread_sets) {
        let n = set.bits();
        let words = set.words();
        let volume = lab.ask(&PolytopeQuestion::new(set.clone(), true))?.volume.0;
        let product = Big::from(1) >> (n * words.len());
        let apart = words.iter().array_combinations().all(|[x, y]| (x ^ y).count_ones() > 2);
        lab.expect(if apart { volume == product } else { volume > product }, named(n, words));
    }
    lab.tried("every set of 2 ≤ n ≤ 4 bits without neighbours, up to symmetry")
}

fn lemma_17(lab: &mut Lab) -> Result<Found> {
    for (n, _) in iproduct!(3..=4, 0..3) {
        let mixture = near(lab, n, parity(n, 0).words(), 12);
        if lab.modes_at(&mixed(&mixture), false)?.len() != 1 << (n - 1) {
            continue;
        }
        for (axes, side) in iproduct!((1..n).flat_map(|size| (0..n).combinations(size)), 0..2) {
            let margin = |means: &Vec<Big>| {
                let means = vec![axes.iter().map(|&axis| means[axis].clone()).collect()];
                Mixture { weights: vec![1.into()], means }.table()
            };
            let products = mixture.means.iter().map(margin).collect_vec();
            let k = products.len();
            let positive = (0..k).map(|own| (unit_vector(k, own), 0));
            let ordered = edges(axes.len()).map(|(u, v)| {
                let (high, low) = if u.count_ones() % 2 == side { (u, v) } else { (v, u) };
                (products.iter().map(|q| &q[high] - &q[low]).collect(), 1)
            });
            let meets = lab.solvable(positive.chain(ordered))?;
            lab.expect(meets, format!("n = {n}, with the bits {axes:?}"));
        }
    }
    lab.tried(
        "random mixtures with 2ⁿ⁻¹ modes for n = 3 and 4, and every proper subset of their bits",
    )
}

fn proposition_20(lab: &mut Lab) -> Result<Found> {
    for _ in 0..200 {
        for point in [mixed(&lab.mixture(4, 4)), scaled(&lab.energy(4, 2, 4), 1)] {
            let modes = lab.modes_at(&point, false)?;
            lab.expect(modes.len() < 8, written(&point));
        }
    }
    lab.tried("random rational points of both models")
}

fn strong_mode_bound(lab: &mut Lab) -> Result<Found> {
    for (n, m, _) in iproduct!(2..=5, 0..=4, 0..10) {
        let point = scaled(&lab.energy(n, m, 4), 3);
        let strong = lab.modes_at(&point, true)?;
        lab.expect(strong.len() <= 1 << m.min(n - 1), written(&point));
    }
    lab.tried("random rational points with n ≤ 5 and m ≤ 4")
}

fn remark_21(lab: &mut Lab) -> Result<Found> {
    for (n, m, _) in iproduct!(3..=5, 1..=4, 0..3) {
        let mut table = vec![Big::from(0); 1 << n];
        for x in rand::seq::index::sample(lab.random(), 1 << n, m + 1) {
            table[x] = lab.ratio();
        }
        let units = super::approximation::units(lab, table_of(&table)?.into(), 2)?;
        lab.expect(units <= m, format!("({n},{m})"));
    }
    lab.tried("random tables on m + 1 states, for n ≤ 5 and m ≤ 4, each built to within 0.001 bits")
}
