//! The supports of a mixture of k products, which are the unions of k subcubes.

use crate::cube::{StateSet, ones};
use crate::job::{Budget, Timed};

/// The checker's limit.
pub const MOST_BITS: usize = 5;

/// A subcube, as its lowest and its highest state.
pub type Subcube = (usize, usize);

/// At most `k` subcubes whose union is `set`, if there are any.
pub fn cover(set: &StateSet, k: usize, budget: &mut Budget) -> Timed<Option<Vec<Subcube>>> {
    let whole = set.mask();
    let mut maximal = Vec::new();
    for (low, free) in itertools::iproduct!(ones(whole), 0..1_usize << set.bits()) {
        // The subcube has the lowest state `low`, and the bits in `free` vary. Each of them doubles
        // its states.
        let states =
            ones(free as u64).fold(1_u64 << low, |states, axis| states | states << (1 << axis));
        let extends = |axis: usize| ones(states).all(|x| set.contains(x ^ 1 << axis));
        let is_inside = low & free == 0 && states & !whole == 0;
        if is_inside && (0..set.bits()).all(|axis| free >> axis & 1 == 1 || !extends(axis)) {
            maximal.push(((low, low | free), states));
        }
    }
    search(whole, k, &maximal, budget)
}

/// Covers the states `rest` by `k` of the `parts`, each of which is a subcube and the mask of its
/// states.
fn search(
    rest: u64,
    k: usize,
    parts: &[(Subcube, u64)],
    budget: &mut Budget,
) -> Timed<Option<Vec<Subcube>>> {
    budget.spend()?;
    let through = |x: usize| parts.iter().filter(move |(_, states)| states >> x & 1 == 1);
    let Some(scarcest) = ones(rest).min_by_key(|&x| through(x).count()) else {
        return Ok(Some(Vec::new()));
    };
    for &(subcube, states) in through(scarcest).filter(|_| k > 0) {
        if let Some(mut found) = search(rest & !states, k - 1, parts, budget)? {
            found.push(subcube);
            return Ok(Some(found));
        }
    }
    Ok(None)
}
