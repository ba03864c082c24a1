//! The questions that need every cut of the cube itself: all covers, and the most edges sliced.

use itertools::Itertools;
use serde::Serialize;

use super::catalogue::Catalogue;
use super::search::{Goal, Outcome, search};
use super::{LocalSearch, Problem, Refutation, USUAL_WALKS, axis_planes};
use crate::cube::{Bits, Plane};
use crate::error::{Error, Result};
use crate::job::{Job, Timed};
use crate::limits::{CERTIFIED_DIMENSION, LISTED_COVERS};

/// A class of covers under the cube's symmetries. Planes that make the same cut count as the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CoverClass {
    /// The planes of one cover of the class.
    pub planes: Vec<Plane>,
    /// The number of covers in the class.
    pub orbit: usize,
}

pub struct Listing {
    pub classes: Vec<CoverClass>,
    /// The proof that there is no other cover, unless it is too large to keep.
    pub refutation: Option<Refutation>,
}

pub struct MostSliced {
    pub planes: Vec<Plane>,
    /// The number of edges that they miss.
    pub missed: usize,
    /// Whether no planes miss fewer.
    pub is_best: bool,
    /// The proof of that, if it needs one and that is small enough to keep.
    pub refutation: Option<Refutation>,
}

impl Problem {
    /// Every cover by exactly `size` planes, each of which slices some edge.
    pub fn list(self, size: usize, job: &Job) -> Result<Listing> {
        match self.dimension {
            ..=CERTIFIED_DIMENSION => self.list_with::<3>(size, job),
            _ => self.list_with::<7>(size, job),
        }
    }

    fn list_with<const W: usize>(self, size: usize, job: &Job) -> Result<Listing> {
        let catalogue = Catalogue::<W>::new(self, job)?;
        let outcome = search(&catalogue, self.rule, size, Goal::List, u64::MAX, job)?;
        let Outcome::Refuted(tree) = outcome else {
            return Err(Error::Limit(format!(
                "the covers are past the limit of {LISTED_COVERS} classes"
            )));
        };
        job.check_whole()?;
        let planes = catalogue.planes(&tree.covers.iter().map(|class| &class.0[..]).collect_vec());
        let class = |(planes, &(_, orbit))| CoverClass { planes, orbit };
        let classes = planes.into_iter().zip(&tree.covers).map(class);
        let classes = classes.sorted_by(|a, b| (a.orbit, &a.planes).cmp(&(b.orbit, &b.planes)));
        Ok(Listing {
            classes: classes.collect(),
            refutation: Refutation::new(self, &catalogue, tree),
        })
    }

    /// The `size` planes that slice the most edges, or the best so far if time ends. The rule must be
    /// `at-least:1`.
    pub fn most_sliced(self, size: usize, job: &Job) -> MostSliced {
        let n = self.dimension;
        let planes = axis_planes(self).into_iter().take(size).collect();
        let missed = n.saturating_sub(size) << (n - 1);
        let mut best = MostSliced { planes, missed, is_best: false, refutation: None };
        if best.missed > 0 {
            // What is left to refute depends on these planes, so shards must agree on them.
            let walks = USUAL_WALKS >> (2 * CERTIFIED_DIMENSION.saturating_sub(n));
            let local = LocalSearch { problem: self, size, ties: None, enough: 0, walks };
            if let Some(found) =
                local.run(&job.undivided()).filter(|found| (found.missed as usize) < missed)
            {
                (best.planes, best.missed) = (found.planes, found.missed as usize);
            }
        }
        let search = match n {
            ..=CERTIFIED_DIMENSION => self.improve::<3>(size, &mut best, job),
            _ => self.improve::<7>(size, &mut best, job),
        };
        MostSliced { is_best: search.is_ok(), ..best }
    }

    fn improve<const W: usize>(self, size: usize, best: &mut MostSliced, job: &Job) -> Timed<()> {
        if best.missed == 0 {
            return Ok(());
        }
        let catalogue = Catalogue::<W>::new(self, job)?;
        while let Some(spared) = best.missed.checked_sub(1) {
            match search(&catalogue, self.rule, size, Goal::Sparing(spared), u64::MAX, job)? {
                Outcome::Found(cuts) => {
                    let each = cuts.iter().map(|&cut| catalogue.sliced[cut as usize]);
                    let sliced = each.fold(Bits::EMPTY, |all, edges| all | edges);
                    best.missed = catalogue.edge_count() - sliced.len() as usize;
                    best.planes = catalogue.planes(&[&cuts]).concat();
                }
                Outcome::Refuted(tree) => {
                    best.refutation = Refutation::new(self, &catalogue, tree);
                    break;
                }
                Outcome::GaveUp => unreachable!("the effort has no limit"),
            }
        }
        Ok(())
    }
}
