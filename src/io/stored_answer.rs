//! An answer as its file holds it, and whether a new answer makes it needless.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::decode;
use crate::answer::Answer;
use crate::ask::{Merit, Status};
use crate::exact::Rational;
use crate::show::{to_json, to_value};

/// The text of an answer's file. A question that is too bulky to repeat is known by a checksum.
pub(super) fn text_of(answer: &Answer) -> String {
    let text = to_json(answer);
    if !answer.asked.is_bulky() {
        return text;
    }
    let checksum = crc32fast::hash(essence(to_value(&answer.asked)).to_string().as_bytes());
    let keys = text.strip_suffix("}\n").expect("an answer is an object");
    format!("{keys},\"asked_checksum\":{checksum}}}\n")
}

/// A question without the keys that only say how much work to spend on it.
fn essence(mut asked: Value) -> Value {
    if let Some(keys) = asked.as_object_mut() {
        keys.retain(|key, _| !["effort", "certify"].contains(&key.as_str()));
    }
    asked
}

/// The keys of an answer's file. A damaged file has none. A value is parsed only when it is needed,
/// since some are huge.
pub(super) struct StoredAnswer(BTreeMap<String, Box<RawValue>>);

impl StoredAnswer {
    pub fn new(bytes: &[u8]) -> Self {
        Self(serde_json::from_str(&decode(bytes)).unwrap_or_default())
    }

    fn get(&self, key: &str) -> Value {
        self.0.get(key).and_then(|text| serde_json::from_str(text.get()).ok()).unwrap_or_default()
    }

    /// Whether these bytes are a certificate of this answer's claim.
    pub fn is_proved_by(&self, certificate: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct Head {
            claim: Value,
        }
        serde_json::from_str::<Head>(&decode(certificate))
            .is_ok_and(|head| head.claim == self.get("claim"))
    }

    /// Why this file must be kept, in words for the user. There is no reason if the new answer, whose
    /// file has `text`, is to the same question and is at least as good in every way.
    pub fn worth_keeping(&self, answer: &Answer, text: &str) -> Option<&'static str> {
        let new = Self::new(text.as_bytes());
        let question = |stored: &Self| (essence(stored.get("asked")), stored.get("asked_checksum"));
        if self.strength().is_none() {
            Some("a file that is no answer")
        } else if question(self) == (Value::Null, Value::Null) {
            Some("an earlier answer, which does not name its question,")
        } else if question(self) != question(&new) || self.has_other_names(&new) {
            Some("an earlier run's answer to another question")
        } else {
            let merits = answer.asked.declaration().merits;
            self.beats(&new, merits).then_some("a better answer from an earlier run")
        }
    }

    /// Whether the variables have other names. Equal numbers under other names count as other data.
    fn has_other_names(&self, new: &Self) -> bool {
        let [own, other] = [self, new].map(|answer| answer.get("read")["variables"].clone());
        !own.is_null() && own != other
    }

    /// The rank of the status, which is higher for a stronger one. A file that is no answer has none.
    fn strength(&self) -> Option<usize> {
        Status::RANKED.iter().position(|status| self.get("status") == status.to_string())
    }

    /// The number at a key, or at `key/index`.
    fn number(&self, path: &str) -> Option<Rational> {
        let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        number(self.get(key).pointer(rest)?)
    }

    fn entries(&self, key: &str) -> BTreeSet<String> {
        self.get(key).as_array().into_iter().flatten().map(Value::to_string).collect()
    }

    /// Whether this answer is better than the new one in any one way.
    fn beats(&self, new: &Self, merits: &[Merit]) -> bool {
        let is_better = |merit: &Merit| match *merit {
            Merit::Greater(key) => self.number(key) > new.number(key),
            Merit::Less(key) => is_less(self.number(key), new.number(key)),
            Merit::LessInAny(list, key) => {
                let (own, other) = (self.get(list), new.get(list));
                let mut places = 0..own.as_array().map_or(0, Vec::len);
                places.any(|at| is_less(number(&own[at][key]), number(&other[at][key])))
            }
            Merit::HasMore(key) => !self.entries(key).is_subset(&new.entries(key)),
        };
        self.strength() > new.strength()
            || (self.0.contains_key("claim") && !new.0.contains_key("claim"))
            || merits.iter().any(is_better)
    }
}

/// True and false count as 1 and 0.
fn number(value: &Value) -> Option<Rational> {
    match value {
        Value::Bool(yes) => Some(i64::from(*yes).into()),
        Value::String(text) => text.parse().ok(),
        number => number.to_string().parse().ok(),
    }
}

/// Any number is less than a missing one.
fn is_less(own: Option<Rational>, other: Option<Rational>) -> bool {
    own.is_some_and(|own| other.is_none_or(|other| own < other))
}
