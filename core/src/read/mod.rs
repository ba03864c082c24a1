//! Reading a user's tables, sets, planes and parameters. The public paths of these items are in `io`.

mod bytes;
mod frame;
mod function;
mod npy;
mod parameters;
mod planes;
mod size;
mod source;
mod table;

use std::path::Path;

pub use bytes::{
    Reading, TableReader, read_planes, read_set, read_table, read_tensor, read_values,
};
pub use frame::Columns;
pub use function::is_written_function;
pub use parameters::read_parameters;
pub use planes::Arrangement;
pub use size::bounded_text;
pub use source::Source;
pub use table::ReadOptions;

use crate::error::{Error, Result};

/// The bytes of a file, or of standard input for `-`.
///
/// # Errors
/// If it cannot be read, or is past [`limits::FILE_BYTES`](crate::limits::FILE_BYTES).
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    zonoset_check::read_file(path)
        .map_err(|source| Error::File { path: name_of(path).into(), source })
}

/// Reads a file, or standard input for `-`, and names it in any error of `parse`.
pub fn parse_file<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    parse(&read_file(path)?)
        .map_err(|cause| Error::Input(format!("{}: {cause}", name_of(path).display())))
}

fn name_of(path: &Path) -> &Path {
    if path.as_os_str() == "-" { Path::new("standard input") } else { path }
}

/// The text in a file's bytes. A byte-order mark selects UTF-8 or UTF-16, and is dropped.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
