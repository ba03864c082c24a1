//! A tree of cells of parameters, with how far the bound of each leaf reaches.

use serde::{Deserialize, Serialize};

use super::cell::{Cell, Shape};
use super::relaxation::Support;
use super::{PARTS, PLAIN_LEAF};

/// The step for a leaf that is followed by the shifts of its probe.
pub const SHIFTED_LEAF: i32 = 1;

/// A tree of cells, in preorder.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tree {
    pub steps: Vec<i32>,
    /// For each leaf, the number of levels that its bound reaches.
    pub ranks: Vec<u8>,
}

impl Tree {
    /// A leaf that proves nothing yet.
    pub fn open() -> Self {
        Self { steps: vec![PLAIN_LEAF], ranks: vec![0] }
    }

    /// Replaces each leaf that does not reach the level of this round by the next of the subtrees in `grown`.
    pub fn graft(&self, grown: &Self, round: usize, shape: Shape) -> Self {
        let mut new = Self::default();
        let (mut old, mut grown) = (Reader::new(self, shape), Reader::new(grown, shape));
        while let Some((steps, rank)) = old.next() {
            if rank.is_none_or(|rank| usize::from(rank) > round) {
                new.push(steps, rank);
                continue;
            }
            let mut missing = 1;
            while missing > 0
                && let Some((steps, rank)) = grown.next()
            {
                missing += if rank.is_some() { -1 } else { 1 };
                new.push(steps, rank);
            }
        }
        new
    }

    pub fn push(&mut self, steps: &[i32], rank: Option<u8>) {
        self.steps.extend(steps);
        self.ranks.extend(rank);
    }
}

/// Gives the steps of each node in turn, with its rank if it is a leaf.
struct Reader<'a> {
    steps: &'a [i32],
    ranks: std::slice::Iter<'a, u8>,
    shape: Shape,
}

impl<'a> Reader<'a> {
    fn new(tree: &'a Tree, shape: Shape) -> Self {
        Self { steps: &tree.steps, ranks: tree.ranks.iter(), shape }
    }

    fn next(&mut self) -> Option<(&'a [i32], Option<u8>)> {
        let first = *self.steps.first()?;
        let length = if first == SHIFTED_LEAF { 1 + self.shape.axes() } else { 1 };
        let rank = if first < PARTS { Some(*self.ranks.next()?) } else { None };
        Some((self.steps.split_off(..length)?, rank))
    }
}

/// Rebuilds the cells of a tree's leaves.
pub struct Leaves<'a> {
    reader: Reader<'a>,
    support: &'a Support,
    pending: Vec<Cell>,
}

impl<'a> Leaves<'a> {
    pub fn new(tree: &'a Tree, root: Cell, support: &'a Support) -> Self {
        Self { reader: Reader::new(tree, support.shape), support, pending: vec![root] }
    }

    /// The next cell that does not reach the level of this round.
    #[inline(always)]
    pub fn next_below(&mut self, round: usize) -> Option<Cell> {
        loop {
            match self.reader.next()? {
                (_, Some(rank)) if usize::from(rank) > round => _ = self.pending.pop(),
                (_, Some(_)) => return self.pending.pop(),
                (steps, None) => {
                    let cell = self.pending.last_mut()?;
                    cell.shrink(self.support.shape, &self.support.marginals);
                    let below = cell.split(steps[0]);
                    self.pending.push(below);
                }
            }
        }
    }
}
