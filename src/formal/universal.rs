//! The kind `universal`: a flat energy makes an RBM a universal approximator.

use itertools::Itertools;

use super::part::Part;
use super::syntax::list;
use super::{Fact, Theorem};
use crate::error::{Result, refuse_if};
use crate::exact::{Big, Rational, check_denominators, integers};
use crate::limits;

pub fn of_energy(claim: Part, evidence: Part) -> Result<Theorem> {
    let n = claim.get("bits")?.parse()?;
    let m = claim.get("hidden")?.count(0, limits::FORMAL_SIZE)?;
    let statement = format!("universal {n} {m} /\\ forall f, tropical {n} {m} f");
    Ok(Fact { statement, proof: format!("Universal.sound {n} {m} {}", energy(n, evidence)?) }
        .into())
}

/// The visible biases and the hidden units of an energy on `n` bits.
pub fn energy(n: usize, energy: Part) -> Result<String> {
    limits::check("for Coq, the bits of a flat energy", n, 1, limits::FORMAL_ENERGY_BITS)?;
    // The rows are the visible biases with the constant 0, and then each unit's weights with its bias.
    let mut entries = energy.get("visible_bias")?.rationals()?;
    entries.push(Big::from(0));
    let biases = energy.get("hidden_bias")?.rationals()?;
    for (weights, bias) in energy.get("weights")?.items()?.into_iter().zip(biases) {
        entries.extend(weights.rationals()?.into_iter().chain([bias]));
    }
    refuse_if!(!entries.len().is_multiple_of(n + 1), "each row of the energy needs {n} weights");
    check_denominators(&entries.iter().cloned().map(Rational).collect_vec())?;
    // A positive multiple of a flat energy is flat.
    let (entries, _) = integers(&entries);
    let mut rows = entries.chunks(n + 1).map(|row| format!("({}, {})", list(&row[..n]), row[n]));
    let visible = rows.next().expect("the visible biases are a row");
    Ok(format!("{visible}%Z\n    {}%Z", list(rows)))
}
