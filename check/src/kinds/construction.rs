//! Kind `construction` proves that an RBM, whose units may have more than two states, is within a
//! given divergence of a table.
//!
//! The exact table of a thousand hidden units is too long to write down. It is made of sums and
//! products of positive numbers, so rounding every step in the same direction gives a bound on it.
//!
//! See "`construction`" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{integers, is_at_most, rational};
use crate::format::{Proved, Rejection, require};
use crate::proofs::logarithm::mean_log_below;
use crate::proofs::rounded::Bound;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The number of states of each visible unit.
    states: Vec<usize>,
    hidden: usize,
    /// The number of states of every hidden unit.
    hidden_states: usize,
    table: Vec<String>,
    bound: String,
}

/// Multiplicative parameters, with a row or a column for each state of a unit except the first.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Evidence {
    weights: Vec<Vec<String>>,
    visible_bias: Vec<String>,
    hidden_bias: Vec<String>,
}

/// Bounds on the entries of the RBM's table, which is not normalised.
fn table<const UP: bool>(claim: &Claim, point: &Evidence) -> Result<Vec<Bound<UP>>, Rejection> {
    let monomial = |constant: Bound<UP>, mut row: &[String]| -> Result<Vec<Bound<UP>>, Rejection> {
        let mut values = vec![constant];
        for &states in claim.states.iter().rev() {
            let (rest, factors) = row.split_at(row.len() - (states - 1));
            let count = values.len();
            for factor in factors {
                let factor = Bound::parse(factor)?;
                (0..count).for_each(|x| values.push(values[x].times(factor)));
            }
            row = rest;
        }
        Ok(values)
    };
    let mut table = monomial(Bound::ONE, &point.visible_bias)?;
    let rows: Vec<_> = point.weights.iter().zip(&point.hidden_bias).collect();
    for unit in rows.chunks(claim.hidden_states - 1) {
        let mut sums = vec![Bound::ONE; table.len()];
        for (row, bias) in unit {
            let terms = monomial(Bound::parse(bias)?, row)?;
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum = sum.plus(term));
        }
        table.iter_mut().zip(sums).for_each(|(entry, sum)| *entry = entry.times(sum));
    }
    Ok(table)
}

pub fn check(claim: &Claim, point: &Evidence) -> Result<Proved, Rejection> {
    let Claim { states, hidden, hidden_states, bound, .. } = claim;
    let p = integers(&claim.table)?;
    let size = states.iter().try_fold(1_usize, |size, &states| size.checked_mul(states));
    let sized =
        size == Some(p.len()) && *hidden_states > 1 && states.iter().all(|&states| states > 1);
    require!(sized, Malformed, "the table does not fit the numbers of states");
    let columns: usize = states.iter().map(|states| states - 1).sum();
    let shaped = hidden.checked_mul(hidden_states - 1) == Some(point.weights.len())
        && point.hidden_bias.len() == point.weights.len()
        && point.weights.iter().chain([&point.visible_bias]).all(|row| row.len() == columns);
    require!(shaped, Malformed, "the parameters have mismatched shapes");

    // With q rounded down and its sum z rounded up, Σ p log₂(p·z/q) is at least the divergence. The
    // exponents of z and q add an exact rational to this sum, so only the mantissas need logarithms.
    let q = table::<false>(claim, point)?;
    let z = table::<true>(claim, point)?.into_iter().reduce(Bound::plus).expect("p is not empty");
    let total: BigInt = p.iter().sum();
    let powers: BigInt = p.iter().zip(&q).map(|(p, q)| p * (z.exponent - q.exponent)).sum();
    let most = BigRational::new(powers, total.clone())
        - mean_log_below(&p, |x| [&total * q[x].mantissa, &p[x] * z.mantissa]);
    let within = is_at_most(&most, &rational(bound)?);
    require!(within, WrongWitness, "the divergence may exceed {bound}");
    let statement = format!(
        "An RBM with {hidden} hidden units of {hidden_states} states each is within {bound} bits of the table."
    );
    Ok(Proved { statement, theorems: vec![] })
}
