//! A question as data, whose table may be a file or a program's own data.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value};

use crate::ask::Keys;
use crate::error::{Error, Result};
use crate::model::Read;
use crate::question::Question;
use crate::read::bounded_text;

/// A question, with what was read for it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spec {
    /// The question. It holds the numbers, and names no file.
    pub question: Question,
    /// How its data were read, which is for [`Answer::with_read`](crate::Answer::with_read).
    pub read: Option<Read>,
    /// The file of data that the spec names.
    pub file: Option<PathBuf>,
    /// All the files that it names.
    pub(crate) files: Vec<PathBuf>,
}

/// Reads a question from the bytes of a TOML file.
///
/// # Errors
/// As [`Spec::of_toml`].
pub fn read_spec(bytes: &[u8]) -> Result<Question> {
    Ok(Spec::of_toml(bytes, Path::new(""))?.question)
}

fn invalid(cause: impl ToString) -> Error {
    Error::Input(cause.to_string().trim_end().into())
}

impl Spec {
    /// The spec in the bytes of a TOML file. A file that it names is sought from `folder`.
    ///
    /// # Errors
    /// If they are not TOML, or not a question. An unknown key is an error, since it may be a typo.
    pub fn of_toml(bytes: &[u8], folder: &Path) -> Result<Self> {
        let keys: Map<String, Value> = toml::from_str(&bounded_text(bytes)?).map_err(invalid)?;
        // JSON has no infinity or NaN, so those numbers of TOML have become nulls.
        if let Some((key, _)) = keys.iter().find(|(_, value)| value.is_null()) {
            return Err(invalid(format!("`{key}` is not finite")));
        }
        Self::of_json(keys, folder)
    }

    /// The spec in a JSON object. In place of a file's name it may hold `{"frame": …}`, with the keys of
    /// [`Columns`](super::Columns).
    ///
    /// # Errors
    /// As [`of_toml`](Self::of_toml).
    pub fn of_json(keys: Map<String, Value>, folder: &Path) -> Result<Self> {
        let mut keys = Keys::of_json(keys, Some(folder));
        let question = Question::of_spec(&mut keys)?;
        Ok(Self { question, read: keys.read, file: keys.files.last().cloned(), files: keys.files })
    }
}
