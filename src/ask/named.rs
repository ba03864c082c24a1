//! The bits and states of a finding in the user's own names.

use indexmap::IndexMap;
use serde::Serialize;

/// A state, as the level of each variable under its name.
pub type NamedState = IndexMap<String, String>;

/// The parts of a finding that are bits or states, in the names of the source. It is the key `named` of
/// an answer, which has each part that applies.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Named {
    /// The modes of a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modes: Option<Vec<NamedState>>,
    /// The strong modes of a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub strong_modes: Option<Vec<NamedState>>,
    /// The first group in a question of independence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Vec<String>>,
    /// The second group in a question of independence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second: Option<Vec<String>>,
    /// The variables that are given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<Vec<String>>,
    /// The levels of all three groups at which independence fails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<NamedState>,
    /// The levels that are fixed on the face of an obstruction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<NamedState>,
    /// The variables that the face of an obstruction keeps. Any others are summed out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kept: Option<Vec<String>>,
    /// The variables of an obstruction's `bits`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bits: Option<Vec<String>>,
    /// The cells of an obstruction's `states`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<Vec<NamedState>>,
}
