//! Coq's notation for the objects of `formal/Definitions.v`, and for evidence.

use std::fmt::Display;

use itertools::Itertools;
use malachite::Integer;

use crate::cube::{StateSet, state};
use crate::exact::Big;
use crate::model::Model;

/// Coq's parser runs out of stack on a list of several thousand items.
const LONGEST_LIST: usize = 1024;

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    let separator = if items.iter().any(|item| item.len() > 60) { ";\n    " } else { "; " };
    let bracketed = |items: &[String]| format!("[{}]", items.join(separator));
    if items.len() <= LONGEST_LIST {
        return bracketed(&items);
    }
    format!("({})", items.chunks(LONGEST_LIST).map(bracketed).join(" ++ "))
}

/// An integer of the evidence. Coq takes a second to read a thousand decimal digits.
pub fn integer(value: &Integer) -> String {
    if *value > u64::MAX { format!("{value:#x}") } else { value.to_string() }
}

pub fn states(bits: usize, words: &[usize]) -> String {
    list(words.iter().map(|&word| list(state(bits, word).chars()))) + "%bits"
}

pub fn set(set: &StateSet) -> String {
    states(set.bits(), set.words())
}

/// The distribution that is proportional to the entries.
pub fn listed(bits: usize, entries: &[Big]) -> String {
    format!("(listed {bits} {}%Q)", list(entries))
}

/// The model as a property of tables, for a statement.
pub fn model(model: Model) -> String {
    let (bits, size) = model.sizes();
    format!("{} {bits} {size}", if model.is_mixture() { "Mix" } else { "RBM" })
}

/// The model as arguments of a checker.
pub fn model_arguments(model: Model) -> String {
    let (bits, size) = model.sizes();
    format!("{bits} (Point.{} {size})", if model.is_mixture() { "Mixture" } else { "Rbm" })
}
