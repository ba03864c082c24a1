//! An upper bound on the size of a set of words, no two of them neighbours, with a property.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::code::{Property, Refutation};
use crate::cube::symmetries;
use crate::limits;
use crate::rejection::{Rejection, require};
use crate::words::Words;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Refuted {
    set: Vec<String>,
    refutation: Refutation,
}

/// Checks that no such set of over `upper` words is a code, if `exact`, or else lies in one.
pub fn check(
    (n, m): (usize, usize),
    exact: bool,
    upper: usize,
    refuted: &[Refuted],
) -> Result<Vec<&'static str>, Rejection> {
    // The edges along xₙ pair the vertices off, and each hidden state has one word.
    let half = 1 << (n - 1);
    let most = half.min(1 << m);
    if upper >= most {
        require!(refuted.is_empty(), Malformed, "counting gives the bound, with no refutation");
        return Ok(vec![]);
    }
    let (mut theorems, mut sets) = (BTreeSet::new(), Vec::new());
    for Refuted { set, refutation } in refuted {
        let set = Words::of_length(n, set)?;
        theorems.extend(refutation.check(
            &set,
            m,
            if exact { Property::Ltc } else { Property::InLtc },
        )?);
        sets.push(set);
    }
    if upper + 1 == half {
        // A set with one end of every such edge is one of the two parity classes.
        let parity = sets.iter().any(|set| set.list.len() == half && set.is_spread());
        require!(parity, WrongList, "no parity class is refuted");
    } else {
        limits::check("the number of bits of listed sets", n, 1..=limits::CLASS_BITS)?;
        let group = symmetries(n);
        let known: BTreeSet<u64> = sets.iter().flat_map(|set| set.orbit(&group)).collect();
        // Part of a set that lies in a code does so too; part of a code need not be one.
        for size in upper + 1..=if exact { most } else { upper + 1 } {
            require!(all_known(n, 0, 0, size, &known), WrongList, "a set of {size} is not refuted");
        }
    }
    Ok(theorems.into_iter().collect())
}

/// Whether `known` has each set that adds `more` words to `chosen`, from the edge `pair` on.
fn all_known(n: usize, chosen: u64, pair: usize, more: usize, known: &BTreeSet<u64>) -> bool {
    crate::pulse::beat();
    if more == 0 {
        return known.contains(&chosen);
    }
    let free = |word: &usize| (0..n).all(|i| chosen >> (word ^ 1 << i) & 1 == 0);
    let mut ends = [2 * pair, 2 * pair + 1].into_iter().filter(free);
    pair + more > 1 << (n - 1)
        || (ends.all(|word| all_known(n, chosen | 1 << word, pair + 1, more - 1, known))
            && all_known(n, chosen, pair + 1, more, known))
}
