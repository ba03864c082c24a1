//! Which model contains which: sections 2 and 4 of Montúfar and Morton, and the review's Theorem 9.

use itertools::{Itertools, iproduct};
use malachite::base::num::arithmetic::traits::Pow;

use super::{Checks, Found, Lab, missing, value};
use crate::claims::points::{
    beside, centred, equation_7, fixed_rbm, height, mixed, mixture_model, multiplicative, parity,
    rbm_model, scaled, shown, uniform, written,
};
use crate::claims::questions::vertices;
use crate::claims::stored;
use crate::cube::{StateSet, bit};
use crate::error::Result;
use crate::exact::Big;
use crate::model::{Parameters, Rbm, View};
use crate::question::{
    BoundsQuestion, Bracket, ConvertQuestion, JacobianQuestion, MostModesQuestion, Quantity,
};
use crate::sets::modes::Strategy;
use crate::sets::property::Property;

pub const CHECKS: Checks = &[
    ("mm14/mixture-universal", universal_mixtures),
    ("mm14/figure-4-universal", figure_4),
    ("mm14/observation-42", observation_42),
    ("mm14/theorem-43", first_item),
    ("mm14/theorem-43-support", support),
    ("mm14/theorem-43-second-item", second_item),
    ("mm14/theorem-43-ratio", ratio),
    ("mm14/remark-44", remark_44),
    ("mm14/remark-44-two-bits", two_bits),
    ("mm14/flattenings", flattenings),
    ("mm14/theorem-46", theorem_46),
    ("mm14/theorem-46-one-unit", one_unit),
    ("mm14/equation-9", equation_9),
    ("m18/theorem-9", theorem_9),
];

fn universal_mixtures(lab: &mut Lab) -> Result<Found> {
    for n in 2..=5 {
        let half = 1 << (n - 1);
        let table = lab.integers(1 << n, 1..=9);
        let fewer = lab.member(mixture_model(n, half - 1), &uniform(n, parity(n, 0).words()))?;
        let enough = lab.member(mixture_model(n, half), &table)?;
        lab.expect(enough && !fewer, format!("n = {n}"));
    }
    lab.tried("2 ≤ n ≤ 5: one product fewer misses parity, and so many give a random table")
}

fn figure_4(lab: &mut Lab) -> Result<Found> {
    let universal = lab.universal(2, 3)?;
    lab.expect(universal, "RBM(2,3)");
    for _ in 0..10 {
        let table = lab.integers(4, 1..=9);
        let member = lab.member(mixture_model(2, 4), &table)?;
        lab.expect(member, shown(&table));
    }
    lab.tried("a proof for the RBM, and random tables for the mixture")
}

fn observation_42(lab: &mut Lab) -> Result<Found> {
    for (n, m, _) in iproduct!(2..=4, 1..=3, 0..5) {
        let a = lab.energy(n, m, 9);
        let b = lab.energy(3, 2, 9);
        let mut even = |energy: &Rbm<i64>| -> Result<usize> {
            let code = vertices(&lab.zonoset(energy)?.code)?;
            Ok(code.iter().filter(|x| x.count_ones() % 2 == 0).count())
        };
        let holds = even(&beside(&a, &b))? >= even(&a)? * even(&b)?;
        lab.expect(holds, format!("blocks of sizes ({n},{m}) and (3,2)"));
    }
    lab.tried("pairs of random blocks, with up to 7 bits and 5 hidden units in all")
}

/// The parameters in the proof of Theorem 43, with so many spare bits.
fn blocks(m: usize, spare: usize) -> Rbm<i64> {
    let rows = (0..m).step_by(3).map(|done| equation_7((m - done).min(3)));
    rows.rev().fold(centred(&[], &vec![-2; spare]), |rest, block| beside(&block, &rest))
}

fn first_item(lab: &mut Lab) -> Result<Found> {
    for (m, spare) in iproduct!(1..=6, 0..=1) {
        let strong = lab.modes_at(&scaled(&blocks(m, spare), 8), true)?;
        lab.expect(strong.len() == 1 << m, format!("m = {m}"));
    }
    lab.tried("m ≤ 6: the parameters of the proof give 2ᵐ strong modes, in exact arithmetic")
}

fn support(lab: &mut Lab) -> Result<Found> {
    for m in 1..=6 {
        let energy = blocks(m, 1);
        let values = lab.tropical_values(&energy)?;
        let limit = (0..values.len()).max_set_by_key(|&x| &values[x]);
        let is_even = |block: usize| block.count_ones().is_multiple_of(2);
        let even_blocks =
            |x: &usize| (1..energy.visible).step_by(4).all(|at| is_even(x >> at & 15));
        // The lowest bit is the spare one, which stays off.
        let printed = (0..1 << energy.visible).step_by(2).filter(even_blocks).collect_vec();
        let case = format!("m = {m}, with {} states for {}", limit.len(), printed.len());
        lab.expect(limit == printed, case);
    }
    lab.tried("m ≤ 6")
}

fn most_strong_modes(lab: &mut Lab, n: usize, m: usize) -> Result<Bracket> {
    let question = MostModesQuestion::new(rbm_model(n, m), true);
    lab.ask(&MostModesQuestion { method: Some(Strategy::Blocks), ..question })
}

fn second_item(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(2..=5_usize, 1..=6_usize).filter(|&(n, m)| 4 * m.div_ceil(3) > n) {
        let l = 3 * (n / 4);
        let found = most_strong_modes(lab, n, m)?.lower;
        lab.expect(found >= ((1 << l) + m - l).min(1 << (n - 1)), format!("({n},{m})"));
    }
    lab.tried("n ≤ 5 and m ≤ 6, each with a point that has L strong modes")
}

fn ratio(lab: &mut Lab) -> Result<Found> {
    let claim: stored::MostModes = lab.verbatim().stored("strong-modes-8-7")?;
    let (n, m) = claim.model.sizes();
    lab.remark(format!("RBM({n},{m}) has a point with {} strong modes", claim.lower));
    let reached = if claim.lower == 1 << m { m } else { 0 };
    Ok(Found::Bounds(Some(Big::from_unsigneds(reached, n).to_string()), None))
}

fn remark_44(lab: &mut Lab) -> Result<Found> {
    // The least n with 2ᵐ strong modes reaches that number, while one bit fewer falls short of it.
    let is_least = |m: usize, fewer: usize, reached: usize| fewer < 1 << m && reached == 1 << m;
    let fewer = most_strong_modes(lab, 1, 1)?.upper;
    let two = is_least(1, fewer, most_strong_modes(lab, 2, 1)?.lower).then_some(2);
    let mut claim = |name| lab.stored::<stored::MostModes>(name);
    let fewer = claim("strong-modes/rbm-5-4")?.upper;
    let six = is_least(4, fewer, claim("strong-modes/rbm-6-4")?.lower).then_some(6);
    value(two.into_iter().chain(six).join(" and "))
}

fn two_bits(lab: &mut Lab) -> Result<Found> {
    for (n, k) in iproduct!(1..=2, 1..=3) {
        for entries in (0..1 << n).map(|_| 0..3).multi_cartesian_product().skip(1) {
            let table = entries.into_iter().map(Big::from).collect_vec();
            let is_product = n == 1 || &table[0] * &table[3] == &table[1] * &table[2];
            let in_mixture = lab.member(mixture_model(n, k), &table)?;
            let in_rbm = lab.member(rbm_model(n, k - 1), &table)?;
            lab.expect([in_mixture, in_rbm] == [is_product || k > 1; 2], shown(&table));
        }
    }
    lab.tried("all tables with entries 0, 1 and 2, for n ≤ 2 and k ≤ 3")
}

/// The rank of a point's table, as a matrix whose rows go by the first half of the bits.
fn flattening(lab: &mut Lab, point: &Parameters) -> Result<usize> {
    let table = lab.table(point)?;
    lab.rank(table.chunks(1 << (table.len().ilog2() / 2)).map(<[Big]>::to_vec))
}

fn flattenings(lab: &mut Lab) -> Result<Found> {
    for (n, size) in iproduct!(4..=7, 1..=3) {
        let points =
            [(mixed(&lab.mixture(n, size)), size), (multiplicative(&lab.rbm(n, size)), 1 << size)];
        for (point, most) in points {
            let rank = flattening(lab, &point)?;
            lab.expect(rank <= most, written(&point));
        }
    }
    lab.tried("random points with 4 ≤ n ≤ 7, and up to 3 products or hidden units")
}

fn theorem_46(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(4..=8, 2..=4).filter(|&(n, m)| 2 * m <= n) {
        let point = multiplicative(&lab.rbm(n, m));
        let rank = flattening(lab, &point)?;
        let dimensions = [lab.dimension(rbm_model(n, m))?, lab.dimension(mixture_model(n, m + 1))?];
        let holds = rank == 1 << m && ((n, m) == (4, 2) || dimensions == [n * m + n + m; 2]);
        lab.expect(holds, format!("({n},{m})"));
    }
    lab.tried(
        "2 ≤ m ≤ n/2 and n ≤ 8: both dimensions, and a random point with a flattening of rank 2ᵐ > m + 1",
    )
}

fn one_unit(lab: &mut Lab) -> Result<Found> {
    for n in 3..=5 {
        // A point where the Jacobian has full rank has a neighbourhood of such points.
        let point = multiplicative(&fixed_rbm(n, 1));
        let table = lab.table(&point)?;
        let rank = lab.ask(&JacobianQuestion::new(point.clone()))?.dimension;
        let mixture = lab.ask(&ConvertQuestion::new(point, View::Mixture))?;
        let same = lab.table(&mixture)? == table;
        let case = format!("({n},1), where they share dimension {rank}");
        lab.expect(!same || rank < 2 * n + 1, case);
    }
    lab.tried("m = 1 and 3 ≤ n ≤ 5")
}

fn equation_9(lab: &mut Lab) -> Result<Found> {
    for m in 1..=3 {
        let doubled = |h: usize| (0..m).fold(0, |x, axis| 4 * x + 3 * bit(m, h, axis) as usize);
        let code = StateSet::from_vertices(2 * m, (0..1 << m).map(doubled));
        let table = uniform(2 * m, code.words());
        let odd = |x: usize| doubled(x) / 3 * 2;
        let even = |x: usize| doubled(x) / 3;
        let row = |a| (0..1 << m).map(|b| table[odd(a) + even(b)].clone()).collect();
        let rank = lab.rank((0..1 << m).map(row))?;
        let pair = centred(&[vec![1, 1]], &[-1, -1]);
        let energy = (0..m).fold(centred(&[], &[]), |rest, _| beside(&rest, &pair));
        let top =
            iproduct!(0..1 << (2 * m), 0..1 << m).max_set_by_key(|&(x, h)| height(&energy, x, h));
        let is_limit = top.iter().map(|pair| pair.0).eq(code.words().iter().copied());
        let holds = lab.has(&code, Property::Ltc, m)? && is_limit && rank == 1 << m;
        lab.expect(holds, format!("m = {m}"));
    }
    lab.tried("m ≤ 3")
}

/// The theorem is compared with bounds that come from counts of strong modes and from universality.
fn theorem_9(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!([3_usize, 4, 8], 1..=8_usize).filter(|(n, m)| m <= n) {
        let usual = BoundsQuestion::new(Quantity::Mixture);
        let question = BoundsQuestion { bits: Some(n.into()), size: Some(m.into()), ..usual };
        let row = lab.ask(&question)?.rows.pop().ok_or_else(|| missing("bounds"))?;
        let (lower, upper) = (row.lower.0, row.upper.0);
        let at_least = Big::from(1) << (4 * m).min(3 * n);
        let holds = (&lower).pow(4_u64) >= at_least && upper <= 1 << m.min(n - 1);
        let case = format!("({n},{m}), where k = {}", [lower, upper].iter().dedup().join(" to "));
        lab.expect(holds, case);
    }
    lab.tried("n = 3, 4 and 8, with m ≤ n")
}
