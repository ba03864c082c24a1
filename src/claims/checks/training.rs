//! Likelihood, its gradient and EM: section 4 of the review.

use itertools::{Itertools, iproduct};
use nalgebra::DMatrix;

use super::{Checks, Found, Lab, decision, missing};
use crate::claims::points::{
    height, multiplicative, rationals, rbm_model, shown, statistics, table_of,
};
use crate::cube::bit;
use crate::error::Result;
use crate::exact::{Big, log_sign};
use crate::learn::train::Trainer;
use crate::model::{Data, Distribution, Kind, Parameters, Rbm, Table};
use crate::project::Family;
use crate::question::{DistributionQuestion, FitQuestion, PartitionQuestion};

pub const CHECKS: Checks = &[
    ("m18/equation-14", equation_14),
    ("m18/equation-17", gradient),
    ("m18/equation-19", equation_19),
    ("m18/equation-22", double_minimisation),
    ("m18/local-optima", local_optima),
];

/// The step of the finite differences.
const STEP: f64 = 1e-5;

fn equation_14(lab: &mut Lab) -> Result<Found> {
    let point = multiplicative(&lab.rbm(2, 1));
    let table = lab.table(&point)?;
    let is_normalised = table.iter().sum::<Big>() == 1;
    for examples in [&[0][..], &[0, 3], &[0, 0, 3]] {
        let count = examples.len();
        let is_times = |factor: usize| {
            let left = examples.iter().map(|&x| (Big::from(1), table[x].clone()));
            let seen = |x| examples.iter().filter(|&&y| y == x).count();
            let share = |x| Big::from_unsigneds(factor * seen(x), count);
            let right = table.iter().enumerate().map(|(x, p)| (-share(x), p.clone()));
            log_sign(left.chain(right)).is_eq()
        };
        let factor = (1..=count).find(|&factor| is_normalised && is_times(factor)).unwrap_or(0);
        let case = format!("N = {count}, where the first sum is {factor} times the second");
        lab.expect(factor == 1, case);
    }
    lab.tried("N ≤ 3, at a random point of RBM(2,1)")
}

/// A central difference of what `measure` reads from the answer to a question.
fn slope(
    lab: &mut Lab,
    energy: &Rbm<i64>,
    index: usize,
    measure: impl Fn(&mut Lab, Parameters) -> Result<f64>,
) -> Result<f64> {
    let mut at = |shift: f64| {
        let mut rbm = energy.map(|&entry| entry as f64);
        rbm.theta[index] += shift;
        measure(lab, Parameters(Kind::Additive(rbm)))
    };
    Ok((at(STEP)? - at(-STEP)?) / (2.0 * STEP))
}

/// The joint table p(x,h), with a row for each h.
fn joint(energy: &Rbm<i64>) -> DMatrix<f64> {
    let weights = DMatrix::from_fn(1 << energy.hidden, 1 << energy.visible, |h, x| {
        (height(energy, x, h) as f64).exp()
    });
    &weights / weights.sum()
}

fn gradient(lab: &mut Lab) -> Result<Found> {
    for (n, m) in iproduct!(2..=3, 1..=3) {
        let energy = lab.energy(n, m, 2);
        let counts = (0..1 << n).map(|_| lab.integer(1..=9) as f64).collect_vec();
        let total: f64 = counts.iter().sum();
        let p = joint(&energy);
        let likelihood = |lab: &mut Lab, point| match lab.ask(&DistributionQuestion::new(point))? {
            Distribution::Float { probabilities } => {
                Ok(counts.iter().zip(probabilities).map(|(count, p)| count / total * p.ln()).sum())
            }
            _ => Err(missing("table of floats")),
        };
        for index in 0..energy.theta.len() - 1 {
            let term = |(x, h): (usize, usize)| {
                let data = counts[x] / total * p[(h, x)] / p.column(x).sum();
                (data - p[(h, x)]) * statistics(n, m, x, h).nth(index).unwrap_or(0) as f64
            };
            let printed: f64 = iproduct!(0..1 << n, 0..1 << m).map(term).sum();
            let measured = slope(lab, &energy, index, likelihood)?;
            lab.expect((printed - measured).abs() < 1e-7, format!("({n},{m})"));
        }
    }
    lab.tried("each parameter of random RBMs with n, m ≤ 3, against finite differences")
}

fn equation_19(lab: &mut Lab) -> Result<Found> {
    let (n, m) = (3, 2);
    let energy = lab.energy(n, m, 2);
    let states =
        |bits: usize| DMatrix::from_fn(bits, 1 << bits, |axis, x| bit(bits, x, axis) as f64);
    let log_z = |lab: &mut Lab, point| lab.ask(&PartitionQuestion::new(point));
    let mut slopes = DMatrix::zeros(m, n);
    for (j, i) in iproduct!(0..m, 0..n) {
        slopes[(j, i)] = slope(lab, &energy, j * (n + 1) + i, log_z)?;
    }
    let p = joint(&energy);
    let is_right = |x: DMatrix<f64>, y: DMatrix<f64>| {
        (y.ncols(), x.ncols()) == p.shape() && (y * &p * x.transpose() - &slopes).amax() < 1e-7
    };
    let exchanged = if is_right(states(n), states(m)) { "is right" } else { "fails too" };
    let case = format!(
        "({n},{m}), where the product is not defined; with the sizes exchanged it {exchanged}"
    );
    lab.expect(is_right(states(m), states(n)), case);
    lab.tried("a random point, against finite differences of log Z")
}

fn double_minimisation(lab: &mut Lab) -> Result<Found> {
    for _ in 0..5 {
        let table = lab.integers(8, 1..=20);
        let least = lab.project(Family::Model(rbm_model(3, 2)), &table)?.divergence;
        let usual = FitQuestion::new(rbm_model(3, 2), Data::from(&table_of(&table)?));
        let em = FitQuestion { method: Some(Trainer::Em), starts: Some(8), curve: true, ..usual };
        let curve = lab.ask(&em)?.curve;
        let descends =
            curve.iter().tuple_windows().all(|(before, after)| after.1 <= before.1 + 1e-12);
        let arrives = curve.last().is_some_and(|end| (-1e-9..5e-3).contains(&(end.1 - least)));
        lab.expect(descends && arrives, shown(&table));
    }
    lab.tried("random tables on RBM(3,2): EM never climbs, and ends within 0.005 bits of the exact minimum")
}

fn local_optima(lab: &mut Lab) -> Result<Found> {
    let table = [40, 1, 2, 30, 3, 20, 10, 4];
    let usual = FitQuestion::new(rbm_model(3, 2), Data::from(&Table::new(rationals(table))?));
    let optima = lab.ask(&FitQuestion { starts: Some(200), ..usual })?.optima;
    let common = optima.iter().filter(|optimum| optimum.count >= 5);
    let values = common.map(|optimum| optimum.divergence).collect_vec();
    let ends = values.iter().map(|bits| format!("{bits:.3}")).join(", ");
    lab.remark(format!(
        "for the table {table:?}, many starts each end at these numbers of bits: {ends}"
    ));
    decision(values.iter().tuple_windows().any(|(best, next)| next - best > 0.01))
}
