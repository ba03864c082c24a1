//! Whether an RBM can reconstruct a set perfectly.
//!
//! A word is reconstructed if and only if, with some hidden state, it has a higher energy than each
//! joint state one unit away. The search gives each word its hidden state and prunes by linear
//! programs. If no other word may be reconstructed, the search then branches on each way to spoil a
//! stray one.

use serde::Serialize;

use super::energy::{coordinates, is_identity};
use super::{Decided, Energy};
use crate::cube::StateSet;
use crate::job::{Budget, Stopped, Timed};
use crate::lp::{Basis, Conflict, Row, TOLERANCE, integers};

/// The checker's limits.
pub const MOST_HIDDEN: usize = 8;
const DEEPEST: usize = 400;

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Node {
    Label,
    Spoil(usize, usize),
    Sum(Conflict),
}

/// E(high) > E(low) if it is strict, and E(high) ≥ E(low) otherwise. Both states are pairs (x, h).
struct Inequality {
    high: (usize, usize),
    low: (usize, usize),
    strict: bool,
    terms: Vec<(usize, f64)>,
}

struct Search<'a> {
    set: &'a StateSet,
    m: usize,
    exact: bool,
    path: Vec<Inequality>,
    labels: Vec<usize>,
    nodes: Vec<Node>,
}

/// Decides whether `m` hidden units reconstruct all of `set`, and, if `exact`, nothing else.
pub fn decide(
    set: &StateSet,
    m: usize,
    exact: bool,
    budget: &mut Budget,
) -> Timed<Decided<Vec<Node>>> {
    let mut search = Search { set, m, exact, path: vec![], labels: vec![], nodes: vec![] };
    let found = search.explore(Basis::new((set.bits() + 1) * (m + 1)), 0, budget)?;
    Ok(found.map_or(Decided::Refuted(search.nodes), Decided::Witness))
}

impl Search<'_> {
    fn neighbours(&self, x: usize, h: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let visible = (0..self.set.bits()).rev().map(move |i| (x ^ 1 << i, h));
        visible.chain((0..self.m).rev().map(move |j| (x, h ^ 1 << j)))
    }

    fn assume(&mut self, high: (usize, usize), low: (usize, usize), strict: bool) {
        // The two states differ in one unit, so the coordinates of one include those of the other.
        let (more, fewer, sign) = if high > low { (high, low, 1.0) } else { (low, high, -1.0) };
        let at = |(x, h)| coordinates(self.set.bits(), self.m, x, h);
        let terms =
            at(more).filter(|&c| at(fewer).all(|other| other != c)).map(|c| (c, sign)).collect();
        self.path.push(Inequality { high, low, strict, terms });
    }

    /// Whether the next word may get the hidden state `h`. Only one labelling is tried in each
    /// orbit under negating and reordering the hidden units.
    fn is_canonical(&self, h: usize) -> bool {
        let tied =
            |j: usize| self.labels.iter().all(|label| (label >> j ^ label >> (j - 1)) & 1 == 0);
        // Negations make the first label 0. Two adjacent units that agree on all earlier labels can
        // be swapped, so they may not have the bits 10. No two words can share a label.
        (h == 0 || !self.labels.is_empty())
            && !self.labels.contains(&h)
            && (1..self.m).all(|j| h >> (j - 1) & 3 != 2 || !tied(j))
    }

    fn solve(&self, basis: &mut Basis) -> Timed<Option<Conflict>> {
        let bound = |row: &Inequality| f64::from(u8::from(row.strict));
        let conflict = basis.solve(|point: &[f64], row: &mut Row| {
            let slack = |row: &Inequality| {
                row.terms.iter().map(|&(c, sign)| sign * point[c]).sum::<f64>() - bound(row)
            };
            let slacks = self.path.iter().map(slack).enumerate();
            let worst = slacks.min_by(|(_, a), (_, b)| a.total_cmp(b));
            let Some((id, _)) = worst.filter(|&(_, slack)| slack < -TOLERANCE) else {
                return false;
            };
            (row.id, row.bound) = (id, bound(&self.path[id]));
            row.terms.extend(&self.path[id].terms);
            true
        })?;
        let confirmed = |sum: &Conflict| {
            let terms = sum.iter().flat_map(|&(id, times)| {
                let Inequality { high, low, .. } = self.path[id];
                [(high.0, high.1, times), (low.0, low.1, -times)]
            });
            is_identity(self.set.bits(), self.m, terms)
                && sum.iter().all(|&(_, times)| times > 0)
                && sum.iter().any(|&(id, _)| self.path[id].strict)
        };
        if conflict.iter().all(confirmed) { Ok(conflict) } else { Err(Stopped) }
    }

    fn explore(
        &mut self,
        mut basis: Basis,
        depth: usize,
        budget: &mut Budget,
    ) -> Timed<Option<Energy>> {
        budget.spend()?;
        if let Some(sum) = self.solve(&mut basis)? {
            self.nodes.push(Node::Sum(sum));
            return Ok(None);
        }
        let length = self.path.len();
        if let Some(&word) = self.set.words().get(self.labels.len()) {
            self.nodes.push(Node::Label);
            for h in 0..1 << self.m {
                if !self.is_canonical(h) {
                    continue;
                }
                self.labels.push(h);
                self.neighbours(word, h).for_each(|low| self.assume((word, h), low, true));
                if let Some(energy) = self.explore(basis.clone(), depth + 1, budget)? {
                    return Ok(Some(energy));
                }
                self.labels.pop();
                self.path.truncate(length);
            }
            return Ok(None);
        }

        let theta = integers(basis.point()).filter(|_| depth < DEEPEST).ok_or(Stopped)?;
        let energy = Energy { visible: self.set.bits(), hidden: self.m, theta };
        let (wanted, strays): (Vec<_>, Vec<_>) =
            energy.fixed_points().into_iter().partition(|&(x, _)| self.set.contains(x));
        let Some(&(x, h)) = strays.first().filter(|_| self.exact) else {
            return if wanted.len() == self.labels.len() { Ok(Some(energy)) } else { Err(Stopped) };
        };
        self.nodes.push(Node::Spoil(x, h));
        for neighbour in self.neighbours(x, h) {
            self.assume(neighbour, (x, h), false);
            if let Some(energy) = self.explore(basis.clone(), depth + 1, budget)? {
                return Ok(Some(energy));
            }
            self.path.pop();
            self.assume((x, h), neighbour, true);
        }
        self.path.truncate(length);
        Ok(None)
    }
}
