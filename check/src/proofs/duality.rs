//! Proves a lower bound on the divergence to a polyhedral piece, from a multiplier for each of its rows.
//!
//! See "`projection`" in `docs/certificates-of-models.md`.

use num_rational::BigRational;

use crate::format::number::{rationals, sign};
use crate::format::{Rejection, require};
use crate::objects::Table;
use crate::objects::families::{Piece, Row};
use crate::proofs::logarithm::{log_below, mean_log_below};

/// A distribution r and a number L with D(p‖q) ≥ L + D(r‖q) for every q in one part of the family.
pub struct Dual {
    pub r: Vec<BigRational>,
    /// The number L.
    pub level: BigRational,
}

pub fn of_pieces(
    table: &Table,
    pieces: &[Piece],
    multipliers: &[Vec<String>],
) -> Result<Vec<Dual>, Rejection> {
    require!(multipliers.len() == pieces.len(), OpenCase, "a piece has no multipliers");
    pieces.iter().zip(multipliers).map(|(piece, row)| of_piece(table, piece, row)).collect()
}

/// Bounds the divergence to a piece from below. With r = p + Σ λa, each q of the piece has
/// Σ p log q ≤ Σ r log q + Σ λb.
fn of_piece(table: &Table, piece: &Piece, multipliers: &[String]) -> Result<Dual, Rejection> {
    let (p, total) = (&table.entries, table.total());
    let multipliers = rationals(multipliers)?;
    require!(multipliers.len() == piece.rows.len(), Malformed, "a row has no multiplier");
    let signed = multipliers[..piece.inequalities].iter().all(|times| sign(times) >= 0);
    require!(signed, Sign, "an inequality has a negative multiplier");
    let mut r: Vec<_> = p.iter().map(|p| BigRational::new(p.clone(), total.clone())).collect();
    let mut level = mean_log_below(p, |x| [p[x].clone(), total.clone()]);
    for (Row { coefficients, constant }, times) in piece.rows.iter().zip(&multipliers) {
        r.iter_mut().zip(coefficients).for_each(|(entry, a)| *entry += a * times);
        level -= constant * times;
    }
    require!(r.iter().all(|entry| sign(entry) >= 0), Sign, "the multipliers make a negative entry");
    for entry in r.iter().filter(|entry| sign(entry) > 0) {
        level += entry * log_below(entry.denom(), entry.numer());
    }
    Ok(Dual { r, level })
}
