//! Where a run keeps its answer.

use std::path::{Path, PathBuf};

use super::OutputFile;
use crate::{Answer, Result, Status};

/// `NAME.answer.json` and `NAME.cert.json` in a folder.
#[derive(Clone, Debug)]
pub struct AnswerFiles {
    folder: PathBuf,
    name: String,
}

impl AnswerFiles {
    /// Sees that both can be written, so that a long search need not fail at its end.
    ///
    /// # Errors
    /// As [`OutputFile::new`].
    pub fn new(folder: &Path, name: &str) -> Result<Self> {
        let files = Self { folder: folder.into(), name: name.into() };
        files.file("answer").and(files.file("cert")).map(|_| files)
    }

    fn file(&self, ending: &str) -> Result<OutputFile> {
        OutputFile::new(self.folder.join(format!("{}.{ending}.json", self.name)))
    }

    /// Writes the answer and any certificate. An unknown answer goes to `NAME.unknown.json` and
    /// `NAME.unknown.cert.json`, so that a run that is cut short replaces no earlier answer.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn store(&self, answer: &Answer) -> Result<()> {
        let [own, proof] = match answer.status {
            Status::Unknown => ["unknown", "unknown.cert"],
            _ => ["answer", "cert"],
        };
        if let Some(certificate) = &answer.certificate {
            self.file(proof)?.write(certificate.text())?;
        }
        self.file(own)?.write(&(serde_json::to_string(answer).expect("answers are JSON") + "\n"))
    }
}
