//! Numbered tasks whose results are taken in order. Threads, checkpoints, shards and estimates all
//! divide a search here, so none of them can change its answer.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Job, Page, Share, Stopped, Timed, parallel};
use crate::exact::gcd;

const REPORT_EVERY: Duration = Duration::from_millis(200);

/// The result of a task, whatever its type. The scheduling is then compiled once, and not for each search.
type Boxed = Box<dyn Any + Send>;

/// A running task, with the chain of tasks that enclose it.
pub(super) struct Task<'a> {
    pub key: &'a str,
    pub index: usize,
    pub started: Instant,
    ended: &'a AtomicBool,
    outer: Option<&'a Task<'a>>,
}

impl Task<'_> {
    /// Whether this task's sweep, or an enclosing one, no longer needs the result.
    pub fn is_superseded(&self) -> bool {
        self.ended.load(Relaxed) || self.outer.is_some_and(Task::is_superseded)
    }
}

pub struct Sweep<'a> {
    job: Job<'a>,
    label: &'a str,
    page: Page<'a>,
    count: usize,
    /// Whether `take` may get the results in any order.
    is_unordered: bool,
    /// Whether `take` has ended the sweep.
    ended: AtomicBool,
}

/// Results that wait for earlier ones, by their places in this process's share.
struct Queue<F> {
    waiting: BTreeMap<usize, Boxed>,
    taken: usize,
    take: F,
    /// The number of tasks that were computed rather than read from the journal. They give the
    /// pace.
    worked: usize,
    reported: Instant,
}

impl<'a> Job<'a> {
    /// A step with `count` tasks. See [`page`](Self::page) for `label` and `inputs`.
    pub fn sweep(&self, label: &'a str, inputs: &impl Serialize, count: usize) -> Sweep<'a> {
        let mut page = self.page(label, &(inputs, count));
        // A merge needs every task of the outermost steps.
        page.since = page.since.filter(|_| self.task.is_some());
        Sweep { job: *self, label, page, count, is_unordered: false, ended: AtomicBool::new(false) }
    }
}

impl Sweep<'_> {
    /// For results that are only added up. The tasks then run in an order that spreads evenly over
    /// their numbers, so that the pace so far is a fair sample, even if neighbours cost alike.
    #[must_use]
    pub fn in_any_order(self) -> Self {
        Self { is_unordered: true, ..self }
    }

    /// Hands each task's result to `take`, in order, until that breaks.
    ///
    /// A shard or an estimate leaves tasks out. If time runs out, `take` gets the finished results,
    /// which may have gaps. The first task is always begun. A sweep inside a task runs on that
    /// task's thread alone.
    pub fn run<T: Serialize + DeserializeOwned + Any + Send>(
        self,
        work: impl Fn(usize, &Job) -> Timed<T> + Sync,
        mut take: impl FnMut(usize, T) -> ControlFlow<()> + Send,
    ) -> Timed<()> {
        let boxed = |result: T| -> Boxed { Box::new(result) };
        self.schedule(
            &|index| self.page.get(index).map(boxed),
            &|index| self.work(index, &work).map(boxed),
            &mut |index, result| take(index, *result.downcast().expect("it was boxed as a `T`")),
        )
    }

    fn schedule(
        &self,
        recall: &(dyn Fn(usize) -> Option<Boxed> + Sync),
        work: &(dyn Fn(usize) -> Timed<Boxed> + Sync),
        take: &mut (dyn FnMut(usize, Boxed) -> ControlFlow<()> + Send),
    ) -> Timed<()> {
        let outermost = self.job.task.is_none();
        let (first, stride) = match self.job.share {
            Share::Sample(sampler) => {
                return sampler
                    .sample(&self.job, self.count, &mut |index| Ok(take(index, work(index)?)));
            }
            // The offset keeps the first shard from getting the first task of every step.
            Share::Shard(shard) if outermost => {
                ((shard.index() + self.page.fingerprint as usize) % shard.count(), shard.count())
            }
            _ => (0, 1),
        };
        // This process has the tasks `first + stride * place`, for each place below `places`.
        let places = self.count.saturating_sub(first).div_ceil(stride);
        let step = if self.is_unordered { golden_step(places) } else { 1 };
        let task = |place: usize| first + stride * (place * step % places);
        let started = Instant::now();
        let take = |place: usize, result| take(task(place), result);
        let queue =
            Queue { waiting: BTreeMap::new(), taken: 0, take, worked: 0, reported: started };
        let queue = Mutex::new(queue);
        let next = AtomicUsize::new(0);
        let failed = AtomicBool::new(false);

        let worker = |_| {
            while !self.ended.load(Relaxed) && !failed.load(Relaxed) {
                let place = next.fetch_add(1, Relaxed);
                if place >= places {
                    return;
                }
                let index = task(place);
                let recorded = recall(index);
                let fresh = recorded.is_none();
                let in_time = || if place == 0 { Ok(()) } else { self.job.check_time() };
                let worked = || in_time().and_then(|()| work(index));
                let Ok(result) = recorded.map_or_else(worked, Ok) else {
                    return failed.store(true, Relaxed);
                };
                // Another worker is unwinding out of `take`, and that ends the sweep.
                let Ok(queue) = &mut queue.lock() else { return };
                let queue = &mut **queue;
                queue.waiting.insert(place, result);
                queue.worked += usize::from(fresh);
                while !self.ended.load(Relaxed)
                    && let Some(result) = queue.waiting.remove(&queue.taken)
                {
                    self.ended.store((queue.take)(queue.taken, result).is_break(), Relaxed);
                    queue.taken += 1;
                }
                if outermost && fresh && queue.reported.elapsed() > REPORT_EVERY {
                    queue.reported = Instant::now();
                    let done = queue.taken + queue.waiting.len();
                    let each = started.elapsed().as_secs_f64() / queue.worked as f64;
                    let deadline = self.job.clock.and_then(|clock| clock.deadline);
                    let most = deadline.map_or(Duration::MAX, |end| end - queue.reported);
                    let left = duration(most.as_secs_f64().min(each * (places - done) as f64));
                    let label = self.label;
                    self.job.report(|| format!("{label}: {done} of {places}, about {left} left"));
                }
            }
        };
        match if outermost { rayon::current_num_threads().min(places) } else { 1 } {
            0 | 1 => worker(0),
            workers => parallel::each(workers, &worker),
        }

        if self.ended.load(Relaxed) || !failed.into_inner() {
            return Ok(());
        }
        let mut queue = queue.into_inner().expect("no thread panics with the lock");
        let _ =
            queue.waiting.into_iter().try_for_each(|(place, result)| (queue.take)(place, result));
        Err(Stopped)
    }

    /// Hands every result to `take`. The outcome is `Stopped` if any task is left out.
    pub fn run_all<T: Serialize + DeserializeOwned + Any + Send>(
        self,
        work: impl Fn(usize, &Job) -> Timed<T> + Sync,
        mut take: impl FnMut(usize, T) + Send,
    ) -> Timed<()> {
        let mut missing = self.count;
        self.run(work, |index, result| {
            take(index, result);
            missing -= 1;
            ControlFlow::Continue(())
        })?;
        if missing == 0 { Ok(()) } else { Err(Stopped) }
    }

    /// The results of the tasks that finish, in order.
    pub fn collect<T: Serialize + DeserializeOwned + Any + Send>(
        self,
        work: impl Fn(usize, &Job) -> Timed<T> + Sync,
    ) -> Vec<T> {
        let mut results = Vec::new();
        let _ = self.run_all(work, |_, result| results.push(result));
        results
    }

    /// The first result that is not `None`.
    pub fn find<T: Serialize + DeserializeOwned + Any + Send>(
        self,
        work: impl Fn(usize, &Job) -> Option<T> + Sync,
    ) -> Option<T> {
        let mut found = None;
        let keep = |_, result: Option<T>| {
            found = result;
            until(found.is_some())
        };
        let _ = self.run(|index, job| Ok(work(index, job)), keep);
        found
    }

    fn work<T: Serialize>(&self, index: usize, work: impl Fn(usize, &Job) -> Timed<T>) -> Timed<T> {
        let key = &self.page.key;
        let task =
            Task { key, index, started: Instant::now(), ended: &self.ended, outer: self.job.task };
        let result = work(index, &Job { task: Some(&task), progress: None, ..self.job })?;
        if !task.is_superseded() {
            self.page.put(index, &result);
        }
        Ok(result)
    }
}

/// Ends a sweep if it is `done`.
pub fn until(done: bool) -> ControlFlow<()> {
    if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// A step near 0.618 of `count` whose multiples visit every residue.
fn golden_step(count: usize) -> usize {
    let is_coprime = |&step: &usize| gcd([step as i64, count as i64]) == 1;
    (count * 610 / 987..).find(is_coprime).expect("the next number is coprime")
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("{seconds:.0} s"),
        ..6000.0 => format!("{:.0} min", seconds / 60.0),
        ..172_800.0 => format!("{:.1} h", seconds / 3600.0),
        _ => format!("{:.0} days", seconds / 86_400.0),
    }
}
