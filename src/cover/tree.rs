//! The record of a failed search, as certificates hold it.

use serde::{Serialize, Serializer};

/// Nodes in pre-order, each as its number of branches followed by them.
#[derive(Default)]
pub(super) struct Tree {
    words: Vec<u32>,
}

#[derive(Serialize)]
struct Node<'a> {
    #[serde(skip_serializing_if = "<[u32]>::is_empty")]
    branches: &'a [u32],
}

impl Tree {
    pub fn push(&mut self, branches: impl ExactSizeIterator<Item = u32>) {
        self.words.push(branches.len() as u32);
        self.words.extend(branches);
    }

    pub fn append(&mut self, subtree: Self) {
        self.words.extend(subtree.words);
    }
}

impl Serialize for Tree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rest = &self.words[..];
        serializer.collect_seq(std::iter::from_fn(|| {
            let (&count, tail) = rest.split_first()?;
            let branches;
            (branches, rest) = tail.split_at(count as usize);
            Some(Node { branches })
        }))
    }
}
