//! Evidence that values Φ are, or are not, an affine function plus m rectified ones.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::Deserialize;

use crate::cube::state;
use crate::energy::Term;
use crate::nogoods;
use crate::number::{rational, rationals, sign};
use crate::rejection::{Fault, Rejection, require};
use crate::table::matching;
use crate::words::Words;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Evidence {
    Point {
        weights: Vec<Vec<String>>,
        visible_bias: Vec<String>,
        hidden_bias: Vec<String>,
    },
    /// On this subcube, no energy E(x,h) ≤ Φ(x) reaches Φ at every state.
    Face(String, nogoods::Proof),
}

impl Evidence {
    pub fn check(
        &self,
        values: &[BigRational],
        (n, m): (usize, usize),
        inside: bool,
    ) -> Result<(), Rejection> {
        match (self, inside) {
            (Self::Point { weights, visible_bias, hidden_bias }, true) => {
                let shaped = weights.len() == hidden_bias.len()
                    && weights.len() <= m
                    && weights.iter().chain([visible_bias]).all(|row| row.len() == n);
                require!(shaped, Malformed, "the point needs {n} bits and at most {m} units");
                let mut heights = affine(visible_bias, BigRational::default())?;
                for (row, bias) in weights.iter().zip(hidden_bias) {
                    let fields = heights.iter_mut().zip(affine(row, rational(bias)?)?);
                    fields.filter(|pair| sign(&pair.1) > 0).for_each(|(sum, field)| *sum += field);
                }
                let constant = &values[0] - &heights[0];
                for (x, (value, height)) in values.iter().zip(heights).enumerate() {
                    let equal = sign(&(value - height - &constant)) == 0;
                    require!(equal, WrongWitness, "the point misses the value at {}", state(n, x));
                }
                Ok(())
            }
            (Self::Face(pattern, proof), false) => {
                let face: Vec<_> = matching(n, pattern)?.into_iter().map(|x| &values[x]).collect();
                let words =
                    Words { n: face.len().ilog2() as usize, list: (0..face.len()).collect() };
                // With E = Φ at the negative terms and E ≤ Φ at the others, 0 = Σ λE ≤ Σ λΦ.
                let contradicts = |terms: &[Term]| {
                    sign(&terms.iter().map(|&(x, _, times)| face[x] * BigInt::from(times)).sum())
                        < 0
                };
                nogoods::check(
                    &words,
                    m,
                    proof,
                    |x, y| sign(&(face[x] - face[y])) == 0,
                    contradicts,
                )
            }
            _ => Err(Rejection::new(Fault::Malformed, "the evidence says the opposite")),
        }
    }
}

fn affine(weights: &[String], bias: BigRational) -> Result<Vec<BigRational>, Rejection> {
    let extend = |values: Vec<BigRational>, weight: BigRational| {
        values.into_iter().flat_map(|value| [value.clone(), value + &weight]).collect()
    };
    Ok(rationals(weights)?.into_iter().fold(vec![bias], extend))
}
