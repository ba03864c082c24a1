//! Sentences that take their numbers from certificates, so that they cannot drift from their proofs.
//!
//! | Written | Becomes |
//! |---|---|
//! | `{NAME}` | the checker's statement of the stored certificate |
//! | `{NAME KEY}` | that key of its claim, which may be a path such as `bounds/0` |
//! | `{NAME KEY count}`, `{NAME KEY sum}` | the length or the sum of a list |
//! | `{NAME KEY down}`, `{NAME KEY up}` | a lower or an upper bound, rounded outwards to 7 places |

use itertools::Itertools;
use malachite::base::rounding_modes::RoundingMode;
use serde_json::Value;

use super::stored::Shelf;
use crate::exact::{Rational, in_decimals};
use crate::model::Model;

/// Stands for what a certificate would have said, had the checker accepted it.
const UNVERIFIED: &str = "[unverified]";

/// Each place in braces, split into its words, with the plain text that follows it.
pub(super) fn places(sentence: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    sentence.split('{').skip(1).map(|rest| {
        let (place, after) = rest.split_once('}').expect("the ledger closes its braces");
        (place.split(' ').collect(), after)
    })
}

/// The stored certificates that a sentence quotes.
pub(super) fn quoted(sentence: &str) -> impl Iterator<Item = &str> {
    places(sentence).map(|(words, _)| words[0])
}

pub(super) fn fill(sentence: &str, shelf: &Shelf) -> String {
    let opening = sentence.split('{').next().unwrap_or_default();
    let filled = places(sentence).map(|(words, after)| {
        let text = shelf.get(words[0]).map(|stored| match words[1..] {
            [] => stored.evidence.statement.clone(),
            [key, ref form @ ..] => {
                let value = stored.claim.pointer(&format!("/{key}"));
                value.and_then(|value| shown(value, form)).expect("the ledger fits the claim")
            }
        });
        text.unwrap_or(UNVERIFIED.into()) + after
    });
    format!("{opening}{}", filled.format(""))
}

fn shown(value: &Value, form: &[&str]) -> Option<String> {
    Some(match (value, form) {
        (Value::Number(number), []) => number.to_string(),
        (Value::String(text), []) => match text.parse() {
            Ok(Model::Rbm { visible, hidden }) => format!("RBM({visible},{hidden})"),
            _ => text.clone(),
        },
        (Value::String(bound), [way @ ("down" | "up")]) => {
            let mode = if *way == "up" { RoundingMode::Ceiling } else { RoundingMode::Floor };
            in_decimals(&bound.parse::<Rational>().ok()?.0, 7, mode)
        }
        (Value::Array(items), ["count"]) => items.len().to_string(),
        (Value::Array(items), ["sum"]) => {
            items.iter().map(Value::as_u64).sum::<Option<u64>>()?.to_string()
        }
        _ => return None,
    })
}
