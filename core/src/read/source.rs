//! Where a user's data comes from.

use std::borrow::Cow;
use std::fs::File;
use std::io::{BufReader, stdin};
use std::path::Path;

use super::frame::{Columns, Frame};
use super::size::unreadable;
use crate::error::{Error, Result};

/// A source of a table, a set, a truth table or planes, in any form that `docs/tables.md` describes.
/// Each view gives what it made, and a [`Read`](crate::model::Read) with the source's names.
///
/// ```
/// use zonoset::io::{ReadOptions, Source};
///
/// let mut options = ReadOptions::default();
/// options.columns = vec!["late".into(), "rain".into()];
/// let file = b"rain,wind,late\nno,no,no\nyes,no,no\nyes,yes,no\nyes,yes,yes\n";
/// let (table, read) = Source::Bytes(file).table(None, &options)?;
/// assert_eq!(table.weights(), [1, 2, 0, 1].map(Into::into));
/// assert_eq!(read.variables[0].levels, ["no", "yes"]);
/// # Ok::<(), zonoset::Error>(())
/// ```
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Source<'a> {
    /// A file, or standard input for `-`. Rows that are only counted are never all in memory.
    File(&'a Path),
    /// The bytes of a file.
    Bytes(&'a [u8]),
    /// A program's own data.
    Columns(&'a Columns),
}

impl<'a> Source<'a> {
    pub(super) fn frame(self, header: Option<bool>) -> Result<Frame<'a>> {
        match self {
            Self::File(path) if path.as_os_str() == "-" => Frame::read(stdin().lock(), header),
            Self::File(path) => {
                Frame::read(BufReader::new(File::open(path).map_err(unreadable)?), header)
            }
            Self::Bytes(bytes) => Frame::read(bytes, header),
            Self::Columns(columns) => columns.frame(),
        }
    }

    /// All the bytes of a file, for a view that needs them at once.
    pub(super) fn bytes(self) -> Result<Option<Cow<'a, [u8]>>> {
        Ok(match self {
            Self::File(path) => Some(super::read_file(path)?.into()),
            Self::Bytes(bytes) => Some(bytes.into()),
            Self::Columns(_) => None,
        })
    }

    /// Puts the name of a file in any error of `read`.
    pub(super) fn named<T>(self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        let Self::File(path) = self else { return read() };
        let path = super::name_of(path);
        read().map_err(|error| match error {
            Error::Input(cause) => Error::Input(format!("{}: {cause}", path.display())),
            Error::Limit(cause) => Error::Limit(format!("{}: {cause}", path.display())),
            Error::File { source, .. } => Error::File { path: path.into(), source },
            error => error,
        })
    }
}
