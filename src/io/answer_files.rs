//! Where a run keeps its answer, and the earlier ones that it must not destroy.

use std::fmt;
use std::fs::File;
use std::iter::zip;
use std::path::{Path, PathBuf};

use super::OutputFile;
use super::stored_answer::{StoredAnswer, text_of};
use crate::answer::Answer;
use crate::ask::Status;
use crate::error::{Error, Result, refuse_if};

/// `NAME.answer.json` and `NAME.cert.json` in a folder.
#[derive(Clone, Debug)]
pub struct AnswerFiles {
    folder: PathBuf,
    name: String,
}

/// An earlier result that was moved to the folder `kept`. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kept {
    /// Where it is now. The certificate of an answer lies beside it, with the same stem.
    pub path: PathBuf,
    /// What it is.
    pub reason: &'static str,
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} is kept as {}", self.reason, self.path.display())
    }
}

/// What follows the name in the files of an answer and of its certificate. An unknown answer has
/// files of its own.
const ANSWER: [&str; 2] = ["answer", "cert"];
const UNKNOWN: [&str; 2] = ["unknown", "unknown.cert"];

impl AnswerFiles {
    /// Checks that both files can be written, so that a long search does not fail at its end.
    ///
    /// # Errors
    /// As [`OutputFile::new`].
    pub fn new(folder: &Path, name: &str) -> Result<Self> {
        let files = Self { folder: folder.into(), name: name.into() };
        ANSWER.iter().try_for_each(|ending| files.file(ending).map(drop)).map(|()| files)
    }

    fn file(&self, ending: &str) -> Result<OutputFile> {
        OutputFile::new(self.folder.join(format!("{}.{ending}.json", self.name)))
    }

    /// Whether the certificate must be written to `path` separately. That is needless if `path` is where
    /// [`replace`](Self::replace) puts it.
    ///
    /// # Errors
    /// If `path` is another file of a result in this folder, which it would destroy.
    pub fn needs_copy_at(&self, path: &Path) -> Result<bool> {
        let copy = OutputFile::new(path)?;
        let is_at = |ending: &str| self.file(ending).is_ok_and(|own| own.path() == copy.path());
        let kept = self.folder.join("kept").canonicalize();
        let is_kept = copy.path().exists() && kept.is_ok_and(|kept| copy.path().starts_with(kept));
        refuse_if!(
            is_kept || [ANSWER[0], UNKNOWN[0], UNKNOWN[1]].into_iter().any(is_at),
            "an output would overwrite {}",
            path.display()
        );
        Ok(!is_at(ANSWER[1]))
    }

    /// The same as [`replace`](Self::replace), without saying what was kept.
    ///
    /// # Errors
    /// If a file cannot be read or written.
    pub fn store(&self, answer: &Answer) -> Result<()> {
        self.replace(answer).map(drop)
    }

    /// Writes the answer and any certificate. An earlier answer that is better in any way, or that is to
    /// another question, first moves to the folder `kept`, with its certificate.
    ///
    /// An unknown answer goes to `NAME.unknown.json` and `NAME.unknown.cert.json`, by the same rule, so
    /// that a run that is cut short replaces no real answer.
    ///
    /// # Errors
    /// If a file cannot be read or written. No earlier result is then lost.
    pub fn replace(&self, answer: &Answer) -> Result<Vec<Kept>> {
        // The lock makes runs that end together take turns. A file system without locks is no error.
        let _turn = File::open(&self.folder).and_then(|folder| folder.lock().map(|()| folder));
        let endings = if answer.status == Status::Unknown { UNKNOWN } else { ANSWER };
        let (answer_file, certificate_file) = (self.file(endings[0])?, self.file(endings[1])?);

        // Both files are first written as drafts, so that a full disk fails before anything has changed.
        let text = text_of(answer);
        let new_answer = answer_file.draft_of(text.as_bytes())?;
        let certificate = answer.certificate.as_ref().map(|proof| proof.text().as_bytes());
        let new_certificate =
            certificate.map(|bytes| certificate_file.draft_of(bytes)).transpose()?;

        // The old certificate moves with the old answer only if it proves that answer's claim.
        let (old_answer, old_certificate) = (answer_file.read()?, certificate_file.read()?);
        let earlier = old_answer.as_deref().map(StoredAnswer::new);
        let is_its_own =
            |bytes: &&[u8]| earlier.as_ref().is_some_and(|old| old.is_proved_by(bytes));
        let own = old_certificate.as_deref().filter(is_its_own);
        let mut kept = Vec::new();
        if let Some(reason) = earlier.as_ref().and_then(|old| old.worth_keeping(answer, &text)) {
            kept.push(self.keep(reason, endings, [old_answer.as_deref(), own])?);
        }
        if own.is_none() && old_certificate.is_some() && old_certificate.as_deref() != certificate {
            let reason = "a certificate that belongs to no stored answer";
            kept.push(self.keep(reason, endings, [None, old_certificate.as_deref()])?);
        }

        // The old answer is removed before the certificate changes, so that a crash never leaves an
        // answer beside the certificate of another.
        if old_certificate.as_deref() != certificate {
            answer_file.remove()?;
            new_certificate.map_or_else(|| certificate_file.remove(), |draft| draft.commit())?;
        }
        new_answer.commit().map(|()| kept)
    }

    /// Copies an answer, a certificate or both to `kept/NAME-K.…`, with the least K that is free, unless
    /// they are there already.
    fn keep(
        &self,
        reason: &'static str,
        endings: [&str; 2],
        contents: [Option<&[u8]>; 2],
    ) -> Result<Kept> {
        let folder = self.folder.join("kept");
        std::fs::create_dir_all(&folder)
            .map_err(|source| Error::File { path: folder.clone(), source })?;
        let paths = |number: u64| {
            endings.map(|ending| folder.join(format!("{}-{number}.{ending}.json", self.name)))
        };
        let is_free =
            |paths: &[PathBuf; 2]| paths.iter().all(|path| path.symlink_metadata().is_err());
        let has_them = |paths: &[PathBuf; 2]| {
            zip(paths, contents).all(|(path, bytes)| std::fs::read(path).ok().as_deref() == bytes)
        };
        let paths = (1..).map(paths).find(|paths| is_free(paths) || has_them(paths));
        let files = zip(paths.expect("the numbers do not end"), contents);
        let mut files: Vec<_> = files.filter_map(|(path, bytes)| Some((path, bytes?))).collect();
        // The certificate goes first, so that no kept answer lacks it.
        for (path, bytes) in files.iter().rev().filter(|(path, _)| !path.exists()) {
            OutputFile::new(path)?.draft_of(bytes)?.commit_if_new()?;
        }
        Ok(Kept { path: files.swap_remove(0).0, reason })
    }
}
