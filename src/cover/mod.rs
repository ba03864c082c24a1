//! Covers: hyperplanes that between them slice every edge of the cube as a rule demands.
//!
//! Upper bounds come from [`witness`]. Lower bounds come from the complete [`search`], tried for one
//! number of planes after another, so that a time limit leaves the best bounds reached.

mod catalogue;
mod demand;
mod local;
mod rule;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod witness;

use serde::ser::{Serialize, SerializeStruct, Serializer};

pub use rule::Rule;

use crate::cube::Plane;
use crate::job::{Job, Timed};
use crate::limits::CERTIFIED_DIMENSION;
use crate::threshold::closed_list;
use catalogue::Catalogue;
use search::Outcome;
use tree::Tree;

/// Which cube, which planes and which rule.
#[derive(Clone, Copy)]
pub(crate) struct Problem {
    pub dimension: usize,
    pub central: bool,
    pub rule: Rule,
}

/// What is known of the least number of planes.
pub(crate) struct Bounds {
    /// No cover is smaller than this.
    pub lower: usize,
    /// The proof of that, unless it is too large to keep.
    pub refutation: Option<Refutation>,
    /// The smallest cover found.
    pub planes: Vec<Plane>,
}

/// The evidence that no cover of some size exists, on the cube or on a face of it.
pub(crate) struct Refutation {
    stage: Problem,
    classes: Vec<Plane>,
    nodes: Tree,
}

impl Serialize for Refutation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Refutation", 3)?;
        fields.serialize_field("dimension", &self.stage.dimension)?;
        fields.serialize_field("classes", &closed_list(&self.classes, self.stage.central))?;
        fields.serialize_field("nodes", &self.nodes)?;
        fields.end()
    }
}

impl Problem {
    /// Narrows the bounds until they meet, they decide whether `target` planes suffice, or time ends.
    pub fn solve(self, target: Option<usize>, job: &Job) -> Bounds {
        let bounds = Bounds { lower: 0, refutation: None, planes: witness::axis_planes(self) };
        let mut solver = Solver { problem: self, target, bounds, job };
        // Running out of time leaves valid bounds, which is all that the caller reads.
        let _ = solver.run();
        solver.bounds
    }

    /// The problems to search. A cover of the cube is an affine cover of each face, and the 5-face
    /// has 160 times fewer cuts than the 6-face.
    fn stages(self) -> Vec<Self> {
        let face = |dimension| Self { dimension, central: false, ..self };
        match self.dimension {
            n if n < CERTIFIED_DIMENSION || (n == CERTIFIED_DIMENSION && self.central) => {
                vec![self]
            }
            _ => vec![face(CERTIFIED_DIMENSION - 1), face(CERTIFIED_DIMENSION)],
        }
    }
}

struct Solver<'a> {
    problem: Problem,
    target: Option<usize>,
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
        if self.settled() {
            return Ok(());
        }
        let goal = self.target.unwrap_or(self.bounds.lower);
        let sizes = witness::improve(self.problem, &mut self.bounds.planes, goal, self.job)?;
        stages.into_iter().try_for_each(|stage| self.raise(stage, sizes[stage.dimension], u64::MAX))
    }

    /// Raises the lower bound until `stage` has a cover, as it does of size `known`, or until a
    /// search passes `effort`.
    fn raise(&mut self, stage: Problem, known: usize, effort: u64) -> Timed<()> {
        let open = |solver: &Self| !solver.settled() && solver.bounds.lower < known;
        if !open(self) {
            return Ok(());
        }
        let catalogue = Catalogue::new(stage.dimension, stage.central, self.job)?;
        while open(self) {
            let (size, upper) = (self.bounds.lower, self.bounds.planes.len());
            if size > 0 && stage.central && !stage.rule.allows_central(stage.dimension, size) {
                // The checker knows this lemma, so the refutation of one plane fewer still serves.
                self.bounds.lower += 1;
                continue;
            }
            let label = format!("from {size} to {upper} planes; trying {size}");
            match search::search(&catalogue, stage.rule, size, effort, &label, self.job)? {
                Outcome::Refuted(tree) => {
                    let classes = catalogue.classes.clone();
                    self.bounds.refutation = tree.map(|nodes| Refutation { stage, classes, nodes });
                    self.bounds.lower += 1;
                }
                Outcome::Found(cuts) if stage.dimension == self.problem.dimension => {
                    self.bounds.planes = catalogue.planes(&cuts);
                }
                Outcome::Found(_) | Outcome::GaveUp => break,
            }
        }
        Ok(())
    }
}
