//! What an RBM can approximate: section 6 of the review.

use itertools::{Itertools, iproduct};
use malachite::base::num::arithmetic::traits::Abs;

use super::{Checks, Found, Lab, binomial, decision, missing, value};
use crate::ask::Decision;
use crate::claims::points::{
    fixed_rbm, mixed, multiplicative, parity, rationals, rbm_model, shown, table_of, uniform,
};
use crate::claims::stored;
use crate::cube::bit;
use crate::error::Result;
use crate::exact::{Big, log_sign, logarithm};
use crate::model::{Basis, Model, Rbm, Tensor};
use crate::question::{BoundsQuestion, ConstructQuestion, Numbers, Quantity};
use crate::question::{TransformQuestion, Transformed};
use crate::sets::property::Property;

pub const CHECKS: Checks = &[
    ("mm14/rbm-universal", half_the_states),
    ("m18/theorem-2", theorem_2),
    ("m18/corollary-3", corollary_3),
    ("m18/lemma-4", lemma_4),
    ("m18/rbm-3-1-two-pairs", |lab| pairs(lab, rbm_model(3, 1), 2)),
    ("m18/rbm-3-1-three-pairs", |lab| {
        // Each pair of ones halves the weight.
        let table =
            (0..8_u32).map(|x| Big::from(1) >> binomial(x.count_ones() as usize, 2)).collect_vec();
        lab.remark(format!("it misses {}", shown(&table)));
        decision(lab.member(rbm_model(3, 1), &table)?)
    }),
    ("m18/rbm-3-2-three-pairs", |lab| pairs(lab, rbm_model(3, 2), 3)),
    ("m18/theorem-5", theorem_5),
    ("m18/theorem-5-one-bit", |lab| one_bit(lab, theorem_5_terms(1, 1)[1])),
    ("m18/corollary-6", corollary_6),
    ("m18/corollary-7", corollary_7),
    ("m18/corollary-7-one-bit", |lab| one_bit(lab, corollary_7_terms(1)[1])),
    ("m18/corollary-7-thirteen-bits", thirteen_bits),
    ("m18/universal-2", |lab| {
        let fewer = lab.member(rbm_model(2, 0), &uniform(2, parity(2, 0).words()))?;
        smallest(lab, 2, 1, fewer)
    }),
    ("m18/universal-3", |lab| {
        let fewer = lab.has(&parity(3, 0), Property::Sp, 2)?;
        smallest(lab, 3, 3, fewer)
    }),
    ("m18/universal-4", |lab| {
        let missed: stored::Support = lab.verbatim().stored("not-universal-4-3")?;
        let universal: stored::Universal = lab.stored("universal-4-4")?;
        let (_, too_few) = missed.model.sizes();
        let lower = (missed.answer != Decision::Yes).then(|| (too_few + 1).to_string());
        Ok(Found::Bounds(lower, Some(universal.hidden.to_string())))
    }),
    ("m18/proposition-10", proposition_10),
];

/// The hidden units of an explicit RBM that is proved to lie within 0.001 bits of the table.
pub(super) fn units(lab: &mut Lab, table: Tensor, hidden_states: usize) -> Result<usize> {
    Ok(lab.ask(&ConstructQuestion { hidden_states, ..ConstructQuestion::new(table) })?.hidden)
}

fn half_the_states(lab: &mut Lab) -> Result<Found> {
    for n in 1..=6 {
        let universal = lab.universal(n, (1 << (n - 1)) - 1)?;
        lab.expect(universal, format!("n = {n}"));
    }
    lab.tried("n ≤ 6, each with a certificate of universality")
}

/// Unit j multiplies the first product by 1 plus its ratio to product j, as in equation (25).
fn theorem_2(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(3..=6, 1..=3) {
        // Product j > 0 lives where the first two bits spell j. An RBM has no zeros, so it is
        // built from a copy that is blurred by 2⁻¹⁰⁰.
        let mut mixture = lab.mixture(n, m + 1);
        let mut blurred = mixture.clone();
        for (j, axis) in iproduct!(1..=m, 0..2) {
            let on = Big::from(bit(2, j, axis));
            let blur = Big::from(1) >> 100;
            blurred.means[j][axis] = if on == 1 { &on - blur } else { blur };
            mixture.means[j][axis] = on;
        }
        let entry = |j: usize, i: usize| -> Big {
            let absent = |mean: &Big| Big::from(1) - mean;
            match blurred.means[j].get(i) {
                Some(mean) => mean / absent(mean),
                None => blurred.means[j].iter().map(absent).product::<Big>() * &blurred.weights[j],
            }
        };
        let rbm = Rbm::from_fn(n, m, |j, i| match (j < m, i < n) {
            (true, _) => entry(j + 1, i) / entry(0, i),
            (false, true) => entry(0, i),
            (false, false) => 1.into(),
        });
        let target = lab.table(&mixed(&mixture))?;
        let built = lab.table(&multiplicative(&rbm))?;
        let near = target.iter().zip(&built).all(|(p, q)| (p - q).abs() < Big::from(1) >> 30);
        lab.expect(near && built.iter().sum::<Big>() == 1, format!("({n},{m})"));
    }
    lab.tried(
        "random such mixtures of 3 to 6 bits with m ≤ 3, each built to within 2⁻³⁰ at every state",
    )
}

/// The hidden units that the hypothesis of Corollaries 3 and 6 asks for these variables.
fn enough(states: &[usize], hidden_states: usize) -> usize {
    (states.iter().product::<usize>() / states.iter().max().unwrap_or(&1) - 1)
        .div_ceil(hidden_states - 1)
}

const SHAPES: [&[usize]; 5] = [&[2, 2, 2], &[2, 2, 2, 2], &[3, 3], &[2, 3, 2], &[3, 4, 3]];

fn corollary_3(lab: &mut Lab) -> Result<Found> {
    for (states, hidden_states) in iproduct!(SHAPES, 2..=3) {
        for k in 1..states.len() {
            let levels = lab.integers(states[..k].iter().product(), 1..=99);
            let size = states[k..].iter().product();
            let weights = levels.into_iter().flat_map(|level| vec![level; size]);
            let found =
                units(lab, Tensor::new(states.to_vec(), rationals(weights))?, hidden_states)?;
            let holds = found <= enough(&states[..k], hidden_states);
            lab.expect(holds, format!("{states:?} with k = {k}"));
        }
    }
    lab.tried("random tables of variables with up to 4 states, and hidden units with 2 or 3, each built to within 0.001 bits")
}

fn corollary_6(lab: &mut Lab) -> Result<Found> {
    for (states, hidden_states) in iproduct!(SHAPES, 2..=3) {
        let weights = lab.integers(states.iter().product(), 1..=99);
        let found = units(lab, Tensor::new(states.to_vec(), rationals(weights))?, hidden_states)?;
        lab.expect(found <= enough(states, hidden_states), format!("{states:?}"));
    }
    lab.tried("random tables of variables with up to 4 states, and hidden units with 2 or 3, each built to within 0.001 bits")
}

/// Builds a unit that is on only where all bits of B are, and is affine in the other bits there.
fn lemma_4(lab: &mut Lab) -> Result<Found> {
    for (n, root) in (2..=4).flat_map(|n| (0..(1_usize << n) - 1).map(move |root| (n, root))) {
        let wanted = (0..n).map(|_| lab.ratio()).collect_vec();
        let steep = 160_i64;
        let rbm = Rbm::from_fn(n, 1, |j, i| match (j, i) {
            (1, _) => Big::from(1),
            _ if i == n => Big::from(1) << (steep / 2 - steep * i64::from(root.count_ones())),
            _ if bit(n, root, i) == 1 => Big::from(1) << steep,
            _ => wanted[i].clone(),
        });
        let table = lab.table(&multiplicative(&rbm))?;
        let mut question = TransformQuestion::new(rationals(table), Basis::Monomial);
        question.log = true;
        let Transformed::Coefficients(Numbers::Float(found)) = lab.ask(&question)? else {
            return Err(missing("coefficients in floats"));
        };
        let target = |set: usize| {
            let added = (0..n).find(|&i| set == root | 1 << (n - 1 - i));
            added.map_or(0.0, |i| logarithm(&wanted[i]))
        };
        let near = |set: usize| found.get(set).is_some_and(|k| (k - target(set)).abs() < 1e-9);
        lab.expect((1..1 << n).filter(|&set| set != root).all(near), format!("n = {n}"));
    }
    lab.tried("every B for n ≤ 4, with random coefficients and ε = 10⁻⁹")
}

fn pairs(lab: &mut Lab, model: Model, count: usize) -> Result<Found> {
    for (chosen, _) in iproduct!([3, 5, 6].into_iter().combinations(count), 0..30) {
        let table = lab.hierarchical(3, chosen.into_iter().chain([1, 2, 4]));
        let member = lab.member(model, &table)?;
        lab.expect(member, shown(&table));
    }
    lab.tried("random rational tables")
}

fn theorem_5_terms(n: usize, k: usize) -> [f64; 2] {
    let sum = |term: &dyn Fn(usize) -> usize| (2..=k).map(term).sum::<usize>() as f64;
    let factor = (((n - 1) as f64).ln() + 1.0) / (n + 1) as f64;
    [sum(&|j| binomial(n - 1, j - 1)), factor * sum(&|j| binomial(n + 1, j))]
}

fn corollary_7_terms(n: usize) -> [f64; 2] {
    let states = f64::from(1 << n);
    let n = n as f64;
    [states / 2.0 - 1.0, 2.0 * ((n - 1.0).ln() + 1.0) / (n + 1.0) * (states - n - 2.0) + 1.0]
}

fn least([first, second]: [f64; 2]) -> usize {
    first.min(second).ceil() as usize
}

fn theorem_5(lab: &mut Lab) -> Result<Found> {
    for (n, k) in iproduct!(2..=6, 1..=6).filter(|(n, k)| k <= n) {
        let table =
            lab.hierarchical(n, (1..1_usize << n).filter(|set| set.count_ones() as usize <= k));
        let found = units(lab, table_of(&table)?.into(), 2)?;
        lab.expect(found <= least(theorem_5_terms(n, k)), format!("n = {n}, k = {k}"));
    }
    lab.tried("a random table for each k ≤ n and 2 ≤ n ≤ 6, built to within 0.001 bits")
}

fn corollary_7(lab: &mut Lab) -> Result<Found> {
    for n in 2..=7 {
        let universal = lab.universal(n, least(corollary_7_terms(n)))?;
        lab.expect(universal, format!("n = {n}"));
    }
    lab.tried("2 ≤ n ≤ 7, each with a certificate of universality")
}

fn one_bit(lab: &mut Lab, term: f64) -> Result<Found> {
    let needed =
        if lab.universal(1, 0)? { "no hidden unit is needed" } else { "a hidden unit is needed" };
    lab.expect(term.is_finite(), format!("n = 1, where the second term has log 0 and {needed}"));
    lab.tried("n = 1")
}

fn thirteen_bits(lab: &mut Lab) -> Result<Found> {
    let wins = |&n: &usize| least(corollary_7_terms(n)) < (1 << (n - 1)) - 1;
    let n = (2..=30).find(wins).unwrap_or(30);
    let printed = least(corollary_7_terms(n));
    lab.remark(format!("the second term first wins at n = {n}, with {printed}"));
    let question =
        BoundsQuestion { bits: Some(n.into()), ..BoundsQuestion::new(Quantity::Universal) };
    let row = lab.ask(&question)?.rows.pop().ok_or_else(|| missing("bounds"))?;
    Ok(Found::Bounds(None, Some(row.upper.to_string())))
}

/// The size m, if it is universal and one unit fewer is not.
fn smallest(lab: &mut Lab, n: usize, m: usize, fewer_may_do: bool) -> Result<Found> {
    lab.verbatim();
    if lab.universal(n, m)? && !fewer_may_do { value(m) } else { value(format!("not {m}")) }
}

fn proposition_10(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(1..=5, 1..=2) {
        let point = multiplicative(&fixed_rbm(n, m));
        let table = lab.table(&point)?;
        for set in 1..1_usize << n {
            let sign = |x: usize| Big::from(1 - 2 * i64::from((set ^ x).count_ones() % 2));
            let terms = table.iter().enumerate().filter(|(x, _)| x & !set == 0);
            let interaction = log_sign(terms.map(|(x, p)| (sign(x), p.clone())));
            lab.expect(interaction.is_ne(), format!("({n},{m})"));
        }
    }
    lab.tried("n ≤ 5 and m = 1 or 2: at one point no interaction is 0, in exact arithmetic")
}
