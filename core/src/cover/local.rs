//! Local search for planes that leave few edges breaking a rule. Its failure proves nothing.
//!
//! No one way of folding the cube suits every case, so each [`walk`] draws its own.

use itertools::Itertools;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Serialize;

use super::grid::{Grid, Origin, Twist, folded_edges};
use super::walk::{Best, Style, walk};
use super::{Problem, Rule};
use crate::cube::Plane;
use crate::job::{Batches, Generator, Job, generator, until};
use crate::limits::FOLDED_EDGES;

/// The default number of walks, which take a few seconds.
pub const USUAL_WALKS: usize = 1024;

#[derive(Serialize)]
pub struct LocalSearch<'a> {
    pub problem: Problem,
    /// The number of planes.
    pub size: usize,
    /// The sizes of the blocks of equal coefficients. With `None`, each walk draws its own.
    pub ties: Option<&'a [usize]>,
    /// The search ends once a walk misses at most this many edges.
    pub enough: u32,
    pub walks: usize,
}

pub struct Found {
    pub missed: u32,
    pub planes: Vec<Plane>,
    pub blocks: Vec<usize>,
}

impl Found {
    pub(super) fn new(grid: Grid, Best { missed, planes }: Best) -> Self {
        let planes = planes.into_iter().flat_map(|plane| grid.unfold(plane)).sorted().collect();
        Self { missed, planes, blocks: grid.blocks }
    }
}

/// How many edges a walk missed, and the walk's number, from which the walk can be repeated.
type Score = (u32, usize);

impl LocalSearch<'_> {
    /// The first of the best walks. The result is `None` only if other shards have all the walks, or
    /// if no walk ends with coefficients that the problem allows.
    pub fn run(&self, job: &Job) -> Option<Found> {
        let keep = |best: &mut Option<Score>, score: Option<Score>| {
            *best = best.iter().copied().chain(score).min();
            until(best.is_some_and(|(missed, _)| missed <= self.enough))
        };
        let batches = Batches { items: self.walks, singles: USUAL_WALKS, size: 128 };
        let batch = |task: usize, job: &Job| {
            let mut best = None;
            let score = |index| {
                let (grid, best) = self.walk(job, index);
                let mut planes = best.planes.into_iter().flat_map(|plane| grid.unfold(plane));
                let is_free = self.problem.coefficients.is_none();
                let is_allowed = is_free || planes.all(|plane| self.problem.allows(&plane));
                is_allowed.then_some((best.missed, index))
            };
            let timely = |&index: &usize| index == 0 || job.check_time().is_ok();
            let mut scores = batches.range(task).take_while(timely).map(score);
            let _ = scores.try_for_each(|score| keep(&mut best, score));
            Ok(best)
        };
        let label =
            format!("walks with {} planes on the {}-cube", self.size, self.problem.dimension);
        let mut best = None;
        let sweep = job.sweep(&label, self, batches.count());
        let _ = sweep.run(batch, |_, score| keep(&mut best, score));

        let (grid, best) = self.walk(job, best?.1);
        Some(Found::new(grid, best))
    }

    fn walk(&self, job: &Job, index: usize) -> (Grid, Best) {
        let random = &mut generator(job.seed, index);
        let (grid, style) = self.draw(random);
        let best = self.first_walk(&grid, &style, random);
        (grid, best)
    }

    /// A walk from random planes.
    pub(super) fn first_walk(&self, grid: &Grid, style: &Style, random: &mut Generator) -> Best {
        let planes = (0..self.size / grid.order).map(|_| style.start(grid, random)).collect();
        walk(grid, style, self.problem.rule, planes, self.enough, random)
    }

    /// Draws a way to fold the cube, and a way to walk on it.
    pub(super) fn draw(&self, random: &mut Generator) -> (Grid, Style) {
        let Problem { dimension, rule, .. } = self.problem;
        // The draws below favour different settings when each edge needs only one slice.
        let once = rule == Rule::AtLeast(1);
        let blocks = self.ties.map_or_else(|| self.blocks(once, random), Vec::from);
        // Central planes halve the grid, and make most of the best arrangements.
        let central = self.problem.central
            || (rule.allows_central(dimension, self.size)
                && blocks.iter().any(|size| size % 2 == 1)
                && random.random_bool(if once { 0.9 } else { 0.5 }));
        let twist = self.twist(&blocks, central, random);
        let grid = Grid::new(blocks, twist, central);

        // Covers that slice every edge alike can have tiny coefficients, as Hadamard's have.
        let (unit, ranges) = match random.random_bool(if once { 0.02 } else { 0.25 }) {
            true => (2, [2, 2, 4, 6]),
            false => (24, [84, 96, 120, 144]),
        };
        // A walk's coefficients are even, and so twice those that they stand for.
        let bounded = |most: usize| (2 * most.div_ceil(3) as i16, [2 * most as i16; 4]);
        let (unit, ranges) = self.problem.coefficients.map_or((unit, ranges), bounded);
        let free_planes = self.size / grid.order;
        let moves = (64 * free_planes * free_planes) << random.random_range(0..4);
        let style = Style {
            central,
            anchored: grid.blocks[0] > 1 && random.random_bool(if once { 0.75 } else { 0.4 }),
            sparse: false,
            unit,
            range: pick(ranges, random),
            reach: pick([unit / 2, unit], random),
            density: pick([0.7, 1.0], random),
            roots: pick([0, 1, 2], random),
            patience: pick(if once { [3, 8, 24] } else { [2, 3, 6] }, random),
            memory: pick([5, 20, 60], random),
            moves: grid.bounded_moves(moves),
        };
        (grid, style)
    }

    /// Draws the sizes of the blocks. Mostly there is one large block and three or four single
    /// coordinates, as in the records of Soiffer et al.
    fn blocks(&self, once: bool, random: &mut Generator) -> Vec<usize> {
        let n = self.problem.dimension;
        let usual = if once { [3, 3, 3, 4, 4, 4, 5, n] } else { [3, 4, 4, 5, 6, n, n, n] };
        let split = |singles: usize| [vec![n - singles], vec![1; singles]].concat();
        let mut fitting = (0..=pick(usual, random).min(n - 1)).rev().map(split);
        let mut blocks =
            fitting.find(|blocks| folded_edges(blocks) <= FOLDED_EDGES).expect("one block fits");
        // A second block takes two coordinates, or some of the first. A single one stays last.
        if blocks.len() > 3 && random.random_bool(0.2) {
            blocks.pop();
            let moved = random.random_range(0..blocks[0].div_ceil(2));
            (blocks[0], blocks[1]) = (blocks[0] - moved, 2 + moved);
        }
        blocks
    }

    /// For half of the walks, a symmetry whose orbits of planes make up the arrangement.
    fn twist(&self, blocks: &[usize], central: bool, random: &mut Generator) -> Twist {
        for _ in 0..pick([0, 16], random) {
            let signed = |source| Origin { source, negated: random.random() };
            let mut twist = Twist((0..blocks.len()).map(signed).collect());
            let mut rest = &mut twist.0[..];
            for alike in blocks.chunk_by(|a, b| a == b) {
                rest.split_off_mut(..alike.len()).expect("a place for each block").shuffle(random);
            }
            if self.size.is_multiple_of(twist.order(central)) {
                return twist;
            }
        }
        Twist::none(blocks.len())
    }
}

pub(super) fn pick<T: Copy, const N: usize>(choices: [T; N], random: &mut Generator) -> T {
    *choices.choose(random).expect("there is a choice")
}
