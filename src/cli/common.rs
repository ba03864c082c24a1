//! What all commands share: their options, their exit codes, and the way they show and save an answer.

use std::io::{BufWriter, IsTerminal, stdout};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use super::console::{Progress, print, remark, written};
use super::latex;
use crate::answer::Answer;
use crate::ask::{Exit, Status};
use crate::error::{Error, Result, refuse_if};
use crate::io::OutputFile;
use crate::job::Options;
use crate::model::Read;
use crate::question::Question;
use crate::show::{to_json, write_json};

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub struct Common {
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Print LaTeX: the tables and witnesses of the answer, to paste into a paper
    #[arg(long, global = true, conflicts_with = "json")]
    pub latex: bool,
    /// Write the answer's certificate to this file
    #[arg(long, global = true, value_name = "FILE")]
    pub cert: Option<PathBuf>,
    /// Use this many threads [default: one for each core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Seed samples, random starts and the search for witnesses
    #[arg(long, global = true, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// End a search after this long, with the status `unknown`
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Predict a search's core-hours from a sample of its work, in place of running it
    #[arg(long, global = true, conflicts_with = "cert", alias = "forecast")]
    pub estimate: bool,
}

/// Refuses to write over an input, or twice to one file.
pub fn protect<'a>(
    inputs: &'a [PathBuf],
    outputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let resolve = |path: &&PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    match outputs.into_iter().chain(inputs.iter().unique_by(resolve)).duplicates_by(resolve).next()
    {
        Some(path) => Err(Error::Input(format!("an output would overwrite {}", path.display()))),
        None => Ok(()),
    }
}

pub fn save_certificate(answer: &Answer, file: Option<&OutputFile>) -> Result<Exit> {
    match (file, &answer.certificate, answer.status) {
        (None, ..) => {}
        (Some(file), Some(certificate), _) => file.write(certificate.text())?,
        (_, None, Status::Unknown) => remark("note: an unknown answer has no certificate"),
        (_, None, Status::Cited) => remark("note: this answer is cited, and has no certificate"),
        _ => return Err(answer.asked.why_uncertified()),
    }
    Ok(answer.exit())
}

impl Common {
    /// The options above that are followed by a value.
    pub const WITH_VALUES: [&str; 4] = ["--cert", "--threads", "--seed", "--time-limit"];

    /// Answers, saves the certificate and whatever `save` adds, and shows the answer.
    pub fn respond(
        &self,
        question: &Question,
        read: Option<Read>,
        save: impl FnOnce(&Answer) -> Result<()>,
    ) -> Result<Exit> {
        self.warn(read.as_ref());
        if self.estimate {
            let forecast = {
                let progress = Progress::start();
                question.estimate(&progress.attach(self.options()))?
            };
            return self.show(&forecast.with_read(read)).map(|()| Exit::Answered);
        }
        let file = self.certificate_file(question)?;
        let answer = self.answer(question)?.with_read(read);
        // Each step is tried whatever becomes of the others, since the work may have been long.
        let (saved, exit) = (save(&answer), save_certificate(&answer, file.as_ref()));
        self.show(&answer)?;
        saved.and(exit)
    }

    /// The warnings are in the answer too, but a person may never see that.
    pub fn warn(&self, read: Option<&Read>) {
        if self.json || self.latex || !stdout().is_terminal() {
            let warnings = read.iter().flat_map(|read| &read.warnings);
            warnings.for_each(|warning| remark(&format!("warning: {warning}")));
        }
    }

    /// Refuses these common options, for a command that has no use for them.
    pub fn refuse(&self, options: &[&str]) -> Result<()> {
        let given =
            [("estimate", self.estimate), ("cert", self.cert.is_some()), ("latex", self.latex)];
        match given.into_iter().find(|(option, is_given)| *is_given && options.contains(option)) {
            Some((option, _)) => Err(Error::Input(format!("this command has no --{option}"))),
            None => Ok(()),
        }
    }

    /// Refuses `--cert` before any work if the file cannot come of it.
    pub fn certificate_file(&self, question: &Question) -> Result<Option<OutputFile>> {
        let Some(path) = &self.cert else { return Ok(None) };
        question.certifiable()?;
        refuse_if!(path.as_os_str() == "-", "--cert needs the name of a file");
        OutputFile::new(path).map(Some)
    }

    pub fn answer(&self, question: &Question) -> Result<Answer> {
        let progress = Progress::start();
        question.answer(&progress.attach(self.options()))
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default().seed(self.seed);
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(limit) = self.time_limit {
            options = options.time_limit(limit);
        }
        options
    }

    pub fn show(&self, answer: &Answer) -> Result<()> {
        let report = answer.asked.report(&answer.finding).filter(|_| self.latex);
        match report.and_then(|report| report.abridged(answer.status)) {
            Some(json) => print(&latex::answer(&json)),
            None => self.present(answer, || answer.to_string()),
        }
    }

    /// Prints `value` as JSON or LaTeX if that is asked for, and otherwise `text`.
    pub fn present(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        match (self.json, self.latex) {
            (true, _) => {
                written(write_json(value, &mut BufWriter::with_capacity(1 << 16, stdout().lock())))
            }
            (_, true) => print(&latex::answer(&to_json(value))),
            _ => print(&text()),
        }
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("a time limit is a finite, non-negative number of seconds")
}
