//! One run of local search on a [`Grid`].
//!
//! A move scores 64 changes of one plane at once, one in each lane, and takes the best unless it is
//! worse. Only the edges whose standing depends on that plane are scored. When moves stop helping,
//! the edges that break the rule gain weight, which they lose again slowly.
//!
//! **Layout.** Vectors have 32 lanes of 16 bits, and are used in two ways. In a `Chunk`, and in
//! `sliced`, `ends` and `gains`, a lane is an orbit of edges: orbit k is lane k % 32 of chunk k / 32.
//! In `trials`, `halves` and the scores, a lane is one of the 64 changes, so each takes two vectors.
//! A plane is a coefficient for each block and then a constant.
//!
//! **Masks.** An arithmetic `x >> 15` is −1, which has every bit set, in the lanes where x is
//! negative, and 0 in the others. So `w & (x >> 15)` keeps w only where x < 0, and `(a ^ b) >> 15`
//! is −1 where one of a and b is negative and the other is not, as at the ends of a sliced edge.
//!
//! **Invariant.** Every plane has an odd value at every vertex, and so meets none. Between moves,
//! the `counts` of a chunk are minus the sum of its entries in `sliced` over all planes.

use fearless_simd::{Level, dispatch, i16x32, prelude::*};
use itertools::Itertools;
use rand::RngExt;

use super::Rule;
use super::grid::{Edge, Grid, Orbit};
use crate::cube::ones;
use crate::job::Generator;

const LANES: usize = 32;
/// The changes that a walk draws at its start. A move tries a random window of them.
const CHANGES: usize = 1024;
/// The mean weight of an edge. With at most 4096 edges, scores rarely wrap, and then merely mislead.
const WEIGHT: f32 = 8.0;

/// How a walk goes.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub central: bool,
    /// Whether the first block's coefficient stays at `unit`, which fixes the scale.
    pub anchored: bool,
    /// Whether a plane starts with just the first block and half of the others, as those of the largest
    /// records nearly do.
    pub sparse: bool,
    /// A typical coefficient. It is even.
    pub unit: i16,
    /// The largest coefficient. It is even, and 16 times it fits 16 bits.
    pub range: i16,
    /// Half of the largest change of a coefficient.
    pub reach: i16,
    /// The chance that a change touches a given coefficient.
    pub density: f64,
    /// How many square roots turn an orbit's copies into its weight.
    pub roots: u32,
    /// The number of moves without a gain after which the weights rise.
    pub patience: u32,
    /// The number of rises after which the weights fall.
    pub memory: u32,
    pub moves: usize,
}

/// The best arrangement of a walk.
pub(super) struct Best {
    /// The number of the cube's edges that break the rule.
    pub missed: u32,
    pub planes: Vec<Vec<i16>>,
}

/// A number for each of the 64 changes.
type Lanes<S> = [i16x32<S>; 2];

/// 32 orbits, one in each lane.
struct Chunk<S: Simd> {
    /// How often all the planes, with their images under the twist, slice an edge of the orbit.
    counts: i16x32<S>,
    /// The weight with which the orbit starts. It is 0 in the lanes past the last orbit.
    base: i16x32<S>,
    /// The present weight, which rises while the orbit breaks the rule.
    weights: i16x32<S>,
}

struct Walk<'a, S: Simd> {
    simd: S,
    grid: &'a Grid,
    rule: Rule,
    planes: Vec<Vec<i16>>,
    chunks: Vec<Chunk<S>>,
    /// For each plane and chunk, minus the number of each orbit's `edges` that the plane slices. It
    /// is negative because it is a sum of masks.
    sliced: Vec<Vec<i16x32<S>>>,
    /// For each chunk, power of the twist and block, the block's sums at both ends of the edges.
    ends: Vec<Lanes<S>>,
    /// The values of the changed planes are sums of two entries: one for the blocks before `split` and
    /// one for the rest.
    split: usize,
    /// The two tables of those entries. An index is the numbers of ones in the table's blocks, read
    /// in mixed radix with the first block as the least significant digit.
    halves: [Vec<Lanes<S>>; 2],
    /// For each edge of each orbit, the two indices of its lower end in `halves`, and its axis.
    places: Vec<[u16; 3]>,
    /// Entry k is what a plane's slice number k + 1 of each orbit is worth, in the present chunk.
    /// The list ends where further slices are worth nothing.
    gains: Vec<i16x32<S>>,
}

/// Walks from these planes until at most `enough` edges are missed, or the moves are spent.
pub(super) fn walk(
    grid: &Grid,
    style: &Style,
    rule: Rule,
    planes: Vec<Vec<i16>>,
    enough: u32,
    random: &mut Generator,
) -> Best {
    let changes = style.changes(grid, random);
    dispatch!(Level::new(), simd => {
        Walk::new(simd, grid, rule, style, planes).run(style, &changes, enough, random)
    })
}

impl Style {
    fn is_free(&self, grid: &Grid, coefficient: usize) -> bool {
        !(self.anchored && coefficient == 0 || self.central && coefficient == grid.blocks.len())
    }

    /// One odd term makes every value odd. Changes are even, so no plane ever meets a vertex.
    pub fn start(&self, grid: &Grid, random: &mut Generator) -> Vec<i16> {
        let last = grid.blocks.len();
        let bound = self.range / 2;
        let entry = |i| match self.is_free(grid, i) {
            true => 2 * random.random_range(-self.unit..=self.unit).clamp(-bound, bound),
            false => self.unit * i16::from(i < last),
        };
        let mut plane = (0..=last).map(entry).collect_vec();
        if self.sparse && last > 2 {
            let middle = last.div_ceil(2);
            let kept = if random.random_range(1..last) < middle { 1..middle } else { middle..last };
            plane[1..].fill(0);
            for entry in &mut plane[kept] {
                *entry =
                    2 * random.random_range(-3 * self.unit..=3 * self.unit).clamp(-bound, bound);
            }
        }
        // `|= 1` makes the constant odd or, in a central plane, the coefficient of a block of odd size.
        let odd_block = grid.blocks.iter().rposition(|size| size % 2 == 1);
        plane[if self.central { odd_block.expect("the centre is no vertex") } else { last }] |= 1;
        plane
    }

    /// For each coefficient, changes of several scales.
    fn changes(&self, grid: &Grid, random: &mut Generator) -> Vec<Vec<i16>> {
        let mut changes = vec![vec![0; CHANGES + 2 * LANES]; grid.blocks.len() + 1];
        for at in 0..CHANGES + 2 * LANES {
            // The scale is the whole reach, half of it or a quarter.
            let reach = (self.reach >> random.random_range(0..3)).max(1);
            for (i, column) in changes.iter_mut().enumerate() {
                if self.is_free(grid, i) && random.random_bool(self.density) {
                    column[at] = 2 * random.random_range(-reach..=reach);
                }
            }
        }
        changes
    }
}

impl<'a, S: Simd> Walk<'a, S> {
    #[inline(always)]
    fn new(simd: S, grid: &'a Grid, rule: Rule, style: &Style, planes: Vec<Vec<i16>>) -> Self {
        let blocks = &grid.blocks;
        let zero = i16x32::splat(simd, 0);
        let worth = |orbit: &Orbit| (0..style.roots).fold(orbit.copies as f32, |x, _| x.sqrt());
        let mean = grid.orbits.iter().map(worth).sum::<f32>() / grid.orbits.len() as f32;
        let mut chunks = Vec::new();
        let mut ends = Vec::new();
        for orbits in grid.orbits.chunks(LANES) {
            let lanes = |entry: &dyn Fn(&Orbit) -> i16| {
                i16x32::from_fn(simd, |lane| orbits.get(lane).map_or(0, entry))
            };
            let base = lanes(&|orbit| (WEIGHT * worth(orbit) / mean).clamp(1.0, 500.0) as i16);
            chunks.push(Chunk { counts: zero, base, weights: base });
            for (power, i) in itertools::iproduct!(0..grid.order, 0..blocks.len()) {
                let lower = |edge: &Edge| grid.sum(i, edge.start[i]);
                let upper = |edge: &Edge| grid.sum(i, edge.start[i] + usize::from(edge.axis == i));
                let lower_sums = lanes(&|orbit| lower(&orbit.edges[power]));
                ends.push([lower_sums, lanes(&|orbit| upper(&orbit.edges[power]))]);
            }
        }

        let points = |blocks: &[usize]| blocks.iter().map(|size| size + 1).product::<usize>();
        let room = |&split: &usize| points(&blocks[..split]) + points(&blocks[split..]);
        let split = (0..=blocks.len()).min_by_key(room).unwrap_or(0);
        let index = |start: &[usize], part: std::ops::Range<usize>| {
            part.rev().fold(0, |index, i| index * (blocks[i] + 1) + start[i]) as u16
        };
        let place = |Edge { start, axis }: &Edge| {
            [index(start, 0..split), index(start, split..blocks.len()), *axis as u16]
        };
        let places = grid.orbits.iter().flat_map(|orbit| &orbit.edges).map(place).collect();
        let halves = [&blocks[..split], &blocks[split..]].map(|part| vec![[zero; 2]; points(part)]);
        let sliced = vec![vec![zero; chunks.len()]; planes.len()];
        let worthwhile = if let Rule::AtLeast(times) = rule { times } else { usize::MAX };
        let gains = vec![zero; grid.order.min(worthwhile)];
        Self { simd, grid, rule, planes, chunks, sliced, ends, split, halves, places, gains }
    }

    #[inline(always)]
    fn run(
        mut self,
        style: &Style,
        changes: &[Vec<i16>],
        enough: u32,
        random: &mut Generator,
    ) -> Best {
        for plane in 0..self.planes.len() {
            self.recount(plane);
        }
        let mut best = Best { missed: self.missed(u32::MAX), planes: self.planes.clone() };
        let mut trials = vec![[i16x32::splat(self.simd, 0); 2]; changes.len()];
        let (mut idle, mut rises) = (0, 0);
        for step in 0..style.moves {
            if best.missed <= enough {
                break;
            }
            let plane = random.random_range(0..self.planes.len());
            let window = random.random_range(0..CHANGES);
            let entries = &self.planes[plane];
            for ((trial, column), &entry) in trials.iter_mut().zip(changes).zip(entries) {
                // The bounds keep the entry's parity.
                let most = style.range + (entry & 1);
                for (half, lanes) in trial.iter_mut().enumerate() {
                    let change = &column[window + half * LANES..][..LANES];
                    *lanes = (i16x32::from_slice(self.simd, change) + entry).max(-most).min(most);
                }
            }
            let (lane, gain) = self.best_trial(plane, &trials, step as u32);
            if gain >= 0 {
                for (entry, trial) in self.planes[plane].iter_mut().zip(&trials) {
                    *entry = trial[lane / LANES][lane % LANES];
                }
                if self.recount(plane)
                    && let missed = self.missed(best.missed)
                    && missed < best.missed
                {
                    best.missed = missed;
                    best.planes.clone_from(&self.planes);
                }
            }
            idle = if gain > 0 { 0 } else { idle + 1 };
            if idle >= style.patience {
                idle = 0;
                rises += 1;
                self.reweigh(rises % style.memory == 0);
            }
        }
        best
    }

    /// The best of the `trials` in place of a plane, and what it gains. `salt` breaks ties.
    #[inline(always)]
    fn best_trial(&mut self, plane: usize, trials: &[Lanes<S>], salt: u32) -> (usize, i16) {
        let blocks = &self.grid.blocks;
        let zero = i16x32::splat(self.simd, 0);
        // Values are halved, rounding down, so that a step along an axis adds just its coefficient.
        // That is the `>> 1` below, which keeps negative values negative and the others not. The
        // corner is the vertex with no ones, and the tables grow from it one step at a time.
        let mut corner = trials[blocks.len()];
        for (trial, &size) in trials.iter().zip(blocks) {
            corner = [corner[0] - trial[0] * size as i16, corner[1] - trial[1] * size as i16];
        }
        (self.halves[0][0], self.halves[1][0]) = ([corner[0] >> 1, corner[1] >> 1], [zero; 2]);
        for (table, part) in self.halves.iter_mut().zip([0..self.split, self.split..blocks.len()]) {
            let mut stride = 1;
            for i in part {
                for at in stride..stride * (blocks[i] + 1) {
                    table[at] = add(table[at - stride], trials[i]);
                }
                stride *= blocks[i] + 1;
            }
        }

        let order = self.grid.order;
        let (mut scores, mut present) = ([zero; 2], zero);
        let halves = [&self.halves[0][..], &self.halves[1][..]];
        let chunks = self.chunks.iter().zip(&self.sliced[plane]);
        for ((chunk, &sliced), places) in chunks.zip(self.places.chunks(LANES * order)) {
            for (earlier, gains) in (0..).zip(&mut self.gains) {
                // `counts + sliced` are the slices by the other planes. The mask is set where this
                // plane now has more than `earlier` slices, so `present` adds up what it now earns.
                *gains = gain(self.rule, chunk.counts + sliced + earlier, chunk.weights);
                present += *gains & ((sliced + earlier) >> 15);
            }
            // Only the orbits to which a first slice makes a difference are scored.
            let lanes = ones(self.gains[0].simd_ne(0).to_bitmask());
            // The general loop does the same, at two thirds of the speed.
            if order == 1 {
                let gains = self.gains[0];
                for lane in lanes {
                    let slices = slices(halves, trials, places[lane]);
                    let gain = gains[lane];
                    scores = add(scores, [slices[0] & gain, slices[1] & gain]);
                }
                continue;
            }
            for lane in lanes {
                let mut sum = [zero; 2];
                for &place in &places[lane * order..][..order] {
                    sum = add(sum, slices(halves, trials, place));
                }
                // `sum` starts as minus a trial's slices, and rises by one for each gain. So the
                // trial earns one gain for each slice, for as long as `sum` is negative.
                for gains in &self.gains {
                    let earned = [(sum[0] >> 15) & gains[lane], (sum[1] >> 15) & gains[lane]];
                    scores = add(scores, earned);
                    sum = [sum[0] + 1, sum[1] + 1];
                }
            }
        }
        let present = present.as_array().iter().fold(0_i16, |sum, &gain| sum.wrapping_add(gain));
        let scores = [scores[0] - present, scores[1] - present];
        let top = scores[0].max(scores[1]).as_array().iter().fold(i16::MIN, |top, &s| top.max(s));
        // Bit t of `tops` is set if trial t has the top score. The rotation then finds the first such
        // trial from number `salt` % 64 on, going round.
        let tops =
            scores[0].simd_eq(top).to_bitmask() | scores[1].simd_eq(top).to_bitmask() << LANES;
        ((tops.rotate_right(salt).trailing_zeros().wrapping_add(salt) % 64) as usize, top)
    }

    /// The base weight in the lane of each orbit that breaks the rule, and 0 in the other lanes.
    #[inline(always)]
    fn broken(&self, &Chunk { counts, base, .. }: &Chunk<S>) -> i16x32<S> {
        let broken = match self.rule {
            Rule::AtLeast(times) => counts.simd_lt(times as i16),
            Rule::Exactly(times) => counts.simd_ne(times as i16),
            Rule::Even => counts.simd_eq(0) | (counts & 1).simd_ne(0),
        };
        broken.select(base, i16x32::splat(self.simd, 0))
    }

    /// The cube's edges that break the rule, counted until they reach `most`.
    #[inline(always)]
    fn missed(&self, most: u32) -> u32 {
        let mut missed = 0;
        for (chunk, orbits) in self.chunks.iter().zip(self.grid.orbits.chunks(LANES)) {
            for lane in ones(self.broken(chunk).simd_ne(0).to_bitmask()) {
                missed += orbits[lane].copies;
            }
            if missed >= most {
                break;
            }
        }
        missed
    }

    /// Brings the counts up to date with a plane, and tells whether any changed.
    #[inline(always)]
    fn recount(&mut self, plane: usize) -> bool {
        let entries = &self.planes[plane];
        let blocks = self.grid.blocks.len();
        let mut changed = i16x32::splat(self.simd, 0);
        let chunks = self.chunks.iter_mut().zip(&mut self.sliced[plane]);
        for ((chunk, sliced), ends) in chunks.zip(self.ends.chunks(blocks * self.grid.order)) {
            let mut now = i16x32::splat(self.simd, 0);
            for ends in ends.chunks(blocks) {
                // Here the two vectors are the plane's values at the lower and at the upper ends.
                let mut values = [i16x32::splat(self.simd, entries[blocks]); 2];
                for (sums, &entry) in ends.iter().zip(entries) {
                    values = add(values, [sums[0] * entry, sums[1] * entry]);
                }
                now += (values[0] ^ values[1]) >> 15;
            }
            chunk.counts = chunk.counts + *sliced - now;
            changed |= *sliced ^ now;
            *sliced = now;
        }
        changed.simd_ne(0).any_true()
    }

    /// Raises the weight of each orbit that breaks the rule by a quarter of its base. If `fall`, every
    /// weight then loses a quarter of its excess over the base. `(x + 3) >> 2` is x / 4, rounded up.
    #[inline(always)]
    fn reweigh(&mut self, fall: bool) {
        for at in 0..self.chunks.len() {
            let broken = self.broken(&self.chunks[at]);
            let Chunk { base, weights, .. } = &mut self.chunks[at];
            *weights += (broken + 3) >> 2;
            if fall {
                *weights -= (*weights - *base + 3) >> 2;
            }
        }
    }
}

/// What one more slice is worth to orbits with these counts.
#[inline(always)]
fn gain<S: Simd>(rule: Rule, counts: i16x32<S>, weights: i16x32<S>) -> i16x32<S> {
    match rule {
        Rule::AtLeast(times) => weights & ((counts - times as i16) >> 15),
        Rule::Exactly(times) => counts.simd_lt(times as i16).select(weights, -weights),
        Rule::Even => (counts.simd_eq(0) | (counts & 1).simd_ne(0)).select(weights, -weights),
    }
}

/// −1 for the trials that slice an edge, and 0 for the others.
#[inline(always)]
fn slices<S: Simd>(halves: [&[Lanes<S>]; 2], trials: &[Lanes<S>], place: [u16; 3]) -> Lanes<S> {
    let [first, second, axis] = place;
    let lower = add(halves[0][usize::from(first)], halves[1][usize::from(second)]);
    let upper = add(lower, trials[usize::from(axis)]);
    [(lower[0] ^ upper[0]) >> 15, (lower[1] ^ upper[1]) >> 15]
}

#[inline(always)]
fn add<S: Simd>(a: Lanes<S>, b: Lanes<S>) -> Lanes<S> {
    [a[0] + b[0], a[1] + b[1]]
}
