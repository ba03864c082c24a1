//! Exact bounds on the divergence to a piece, from the floats of the face-by-face method.

use std::f64::consts::LN_2;

use itertools::Itertools;
use nalgebra::DVector;

use super::faces::{Fit, Polyhedron};
use super::family::{Piece, Row};
use crate::exact::{Big, decimal, exponential, float, log_combination, log2};
use crate::job::{Job, Stopped, Timed};
use crate::lp::{System, inner};

/// A margin for the rounding of the checker's logarithms, which have 64 binary places.
pub(super) fn margin() -> Big {
    Big::from(1) >> 58_u64
}

/// Bounds, in bits, on the least divergence from p to a piece.
pub(crate) struct Bounds {
    /// A multiplier λ for each row a of the piece.
    pub multipliers: Vec<Big>,
    /// r = p + Σ λa. Each q of the piece has D(p‖q) ≥ `lower` + D(r‖q).
    pub centre: Vec<Big>,
    pub lower: Big,
    /// The logarithms to base 2 of an unnormalised point of the piece.
    pub logs: Vec<Big>,
    /// For each of the `logs`, a number slightly above 2^log.
    pub powers: Vec<Big>,
    /// An upper bound on the divergence from p to that point.
    pub upper: Big,
}

/// Σ p log₂ p, enclosed.
fn negentropy(p: &[Big]) -> [Big; 2] {
    log_combination(p.iter().filter(|&p| *p > 0).map(|p| (p.clone(), p.clone())))
}

/// `p` must be normalised, and the piece must not be empty.
pub(super) fn bounds(piece: &Piece, p: &[Big], job: &Job) -> Timed<Bounds> {
    let polyhedron = Polyhedron::new(piece, p.len());
    let hulls = polyhedron.hulls().take_while(|_| job.check_time().is_ok());
    let [above, below] =
        polyhedron.nearest(hulls, &DVector::from_iterator(p.len(), p.iter().map(float)));
    job.check_time()?;

    let multipliers = multipliers(piece, p, below.as_ref()).ok_or(Stopped)?;
    let centre = (0..p.len()).map(|x| &p[x] + inner(&piece.column(x), &multipliers)).collect_vec();
    let constant = |(row, multiplier): (&Row, &Big)| &row.constant * multiplier;
    let constants: Big = piece.rows.iter().zip(&multipliers).map(constant).sum();
    let [p_low, p_high] = negentropy(p);
    let [_, centre_high] = negentropy(&centre);
    let lower = p_low - centre_high - constants - margin();

    let fit = above.or(below).ok_or(Stopped)?;
    let start = || fit.logs.iter().map(|log| decimal(log / LN_2)).collect_vec();
    let logs = (piece.point_near(start(), &fit.tight).or_else(|| piece.point_near(start(), &[])))
        .ok_or(Stopped)?;
    let top = logs.iter().max().expect("there is a state").clone();
    let logs = logs.into_iter().map(|log| log - &top).collect_vec();
    let power = |log: &Big| {
        // A tiny entry may be overestimated, which keeps its fraction short.
        let near = exponential(float(log).max(-200.0) * LN_2);
        let [reached, _] = log2(&near);
        // log₂(1 + δ) ≥ δ for δ from 0 to 1.
        near * (Big::from(1) + decimal(float(&(log - reached + margin())).max(0.0) * 1.001))
    };
    let powers = logs.iter().map(power).collect_vec();
    let [_, total] = log2(&powers.iter().sum());
    let upper = p_high - inner(p, &logs) + total + margin();
    Ok(Bounds { multipliers, centre, lower, logs, powers, upper })
}

/// Multipliers near those of the fit, with the right signs, that leave no entry of p + Σ λa negative.
fn multipliers(piece: &Piece, p: &[Big], fit: Option<&Fit>) -> Option<Vec<Big>> {
    let count = piece.rows.len();
    let start = |k: usize| fit.map(|fit| decimal(fit.multipliers[k]) / piece.scale(k));
    let mut system =
        System::starting_at((0..count).map(|k| start(k).unwrap_or_default()).collect());
    for wall in 0..piece.walls.len() {
        system.at_least((0..count).map(|k| u8::from(k == wall).into()).collect(), 0.into());
    }
    for (x, p) in p.iter().enumerate() {
        system.at_least(piece.column(x), -p);
    }
    system.solve().ok().map(<[Big]>::to_vec)
}
