//! Counting chambers by deletion and restriction.
//!
//! Adding a plane h to an arrangement adds one chamber for each chamber that the earlier planes
//! make on h. So a cone has 1 + Σₕ (chambers of its section by h, under the planes before h), where
//! a plane that repeats an earlier one is skipped. Sections lose a dimension and have few rays.

use fearless_simd::{Level, dispatch};

use super::{Cone, frame, packed};
use crate::job::{Job, Timed};

/// A section that at most this many planes cut is not divided by [`Part::inner`].
const UNDIVIDED: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub(super) level: Level,
    /// Cones go to [`packed`] while their values stay within this.
    pub(super) largest: i16,
}

impl Default for Counter {
    fn default() -> Self {
        Self { level: Level::new(), largest: frame::LARGEST }
    }
}

/// One of the `outer` × `inner` parts of the term that a plane has in a cone's sum. What a part
/// counts belongs to the checkpoint format.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part {
    pub plane: u32,
    pub index: u8,
    /// The terms of the section's sum are dealt out to so many parts.
    pub outer: u8,
    /// And each large one of those is dealt out again, to so many.
    pub inner: u8,
}

impl Part {
    pub fn all(plane: usize, outer: usize, inner: usize) -> impl Iterator<Item = Self> {
        let count = u8::try_from(outer * inner).expect("a term has few parts");
        let (plane, outer, inner) = (plane as u32, outer as u8, inner as u8);
        (0..count).map(move |index| Self { plane, index, outer, inner })
    }
}

impl Counter {
    pub fn chambers(self, cone: &Cone, job: &Job) -> Timed<u64> {
        let packed = dispatch!(self.level, simd => packed::chambers(simd, cone, self.largest));
        if let Some(chambers) = packed {
            return Ok(chambers);
        }
        job.check_time()?;
        Ok(1 + self.terms(cone, 0, 1, job)?)
    }

    /// A cone has one chamber more than all the parts of all its planes count.
    pub fn part(self, cone: &Cone, part: Part, job: &Job) -> Timed<u64> {
        let place = cone.place(part.plane as usize);
        let Some(cone) = place.and_then(|place| self.section(cone, place)) else { return Ok(0) };
        let [index, outer, inner] = [part.index, part.outer, part.inner].map(usize::from);
        if outer * inner == 1 {
            return self.chambers(&cone, job);
        }
        let mut chambers = u64::from(index == 0);
        for place in (index / inner..cone.planes.len()).step_by(outer) {
            job.check_time()?;
            let Some(section) = self.section(&cone, place) else { continue };
            // Several parts share this section, and exactly one of them counts what is not divided.
            let leads = cone.planes[place] as usize % inner == index % inner;
            if inner > 1 && section.planes.len() > UNDIVIDED {
                chambers += u64::from(leads) + self.terms(&section, index % inner, inner, job)?;
            } else if leads {
                chambers += self.chambers(&section, job)?;
            }
        }
        Ok(chambers)
    }

    /// The sum of every `step`-th term, from the plane at the place `first`.
    fn terms(self, cone: &Cone, first: usize, step: usize, job: &Job) -> Timed<u64> {
        let places = (first..cone.planes.len()).step_by(step);
        let sections = places.filter_map(|place| self.section(cone, place));
        sections.map(|section| self.chambers(&section, job)).sum()
    }

    pub fn section(self, cone: &Cone, place: usize) -> Option<Cone> {
        dispatch!(self.level, _ => cone.section(place))
    }
}

/// From the chambers in each face of a reflection group's fundamental cone, the number of orbits of
/// chambers for each stabiliser. Both are indexed by *ties*: bit i stands for mirror i.
///
/// A chamber meets the relative interior of a face if and only if that face's mirrors are symmetries
/// of it. So a face counts the orbits with at least its ties, and Möbius inversion does the rest.
pub(crate) fn with_exactly_these_ties(mut counts: Vec<u64>) -> Vec<u64> {
    for tie in (0..counts.len().ilog2()).map(|i| 1 << i) {
        for ties in (0..counts.len()).filter(|ties| ties & tie == 0) {
            let rest = counts[ties].checked_sub(counts[ties | tie]);
            counts[ties] = rest.expect("a face has all the chambers of its own faces");
        }
    }
    counts
}
