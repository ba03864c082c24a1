//! Abandoning a computation from outside.
//!
//! A time limit lets a search wind up and prove what it has. An interruption wants no result, so it
//! unwinds the stack. No code can then mistake unfinished work for a refutation, and any loop can
//! [`heed`] it, whether or not it has a way to fail.

use std::cell::OnceCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::error::{Error, Result};

thread_local! {
    static FLAG: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

struct Interrupted;

/// Makes this thread heed `flag` for the rest of its life.
pub fn watch(flag: &Arc<AtomicBool>) {
    FLAG.with(|own| _ = own.set(flag.clone()));
}

/// Unwinds if this thread's flag is set. It would poison a `LazyLock` that is being filled.
#[inline]
pub fn heed() {
    if FLAG.with(|flag| flag.get().is_some_and(|flag| flag.load(Relaxed))) {
        // Unlike `panic!`, this prints nothing.
        resume_unwind(Box::new(Interrupted));
    }
}

/// Turns the unwinding of [`heed`] into an error, and lets real panics pass.
pub fn catch(work: impl FnOnce()) -> Result<()> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|cause| match cause.is::<Interrupted>() {
        true => Error::Interrupted,
        false => resume_unwind(cause),
    })
}
