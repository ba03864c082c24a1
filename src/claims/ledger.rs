//! The ledger's entries, and the rule that turns a computed value into a verdict.

use std::cmp::Ordering;
use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::lab::{Found, Lab};
use super::stored::Shelf;
use super::{Claim, Judgement, Problem, Standing, checks, sentence};
use crate::ask::Status;
use crate::error::{Error, Result};
use crate::exact::Rational;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ledger {
    claim: Vec<Entry>,
    problem: Vec<OpenProblem>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub id: String,
    says: String,
    /// The printed value. A general statement has none.
    printed: Option<String>,
    /// Printed bounds, in place of that.
    at_least: Option<String>,
    at_most: Option<String>,
    /// What a computation that corrects or improves the paper gives.
    recorded: Option<String>,
    pub verdict: Judgement,
    /// Why there is no check.
    reason: Option<String>,
    note: Option<String>,
    /// The stored certificates that its check reads.
    #[serde(default)]
    pub stored: Vec<String>,
    /// The theorems of `formal/Results.v` that bear on it.
    #[serde(default)]
    formal: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OpenProblem {
    pub id: String,
    question: String,
    standing: Standing,
    /// A [sentence](super::sentence) that quotes certificates.
    known: String,
    credit: Option<String>,
    #[serde(default)]
    pub claims: Vec<String>,
    /// Its certificates, beside those that `known` quotes.
    #[serde(default)]
    stored: Vec<String>,
    /// The theorems of `formal/Results.v` that bear on it.
    #[serde(default)]
    formal: Vec<String>,
}

static LEDGER: LazyLock<Ledger> = LazyLock::new(|| {
    parse(concat!(
        include_str!("ledger/mm14.toml"),
        include_str!("ledger/m18.toml"),
        include_str!("ledger/open-problems.toml")
    ))
});

/// Goes by way of JSON, so that the reader of TOML is compiled for one type only.
pub(super) fn parse<T: serde::de::DeserializeOwned>(text: &str) -> T {
    let keys: serde_json::Map<_, _> = toml::from_str(text).expect("the ledger is TOML");
    serde_json::from_value(keys.into()).expect("the ledger is well formed")
}

/// What the ids name, with the claims that a chosen problem rests on.
pub(super) fn select(ids: &[String]) -> Result<(Vec<&'static Entry>, Vec<&'static OpenProblem>)> {
    let names = |given: &str, id: &str| {
        let rest = id.strip_prefix(given.to_lowercase().trim_end_matches('/'));
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['/', '-']))
    };
    let all = || {
        let problems = LEDGER.problem.iter().map(|problem| &problem.id);
        LEDGER.claim.iter().map(|entry| &entry.id).chain(problems)
    };
    if let Some(given) = ids.iter().find(|given| !all().any(|id| names(given, id))) {
        let similar = all().filter(|id| id.contains(&given.to_lowercase())).take(4).join(", ");
        let hint = if similar.is_empty() { "mm14/computation-40, m18/open-2" } else { &similar };
        let message = format!("`{given}` is not in the ledger, which has ids such as {hint}");
        return Err(Error::Input(message));
    }
    let chosen = |id: &str| ids.is_empty() || ids.iter().any(|given| names(given, id));
    let problems = LEDGER.problem.iter().filter(|problem| chosen(&problem.id)).collect_vec();
    let needed = |id: &String| problems.iter().any(|problem| problem.claims.contains(id));
    let entries = LEDGER.claim.iter().filter(|entry| chosen(&entry.id) || needed(&entry.id));
    Ok((entries.collect(), problems))
}

fn interval(low: Option<&str>, high: Option<&str>) -> String {
    match (low, high) {
        (Some(low), Some(high)) if low == high => low.into(),
        (Some(low), Some(high)) => format!("from {low} to {high}"),
        (Some(low), None) => format!("at least {low}"),
        (None, Some(high)) => format!("at most {high}"),
        (None, None) => "holds".into(),
    }
}

impl Entry {
    fn printed(&self) -> String {
        match (&self.printed, &self.reason) {
            (Some(printed), _) => printed.clone(),
            // An entry with no check shows only a value that the paper prints.
            (None, Some(_)) => String::new(),
            (None, None) => interval(self.at_least.as_deref(), self.at_most.as_deref()),
        }
    }

    /// Runs the entry's check, and compares its value with the printed one.
    pub fn judge(&self, mut lab: Lab) -> Claim {
        let (verdict, computed) = match checks::of(&self.id).map(|check| check(&mut lab)) {
            None => (Judgement::NotComputable, self.reason.clone().unwrap_or_default()),
            Some(Ok(found)) => self.compare(found),
            Some(Err(_)) if lab.ran_out() => (Judgement::Undecided, "Time ran out.".into()),
            Some(Err(cause)) => (Judgement::Failed, cause.to_string()),
        };
        let grounds = lab.close(&self.id);
        let has_value =
            ![Judgement::NotComputable, Judgement::Undecided, Judgement::Failed].contains(&verdict);
        Claim {
            id: self.id.clone(),
            verdict,
            expected: self.verdict,
            status: if has_value { grounds.status } else { Status::Unknown },
            claim: self.says.clone(),
            printed: self.printed(),
            computed: [computed].into_iter().chain(grounds.remarks).join("; "),
            note: self.note.clone(),
            relies_on: grounds.relies_on,
            certificates: grounds.certificates,
            formal: self.formal.clone(),
        }
    }

    fn compare(&self, found: Found) -> (Judgement, String) {
        let (otherwise, value) = match found {
            Found::Instances(range) => return (Judgement::InstancesChecked, range),
            Found::Value(value) => (Judgement::Corrected, value),
            Found::Bounds(low, high) => {
                let sharper = self.admits(low.as_deref(), high.as_deref());
                let verdict = if sharper { Judgement::Improved } else { Judgement::Corrected };
                (verdict, interval(low.as_deref(), high.as_deref()))
            }
        };
        // A disagreement that the ledger does not record is far likelier our fault than the paper's.
        let verdict = match &self.recorded {
            _ if value == self.printed() => Judgement::Confirmed,
            Some(recorded) if *recorded == value => otherwise,
            _ => Judgement::Failed,
        };
        (verdict, value)
    }

    /// Whether these bounds imply the printed ones.
    fn admits(&self, low: Option<&str>, high: Option<&str>) -> bool {
        let number = |text: Option<&str>| text?.parse::<Rational>().ok();
        let within = |ours: Option<&str>, printed: &Option<String>, worse: Ordering| {
            number(printed.as_deref())
                .is_none_or(|printed| number(ours).is_some_and(|ours| ours.cmp(&printed) != worse))
        };
        within(low, &self.at_least, Ordering::Less)
            && within(high, &self.at_most, Ordering::Greater)
    }
}

impl OpenProblem {
    pub fn certificates(&self) -> impl Iterator<Item = &str> {
        self.stored.iter().map(String::as_str).chain(sentence::quoted(&self.known)).unique()
    }

    pub fn review(&self, claims: &[Claim], shelf: &Shelf) -> Problem {
        let fetched = self.certificates().map(|name| shelf.get(name));
        let (accepted, rejected): (Vec<_>, Vec<_>) = fetched.partition_result();
        let mut faults = rejected.iter().map(Error::to_string).collect_vec();
        let red = claims.iter().filter(|claim| self.claims.contains(&claim.id) && !claim.agrees());
        faults.extend(red.map(|claim| format!("{} is {}", claim.id, claim.verdict)));
        Problem {
            id: self.id.clone(),
            question: self.question.clone(),
            standing: self.standing,
            known: sentence::fill(&self.known, shelf),
            credit: self.credit.clone(),
            claims: self.claims.clone(),
            certificates: accepted.iter().map(|stored| stored.evidence.clone()).collect(),
            formal: self.formal.clone(),
            faults,
        }
    }
}

#[test]
fn what_is_known_of_a_problem_has_no_number_of_its_own() {
    let numerals = "two three four five six seven eight nine ten eleven twelve";
    for problem in &LEDGER.problem {
        let opening = problem.known.split('{').next().unwrap();
        let text = sentence::places(&problem.known)
            .fold(opening.to_owned(), |text, (_, after)| text + after);
        for word in text.to_lowercase().split([' ', '.']) {
            // A model's name may stand in a sentence that says what is not known of it.
            let is_model = word.starts_with("rbm(") || word.starts_with("m(");
            let is_number = word.contains(|c: char| c.is_ascii_digit())
                || numerals.split(' ').contains(&word.trim_end_matches([',', ':']));
            assert!(is_model || !is_number, "{}: {word}", problem.id);
        }
    }
}
