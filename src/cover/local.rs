//! Local search for a cover of a given size. Its failure proves nothing.

use std::cmp::Ordering;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::Rule;
use super::catalogue::{Catalogue, Edges};
use crate::cube::Symmetry;
use crate::job::{Job, Timed};

/// Fresh starts in each pool, and moves after a start for each plane.
const STARTS: usize = 12;
const MOVES_PER_PLANE: usize = 40;

/// Some cuts: their numbers, and the edges that they slice.
pub(super) struct Pool {
    numbers: Vec<u32>,
    sliced: Vec<Edges>,
}

/// For each partition of the axes into blocks, the cuts with equal weights within each block.
/// Rare covers, such as Paterson's of the 6-cube, are easy to find in these small pools.
pub(super) fn pools(catalogue: &Catalogue) -> Vec<Pool> {
    let n = catalogue.dimension;
    let swap = |i: usize| {
        let mut order = (0..n).collect_vec();
        order.swap(i, i + 1);
        Symmetry::new(&order, 0)
    };
    let swaps = (0..n - 1).map(swap).collect_vec();
    let fixing = |&cut| (0..n - 1).filter(|&i| swaps[i].apply(cut) == cut).map(|i| 1 << i).sum();
    let symmetries: Vec<usize> = catalogue.cuts.iter().map(fixing).collect();

    let blocks =
        |ties: usize| (0..n).filter(|i| ties >> i & 1 == 0).map(|end| end + 1).collect_vec();
    let lengths = |ties| [0].into_iter().chain(blocks(ties)).tuple_windows().map(|(a, b)| b - a);
    let pool = |ties: usize| {
        let members = symmetries.iter().positions(|held| held & ties == ties);
        let (numbers, sliced) = members.map(|cut| (cut as u32, catalogue.sliced[cut])).unzip();
        Pool { numbers, sliced }
    };
    let partitions = (0..1 << (n - 1)).filter(|&ties| lengths(ties).is_sorted());
    let pools = partitions.map(pool).filter(|pool| !pool.numbers.is_empty());
    pools.sorted_by_key(|pool| pool.numbers.len()).collect()
}

/// The numbers of `size` cuts from one pool that meet the rule.
pub(super) fn find(
    catalogue: &Catalogue,
    pools: &[Pool],
    rule: Rule,
    size: usize,
    job: &Job,
) -> Timed<Option<Vec<u32>>> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(job.seed);
    for pool in pools.iter().cycle().take(STARTS * pools.len()) {
        if let Some(chosen) =
            walk(&pool.sliced, catalogue.edge_count(), rule, size, &mut random, job)?
        {
            return Ok(Some(chosen.iter().map(|&cut| pool.numbers[cut]).collect()));
        }
    }
    Ok(None)
}

/// Each move swaps a random cut for the best other one, and so can climb out of a local minimum.
fn walk(
    sliced: &[Edges],
    edges: usize,
    rule: Rule,
    size: usize,
    random: &mut impl Rng,
    job: &Job,
) -> Timed<Option<Vec<usize>>> {
    let mut below = |bound: usize| (random.next_u64() % bound as u64) as usize;
    let mut chosen = (0..size).map(|_| below(sliced.len())).collect_vec();
    let mut counts = vec![0; edges];
    chosen.iter().flat_map(|&cut| sliced[cut].iter()).for_each(|edge| counts[edge] += 1);
    for _ in 0..MOVES_PER_PLANE * size {
        job.check_time()?;
        let slot = below(size);
        sliced[chosen[slot]].iter().for_each(|edge| counts[edge] -= 1);
        let (mut helps, mut harms) = (Edges::EMPTY, Edges::EMPTY);
        for (edge, &count) in counts.iter().enumerate() {
            match rule.distance(count + 1).cmp(&rule.distance(count)) {
                Ordering::Less => helps.insert(edge),
                Ordering::Greater => harms.insert(edge),
                Ordering::Equal => {}
            }
        }
        let (old, salt) = (chosen[slot], below(1 << 24) as u32);
        chosen[slot] = dispatch!(Level::new(), _ => best_cut(sliced, helps, harms, old, salt));
        sliced[chosen[slot]].iter().for_each(|edge| counts[edge] += 1);
        if counts.iter().all(|&count| rule.distance(count) == 0) {
            return Ok(Some(chosen));
        }
    }
    Ok(None)
}

/// The score goes above the cut's number in one word, so that the scan is a vector maximum.
/// `salt` scrambles the numbers, which breaks ties at random.
#[inline(always)]
fn best_cut(sliced: &[Edges], helps: Edges, harms: Edges, except: usize, salt: u32) -> usize {
    let mut best = 0;
    for (cut, &edges) in sliced.iter().enumerate() {
        let score = 256 + u64::from((edges & helps).len()) - u64::from((edges & harms).len());
        let score = if cut == except { 0 } else { score };
        best = best.max(score << 32 | (cut as u64 ^ u64::from(salt)));
    }
    (best as u32 ^ salt) as usize
}
