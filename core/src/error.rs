//! The library's error type.

use std::path::PathBuf;

/// Why a question got no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is wrong. The message names the cause and, in a file, the line.
    #[error("{0}")]
    Input(String),
    /// The question is past one of the [`limits`](crate::limits).
    #[error("{0}")]
    Limit(String),
    /// A file could not be read or written.
    #[error("{}: {source}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// The operating system's reason.
        source: std::io::Error,
    },
    /// The checker rejected the engine's own certificate, so the answer is withheld. This is a bug.
    #[error("the checker rejected the engine's certificate; this is a bug: {0}")]
    Rejected(#[from] zonoset_check::Rejection),
    /// The flag of [`Options::interrupt`](crate::job::Options::interrupt) was set.
    #[error("interrupted")]
    Interrupted,
    /// The time limit ended a search that had nothing to report. Only the `ask` of a question's own type
    /// gives this. `Question::answer` gives an unknown answer instead.
    #[error("time ran out")]
    OutOfTime,
}

/// A result with the library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Returns an [`Error::Input`] if a condition holds. The arguments after it are those of `format!`.
#[macro_export]
macro_rules! refuse_if {
    ($condition:expr, $($message:tt)+) => {
        if $condition {
            return Err($crate::error::Error::Input(format!($($message)+)));
        }
    };
}

pub use refuse_if;
