//! Cuts and covers of the cube: section 3.7 of Montúfar and Morton.

use itertools::{Itertools, iproduct};
use malachite::base::rounding_modes::RoundingMode::Ceiling;

use super::{Checks, Found, Lab, decision, value};
use crate::ask::Decision;
use crate::claims::points::{parity, rationals, unit_vector};
use crate::claims::stored;
use crate::cover::Rule;
use crate::cube::edges;
use crate::error::Result;
use crate::exact::{Rational, in_decimals};
use crate::question::{CoverQuestion, CutsQuestion, SliceCheck};
use crate::sets::property::Property;
use crate::threshold::Cuts;

pub const CHECKS: Checks = &[
    ("mm14/example-31-edges", |lab| largest_cut(lab, 2)),
    ("mm14/axis-planes", axis_planes),
    ("mm14/paterson", |lab| {
        let claim: stored::Slicing = lab.verbatim().stored("paterson")?;
        decision(claim.planes == 5 && claim.sliced == claim.edges)
    }),
    ("mm14/proposition-37", proposition_37),
    ("mm14/even-cubes", even_cubes),
    ("mm14/cube-edges", cube_edges),
    ("mm14/three-cube-six-edges", |lab| {
        value(cuts(lab.verbatim(), 3, false)?.sizes.get(&6).copied().unwrap_or(0))
    }),
    ("mm14/three-cube-even-covers", even_covers),
    ("mm14/four-cube-cuts", |lab| value(cuts(lab.verbatim(), 4, false)?.cuts)),
    ("mm14/four-cube-central-classes", |lab| value(cuts(lab.verbatim(), 4, true)?.classes)),
    ("mm14/four-cube-central-cuts", |lab| value(cuts(lab.verbatim(), 4, true)?.cuts)),
    ("mm14/four-cube-largest-cut", |lab| largest_cut(lab, 4)),
    ("mm14/proposition-39", |lab| {
        decision(has_cover(lab.verbatim(), CoverQuestion::new(4, Rule::AtLeast(2)), 5)?)
    }),
    ("mm14/computation-40", |lab| decision(has_cover(lab.verbatim(), central_even_cover(5), 6)?)),
    ("mm14/five-cube-cuts", |lab| value(cuts(lab.verbatim(), 5, false)?.cuts)),
    ("mm14/five-cube-central-classes", |lab| value(cuts(lab.verbatim(), 5, true)?.classes)),
    ("mm14/five-cube-central-cuts", |lab| value(cuts(lab.verbatim(), 5, true)?.cuts)),
    ("mm14/central-cuts", central_cuts),
    ("mm14/five-cube-covering-number", |lab| value(minimum(lab, "covers/5-at-least-1")?)),
    ("mm14/five-cube-twice", |lab| {
        let planes = minimum(lab, "five-cube-at-least-2")?.to_string();
        Ok(Found::Bounds(Some(planes.clone()), Some(planes)))
    }),
    ("mm14/corollary-41", |lab| {
        let mut has_modes = |side| lab.verbatim().has(&parity(6, side), Property::Sm, 5);
        decision(has_modes(0)? | has_modes(1)?)
    }),
    ("mm14/parity-divergence", |lab| {
        let [_, upper] = lab.verbatim().stored::<stored::Divergence>("parity/rbm-6-5")?.bounds;
        Ok(Found::Bounds(None, Some(in_decimals(&upper.0, 4, Ceiling))))
    }),
];

pub(super) fn cuts(lab: &mut Lab, n: usize, central: bool) -> Result<Cuts> {
    lab.ask(&CutsQuestion { central, ..CutsQuestion::new(n) })
}

fn central_even_cover(n: usize) -> CoverQuestion {
    CoverQuestion { central: true, ..CoverQuestion::new(n, Rule::Even) }
}

/// Whether so many planes are enough for such a cover.
fn has_cover(lab: &mut Lab, cover: CoverQuestion, planes: usize) -> Result<bool> {
    Ok(lab.ask(&CoverQuestion { planes: Some(planes), ..cover })?.answer == Some(Decision::Yes))
}

fn minimum(lab: &mut Lab, name: &str) -> Result<usize> {
    Ok(lab.verbatim().stored::<stored::Cover>(name)?.planes)
}

fn largest_cut(lab: &mut Lab, n: usize) -> Result<Found> {
    value(cuts(lab, n, false)?.sizes.into_keys().max().unwrap_or(0))
}

/// Each coordinate hyperplane, so many times.
fn coordinate_planes(n: usize, times: usize) -> Vec<Vec<Rational>> {
    iproduct!(0..n, 0..times).map(|(axis, _)| rationals(unit_vector(n + 1, axis))).collect()
}

fn axis_planes(lab: &mut Lab) -> Result<Found> {
    for (m, times) in iproduct!(1..=8, 1..=2) {
        let planes = coordinate_planes(m, times);
        let found =
            lab.ask(&SliceCheck { slices: Rule::Exactly(times), ..SliceCheck::new(planes) })?;
        lab.expect(found.sliced == m << (m - 1), format!("m = {m}"));
    }
    lab.tried("m ≤ 8")
}

fn proposition_37(lab: &mut Lab) -> Result<Found> {
    for n in 2..=6 {
        if lab.has(&parity(n, 0), Property::Ltc, n - 1)? {
            let covered = has_cover(lab, central_even_cover(n - 1), n)?;
            lab.expect(covered, format!("n = {n}"));
        }
    }
    lab.tried("those n ≤ 6 for which the even words are such a code")
}

fn even_cubes(lab: &mut Lab) -> Result<Found> {
    for m in [2, 4] {
        let covered = has_cover(lab, CoverQuestion::new(m, Rule::Exactly(2)), m + 1)?;
        lab.expect(!covered, format!("m = {m}"));
    }
    lab.tried("m = 2 and 4")
}

fn cube_edges(lab: &mut Lab) -> Result<Found> {
    let count = |n| Ok(lab.ask(&SliceCheck::new(coordinate_planes(n, 1)))?.edges);
    value((3..=5).map(count).collect::<Result<Vec<_>>>()?.iter().join(", "))
}

/// A function's cut, with a bit for each edge.
fn cut(n: usize, function: u64) -> u128 {
    edges(n).fold(0, |cut, (u, v)| 2 * cut + u128::from((function >> u ^ function >> v) & 1))
}

fn even_covers(lab: &mut Lab) -> Result<Found> {
    let functions = lab.threshold_functions(3)?;
    // The empty cut is among them, so fewer planes count too.
    let cuts = functions.into_iter().map(|function| cut(3, function)).unique();
    let is_even_cover = |cuts: &Vec<u128>| {
        let (odd, met) = cuts.iter().fold((0, 0), |(odd, met), cut| (odd ^ cut, met | cut));
        odd == 0 && met.count_ones() == 12
    };
    value(cuts.combinations_with_replacement(4).filter(is_even_cover).count())
}

fn central_cuts(lab: &mut Lab) -> Result<Found> {
    for n in 2..=5 {
        let functions = lab.threshold_functions(n)?;
        // A central plane's cut is its own image when each vertex goes to the opposite one.
        let opposite = |f: u64| f.reverse_bits() >> (64 - (1 << n));
        let paired = functions.iter().map(|&f| (cut(n, f), cut(n, opposite(f))));
        let count = paired.filter(|(own, image)| own == image && *own != 0).unique().count();
        let central = cuts(lab, n, true)?.cuts;
        lab.expect(central == count as u64, format!("n = {n}"));
    }
    lab.tried("all cuts for 2 ≤ n ≤ 5")
}
