//! A fitted mixture as latent classes: their shares and profiles, and the posterior of each row.

use serde::Deserialize;

use crate::ask::prelude::*;
use crate::model::{Mixture, digits, normalise_logs};

/// A share or a probability below this lies on the boundary. EM only tends to 0, and never gets there.
pub(super) const BOUNDARY: f64 = 1e-6;

/// One product of a fitted mixture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LatentClass {
    /// Its share of the population.
    pub share: f64,
    /// For each variable, the probability of each level in this class.
    pub probabilities: Vec<Vec<f64>>,
}

/// A share or a probability that is below one in a million.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BoundaryParameter {
    /// The number of its class, counted from 1.
    pub latent_class: usize,
    /// The number of its variable, counted from 1. It is missing if the parameter is the class's share.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variable: Option<usize>,
    /// The level of that variable, counted from 0 as in a state.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<usize>,
}

pub(super) fn of_mixture(mixture: &Mixture<f64>, levels: &[usize]) -> Vec<LatentClass> {
    let class = |(&share, means): (&f64, &Vec<f64>)| {
        let mut means = means.iter().copied();
        let profile = |count: &usize| {
            let mut all = Vec::from_iter([0.0].into_iter().chain(means.by_ref().take(count - 1)));
            all[0] = (1.0 - all.iter().sum::<f64>()).max(1e-16);
            all
        };
        LatentClass { share, probabilities: levels.iter().map(profile).collect() }
    };
    mixture.weights.iter().zip(&mixture.means).map(class).collect()
}

pub(super) fn boundary(classes: &[LatentClass]) -> Vec<BoundaryParameter> {
    let mut found = Vec::new();
    for (latent_class, class) in (1..).zip(classes) {
        if class.share < BOUNDARY {
            found.push(BoundaryParameter { latent_class, variable: None, level: None });
        }
        for (variable, profile) in (1..).zip(&class.probabilities) {
            for level in profile.iter().positions(|&probability| probability < BOUNDARY) {
                let (variable, level) = (Some(variable), Some(level));
                found.push(BoundaryParameter { latent_class, variable, level });
            }
        }
    }
    found
}

/// The classes with logarithms in place of their numbers, since a product of many could underflow.
pub(super) struct Logs(Vec<LatentClass>);

impl Logs {
    pub fn new(classes: &[LatentClass]) -> Self {
        let logs = |profile: &Vec<f64>| profile.iter().map(|entry| entry.ln()).collect();
        let class = |class: &LatentClass| LatentClass {
            share: class.share.ln(),
            probabilities: class.probabilities.iter().map(logs).collect(),
        };
        Self(classes.iter().map(class).collect())
    }

    /// The logarithm of the joint probability of a state and each class.
    pub fn joint(&self, state: &str) -> Vec<f64> {
        let joint = |class: &LatentClass| {
            let own = class.probabilities.iter().zip(digits(state));
            class.share + own.map(|(logs, level)| logs[usize::from(level)]).sum::<f64>()
        };
        self.0.iter().map(joint).collect()
    }

    /// The probability of each class given a state. A row that was dropped has none.
    pub fn posterior(&self, state: &str) -> Vec<f64> {
        if state.is_empty() { Vec::new() } else { normalise_logs(self.joint(state)) }
    }
}
