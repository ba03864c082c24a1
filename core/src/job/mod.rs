//! What a computation may spend, how it reports progress, and how it divides into tasks.

mod batches;
mod budget;
mod forecast;
mod journal;
mod pace;
pub mod parallel;
mod shard;
mod sweep;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use batches::Batches;
pub use budget::Budget;
pub use forecast::Forecast;
use forecast::Sampler;
pub use journal::{Journal, Page};
pub use pace::{PER_BIT, Pace};
pub use shard::Shard;
use sweep::Task;
pub use sweep::until;

use rand::{RngExt, SeedableRng};
pub use rand_xoshiro::Xoshiro256PlusPlus as Generator;

use crate::error::{Error, Result};
use crate::interrupt;
use crate::limits;

type Listener = dyn Fn(&str) + Send + Sync;

/// That of a main thread, so that a pool can do whatever the caller's thread could.
const STACK: usize = 8 << 20;

/// Rounding off the best so far may go past the time limit by this share of it, or of a second if that is more.
const GRACE: f64 = 0.4;
/// Work after the time limit that is shorter than this needs no time set aside.
const UNNOTICED: Duration = Duration::from_millis(200);

/// Stream number `index` of a seed. Each task has its own, so threads change nothing.
pub fn generator(seed: u64, index: usize) -> Generator {
    let base: u64 = Generator::seed_from_u64(seed).random();
    Generator::seed_from_u64(base.wrapping_add(index as u64))
}

/// How to run a question. On one machine only the seed, and a time limit that runs out, can change its answer.
#[derive(Default)]
pub struct Options {
    threads: Option<NonZeroUsize>,
    seed: u64,
    time_limit: Option<Duration>,
    progress: Option<Box<Listener>>,
    interrupt: Option<Arc<AtomicBool>>,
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

    /// Abandons the work with [`Error::Interrupted`] soon after `flag` is set. Unlike a time limit, this
    /// also ends a direct evaluation or the check of a certificate, and it leaves no answer.
    ///
    /// The work gets threads of its own. They stop by unwinding, so `panic = "abort"` would abort.
    ///
    /// ```
    /// use std::sync::{Arc, atomic::AtomicBool};
    /// use zonoset::{Error, Method, Options, Question, ThresholdCount};
    ///
    /// let options = Options::default().interrupt(Arc::new(AtomicBool::new(true)));
    /// let question = Question::ThresholdCount(ThresholdCount::new(3, Method::Cone));
    /// assert!(matches!(question.answer(&options), Err(Error::Interrupted)));
    /// ```
    #[must_use]
    pub fn interrupt(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Some(flag), ..self }
    }

    /// Starts the clock and runs `work` on the chosen number of threads.
    #[doc(hidden)]
    pub fn run<T: Send>(&self, work: impl FnOnce(&Job) -> Result<T> + Send) -> Result<T> {
        let clock = Clock {
            deadline: self.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            grace: self.time_limit.unwrap_or_default().max(Duration::from_secs(1)).mul_f64(GRACE),
            stopped: AtomicBool::new(false),
        };
        let job = Job { clock: Some(&clock), ..self.endless_job() };
        let (mut work, mut result) = (Some(work), None);
        self.on_threads(self.threads, &mut || result = work.take().map(|work| work(&job)))?;
        result.expect("the work has run")
    }

    fn endless_job(&self) -> Job<'_> {
        Job { seed: self.seed, progress: self.progress.as_deref(), ..Job::default() }
    }

    fn on_threads(
        &self,
        threads: Option<NonZeroUsize>,
        work: &mut (dyn FnMut() + Send),
    ) -> Result<()> {
        if threads.is_none() && self.interrupt.is_none() {
            work();
            return Ok(());
        }
        let mut pool = rayon::ThreadPoolBuilder::new().stack_size(STACK);
        if let Some(threads) = threads {
            limits::check("the number of threads", threads.get(), 1, limits::THREADS)?;
            pool = pool.num_threads(threads.get());
        }
        if let Some(flag) = self.interrupt.clone() {
            pool = pool.start_handler(move |_| interrupt::watch(&flag));
        }
        let count = threads.map_or("the".into(), |threads| threads.to_string());
        let pool = (pool.build())
            .map_err(|cause| Error::Limit(format!("cannot start {count} threads: {cause}")))?;
        interrupt::catch(|| pool.install(work))
    }
}

struct Clock {
    deadline: Option<Instant>,
    grace: Duration,
    /// Set when some work meets the deadline, or from outside.
    stopped: AtomicBool,
}

/// Which of a search's tasks this process does.
#[derive(Clone, Copy, Default)]
enum Share<'a> {
    #[default]
    All,
    Shard(Shard),
    Sample(&'a Sampler),
}

/// A running computation.
#[derive(Clone, Copy, Default)]
pub struct Job<'a> {
    pub seed: u64,
    clock: Option<&'a Clock>,
    progress: Option<&'a Listener>,
    journal: Option<&'a Journal>,
    share: Share<'a>,
    /// The task that this is part of.
    task: Option<&'a Task<'a>>,
    /// How long before the clock's deadline this work must end.
    reserve: Duration,
    in_grace: bool,
}

/// A computation ended early: its time ran out, or nobody wants its result any more.
#[derive(Debug, PartialEq, Eq)]
pub struct Stopped;

impl From<Stopped> for Error {
    fn from(_: Stopped) -> Self {
        Self::OutOfTime
    }
}

/// The result of a computation that can end early.
pub type Timed<T> = std::result::Result<T, Stopped>;

impl<'a> Job<'a> {
    /// Skips the tasks that `journal` holds, and records the others. A shard skips those of other
    /// shards too, as if they had found nothing, so its outcome must be thrown away.
    pub fn recorded(self, journal: &'a Journal, shard: Option<Shard>) -> Self {
        Self { journal: Some(journal), share: shard.map_or(Share::All, Share::Shard), ..self }
    }

    /// For a step that later ones depend on, which every shard therefore does in full.
    pub fn undivided(self) -> Self {
        Self { share: Share::All, ..self }
    }

    /// For searches whose labels and inputs do not tell them apart.
    pub fn unrecorded(self) -> Self {
        Self { journal: None, ..self.undivided() }
    }

    /// For work that a result needs, whatever the time.
    pub fn untimed(self) -> Self {
        Self { clock: None, ..self }
    }

    /// Ends early enough for what must follow, such as writing a huge answer, which takes about `after`.
    pub fn leaving(self, after: Duration) -> Self {
        Self { reserve: after.saturating_sub(UNNOTICED), ..self }
    }

    /// Whether what must follow takes all the time that is left. Records may still give an answer.
    pub fn has_no_time_to_begin(&self) -> bool {
        !self.reserve.is_zero() && self.check_time().is_err()
    }

    /// For work that rounds off the best so far. It goes on past the time limit, but not for long.
    pub fn with_grace(self) -> Self {
        Self { in_grace: true, ..self }
    }

    pub fn shard(&self) -> Option<Shard> {
        if let Share::Shard(shard) = self.share { Some(shard) } else { None }
    }

    /// Ends a shard, before a step that needs the results of all tasks.
    pub fn check_whole(&self) -> Timed<()> {
        self.shard().map_or(Ok(()), |_| Err(Stopped))
    }

    pub fn stop(&self) {
        self.clock.inspect(|clock| clock.stopped.store(true, Relaxed));
    }

    /// Whether any work was cut short.
    pub fn was_stopped(&self) -> bool {
        self.clock.is_some_and(|clock| clock.stopped.load(Relaxed))
    }

    /// Whether an earlier task has ended the search. This costs far less than reading the time.
    pub fn is_superseded(&self) -> bool {
        self.task.is_some_and(Task::is_superseded)
    }

    pub fn check_time(&self) -> Timed<()> {
        interrupt::heed();
        if self.is_late() {
            self.stop();
            return Err(Stopped);
        }
        let is_over = (self.was_stopped() && !self.in_grace) || self.is_superseded();
        if is_over { Err(Stopped) } else { Ok(()) }
    }

    fn is_late(&self) -> bool {
        let Some(&Clock { deadline: Some(deadline), grace, .. }) = self.clock else { return false };
        let grace = if self.in_grace { grace } else { Duration::ZERO };
        deadline.checked_add(grace).is_some_and(|end| Instant::now() + self.reserve >= end)
    }

    pub fn report(&self, line: impl FnOnce() -> String) {
        if let Some(listener) = self.progress {
            listener(&line());
        }
    }
}
