//! Reading and writing files.

mod array;
mod matrix;
mod output;
mod parameters;
mod table;

pub use output::OutputFile;
pub use parameters::read_parameters;
pub use table::{Reading, TableReader, read_set, read_table};

use crate::{Error, Question, Result};

/// The text in a file's bytes. A byte-order mark selects UTF-8 or UTF-16, and is dropped.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Reads a question from the bytes of a TOML file.
///
/// # Errors
/// If they are not TOML, or not a question. An unknown key is an error, since it may be a typo.
pub fn read_spec(bytes: &[u8]) -> Result<Question> {
    toml::from_str(&decode(bytes))
        .map_err(|cause| Error::Input(cause.to_string().trim_end().into()))
}
