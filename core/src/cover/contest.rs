//! A deeper local search, for records on large cubes, where one walk ends far from the best planes near it.
//!
//! In a contest, several walks go on from their best planes, and the worse half drops out after each
//! round. The winner then loses its symmetry and one of its ties, which may only help it.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::grid::{Grid, Twist, folded_edges};
use super::local::{Found, LocalSearch, pick};
use super::walk::{Best, Style, walk};
use crate::job::{Generator, Job, generator, until};
use crate::limits::FOLDED_EDGES;

const ENTRANTS: usize = 8;
/// About how many walks take as long as a contest.
const WALKS_EACH: usize = 32;

struct Entrant {
    grid: Grid,
    style: Style,
    best: Best,
}

/// The winner of a contest. It has no twist, so these are all its planes.
#[derive(Serialize, Deserialize)]
struct Winner {
    missed: u32,
    blocks: Vec<usize>,
    planes: Vec<Vec<i16>>,
}

impl LocalSearch<'_> {
    /// The first of the best winners. The result is `None` only if other shards have all the contests.
    pub fn run_contests(&self, job: &Job) -> Option<Found> {
        let mut best: Option<Winner> = None;
        let keep = |_, winner: Winner| {
            let is_enough = winner.missed <= self.enough;
            if best.as_ref().is_none_or(|best| winner.missed < best.missed) {
                best = Some(winner);
            }
            until(is_enough)
        };
        let (size, dimension) = (self.size, self.problem.dimension);
        let label = format!("contests with {size} planes on the {dimension}-cube");
        let sweep = job.sweep(&label, self, self.walks.div_ceil(WALKS_EACH));
        let _ =
            sweep.run(|index, job| Ok(self.contest(job, &mut generator(job.seed, index))), keep);

        let Winner { missed, blocks, planes } = best?;
        let twist = Twist::none(blocks.len());
        Some(Found::new(Grid::new(blocks, twist, false), Best { missed, planes }))
    }

    fn contest(&self, job: &Job, random: &mut Generator) -> Winner {
        let timely = (0..ENTRANTS).take_while(|&place| place == 0 || job.check_time().is_ok());
        let mut entrants: Vec<Entrant> = timely.map(|_| self.entrant(random)).collect();
        let mut patience = 4;
        while entrants.len() > 1 {
            entrants.sort_by_key(|entrant| entrant.best.missed);
            entrants.truncate(entrants.len() / 2);
            entrants.iter_mut().for_each(|entrant| self.deepen(entrant, patience, job, random));
            patience += patience / 2;
        }
        let mut winner = entrants.remove(0).untwisted();
        // The last steps are slow, and gain only a few edges.
        if winner.best.missed <= 2 * self.enough + 16 {
            self.deepen(&mut winner, 60, job, random);
            if winner.best.missed <= self.enough + 8 && winner.untie() {
                self.deepen(&mut winner, 60, job, random);
            }
        }
        let Entrant { grid, best: Best { missed, planes }, .. } = winner;
        Winner { missed, blocks: grid.blocks, planes }
    }

    fn entrant(&self, random: &mut Generator) -> Entrant {
        let (grid, mut style) = self.draw(random);
        // A single coordinate may have to outweigh most of a large block.
        style.range = style.range * 7 / 8 * 2;
        style.sparse = random.random_bool(0.75);
        let best = self.first_walk(&grid, &style, random);
        Entrant { grid, style, best }
    }

    /// Walks on from the best planes, of which it draws up to two anew, until `patience` walks in a row
    /// gain nothing.
    fn deepen(&self, entrant: &mut Entrant, patience: usize, job: &Job, random: &mut Generator) {
        let Entrant { grid, style, best } = entrant;
        let (count, mut idle) = (best.planes.len(), 0);
        while idle < patience && best.missed > self.enough && job.check_time().is_ok() {
            let style = Style {
                reach: (style.unit / pick([1, 2, 3, 6], random)).max(1),
                density: pick([0.4, 0.7, 1.0], random),
                roots: pick([0, 1, 2, 4], random),
                patience: pick([3, 8, 24, 200], random),
                memory: pick([5, 20, 60], random),
                moves: grid.bounded_moves(64 * count * count),
                ..*style
            };
            let mut planes = best.planes.clone();
            for _ in 0..pick([0, 0, 1, 2], random) {
                planes[random.random_range(0..count)] = style.start(grid, random);
            }
            let next = walk(grid, &style, self.problem.rule, planes, self.enough, random);
            idle = if next.missed < best.missed { 0 } else { idle + 1 };
            if next.missed <= best.missed {
                *best = next;
            }
        }
    }
}

impl Entrant {
    /// The same arrangement, with planes that move one by one, and in finer steps. Tripling a plane
    /// keeps its values odd.
    fn untwisted(self) -> Self {
        let Self { grid, style, best } = self;
        let images = best.planes.into_iter().flat_map(|plane| grid.images(plane));
        let planes = images.map(|plane| plane.iter().map(|entry| 3 * entry).collect()).collect();
        let twist = Twist::none(grid.blocks.len());
        Self {
            grid: Grid::new(grid.blocks, twist, style.central),
            style: Style { unit: 3 * style.unit, range: 3 * style.range, ..style },
            best: Best { missed: best.missed, planes },
        }
    }

    /// Frees one coordinate of the first block, and tells whether that could be done.
    fn untie(&mut self) -> bool {
        let blocks = [&[self.grid.blocks[0] - 1, 1], &self.grid.blocks[1..]].concat();
        let fits = blocks[0] > 0 && folded_edges(&blocks) <= FOLDED_EDGES;
        if fits {
            let twist = Twist::none(blocks.len());
            self.grid = Grid::new(blocks, twist, self.style.central);
            self.best.planes.iter_mut().for_each(|plane| plane.insert(1, plane[0]));
        }
        fits
    }
}
