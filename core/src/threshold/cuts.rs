//! The cuts of the cube: splits of its vertices, by a hyperplane, into two non-empty sides.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use super::{Method, census};
use crate::cube::Plane;
use crate::job::{Job, Timed};

/// The cuts of a cube.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Cuts {
    /// The number of cuts.
    pub cuts: u64,
    /// The number of classes of cuts under the cube's symmetries.
    pub classes: usize,
    /// For each number of edges, the number of cuts that slice exactly that many edges.
    pub sizes: BTreeMap<usize, u64>,
    /// One cut of each class, by ascending number of edges.
    pub representatives: Vec<CutClass>,
}

/// A class of cuts under the cube's symmetries.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct CutClass {
    /// The number of edges that each cut in the class slices.
    pub edges: usize,
    /// The number of cuts in the class.
    pub cuts: u64,
    /// A plane that makes one of the cuts in the class.
    pub plane: Plane,
}

/// One plane for each class under symmetry and complement. Unless the planes are `central`, one of
/// them misses the cube.
pub fn planes_by_class(n: usize, central: bool, method: Method, job: &Job) -> Timed<Vec<Plane>> {
    let mut planes = Vec::new();
    method.for_each_class(if central { n } else { n + 1 }, job, &mut |class| {
        if central {
            planes.push(class.central_plane());
        } else {
            planes.extend(class.planes());
        }
        Ok(())
    })?;
    Ok(planes)
}

/// Counts the cuts in the classes that [`planes_by_class`] gave.
pub fn tally_cuts(planes: &[Plane]) -> Cuts {
    let class = |plane: &Plane| {
        let orbit = census::orbit_size(plane.normal().len(), census::ties(plane.normal()));
        // The orbit of a central plane holds each cut from both sides.
        let cuts = if plane.offset() == 0 { orbit / 2 } else { orbit };
        CutClass { edges: plane.sliced(), cuts, plane: plane.clone() }
    };
    let representatives = planes.iter().map(class).filter(|c| c.edges > 0).sorted().collect_vec();
    let mut sizes = BTreeMap::new();
    for class in &representatives {
        *sizes.entry(class.edges).or_default() += class.cuts;
    }
    Cuts { cuts: sizes.values().sum(), classes: representatives.len(), sizes, representatives }
}
