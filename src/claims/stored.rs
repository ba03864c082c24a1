//! The certificates that stand for long computations.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::Evidence;
use crate::ask::Decision;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::io::{decode, read_file};
use crate::job::{Job, parallel};
use crate::model::Model;
use crate::question::Question;

/// What the ledger says of a stored certificate.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    /// The question that makes it afresh. It is parsed only when it is asked, since an interruption
    /// of the parsing would poison the lock of `LABELS`.
    question: Value,
    kind: String,
    /// Keys that its claim must have, so that a valid certificate of something else does not pass.
    claim: Map<String, Value>,
}

static LABELS: LazyLock<HashMap<String, Label>> =
    LazyLock::new(|| super::ledger::parse(include_str!("ledger/stored.toml")));

/// A certificate that the checker has accepted, and whose claim is the expected one.
pub(super) struct Stored {
    pub evidence: Evidence,
    pub claim: Value,
    pub relies_on: Vec<&'static str>,
}

/// The claim of a `cover` certificate. Like the claims below, it has only the keys that checks read.
#[derive(Deserialize)]
pub(super) struct Cover {
    pub planes: usize,
}

#[derive(Deserialize)]
pub(super) struct Divergence {
    pub bounds: [Rational; 2],
}

#[derive(Deserialize)]
pub(super) struct MostModes {
    pub model: Model,
    pub lower: usize,
    pub upper: usize,
}

#[derive(Deserialize)]
pub(super) struct Slicing {
    pub planes: usize,
    pub sliced: usize,
    pub edges: usize,
}

#[derive(Deserialize)]
pub(super) struct Support {
    pub model: Model,
    pub answer: Decision,
}

#[derive(Deserialize)]
pub(super) struct Universal {
    pub hidden: usize,
}

/// The name and the text of a certificate that the checker has yet to see.
pub(super) type Unchecked = (&'static str, Cow<'static, str>);

/// The texts of these certificates, from a folder or else as they are built in.
pub(super) fn fetch(
    names: impl Iterator<Item = &'static str>,
    folder: Option<&Path>,
) -> Result<Vec<Unchecked>> {
    let text = |name: &str| -> Result<Cow<'static, str>> {
        let Some(folder) = folder else {
            return Ok(crate::results::text(name).into());
        };
        let bytes = read_file(&folder.join(format!("{name}.cert.json")))?;
        Ok(decode(&bytes).into_owned().into())
    };
    names.map(|name| Ok((name, text(name)?))).collect()
}

/// The stored certificates of a run by name, each accepted or with the reason why it was not.
#[derive(Default)]
pub(super) struct Shelf(HashMap<&'static str, Result<Stored, String>>);

impl Shelf {
    /// Verifies the certificates or, if `afresh`, makes new ones.
    pub fn stock(wanted: Vec<Unchecked>, afresh: bool, job: &Job) -> Self {
        let one = |at: usize| {
            let (name, ref text) = wanted[at];
            job.report(|| name.into());
            let text = if afresh { remake(name, job) } else { Ok(text.to_string()) };
            let in_time = job.check_time().map_err(|_| "time ran out".to_owned());
            (name, in_time.and(text).and_then(|text| accept(name, text)))
        };
        Self(parallel::map(wanted.len(), one).into_iter().collect())
    }

    pub fn get(&self, name: &str) -> Result<&Stored> {
        let found = self.0.get(name).expect("the ledger lists the certificates of each entry");
        found.as_ref().map_err(|cause| Error::Input(format!("{name}.cert.json: {cause}")))
    }
}

fn remake(name: &str, job: &Job) -> Result<String, String> {
    // The shipped certificates come from the seed 0, with which the searches are known to succeed.
    let mut job = *job;
    job.seed = 0;
    let question =
        Question::deserialize(&LABELS[name].question).map_err(|cause| cause.to_string())?;
    let answer = question.answer_in(&job).map_err(|cause| cause.to_string())?;
    let certificate = answer.certificate.ok_or("the rerun gave no certificate")?;
    Ok(certificate.text().into())
}

fn accept(name: &str, text: String) -> Result<Stored, String> {
    let accepted = zonoset_check::verify_with(&text, crate::interrupt::heed)
        .map_err(|cause| format!("rejected: {cause}"))?;
    let label = &LABELS[name];
    let statement = accepted.statement;
    let has_keys = label.claim.iter().all(|(key, value)| accepted.claim[key] == *value);
    if accepted.kind != label.kind || !has_keys {
        return Err(format!("it proves another claim: {statement}"));
    }
    let evidence = Evidence { file: format!("{name}.cert.json"), statement, text };
    Ok(Stored { evidence, claim: accepted.claim, relies_on: accepted.relies_on })
}
