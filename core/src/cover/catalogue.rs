//! Every cut of one cube, numbered as certificates number them.

use itertools::Itertools;

use crate::cube::{Bits, Cut, Plane, Symmetry, edges};
use crate::job::{Job, Timed};
use crate::threshold::{Method, central_plane, planes_by_class, separate};

/// A set of edges: the 6-cube has 192.
pub(super) type Edges = Bits<3>;

pub(super) struct Catalogue {
    pub dimension: usize,
    pub central: bool,
    /// One plane of each class.
    pub classes: Vec<Plane>,
    pub group: &'static [Symmetry],
    /// Every cut, in ascending order. A cut's position here is its number.
    pub cuts: Vec<Cut>,
    /// The edges that each cut slices.
    pub sliced: Vec<Edges>,
}

impl Catalogue {
    pub fn new(dimension: usize, central: bool, job: &Job) -> Timed<Self> {
        let classes = planes_by_class(dimension, central, Method::Cone, job)?;
        let group = Symmetry::group(dimension);
        let mut cuts = Vec::new();
        for plane in classes.iter().filter(|plane| plane.sliced() > 0) {
            job.check_time()?;
            let cut = Cut::from_sides(&plane.sides());
            cuts.extend(group.iter().map(|symmetry| symmetry.apply(cut)).sorted_unstable().dedup());
        }
        cuts.sort_unstable();

        // The edges that a set of vertices slices are the sum, mod 2, of the edges at each vertex.
        let mut at_vertex = vec![Edges::EMPTY; 1 << dimension];
        for (edge, (u, v)) in edges(dimension).enumerate() {
            at_vertex[u].insert(edge);
            at_vertex[v].insert(edge);
        }
        let boundary = |cut: &Cut| cut.vertices().fold(Edges::EMPTY, |sum, v| sum ^ at_vertex[v]);
        let mut sliced = Vec::with_capacity(cuts.len());
        for batch in cuts.chunks(1 << 16) {
            job.check_time()?;
            sliced.extend(batch.iter().map(boundary));
        }
        Ok(Self { dimension, central, classes, group, cuts, sliced })
    }

    pub fn edge_count(&self) -> usize {
        self.dimension << (self.dimension - 1)
    }

    /// Integer planes that make the cuts with these numbers.
    pub fn planes(&self, numbers: &[u32]) -> Vec<Plane> {
        let plane = |&number: &u32| {
            let mut sides = vec![false; 1 << self.dimension];
            self.cuts[number as usize].vertices().for_each(|vertex| sides[vertex] = true);
            let plane = separate(&sides).expect("a cut is the image of a plane");
            if self.central { central_plane(&plane) } else { plane }
        };
        numbers.iter().map(plane).sorted().collect()
    }
}
