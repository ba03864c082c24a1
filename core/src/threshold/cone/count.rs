//! Counting chambers by deletion and restriction.
//!
//! Adding a plane h to an arrangement adds one chamber for each chamber that the earlier planes
//! make on h. So a cone has 1 + Σₕ (chambers of its section by h, under the planes before h), where
//! a plane that repeats an earlier one is skipped. Sections lose a dimension and have few rays.
//!
//! Two planes *cross* if they meet inside the cone. Planes that cross in a section cross in the
//! cone, so each level inherits a graph of the pairs worth testing. And if no two of its k planes
//! cross, a section has k + 1 chambers and is never entered.

use fearless_simd::{Level, Simd, dispatch};
use itertools::Itertools;

use super::packed;
use super::rays::{Arrangement, PlaneSet, Ray, cutting_and_non_zero};
use crate::cube::Bits;
use crate::job::{Job, Timed};

/// For each set of ties, the number of classes of `size` weights that have exactly those ties.
pub(in crate::threshold) fn count_by_ties(size: usize, job: &Job) -> Timed<Vec<u64>> {
    dispatch!(Level::new(), simd => Counter::new(simd, size, packed::LARGEST, job).by_ties())
}

/// A face of the cone, or a part of the sum for its section by one plane. Each shard lists all
/// tasks, so the fields are narrow.
#[derive(Clone, Copy)]
struct Task {
    ties: u16,
    /// The plane of the section, and the number of the part.
    section: Option<(u16, u8)>,
}

/// A face of this dimension or more is divided into tasks. A smaller face is one task.
const DIVIDED: usize = 8;

pub(super) struct Counter<'a, S> {
    simd: S,
    planes: Arrangement,
    /// Cones go to [`packed`] while their values stay within this.
    largest: i16,
    /// A graph in which all planes may cross.
    everything: Vec<PlaneSet>,
    job: &'a Job<'a>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, size: usize, largest: i16, job: &'a Job) -> Self {
        let planes = Arrangement::new(size);
        Self { simd, everything: vec![planes.all; planes.normals.len()], planes, largest, job }
    }

    /// A chamber meets the relative interior of a face of the cone if and only if its function has
    /// that face's ties as symmetries. So a face counts the classes with at least its ties, and
    /// Möbius inversion gives the classes with exactly those ties.
    pub fn by_ties(&self) -> Timed<Vec<u64>> {
        let size = self.planes.size;
        let mut tasks = (0..1 << size).map(|ties| Task { ties, section: None }).collect_vec();
        // Neighbours in this order cost about the same, and go to different shards.
        for dimension in (DIVIDED..=size).rev() {
            let tie_count = (size - dimension) as u32;
            let faces = (0..1_u16 << size).filter(|ties| ties.count_ones() == tie_count);
            for (plane, ties) in (0..self.planes.normals.len()).cartesian_product(faces) {
                let [outer, inner] = self.parts(dimension, plane);
                let task = |part| Task { ties, section: Some((plane as u16, part as u8)) };
                tasks.extend((0..outer * inner).map(task));
            }
        }
        let mut counts = vec![0_u64; 1 << size];
        self.job.sweep("sections of the cone", &size, tasks.len()).run_all(
            |task, job| self.count(tasks[task], job),
            |task, chambers| counts[usize::from(tasks[task].ties)] += chambers,
        )?;
        for tie in (0..size).map(|i| 1 << i) {
            for ties in (0..1 << size).filter(|ties| ties & tie == 0) {
                counts[ties] -= counts[ties | tie];
            }
        }
        Ok(counts)
    }

    /// How many parts the sum for a section is divided into, and how many the sums for its own
    /// large sections are. Late planes have more planes before them, and so larger sums. The
    /// product of the two numbers is below 256.
    fn parts(&self, dimension: usize, plane: usize) -> [usize; 2] {
        let most = [0, 12, 24, 48][dimension - DIVIDED];
        let planes = self.planes.normals.len();
        let inner = if dimension > 9 && 10 * plane > 7 * planes { 5 } else { 1 };
        [1 + most * plane.pow(3) / planes.pow(3), inner]
    }

    fn count(&self, task: Task, job: &Job) -> Timed<u64> {
        let ties = usize::from(task.ties);
        let face = self.planes.face(self.simd, ties);
        let dimension = face.len();
        let (live, non_zero) = cutting_and_non_zero(&face);
        // A face inside a plane holds no function. A plane with x₁ = 1 that is nowhere negative
        // vanishes on generators of even length only, and 1, −1, 1, −1, … on all of those.
        let even_only = (0..self.planes.size).step_by(2).all(|last| ties >> last & 1 == 1);
        if even_only || non_zero != self.planes.all {
            return Ok(0);
        }
        let Some((plane, part)) = task.section else {
            // The sections of a divided face are other tasks, which leaves the 1 of the sum.
            let whole = || self.chambers(&face, dimension, live, &self.everything, job);
            return if dimension < DIVIDED { whole() } else { Ok(1) };
        };
        let (plane, part) = (usize::from(plane), usize::from(part));
        let Some((cone, live)) = self.step(&face, dimension, live, plane) else { return Ok(0) };
        let [outer, inner] = self.parts(dimension, plane);
        let mut chambers = u64::from(part == 0);
        for plane in live.iter().skip(part / inner).step_by(outer) {
            let Some((cone, live)) = self.step(&cone, dimension - 1, live, plane) else { continue };
            // Several parts share this section, and exactly one of them counts what is not divided.
            let leads = plane % inner == part % inner;
            if inner == 1 || live.len() as usize <= packed::PLANES {
                if leads {
                    chambers += self.chambers(&cone, dimension - 2, live, &self.everything, job)?;
                }
                continue;
            }
            chambers += u64::from(leads);
            for plane in live.iter().skip(part % inner).step_by(inner) {
                if let Some((cone, live)) = self.step(&cone, dimension - 2, live, plane) {
                    chambers += self.chambers(&cone, dimension - 3, live, &self.everything, job)?;
                }
            }
        }
        Ok(chambers)
    }

    /// The section by `plane`, unless the plane is not live or repeats an earlier live plane.
    fn step(
        &self,
        cone: &[Ray],
        dimension: usize,
        live: PlaneSet,
        plane: usize,
    ) -> Option<(Vec<Ray>, PlaneSet)> {
        let earlier = live.has(plane).then(|| live.iter().take_while(|&other| other < plane))?;
        self.simd.vectorize(
            #[inline(always)]
            || self.section(cone, dimension, plane, earlier.collect()),
        )
    }

    /// The section by `plane`, and the `candidates` that cut the section. The result is `None` if a
    /// candidate repeats `plane` inside the cone.
    #[inline(always)]
    fn section(
        &self,
        cone: &[Ray],
        dimension: usize,
        plane: usize,
        candidates: PlaneSet,
    ) -> Option<(Vec<Ray>, PlaneSet)> {
        let section = self.planes.section(self.simd, cone, dimension, plane, candidates);
        let (cutting, non_zero) = cutting_and_non_zero(&section);
        (candidates & !non_zero).is_empty().then_some((section, candidates & cutting))
    }

    /// The chambers that the `live` planes, which all cut the cone, make in it. `may_cross[h]`
    /// holds every earlier live plane that crosses or repeats h.
    fn chambers(
        &self,
        cone: &[Ray],
        dimension: usize,
        live: PlaneSet,
        may_cross: &[PlaneSet],
        job: &Job,
    ) -> Timed<u64> {
        let simd = self.simd;
        let planes = &self.planes;
        if live.len() as usize <= packed::PLANES
            && let Some(chambers) =
                packed::chambers(simd, planes, cone, dimension, live, may_cross, self.largest)
        {
            return Ok(chambers);
        }
        job.check_time()?;

        let mut crosses = vec![Bits::EMPTY; may_cross.len()];
        let mut chambers = 1;
        let mut sections = Vec::new();
        let mut earlier = Bits::EMPTY;
        simd.vectorize(
            #[inline(always)]
            || {
                for plane in live.iter() {
                    let candidates = may_cross[plane] & earlier;
                    if candidates.is_empty() {
                        chambers += 1;
                    } else {
                        let Some((section, cutting)) =
                            self.section(cone, dimension, plane, candidates)
                        else {
                            continue;
                        };
                        if cutting.iter().all(|other| (crosses[other] & cutting).is_empty()) {
                            chambers += 1 + u64::from(cutting.len());
                        } else {
                            sections.push((section, cutting));
                        }
                        crosses[plane] = cutting;
                    }
                    earlier.insert(plane);
                }
            },
        );
        let inside = sections
            .iter()
            .map(|(section, live)| self.chambers(section, dimension - 1, *live, &crosses, job));
        Ok(chambers + inside.sum::<Timed<u64>>()?)
    }
}
