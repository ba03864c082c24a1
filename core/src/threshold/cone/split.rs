//! Listing chambers: split the cone in two by a plane that cuts it, until none does.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::rays::{Arrangement, Ray, cutting_and_non_zero};
use crate::job::{Job, Timed};
use crate::threshold::{Class, Visit};

/// A piece that at most this many planes cut is one thread's task.
const TASK_PLANES: u32 = 16;
/// The number of tasks that run in parallel before their classes are visited in order.
const BATCH: usize = 512;

struct Piece {
    rays: Vec<Ray>,
    /// The number of walls so far, which is also the number that the next wall gets.
    walls: usize,
}

pub(in crate::threshold) fn for_each_class(size: usize, job: &Job, visit: Visit) -> Timed<()> {
    dispatch!(Level::new(), simd => stream(simd, size, job, visit))
}

fn stream<S: Simd>(simd: S, size: usize, job: &Job, visit: Visit) -> Timed<()> {
    let planes = &Arrangement::new(size);
    let whole = Piece { rays: planes.face(simd, 0), walls: size };
    let mut tasks = pieces(simd, planes, whole, TASK_PLANES).peekable();
    let mut found = 0;
    while tasks.peek().is_some() {
        let batch: Vec<Piece> = tasks.by_ref().take(BATCH).collect();
        let finish = |task| {
            job.check_time()?;
            Ok(pieces(simd, planes, task, 0).map(|chamber| chamber.class(size)).collect())
        };
        let classes: Vec<Vec<Class>> = batch.into_par_iter().map(finish).collect::<Timed<_>>()?;
        found += classes.iter().map(Vec::len).sum::<usize>();
        job.report(|| format!("{found} self-dual classes listed"));
        classes.into_iter().flatten().try_for_each(&mut *visit)?;
    }
    Ok(())
}

/// Splits a piece, depth first, into pieces that at most `most` planes cut.
fn pieces<S: Simd>(
    simd: S,
    planes: &Arrangement,
    whole: Piece,
    most: u32,
) -> impl Iterator<Item = Piece> {
    let mut stack = vec![whole];
    std::iter::from_fn(move || {
        simd.vectorize(
            #[inline(always)]
            || loop {
                let piece = stack.pop()?;
                let (live, _) = cutting_and_non_zero(&piece.rays);
                if live.len() <= most {
                    return Some(piece);
                }
                // The median plane keeps the tree shallow.
                let plane = live.iter().nth(live.len() as usize / 2)?;
                let mut section = planes.section(simd, &piece.rays, planes.size, plane, live);
                let wall =
                    1_u128.checked_shl(piece.walls as u32).expect("a piece has over 128 walls");
                section.iter_mut().for_each(|ray| ray.walls |= wall);
                let half = |is_kept: fn(&Ray, usize) -> bool| {
                    let kept = piece.rays.iter().filter(|ray| is_kept(ray, plane));
                    Piece { rays: kept.chain(&section).copied().collect(), walls: piece.walls + 1 }
                };
                stack.push(half(|ray, plane| ray.below.has(plane)));
                stack.push(half(|ray, plane| ray.above.has(plane)));
            },
        )
    })
}

impl Piece {
    /// The sum of a chamber's rays lies inside the chamber.
    fn class(&self, size: usize) -> Class {
        let sum = |i: usize| self.rays.iter().map(|ray| i64::from(ray.weights[i])).sum();
        Class::new(&(0..size).map(sum).collect::<Vec<_>>())
    }
}
