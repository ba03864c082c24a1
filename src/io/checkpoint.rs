//! Searches that survive interruption, and the files that let them.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use super::{OutputFile, decode, read_file};
use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::job::{Job, Journal, Options, Shard};
use crate::model::Read;
use crate::question::Question;

const FORMAT: &str = "zonoset-checkpoint";
const VERSION: u64 = 1;
/// The wait between saves starts at the first of these, and doubles until it reaches the second. After
/// a slow save the wait is longer, so that saving takes little of the time, but it is at most `LATEST`.
const WAITS: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(8)];
const LATEST: Duration = Duration::from_secs(30);

/// A search, with the results of the tasks that it has finished.
pub struct Checkpoint {
    path: PathBuf,
    name: String,
    pub(super) state: State,
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub question: Question,
    pub seed: u64,
    pub shard: Option<Shard>,
    /// Whether the last run came to its end.
    pub finished: bool,
    /// The error with which the last run of a shard ended, for the merge to report.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub failure: Option<String>,
    pub tasks: Journal,
    /// How the question's table was read, so that a merged answer has its names too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub read: Option<Read>,
}

#[derive(Serialize, Deserialize)]
struct Envelope {
    format: String,
    version: u64,
    /// The CRC-32 of the text of the state. Both stay untyped until the version is known, so that a
    /// file of another version is not reported as damaged.
    #[serde(default)]
    checksum: serde_json::Value,
    state: Option<Box<RawValue>>,
}

impl State {
    /// The state in a file's bytes, or why there is none.
    pub fn read(bytes: &[u8]) -> std::result::Result<Self, String> {
        let damaged = |cause: serde_json::Error| format!("damaged ({cause})");
        let Envelope { format, version, checksum, state } =
            serde_json::from_str(&decode(bytes)).map_err(damaged)?;
        if (format.as_str(), version) != (FORMAT, VERSION) {
            return Err(format!(
                "in format version {version} of `{format}`, not {VERSION} of `{FORMAT}`"
            ));
        }
        match state.filter(|state| checksum == crc32fast::hash(state.get().as_bytes())) {
            Some(state) => serde_json::from_str(state.get()).map_err(damaged),
            None => Err("damaged (its checksum is wrong)".into()),
        }
    }

    /// The state that the file holds now, if it belongs to the same search as this one.
    fn copy_in(&self, file: &OutputFile) -> Option<Self> {
        Self::read(&file.read().ok()??).ok().filter(|copy| copy.differs(self).is_none())
    }

    /// Why the two are not parts of one search, if they are not.
    pub fn differs(&self, other: &Self) -> Option<String> {
        let [own, theirs] = [self, other].map(|state| state.shard.map_or(1, Shard::count));
        if self.question != other.question {
            Some("from another spec".into())
        } else if self.seed != other.seed {
            Some(format!("from seed {}, not {}", self.seed, other.seed))
        } else {
            (own != theirs).then(|| format!("one of {own} shards, not {theirs}"))
        }
    }
}

impl Checkpoint {
    /// Begins a search, or takes it up from `NAME.checkpoint.json` or `NAME.shard-I-of-N.json` in
    /// `folder`.
    ///
    /// # Errors
    /// If the question is not valid or has no shards, or if the file is damaged or belongs to another
    /// question, seed or format version. The file is then left as it is.
    pub fn open(
        folder: &Path,
        name: &str,
        question: Question,
        seed: u64,
        shard: Option<Shard>,
    ) -> Result<Self> {
        question.validate()?;
        shard.map_or(Ok(()), |_| question.divisible())?;
        let part = shard.map_or("checkpoint".into(), |shard| {
            format!("shard-{}-of-{}", shard.index(), shard.count())
        });
        let path = folder.join(format!("{name}.{part}.json"));
        let tasks = Journal::default();
        let mut state =
            State { question, seed, shard, finished: false, failure: None, tasks, read: None };
        if path.exists() {
            let bytes = read_file(&path)?;
            let misnamed = |old: &State| (old.shard != shard).then(|| "of another shard".into());
            let own = |old: State| old.differs(&state).or(misnamed(&old)).map_or(Ok(old), Err);
            let old = State::read(&bytes).and_then(own).map_err(|cause| {
                let path = path.display();
                Error::Input(format!(
                    "the checkpoint {path} is {cause}; move it away, or choose another folder"
                ))
            })?;
            state.tasks = old.tasks;
            state.finished = old.finished && shard.is_some();
        }
        Ok(Self { path, name: name.into(), state })
    }

    /// Keeps how the question's table was read, for the answer.
    #[must_use]
    pub fn with_read(mut self, read: Option<Read>) -> Self {
        self.state.read = read;
        self
    }

    /// The name that its files begin with.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The file that holds it, unless its question has no steps to record.
    pub fn file(&self) -> Option<&Path> {
        self.state.question.is_resumable().then_some(&self.path)
    }

    /// The question.
    pub fn question(&self) -> &Question {
        &self.state.question
    }

    /// Does the work that is left, with the checkpoint's own seed, and saves it as it goes. A shard's
    /// status is `partial` once it is finished, and its file then never changes.
    ///
    /// # Errors
    /// If a save fails, which ends the search and leaves the last good file. An interruption saves first.
    pub fn answer(&mut self, options: Options) -> Result<Answer> {
        let (options, state) = (options.seed(self.state.seed), &self.state);
        if !state.question.is_resumable() {
            return Ok(state.question.answer(&options)?.with_read(state.read.clone()));
        }
        if let Some(shard) = state.shard.filter(|_| state.finished) {
            return Ok(state.question.answer_of_shard(shard, true).with_read(state.read.clone()));
        }
        let file = OutputFile::new(&self.path)?;
        let ended = options.run(|job| {
            std::thread::scope(|scope| {
                let (working, ended) = mpsc::channel();
                let saver =
                    scope.spawn(|| keep_saving(state, &file, ended).inspect_err(|_| job.stop()));
                let answer =
                    state.question.answer_in(&Job::recorded(*job, &state.tasks, state.shard));
                drop(working);
                saver.join().expect("saving does not panic")?;
                Ok((answer?, !job.was_stopped()))
            })
        });
        match &ended {
            Err(Error::Interrupted) => save(state, &file)?,
            Err(cause @ (Error::Rejected(_) | Error::Limit(_))) if state.shard.is_some() => {
                self.state.failure = Some(cause.to_string());
                save(&self.state, &file)?;
            }
            _ => {}
        }
        let (answer, finished) = ended?;
        self.state.finished = finished;
        if !self.is_spent() {
            save(&self.state, &file)?;
        }
        Ok(answer.with_read(self.state.read.clone()))
    }

    /// Whether the file is no longer needed. A finished shard's file still is, for the merge.
    fn is_spent(&self) -> bool {
        self.state.finished && self.state.shard.is_none()
    }

    /// Deletes the file if the whole search came to its end. Call it once the answer is stored.
    ///
    /// # Errors
    /// If the file cannot be deleted.
    pub fn close(self) -> Result<()> {
        if !self.is_spent() {
            return Ok(());
        }
        let file = OutputFile::new(&self.path)?;
        // Another search may have taken over the name since, and its file must stay.
        if self.state.copy_in(&file).is_some() { file.remove() } else { Ok(()) }
    }
}

/// Saves any new records now and then, until the channel closes.
fn keep_saving(state: &State, file: &OutputFile, ended: Receiver<()>) -> Result<()> {
    let (mut wait, mut saved) = (WAITS[0], 0);
    while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
        let (started, changes) = (Instant::now(), state.tasks.changes());
        if std::mem::replace(&mut saved, changes) != changes {
            save(state, file)?;
        }
        wait = WAITS[1].min(2 * wait).max(LATEST.min(20 * started.elapsed()));
    }
    Ok(())
}

fn save(state: &State, file: &OutputFile) -> Result<()> {
    // A scheduler may have started the same shard again, and that copy may have finished first.
    if state.shard.is_some() && state.copy_in(file).is_some_and(|copy| copy.finished) {
        return Ok(());
    }
    let state = to_raw_value(state).expect("a state is JSON");
    let checksum = crc32fast::hash(state.get().as_bytes()).into();
    let envelope =
        Envelope { format: FORMAT.into(), version: VERSION, checksum, state: Some(state) };
    file.write(&(serde_json::to_string(&envelope).expect("an envelope is JSON") + "\n"))
}
