//! What a computation may spend, and how it reports progress.

mod budget;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

pub(crate) use budget::Budget;

use crate::{Error, Result};

type Listener = dyn Fn(&str) + Send + Sync;

/// How to run a question. Only the seed, and a time limit that runs out, can change its answer.
#[derive(Default)]
pub struct Options {
    threads: Option<NonZeroUsize>,
    seed: u64,
    time_limit: Option<Duration>,
    progress: Option<Box<Listener>>,
}

impl Options {
    /// Uses this many threads, rather than one for each core.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Seeds samples, random starts and the searches for witnesses. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends a search after this long, with the status `unknown`. A fit gives its best so far.
    #[must_use]
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Calls `listener`, from any thread, with a line that tells how far a long search has come.
    #[must_use]
    pub fn progress(self, listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Box::new(listener)), ..self }
    }

    /// Starts the clock and runs `work` on the chosen number of threads.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce(&Job) -> Result<T> + Send) -> Result<T> {
        let job = Job {
            seed: self.seed,
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            progress: self.progress.as_deref(),
        };
        let Some(threads) = self.threads else { return work(&job) };
        crate::limits::check("the number of threads", threads.get(), 1, crate::limits::THREADS)?;
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads.get()).build())
            .map_err(|cause| Error::Limit(format!("cannot start {threads} threads: {cause}")))?;
        pool.install(|| work(&job))
    }
}

/// A running computation.
#[derive(Default)]
pub(crate) struct Job<'a> {
    pub seed: u64,
    deadline: Option<Instant>,
    progress: Option<&'a Listener>,
}

/// A computation ended early: its time ran out, or nobody wants its result any more.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stopped;

/// The result of a computation that can end early.
pub(crate) type Timed<T> = std::result::Result<T, Stopped>;

impl Job<'_> {
    pub fn check_time(&self) -> Timed<()> {
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Stopped),
            _ => Ok(()),
        }
    }

    pub fn report(&self, line: impl FnOnce() -> String) {
        if let Some(listener) = self.progress {
            listener(&line());
        }
    }
}
