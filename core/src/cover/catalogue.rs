//! Every cut of one cube that a problem allows, numbered as certificates number them.

use std::ops::ControlFlow;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Problem;
use crate::cube::{Bits, Cut, Plane, Symmetry, edges, signed_permutations, spin_values};
use crate::job::{Job, Timed};
use crate::threshold::{Method, planes_by_class};

/// A set of edges has `W` words: three up to the 6-cube, and seven for the 7-cube.
pub(super) struct Catalogue<const W: usize> {
    pub dimension: usize,
    pub central: bool,
    /// One plane of each class, with no negative coefficient.
    pub classes: Vec<Plane>,
    pub group: &'static [Symmetry],
    /// Every cut, in ascending order. A cut's position here is its number.
    pub cuts: Vec<Cut>,
    /// The edges that each cut slices.
    pub sliced: Vec<Bits<W>>,
}

impl<const W: usize> Catalogue<W> {
    pub fn new(problem: Problem, job: &Job) -> Timed<Self> {
        let Problem { dimension, central, .. } = problem;
        let classes = match problem.coefficients {
            Some(most) => small_planes(dimension, central, most as i64, job)?,
            None => planes_by_class(dimension, central, Method::Cone, job)?,
        };
        let mut cuts = Vec::new();
        for plane in classes.iter().filter(|plane| plane.sliced() > 0) {
            job.check_time()?;
            let mut orbit = FxHashSet::default();
            for_each_image(plane, |cut, _| _ = orbit.insert(cut));
            cuts.extend(orbit);
        }
        cuts.sort_unstable();

        // The edges that a set of vertices slices are the sum, mod 2, of the edges at each vertex.
        let mut at_vertex = vec![Bits::EMPTY; 1 << dimension];
        for (edge, (u, v)) in edges(dimension).enumerate() {
            at_vertex[u].insert(edge);
            at_vertex[v].insert(edge);
        }
        let boundary = |cut: &Cut| cut.vertices().fold(Bits::EMPTY, |sum, v| sum ^ at_vertex[v]);
        let mut sliced = Vec::with_capacity(cuts.len());
        for batch in cuts.chunks(1 << 16) {
            job.check_time()?;
            sliced.extend(batch.iter().map(boundary));
        }
        Ok(Self { dimension, central, classes, group: Symmetry::group(dimension), cuts, sliced })
    }

    pub fn edge_count(&self) -> usize {
        self.dimension << (self.dimension - 1)
    }

    /// For each list of the numbers of cuts, planes that make them and that the problem allows.
    pub fn planes(&self, lists: &[&[u32]]) -> Vec<Vec<Plane>> {
        let numbers = || lists.iter().copied().flatten().map(|&number| number as usize);
        let mut planes: FxHashMap<_, _> = numbers().map(|at| (self.cuts[at], None)).collect();
        let sizes: FxHashSet<_> = numbers().map(|at| self.sliced[at].len() as usize).collect();
        for class in self.classes.iter().filter(|class| sizes.contains(&class.sliced())) {
            crate::interrupt::heed();
            for_each_image(class, |cut, normal| {
                if let Some(plane @ None) = planes.get_mut(&cut) {
                    *plane = Some(Plane::new(normal.iter().copied(), class.offset()));
                }
            });
        }
        let plane = |&number: &u32| {
            planes[&self.cuts[number as usize]].clone().expect("a cut is the image of a plane")
        };
        lists.iter().map(|list| list.iter().map(plane).sorted().collect()).collect()
    }

    /// The least image of a multiset of cuts under the cube's symmetries, and the number of its images.
    pub fn class_of(&self, numbers: &[u32]) -> (Vec<u32>, usize) {
        let cuts = numbers.iter().map(|&number| self.cuts[number as usize]).collect_vec();
        let image = |symmetry: &Symmetry| {
            let mut image = cuts.iter().map(|&cut| symmetry.apply(cut)).collect_vec();
            image.sort_unstable();
            image
        };
        let least = self.group.iter().map(image).min_set();
        let number = |cut| self.cuts.binary_search(cut).expect("an image is a cut") as u32;
        (least[0].iter().map(number).collect(), self.group.len() / least.len())
    }
}

/// Visits each image of a plane under the cube's symmetries, with its normal. A cut may come again.
fn for_each_image(plane: &Plane, mut visit: impl FnMut(Cut, &[i64])) {
    let _ = signed_permutations(plane.normal(), &mut |normal| {
        visit(Cut::of_values(&spin_values(normal, plane.offset())), normal);
        ControlFlow::<()>::Continue(())
    });
}

/// One plane of each class of cuts that coefficients from −`most` to `most` can make. With a sorted
/// normal, and no negative entry, the planes of a class all make the same cut.
fn small_planes(dimension: usize, central: bool, most: i64, job: &Job) -> Timed<Vec<Plane>> {
    let (mut planes, mut seen) = (Vec::new(), FxHashSet::default());
    let normals = (0..=most).combinations_with_replacement(dimension);
    for mut normal in normals.sorted_by_key(|normal| normal.iter().sum::<i64>()) {
        job.check_time()?;
        normal.reverse();
        let values = spin_values(&normal, 0);
        // All values have one parity, so a plane 1 beyond a value misses every vertex.
        let beyond = values.iter().filter(|&&value| value >= 0 && !central).map(|value| value + 1);
        let centre = (!values.contains(&0)).then_some(0);
        for offset in centre.into_iter().chain(beyond.sorted().dedup()) {
            if seen.insert(Cut::of_values(&spin_values(&normal, offset))) {
                planes.push(Plane::new(normal.iter().copied(), offset));
            }
        }
    }
    Ok(planes)
}
