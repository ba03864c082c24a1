//! A finding with its status, and the exit code that follows.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Certificate;

/// How far an answer can be trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The independent checker accepted its certificate.
    Proved,
    /// It comes from a complete search or evaluation in exact arithmetic, but has no certificate.
    Exhaustive,
    /// It comes from floats or from sampling.
    Numerical,
    /// The search ended first. Any bounds that the answer gives do hold.
    Unknown,
    /// It rests on a theorem that the answer names and the checker does not know. A certificate, if there
    /// is one, proves the rest.
    Cited,
    /// A shard is finished. The answer comes from merging it with the others.
    Partial,
}

impl Status {
    /// The statuses of whole answers, from the weakest.
    pub(crate) const RANKED: [Self; 5] =
        [Self::Unknown, Self::Numerical, Self::Cited, Self::Exhaustive, Self::Proved];

    /// The status of a result that rests on two others.
    pub(crate) fn weaker(self, other: Self) -> Self {
        std::cmp::min_by_key(self, other, |status| {
            Self::RANKED.iter().position(|own| own == status)
        })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The answer to a yes-or-no question.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Decision {
    /// Yes.
    Yes,
    /// No.
    No,
    /// Undecided.
    Unknown,
}

impl From<bool> for Decision {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl Decision {
    /// The verb of a sentence that states the decision.
    pub(crate) fn verb(self) -> &'static str {
        match self {
            Self::Yes => "is",
            Self::No => "is not",
            Self::Unknown => "may or may not be",
        }
    }
}

/// What asking a question gives: its own finding `F`, and how far that can be trusted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome<F> {
    /// How far the finding can be trusted.
    pub status: Status,
    /// What was found.
    pub finding: F,
    /// The certificate. Unless the status is `proved`, it is for a part of the finding, such as a bound on
    /// a divergence.
    pub certificate: Option<Certificate>,
}

/// The status follows from the constructor, so `proved` needs a certificate.
impl<F> Outcome<F> {
    pub(crate) fn proved(finding: F, certificate: Certificate) -> Self {
        Self { status: Status::Proved, finding, certificate: Some(certificate) }
    }

    pub(crate) fn exhaustive(finding: F) -> Self {
        Self { status: Status::Exhaustive, finding, certificate: None }
    }

    pub(crate) fn cited(finding: F) -> Self {
        Self { status: Status::Cited, finding, certificate: None }
    }

    pub(crate) fn numerical(finding: F) -> Self {
        Self { status: Status::Numerical, finding, certificate: None }
    }

    pub(crate) fn unknown(finding: F) -> Self {
        Self { status: Status::Unknown, finding, certificate: None }
    }

    /// The result of a direct evaluation, in exact arithmetic or else in floats.
    pub(crate) fn evaluated(finding: F, is_exact: bool) -> Self {
        if is_exact { Self::exhaustive(finding) } else { Self::numerical(finding) }
    }

    /// Adds a certificate for a part of the finding, which leaves the status as it is.
    pub(crate) fn partly_proved_by(self, certificate: Certificate) -> Self {
        Self { certificate: Some(certificate), ..self }
    }

    pub(crate) fn map<G>(self, change: impl FnOnce(F) -> G) -> Outcome<G> {
        Outcome {
            status: self.status,
            finding: change(self.finding),
            certificate: self.certificate,
        }
    }
}

/// The exit codes of the command line.
#[derive(Clone, Copy)]
pub(crate) enum Exit {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Unknown = 3,
}

/// The exit code for a finding and its status.
pub(crate) type ExitRule<F> = fn(&F, Status) -> Exit;

/// The usual rule: a no is an answer too, and only `unknown` is not.
pub(crate) fn by_status<F>(_: &F, status: Status) -> Exit {
    if status == Status::Unknown { Exit::Unknown } else { Exit::Answered }
}
