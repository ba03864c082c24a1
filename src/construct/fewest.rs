//! The universal energies with the fewest hidden units that the engine can build. Each is built once, when it is
//! first needed.

use std::sync::OnceLock;

use serde_json::json;

use super::copies::{self, Copies};
use super::universal::Universal;
use super::{shipped, stars};
use crate::dimension::enough_blocks;
use crate::exact::Big;
use crate::limits::UNIVERSAL_BITS;
use crate::model::Rbm;

/// Copies are best from so many bits on. A base has no more, since it must be inverted in rationals.
const FIRST_COPIES: usize = 7;
/// Past so many bits, the parameters that the copies need for a table are too large to write.
const SOLVED_BITS: usize = 9;

/// The energy for just so many bits, from 3 up to `SOLVED_BITS`, with the means to solve for any function.
fn solvable(n: usize) -> Option<&'static Universal> {
    static BUILT: [OnceLock<Universal>; SOLVED_BITS + 1] = [const { OnceLock::new() }; _];
    let slot = BUILT.get(n)?;
    match n {
        ..3 => None,
        3 => Some(slot.get_or_init(|| Universal::new(by_stars(n, &stars::cover(n, |_| true))))),
        4..FIRST_COPIES => shipped::universal(n).filter(|base| base.bits() == n),
        _ => copies(n).map(|copies| slot.get_or_init(|| Universal::new(copies.energy()))),
    }
}

/// The universal energy with a unit for each star of a cover of all interactions.
pub(crate) fn by_stars(n: usize, roots: &[usize]) -> Rbm<Big> {
    stars::units(vec![Big::default(); 1 << n], roots, &1.into())
}

/// The best copies for n bits, once the checker has accepted them.
pub(crate) fn copies(n: usize) -> Option<&'static Copies> {
    static FOUND: [OnceLock<Option<Copies>>; UNIVERSAL_BITS + 1] = [const { OnceLock::new() }; _];
    let search = || {
        let bases = (3..n.min(FIRST_COPIES + 1)).filter_map(solvable);
        let copies = Copies::search(n, bases.min_by_key(|base| copies::units(n, base))?)?;
        let certificate = json!({
            "format": "zonoset-certificate", "version": 1, "kind": "universal-by-copies",
            "claim": {"bits": n, "hidden": copies.units()}, "evidence": copies.evidence(),
        });
        zonoset_check::verify(&certificate.to_string()).ok().map(|_| copies)
    };
    FOUND.get(n).filter(|_| n >= FIRST_COPIES)?.get_or_init(search).as_ref()
}

/// A universal energy for n bits with at most so many units: a shipped one, doubled as need be, or else copies.
pub(crate) fn energy(n: usize, most: usize) -> Option<Rbm<Big>> {
    let doubled =
        shipped::universal(n).filter(|base| base.units(n) <= most).map(|base| base.flat(n));
    // Counting parameters spares the search.
    let copies = || (most + 1 >= enough_blocks(n)).then(|| copies(n))?;
    doubled.or_else(|| copies().filter(|copies| copies.units() <= most).map(Copies::energy))
}

/// The energies from which a table of n bits may be built. One with more units may need smaller parameters.
pub(super) fn for_tables(n: usize) -> impl Iterator<Item = &'static Universal> {
    (FIRST_COPIES..=n).map_while(solvable).chain(shipped::universal(n))
}
