//! Evidence that values Φ are, or are not, an affine function plus m rectified ones.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::cube::state;
use crate::energy::Term;
use crate::limits;
use crate::nogoods;
use crate::number::{cleared, rationals, sign};
use crate::rejection::{Fault, Rejection, require};
use crate::table::matching;
use crate::words::Words;

/// Additive parameters.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Point {
    weights: Vec<Vec<String>>,
    visible_bias: Vec<String>,
    hidden_bias: Vec<String>,
}

impl Point {
    /// The tropical table, and the signs of each hidden unit's field.
    pub fn evaluate(&self, n: usize) -> Result<(Vec<BigRational>, Vec<Vec<i8>>), Rejection> {
        let Self { weights, visible_bias, hidden_bias } = self;
        let shaped = weights.len() == hidden_bias.len()
            && weights.iter().chain([visible_bias]).all(|row| row.len() == n);
        require!(shaped, Malformed, "the point needs {n} bits, and a bias for each unit");
        // In integers over one denominator, which spares a gcd at each step.
        let row =
            |(row, bias): (&Vec<String>, &String)| [&row[..], std::slice::from_ref(bias)].concat();
        let texts: Vec<_> = [(visible_bias, &"0".into())]
            .into_iter()
            .chain(weights.iter().zip(hidden_bias))
            .flat_map(row)
            .collect();
        let (entries, scale) = cleared(&rationals(&texts)?)?;
        limits::check_table(
            1 << n,
            entries.iter().fold(scale.bits(), |most, x| most.max(x.bits())),
        )?;
        let (mut heights, mut signs) = (affine(&entries[..=n]), Vec::new());
        for fields in entries.chunks(n + 1).skip(1).map(affine) {
            signs.push(fields.iter().map(|field| field.cmp(&BigInt::ZERO) as i8).collect());
            heights.iter_mut().zip(fields).for_each(|(sum, field)| *sum += field.max(BigInt::ZERO));
        }
        Ok((
            heights.into_iter().map(|height| BigRational::new(height, scale.clone())).collect(),
            signs,
        ))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Evidence {
    Point(Point),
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
            (Self::Point(point), true) => {
                let (heights, units) = point.evaluate(n)?;
                require!(units.len() <= m, WrongWitness, "the point has {} units", units.len());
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

/// The values of a row of weights and then a bias.
fn affine(row: &[BigInt]) -> Vec<BigInt> {
    crate::pulse::beat();
    let extend = |values: Vec<BigInt>, weight: &BigInt| {
        values.into_iter().flat_map(|value| [value.clone(), value + weight]).collect()
    };
    let (weights, bias) = row.split_at(row.len() - 1);
    weights.iter().fold(bias.to_vec(), extend)
}
