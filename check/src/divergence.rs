//! Kind `divergence`: some point of a model is at a divergence within given bounds from a table.

use std::collections::BTreeMap;
use std::slice::from_ref;

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::cube::parse_state;
use crate::number::{non_negative, rational, sign};
use crate::rejection::{Rejection, require};

const MAX_BITS: usize = 12;
/// The binary places of each logarithm.
const PLACES: usize = 48;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    table: BTreeMap<String, String>,
    bounds: [String; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Evidence {
    Rbm { weights: Vec<Vec<String>>, visible_bias: Vec<String>, hidden_bias: Vec<String> },
    Mixture { mixture_weights: Vec<String>, means: Vec<Vec<String>> },
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    let (family, rows, firsts, n) = match evidence {
        Evidence::Rbm { weights, visible_bias, hidden_bias } => {
            ("rbm", weights, hidden_bias, visible_bias.len())
        }
        Evidence::Mixture { mixture_weights, means } => {
            ("mix", means, mixture_weights, means.first().map_or(0, Vec::len))
        }
    };
    require!((1..=MAX_BITS).contains(&n), Unsupported, "divergences need 1 to {MAX_BITS} bits");
    let shaped = rows.len() == firsts.len() && rows.iter().all(|row| row.len() == n);
    require!(shaped, Malformed, "the parameters have mismatched shapes");
    let model = format!("{family}:{n},{}", rows.len());
    require!(model == claim.model, WrongWitness, "the parameters are those of {model}");
    let q = match evidence {
        Evidence::Rbm { visible_bias, .. } => rbm(rows, visible_bias, firsts)?,
        Evidence::Mixture { .. } => mixture(firsts, rows)?,
    };

    let p = non_negative(claim.table.values(), "the table")?;
    let (p_total, q_total): (BigRational, BigInt) = (p.iter().sum(), q.iter().sum());
    let (mut least, mut most) = (BigRational::default(), BigRational::default());
    for (state, p) in claim.table.keys().zip(p) {
        let (p, q) = (p / &p_total, &q[parse_state(n, state)?]);
        if sign(&p) > 0 {
            require!(
                *q > BigInt::ZERO,
                WrongWitness,
                "the model gives state {state} probability 0"
            );
            let (top, bottom) = (p.numer() * &q_total, p.denom() * q);
            least += &p * log_below(&top, &bottom);
            most -= &p * log_below(&bottom, &top);
        }
    }
    let [low, high] = &claim.bounds;
    // A divergence is never negative.
    let low_holds = sign(&rational(low)?) <= 0 || sign(&(least - rational(low)?)) >= 0;
    require!(low_holds, WrongWitness, "the divergence may be below {low}");
    require!(
        sign(&(rational(high)? - most)) >= 0,
        WrongWitness,
        "the divergence may be above {high}"
    );
    let statement = format!(
        "The divergence from the table to a point of {model} is from {low} to {high} bits, so the least divergence is at most {high} bits."
    );
    Ok((statement, vec![]))
}

/// The table of constant · Π factorᵢ[xᵢ].
fn product(constant: BigInt, factors: &[[BigInt; 2]]) -> Vec<BigInt> {
    let extend = |table: Vec<BigInt>, factor: &[BigInt; 2]| {
        table.iter().flat_map(|entry| factor.iter().map(move |value| entry * value)).collect()
    };
    factors.iter().fold(vec![constant], extend)
}

/// A positive multiple of Π bᵢ^xᵢ · Πⱼ (1 + cⱼ Π wⱼᵢ^xᵢ), in integers.
fn rbm(
    weights: &[Vec<String>],
    visible: &[String],
    hidden: &[String],
) -> Result<Vec<BigInt>, Rejection> {
    // (1, a/b) is proportional to (b, a).
    let pairs = |texts: &[String]| -> Result<Vec<[BigInt; 2]>, Rejection> {
        let pair = |text| {
            non_negative(from_ref(text), "a parameter")
                .map(|x| [x[0].denom().clone(), x[0].numer().clone()])
        };
        texts.iter().map(pair).collect()
    };
    let mut table = product(1.into(), &pairs(visible)?);
    for (row, [bottom, top]) in weights.iter().zip(pairs(hidden)?) {
        let factors = pairs(row)?;
        let off = factors.iter().fold(bottom, |off, factor| off * &factor[0]);
        table.iter_mut().zip(product(top, &factors)).for_each(|(entry, on)| *entry *= on + &off);
    }
    Ok(table)
}

/// A positive multiple of the mixture's table, in integers.
fn mixture(weights: &[String], means: &[Vec<String>]) -> Result<Vec<BigInt>, Rejection> {
    // The sum so far is `table` divided by `scale`.
    let (mut table, mut scale) = (vec![BigInt::ZERO; 1 << means[0].len()], BigInt::from(1));
    for (weight, row) in non_negative(weights, "the list of mixture weights")?.iter().zip(means) {
        let (mut factors, mut bottom) = (Vec::new(), weight.denom().clone());
        for text in row {
            let (top, whole) = rational(text)?.into();
            require!(
                BigInt::ZERO <= top && top <= whole,
                Sign,
                "the mean {text} is no probability"
            );
            bottom *= &whole;
            factors.push([whole - &top, top]);
        }
        let terms = product(weight.numer() * &scale, &factors);
        table.iter_mut().zip(terms).for_each(|(entry, term)| *entry = &*entry * &bottom + term);
        scale *= bottom;
    }
    Ok(table)
}

/// A lower bound on log₂(top/bottom), for positive integers.
///
/// Squaring y ∈ [1, 2) doubles its logarithm, and so brings out the next binary digit. Every rounding
/// is downwards, and the part dropped at the end is the logarithm of a number that is at least 1.
fn log_below(top: &BigInt, bottom: &BigInt) -> BigRational {
    const POINT: u64 = 2 * PLACES as u64;
    // The bit lengths put y in (1, 4).
    let mut log = BigInt::from(top.bits()) - bottom.bits() - 1;
    let mut y: BigInt = (top << (bottom.bits() + 1 + POINT)) / (bottom << top.bits());
    for place in 0..=PLACES {
        if place > 0 {
            (y, log) = ((&y * &y) >> POINT, log * 2);
        }
        if y.bits() > POINT + 1 {
            (y, log) = (y >> 1, log + 1);
        }
    }
    BigRational::new(log, BigInt::from(1) << PLACES)
}
