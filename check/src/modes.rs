//! Kinds `modes`, `most-modes` and `largest-code`: sets of states that stand above their neighbours.

use std::ops::Sub;

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::ceiling::{self, Refuted};
use crate::code::STRONG_MODES;
use crate::cube::state;
use crate::energy::Energy;
use crate::limits;
use crate::number::{non_negative, sign};
use crate::point::Point;
use crate::rejection::{Fault, Rejection, require};
use crate::table::bits;
use crate::words::{Model, Words};

/// The states that beat each neighbour, or, if `strong`, the sum of their neighbours.
pub fn of(table: &[BigInt], strong: bool) -> Vec<usize> {
    peaks(table, strong, |excess| excess > BigInt::ZERO)
}

fn peaks<T: Clone + for<'a> Sub<&'a T, Output = T>>(
    table: &[T],
    strong: bool,
    positive: impl Fn(T) -> bool,
) -> Vec<usize> {
    let is_mode = |&x: &usize| {
        let around = || (0..table.len().ilog2()).map(|i| &table[x ^ 1 << i]);
        around().all(|other| positive(table[x].clone() - other))
            && (!strong || positive(around().fold(table[x].clone(), T::sub)))
    };
    (0..table.len()).filter(is_mode).collect()
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TableClaim {
    table: Vec<String>,
    modes: Vec<String>,
    strong_modes: Vec<String>,
}

/// The claim holds all that is needed.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

pub fn check_table(claim: &TableClaim, _: &Nothing) -> Result<Proved, Rejection> {
    // In rationals, since a common denominator can be far longer than any entry.
    let (n, table) = (bits(claim.table.len())?, non_negative(&claim.table, "the table")?);
    let [modes, strong_modes] = [false, true].map(|strong| -> Vec<String> {
        peaks(&table, strong, |excess| sign(&excess) > 0).into_iter().map(|x| state(n, x)).collect()
    });
    require!(modes == claim.modes, WrongList, "the table has other modes");
    require!(strong_modes == claim.strong_modes, WrongList, "the table has other strong modes");
    let (modes, strong) = (modes.len(), strong_modes.len());
    Ok((format!("The table has the {modes} modes and the {strong} strong modes listed."), vec![]))
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ModelClaim {
    model: String,
    strong: bool,
    lower: usize,
    upper: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct ModelEvidence {
    point: Point,
    refuted: Vec<Refuted>,
}

pub fn check_model(claim: &ModelClaim, evidence: &ModelEvidence) -> Result<Proved, Rejection> {
    let &ModelClaim { strong, lower, upper, .. } = claim;
    let (n, model) = Model::parse(&claim.model)?;
    let found = of(&evidence.point.table(&claim.model, limits::BITS)?.1, strong).len();
    require!(found >= lower, WrongCount, "the point has just {found}");

    let half = 1 << (n - 1);
    let mut theorems = match model {
        Model::Rbm(m) if strong => ceiling::check((n, m), false, upper, &evidence.refuted)?,
        _ => {
            let most = match model {
                Model::Mixture(k) if strong => half.min(k),
                _ => half,
            };
            require!(evidence.refuted.is_empty(), Malformed, "these refutations do not apply");
            require!(upper >= most, WrongCount, "the upper bound by counting is {most}");
            vec![]
        }
    };
    if upper < half {
        theorems.push(STRONG_MODES);
    }
    let (modes, range) = (if strong { "strong modes" } else { "modes" }, range(lower, upper));
    Ok((format!("The most {modes} in {} is {range}.", claim.model), theorems))
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CodeClaim {
    bits: usize,
    hidden: usize,
    lower: usize,
    upper: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct CodeEvidence {
    energy: Energy,
    refuted: Vec<Refuted>,
}

pub fn check_code(claim: &CodeClaim, evidence: &CodeEvidence) -> Result<Proved, Rejection> {
    let &CodeClaim { bits: n, hidden: m, lower, upper } = claim;
    Model::Rbm(m).check_sizes(n)?;
    evidence.energy.check_shape(n, m)?;
    let tie = || Rejection::new(Fault::PlaneThroughVertex, "a point lies in no orthant");
    let code = Words { n, list: evidence.energy.code().ok_or_else(tie)?.into_iter().collect() };
    require!(code.is_spread(), WrongWitness, "two words of the code are neighbours");
    require!(code.list.len() >= lower, WrongCount, "the code has just {} words", code.list.len());
    let theorems = ceiling::check((n, m), true, upper, &evidence.refuted)?;
    let statement = format!(
        "The most words in a linear threshold code of {n} bits and {m} hidden units, with no two of them neighbours, is {}.",
        range(lower, upper)
    );
    Ok((statement, theorems))
}

pub fn range(lower: usize, upper: usize) -> String {
    if lower == upper { lower.to_string() } else { format!("from {lower} to {upper}") }
}
