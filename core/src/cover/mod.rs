//! Covers: hyperplanes that between them slice every edge of the cube as a rule demands.
//!
//! Upper bounds come from `witness`. Lower bounds come from the complete `search`, tried for one
//! number of planes after another, so that a time limit leaves the best bounds reached.

mod catalogue;
mod census;
mod contest;
mod demand;
mod grid;
mod local;
mod rule;
mod search;
mod tally;
#[cfg(test)]
mod tests;
mod tree;
mod walk;
mod weights;
mod witness;

use serde::Serialize;

pub use census::{CoverClass, Listing, MostSliced};
pub use grid::folded_edges;
pub use local::{LocalSearch, USUAL_WALKS};
pub use rule::Rule;
pub use tally::Tally;

use crate::cube::Plane;
use crate::job::{Job, Timed};
use crate::limits::{CERTIFIED_DIMENSION, SEVEN_CUBE_COEFFICIENT, TREE_NODES};
use crate::threshold::{ListedClass, closed_list};
use catalogue::Catalogue;
use search::{Goal, Outcome};
use tree::Tree;
pub use witness::axis_planes;

/// Covers of up to this many planes are refuted on a 5-cube in seconds, under any rule.
const FEW: usize = 6;
/// The first search for a witness gets one in this many of the walks.
const GLANCE: usize = 16;

/// Which cube, which planes and which rule.
#[derive(Clone, Copy, Serialize)]
pub struct Problem {
    pub dimension: usize,
    pub central: bool,
    pub rule: Rule,
    /// The planes are those with integer coefficients of at most this size, and any constant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coefficients: Option<usize>,
}

/// What is known of the least number of planes.
pub struct Bounds {
    /// No cover is smaller than this.
    pub lower: usize,
    /// The proof of the lower bound, unless the proof is too large to keep.
    pub refutation: Option<Refutation>,
    /// The smallest cover found.
    pub planes: Vec<Plane>,
}

/// The evidence that no cover of some size exists, on the cube or on a face of it.
#[derive(Serialize)]
pub struct Refutation {
    dimension: usize,
    /// The checker lists the planes with small coefficients for itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<Vec<ListedClass>>,
    #[serde(serialize_with = "Tree::nodes")]
    nodes: Tree,
}

impl Refutation {
    /// The result is `None` if the tree was too large to keep.
    fn new<const W: usize>(stage: Problem, catalogue: &Catalogue<W>, nodes: Tree) -> Option<Self> {
        let listed = || closed_list(&catalogue.classes, stage.central);
        let classes = || stage.coefficients.is_none().then(listed);
        (nodes.size <= TREE_NODES).then(|| Self {
            dimension: stage.dimension,
            classes: classes(),
            nodes,
        })
    }
}

impl Problem {
    /// With planes of any coefficients.
    pub fn new(dimension: usize, central: bool, rule: Rule) -> Self {
        Self { dimension, central, rule, coefficients: None }
    }

    /// The largest cube whose cuts can be listed, if they are as this problem's planes make them.
    pub fn largest_searched(self) -> usize {
        let are_few = self.coefficients.is_some_and(|most| most <= SEVEN_CUBE_COEFFICIENT);
        CERTIFIED_DIMENSION + usize::from(are_few)
    }

    fn allows(self, plane: &Plane) -> bool {
        let is_small = |most: usize| plane.normal().iter().all(|a| a.unsigned_abs() <= most as u64);
        self.coefficients.is_none_or(is_small)
    }

    /// Narrows the bounds until they meet, they decide whether `target` planes suffice, or time ends.
    /// Local search gets up to `walks` walks for each size.
    pub fn solve(self, target: Option<usize>, walks: usize, job: &Job) -> Bounds {
        let bounds = Bounds { lower: 0, refutation: None, planes: axis_planes(self) };
        let mut solver = Solver { problem: self, target, walks, bounds, job };
        // Running out of time leaves valid bounds, which is all that the caller reads.
        let _ = solver.run();
        solver.bounds
    }

    /// The problems to search. A cover of the cube is an affine cover of each face, and the 5-face
    /// has 160 times fewer cuts than the 6-face.
    fn stages(self) -> Vec<Self> {
        let face = |dimension| Self { dimension, central: false, ..self };
        let certified = CERTIFIED_DIMENSION;
        if self.dimension < certified || (self.dimension == certified && self.central) {
            return vec![self];
        }
        let mut stages = vec![face(certified - 1), face(certified)];
        if self.dimension.min(self.largest_searched()) > certified {
            stages.push(if self.dimension == certified + 1 { self } else { face(certified + 1) });
        }
        stages
    }
}

struct Solver<'a> {
    problem: Problem,
    target: Option<usize>,
    walks: usize,
    bounds: Bounds,
    job: &'a Job<'a>,
}

impl Solver<'_> {
    fn settled(&self) -> bool {
        let (lower, upper) = (self.bounds.lower, self.bounds.planes.len());
        self.target.map_or(upper <= lower, |target| upper <= target || lower > target)
    }

    fn run(&mut self) -> Timed<()> {
        // A quick refutation can save the search for a witness, and a witness a long refutation.
        let stages = self.problem.stages();
        self.raise(stages[0], usize::MAX, search::QUICK)?;
        let sizes = self.improve(stages[0], self.walks.div_ceil(GLANCE))?;
        self.raise(stages[0], sizes[stages[0].dimension].min(FEW + 1), u64::MAX)?;
        let sizes = self.improve(stages[0], self.walks)?;
        stages.into_iter().try_for_each(|stage| self.raise(stage, sizes[stage.dimension], u64::MAX))
    }

    /// Seeks a smaller cover, and returns the size reached in each dimension. The lower bound,
    /// which was proved on `stage`, holds in that stage's dimension and above.
    fn improve(&mut self, stage: Problem, walks: usize) -> Timed<Vec<usize>> {
        let n = self.problem.dimension;
        let lower = self.bounds.lower;
        if self.settled() {
            return Ok(vec![0; n + 1]);
        }
        let goal = |dimension: usize| match self.target {
            Some(target) if dimension == n => target,
            _ if dimension >= stage.dimension => lower,
            _ => 0,
        };
        // The sizes to refute depend on the witness, so shards must agree on it.
        witness::improve(self.problem, &mut self.bounds.planes, goal, walks, &self.job.undivided())
    }

    /// Raises the lower bound until `stage` has a cover of that size, or until a search exceeds
    /// `effort`. The stage is already known to have a cover of size `known`.
    fn raise(&mut self, stage: Problem, known: usize, effort: u64) -> Timed<()> {
        match stage.dimension {
            ..=CERTIFIED_DIMENSION => self.raise_with::<3>(stage, known, effort),
            _ => self.raise_with::<7>(stage, known, effort),
        }
    }

    fn raise_with<const W: usize>(
        &mut self,
        stage: Problem,
        known: usize,
        effort: u64,
    ) -> Timed<()> {
        let open = |solver: &Self| !solver.settled() && solver.bounds.lower < known;
        if !open(self) {
            return Ok(());
        }
        let catalogue = Catalogue::<W>::new(stage, self.job)?;
        while open(self) {
            let size = self.bounds.lower;
            if size > 0 && stage.central && !stage.rule.allows_central(stage.dimension, size) {
                // The checker knows this lemma, so the refutation of one plane fewer still serves.
                self.bounds.lower += 1;
                continue;
            }
            match search::search(&catalogue, stage.rule, size, Goal::Cover, effort, self.job)? {
                Outcome::Refuted(tree) => {
                    self.bounds.refutation = Refutation::new(stage, &catalogue, tree);
                    self.bounds.lower += 1;
                }
                Outcome::Found(cuts) if stage.dimension == self.problem.dimension => {
                    self.bounds.planes = catalogue.planes(&[&cuts]).concat();
                }
                Outcome::Found(_) | Outcome::GaveUp => break,
            }
        }
        Ok(())
    }
}
