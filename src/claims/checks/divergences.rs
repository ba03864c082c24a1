//! Bounds on the divergence: section 7 of the review, and its problem 10.

use itertools::{Itertools, iproduct};
use malachite::base::rounding_modes::RoundingMode::Nearest;

use super::{Checks, Found, Lab, missing, value};
use crate::ask::Unit;
use crate::claims::points::{
    mixture_model, named, parity, rationals, rbm_model, sets, shown, table_of, uniform,
};
use crate::cube::StateSet;
use crate::error::Result;
use crate::exact::{Big, in_decimals};
use crate::model::{Data, Model};
use crate::project::{Family, Polyhedron, Tie};
use crate::question::{
    EstimateQuestion, FitQuestion, Probabilities, ProjectFinding, ProjectQuestion,
};

pub const CHECKS: Checks = &[
    ("mm14/multi-information", multi_information),
    ("m18/partition-divergence", partitions),
    ("m18/theorem-11", |lab| bound(lab, |n, m| Some((n - n.min(level(m) + 1)) as f64))),
    ("m18/theorem-12", |lab| bound(lab, theorem_12)),
    ("m18/lemma-13", lemma_13),
    ("m18/corollary-14", |lab| bound(lab, |n, m| Some(n.checked_sub(afforded(m)?)? as f64))),
    ("m18/corollary-14-range", corollary_14_range),
    ("m18/polyhedral-projection", polyhedral),
    ("m18/expected-divergence", expected),
    ("m18/theorem-15", |lab| farthest(lab, rbm_model(3, 2), 0.5, &parity(3, 0))),
    ("m18/theorem-15-projections", projections),
    ("m18/theorem-15-closure", closure),
    ("m18/problem-10-no-unit", |lab| {
        farthest(lab, rbm_model(3, 0), 2.0, &StateSet::from_vertices(3, [0, 7]))
    }),
    ("m18/problem-10-one-unit", |lab| {
        farthest(lab, rbm_model(3, 1), -0.75 * (2.0 * 3_f64.sqrt() - 3.0).log2(), &parity(3, 0))
    }),
    ("m18/problem-10-units", |lab| {
        let table = table_of(&uniform(3, parity(3, 0).words()))?;
        let question = ProjectQuestion::new(Family::Model(rbm_model(3, 1)), table);
        let bounds = lab.ask(&ProjectQuestion { unit: Unit::Nats, ..question })?.divergence_bounds;
        let rounded = bounds.iter().map(|bound| in_decimals(&bound.0, 6, Nearest));
        value(rounded.dedup().join(" to ") + " nats")
    }),
];

/// Enclosures are far narrower than this.
const ENCLOSED: f64 = 1e-9;
/// An infimum may lie at infinity, so training only comes near it.
const TRAINED: f64 = 1e-3;

/// The number ⌊log₂(m + 1)⌋, which Theorems 11 and 12 share.
fn level(m: usize) -> usize {
    (m + 1).ilog2() as usize
}

fn theorem_12(n: usize, m: usize) -> Option<f64> {
    (m < 1 << (n - 1)).then(|| (n - level(m)) as f64 - (m + 1) as f64 / f64::from(1 << level(m)))
}

/// The k of Corollary 14: the most bits for which m hidden units meet its bound.
fn afforded(m: usize) -> Option<usize> {
    let needed = |k: i32| (f64::from(k).ln() + 1.0) / f64::from(k + 1) * f64::from(2 << k) - 1.0;
    (1..20).rfind(|&k| m as f64 >= needed(k)).map(|k| k as usize)
}

/// The upper end of the proved enclosure of the least divergence.
fn divergence(lab: &mut Lab, family: &Family, table: &[Big]) -> Result<f64> {
    let [_, upper] = lab.project(family.clone(), table)?.divergence_bounds;
    Ok(lab.float(&upper.0))
}

/// Tables that are far from small models.
fn targets(lab: &mut Lab, n: usize) -> [Vec<Big>; 4] {
    let two = (0..1 << n).filter(|x: &usize| x.count_ones() == 2).collect_vec();
    let random = (0..1 << n).map(|_| Big::from(1) << lab.integer(0..=12)).collect();
    [uniform(n, parity(n, 0).words()), uniform(n, &[0, (1 << n) - 1]), uniform(n, &two), random]
}

fn multi_information(lab: &mut Lab) -> Result<Found> {
    for n in 2..=4 {
        let products = Family::Model(rbm_model(n, 0));
        let pair = uniform(n, &[0, (1 << n) - 1]);
        let most = divergence(lab, &products, &pair)?;
        let held = lab.member(rbm_model(n, 1), &pair)? && lab.member(mixture_model(n, 2), &pair)?;
        lab.expect(held, format!("n = {n}"));
        for set in sets(n) {
            let found = divergence(lab, &products, &uniform(n, set.words()))?;
            lab.expect(found <= most + ENCLOSED, named(n, set.words()));
        }
    }
    lab.tried("2 ≤ n ≤ 4, against the uniform distribution on each set")
}

fn partitions(lab: &mut Lab) -> Result<Found> {
    for cut in 1..8 {
        let blocks = [0..cut, cut..8].map(|states| StateSet::from_vertices(3, states));
        let family = Family::Blocks(blocks.into());
        let most = (cut.max(8 - cut) as f64).log2();
        let tables = targets(lab, 3).into_iter().chain([uniform(3, &[0]), uniform(3, &[7])]);
        let found: Vec<_> = tables.map(|table| divergence(lab, &family, &table)).try_collect()?;
        let holds = (found.into_iter().fold(0.0, f64::max) - most).abs() < ENCLOSED;
        lab.expect(holds, format!("blocks of {cut} and {}", 8 - cut));
    }
    lab.tried("partitions of three bits into two blocks of each size: a point mass attains it, and no table tried is farther")
}

/// Compares a bound, in bits, with trained points whose divergence the checker encloses.
fn bound(lab: &mut Lab, printed: fn(usize, usize) -> Option<f64>) -> Result<Found> {
    for (n, m) in iproduct!(2..=4, 0..=7).filter(|&(n, m)| m <= 1 << (n - 1)) {
        let Some(bound) = printed(n, m) else { continue };
        for table in targets(lab, n) {
            let usual = FitQuestion::new(rbm_model(n, m), Data::from(&table_of(&table)?));
            let question =
                FitQuestion { starts: Some(8), iterations: Some(300), certify: true, ..usual };
            let [_, upper] =
                lab.ask(&question)?.divergence_bounds.ok_or_else(|| missing("bounds"))?;
            let reached = lab.float(&upper.0);
            lab.expect(reached <= bound + TRAINED, format!("({n},{m}), for {}", shown(&table)));
        }
    }
    lab.tried("parity and three other tables for n ≤ 4 and m ≤ 7, each with a point that meets the bound to within 0.001 bits")
}

fn corollary_14_range(lab: &mut Lab) -> Result<Found> {
    for (n, m) in [(1, 4), (2, 8)] {
        let printed = n as i64 - afforded(m).unwrap_or(0) as i64;
        let greatest = if lab.universal(n, m)? { "0" } else { "positive" };
        let values = format!("the bound is {printed} bit and the greatest divergence {greatest}");
        lab.expect(printed >= 0, format!("({n},{m}), where {values}"));
    }
    lab.tried("two sizes with k > n")
}

fn lemma_13(lab: &mut Lab) -> Result<Found> {
    let families: [&[usize]; 5] = [&[4], &[4, 2, 1], &[6, 1], &[6, 3], &[6, 5, 3]];
    for largest in families {
        let absent = (1..8).filter(|set| largest.iter().all(|top| set & !top != 0));
        // The model is where the logarithm of the table has none of the absent characters.
        let character = |set: usize| {
            let signs = (0..8_usize).map(|x| 1 - 2 * i64::from((x & set).count_ones() % 2));
            rationals(signs.chain([0]))
        };
        let equations = absent.map(character).collect();
        let family = Family::Pieces(vec![Polyhedron { inequalities: Vec::new(), equations }]);
        let bound = 3 - largest.iter().map(|set| set.count_ones()).max().unwrap_or(0);
        for table in targets(lab, 3) {
            let found = divergence(lab, &family, &table)?;
            lab.expect(found <= f64::from(bound) + ENCLOSED, shown(&table));
        }
    }
    lab.tried("five hierarchical models of three bits, with parity and three other tables")
}

fn polyhedral(lab: &mut Lab) -> Result<Found> {
    for _ in 0..10 {
        let table = lab.integers(8, 1..=50);
        let by_faces = divergence(lab, &Family::Model(rbm_model(3, 1)), &table)?;
        let usual = FitQuestion::new(rbm_model(3, 1), Data::from(&table_of(&table)?));
        let question = FitQuestion { starts: Some(100), ..usual };
        let trained = lab.ask(&question)?.divergence.ok_or_else(|| missing("divergence"))?;
        lab.expect((-ENCLOSED..TRAINED).contains(&(trained - by_faces)), shown(&table));
    }
    lab.tried("random tables on RBM(3,1), face by face against training")
}

fn expected(lab: &mut Lab) -> Result<Found> {
    for model in [rbm_model(3, 0), rbm_model(3, 1), rbm_model(3, 2)] {
        let question = EstimateQuestion { samples: Some(300), ..EstimateQuestion::new(model) };
        let mean = lab.ask(&question)?.divergence;
        let far = divergence(lab, &Family::Model(model), &uniform(3, parity(3, 0).words()))?;
        lab.remark(format!("{mean:.3} bits for {model}"));
        lab.expect(2.0 * mean < far, model);
    }
    lab.tried("300 uniformly random tables of three bits lie, on average, less than half as far as parity")
}

/// Checks that the given set attains the printed maximum, and no other set or random table does.
fn farthest(lab: &mut Lab, model: Model, printed: f64, maximiser: &StateSet) -> Result<Found> {
    let family = Family::Model(model);
    let (orbit, _) = crate::cube::orbits::least(3, maximiser.mask());
    for set in sets(3) {
        let gap = printed - divergence(lab, &family, &uniform(3, set.words()))?;
        let holds = if set.mask() == orbit { gap.abs() < ENCLOSED } else { gap > ENCLOSED };
        lab.expect(holds, named(3, set.words()));
    }
    for _ in 0..20 {
        let table = (0..8).map(|_| Big::from(1) << lab.integer(0..=8)).collect_vec();
        let found = divergence(lab, &family, &table)?;
        lab.expect(found < printed, shown(&table));
    }
    lab.tried("the maximiser attains it; the uniform distributions on all other sets, and random tables, are nearer")
}

/// The nearest points of RBM(3,2) to the uniform distribution on one parity class.
fn nearest_to_parity(lab: &mut Lab, side: u32) -> Result<ProjectFinding> {
    lab.project(Family::Model(rbm_model(3, 2)), &uniform(3, parity(3, side).words()))
}

fn projections(lab: &mut Lab) -> Result<Found> {
    let mut counts = Vec::new();
    for side in 0..2 {
        let ProjectFinding { projections: points, tie, .. } = nearest_to_parity(lab, side)?;
        let pieces = points.iter().flat_map(|point| &point.pieces).unique().count();
        let doubt = if tie == Tie::Exact { "" } else { ", unresolved" };
        counts.push(format!("{} points on {pieces} pieces{doubt}", points.len()));
    }
    value(counts.iter().dedup().join(" and "))
}

fn closure(lab: &mut Lab) -> Result<Found> {
    for point in nearest_to_parity(lab, 0)?.projections {
        let Probabilities::Exact(table) = point.probabilities else {
            return Err(missing("exact projection"));
        };
        let zeros = table.weights().iter().filter(|p| p.0 == 0).count();
        let case =
            format!("a projection with {zeros} zeros, which equation (5) gives only in the limit");
        lab.expect(zeros == 0, case);
    }
    lab.tried("the projections of parity")
}
