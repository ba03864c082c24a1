//! The ways to write an RBM: sections 2, 3, 5 and 8 of the review.

use itertools::iproduct;

use super::{AtSize, Checks, Found, Lab, at_sizes, missing};
use crate::ask::Decision;
use crate::claims::points::{
    additive, extended, height, joint, mixed, multiplicative, normalised, rationals, rbm_model,
    shown, table_of,
};
use crate::cube::state;
use crate::error::Result;
use crate::exact::{Big, float};
use crate::model::{Basis, Kind, Layer, Rbm, View};
use crate::question::{
    ConvertQuestion, CrosscheckQuestion, IndependenceQuestion, InferQuestion, Numbers,
    PartitionQuestion, TransformQuestion, Transformed,
};

pub const CHECKS: Checks = &[
    ("mm14/restricted-mixture", |lab| at_each_size(lab, restricted_mixture)),
    ("m18/equation-3", stationary),
    ("m18/equation-6", |lab| at_each_size(lab, equation_6)),
    ("m18/equation-7", |lab| at_each_size(lab, experts)),
    ("m18/equation-11", conditionals),
    ("m18/restricted-mixture", |lab| at_each_size(lab, restricted_mixture)),
    ("m18/equation-12", |lab| at_each_size(lab, soft_plus)),
    ("m18/equation-13", |lab| at_each_size(lab, rectified)),
    ("m18/hidden-symmetries", |lab| at_each_size(lab, symmetries)),
    ("m18/characters", characters),
    ("m18/equation-30", markov),
];

const SIZES: &str = "a random RBM for each n, m ≤ 4";

/// Tries a statement about RBM(n,m) at each of the `SIZES`.
fn at_each_size(lab: &mut Lab, statement: AtSize) -> Result<Found> {
    at_sizes(lab, iproduct!(1..=4, 1..=4), statement)?;
    lab.tried(SIZES)
}

fn convert(lab: &mut Lab, rbm: &Rbm<Big>, view: View) -> Result<Kind> {
    Ok(lab.ask(&ConvertQuestion::new(multiplicative(rbm), view))?.0)
}

/// The table of the review's equation (5), summed term by term.
fn marginal(rbm: &Rbm<Big>) -> Vec<Big> {
    normalised((0..1 << rbm.visible).map(|x| (0..1 << rbm.hidden).map(|h| joint(rbm, x, h)).sum()))
}

fn stationary(lab: &mut Lab) -> Result<Found> {
    for comparison in lab.ask(&CrosscheckQuestion::new(rbm_model(2, 2)))?.comparisons {
        lab.expect(comparison.agree, format!("\"{}\"", comparison.name));
    }
    lab.tried("at a point of RBM(2,2), one exact Gibbs step keeps the table, and each sampler's frequencies fit it")
}

fn equation_6(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let rbm = lab.rbm(n, m);
    Ok(lab.table(&multiplicative(&rbm))? == marginal(&rbm))
}

fn experts(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let rbm = lab.rbm(n, m);
    let Kind::Experts(experts) = convert(lab, &rbm, View::Experts)? else {
        return Err(missing("experts"));
    };
    let mut product = vec![Big::from(1); 1 << n];
    for expert in experts {
        let factors = lab.table(&mixed(&expert))?;
        product.iter_mut().zip(factors).for_each(|(entry, factor)| *entry *= factor);
    }
    Ok(normalised(product) == marginal(&rbm))
}

fn restricted_mixture(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let rbm = lab.rbm(n, m);
    let Kind::Mixture(mixture) = convert(lab, &rbm, View::Mixture)? else {
        return Err(missing("mixture"));
    };
    let table = lab.table(&mixed(&mixture))?;
    Ok(table == marginal(&rbm) && mixture.means.len() == 1 << m)
}

/// Compares the conditionals from the projected parameters with those of the joint table.
fn conditionals(lab: &mut Lab) -> Result<Found> {
    lab.in_floats();
    for (n, m, given) in iproduct!(1..=4, 1..=4, [Layer::Visible, Layer::Hidden]) {
        let rbm = lab.rbm(n, m);
        let seen = if given == Layer::Visible { rbm.clone() } else { rbm.transposed() };
        let x = lab.integer(0..=(1 << seen.visible) - 1) as usize;
        let units = seen.hidden;
        let question = InferQuestion::new(multiplicative(&rbm), given, state(seen.visible, x));
        let means = lab.ask(&question)?.conditionals;
        let factor = |(on, p): (i64, &f64)| if on == 1 { *p } else { 1.0 - p };
        let product = |h| extended(units, h).zip(&means).map(factor).product::<f64>();
        let exact = normalised((0..1 << units).map(|h| joint(&seen, x, h)));
        let holds = exact.iter().enumerate().all(|(h, p)| (float(p) - product(h)).abs() < 1e-12);
        lab.expect(holds, format!("({n},{m})"));
    }
    lab.tried(&format!("{SIZES}, in both directions"))
}

fn soft_plus(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let energy = lab.energy(n, m, 3);
    let log_z = lab.ask(&PartitionQuestion::new(additive(&energy)))?;
    let field = |j: usize, x| {
        energy.row(j).iter().zip(extended(n, x)).map(|(w, f)| w * f).sum::<i64>() as f64
    };
    let units = |x| (0..m).map(|j| field(j, x).exp().ln_1p()).sum::<f64>() + field(m, x) - log_z;
    let weight = |x| (0..1 << m).map(|h| (height(&energy, x, h) as f64).exp()).sum::<f64>();
    let total: f64 = (0..1 << n).map(weight).sum();
    Ok((0..1 << n).all(|x| ((weight(x) / total).ln() - units(x)).abs() < 1e-10))
}

fn rectified(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let energy = lab.energy(n, m, 9);
    let rectified = lab.tropical_values(&energy)?;
    let maxima = (0..1 << n).filter_map(|x| (0..1 << m).map(|h| height(&energy, x, h)).max());
    Ok(rectified.into_iter().eq(maxima.map(Big::from)))
}

fn symmetries(lab: &mut Lab, n: usize, m: usize) -> Result<bool> {
    let rbm = lab.rbm(n, m);
    let turned = Rbm::from_fn(n, m, |j, i| rbm.row(if j < m { (j + 1) % m } else { m })[i].clone());
    let bias = lab.ratio();
    let idle = Rbm::from_fn(n, m + 1, |j, i| match j {
        0 if i == n => bias.clone(),
        0 => 1.into(),
        _ => rbm.row(j - 1)[i].clone(),
    });
    let tables = [lab.table(&multiplicative(&turned))?, lab.table(&multiplicative(&idle))?];
    Ok(tables.iter().all(|table| *table == marginal(&rbm)))
}

fn characters(lab: &mut Lab) -> Result<Found> {
    for n in 1..=6 {
        let values = lab.integers(1 << n, -99..=99);
        let question = TransformQuestion::new(rationals(values.clone()), Basis::Character);
        let Transformed::Coefficients(Numbers::Exact(coefficients)) = lab.ask(&question)? else {
            return Err(missing("exact coefficients"));
        };
        let term = |x: usize, set: usize, j: &Big| {
            if (x & set).count_ones().is_multiple_of(2) { j.clone() } else { -j }
        };
        let sum =
            |x| coefficients.iter().enumerate().map(|(set, j)| term(x, set, &j.0)).sum::<Big>();
        lab.expect((0..1 << n).map(sum).eq(values), format!("n = {n}"));
    }
    lab.tried("a random function for each n ≤ 6, summed back from its coefficients")
}

/// The graph is the path 1 – 2 – 3 – 4.
fn markov(lab: &mut Lab) -> Result<Found> {
    let separations = [
        (vec![1], vec![3, 4], vec![2]),
        (vec![1, 2], vec![4], vec![3]),
        (vec![1], vec![4], vec![2, 3]),
    ];
    for ((first, second, given), _) in iproduct!(separations, 0..5) {
        let table = lab.hierarchical(4, [8, 4, 2, 1, 12, 6, 3]);
        let unconditional = IndependenceQuestion::new(table_of(&table)?, first, second);
        let found = lab.ask(&IndependenceQuestion { given, ..unconditional })?;
        lab.expect(found.answer == Decision::Yes, shown(&table));
    }
    lab.tried("random distributions that factor over a path of four bits")
}
