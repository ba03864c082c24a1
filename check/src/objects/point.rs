//! A point of a model with rational parameters, and its table.
//!
//! See "`divergence`" in `docs/certificates.md`.

use std::slice::from_ref;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::format::number::{non_negative, rational};
use crate::format::{Rejection, limits, require};
use crate::objects::{Model, Table};

/// The multiplicative parameters of an RBM, or the weights and means of a mixture of products.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Point {
    Rbm { weights: Vec<Vec<String>>, visible_bias: Vec<String>, hidden_bias: Vec<String> },
    Mixture { mixture_weights: Vec<String>, means: Vec<Vec<String>> },
}

impl Point {
    pub fn model(&self) -> Model {
        match self {
            Self::Rbm { weights, .. } => Model::Rbm(weights.len()),
            Self::Mixture { means, .. } => Model::Mixture(means.len()),
        }
    }

    /// A positive multiple of the point's table, if this is a point of `model`.
    pub fn table(&self, model: &str, most_bits: usize) -> Result<Table, Rejection> {
        // Each hidden unit or product has a row of n parameters and one coefficient.
        let (rows, coefficients, n) = match self {
            Self::Rbm { weights, visible_bias, hidden_bias } => {
                (weights, hidden_bias, visible_bias.len())
            }
            Self::Mixture { mixture_weights, means } => {
                (means, mixture_weights, means.first().map_or(0, Vec::len))
            }
        };
        limits::check("the number of bits of a point", n, 1..=most_bits)?;
        let shaped = rows.len() == coefficients.len() && rows.iter().all(|row| row.len() == n);
        require!(shaped, Malformed, "the parameters have mismatched shapes");
        let own = self.model().name(n);
        require!(own == model, WrongWitness, "the parameters are those of {own}");
        // An entry is at most about as long as all the parameters together.
        let visible =
            if let Self::Rbm { visible_bias, .. } = self { &visible_bias[..] } else { &[] };
        let longer_part = |text: &String| text.split('/').map(str::len).max().unwrap_or(0) as u64;
        let digits: u64 =
            rows.iter().flatten().chain(coefficients).chain(visible).map(longer_part).sum();
        limits::check_table(1 << n, digits * 10 / 3)?;
        let entries = match self {
            Self::Rbm { .. } => rbm(rows, visible, coefficients)?,
            Self::Mixture { .. } => mixture(coefficients, rows)?,
        };
        Ok(Table { n, entries })
    }
}

/// The table of constant · Π fᵢ(xᵢ), where each factor fᵢ is given by its values at 0 and at 1.
pub fn product(constant: BigInt, factors: &[[BigInt; 2]]) -> Vec<BigInt> {
    crate::pulse::beat();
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
            let is_probability = BigInt::ZERO <= top && top <= whole;
            require!(is_probability, Sign, "the mean {text} is no probability");
            bottom *= &whole;
            factors.push([whole - &top, top]);
        }
        let terms = product(weight.numer() * &scale, &factors);
        table.iter_mut().zip(terms).for_each(|(entry, term)| *entry = &*entry * &bottom + term);
        scale *= bottom;
    }
    Ok(table)
}
