//! Inference regions: the inputs that have the same unique most probable hidden state.

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Pow;
use serde::Serialize;

use super::arrangement::{cells, most_cells, most_central_cells};
use super::zonoset::{Weights, open};
use crate::exact::{Big, Rational, logarithm};
use crate::job::{Job, Timed};
use crate::limits::EXACT_UNITS;
use crate::model::{Kind, Mixture, Parameters};

/// The inference regions of an RBM or a mixture, beside the bounds of Montúfar and Morton's eq. (5).
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Regions {
    /// The number of open inference regions in ℝⁿ. It is missing if there may be too many to count,
    /// or if a mixture has a mean of 0 or 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions: Option<u64>,
    /// The number of inference regions that contain a state in {0,1}ⁿ. It is missing if there are
    /// too many states to enumerate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub regions_with_states: Option<usize>,
    /// The greatest possible number of inference regions: C_aff(m, n) for an RBM, and the number of
    /// products for a mixture.
    pub bound: Rational,
    /// For an RBM, the greatest possible number of inference regions without hidden biases: C(m,
    /// n).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub central_bound: Option<Rational>,
}

impl Regions {
    /// The regions of an RBM or a mixture, and whether their number is exact.
    #[doc(hidden)]
    pub fn of(parameters: &Parameters, job: &Job) -> Timed<(Self, bool)> {
        if let Kind::Mixture(mixture) = &parameters.0 {
            return of_mixture(mixture, job);
        }
        let weights = Weights::of(parameters).expect("the question was validated");
        let (n, m) = (weights.additive.visible, weights.additive.hidden);
        let with_states = (n <= EXACT_UNITS).then(|| open(&weights.signs()).len());
        // A unit with no weights and no bias ties everywhere.
        let planes = weights.planes();
        let tied = planes.iter().any(|plane| plane.iter().all(|entry| *entry == 0));
        let found = Self {
            regions: if tied { Some(0) } else { cells(&planes, n, job)? },
            regions_with_states: with_states,
            bound: Rational(most_cells(m, n)),
            central_bound: Some(Rational(most_central_cells(m, n))),
        };
        let full = with_states.is_some_and(|count| found.bound.0 == count);
        let exact = weights.multiplicative.is_none()
            || (full && found.regions == with_states.map(|count| count as u64));
        Ok((found, exact))
    }
}

/// The logarithms of the means are irrational, so floats find a point in each region and rationals
/// confirm it. An empty region is exact only if its product has no weight or a heavier twin.
fn of_mixture(mixture: &Mixture, job: &Job) -> Timed<(Regions, bool)> {
    let (n, k) = (mixture.bits(), mixture.weights.len());
    let product = |j: usize| Mixture {
        weights: vec![mixture.weights[j].clone()],
        means: vec![mixture.means[j].clone()],
    };
    let regions_with_states = (n <= EXACT_UNITS).then(|| {
        // For each state: the greatest value so far, and the product that has it, unless there is a
        // tie.
        let mut best = vec![(Big::from(0), None); 1 << n];
        for j in 0..k {
            for ((top, winner), value) in best.iter_mut().zip(product(j).table()) {
                if value >= *top {
                    *winner = (value > *top).then_some(j);
                    *top = value;
                }
            }
        }
        best.into_iter().filter_map(|(_, winner)| winner).unique().count()
    });

    let inside = mixture.means.iter().flatten().all(|mean| *mean > 0 && *mean < 1);
    let live = (0..k).filter(|&j| inside && mixture.weights[j] > 0).collect_vec();
    let mut regions = 0;
    let mut exact = true;
    for &j in &live {
        job.check_time()?;
        let others = || live.iter().copied().filter(move |&other| other != j);
        let is_twin = |other: &usize| mixture.means[*other] == mixture.means[j];
        if others().filter(is_twin).any(|twin| mixture.weights[twin] >= mixture.weights[j]) {
            continue;
        }
        let ratios = others().map(|other| ratios(mixture, j, other)).collect_vec();
        let point = widest(n, &ratios);
        regions += u64::from(point.is_some());
        exact &= point.is_some_and(|point| (0..8).any(|shift| wins(&ratios, &point, 1 << shift)));
    }
    let bound = Rational(k.into());
    let regions = inside.then_some(regions);
    Ok((Regions { regions, regions_with_states, bound, central_bound: None }, exact))
}

/// At v, product j is Π rᵢ^vᵢ · r₀ times product `other`. Returns the rᵢ and then r₀.
fn ratios(mixture: &Mixture, j: usize, other: usize) -> Vec<Big> {
    crate::interrupt::heed();
    let pairs = || mixture.means[j].iter().zip(&mixture.means[other]);
    let at_zero = |(p, q): (&Big, &Big)| (Big::from(1) - p) / (Big::from(1) - q);
    let constant =
        pairs().map(at_zero).product::<Big>() * &mixture.weights[j] / &mixture.weights[other];
    pairs().map(|(p, q)| p / q / at_zero((p, q))).chain([constant]).collect()
}

/// A small point at which every factor seems to be above 1.
fn widest(n: usize, ratios: &[Vec<Big>]) -> Option<Vec<f64>> {
    let logs = ratios.iter().map(|row| row.iter().map(logarithm).collect()).collect_vec();
    [2.0, 64.0, 1e9].into_iter().find_map(|size| Some(crate::lp::widest(n, &logs, size, 1.0)?.0))
}

/// Whether every factor is above 1 at the nearest point with this denominator.
fn wins(ratios: &[Vec<Big>], point: &[f64], denominator: i64) -> bool {
    let numerators = point.iter().map(|v| (v * denominator as f64).round() as i64);
    let powers = numerators.chain([denominator]).collect_vec();
    let factor = |row: &Vec<Big>| {
        row.iter().zip(&powers).map(|(ratio, &power)| ratio.pow(power)).product::<Big>()
    };
    powers.iter().all(|power| power.abs() <= 1 << 10) && ratios.iter().all(|row| factor(row) > 1)
}
