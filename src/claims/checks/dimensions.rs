//! Dimensions and numbers of parameters.

use itertools::{Itertools, iproduct};

use super::{Checks, Found, Lab, at_sizes, decision, value};
use crate::claims::points::{
    extended, joint, mixture_model, multiplicative, normalised, rbm_model, statistics,
};
use crate::error::Result;
use crate::exact::Big;
use crate::model::{Model, Rbm};
use crate::question::JacobianQuestion;

pub const CHECKS: Checks = &[
    ("mm14/mixture-dimension", mixtures),
    ("mm14/mixture-dimension-4-3", defective),
    ("mm14/rbm-dimension", by_codes),
    ("mm14/universal-parameters", universal_parameters),
    ("mm14/intersection-dimension", intersection),
    ("mm14/figure-4-parameters", |lab| {
        value(format!("{} and {}", mixture_parameters(lab, 2, 4)?, rbm_parameters(lab, 2, 3)?))
    }),
    ("mm14/rbm-4-2-codimension", |lab| value(15 - lab.dimension(rbm_model(4, 2))? as i64)),
    ("mm14/rbm-3-1-dimension", |lab| decision(lab.verbatim().dimension(rbm_model(3, 1))? == 7)),
    ("m18/observed-dimension", observed),
    ("m18/mixture-dimension-4-3", defective),
    ("m18/tropical-lower-bound", tropical),
    ("m18/fisher-rank", |lab| ranks(lab, fisher)),
    ("m18/equation-24", |lab| ranks(lab, denormalised)),
    ("m18/theorem-1", theorem_1),
    ("m18/proposition-8", proposition_8),
];

/// Sizes up to the first at which the parameters outnumber the states.
fn sizes(bits: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=bits).flat_map(|n| (0..=(1 << n) / (n + 1)).map(move |m| (n, m)))
}

fn expected(n: usize, m: usize) -> usize {
    ((n + 1) * (m + 1)).min(1 << n) - 1
}

fn defective(lab: &mut Lab) -> Result<Found> {
    value(lab.verbatim().dimension(mixture_model(4, 3))?)
}

fn mixtures(lab: &mut Lab) -> Result<Found> {
    for (n, m) in sizes(7).filter(|&size| size != (4, 2)) {
        let found = lab.dimension(mixture_model(n, m + 1))?;
        lab.expect(found == expected(n, m), format!("({n},{})", m + 1));
    }
    lab.tried("n ≤ 7 and every k up to full dimension, but (4,3)")
}

fn by_codes(lab: &mut Lab) -> Result<Found> {
    for (n, m) in sizes(7).filter(|&(n, _)| n > 1) {
        let turn = (1 << n) / (n + 1).next_power_of_two();
        let printed = if m < turn { n * m + n + m } else { (1 << n) - 1 };
        let found = lab.dimension(rbm_model(n, m))?;
        lab.expect(found == printed, format!("({n},{m}), with {found} for {printed}"));
    }
    lab.tried("2 ≤ n ≤ 7 and every m up to full dimension")
}

/// The dimension of the model of both layers, which is its number of free parameters.
fn rbm_parameters(lab: &mut Lab, n: usize, m: usize) -> Result<usize> {
    let rows = iproduct!(0..1 << n, 0..1 << m)
        .map(|(x, h)| statistics(n, m, x, h).map(Big::from).collect());
    Ok(lab.rank(rows)?.saturating_sub(1))
}

fn mixture_parameters(lab: &mut Lab, n: usize, k: usize) -> Result<usize> {
    let row = |(x, own)| {
        iproduct!(0..k, extended(n, x)).map(|(j, f)| Big::from(f * i64::from(j == own))).collect()
    };
    Ok(lab.rank(iproduct!(0..1 << n, 0..k).map(row))?.saturating_sub(1))
}

fn universal_parameters(lab: &mut Lab) -> Result<Found> {
    for n in 1..=3 {
        let half = 1 << (n - 1);
        let counts = [mixture_parameters(lab, n, half)?, rbm_parameters(lab, n, half - 1)?];
        lab.expect(counts == [half * (n + 1) - 1; 2], format!("n = {n}"));
    }
    lab.tried("n ≤ 3, by the rank of the sufficient statistics")
}

fn observed(lab: &mut Lab) -> Result<Found> {
    let sizes = iproduct!(1..=4, 1..=3);
    at_sizes(lab, sizes, |lab, n, m| Ok(rbm_parameters(lab, n, m)? == n * m + n + m))?;
    lab.tried("fully observed RBMs with n ≤ 4 and m ≤ 3")
}

fn intersection(lab: &mut Lab) -> Result<Found> {
    for (n, m) in [(4_usize, 1_usize), (5, 1), (5, 3)] {
        let printed = m * n + m + 2 * n + 1 - (m - 1) * (m + 1).ilog2() as usize;
        let found = lab.dimension(rbm_model(n, m))?;
        let case = format!("({n},{m}), where it gives {printed} and the RBM has dimension {found}");
        lab.expect(printed <= found, case);
    }
    lab.tried("three sizes at which the logarithm is whole")
}

fn tropical(lab: &mut Lab) -> Result<Found> {
    for (n, m) in sizes(6) {
        let lower = lab.dimension(Model::Tropical { visible: n, hidden: m })?;
        let upper = lab.dimension(rbm_model(n, m))?;
        lab.expect(lower <= upper && upper < 1 << n, format!("({n},{m})"));
    }
    lab.tried("n ≤ 6 and every m up to full dimension")
}

fn theorem_1(lab: &mut Lab) -> Result<Found> {
    at_sizes(lab, sizes(8), |lab, n, m| Ok(lab.dimension(rbm_model(n, m))? == expected(n, m)))?;
    lab.tried("n ≤ 8 and every m up to full dimension")
}

fn proposition_8(lab: &mut Lab) -> Result<Found> {
    let below = sizes(7).filter(|&(n, m)| (m + 1) * (n + 1) < 1 << n);
    at_sizes(lab, below, |lab, n, m| Ok(lab.dimension(rbm_model(n, m))? < (1 << n) - 1))?;
    lab.tried("n ≤ 7 and every m below the bound, where the dimension is less than full")
}

/// The conditional mean E[F | x], as a sum over the hidden states.
fn conditional(rbm: &Rbm<Big>, x: usize) -> Vec<Big> {
    let (n, m) = (rbm.visible, rbm.hidden);
    let mut mean = vec![Big::from(0); rbm.theta.len()];
    for (h, p) in normalised((0..1 << m).map(|h| joint(rbm, x, h))).into_iter().enumerate() {
        mean.iter_mut().zip(statistics(n, m, x, h)).for_each(|(sum, f)| *sum += &p * Big::from(f));
    }
    mean
}

/// The rank of the Fisher matrix, which is the covariance of E[F | x].
fn fisher(lab: &mut Lab, rbm: &Rbm<Big>) -> Result<usize> {
    let table = lab.table(&multiplicative(rbm))?;
    let d = rbm.theta.len();
    let rows = (0..1 << rbm.visible).map(|x| conditional(rbm, x)).collect_vec();
    let mean =
        |f: &dyn Fn(&[Big]) -> Big| rows.iter().zip(&table).map(|(row, p)| f(row) * p).sum::<Big>();
    let covariance = |a: usize, b: usize| {
        mean(&|row| &row[a] * &row[b]) - mean(&|row| row[a].clone()) * mean(&|row| row[b].clone())
    };
    lab.rank((0..d).map(|a| (0..d).map(|b| covariance(a, b)).collect()))
}

/// The rank of the matrix of the review's equation (24), less one for the normalisation.
fn denormalised(lab: &mut Lab, rbm: &Rbm<Big>) -> Result<usize> {
    let (n, m) = (rbm.visible, rbm.hidden);
    let column = |x: usize| {
        let odds = |j: usize| {
            let factors = rbm.row(j).iter().zip(extended(n, x));
            factors.filter(|&(_, on)| on == 1).map(|(factor, _)| factor).product()
        };
        let sigmoids = (0..m).map(odds).map(|odds: Big| &odds / (Big::from(1) + &odds));
        let entries = iproduct!(sigmoids.chain([1.into()]), extended(n, x));
        entries.map(|(s, f)| s * Big::from(f)).collect()
    };
    Ok(lab.rank((0..1 << n).map(column))?.saturating_sub(1))
}

/// Compares a matrix's rank with the Jacobian's, at a general point and at one with a repeated unit.
fn ranks(lab: &mut Lab, rank: fn(&mut Lab, &Rbm<Big>) -> Result<usize>) -> Result<Found> {
    for (n, m) in [(2, 1), (3, 1), (3, 2), (4, 1), (4, 2)] {
        let general = lab.rbm(n, m);
        let repeated = Rbm::from_fn(n, m, |j, i| general.row(if j < m { 0 } else { m })[i].clone());
        for rbm in [general, repeated].iter().dedup() {
            let jacobian = lab.ask(&JacobianQuestion::new(multiplicative(rbm)))?.dimension;
            let found = rank(lab, rbm)?;
            let table = lab.table(&multiplicative(rbm))?;
            lab.expect(found == jacobian && found < table.len(), format!("({n},{m})"));
        }
    }
    lab.tried("random rational points with n ≤ 4 and m ≤ 2, some with a repeated hidden unit")
}
