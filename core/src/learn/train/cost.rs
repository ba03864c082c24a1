//! What a fit costs whatever its time limit. The figures are rough estimates, and only
//! `benches/edges.py` checks them.

use std::time::Duration;

use super::{Plan, Trainer, lbfgs};
use crate::model::{Data, Model, moment_copies};

pub struct Cost {
    /// The memory of one start.
    pub bytes: usize,
    /// The time for work that cannot be cut short: ending the current update, and writing the parameters.
    pub to_wind_up: Duration,
}

impl Cost {
    pub fn of(model: Model, data: &Data, plan: Plan) -> Self {
        let (n, m) = model.sizes();
        let columns = data.levels().iter().map(|count| count - 1).sum::<usize>();
        let parameters = (columns + 1).saturating_mul(m + 1);
        // EM has eight classes in a vector, and its tables grow with the rows up to about 40 numbers a parameter.
        let for_tables =
            8 * (data.support().len() / 2).clamp(6, 40) * m.next_multiple_of(8) / (m + 1);
        let chains =
            plan.batch * if plan.trainer == Trainer::Tempering { plan.temperatures } else { 1 };
        let with_vectors = |vectors: usize| {
            let states =
                (1 << n.min(m).min(crate::limits::ENUMERATED_UNITS)).max(data.support().len());
            size_of::<f64>() * (vectors + moment_copies(states))
        };
        // The bytes and the nanoseconds are for each parameter.
        let (bytes_each, nanoseconds_each, for_chains) = match plan.trainer {
            // Each parameter of a mixture becomes a rational.
            _ if model.is_mixture() => (200 + for_tables, 2000, 0),
            Trainer::Lbfgs | Trainer::Em => (with_vectors(2 * lbfgs::MEMORY + 8), 150, 0),
            Trainer::Gradient | Trainer::Natural => (with_vectors(6), 150, 0),
            Trainer::Cd | Trainer::Pcd | Trainer::Tempering => {
                (60, 150 + chains / 10, 16 * chains.saturating_mul(n + m))
            }
        };
        Self {
            bytes: parameters.saturating_mul(bytes_each).saturating_add(for_chains),
            to_wind_up: Duration::from_nanos(parameters.saturating_mul(nanoseconds_each) as u64),
        }
    }
}
