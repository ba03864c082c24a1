//! Theorem 16 against training: members of RBM₃,₂ fit to about zero, and clear non-members cannot.
//!
//! To bring a non-member into the model, one of its determinants must reach 0. A determinant changes
//! by at most the ℓ₁ distance moved, so if each is at least δ in size, Pinsker's inequality keeps the
//! divergence at δ²/2 nats or more.

use rand::RngExt;

use super::Comparison;
use crate::error::Result;
use crate::exact::Rational;
use crate::job::{Job, generator};
use crate::learn::train::{Plan, Trainer, fit};
use crate::membership::{Verdict, slice};
use crate::model::{Data, Model, Table};

const TABLES: usize = 24;
/// δ: a non-member is clear if each determinant has at least this magnitude.
const CLEAR: f64 = 0.015;
/// The divergence in nats that counts as zero. It is well below δ²/2.
const ABOUT_ZERO: f64 = 1e-5;

pub(super) fn compare(model: Model, job: &Job) -> Result<[Comparison; 2]> {
    let trainer = Trainer::default_for(model);
    let plan = Plan { starts: 24, iterations: 20_000, ..Plan::new(trainer) };
    let mut random = generator(job.seed, usize::MAX - 1);
    let (mut members, mut others) = (Vec::new(), Vec::new());
    while members.len() < TABLES || others.len() < TABLES {
        let weights = (0..8).map(|_| random.random_range(1..=10_i64).pow(2).into()).collect();
        let table = Table::new(weights)?.normalised();
        let mut slices = (0..6).map(|index| slice(&table, index));
        let is_clear = slices.all(|[a, b, c, d]| Rational(a * d - b * c).to_f64().abs() >= CLEAR);
        let is_member = Verdict::of(&table)?.is_member();
        let losses = if is_member { &mut members } else { &mut others };
        if losses.len() < TABLES && (is_member || is_clear) {
            let best = fit(model, &Data::from(&table), plan, job).best;
            losses.push(best.map_or(f64::MAX, |run| run.loss));
        }
    }
    let too_near = others.iter().filter(|&&loss| loss < CLEAR * CLEAR / 2.0).count();
    Ok([
        Comparison::new(
            "members fit",
            members.into_iter().fold(0.0, f64::max),
            ABOUT_ZERO,
            format!("largest divergence reached for {TABLES} members, in nats"),
        ),
        Comparison::new(
            "non-members do not fit",
            too_near as f64,
            0.0,
            format!(
                "of {TABLES} clear non-members, those fitted nearer than Pinsker's inequality allows"
            ),
        ),
    ])
}
