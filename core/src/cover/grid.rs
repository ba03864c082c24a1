//! The cube as planes see it when they give equal coefficients to blocks of coordinates.
//!
//! Only each block's sum matters then, so the cube folds to a grid, whose edges stand for many. It
//! folds further if the arrangement has a symmetry.

use std::iter::successors;

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::BinomialCoefficient;
use rustc_hash::FxHashSet;

use crate::cube::Plane;
use crate::lp;

pub(super) struct Grid {
    /// The number of coordinates in each block.
    pub blocks: Vec<usize>,
    twist: Twist,
    /// The order of the twist. Each plane stands for this many planes: itself and its images.
    pub order: usize,
    pub orbits: Vec<Orbit>,
}

/// A symmetry that permutes blocks of equal size, and may negate them. It has an entry for each
/// block.
pub(super) struct Twist(pub Vec<Origin>);

/// The block whose coordinates take a block's place, and whether they are negated.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub source: usize,
    pub negated: bool,
}

/// Edges that the arrangement slices equally often.
pub(super) struct Orbit {
    /// An edge and its images under the powers of the twist.
    pub edges: Vec<Edge>,
    /// How many of the cube's edges the orbit stands for.
    pub copies: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Edge {
    /// The number of ones in each block at its lower end.
    pub start: Vec<usize>,
    /// The block that gains a one.
    pub axis: usize,
}

impl Twist {
    pub fn none(blocks: usize) -> Self {
        Self((0..blocks).map(|source| Origin { source, negated: false }).collect())
    }

    /// The plane that slices an edge if and only if `plane` slices the edge's image.
    fn pull(&self, plane: &[i16]) -> Vec<i16> {
        let mut image = plane.to_vec();
        for (&Origin { source, negated }, &entry) in self.0.iter().zip(plane) {
            image[source] = if negated { -entry } else { entry };
        }
        image
    }

    /// The least power that fixes every plane. A central plane is its own negative.
    pub fn order(&self, central: bool) -> usize {
        let plane = (1..=self.0.len() as i16).collect_vec();
        let powers = successors(Some(self.pull(&plane)), |image| Some(self.pull(image)));
        let negative = plane.iter().map(|entry| -entry).collect_vec();
        1 + powers.take_while(|image| *image != plane && !(central && *image == negative)).count()
    }

    /// The image of an edge. Negating a block swaps its ones and zeros, and so swaps the ends of an
    /// edge along that block.
    fn apply(&self, blocks: &[usize], edge: &Edge) -> Edge {
        let ones = |&Origin { source, negated }: &Origin| match negated {
            true => blocks[source] - edge.start[source] - usize::from(source == edge.axis),
            false => edge.start[source],
        };
        let axis =
            self.0.iter().position(|origin| origin.source == edge.axis).expect("a permutation");
        Edge { start: self.0.iter().map(ones).collect(), axis }
    }
}

/// The number of edges of the grid with these blocks, before symmetries identify any of them.
pub fn folded_edges(blocks: &[usize]) -> usize {
    let points: usize = blocks.iter().map(|size| size + 1).product();
    blocks.iter().map(|size| points / (size + 1) * size).sum()
}

impl Grid {
    pub fn new(blocks: Vec<usize>, twist: Twist, central: bool) -> Self {
        let order = twist.order(central);
        let mut orbits = Vec::new();
        let mut seen = FxHashSet::default();
        let negate = |source| Origin { source, negated: true };
        let opposite = Twist((0..blocks.len()).map(negate).collect());
        for start in blocks.iter().map(|&size| 0..=size).multi_cartesian_product() {
            let ways = |(&size, &ones)| usize::binomial_coefficient(size, ones);
            let vertices: usize = blocks.iter().zip(&start).map(ways).product();
            for axis in (0..blocks.len()).filter(|&axis| start[axis] < blocks[axis]) {
                let edge = Edge { start: start.clone(), axis };
                let before = seen.len();
                if seen.contains(&edge) {
                    continue;
                }
                let images = successors(Some(edge), |edge| Some(twist.apply(&blocks, edge)));
                let edges = images.take(order).collect_vec();
                seen.extend(edges.iter().cloned());
                // Central planes treat opposite edges alike.
                if central {
                    seen.extend(edges.iter().map(|edge| opposite.apply(&blocks, edge)));
                }
                let copies = vertices * (blocks[axis] - start[axis]) * (seen.len() - before);
                orbits.push(Orbit { edges, copies: copies as u32 });
            }
        }
        Self { blocks, twist, order, orbits }
    }

    /// The sum of a block's coordinates on {−1,1}ⁿ.
    pub fn sum(&self, block: usize, ones: usize) -> i16 {
        2 * ones as i16 - self.blocks[block] as i16
    }

    /// The planes of the cube that a plane of the grid stands for. A plane of the grid is a
    /// coefficient for each block and then a constant.
    pub fn unfold(&self, plane: Vec<i16>) -> impl Iterator<Item = Plane> {
        self.images(plane).map(|plane| self.smallest(&plane))
    }

    /// A plane of the grid, and its images under the twist.
    pub fn images(&self, plane: Vec<i16>) -> impl Iterator<Item = Vec<i16>> {
        successors(Some(plane), |plane| Some(self.twist.pull(plane))).take(self.order)
    }

    /// These moves, or as many as keep a walk on this grid under a second.
    pub fn bounded_moves(&self, moves: usize) -> usize {
        moves.min(50_000_000 / (self.order * self.orbits.len()).max(256))
    }

    /// The same cut with small coefficients. A central plane stays central.
    fn smallest(&self, plane: &[i16]) -> Plane {
        let mut plane = plane.iter().map(|&entry| i64::from(entry)).collect_vec();
        plane.pop_if(|constant| *constant == 0);
        let sums = |block: usize| (0..=self.blocks[block]).map(move |ones| self.sum(block, ones));
        let row = |point: Vec<i16>| {
            let point = point.into_iter().chain([1]).take(plane.len()).map(i64::from).collect_vec();
            let side = lp::dot(&point, &plane).signum();
            point.into_iter().map(|x| x * side).collect()
        };
        let rows =
            (0..self.blocks.len()).map(sums).multi_cartesian_product().map(row).collect_vec();
        let small = lp::shrink(&rows, plane);
        let normal = self.blocks.iter().zip(&small).flat_map(|(&size, &entry)| vec![entry; size]);
        Plane::new(normal, small.get(self.blocks.len()).copied().unwrap_or(0))
    }
}
