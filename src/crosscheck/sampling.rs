//! A goodness-of-fit test whose false-alarm rate holds for any sample size.
//!
//! Each draw comes from a chain of its own, so the draws are independent. By Chernoff's bound, the
//! frequency f of an event of probability p then has N·D(f‖p) > t with probability at most 2e⁻ᵗ. The
//! events are each state and each unit being on, and a union bound covers them all.

use std::ops::ControlFlow;

use super::Comparison;
use crate::cube::bit;
use crate::error::Result;
use crate::job::Job;
use crate::learn::sample::{Sampler, Schedule, stream};
use crate::model::Parameters;

/// An upper bound on the probability that a correct sampler fails the test.
pub(crate) const FALSE_ALARM: f64 = 1e-7;

pub(super) fn compare(
    parameters: &Parameters,
    sampler: Sampler,
    table: &[f64],
    job: &Job,
) -> Result<Comparison> {
    let (name, draws) = match sampler {
        Sampler::Exact => ("exact draws", 400_000),
        Sampler::Gibbs => ("block Gibbs", 200_000),
        Sampler::SingleSite => ("single-site Gibbs", 50_000),
        _ => ("parallel tempering", 30_000),
    };
    let schedule = Schedule {
        sampler,
        count: draws as u64,
        chains: draws,
        burn_in: 40,
        thin: 1,
        temperatures: 3,
    };
    let mut counts = vec![0.0; table.len()];
    stream(parameters, schedule, job, &mut |state| {
        counts[usize::from_str_radix(state, 2).expect("a state is binary")] += 1.0;
        ControlFlow::Continue(())
    })?;

    let n = parameters.visible();
    let total = draws as f64;
    let on = |values: &[f64], unit| {
        (0..values.len()).map(|v| values[v] * bit(n, v, unit) as f64).sum::<f64>()
    };
    let units = (0..n).map(|unit| (on(&counts, unit), on(table, unit)));
    let term = |count: f64, probability: f64| {
        if count > 0.0 { count * (count / (total * probability)).ln() } else { 0.0 }
    };
    let events = counts.iter().copied().zip(table.iter().copied()).chain(units);
    let worst =
        events.map(|(count, p)| term(count, p) + term(total - count, 1.0 - p)).fold(0.0, f64::max);
    let limit = (2.0 * (table.len() + n) as f64 / FALSE_ALARM).ln();
    let detail = format!("largest N·D(frequency ‖ probability) of a state or unit, N = {draws}");
    Ok(Comparison::new(name, worst, limit, detail))
}
