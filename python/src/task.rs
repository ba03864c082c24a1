//! A request under way. Its threads never touch the interpreter, which polls for their results.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use pyo3::exceptions::PyStopIteration;
use pyo3::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use zonoset::{Error, Options, Result};

use crate::errors;
use crate::request::Request;

/// How long Python may go without seeing a signal.
const POLL: Duration = Duration::from_millis(50);
/// The stack is as large as that of a main thread, on which the command line checks certificates.
const STACK: usize = 8 << 20;

/// JSON, or why there is none.
type Reply = PyResult<String>;

#[derive(Deserialize)]
struct Order {
    request: Request,
    seed: Option<u64>,
    threads: Option<NonZeroUsize>,
    time_limit: Option<f64>,
}

/// What the work shares with the interpreter's side.
#[derive(Clone)]
pub struct Link {
    pub stopped: Arc<AtomicBool>,
    progress: Arc<Mutex<Option<String>>>,
    replies: SyncSender<Reply>,
    seed: u64,
}

impl Link {
    /// Waits for room, so that a stream never runs far ahead of its reader.
    pub fn reply(&self, value: &Value) {
        _ = self.replies.send(Ok(value.to_string()));
    }

    /// The caller's seed and Ctrl-C, and none of the other options.
    pub fn untimed(&self) -> Options {
        Options::default().seed(self.seed).interrupt(self.stopped.clone())
    }

    fn serve(&mut self, order: &str) -> Result<Value> {
        // The order is parsed by way of a value, so that no error names a line of a text that the user
        // never saw.
        let order: Order = (serde_json::from_str(order).and_then(serde_json::from_value))
            .map_err(|cause| Error::Input(cause.to_string()))?;
        let progress = self.progress.clone();
        self.seed = order.seed.unwrap_or_default();
        let mut options = self.untimed().progress(move |line| *lock(&progress) = Some(line.into()));
        if let Some(threads) = order.threads {
            options = options.threads(threads);
        }
        if let Some(seconds) = order.time_limit {
            let limit = Duration::try_from_secs_f64(seconds);
            options = options
                .time_limit(limit.map_err(|cause| Error::Input(format!("time_limit: {cause}")))?);
        }
        order.request.serve(options, self)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics with the lock")
}

#[pyclass(frozen, module = "zonoset._native")]
pub struct Task {
    stopped: Arc<AtomicBool>,
    progress: Arc<Mutex<Option<String>>>,
    replies: Mutex<Receiver<Reply>>,
}

#[pymethods]
impl Task {
    #[new]
    fn start(order: String) -> PyResult<Self> {
        let (sender, replies) = sync_channel(1);
        let mut link =
            Link { seed: 0, stopped: Arc::default(), progress: Arc::default(), replies: sender };
        let Link { stopped, progress, .. } = link.clone();
        let work = move || {
            let last = match catch_unwind(AssertUnwindSafe(|| link.serve(&order))) {
                Ok(result) => result.map(|value| value.to_string()).map_err(errors::of_error),
                Err(cause) => Err(errors::of_panic(&*cause)),
            };
            _ = link.replies.send(last);
        };
        std::thread::Builder::new().name("zonoset".into()).stack_size(STACK).spawn(work)?;
        Ok(Self { stopped, progress, replies: replies.into() })
    }

    /// The next reply, or `None` if there is none yet. It raises `StopIteration` after the last.
    fn poll(&self, py: Python) -> PyResult<Option<String>> {
        match py.detach(|| lock(&self.replies).recv_timeout(POLL)) {
            Ok(reply) => reply.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(PyStopIteration::new_err(())),
        }
    }

    /// The latest line of progress, if it is new.
    fn progress(&self) -> Option<String> {
        lock(&self.progress).take()
    }

    /// Interrupts the work and waits for its end. A further Ctrl-C ends the wait.
    fn stop(&self, py: Python) -> PyResult<()> {
        self.stopped.store(true, Relaxed);
        let next = || lock(&self.replies).recv_timeout(POLL);
        while !matches!(py.detach(next), Err(RecvTimeoutError::Disconnected)) {
            py.check_signals()?;
        }
        Ok(())
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.stopped.store(true, Relaxed);
    }
}
