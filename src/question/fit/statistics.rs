//! The figures of a fit that need a sample size.

use std::collections::BTreeMap;

use super::classes::{LatentClass, Logs};
use crate::ask::prelude::*;
use crate::model::{Data, Rbm, Rows, joint_state, log_sum};

/// A larger table has fitted counts only where it has observations.
const FITTED_CELLS: usize = 1 << 16;

/// How well the best point fits the counts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistics {
    /// The sample size N. This and the other statistics are missing unless the weights are counts.
    pub observations: u64,
    /// The sum of count · ln q over the cells, without the multinomial coefficient.
    pub log_likelihood: f64,
    /// The likelihood-ratio statistic G² against the saturated model, which is 2N times the divergence in nats.
    pub g_squared: f64,
    /// −2 · log-likelihood + 2 · dimension.
    pub aic: f64,
    /// −2 · log-likelihood + ln N · dimension.
    pub bic: f64,
    /// The fitted count of each cell, in the table's order, if there are at most 65,536 cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted: Option<Vec<f64>>,
    /// For a larger table, the fitted count of each state that was observed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted_observed: Option<BTreeMap<String, f64>>,
}

/// The best point, in a form that gives probabilities.
pub(super) enum Fit<'a> {
    Classes(&'a [LatentClass]),
    Rbm(&'a Rbm),
}

impl Statistics {
    /// `divergence` is in nats. There are no statistics without a sample size.
    pub(super) fn of(data: &Data, fit: &Fit, divergence: f64, dimension: usize) -> Option<Self> {
        let observations = data.sample_size()?;
        let (size, dimension) = (observations as f64, dimension as f64);
        let p = data.support().map(|(_, p)| p.to_f64()).collect_vec();
        let mean_log = p.iter().map(|p| p * p.ln()).sum::<f64>() - divergence;
        let observed = data.support().map(|(state, _)| state.to_owned()).collect_vec();
        let logs = fit.log_weights(&observed);
        // The divergence tells the constant that normalises the weights, which may be slow to sum.
        let constant = mean_log - p.iter().zip(&logs).map(|(p, log)| p * log).sum::<f64>();
        let counts = |logs: Vec<f64>| logs.into_iter().map(|log| size * (log + constant).exp());

        let cells =
            data.levels().iter().try_fold(1, |cells: usize, &count| cells.checked_mul(count));
        let (fitted, fitted_observed) = match cells {
            Some(cells @ ..=FITTED_CELLS) => {
                let all = (0..cells).map(|x| joint_state(data.levels(), x)).collect_vec();
                (Some(counts(fit.log_weights(&all)).collect()), None)
            }
            _ => (None, Some(observed.into_iter().zip(counts(logs)).collect())),
        };
        let log_likelihood = size * mean_log;
        Some(Self {
            observations,
            log_likelihood,
            g_squared: 2.0 * size * divergence,
            aic: 2.0 * (dimension - log_likelihood),
            bic: dimension * size.ln() - 2.0 * log_likelihood,
            fitted,
            fitted_observed,
        })
    }
}

impl Fit<'_> {
    /// The logarithms of the probabilities of these states, up to a constant.
    fn log_weights(&self, states: &[String]) -> Vec<f64> {
        match self {
            Self::Classes(classes) => {
                let logs = Logs::new(classes);
                states.iter().map(|state| log_sum(&logs.joint(state))).collect()
            }
            Self::Rbm(rbm) => {
                let rows = Rows::new(rbm.visible, states.iter().map(|state| (state.as_str(), 0.0)));
                let mut logs = rbm.log_weights_of(&rows, &Job::default()).expect("it is untimed");
                logs.truncate(states.len());
                logs
            }
        }
    }
}
