//! The figures of a fit that need a sample size.

use std::collections::BTreeMap;

use super::classes::{LatentClass, Logs};
use crate::ask::prelude::*;
use crate::model::{Data, Rbm, Rows, joint_state, log_sum};

/// A larger table has fitted counts only where it has observations.
const FITTED_CELLS: usize = 1 << 16;
/// The most states times parameters for fitted counts. They are worked out after the time limit.
const FITTED_WORK: usize = 1 << 26;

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
    /// For a larger table, the fitted count of each state that was observed. Both are missing if the states
    /// times the parameters pass 2²⁶.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fitted_observed: Option<BTreeMap<String, f64>>,
}

/// The best point, in a form that gives probabilities.
pub(super) enum Fit<'a> {
    Classes(&'a [LatentClass]),
    Rbm(&'a Rbm),
}

impl Statistics {
    /// `divergence` is in nats. There are no statistics without a sample size, and no fitted counts if `job`
    /// has run out of time.
    pub(super) fn of(
        data: &Data,
        fit: &Fit,
        divergence: f64,
        dimension: usize,
        job: &Job,
    ) -> Option<Self> {
        let observations = data.sample_size()?;
        let (size, dimension) = (observations as f64, dimension as f64);
        let p = data.support().map(|(_, p)| p.to_f64());
        let mean_log = p.map(|p| p * p.ln()).sum::<f64>() - divergence;
        let (fitted, fitted_observed) = job
            .check_time()
            .ok()
            .and_then(|()| fit.counts(data, size, mean_log))
            .unwrap_or_default();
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

type FittedCounts = (Option<Vec<f64>>, Option<BTreeMap<String, f64>>);

impl Fit<'_> {
    /// The fitted counts of all cells or else of the observed states, unless even those would take too long.
    fn counts(&self, data: &Data, size: f64, mean_log: f64) -> Option<FittedCounts> {
        let rows = match self {
            Self::Classes(classes) => classes.len(),
            Self::Rbm(rbm) => rbm.hidden + 1,
        };
        let most_states = FITTED_WORK / rows / data.bits();
        (data.support().len() <= most_states).then_some(())?;
        let observed = data.support().map(|(state, _)| state.to_owned()).collect_vec();
        let logs = self.log_weights(&observed);
        // The divergence tells the constant that normalises the weights, which may be slow to sum.
        let terms = data.support().zip(&logs).map(|((_, p), log)| p.to_f64() * log);
        let constant = mean_log - terms.sum::<f64>();
        let counts = |logs: Vec<f64>| logs.into_iter().map(|log| size * (log + constant).exp());

        let cells =
            data.levels().iter().try_fold(1, |cells: usize, &count| cells.checked_mul(count));
        Some(match cells.filter(|&cells| cells <= FITTED_CELLS.min(most_states)) {
            Some(cells) => {
                let all = (0..cells).map(|x| joint_state(data.levels(), x)).collect_vec();
                (Some(counts(self.log_weights(&all)).collect()), None)
            }
            None => (None, Some(observed.into_iter().zip(counts(logs)).collect())),
        })
    }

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
