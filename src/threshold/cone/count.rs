//! Counting chambers by deletion and restriction.
//!
//! Adding a plane h to an arrangement adds one chamber for each chamber that the earlier planes
//! make on h. So a cone has 1 + Σₕ (chambers of its section by h, under the planes before h), where
//! a plane that repeats an earlier one is skipped. Sections lose a dimension and have few rays.
//!
//! Two planes *cross* if they meet inside the cone. Planes that cross in a section cross in the
//! cone, so each level inherits a graph of the pairs worth testing. And if no two of its k planes
//! cross, a section has k + 1 chambers and is never entered.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::packed;
use super::rays::{Arrangement, PlaneSet, Ray, cutting_and_non_zero};
use crate::cube::Bits;
use crate::job::{Job, Timed};

/// For each set of ties, the number of classes of `size` weights that have exactly those.
pub(in crate::threshold) fn count_by_ties(size: usize, job: &Job) -> Timed<Vec<u64>> {
    dispatch!(Level::new(), simd => Counter::new(simd, size, packed::LARGEST, job).by_ties())
}

pub(super) struct Counter<'a, S> {
    simd: S,
    planes: Arrangement,
    /// Cones go to [`packed`] while their values stay within this.
    largest: i16,
    job: &'a Job<'a>,
}

impl<'a, S: Simd> Counter<'a, S> {
    pub fn new(simd: S, size: usize, largest: i16, job: &'a Job) -> Self {
        Self { simd, planes: Arrangement::new(size), largest, job }
    }

    /// A chamber meets the inside of a face of the cone iff its function has that face's ties as
    /// symmetries. So faces count the classes with at least some ties, and Möbius inversion does
    /// the rest.
    pub fn by_ties(&self) -> Timed<Vec<u64>> {
        let (size, done) = (self.planes.size, AtomicUsize::new(0));
        let all = self.planes.all;
        let everything = vec![all; self.planes.normals.len()];
        let face = |ties: usize| {
            let cone = self.planes.face(self.simd, ties);
            let (live, non_zero) = cutting_and_non_zero(&cone);
            // A face inside a plane holds no function. A plane with x₁ = 1 that is nowhere negative
            // vanishes on generators of even length only, and 1, −1, 1, −1, … on all of those.
            let even_only = (0..size).step_by(2).all(|last| ties >> last & 1 == 1);
            let chambers = if even_only || non_zero != all {
                0
            } else {
                self.chambers(&cone, cone.len(), live, &everything)?
            };
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            self.job.report(|| format!("{done} of {} faces counted", 1 << size));
            Ok(chambers)
        };
        let mut counts: Vec<u64> =
            (0..1_usize << size).into_par_iter().with_max_len(1).map(face).collect::<Timed<_>>()?;
        for tie in (0..size).map(|i| 1 << i) {
            for ties in (0..1 << size).filter(|ties| ties & tie == 0) {
                counts[ties] -= counts[ties | tie];
            }
        }
        Ok(counts)
    }

    /// The chambers that the `live` planes, which all cut the cone, make in it. `may_cross[h]`
    /// holds every earlier live plane that crosses or repeats h.
    fn chambers(
        &self,
        cone: &[Ray],
        dimension: usize,
        live: PlaneSet,
        may_cross: &[PlaneSet],
    ) -> Timed<u64> {
        let (simd, planes) = (self.simd, &self.planes);
        if live.len() as usize <= packed::PLANES
            && let Some(chambers) =
                packed::chambers(simd, planes, cone, dimension, live, may_cross, self.largest)
        {
            return Ok(chambers);
        }
        self.job.check_time()?;

        let mut crosses = vec![Bits::EMPTY; may_cross.len()];
        let (mut chambers, mut sections, mut earlier) = (1, Vec::new(), Bits::EMPTY);
        simd.vectorize(
            #[inline(always)]
            || {
                for plane in live.iter() {
                    let candidates = may_cross[plane] & earlier;
                    if candidates.is_empty() {
                        chambers += 1;
                    } else {
                        let section = planes.section(simd, cone, dimension, plane, candidates);
                        let (cutting, non_zero) = cutting_and_non_zero(&section);
                        if !(candidates & !non_zero).is_empty() {
                            continue;
                        }
                        let cutting = candidates & cutting;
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
        let inside = (sections.par_iter().with_max_len(1))
            .map(|(section, live)| self.chambers(section, dimension - 1, *live, &crosses));
        Ok(chambers + inside.sum::<Timed<u64>>()?)
    }
}
