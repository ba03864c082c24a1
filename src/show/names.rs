//! What was read, and states in the user's own names.

use indexmap::IndexMap;
use itertools::Itertools;

use super::SHOWN;
use crate::model::Read;

/// The lines that an answer begins with.
pub fn heading(read: &Read) -> String {
    let warnings = read.warnings.iter().map(|warning| format!("Warning: {warning}\n"));
    format!("{read}\n{}", warnings.format(""))
}

/// The reading, if its source has names of its own.
pub fn with_names(read: Option<&Read>) -> Option<&Read> {
    read.filter(|read| read.has_names())
}

/// A state, as the level of each variable under its name.
pub fn cell(read: &Read, state: &str) -> IndexMap<String, String> {
    read.cell(state).map(|(name, level)| (name.into(), level.into())).collect()
}

/// A cell as text, such as `Sex=Male, Age=Adult`.
pub fn levels(cell: &IndexMap<String, String>) -> String {
    cell.iter().map(|(name, level)| format!("{name}={level}")).join(", ")
}

/// A state with its meaning, such as `10 is Sex=Male, Age=Adult`.
pub fn spelled_out(read: &Read, state: &str) -> String {
    format!("{state} is {}", levels(&cell(read, state)))
}

/// The reading of only the variables with these numbers, which count from 1.
pub fn among(read: &Read, bits: &[usize]) -> Read {
    let variable = |bit: &usize| read.variables.get(bit.checked_sub(1)?).cloned();
    let mut chosen = Read::default();
    chosen.variables = bits.iter().filter_map(variable).collect();
    chosen
}

pub fn of_variables(read: &Read) -> Vec<String> {
    read.variables.iter().map(|variable| variable.name.clone()).collect()
}

/// Lines under a title, or nothing if there are none.
pub fn titled(title: &str, lines: impl Iterator<Item = String>) -> String {
    let mut lines = lines.take(SHOWN + 1).collect_vec();
    if let Some(last) = lines.get_mut(SHOWN) {
        *last = "… see --json".into();
    }
    if lines.is_empty() { String::new() } else { format!("\n{title}:\n  {}", lines.join("\n  ")) }
}
