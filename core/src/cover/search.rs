//! The complete search for a cover of a given size.
//!
//! A cut's *gain* is the number of needy edges that it slices, and the gains of the cuts that finish
//! a cover add up to the demand or more. So with k cuts to choose, a cut is useless if its gain and
//! k − 1 times the best gain fall short. The search branches on the best cut. When that fails, no
//! cover holds the cut, so none holds its image under a symmetry that fixes the cuts chosen so far,
//! and the whole orbit is dropped. The checker replays these two rules. They hold for any
//! [`weights`](super::weights) on the edges too, which is what settles the affine 5-cube.
//!
//! The same search lists all covers, if it goes on past each one. And it finds the most edges that so
//! many planes slice, if some edges are spared and the demand is lower by that much.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::{Level, Simd, dispatch};
use rustc_hash::FxHashMap;

use super::Rule;
use super::catalogue::Catalogue;
use super::demand::Demand;
use super::tree::Tree;
use super::weights::Weights;
use crate::cube::Symmetry;
use crate::job::{Job, Stopped, Timed, until};
use crate::limits::{LISTED_COVERS, TREE_NODES};

/// An effort, in cuts examined, that takes a few milliseconds.
pub(super) const QUICK: u64 = 2_000_000;
/// The branches of nodes at this depth are the tasks of the search.
const TASK_DEPTH: usize = 1;
/// Deeper nodes record their branches if they have at least this many cuts left to choose.
const LONG: usize = 4;
/// Weights pay for themselves at a node with more branches than this, and three cuts or more to choose.
const BUSHY: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// A cover by at most so many cuts.
    Cover,
    /// As `Cover`, but this many edges may be missed. The rule is `at-least:1`.
    Sparing(usize),
    /// Every cover by exactly so many cuts.
    List,
}

pub(super) enum Outcome {
    /// The numbers of the cuts of a cover. A listing ends so only if it meets too many.
    Found(Vec<u32>),
    /// There is no cover, but for those that the tree lists.
    Refuted(Tree),
    /// The effort is spent.
    GaveUp,
}

/// Seeks `size` cuts that meet the goal. The outcome does not depend on the number of threads.
pub(super) fn search<const W: usize>(
    catalogue: &Catalogue<W>,
    rule: Rule,
    size: usize,
    goal: Goal,
    effort: u64,
    job: &Job,
) -> Timed<Outcome> {
    let nodes = AtomicUsize::new(0);
    let spent = AtomicU64::new(0);
    let everything: Vec<u32> = (0..catalogue.cuts.len() as u32).collect();
    let group: Vec<&Symmetry> = catalogue.group.iter().collect();
    let demand = Demand::new(rule, catalogue.edge_count());
    let root = Node { demand, chosen: &[], allowed: &everything, place: (0, 0) };
    let mut tree = Tree::default();
    let result = dispatch!(Level::new(), simd => {
        let search = Search { simd, catalogue, size, goal, effort, spent: &spent, nodes: &nodes };
        search.explore(root, &|| group.clone(), &mut tree, job)
    });
    match result {
        Ok(Some(cuts)) => Ok(Outcome::Found(cuts)),
        Ok(None) => Ok(Outcome::Refuted(tree)),
        Err(Stopped) => job.check_time().map(|()| Outcome::GaveUp),
    }
}

struct Search<'a, S, const W: usize> {
    simd: S,
    catalogue: &'a Catalogue<W>,
    size: usize,
    goal: Goal,
    effort: u64,
    spent: &'a AtomicU64,
    /// A lower bound on the size of the whole tree. Past the limit, no task needs to keep its
    /// nodes.
    nodes: &'a AtomicUsize,
}

/// A cut that is not useless. Candidates are ordered by their gain first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Candidate {
    pub gain: u32,
    /// The number of the cut in the catalogue.
    pub cut: u32,
}

#[derive(Clone, Copy)]
struct Node<'a, const W: usize> {
    demand: Demand<W>,
    chosen: &'a [u32],
    allowed: &'a [u32],
    /// The node's position among its parent's branches, and the number of those branches.
    place: (usize, usize),
}

/// The useful cuts of a node, best first with each orbit together, and where its branches are.
struct Plan {
    cuts: Vec<u32>,
    /// A branch chooses the first cut of its range, and allows the cuts of that range after it.
    branches: Vec<std::ops::Range<usize>>,
    /// The weights of the edges. If the list is empty, each edge weighs 1.
    weights: Vec<u32>,
}

/// The cuts that finish a cover, if any do.
type Finish = Option<Vec<u32>>;

impl<'a, S: Simd, const W: usize> Search<'a, S, W> {
    fn spared(&self) -> usize {
        if let Goal::Sparing(edges) = self.goal { edges } else { 0 }
    }

    /// What the gains of the cuts that finish a cover must add up to.
    #[inline(always)]
    fn demand(&self, node: Node<W>) -> u32 {
        node.demand.total().saturating_sub(self.spared() as u32)
    }

    /// `group` gives the symmetries that fix the chosen cuts; most nodes are leaves and never ask.
    fn explore(
        &self,
        node: Node<W>,
        group: &dyn Fn() -> Vec<&'a Symmetry>,
        tree: &mut Tree,
        job: &Job,
    ) -> Timed<Finish> {
        let (depth, demand) = (node.chosen.len(), self.demand(node));
        let left = self.size - depth;
        if demand == 0 && self.goal != Goal::List {
            return Ok(Some(Vec::new()));
        } else if demand == 0 && left == 0 {
            tree.covers.insert(self.catalogue.class_of(node.chosen));
            tree.push(std::iter::empty(), &[]);
            return Ok((tree.covers.len() > LISTED_COVERS).then(Vec::new));
        }
        let limited = self.effort != u64::MAX;
        if limited && self.spent.fetch_add(node.allowed.len() as u64, Relaxed) > self.effort {
            return Err(Stopped);
        }
        let useful = self.useful(node);
        let group = if useful.is_empty() { Vec::new() } else { group() };
        let mut plan = self.plan(node, demand, &useful, &group, job)?;
        if !limited && depth > 0 && demand > 0 && left > 2 && plan.branches.len() > BUSHY {
            let (catalogue, spared) = (self.catalogue, self.spared());
            let weights =
                Weights::fit(self.simd, catalogue, node.demand, spared, left, node.allowed, job)?;
            let weighted = self.plan(node, weights.demand, &weights.useful, &group, job)?;
            if weighted.branches.len() < plan.branches.len() {
                plan = Plan { weights: weights.edges, ..weighted };
            }
        }
        let count = plan.branches.len();
        if count > 0 {
            // A weight takes about as much room in a certificate as a leaf.
            let size = count + plan.weights.len() / 2;
            tree.size += size;
            self.nodes.fetch_add(size, Relaxed);
        }
        if self.nodes.load(Relaxed) <= TREE_NODES {
            tree.push(plan.branches.iter().map(|range| plan.cuts[range.start]), &plan.weights);
        }

        let branch = |index: usize, tree: &mut Tree, job: &Job| {
            job.check_time()?;
            let allowed = &plan.cuts[plan.branches[index].clone()];
            let number = allowed[0] as usize;
            let cut = self.catalogue.cuts[number];
            let demand = node.demand.after(self.catalogue.sliced[number]);
            let chosen = &[node.chosen, &allowed[..1]].concat();
            let child = Node { demand, chosen, allowed, place: (index, count) };
            let stabiliser =
                || group.iter().copied().filter(|symmetry| symmetry.apply(cut) == cut).collect();
            let finish = self.explore(child, &stabiliser, tree, job)?;
            Ok(finish.map(|cuts| [&allowed[..1], &cuts].concat()))
        };
        // A limited effort must run out at the same node every time, so it is never divided.
        if !limited && (depth == TASK_DEPTH || (depth > TASK_DEPTH && left >= LONG)) {
            return self.as_tasks(node, &plan, tree, job, &branch);
        }
        (0..count).find_map(|index| branch(index, tree, job).transpose()).transpose()
    }

    /// Runs the branches as a sweep, with the result of running them in order.
    fn as_tasks(
        &self,
        node: Node<W>,
        plan: &Plan,
        tree: &mut Tree,
        job: &Job,
        branch: &(dyn Fn(usize, &mut Tree, &Job) -> Timed<Finish> + Sync),
    ) -> Timed<Finish> {
        let n = self.catalogue.dimension;
        let (place, places) = node.place;
        let goal = match self.goal {
            Goal::Cover => String::new(),
            Goal::Sparing(edges) => format!(" but for {edges} edges"),
            Goal::List => ", all covers".into(),
        };
        let label =
            format!("{} planes on the {n}-cube{goal}, case {} of {places}", self.size, place + 1);
        let inputs = (self.catalogue.central, &plan.cuts, &plan.weights);
        let work = |index: usize, job: &Job| {
            let mut subtree = Tree::default();
            Ok((branch(index, &mut subtree, job)?, subtree))
        };
        let mut found = None;
        job.sweep(&label, &inputs, plan.branches.len()).run(work, |_, (finish, subtree)| {
            tree.append(subtree);
            self.nodes.fetch_max(tree.size, Relaxed);
            found = finish.or_else(|| (tree.covers.len() > LISTED_COVERS).then(Vec::new));
            until(found.is_some())
        })?;
        Ok(found)
    }

    /// The allowed cuts that are not useless, by descending gain.
    fn useful(&self, node: Node<W>) -> Vec<Candidate> {
        let left = (self.size - node.chosen.len()) as u32;
        let sliced = &self.catalogue.sliced[..];
        self.simd.vectorize(
            #[inline(always)]
            || {
                let demand = self.demand(node);
                let (needy, full) = (node.demand.needy(), node.demand.full());
                let mut useful = Vec::new();
                let mut best = 0;
                for &cut in node.allowed {
                    let edges = sliced[cut as usize];
                    let gain = if (edges & full).is_empty() { (edges & needy).len() } else { 0 };
                    best = best.max(gain);
                }
                if left * best < demand {
                    return useful;
                }
                for &cut in node.allowed {
                    let edges = sliced[cut as usize];
                    let gain = (edges & needy).len();
                    if gain + (left - 1) * best >= demand && (edges & full).is_empty() {
                        useful.push(Candidate { gain, cut });
                    }
                }
                useful.sort_unstable_by(|a, b| b.cmp(a));
                useful
            },
        )
    }

    /// Branches on one cut of each orbit, as long as the cuts that are left could meet the `demand`
    /// if each had that cut's gain.
    fn plan(
        &self,
        node: Node<W>,
        demand: u32,
        useful: &[Candidate],
        group: &[&Symmetry],
        job: &Job,
    ) -> Timed<Plan> {
        let left = (self.size - node.chosen.len()) as u32;
        let all = &self.catalogue.cuts;
        // The group of a central problem always holds x → −x, which fixes every cut.
        let trivial = group.len() <= 1 + usize::from(self.catalogue.central);
        let mut positions = FxHashMap::default();
        if !trivial {
            positions.extend(useful.iter().map(|candidate| all[candidate.cut as usize]).zip(0..));
        }
        let (mut cuts, mut starts) = (Vec::with_capacity(useful.len()), Vec::new());
        let mut placed = vec![false; useful.len()];
        for (position, &Candidate { gain, cut }) in useful.iter().enumerate() {
            if left * gain < demand {
                break;
            }
            if std::mem::replace(&mut placed[position], true) {
                continue;
            }
            starts.push((cuts.len(), gain));
            cuts.push(cut);
            if trivial {
                continue;
            }
            job.check_time()?;
            for symmetry in group {
                if let Some(at) = positions.remove(&symmetry.apply(all[cut as usize]))
                    && !std::mem::replace(&mut placed[at], true)
                {
                    cuts.push(useful[at].cut);
                }
            }
        }
        // The remaining cuts lead no branch. A branch allows as many of them as are useful beside
        // its leader.
        let unplaced = useful.iter().zip(placed).filter(|&(_, placed)| !placed);
        let rest: Vec<&Candidate> = unplaced.map(|(candidate, _)| candidate).collect();
        let end = |best: u32| rest.partition_point(|next| next.gain + (left - 1) * best >= demand);
        let branches = starts.iter().map(|&(start, best)| start..cuts.len() + end(best)).collect();
        cuts.extend(rest.iter().map(|candidate| candidate.cut));
        Ok(Plan { cuts, branches, weights: Vec::new() })
    }
}
