//! What a check works with. Every result passes through the lab, which records what it rests on.

use std::fmt::Display;
use std::ops::ControlFlow;

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::Evidence;
use super::distortion::{Distort, Distortion};
use super::stored::Shelf;
use crate::ask::{Ask, Certificate, Outcome, Status};
use crate::error::{Error, Result};
use crate::exact::{Big, float, integers, rank};
use crate::job::{Generator, Job, Options, generator};
use crate::lp::System;
use crate::question::ThresholdList;

/// A claim with more certificates than this lists none.
const LISTED: usize = 6;
/// Only so many counterexamples are shown, and the rest are counted.
const SHOWN: usize = 8;

/// What a check computed.
pub(super) enum Found {
    /// A value, or the counterexamples to a general statement.
    Value(String),
    /// The range in which a general statement held.
    Instances(String),
    /// A lower and an upper bound.
    Bounds(Option<String>, Option<String>),
}

/// The error for a finding that lacks the part that a check reads.
pub(super) fn missing(part: &str) -> Error {
    Error::Input(format!("an answer has no {part}"))
}

/// What a computed value rests on.
pub(super) struct Grounds {
    pub status: Status,
    pub remarks: Vec<String>,
    pub relies_on: Vec<&'static str>,
    pub certificates: Vec<Evidence>,
}

pub(super) struct Lab<'a> {
    job: &'a Job<'a>,
    shelf: &'a Shelf,
    random: Generator,
    distortion: Option<Distortion>,
    grounds: Grounds,
    /// Whether the value is what certificates state, with no arithmetic of the check's own.
    verbatim: bool,
    cases: usize,
    counterexamples: Vec<String>,
}

impl<'a> Lab<'a> {
    pub fn new(job: &'a Job<'a>, shelf: &'a Shelf, distortion: Option<Distortion>) -> Self {
        Self {
            job,
            shelf,
            random: generator(job.seed, 0),
            distortion,
            grounds: Grounds {
                status: Status::Proved,
                remarks: Vec::new(),
                relies_on: Vec::new(),
                certificates: Vec::new(),
            },
            verbatim: false,
            cases: 0,
            counterexamples: Vec::new(),
        }
    }

    pub fn ran_out(&self) -> bool {
        self.job.was_stopped()
    }

    fn in_time(&self) -> Result<()> {
        self.job.check_time().map_err(|_| Error::OutOfTime)
    }

    fn distorted<T: Distort>(&self, mut result: T) -> T {
        if let Some(how) = self.distortion {
            result.distort(how);
        }
        result
    }

    /// Hands over a result that the lab computed without a question.
    fn computed<T: Distort>(&self, result: T) -> Result<T> {
        self.in_time()?;
        Ok(self.distorted(result))
    }

    /// The finding of a question. It is an error if the question is left open.
    pub fn ask<Q: Ask<Finding: Distort>>(&mut self, question: &Q) -> Result<Q::Finding> {
        self.in_time()?;
        let Outcome { finding, status, certificate } = question.ask_in(self.job)?;
        self.note(Q::DECLARATION.name, status, certificate)?;
        Ok(self.distorted(finding))
    }

    /// Adds an answer to the grounds. It is kept out of the generic `ask`, so that it is compiled once.
    fn note(&mut self, name: &str, status: Status, proof: Option<Certificate>) -> Result<()> {
        // A search that is cut short may give its best so far, which must not pass for its result.
        self.in_time()?;
        if status == Status::Unknown {
            return Err(Error::Limit(format!("a question `{name}` got no answer")));
        }
        self.grounds.status = self.grounds.status.weaker(status);
        if let Some(certificate) = proof {
            self.grounds.relies_on.extend(certificate.relies_on());
            if self.grounds.certificates.len() <= LISTED {
                let statement = certificate.statement().into();
                let text = certificate.text().into();
                self.grounds.certificates.push(Evidence { file: String::new(), statement, text });
            }
        }
        Ok(())
    }

    /// The claim of a stored certificate.
    pub fn stored<C: DeserializeOwned + Distort>(&mut self, name: &str) -> Result<C> {
        let stored = self.shelf.get(name)?;
        self.grounds.relies_on.extend(&stored.relies_on);
        self.grounds.certificates.push(stored.evidence.clone());
        let claim = C::deserialize(&stored.claim)
            .map_err(|cause| Error::Input(format!("{name}.cert.json: {cause}")))?;
        Ok(self.distorted(claim))
    }

    pub fn rank(&mut self, rows: impl IntoIterator<Item = Vec<Big>>) -> Result<usize> {
        self.computed(rank(rows.into_iter().map(|row| integers(&row).0).collect(), usize::MAX))
    }

    /// Whether some θ has row·θ ≥ bound for each pair.
    pub fn solvable(&mut self, rows: impl IntoIterator<Item = (Vec<Big>, i64)>) -> Result<bool> {
        let mut rows = rows.into_iter().peekable();
        let unknowns = rows.peek().map_or(0, |(row, _)| row.len());
        let mut system = System::starting_at(vec![0.into(); unknowns]);
        rows.for_each(|(row, bound)| system.at_least(row, bound.into()));
        self.computed(system.solve().is_ok())
    }

    /// Every threshold function of at most five inputs, with a bit for each state.
    pub fn threshold_functions(&mut self, inputs: usize) -> Result<Vec<u64>> {
        let mut masks = Vec::new();
        ThresholdList::new(inputs).for_each(&Options::default(), |function| {
            masks.push(
                function.table.values().iter().rev().fold(0, |mask, &on| 2 * mask + u64::from(on)),
            );
            ControlFlow::Continue(())
        })?;
        self.computed(masks)
    }

    /// Marks the check as numerical, because it compares floats.
    pub fn in_floats(&mut self) {
        self.grounds.status = self.grounds.status.weaker(Status::Numerical);
    }

    /// An exact number as a float, which makes the check numerical.
    pub fn float(&mut self, exact: &Big) -> f64 {
        self.in_floats();
        float(exact)
    }

    /// The only source of chance. Random trials are never exhaustive, so a check that draws from it
    /// is numerical.
    pub fn random(&mut self) -> &mut Generator {
        self.grounds.status = self.grounds.status.weaker(Status::Numerical);
        &mut self.random
    }

    /// Lets the value keep the status `proved`, because it is just what the certificates state.
    /// It returns the lab, for the call that gets the value.
    pub fn verbatim(&mut self) -> &mut Self {
        self.verbatim = true;
        self
    }

    /// Adds to the computed value something that the verdict does not depend on.
    pub fn remark(&mut self, text: String) {
        self.grounds.remarks.push(text);
    }

    /// Records one instance of a general statement.
    pub fn expect(&mut self, holds: bool, instance: impl Display) {
        self.cases += 1;
        self.counterexamples.extend((!holds).then(|| instance.to_string()));
    }

    /// Sums up the instances, which came from this range.
    pub fn tried(&mut self, range: &str) -> Result<Found> {
        let failures = self.counterexamples.iter().unique().collect_vec();
        let shown = failures.iter().take(SHOWN).join("; ");
        match (self.cases, failures.len()) {
            (0, _) => Err(Error::Input(format!("no instance met the hypothesis: {range}"))),
            (1, 0) => Ok(Found::Instances(format!("holds: {range}"))),
            (cases, 0) => Ok(Found::Instances(format!("holds in {cases} cases: {range}"))),
            (_, count) => {
                let more = (count > SHOWN).then(|| format!("; and {} more", count - SHOWN));
                let value = format!("fails at {shown}{}", more.unwrap_or_default());
                self.remark(format!("tried {range}"));
                Ok(Found::Value(value))
            }
        }
    }

    /// Ends the check with this id, and names the files of its fresh certificates.
    pub fn close(self, id: &str) -> Grounds {
        let mut grounds = self.grounds;
        if !self.verbatim {
            grounds.status = grounds.status.weaker(Status::Exhaustive);
        }
        grounds.relies_on = grounds.relies_on.into_iter().unique().collect();
        if grounds.certificates.len() > LISTED {
            grounds.certificates.clear();
        }
        let fresh = grounds.certificates.iter_mut().filter(|evidence| evidence.file.is_empty());
        for (number, evidence) in (1..).zip(fresh) {
            evidence.file = format!("{}-{number}.cert.json", id.replace('/', "-"));
        }
        grounds
    }
}
