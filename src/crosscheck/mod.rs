//! The numeric side against the exact side, on a random point of a model.

mod sampling;
mod theorem;

use rand::RngExt;
use serde::Serialize;

use crate::cube::bit;
use crate::error::Result;
use crate::exact::{Big, logarithm, probabilities};
use crate::job::{Job, generator};
use crate::learn::sample::Sampler;
use crate::model::{
    Exact, Kind, Logarithmic, Machine, Mixture, Model, Parameters, Rbm, mean, normalise_logs,
};
pub(crate) use sampling::FALSE_ALARM;

/// Floats should agree with rationals to about this.
const ROUNDING: f64 = 1e-10;

/// One comparison of the numeric side with the exact side.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// What was compared.
    pub name: String,
    /// Whether the two sides agree, which means that `measured` is at most `limit`.
    pub agree: bool,
    /// The discrepancy between the two sides.
    pub measured: f64,
    /// The largest discrepancy that counts as agreement.
    pub limit: f64,
    /// What the discrepancy in `measured` is, in words.
    pub detail: String,
}

impl Comparison {
    fn new(name: &str, measured: f64, limit: f64, detail: impl Into<String>) -> Self {
        Self { name: name.into(), agree: measured <= limit, measured, limit, detail: detail.into() }
    }
}

/// Every comparison that applies to the model. The results mean nothing if time has run out.
pub(crate) fn compare(model: Model, job: &Job) -> Result<Vec<Comparison>> {
    let mut random = generator(job.seed, usize::MAX);
    // Parameters from 1/2 to 2 keep the chains mixing fast.
    let mut ratio =
        || Big::from_unsigneds(random.random_range(4..=8_u32), random.random_range(4..=8));
    let (parameters, table, samplers, mut comparisons) = match model.sizes() {
        (visible, hidden) if !model.is_mixture() => {
            let rbm = Rbm::from_fn(visible, hidden, |j, i| {
                if (j, i) == (hidden, visible) { 1.into() } else { ratio() }
            });
            let table = rbm.table::<Exact>();
            let comparisons = vec![floats(&rbm, &table), kernel(&rbm, &table)];
            let samplers =
                &[Sampler::Exact, Sampler::Gibbs, Sampler::SingleSite, Sampler::Tempering][..];
            (Kind::Multiplicative(rbm), table, samplers, comparisons)
        }
        (visible, components) => {
            let weights = (0..components).map(|_| ratio()).collect();
            let mut mean = || ratio() * Big::from_unsigneds(2_u32, 5);
            let means = (0..components).map(|_| (0..visible).map(|_| mean()).collect()).collect();
            let mixture = Mixture { weights, means };
            (Kind::Mixture(mixture.clone()), mixture.table(), &[Sampler::Exact][..], vec![])
        }
    };
    let parameters = Parameters(parameters);
    let table = probabilities(&table);
    for &sampler in samplers {
        comparisons.push(sampling::compare(&parameters, sampler, &table, job)?);
    }
    if matches!(
        model,
        Model::Rbm { visible: 3, hidden: 2 } | Model::Mixture { visible: 3, components: 3 }
    ) {
        comparisons.extend(theorem::compare(model, job)?);
    }
    Ok(comparisons)
}

/// Both float routes to the table, and log Z, against the rational table.
fn floats(rbm: &Rbm<Big>, table: &[Big]) -> Comparison {
    let float = rbm.map(logarithm);
    let exact = probabilities(table);
    let as_machine = Machine::from_rbm(&float).table::<Logarithmic>();
    let routes = [float.log_weights(), as_machine].map(normalise_logs);
    let errors =
        routes.iter().flat_map(|route| route.iter().zip(&exact).map(|(a, b)| (a / b - 1.0).abs()));
    let partition = (float.log_partition() - logarithm(&table.iter().sum())).abs();
    let worst = errors.chain([partition]).max_by(f64::total_cmp).unwrap_or(partition);
    let detail = "largest relative error of a probability or of Z";
    Comparison::new("float table", worst, ROUNDING, detail)
}

/// One exact step of block Gibbs sampling must leave the exact table as it is.
fn kernel(rbm: &Rbm<Big>, table: &[Big]) -> Comparison {
    let half_step = |rbm: &Rbm<Big>, table: &[Big]| {
        let n = rbm.visible;
        let conditional = |vertex: usize| {
            let odds =
                rbm.odds::<Exact>(&(0..n).map(|i| bit(n, vertex, i) == 1).collect::<Vec<_>>());
            odds.iter().map(mean).collect()
        };
        Mixture { weights: table.to_vec(), means: (0..1 << n).map(conditional).collect() }.table()
    };
    let after = half_step(&rbm.transposed(), &half_step(rbm, table));
    let moved = table.iter().zip(&after).filter(|(before, after)| before != after).count();
    Comparison::new("Gibbs kernel", moved as f64, 0.0, "probabilities that one exact step changes")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_of_other_parameters_fails_every_comparison() {
        let rbm = |weight: u32| {
            Rbm::from_fn(3, 2, |j, i| {
                Big::from_unsigneds(if (j, i) == (0, 0) { weight } else { 10 }, 10)
            })
        };
        let job = Job::default();
        for (weight, agree) in [(10, true), (13, false)] {
            let table = rbm(weight).table::<Exact>();
            assert_eq!(floats(&rbm(10), &table).agree, agree);
            assert_eq!(kernel(&rbm(10), &table).agree, agree);
            // Each sampler is biased: it runs with one weight that is not the table's.
            for sampler in [Sampler::Exact, Sampler::Gibbs, Sampler::SingleSite, Sampler::Tempering]
            {
                let sampled = Parameters(Kind::Multiplicative(rbm(10)));
                assert_eq!(
                    sampling::compare(&sampled, sampler, &probabilities(&table), &job)
                        .unwrap()
                        .agree,
                    agree
                );
            }
        }
    }
}
