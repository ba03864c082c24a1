//! Counting one chamber of each orbit under reflections, in a fundamental cone and on its faces.
//!
//! If the mirrors are fewer than the dimensions, some of the arrangement's own planes complete them,
//! and cut the fundamental domain into simplicial cones that share no chamber.
//!
//! Otherwise negation, followed by a member of the group, maps the cone to itself. Unless that is the
//! identity, it pairs off most faces, and swaps two halves of each other face. This halves the work.

#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use itertools::Itertools;
use malachite::{Integer, Natural};
use serde::Serialize;

use super::cone::{Cone, Counter, LARGEST_MINOR, Part, with_exactly_these_ties};
use super::field::{Field, basis, dual_basis};
use super::reflections::{Reflections, positive};
use super::{minors_are_within, most_chambers};
use crate::exact::{Big, gcd, integers};
use crate::job::{Job, Timed};

/// There is a face for each set of walls, and the fast kernel has room for one wall more.
const LARGEST_RANK: usize = 15;
/// A smaller group saves less than cones cost.
const LEAST_ORDER: u128 = 24;
/// A face is divided into tasks if it could have more chambers than this, and has few ties.
const DIVIDED: u128 = 1 << 20;
const DIVIDED_TIES: u32 = 3;
/// The most parts of one plane's term.
const PARTS: usize = 96;

pub(super) struct Orbits {
    group: Reflections,
    /// For each ray of the first cone, the values of all planes.
    rays: Vec<Vec<i64>>,
    /// The ray that negation pairs with each ray.
    opposite: Vec<usize>,
    /// A plane whose sides that map swaps.
    halving: Option<usize>,
}

/// A face by its *code*, or a part of its sum. The low bits of a code are the face's ties, and each
/// higher bit turns one of the other rays round.
#[derive(Clone, Copy, Debug)]
struct Task {
    code: usize,
    part: Option<Part>,
}

impl Orbits {
    /// The result is `None` if the arrangement has too few reflections, or too large entries.
    pub fn of(normals: &[Vec<Integer>]) -> Option<Self> {
        let rank = normals.first().map(Vec::len).filter(|&rank| rank <= LARGEST_RANK)?;
        let group = Reflections::of(normals)?;
        let mirrors = group.mirrors.iter().map(|root| root.iter().map(|&x| x.into()).collect());
        let all: Vec<Vec<Integer>> = mirrors.chain(normals.iter().cloned()).collect();
        if group.order(usize::MAX) < LEAST_ORDER || !minors_are_within(&all, LARGEST_MINOR as u64) {
            return None;
        }

        let exact = |row: &Vec<Integer>| row.iter().map(Big::of).collect_vec();
        let walls = basis(all.iter().map(exact)).take(rank).map(|(row, _)| exact(&all[row]));
        let values = |ray: &Vec<Big>| {
            let (ray, _) = integers(ray);
            let value = |normal: &Vec<Integer>| {
                let value: Integer = normal.iter().zip(&ray).map(|(a, b)| a * b).sum();
                i64::try_from(&value).expect("it is at most a minor")
            };
            let values = normals.iter().map(value).collect_vec();
            let divisor = gcd(values.iter().copied());
            values.into_iter().map(|value| value / divisor).collect_vec()
        };
        let rays = dual_basis(&walls.collect_vec())?.iter().map(values).collect_vec();
        // The order of the planes changes the work severalfold. A local search improves on this one
        // by about a tenth, for the resonance arrangement.
        let column = |plane: usize| positive(rays.iter().map(|ray| ray[plane]).collect());
        let columns = group.lengths.iter().enumerate().map(|(plane, &size)| (size, column(plane)));
        let columns = columns.sorted_by(|a, b| b.cmp(a)).map(|pair| pair.1).collect_vec();
        let rays =
            (0..rank).map(|ray| columns.iter().map(|column| column[ray]).collect()).collect();

        let is_pointed = group.mirrors.len() == rank;
        let opposite = |ray: usize| if is_pointed { group.opposite(ray) } else { ray };
        let opposite = (0..rank).map(opposite).collect_vec();
        let mut orbits = Self { group, rays, opposite, halving: None };
        let is_swapped = |plane: &usize| {
            let column = &columns[*plane];
            orbits.opposite.iter().zip(column).all(|(&ray, &value)| column[ray] == -value)
        };
        let swapped = (0..columns.len()).filter(is_swapped).collect_vec();
        let left = |&plane: &usize| Some(upper_half(&orbits.face(0)?, plane).planes().len());
        orbits.halving = swapped.into_iter().min_by_key(left);
        Some(orbits)
    }

    fn ties(&self, code: usize) -> usize {
        code % (1 << self.group.mirrors.len())
    }

    /// The code of the face that negation pairs with this one.
    fn image(&self, code: usize) -> usize {
        (0..self.rays.len()).map(|ray| (code >> ray & 1) << self.opposite[ray]).sum()
    }

    /// The face with this code, unless it lies in a plane.
    fn face(&self, code: usize) -> Option<Cone> {
        let kept = self.rays.iter().enumerate().filter(|(ray, _)| self.ties(code) >> ray & 1 == 0);
        let turned = |(ray, values): (usize, &Vec<i64>)| {
            let sign = if code >> ray & 1 == 1 { -1 } else { 1 };
            values.iter().map(|value| sign * value).collect_vec()
        };
        let rows = kept.map(turned).collect_vec();
        Cone::simplicial(&rows.iter().map(Vec::as_slice).collect_vec(), self.rays[0].len(), 0)
    }

    /// What is counted of a face, and how many such pieces the face has.
    fn piece(&self, code: usize) -> Option<(Cone, u64)> {
        let face = self.face(code)?;
        Some(match self.halving.filter(|_| self.image(code) == code) {
            Some(plane) => (upper_half(&face, plane), 2),
            None => (face, 1),
        })
    }

    /// The tasks, and for each code its piece if that is divided.
    fn tasks(&self) -> (Vec<Task>, Vec<Option<(Cone, u64)>>) {
        let rank = self.rays.len();
        let cones = 1 << (rank - self.group.mirrors.len());
        let mut tasks = Vec::new();
        let mut divided = vec![None; 1 << rank];
        for code in (0..1 << rank).filter(|&code| self.image(code) >= code) {
            tasks.push(Task { code, part: None });
            let ties = self.ties(code).count_ones();
            let is_large = |(cone, _): &(Cone, u64)| {
                most_chambers(cone.planes().len(), (rank - ties as usize).saturating_sub(1))
                    > DIVIDED
            };
            let has_few_ties = ties <= DIVIDED_TIES && cones << ties <= 4 * PARTS;
            divided[code] = has_few_ties.then(|| self.piece(code)).flatten().filter(is_large);
            let planes = divided[code].as_ref().map_or(&[][..], |(cone, _)| cone.planes());
            // A tie leaves a small fraction of the chambers. Late planes have the largest terms.
            let most = (PARTS / cones) >> (2 * ties);
            for (place, &plane) in planes.iter().enumerate() {
                let parts = 1 + most * place.pow(3) / planes.len().pow(3);
                let parts = Part::all(plane as usize, parts.min(place.max(1)), 1);
                tasks.extend(parts.map(|part| Task { code, part: Some(part) }));
            }
        }
        // Stored shards number the tasks in this order, which groups the faces by their ties.
        tasks.sort_by_key(|task| Reverse(self.ties(task.code).count_ones()));
        (tasks, divided)
    }

    pub fn chambers(&self, inputs: &impl Serialize, job: &Job) -> Timed<Natural> {
        let (tasks, divided) = self.tasks();
        let counter = Counter::default();
        let work = |task: usize, job: &Job| {
            let Task { code, part } = tasks[task];
            match (&divided[code], part) {
                (Some((cone, copies)), Some(part)) => Ok(copies * counter.part(cone, part, job)?),
                (Some((_, copies)), None) => Ok(*copies),
                (None, _) => self
                    .piece(code)
                    .map_or(Ok(0), |(cone, copies)| Ok(copies * counter.chambers(&cone, job)?)),
            }
        };
        let mut counts = vec![0; 1 << self.group.mirrors.len()];
        let add = |task: usize, chambers: u64| {
            let code = tasks[task].code;
            [code, self.image(code)]
                .iter()
                .dedup()
                .for_each(|&code| counts[self.ties(code)] += chambers);
        };
        job.sweep("faces of the cone", inputs, tasks.len()).in_any_order().run_all(work, add)?;

        let order = self.group.order(usize::MAX);
        let orbits = with_exactly_these_ties(counts).into_iter().enumerate();
        let size = |ties: usize| Natural::from(order / self.group.order(ties));
        Ok(orbits
            .filter(|pair| pair.1 > 0)
            .map(|(ties, count)| size(ties) * Natural::from(count))
            .sum())
    }
}

/// A plane whose sides are swapped cuts each face that is mapped to itself, or else contains it.
fn upper_half(face: &Cone, plane: usize) -> Cone {
    let [_, upper] = face.halves(face.place(plane).expect("the plane cuts the face"));
    upper
}
