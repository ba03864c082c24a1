//! The record of a complete search, as certificates hold it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize, Serializer};

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Tree {
    /// The number of branches, recorded or not.
    pub size: usize,
    /// The nodes in pre-order. Each is its number of branches, its number of weights, the branches,
    /// and the weights.
    words: Vec<u32>,
    /// In a listing, the least cover of each class that was met, with the size of its orbit.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub covers: BTreeSet<(Vec<u32>, usize)>,
}

#[derive(Serialize)]
struct Node<'a> {
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    branches: &'a [u32],
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    weights: &'a [u32],
}

impl Tree {
    pub fn push(&mut self, branches: impl ExactSizeIterator<Item = u32>, weights: &[u32]) {
        self.words.extend([branches.len() as u32, weights.len() as u32]);
        self.words.extend(branches);
        self.words.extend(weights);
    }

    pub fn append(&mut self, subtree: Self) {
        self.size += subtree.size;
        self.words.extend(subtree.words);
        self.covers.extend(subtree.covers);
    }

    /// Writes the list of nodes.
    pub fn nodes<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rest = &self.words[..];
        serializer.collect_seq(std::iter::from_fn(|| {
            let &[branches, weights] = rest.split_off(..2)? else { return None };
            let branches = rest.split_off(..branches as usize)?;
            Some(Node { branches, weights: rest.split_off(..weights as usize)? })
        }))
    }
}
