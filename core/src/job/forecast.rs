//! The cost of a search, from a random sample of its tasks.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Generator, Job, Options, Share, Timed, generator};
use crate::error::Result;

const USUAL_TIME: Duration = Duration::from_secs(20);
/// The least and the greatest number of tasks in a step's sample.
const FEWEST: usize = 16;
const MOST: usize = 1 << 16;
/// A step inside a task is sampled in turn, for this share of its own step's time.
const INNER_SHARE: u32 = 32;

/// What a search would cost on one core of this machine.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The estimated cost of the whole search, in hours of one core.
    pub core_hours: f64,
    /// A 95 % confidence interval for the cost in core hours. It allows for the error of sampling,
    /// but not for rare tasks that the sample missed.
    pub core_hours_bounds: [f64; 2],
    /// The number of tasks in the search.
    pub tasks: usize,
    /// The number of tasks that were timed.
    pub sampled: usize,
}

pub(super) struct Sampler {
    ends: Instant,
    tally: Mutex<Tally>,
}

struct Tally {
    random: Generator,
    /// The time for a step inside the present task.
    inner: Duration,
    /// The estimated seconds of all that was left out so far, and their variance.
    skipped: f64,
    variance: f64,
    tasks: usize,
    sampled: usize,
}

impl Options {
    /// Runs `work` on one thread with a sample of its tasks, for about the time limit.
    #[doc(hidden)]
    pub fn forecast(&self, work: impl Fn(&Job) + Sync) -> Result<Forecast> {
        let started = Instant::now();
        let tally = Tally {
            random: generator(self.seed, 0),
            inner: Duration::ZERO,
            skipped: 0.0,
            variance: 0.0,
            tasks: 0,
            sampled: 0,
        };
        let ends = self.time_limit.and_then(|limit| started.checked_add(limit));
        let sampler = Sampler { ends: ends.unwrap_or(started + USUAL_TIME), tally: tally.into() };
        let job = Job { share: Share::Sample(&sampler), ..self.endless_job() };
        self.on_threads(Some(NonZeroUsize::MIN), &mut || work(&job))?;

        let spent = started.elapsed().as_secs_f64();
        let tally = sampler.tally();
        // Task times are skewed, so the interval is symmetric in the logarithm. Student's t is below
        // 2.2 for the smallest sample.
        let spread = (2.2 * tally.variance.sqrt() / tally.skipped.max(f64::MIN_POSITIVE)).exp();
        let hours = |skipped: f64| (spent + skipped) / 3600.0;
        Ok(Forecast {
            core_hours: hours(tally.skipped),
            core_hours_bounds: [tally.skipped / spread, tally.skipped * spread].map(hours),
            tasks: tally.tasks,
            sampled: tally.sampled,
        })
    }
}

impl Sampler {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().expect("no thread panics with the lock")
    }

    /// Times tasks in random order, for half of the time that is left, and extrapolates to the rest.
    /// If a task ends the step, a real run would take about as long to meet such a task.
    pub fn sample(
        &self,
        job: &Job,
        mut count: usize,
        task: &mut dyn FnMut(usize) -> Timed<ControlFlow<()>>,
    ) -> Timed<()> {
        let started = Instant::now();
        let outermost = job.task.is_none();
        let (time, fewest) = match outermost {
            true => (self.ends.saturating_duration_since(started) / 2, FEWEST),
            false => (self.tally().inner, 1),
        };
        let order = rand::seq::index::sample(&mut self.tally().random, count, count.min(MOST));
        let mut costs = Vec::new();
        let skipped_before = self.tally().skipped;
        for index in order {
            if costs.len() >= fewest && started.elapsed() >= time {
                break;
            }
            crate::interrupt::heed();
            job.report(|| format!("timing task {} of {count}", costs.len() + 1));
            self.tally().inner = time / INNER_SHARE;
            let begun = Instant::now();
            let before = self.tally().skipped;
            let flow = task(index)?;
            costs.push(begun.elapsed().as_secs_f64() + self.tally().skipped - before);
            if flow.is_break() {
                count = costs.len();
                break;
            }
        }

        let size = costs.len().max(1) as f64;
        let tally = &mut *self.tally();
        let mean = costs.iter().sum::<f64>() / size;
        let timed_in_full = tally.skipped == skipped_before;
        tally.skipped += mean * (count - costs.len()) as f64;
        tally.inner = time;
        if outermost {
            let squares: f64 = costs.iter().map(|cost| (cost - mean).powi(2)).sum();
            // Tasks that were timed in full leave no error of their own.
            let uncertain = if timed_in_full { count - costs.len() } else { count };
            tally.variance +=
                squares / (size - 1.0).max(1.0) / size * count as f64 * uncertain as f64;
            tally.tasks += count;
            tally.sampled += costs.len();
        }
        Ok(())
    }
}
