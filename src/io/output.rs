//! Files that appear whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Result, refuse_if};

/// A place to write a file atomically.
#[derive(Clone, Debug)]
pub struct OutputFile {
    path: PathBuf,
}

impl OutputFile {
    /// Checks that the file can be written, so that a long search does not fail at its end.
    ///
    /// # Errors
    /// If its folder is missing or read-only, or the path is not that of a regular file.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        // A link is followed, since renaming would replace the link and not the file that it points to.
        let file = Self { path: path.canonicalize().unwrap_or_else(|_| path.into()) };
        refuse_if!(
            file.path.exists() && !file.path.is_file(),
            "{} is not a regular file",
            path.display()
        );
        file.draft().map_err(|source| file.error(source.kind().into()))?;
        Ok(file)
    }

    /// Writes `text` beside the file and renames it into place.
    ///
    /// # Errors
    /// If that fails. An earlier file of the same name is then untouched.
    pub fn write(&self, text: &str) -> Result<()> {
        self.draft_of(text.as_bytes())?.commit()
    }

    /// Writes the bytes to a temporary file in the same folder, and waits until they are on the disk.
    pub(super) fn draft_of(&self, bytes: &[u8]) -> Result<Draft<'_>> {
        let write = || {
            let mut written = self.draft()?;
            written.write_all(bytes)?;
            written.as_file().sync_all().map(|()| Draft { written, file: self })
        };
        write().map_err(|source| self.error(source))
    }

    /// A path that is the same for every way of naming the file. Only the folder is resolved, since the
    /// file may not exist yet.
    pub(super) fn path(&self) -> PathBuf {
        let folder = Path::new(".").join(self.path.parent().unwrap_or(&self.path));
        folder.canonicalize().unwrap_or(folder).join(self.path.file_name().unwrap_or_default())
    }

    /// What the file holds now, if it exists.
    pub(super) fn read(&self) -> Result<Option<Vec<u8>>> {
        let bytes = self.path.exists().then(|| std::fs::read(&self.path));
        bytes.transpose().map_err(|source| self.error(source))
    }

    pub(super) fn remove(&self) -> Result<()> {
        let removed = if self.path.exists() { std::fs::remove_file(&self.path) } else { Ok(()) };
        removed.map_err(|source| self.error(source))
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        // Unlike a plain temporary file, this gets the permissions of any new file.
        let folder = self.path.parent().unwrap_or(Path::new("."));
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))
    }

    fn error(&self, source: io::Error) -> Error {
        Error::File { path: self.path.clone(), source }
    }
}

/// A file's next contents, which are deleted unless they are committed.
pub(super) struct Draft<'a> {
    written: NamedTempFile,
    file: &'a OutputFile,
}

impl Draft<'_> {
    /// Renames the draft into place, over any earlier file.
    pub fn commit(self) -> Result<()> {
        let renamed = self.written.persist(&self.file.path);
        renamed.map(drop).map_err(|failure| self.file.error(failure.error))
    }

    /// Renames the draft into place, but fails if a file is already there.
    pub fn commit_if_new(self) -> Result<()> {
        let renamed = self.written.persist_noclobber(&self.file.path);
        renamed.map(drop).map_err(|failure| self.file.error(failure.error))
    }
}
