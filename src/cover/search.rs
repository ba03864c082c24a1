//! The complete search for a cover of a given size.
//!
//! A cut's *gain* is the number of needy edges that it slices, and the gains of the cuts that finish
//! a cover add up to the demand or more. So with k cuts to choose, a cut is useless if its gain and
//! k − 1 times the best gain fall short. The search branches on the best cut. When that fails, no
//! cover holds the cut, so none holds its image under a symmetry that fixes the cuts chosen so far,
//! and the whole orbit is dropped. The checker replays these two rules.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::Rule;
use super::catalogue::Catalogue;
use super::demand::Demand;
use super::tree::Tree;
use crate::cube::Symmetry;
use crate::job::{Job, Stopped, Timed};
use crate::limits::TREE_NODES;

/// An effort, in cuts examined, that takes a few milliseconds.
pub(super) const QUICK: u64 = 2_000_000;
/// The branches of nodes at this depth are shared among the threads.
const PARALLEL_DEPTH: usize = 1;

pub(super) enum Outcome {
    /// The numbers of the cuts of a cover.
    Found(Vec<u32>),
    /// There is no cover. The tree is missing if it has too many nodes.
    Refuted(Option<Tree>),
    /// The effort is spent.
    GaveUp,
}

/// Seeks a cover of at most `size` cuts. The outcome does not depend on the number of threads.
pub(super) fn search(
    catalogue: &Catalogue,
    rule: Rule,
    size: usize,
    effort: u64,
    stage: &str,
    job: &Job,
) -> Timed<Outcome> {
    let (nodes, spent) = (AtomicUsize::new(0), AtomicU64::new(0));
    let everything: Vec<u32> = (0..catalogue.cuts.len() as u32).collect();
    let group: Vec<&Symmetry> = catalogue.group.iter().collect();
    let demand = Demand::new(rule, catalogue.edge_count());
    let root = Node { demand, depth: 0, allowed: &everything };
    let mut tree = Tree::default();
    let result = dispatch!(Level::new(), simd => {
        let search = Search { simd, catalogue, size, effort, spent: &spent, nodes: &nodes, stage, job };
        search.explore(root, &|| group.clone(), &mut tree, &|| false)
    });
    match result {
        Ok(Some(cuts)) => Ok(Outcome::Found(cuts)),
        Ok(None) => Ok(Outcome::Refuted((nodes.into_inner() <= TREE_NODES).then_some(tree))),
        Err(Stopped) => job.check_time().map(|()| Outcome::GaveUp),
    }
}

struct Search<'a, S> {
    simd: S,
    catalogue: &'a Catalogue,
    size: usize,
    effort: u64,
    spent: &'a AtomicU64,
    nodes: &'a AtomicUsize,
    stage: &'a str,
    job: &'a Job<'a>,
}

#[derive(Clone, Copy)]
struct Node<'a> {
    demand: Demand,
    depth: usize,
    allowed: &'a [u32],
}

/// The useful cuts of a node, best first with each orbit together, and where its branches are.
struct Plan {
    cuts: Vec<u32>,
    /// A branch chooses the first cut of its range, and allows the cuts of that range after it.
    branches: Vec<std::ops::Range<usize>>,
}

/// The cuts that finish a cover, if any do.
type Finish = Option<Vec<u32>>;

impl<'a, S: Simd> Search<'a, S> {
    /// `group` gives the symmetries that fix the chosen cuts; most nodes are leaves and never ask.
    fn explore(
        &self,
        node: Node,
        group: &dyn Fn() -> Vec<&'a Symmetry>,
        tree: &mut Tree,
        superseded: &(dyn Fn() -> bool + Sync),
    ) -> Timed<Finish> {
        if node.demand.total() == 0 {
            return Ok(Some(Vec::new()));
        }
        let limited = self.effort != u64::MAX;
        if superseded()
            || (limited && self.spent.fetch_add(node.allowed.len() as u64, Relaxed) > self.effort)
        {
            return Err(Stopped);
        }
        let useful = self.useful(node);
        let group = if useful.is_empty() { Vec::new() } else { group() };
        let plan = self.plan(node, &useful, &group)?;
        let count = plan.branches.len();
        if count > 0 {
            self.nodes.fetch_add(count, Relaxed);
        }
        let recording = || self.nodes.load(Relaxed) <= TREE_NODES;
        if recording() {
            tree.push(plan.branches.iter().map(|range| plan.cuts[range.start]));
        }

        let branch = |index: usize, tree: &mut Tree, superseded: &(dyn Fn() -> bool + Sync)| {
            let allowed = &plan.cuts[plan.branches[index].clone()];
            let (cut, sliced) = (
                self.catalogue.cuts[allowed[0] as usize],
                self.catalogue.sliced[allowed[0] as usize],
            );
            let child = Node { demand: node.demand.after(sliced), depth: node.depth + 1, allowed };
            let stabiliser =
                || group.iter().copied().filter(|symmetry| symmetry.apply(cut) == cut).collect();
            let finish = self.explore(child, &stabiliser, tree, superseded)?;
            Ok(finish.map(|cuts| [&allowed[..1], &cuts].concat()))
        };
        // A limited effort must run out at the same node every time, so it gets one thread.
        if node.depth == PARALLEL_DEPTH && !limited {
            return in_parallel(count, tree, self.job, &branch);
        }
        for index in 0..count {
            if node.depth == 0 {
                self.job.report(|| format!("{}, first cut {} of {count}", self.stage, index + 1));
            }
            self.job.check_time()?;
            if let Some(cuts) = branch(index, tree, superseded)? {
                return Ok(Some(cuts));
            }
        }
        Ok(None)
    }

    /// The allowed cuts that are not useless, as (gain, number), by descending gain.
    fn useful(&self, node: Node) -> Vec<(u32, u32)> {
        let (left, sliced) = ((self.size - node.depth) as u32, &self.catalogue.sliced[..]);
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (demand, needy, full) =
                    (node.demand.total(), node.demand.needy(), node.demand.full());
                let (mut useful, mut best) = (Vec::new(), 0);
                for &cut in node.allowed {
                    let edges = sliced[cut as usize];
                    best =
                        best.max(if (edges & full).is_empty() { (edges & needy).len() } else { 0 });
                }
                if left * best < demand {
                    return useful;
                }
                for &cut in node.allowed {
                    let edges = sliced[cut as usize];
                    let gain = (edges & needy).len();
                    if gain + (left - 1) * best >= demand && (edges & full).is_empty() {
                        useful.push((gain, cut));
                    }
                }
                useful.sort_unstable_by(|a, b| b.cmp(a));
                useful
            },
        )
    }

    fn plan(&self, node: Node, useful: &[(u32, u32)], group: &[&Symmetry]) -> Timed<Plan> {
        let (left, demand) = ((self.size - node.depth) as u32, node.demand.total());
        let all = &self.catalogue.cuts;
        let mut plan = Plan { cuts: Vec::with_capacity(useful.len()), branches: Vec::new() };
        // The group of a central problem always holds x → −x, which fixes every cut.
        let trivial = group.len() <= 1 + usize::from(self.catalogue.central);
        for level in useful.chunk_by(|a, b| a.0 == b.0) {
            let gain = level[0].0;
            if left * gain < demand {
                plan.cuts.extend(level.iter().map(|&(_, cut)| cut));
                continue;
            }
            let end = useful.partition_point(|&(other, _)| other + (left - 1) * gain >= demand);
            // Symmetries keep gains, so an orbit lies within one level, which is in descending order.
            let mut placed = vec![false; level.len()];
            for (position, &(_, cut)) in level.iter().enumerate() {
                if std::mem::replace(&mut placed[position], true) {
                    continue;
                }
                plan.branches.push(plan.cuts.len()..end);
                plan.cuts.push(cut);
                if trivial {
                    continue;
                }
                self.job.check_time()?;
                for symmetry in group {
                    let image = symmetry.apply(all[cut as usize]);
                    if let Ok(at) =
                        level.binary_search_by(|&(_, other)| image.cmp(&all[other as usize]))
                        && !std::mem::replace(&mut placed[at], true)
                    {
                        plan.cuts.push(level[at].1);
                    }
                }
            }
        }
        Ok(plan)
    }
}

type Branch<'a> = dyn Fn(usize, &mut Tree, &(dyn Fn() -> bool + Sync)) -> Timed<Finish> + Sync + 'a;

/// Runs the branches on all threads, with the result of running them in order.
fn in_parallel(count: usize, tree: &mut Tree, job: &Job, branch: &Branch) -> Timed<Finish> {
    let first_found = AtomicUsize::new(usize::MAX);
    let run = |index: usize| {
        let mut subtree = Tree::default();
        let superseded = || first_found.load(Relaxed) < index;
        let finish = job.check_time().and_then(|()| branch(index, &mut subtree, &superseded));
        if let Ok(Some(_)) = finish {
            first_found.fetch_min(index, Relaxed);
        }
        (index, finish, subtree)
    };
    // The bridge hands out branches in order, so the early ones, which may end the search, run first.
    let mut results: Vec<_> = (0..count).par_bridge().map(run).collect();
    results.sort_unstable_by_key(|&(index, ..)| index);
    for (_, finish, subtree) in results {
        if let Some(cuts) = finish? {
            return Ok(Some(cuts));
        }
        tree.append(subtree);
    }
    Ok(None)
}
