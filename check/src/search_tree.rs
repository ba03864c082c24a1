//! The search tree that shows that no cover exists.
//!
//! A node has chosen some cuts and may choose `left` more from those still allowed. A *completion*
//! is such a choice that meets the rule, and the node must show that it has none. Invariant: the
//! node's group maps completions to completions.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::classes::Class;
use crate::cover::Rule;
use crate::cube::{edges, symmetries};
use crate::rejection::{Fault, Rejection, require};

/// Bounds the recursion.
const MAX_PLANES: u32 = 1000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Node {
    #[serde(default)]
    branches: Vec<usize>,
    weights: Option<Vec<i64>>,
}

/// One bit for each of at most 192 edges.
type EdgeSet = [u64; 3];

struct Cut {
    /// Bit v is set if vertex v is not on the side of vertex 0.
    table: u64,
    edges: EdgeSet,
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
    require!(k <= MAX_PLANES, Unsupported, "refutations stop at {MAX_PLANES} planes");
    let (group, edges) = (symmetries(n), edges(n));
    let group: Vec<&[u8]> = group.iter().map(Vec::as_slice).collect();

    let mut tables = BTreeSet::new();
    for class in classes {
        let table = class.table.iter().rev().fold(0, |bits, &side| bits << 1 | u64::from(side));
        tables.extend(group.iter().map(|symmetry| image(table, symmetry)));
    }
    // A plane that slices nothing can be left out of any cover.
    tables.remove(&0);
    let cut = |table: u64| Cut {
        table,
        edges: edge_set(edges.iter().map(|&(u, v)| (table >> u ^ table >> v) & 1 == 1)),
    };
    let cuts: Vec<Cut> = tables.into_iter().map(cut).collect();

    let mut tree = Tree { rule, cuts: &cuts, nodes: nodes.iter() };
    let everything = (0..cuts.len()).map(|cut| (cut, 0)).collect();
    tree.check_node(&vec![0; edges.len()], k, everything, &group)?;
    require!(tree.nodes.len() == 0, Malformed, "{} nodes are not in the tree", tree.nodes.len());
    Ok(())
}

impl Tree<'_> {
    /// `counts` are the slices of each edge so far; `allowed` pairs each cut with room for its gain.
    fn check_node(
        &mut self,
        counts: &[u32],
        left: u32,
        mut allowed: Vec<(usize, u128)>,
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
        // Weights are below 2⁶³, demands below 2³² and edges below 2⁸, so nothing overflows.
        let weight = |edge: usize| weights.map_or(1, |weights| weights[edge] as u128);
        let demand: u128 = (0..counts.len())
            .map(|edge| weight(edge) * u128::from(rule.demand(counts[edge])))
            .sum();
        require!(demand > 0, OpenCase, "a node has no weighted demand left");

        let needy = edge_set(counts.iter().map(|&count| rule.demand(count) > 0));
        let full = edge_set(counts.iter().map(|&count| rule.exceeded(count + 1)));
        allowed.retain_mut(|(cut, gain)| {
            let useful = meet(cuts[*cut].edges, needy);
            *gain = match weights {
                None => useful.iter().map(|word| word.count_ones()).sum::<u32>().into(),
                Some(_) => (0..counts.len()).filter(|&edge| has(useful, edge)).map(weight).sum(),
            };
            meet(cuts[*cut].edges, full) == [0; 3]
        });
        // The gains of a completion add up to the demand or more.
        let prune = |allowed: &mut Vec<(usize, u128)>| {
            let best = allowed.iter().map(|&(_, gain)| gain).max().unwrap_or(0);
            allowed.retain(|&(_, gain)| left > 0 && gain + u128::from(left - 1) * best >= demand);
        };

        prune(&mut allowed);
        for &branch in &node.branches {
            require!(left > 0 && branch < cuts.len(), Malformed, "cut {branch} cannot be chosen");
            let Cut { table, edges } = cuts[branch];
            let mut orbit: Vec<u64> = group.iter().map(|symmetry| image(table, symmetry)).collect();
            let stabiliser: Vec<&[u8]> =
                (0..group.len()).filter(|&i| orbit[i] == table).map(|i| group[i]).collect();
            let counts: Vec<u32> =
                (0..counts.len()).map(|edge| counts[edge] + u32::from(has(edges, edge))).collect();
            self.check_node(&counts, left - 1, allowed.clone(), &stabiliser)?;

            // No completion holds this cut, so by the invariant none holds an image of it.
            orbit.sort_unstable();
            allowed.retain(|&(cut, _)| orbit.binary_search(&cuts[cut].table).is_err());
            prune(&mut allowed);
        }
        require!(
            allowed.is_empty(),
            OpenCase,
            "no branch of a node rules out cut {}",
            allowed[0].0
        );
        Ok(())
    }
}

/// The cut's image under a symmetry, with vertex 0 on the false side.
fn image(table: u64, symmetry: &[u8]) -> u64 {
    let side = |&vertex: &u8| (table >> vertex ^ table >> symmetry[0]) & 1;
    symmetry.iter().rev().fold(0, |bits, vertex| bits << 1 | side(vertex))
}

fn edge_set(members: impl Iterator<Item = bool>) -> EdgeSet {
    let mut set = [0; 3];
    members
        .enumerate()
        .for_each(|(edge, member)| set[edge / 64] |= u64::from(member) << (edge % 64));
    set
}

fn has(set: EdgeSet, edge: usize) -> bool {
    set[edge / 64] >> (edge % 64) & 1 == 1
}

fn meet(a: EdgeSet, b: EdgeSet) -> EdgeSet {
    [a[0] & b[0], a[1] & b[1], a[2] & b[2]]
}
