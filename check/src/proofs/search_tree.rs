//! Proves, by a search tree over a complete list of cuts, that no cover exists but the listed ones.
//!
//! A node has chosen some cuts and may choose `left` more from those still allowed. A *completion* is
//! such a choice that makes a cover of the kind that the [`Goal`] rules out, and the node must show that
//! no completion exists. The invariant is that the node's symmetries map completions to completions.
//!
//! See "Refutation of k planes" in `docs/certificates.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::fast::edge_set::{EdgeSet, Weigher};
use crate::format::{Fault, Rejection, limits, require};
use crate::objects::Rule;
use crate::objects::cube::{edges, symmetries};
use crate::proofs::cuts::{Cut, class_of, image, vertices};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The numbers of the cuts that the children choose.
    #[serde(default)]
    branches: Vec<usize>,
    /// A weight for each edge. They are all 1 by default.
    weights: Option<Vec<i32>>,
}

/// The covers that a tree rules out.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub rule: Rule,
    /// They have this many planes,
    pub planes: u32,
    /// or fewer, if this is set.
    pub or_fewer: bool,
    /// They may fail to slice this many edges. Unless it is 0, the rule is `at-least:1`.
    pub spared: usize,
    /// They are in none of these classes, each of which has `planes` planes.
    pub except: &'a BTreeSet<Vec<Cut>>,
}

impl Goal<'_> {
    pub fn no_cover(rule: Rule, planes: u32) -> Self {
        static NONE: BTreeSet<Vec<Cut>> = BTreeSet::new();
        Self { rule, planes, or_fewer: true, spared: 0, except: &NONE }
    }
}

/// A cut, known by the edges that it slices, and the total weight of those that have a demand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Allowed<const W: usize> {
    gain: u64,
    edges: EdgeSet<W>,
}

struct Tree<'a, const W: usize> {
    goal: Goal<'a>,
    cuts: &'a [Cut],
    group: &'a [Vec<u8>],
    at_vertex: Vec<EdgeSet<W>>,
    nodes: std::slice::Iter<'a, Node>,
}

/// What a node still needs, under its weights.
struct Need<const W: usize> {
    left: u32,
    demand: u128,
    needy: EdgeSet<W>,
    /// The edges that may not be sliced again.
    full: EdgeSet<W>,
    weigher: Weigher,
}

/// Checks that `nodes`, in pre-order, meet the goal. The `cuts` are closed under the cube's symmetries.
pub fn check(n: usize, goal: Goal, cuts: &[Cut], nodes: &[Node]) -> Result<(), Rejection> {
    limits::check("the planes of a refutation", goal.planes as usize, 0..=limits::REFUTED_PLANES)?;
    match n {
        ..=5 => check_with::<2>(n, goal, cuts, nodes),
        6 => check_with::<3>(n, goal, cuts, nodes),
        _ => check_with::<7>(n, goal, cuts, nodes),
    }
}

fn check_with<const W: usize>(
    n: usize,
    goal: Goal,
    cuts: &[Cut],
    nodes: &[Node],
) -> Result<(), Rejection> {
    let (group, edges) = (symmetries(n), edges(n));
    let touching = |vertex| EdgeSet::new(edges.iter().map(|&(u, v)| u == vertex || v == vertex));
    let at_vertex: Vec<EdgeSet<W>> = (0..1 << n).map(touching).collect();
    let everything = cuts.iter().map(|&cut| sliced(&at_vertex, cut));
    let mut tree =
        Tree { goal, cuts, group: &group, at_vertex: at_vertex.clone(), nodes: nodes.iter() };
    let counts = vec![0; edges.len()];
    let (node, need) = tree.next_node(&[], &counts)?;
    let open = need.open(everything);
    tree.check_branches(node, &need, open, &[], &counts, &group.iter().collect::<Vec<_>>())?;
    require!(tree.nodes.len() == 0, Malformed, "{} nodes are not in the tree", tree.nodes.len());
    Ok(())
}

/// The edges with just one end among the cut's vertices.
fn sliced<const W: usize>(at_vertex: &[EdgeSet<W>], cut: Cut) -> EdgeSet<W> {
    vertices(cut).fold(EdgeSet::EMPTY, |edges, vertex| edges.either(at_vertex[vertex]))
}

impl<'a, const W: usize> Tree<'a, W> {
    /// Reads the next node, and checks that choosing no further cut is no completion. `counts` are the
    /// slices of each edge by the `chosen` cuts.
    fn next_node(
        &mut self,
        chosen: &[Cut],
        counts: &[u32],
    ) -> Result<(&'a Node, Need<W>), Rejection> {
        let Goal { rule, planes, or_fewer, spared, except } = self.goal;
        let left = planes - chosen.len() as u32;
        let missing = || Rejection::new(Fault::OpenCase, "the search tree lacks a node");
        let node = self.nodes.next().ok_or_else(missing)?;
        let weights = node.weights.as_deref();
        if let Some(weights) = weights {
            let edges = counts.len();
            require!(weights.len() == edges, Malformed, "a node needs {edges} edge weights");
            require!(weights.iter().all(|&weight| weight >= 0), Sign, "an edge weight is negative");
        }
        // Weights are below 2³¹, demands below 2³² and edges below 2⁹, so nothing overflows.
        let weight = |edge: usize| weights.map_or(1, |weights| weights[edge] as u64);
        let need = |edge: usize| u128::from(weight(edge)) * u128::from(rule.demand(counts[edge]));
        let mut needs: Vec<u128> = (0..counts.len()).map(need).collect();
        if spared > 0 {
            // At worst the heaviest edges are the ones that are spared.
            needs.sort_unstable();
            needs.truncate(counts.len().saturating_sub(spared));
        }
        let demand: u128 = needs.iter().sum();
        if demand == 0 && (or_fewer || left == 0) {
            let is_listed =
                left == 0 && !except.is_empty() && except.contains(&class_of(chosen, self.group).0);
            require!(is_listed, OpenCase, "a node has no weighted demand left");
        }
        let needy = EdgeSet::new(counts.iter().map(|&count| rule.demand(count) > 0));
        let full = EdgeSet::new(counts.iter().map(|&count| rule.exceeded(count + 1)));
        Ok((node, Need { left, demand, needy, full, weigher: Weigher::new(weights) }))
    }

    /// Checks that no completion holds one of the `open` cuts.
    fn check_branches(
        &mut self,
        node: &Node,
        need: &Need<W>,
        mut open: Vec<Allowed<W>>,
        chosen: &[Cut],
        counts: &[u32],
        group: &[&Vec<u8>],
    ) -> Result<(), Rejection> {
        for &branch in &node.branches {
            let cut = self.cuts.get(branch).filter(|_| need.left > 0);
            let unfit =
                || Rejection::new(Fault::Malformed, format!("cut {branch} cannot be chosen"));
            let cut = *cut.ok_or_else(unfit)?;
            let mut orbit: Vec<Cut> = group.iter().map(|symmetry| image(cut, symmetry)).collect();
            let stabiliser: Vec<_> =
                (0..group.len()).filter(|&i| orbit[i] == cut).map(|i| group[i]).collect();
            let (chosen, edges) = ([chosen, &[cut]].concat(), sliced(&self.at_vertex, cut));
            let counts: Vec<u32> = (0..counts.len())
                .map(|edge| counts[edge] + u32::from(edges.contains(edge)))
                .collect();
            let (child, its_need) = self.next_node(&chosen, &counts)?;
            let its_open = its_need.open(need.useful(&open).iter().map(|allowed| allowed.edges));
            self.check_branches(child, &its_need, its_open, &chosen, &counts, &stabiliser)?;

            // No completion holds this cut, so by the invariant none holds an image of it.
            orbit.sort_unstable();
            orbit.dedup();
            let images = orbit.iter().map(|&image| need.weigh(sliced(&self.at_vertex, image)));
            remove(&mut open, images.collect());
        }
        let count = need.useful(&open).len();
        require!(count == 0, OpenCase, "no branch of a node rules out {count} of its cuts");
        Ok(())
    }
}

impl<const W: usize> Need<W> {
    #[inline]
    fn weigh(&self, edges: EdgeSet<W>) -> Allowed<W> {
        Allowed { gain: self.weigher.total(edges.intersection(self.needy)), edges }
    }

    /// The cuts that a completion may hold, by ascending gain. None holds a cut that slices an edge once
    /// too often.
    fn open(&self, allowed: impl Iterator<Item = EdgeSet<W>>) -> Vec<Allowed<W>> {
        let fitting = allowed.filter(|edges| edges.intersection(self.full).is_empty());
        let mut open = Vec::new();
        fitting.for_each(|edges| open.push(self.weigh(edges)));
        let least = self.least_gain(open.iter().map(|allowed| allowed.gain).max());
        open.retain(|allowed| u128::from(allowed.gain) >= least);
        open.sort_unstable();
        open
    }

    /// The sorted cuts that a completion may still hold.
    fn useful<'b>(&self, open: &'b [Allowed<W>]) -> &'b [Allowed<W>] {
        let least = self.least_gain(open.last().map(|best| best.gain));
        &open[open.partition_point(|allowed| u128::from(allowed.gain) < least)..]
    }

    /// The gains of a completion add up to the demand or more. So each of its cuts meets the demand
    /// together with `left` − 1 copies of the best cut.
    fn least_gain(&self, best: Option<u64>) -> u128 {
        let Some(others) = self.left.checked_sub(1) else { return u128::MAX };
        self.demand.saturating_sub(u128::from(others) * u128::from(best.unwrap_or(0)))
    }
}

/// Removes some cuts from a sorted list. They are mostly near its end, so the rest is not read.
fn remove<T: Ord>(list: &mut Vec<T>, mut dropped: Vec<T>) {
    dropped.sort_unstable();
    let start = list.partition_point(|entry| Some(entry) < dropped.first());
    let mut dropped = dropped.iter().peekable();
    let is_dropped = |entry: &mut T| {
        while dropped.next_if(|&next| next < entry).is_some() {}
        dropped.peek() == Some(&&*entry)
    };
    list.extract_if(start.., is_dropped).for_each(drop);
}
