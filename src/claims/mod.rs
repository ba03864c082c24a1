//! The statements of the two source papers, checked afresh.
//!
//! The ledger holds what each statement says and the verdict that it should get. The checks see
//! neither: they compute a value, and the verdict comes from comparing it with the printed one.
//!
//! ```
//! use zonoset::Options;
//! use zonoset::claims::{Judgement, ReproduceRequest};
//!
//! let mut request = ReproduceRequest::default();
//! request.ids = vec!["mm14/computation-40".into()];
//! let reproduction = request.run(&Options::default())?;
//! assert_eq!(reproduction.claims[0].verdict, Judgement::Confirmed);
//! # Ok::<(), zonoset::Error>(())
//! ```

mod checks;
mod distortion;
mod figures;
mod lab;
mod ledger;
mod points;
mod questions;
mod report;
mod sentence;
mod stored;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::PathBuf;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::ask::Status;
use crate::error::Result;
use crate::job::{Job, Options, parallel};
use distortion::Distortion;
use lab::Lab;
use ledger::{Entry, OpenProblem};
pub use report::Report;
use stored::Shelf;

/// A request to check the ledger, or a part of it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReproduceRequest {
    /// Ids such as `mm14/computation-40`, or their first words, such as `m18` or `mm14/example-11`.
    /// With none, everything is checked.
    pub ids: Vec<String>,
    /// Whether to rerun the long computations, rather than verify their stored certificates.
    pub full: bool,
    /// A folder to read those certificates from, in place of the copies that are built in.
    pub results: Option<PathBuf>,
}

/// How a computed value stands to a printed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Judgement {
    /// They are the same.
    Confirmed,
    /// They differ, as the ledger records.
    Corrected,
    /// The computed bound is sharper.
    Improved,
    /// A general statement holds in every instance tried.
    InstancesChecked,
    /// No computation here bears on it.
    NotComputable,
    /// The value is neither the printed nor the recorded one, or a certificate was rejected.
    Failed,
    /// Time ran out first.
    Undecided,
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A statement or a number of a paper, with what the computation gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Claim {
    /// Such as `mm14/computation-40`.
    pub id: String,
    /// The verdict of this run.
    pub verdict: Judgement,
    /// The verdict in the ledger.
    pub expected: Judgement,
    /// The status of `computed`, and never that of a general theorem. It is `unknown` if nothing was computed.
    pub status: Status,
    /// The statement, in this project's words.
    pub claim: String,
    /// The value in the paper.
    pub printed: String,
    /// The computed value, the range tried or the counterexamples; else why there are none.
    pub computed: String,
    /// What else a reader should know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// The theorems that the checker used unchecked.
    pub relies_on: Vec<&'static str>,
    /// The certificates behind it, unless they are many.
    pub certificates: Vec<Evidence>,
    /// The theorems of `formal/Results.v` that bear on it. Coq checks those, and this run does not.
    pub formal: Vec<String>,
}

impl Claim {
    /// Whether the run gave the ledger's verdict.
    pub fn agrees(&self) -> bool {
        self.verdict == self.expected
    }
}

/// A certificate that the checker accepted in this run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Evidence {
    /// A name for its file. That of a stored one is its path in `results/`.
    pub file: String,
    /// What it proves, in the checker's words.
    pub statement: String,
    /// The certificate. JSON leaves it out.
    #[serde(skip)]
    pub text: String,
}

/// How far a problem that is open in a paper is answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Standing {
    /// The question as asked has an answer.
    Settled,
    /// Some of its cases have answers or bounds.
    PartlySettled,
    /// This project has at most tools for it.
    Open,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// A problem that is open in a paper, with what this project knows of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// Such as `m18/open-2`.
    pub id: String,
    /// The question, in this project's words.
    pub question: String,
    /// How far it is answered. That holds only if there are no `faults`.
    pub standing: Standing,
    /// What is settled or bounded.
    pub known: String,
    /// Earlier work.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub credit: Option<String>,
    /// The ids of the claims that bear on it.
    pub claims: Vec<String>,
    /// Its certificates.
    pub certificates: Vec<Evidence>,
    /// The theorems of `formal/Results.v` that bear on it. Coq checks those, and this run does not.
    pub formal: Vec<String>,
    /// Those of its certificates and claims that did not hold in this run.
    pub faults: Vec<String>,
}

/// The outcome of a [`ReproduceRequest`]. It serialises to the object that `reproduce --json` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reproduction {
    /// The weakest status of a computed value.
    pub status: Status,
    /// Whether every verdict is the ledger's, and no problem has a fault.
    pub agree: bool,
    /// Whether the work ended within the time limit.
    pub complete: bool,
    /// The statements, in the order of the papers.
    pub claims: Vec<Claim>,
    /// The open problems.
    pub problems: Vec<Problem>,
}

impl ReproduceRequest {
    /// Runs the checks. One that fails is no error, but a claim that does not [agree](Claim::agrees).
    ///
    /// # Errors
    /// If an id is not in the ledger, or a file in `results` cannot be read.
    pub fn run(&self, options: &Options) -> Result<Reproduction> {
        self.run_distorted(options, None)
    }

    /// Runs the checks, with each result distorted first if a test asks for that.
    fn run_distorted(&self, options: &Options, how: Option<Distortion>) -> Result<Reproduction> {
        let (entries, problems) = ledger::select(&self.ids)?;
        let names = entries.iter().flat_map(|entry| &entry.stored).map(String::as_str);
        let names = names.chain(problems.iter().flat_map(|problem| problem.certificates()));
        let wanted = stored::fetch(names.unique(), self.results.as_deref())?;
        options.run(|job| {
            let check = |entry: &&Entry, shelf: &Shelf| {
                job.report(|| entry.id.clone());
                entry.judge(Lab::new(job, shelf, how))
            };
            // Verifying the stored certificates is slow, so the checks that read none run meanwhile.
            let empty = Shelf::default();
            let fresh = |entry: &&Entry| entry.stored.is_empty().then(|| check(entry, &empty));
            let (shelf, early) = rayon::join(
                || Shelf::stock(wanted, self.full, job),
                || parallel::map(entries.len(), |at| fresh(&entries[at])),
            );
            let late = parallel::map(entries.len(), |at| {
                early[at].is_none().then(|| check(&entries[at], &shelf))
            });
            let claims = early.into_iter().zip(late).filter_map(|(early, late)| early.or(late));
            Ok(Reproduction::new(claims.collect(), &problems, &shelf, job))
        })
    }
}

impl Reproduction {
    fn new(claims: Vec<Claim>, problems: &[&OpenProblem], shelf: &Shelf, job: &Job) -> Self {
        let problems = problems.iter().map(|problem| problem.review(&claims, shelf)).collect_vec();
        let computed = claims.iter().filter(|claim| claim.verdict != Judgement::NotComputable);
        let shown = problems.iter().flat_map(|problem| {
            let proved = problem.certificates.first().map(|_| Status::Proved);
            problem.faults.first().map(|_| Status::Unknown).or(proved)
        });
        let statuses = computed.map(|claim| claim.status).chain(shown);
        Self {
            status: statuses.reduce(Status::weaker).unwrap_or(Status::Unknown),
            agree: claims.iter().all(Claim::agrees)
                && problems.iter().all(|problem| problem.faults.is_empty()),
            complete: !job.was_stopped(),
            claims,
            problems,
        }
    }

    /// The ids of the claims that do not agree with the ledger, and of the problems that have faults.
    pub(crate) fn differing(&self) -> impl Iterator<Item = &String> {
        let claims = self.claims.iter().filter(|claim| !claim.agrees());
        let problems = self.problems.iter().filter(|problem| !problem.faults.is_empty());
        claims.map(|claim| &claim.id).chain(problems.map(|problem| &problem.id))
    }

    /// The number of claims with each verdict that occurs.
    pub fn tally(&self) -> Vec<(Judgement, usize)> {
        self.claims.iter().map(|claim| claim.verdict).counts().into_iter().sorted().collect()
    }
}
