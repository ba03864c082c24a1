//! Proves an upper bound on the size of a spread set that is a code, or that lies in one.
//!
//! A set is spread if no two of its words are neighbours.
//!
//! See "`most-modes` and `largest-code`" in `docs/certificates-of-sets.md`.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::format::{Rejection, Theorems, limits, require};
use crate::objects::cube::symmetries;
use crate::objects::{Property, Words};
use crate::proofs::code_refutation;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refuted {
    set: Vec<String>,
    refutation: code_refutation::Refutation,
}

/// Checks that no spread set of more than `upper` words lies in a code or, if `exact`, is one.
pub fn check(
    n: usize,
    m: usize,
    exact: bool,
    upper: usize,
    refuted: &[Refuted],
) -> Result<Theorems, Rejection> {
    // A spread set has at most one end of each edge along xₙ, and a code has at most one word for
    // each hidden state.
    let half = 1 << (n - 1);
    let most = half.min(1 << m);
    if upper >= most {
        require!(refuted.is_empty(), Malformed, "counting gives the bound, with no refutation");
        return Ok(vec![]);
    }
    let property = if exact { Property::Ltc } else { Property::InLtc };
    let (mut theorems, mut sets) = (BTreeSet::new(), Vec::new());
    for Refuted { set, refutation } in refuted {
        let set = Words::of_length(n, set)?;
        theorems.extend(refutation.check(&set, m, property)?);
        sets.push(set);
    }
    if upper + 1 == half {
        // A spread set with one end of every edge along xₙ is one of the two parity classes.
        let parity = sets.iter().any(|set| set.list.len() == half && set.is_spread());
        require!(parity, WrongList, "no parity class is refuted");
    } else {
        limits::check("the number of bits of listed sets", n, 1..=limits::CLASS_BITS)?;
        let group = symmetries(n);
        let known: BTreeSet<u64> = sets.iter().flat_map(|set| set.orbit(&group)).collect();
        // If a set lies in a code then so do its subsets, and one size suffices. But a subset of a
        // code need not be a code, so `exact` needs every larger size too.
        for size in upper + 1..=if exact { most } else { upper + 1 } {
            require!(all_known(n, 0, 0, size, &known), WrongList, "a set of {size} is not refuted");
        }
    }
    Ok(theorems.into_iter().collect())
}

/// Whether `known` has each spread set that adds `more` words to `chosen`, taking at most one end of
/// each edge along xₙ from the edge number `pair` on. Bit v of a set tells whether it holds vertex v.
fn all_known(n: usize, chosen: u64, pair: usize, more: usize, known: &BTreeSet<u64>) -> bool {
    crate::pulse::beat();
    if more == 0 {
        return known.contains(&chosen);
    }
    let free = |word: &usize| (0..n).all(|i| chosen >> (word ^ 1 << i) & 1 == 0);
    let mut ends = [2 * pair, 2 * pair + 1].into_iter().filter(free);
    // Unless too few edges are left, every choice must pass: each free end of this edge, and no end.
    pair + more > 1 << (n - 1)
        || (ends.all(|word| all_known(n, chosen | 1 << word, pair + 1, more - 1, known))
            && all_known(n, chosen, pair + 1, more, known))
}
