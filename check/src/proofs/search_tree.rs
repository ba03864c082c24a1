//! Proves, by a search tree over a complete list of cuts, that no cover exists.
//!
//! A node has chosen some cuts and may choose `left` more from those still allowed. A *completion* is
//! such a choice that meets the rule, and the node must show that no completion exists. The invariant
//! is that the node's group of symmetries maps completions to completions.
//!
//! See "Refutation of k planes" in `docs/certificates.md`.

use serde::{Deserialize, Serialize};

use crate::fast::edge_set::{EdgeSet, Weigher};
use crate::format::{Fault, Rejection, limits, require};
use crate::objects::Rule;
use crate::objects::cube::{edges, symmetries};
use crate::proofs::complete_list::Class;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    /// The numbers of the cuts that the children choose.
    #[serde(default)]
    branches: Vec<usize>,
    /// A weight for each edge. They are all 1 by default.
    weights: Option<Vec<i32>>,
}

struct Cut {
    /// Bit v is set if vertex v is not on the side of vertex 0.
    table: u64,
    edges: EdgeSet,
}

/// A cut's number, and the total weight of the edges with a demand that it slices.
#[derive(Clone, Copy)]
struct Allowed {
    cut: usize,
    gain: u64,
}

struct Tree<'a> {
    rule: Rule,
    cuts: &'a [Cut],
    nodes: std::slice::Iter<'a, Node>,
}

/// Checks that `nodes`, in pre-order, refute a cover by at most `k` cuts from `classes`.
pub fn check(
    n: usize,
    rule: Rule,
    k: u32,
    classes: &[Class],
    nodes: &[Node],
) -> Result<(), Rejection> {
    limits::check("the planes of a refutation", k as usize, 0..=limits::REFUTED_PLANES)?;
    let (group, edges) = (symmetries(n), edges(n));
    let group: Vec<&[u8]> = group.iter().map(Vec::as_slice).collect();

    // The cuts are numbered in ascending order of their tables.
    let mut tables = Vec::new();
    for class in classes {
        let table = class.table.iter().rev().fold(0, |bits, &side| bits << 1 | u64::from(side));
        tables.extend(group.iter().map(|symmetry| image(table, symmetry)));
    }
    tables.sort_unstable();
    tables.dedup();
    // A plane that slices nothing can be left out of any cover.
    tables.retain(|&table| table != 0);
    let cut = |table: u64| Cut {
        table,
        edges: EdgeSet::new(edges.iter().map(|&(u, v)| (table >> u ^ table >> v) & 1 == 1)),
    };
    let cuts: Vec<Cut> = tables.into_iter().map(cut).collect();

    let mut tree = Tree { rule, cuts: &cuts, nodes: nodes.iter() };
    let everything: Vec<_> = (0..cuts.len()).map(|cut| Allowed { cut, gain: 0 }).collect();
    tree.check_node(&vec![0; edges.len()], k, &everything, &group)?;
    require!(tree.nodes.len() == 0, Malformed, "{} nodes are not in the tree", tree.nodes.len());
    Ok(())
}

impl Tree<'_> {
    /// Checks that the next node has no completion. `counts` are the slices of each edge so far.
    /// The gains in `allowed` are the parent's, and are computed afresh here.
    fn check_node(
        &mut self,
        counts: &[u32],
        left: u32,
        allowed: &[Allowed],
        group: &[&[u8]],
    ) -> Result<(), Rejection> {
        let (rule, cuts) = (self.rule, self.cuts);
        let missing = || Rejection::new(Fault::OpenCase, "the search tree lacks a node");
        let node = self.nodes.next().ok_or_else(missing)?;
        let weights = node.weights.as_deref();
        if let Some(weights) = weights {
            let edges = counts.len();
            require!(weights.len() == edges, Malformed, "a node needs {edges} edge weights");
            require!(weights.iter().all(|&weight| weight >= 0), Sign, "an edge weight is negative");
        }
        // Weights are below 2³¹, demands below 2³² and edges below 2⁸, so nothing overflows.
        let weight = |edge: usize| weights.map_or(1, |weights| weights[edge] as u64);
        let need = |edge: usize| u128::from(weight(edge)) * u128::from(rule.demand(counts[edge]));
        let demand: u128 = (0..counts.len()).map(need).sum();
        require!(demand > 0, OpenCase, "a node has no weighted demand left");

        let needy = EdgeSet::new(counts.iter().map(|&count| rule.demand(count) > 0));
        let full = EdgeSet::new(counts.iter().map(|&count| rule.exceeded(count + 1)));
        let weigher = Weigher::new(weights);
        let with_gain = |&Allowed { cut, .. }: &Allowed| {
            let gain = weigher.total(cuts[cut].edges.intersection(needy));
            Allowed { cut, gain }
        };
        // No completion holds a cut that slices an edge once too often.
        let fits = |allowed: &&Allowed| cuts[allowed.cut].edges.intersection(full).is_empty();
        let mut open = Vec::with_capacity(allowed.len());
        open.extend(allowed.iter().filter(fits).map(with_gain));
        prune(&mut open, left, demand);

        for &branch in &node.branches {
            require!(left > 0 && branch < cuts.len(), Malformed, "cut {branch} cannot be chosen");
            let Cut { table, edges } = cuts[branch];
            let mut orbit: Vec<u64> = group.iter().map(|symmetry| image(table, symmetry)).collect();
            let stabiliser: Vec<&[u8]> =
                (0..group.len()).filter(|&i| orbit[i] == table).map(|i| group[i]).collect();
            let counts: Vec<u32> = (0..counts.len())
                .map(|edge| counts[edge] + u32::from(edges.contains(edge)))
                .collect();
            self.check_node(&counts, left - 1, &open, &stabiliser)?;

            // No completion holds this cut, so by the invariant none holds an image of it.
            orbit.sort_unstable();
            open.retain(|allowed| orbit.binary_search(&cuts[allowed.cut].table).is_err());
            prune(&mut open, left, demand);
        }
        require!(open.is_empty(), OpenCase, "no branch of a node rules out cut {}", open[0].cut);
        Ok(())
    }
}

/// Drops each cut that falls short of the demand even together with `left` − 1 copies of the best
/// cut. The gains of a completion add up to the demand or more, so it holds no such cut.
fn prune(open: &mut Vec<Allowed>, left: u32, demand: u128) {
    let best = u128::from(open.iter().map(|allowed| allowed.gain).max().unwrap_or(0));
    if u128::from(left) * best < demand {
        return open.clear();
    }
    let least = demand.saturating_sub(u128::from(left - 1) * best);
    open.retain(|allowed| u128::from(allowed.gain) >= least);
}

/// The cut's image under a symmetry, complemented if necessary so that bit 0 is clear.
fn image(table: u64, symmetry: &[u8]) -> u64 {
    let side = |&vertex: &u8| (table >> vertex ^ table >> symmetry[0]) & 1;
    symmetry.iter().rev().fold(0, |bits, vertex| bits << 1 | side(vertex))
}
