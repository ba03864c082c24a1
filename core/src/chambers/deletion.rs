//! Betti numbers by deletion and restriction, for an arrangement without useful symmetry.
//!
//! Restrict to a plane, keep the distinct traces of the planes before it, and go on in the same way.
//! The k-th Betti number counts the nodes at depth k of that tree, which are the sets with no broken
//! circuit.

use std::collections::BinaryHeap;

use itertools::Itertools;
use serde::Serialize;

use super::central::Central;
use super::field::{Field, basis};
use super::most_chambers;
use crate::job::{Job, Timed};

/// The largest task is divided until there are this many, or until it has at most this many chambers.
const TASKS: usize = 1 << 14;

/// All the Betti numbers but the last. The normals span their space.
pub(super) fn betti<F: Field>(
    whole: Central<F>,
    inputs: &impl Serialize,
    job: &Job,
) -> Timed<Vec<u128>> {
    let rank = whole.dimension;
    let mut betti = vec![0; rank];
    // A task is one plane of a node that has been divided.
    let mut divided = Vec::new();
    let mut tasks = BinaryHeap::new();
    let mut node = whole;
    loop {
        job.check_time()?;
        if !count_node(&node, &mut betti) {
            let size = |plane: usize| most_chambers(plane, node.dimension - 2);
            tasks.extend((0..node.len()).map(|plane| (size(plane), divided.len(), plane)));
            divided.push(node);
        }
        match tasks.peek() {
            Some(&(size, parent, plane)) if size > TASKS as u128 && tasks.len() < TASKS => {
                tasks.pop();
                node = divided[parent].restricted(plane, plane);
            }
            _ => break,
        }
    }

    let tasks = tasks.into_sorted_vec();
    let work = |task: usize, job: &Job| {
        let (_, parent, plane) = tasks[task];
        let mut counts = vec![0; rank];
        count_tree(&divided[parent].restricted(plane, plane), &mut counts, job).map(|()| counts)
    };
    let add = |_, counts: Vec<u128>| betti.iter_mut().zip_eq(counts).for_each(|(a, b)| *a += b);
    job.sweep("restrictions", inputs, tasks.len()).in_any_order().run_all(work, add)?;
    Ok(betti)
}

fn count_tree<F: Field>(node: &Central<F>, betti: &mut [u128], job: &Job) -> Timed<()> {
    if count_node(node, betti) {
        return Ok(());
    }
    job.check_time()?;
    (0..node.len()).try_for_each(|plane| count_tree(&node.restricted(plane, plane), betti, job))
}

/// Counts a node, and the whole tree below it if that needs no search. Returns whether it did.
fn count_node<F: Field>(node: &Central<F>, betti: &mut [u128]) -> bool {
    let depth = betti.len() - node.dimension;
    let (planes, counts) = (node.len(), &mut betti[depth..]);
    counts[0] += 1;
    let are_independent =
        || basis((0..planes).map(|at| node.normal(at).to_vec())).count() == planes;
    // Any set of independent planes is a node, and in a plane only single ones are counted.
    let is_known =
        node.dimension.min(planes) <= 2 || (planes <= node.dimension && are_independent());
    if is_known {
        let mut subsets = 1;
        for (size, count) in counts.iter_mut().enumerate().take(planes + 1).skip(1) {
            subsets = subsets * (planes + 1 - size) as u128 / size as u128;
            *count += subsets;
        }
    }
    is_known
}
