//! Proves that no RBM reconstructs a set of words perfectly.
//!
//! A word x is reconstructed if and only if some (x, h) is a *peak*, with a higher energy than each
//! of its n + m neighbours. The tree gives each word its h in turn. If no other word may be
//! reconstructed, the tree then takes a pair whose word is outside the set, and splits on the first
//! neighbour whose energy is at least as high. At each leaf, a sum of inequalities from the path
//! gives the contradiction 0 > 0.
//!
//! See "Fixed points" in `docs/certificates-of-sets.md`.

use serde::{Deserialize, Serialize};

use crate::format::{Fault, Rejection, limits, require, written_as_list};
use crate::objects::{Pair, Words};
use crate::proofs::identity::{Term, check_identity};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Node {
    /// A case for each hidden state of the next word.
    Label,
    /// A case for each neighbour of this pair, whose word is outside the set.
    Spoil(Pair),
    /// A leaf: multiples of inequalities that add up to 0 > 0.
    Sum(Vec<Multiple>),
}

/// A multiple of the inequality at a position on the path.
pub struct Multiple {
    position: usize,
    times: i32,
}
written_as_list!(Multiple: position, times);

/// E(high) > E(low) if `strict`, and otherwise E(high) ≥ E(low).
struct Inequality {
    high: Pair,
    low: Pair,
    strict: bool,
}

struct Search<'a> {
    set: &'a Words,
    m: usize,
    exact: bool,
    nodes: std::slice::Iter<'a, Node>,
    path: Vec<Inequality>,
    labels: Vec<usize>,
}

/// Checks that no RBM reconstructs all of `set`, or, if `exact`, that none reconstructs exactly `set`.
pub fn check(set: &Words, m: usize, exact: bool, nodes: &[Node]) -> Result<(), Rejection> {
    limits::check("with fixed points, the hidden units", m, 0..=limits::SEARCHED_HIDDEN)?;
    let mut search = Search { set, m, exact, nodes: nodes.iter(), path: vec![], labels: vec![] };
    search.refute(0)?;
    require!(search.nodes.len() == 0, Malformed, "nodes are left over");
    Ok(())
}

impl Search<'_> {
    /// The inequalities that make (x, h) a peak: along x₁ … xₙ, and then along h₁ … hₘ.
    fn peak(&self, x: usize, h: usize) -> impl Iterator<Item = Inequality> + use<> {
        let visible = (0..self.set.n).rev().map(move |i| Pair { x: x ^ 1 << i, h });
        let hidden = (0..self.m).rev().map(move |j| Pair { x, h: h ^ 1 << j });
        visible.chain(hidden).map(move |low| Inequality { high: Pair { x, h }, low, strict: true })
    }

    /// Hidden units can be negated and reordered until the first word has label 0 and their columns
    /// ascend. Two words cannot share a label h, because down(h) is a single state.
    fn is_canonical(&self, h: usize) -> bool {
        let labels = || self.labels.iter().chain([&h]);
        let column = |j: usize| labels().map(move |label| label >> j & 1);
        labels().next() == Some(&0)
            && !self.labels.contains(&h)
            && (1..self.m).all(|j| column(j).le(column(j - 1)))
    }

    fn refute(&mut self, depth: usize) -> Result<(), Rejection> {
        limits::check("the depth of the tree", depth, 0..=limits::TREE_DEPTH)?;
        let open = || Rejection::new(Fault::OpenCase, "the nodes end with a case open");
        let length = self.path.len();
        let unlabelled = self.set.list.get(self.labels.len());
        match (self.nodes.next().ok_or_else(open)?, unlabelled) {
            (Node::Label, Some(&word)) => {
                for h in 0..1 << self.m {
                    if self.is_canonical(h) {
                        self.labels.push(h);
                        self.path.extend(self.peak(word, h));
                        self.refute(depth + 1)?;
                        self.labels.pop();
                        self.path.truncate(length);
                    }
                }
            }
            (&Node::Spoil(Pair { x, h }), None) => {
                let outside = x >> self.set.n == 0 && h >> self.m == 0 && !self.set.contains(x);
                require!(self.exact && outside, WrongRefutation, "({x}, {h}) may be a peak");
                for beats in self.peak(x, h) {
                    self.path.push(Inequality { high: beats.low, low: beats.high, strict: false });
                    self.refute(depth + 1)?;
                    self.path.pop();
                    self.path.push(beats);
                }
                self.path.truncate(length);
            }
            (Node::Sum(sum), _) => {
                let mut terms: Vec<Term> = Vec::new();
                for &Multiple { position, times } in sum {
                    require!(position < length, Malformed, "the path has no inequality {position}");
                    require!(times > 0, Sign, "an inequality has multiplier {times}");
                    let Inequality { high, low, .. } = self.path[position];
                    terms.push(Term { x: high.x, h: high.h, multiplier: times });
                    terms.push(Term { x: low.x, h: low.h, multiplier: -times });
                }
                check_identity(self.set.n, self.m, &terms)?;
                let strict = sum.iter().any(|multiple| self.path[multiple.position].strict);
                require!(strict, WrongRefutation, "a sum has no strict inequality");
            }
            _ => return Err(Rejection::new(Fault::Malformed, "labels come first, one a word")),
        }
        Ok(())
    }
}
