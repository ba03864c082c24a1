//! The results of finished tasks.
//!
//! A task's result depends on nothing but the question, the seed, its page's key and its number, up to
//! the rounding of floats. So a search may use any record in place of the work, whichever run, shard or
//! machine made it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::Job;

/// Work inside a task is recorded only once it has taken this long, since most tasks end sooner.
const WORTH_RECORDING: Duration = Duration::from_secs(1);

type Pages = BTreeMap<String, BTreeMap<usize, Box<RawValue>>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Journal {
    pages: Mutex<Pages>,
    #[serde(skip)]
    changes: AtomicU64,
}

impl Journal {
    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().expect("no thread panics with the lock")
    }

    /// The number of records made since the journal was read.
    pub fn changes(&self) -> u64 {
        self.changes.load(Relaxed)
    }

    pub fn absorb(&self, other: &Self) {
        for (key, records) in std::mem::take(&mut *other.pages()) {
            self.pages().entry(key).or_default().extend(records);
        }
    }
}

/// The numbered records of one step of a search. The default keeps none.
#[derive(Default)]
pub struct Page<'a> {
    job: Job<'a>,
    pub(super) key: String,
    /// A checksum of the step's inputs.
    pub(super) fingerprint: u32,
    /// When the enclosing work began. With `None`, every result is recorded, however quick.
    pub(super) since: Option<Instant>,
}

impl<'a> Job<'a> {
    /// `label` and `inputs` must tell the step from every other of the same question or task.
    /// Both are part of the checkpoint format.
    pub fn page(&self, label: &str, inputs: &impl Serialize) -> Page<'a> {
        if self.journal.is_none() {
            return Page::default();
        }
        let fingerprint = crc32fast::hash(&serde_json::to_vec(inputs).expect("inputs are JSON"));
        let within = self.task.map_or(String::new(), |task| inside(task.key, task.index));
        let since = Some(self.task.map_or_else(Instant::now, |task| task.started));
        Page { job: *self, key: format!("{within}{label} #{fingerprint:08x}"), fingerprint, since }
    }
}

/// The prefix of the keys of the pages inside a task.
fn inside(key: &str, index: usize) -> String {
    format!("{key}/{index}/")
}

impl Page<'_> {
    pub fn get<T: DeserializeOwned>(&self, index: usize) -> Option<T> {
        serde_json::from_str(self.text(index)?.get()).ok()
    }

    fn text(&self, index: usize) -> Option<Box<RawValue>> {
        self.job.journal?.pages().get(&self.key)?.get(&index).cloned()
    }

    pub fn is_kept(&self) -> bool {
        self.job.journal.is_some()
    }

    /// Records a task's result, and drops the records of the work inside that task. A result that
    /// was quick, or may have been cut short, is not recorded. Returns whether the result was
    /// recorded.
    pub fn put(&self, index: usize, result: &impl Serialize) -> bool {
        self.put_text(index, &|| to_raw_value(result).expect("results are JSON"))
    }

    fn put_text(&self, index: usize, text: &dyn Fn() -> Box<RawValue>) -> bool {
        let Some(journal) = self.job.journal else { return false };
        let quick = self.since.is_some_and(|since| since.elapsed() < WORTH_RECORDING);
        if quick || self.job.was_stopped() || self.job.is_superseded() {
            return false;
        }
        let record = text();
        let within = inside(&self.key, index);
        let mut pages = journal.pages();
        let later = pages.range(within.clone()..).map(|(key, _)| key);
        let nested: Vec<_> = later.take_while(|key| key.starts_with(&within)).cloned().collect();
        for key in nested {
            pages.remove(&key);
        }
        pages.entry(self.key.clone()).or_default().insert(index, record);
        journal.changes.fetch_add(1, Relaxed);
        true
    }
}
