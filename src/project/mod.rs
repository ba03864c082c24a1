//! Maximum-likelihood points, and the least divergence from a table to a family.

mod duality;
pub(crate) mod enclosure;
mod faces;
mod family;
pub(crate) mod floor;
pub(crate) mod survey;

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul};

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Abs;
use serde::Serialize;

pub(crate) use duality::Bounds;
pub(crate) use family::Shape;
pub use family::{Family, Polyhedron, read_family};

use super::construct::pieces::margins;
use crate::cube::Symmetry;
use crate::exact::{Big, Enclosure, decimal, float, log_combination, log_sign};
use crate::job::{Job, Timed, parallel};
use crate::membership::two_products;
use family::{Piece, Row};

/// Whether a table has several nearest points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Tie {
    /// The table has exactly one nearest point.
    None,
    /// Each point listed is a nearest one.
    Exact,
    /// The bounds do not tell which of the points listed are the nearest.
    Unresolved,
}

/// A nearest point, or a small ball that may hold one.
pub(crate) struct Candidate {
    pub centre: Vec<Big>,
    /// How far the point can be from the centre, in the sum of absolute differences.
    pub radius: Big,
    /// The names of the pieces that the point lies in.
    pub pieces: Vec<String>,
    /// The names of the inequalities that keep the point from being the table itself.
    pub walls: Vec<String>,
}

pub(crate) struct Projected {
    /// Bounds on the least divergence, in bits.
    pub divergence: Enclosure,
    pub candidates: Vec<Candidate>,
    pub tie: Tie,
    /// The bounds for each piece, if the family has pieces.
    pub duality: Vec<Bounds>,
}

impl Projected {
    /// The pieces that the bounds do not rule out, each with the radius of its nearest point.
    pub fn contenders(&self) -> impl Iterator<Item = (usize, Big)> {
        let gaps = self.duality.iter().map(|bounds| &self.divergence[1] - &bounds.lower);
        // Pinsker's inequality, with 2 ln 2 < 1.4.
        let radius = |gap: Big| decimal((1.41 * float(&gap)).sqrt());
        gaps.enumerate().filter(|(_, gap)| *gap >= 0).map(move |(piece, gap)| (piece, radius(gap)))
    }
}

/// `p` must be normalised. `None` means that the family has no known description.
pub(crate) fn project(shape: &Shape, p: &[Big], job: &Job) -> Timed<Option<Projected>> {
    let closed_form = |nearest: Vec<Big>| {
        let [low, high] = log_combination(ratios(p, p, &nearest));
        let point = Candidate { centre: nearest, radius: 0.into(), pieces: vec![], walls: vec![] };
        let divergence = [(low - duality::margin()).max(0.into()), high + duality::margin()];
        Ok(Some(Projected { divergence, candidates: vec![point], tie: Tie::None, duality: vec![] }))
    };
    let pieces = match shape {
        Shape::Other(_) => return Ok(None),
        Shape::Product => return closed_form(product_of_margins(p)),
        Shape::Blocks(blocks) => {
            let mut nearest = p.to_vec();
            for block in blocks {
                let mean = block.iter().map(|&x| &p[x]).sum::<Big>() / Big::from(block.len());
                block.iter().for_each(|&x| nearest[x].clone_from(&mean));
            }
            return closed_form(nearest);
        }
        Shape::Determinants(pieces) | Shape::Supermodular(pieces) | Shape::Pieces(pieces) => pieces,
    };
    let duality = parallel::map(pieces.len(), |at| duality::bounds(&pieces[at], p, job));
    let duality: Vec<Bounds> = duality.into_iter().try_collect()?;
    let least =
        |bound: fn(&Bounds) -> &Big| duality.iter().map(bound).min().expect("a piece").clone();
    let divergence = [least(|bounds| &bounds.lower).max(0.into()), least(|bounds| &bounds.upper)];
    let mut found = Projected { divergence, candidates: vec![], tie: Tie::None, duality };
    (found.candidates, found.tie) = match shape {
        Shape::Determinants(_) => on_slices(pieces, p),
        _ => enclosed(shape, pieces, p, &found),
    };
    Ok(Some(found))
}

/// The terms of Σ p · log(a/b).
fn ratios<'a>(p: &'a [Big], a: &'a [Big], b: &'a [Big]) -> impl Iterator<Item = (Big, Big)> {
    (0..p.len()).filter(|&x| p[x] > 0).map(|x| (p[x].clone(), &a[x] / &b[x]))
}

fn product_of_margins<T>(p: &[T]) -> Vec<T>
where
    T: Clone + Default + From<u8> + Mul<Output = T> + for<'a> std::ops::AddAssign<&'a T>,
{
    let n = p.len().ilog2() as usize;
    margins(&vec![2; n], p, &vec![3; n]).iter().fold(vec![1.into()], |table, margin| {
        itertools::iproduct!(&table, margin).map(|(a, b)| T::clone(a) * b.clone()).collect()
    })
}

/// The nearest point of a piece of RBM(3,2), and the slices that it changes. A slice whose determinant
/// has the wrong sign becomes the product of its margins (Seigal and Montúfar, 2018).
fn on_piece<T>(piece: &Piece, p: &[T]) -> (Vec<T>, Vec<usize>)
where
    T: Clone + PartialOrd + Add<Output = T> + Mul<Output = T> + Div<Output = T>,
{
    let mut nearest = p.to_vec();
    let mut changed = Vec::new();
    let at = |x: usize| p[x].clone();
    for (wall, row) in piece.rows.iter().enumerate() {
        let diagonal = |sign: i8| {
            let states = row.coefficients.iter().positions(|entry| *entry == sign);
            states.collect_array().expect("a diagonal has two states")
        };
        let ([a, d], [b, c]) = (diagonal(1), diagonal(-1));
        if at(a) * at(d) < at(b) * at(c) {
            let mass = at(a) + at(b) + at(c) + at(d);
            for (x, y, z) in [(a, b, c), (d, b, c), (b, a, d), (c, a, d)] {
                nearest[x] = (at(x) + at(y)) * (at(x) + at(z)) / mass.clone();
            }
            changed.push(wall);
        }
    }
    (nearest, changed)
}

/// The exact nearest points of RBM(3,2), which are the best of those of its six pieces.
fn on_slices(pieces: &[Piece], p: &[Big]) -> (Vec<Candidate>, Tie) {
    let mut best: Vec<Candidate> = Vec::new();
    for piece in pieces {
        let (centre, changed) = on_piece(piece, p);
        match best.first().map(|other| log_sign(ratios(p, &centre, &other.centre))) {
            Some(Ordering::Less) => continue,
            Some(Ordering::Greater) => best.clear(),
            _ => {}
        }
        let walls = changed.iter().map(|&wall| piece.walls[wall].clone()).collect();
        let pieces = vec![piece.name.clone()];
        join(&mut best, Candidate { centre, radius: 0.into(), pieces, walls });
    }
    let tie = if best.len() > 1 { Tie::Exact } else { Tie::None };
    (best, tie)
}

/// Adds a candidate. If its ball meets that of an earlier one, then the earlier one is widened instead.
fn join(candidates: &mut Vec<Candidate>, new: Candidate) {
    let apart = |old: &Candidate| {
        old.centre.iter().zip(&new.centre).map(|(a, b)| (a - b).abs()).sum::<Big>()
    };
    match candidates.iter_mut().find(|old| apart(old) <= &old.radius + &new.radius) {
        Some(old) => {
            old.radius = (apart(old) + &new.radius).max(old.radius.clone());
            old.pieces.extend(new.pieces);
            old.walls = old.walls.drain(..).chain(new.walls).unique().collect();
        }
        None => candidates.push(new),
    }
}

/// The nearest points as far as the bounds of duality enclose them.
fn enclosed(
    shape: &Shape,
    pieces: &[Piece],
    p: &[Big],
    found: &Projected,
) -> (Vec<Candidate>, Tie) {
    let is_supermodular = matches!(shape, Shape::Supermodular(_));
    let holds = |piece: &&Piece| {
        let sign = |Row { coefficients, constant }: &Row| {
            let terms = coefficients.iter().cloned().zip(p.to_vec());
            log_sign(terms.chain([(constant.clone(), 2.into())]))
        };
        let (inequalities, equations) = piece.rows.split_at(piece.walls.len());
        inequalities.iter().all(|row| sign(row).is_ge())
            && equations.iter().all(|row| sign(row).is_eq())
    };
    // A table in the family is its own nearest point.
    let is_positive = p.iter().all(|p| *p > 0);
    let homes = pieces.iter().filter(|piece| is_positive && holds(piece));
    let homes = homes.map(|piece| piece.name.clone()).collect_vec();
    let is_mixture =
        || two_products::solve(p, &Job::default()).is_some() || product_of_margins(p) == p;
    if !homes.is_empty() || (is_supermodular && is_mixture()) {
        let itself = Candidate { centre: p.into(), radius: 0.into(), pieces: homes, walls: vec![] };
        return (vec![itself], Tie::None);
    }

    let contenders = found.contenders().collect_vec();
    let mut candidates = Vec::new();
    for (k, radius) in contenders.iter().cloned() {
        let (piece, bounds) = (&pieces[k], &found.duality[k]);
        let is_active = |&wall: &usize| &bounds.multipliers[wall] * piece.scale(wall) > 1e-12;
        let active = (0..piece.walls.len()).filter(is_active);
        let walls = active.map(|wall| piece.walls[wall].clone()).collect();
        let pieces = vec![piece.name.clone()];
        join(&mut candidates, Candidate { centre: bounds.centre.clone(), radius, pieces, walls });
    }
    // A symmetry of the table that takes one piece to another gives both the same divergence.
    // Piece k negates the bits of k, and negating the other bits, those of 7 − k, gives the same piece.
    let alike = |k: usize| {
        let keeps = |g: &&Symmetry| (0..8).all(|x| p[g.image(x)] == p[x]);
        let mut images = Symmetry::group(3).iter().filter(keeps).map(|g| g.image(contenders[0].0));
        images.any(|image| image == k || image == 7 - k)
    };
    let tie = match contenders.len() {
        1 => Tie::None,
        _ if is_supermodular && contenders.iter().all(|&(k, _)| alike(k)) => Tie::Exact,
        _ => Tie::Unresolved,
    };
    (candidates, tie)
}
