//! Proves that a set is, or is not, the support of a point in the closure of a model.
//!
//! See "`support` and `supports`" in `docs/certificates-of-sets.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, Theorems, limits, require, written_as_list};
use crate::objects::{Energy, Model, Property, Words};
use crate::proofs::code_refutation;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Evidence {
    Energy(Energy),
    Refutation(code_refutation::Refutation),
    /// The supports of a mixture's products.
    Subcubes(Vec<Subcube>),
    /// The checker itself tries every union of as many subcubes as there are products.
    TooFewSubcubes,
}

/// The states that are 1 wherever `low` is 1, and 0 wherever `high` is 0.
pub struct Subcube {
    low: usize,
    high: usize,
}
written_as_list!(Subcube: low, high);

/// Whether a set is a support, and the theorems that this rests on.
pub struct Decision {
    pub attained: bool,
    pub theorems: Theorems,
}

impl Evidence {
    /// Checks the evidence, and tells which of the two answers it proves.
    pub fn decide(&self, set: &Words, model: Model) -> Result<Decision, Rejection> {
        let support: BTreeSet<usize> = match (self, model) {
            (Self::Energy(energy), Model::Rbm(m)) => {
                energy.check_shape(set.n, m)?;
                energy.support()
            }
            (Self::Refutation(refutation), Model::Rbm(m)) => {
                let theorems = refutation.check(set, m, Property::Sp)?;
                return Ok(Decision { attained: false, theorems });
            }
            (Self::Subcubes(subcubes), Model::Mixture(k)) if subcubes.len() <= k => {
                subcubes.iter().flat_map(|part| subcube(set.n, part.low, part.high)).collect()
            }
            (Self::TooFewSubcubes, Model::Mixture(k)) => {
                limits::check("with subcubes, the bits", set.n, 1..=limits::SUBCUBE_BITS)?;
                require!(!is_union(set, k), WrongRefutation, "{k} subcubes make the set");
                return Ok(Decision { attained: false, theorems: vec![] });
            }
            // Evidence that does not fit the model is rejected below, because no set is empty.
            _ => BTreeSet::new(),
        };
        require!(support.iter().eq(&set.list), WrongWitness, "the witness has another support");
        Ok(Decision { attained: true, theorems: vec![] })
    }
}

fn subcube(n: usize, low: usize, high: usize) -> impl Iterator<Item = usize> {
    (0..1 << n).filter(move |x| x & low == low && x | high == high)
}

/// Whether the set is a union of at most `k` subcubes. It suffices to try the maximal subcubes.
fn is_union(set: &Words, k: usize) -> bool {
    // Bit x of a set tells whether it holds state x.
    fn covers(rest: u32, k: usize, parts: &[u32]) -> bool {
        // Some part must hold the lowest state that is left.
        let first = rest & rest.wrapping_neg();
        let mut useful = parts.iter().filter(|&part| part & first != 0);
        rest == 0 || (k > 0 && useful.any(|part| covers(rest & !part, k - 1, parts)))
    }
    let whole: u32 = set.list.iter().map(|word| 1 << word).sum();
    let ends = set.list.iter().flat_map(|&low| set.list.iter().map(move |&high| (low, high)));
    let masks = ends.map(|(low, high)| subcube(set.n, low, high).map(|x| 1_u32 << x).sum::<u32>());
    let inside: Vec<u32> = masks.filter(|part| part & !whole == 0).collect();
    let maximal = |part: &u32| inside.iter().all(|other| other == part || other & part != *part);
    covers(whole, k, &inside.iter().copied().filter(maximal).collect::<Vec<_>>())
}
