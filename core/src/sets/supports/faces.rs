//! The supports of the fully observed RBM: the faces of the Kronecker product of two cubes.
//!
//! A joint state is x followed by h. One linear program decides a set. If the set is not a face,
//! the identity that refutes it names further states that belong to every face containing the set.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::relaxation::Relaxation;
use crate::cube::{StateSet, Symmetry, ones};
use crate::job::{Job, Timed};
use crate::sets::code::energy::Term;
use crate::sets::code::{Decided, Energy};

/// Decides whether `set`, whose words end in `m` hidden bits, is a face.
pub fn decide(set: &StateSet, m: usize) -> Timed<Decided<Vec<Term>>> {
    let vanishes = (0..1 << set.bits()).map(|z| !set.contains(z));
    let mut relaxation = Relaxation::new(set.bits() - m, m, vanishes);
    let chosen = set.words().iter().map(|z| (z >> m, z % (1 << m))).collect_vec();
    let mut basis = relaxation.basis();
    Ok(match relaxation.solve(&mut basis, &chosen)? {
        Some(identity) => Decided::Refuted(identity),
        None => Decided::Witness(relaxation.energy(&basis)?),
    })
}

/// One face of each orbit, by ascending size, and identities that rule out all other sets.
#[derive(Default, Serialize)]
pub struct Lattice {
    pub faces: Vec<Energy>,
    identities: Vec<Vec<Term>>,
    /// The number of faces of each dimension, the polytope itself last.
    #[serde(skip)]
    pub f_vector: Vec<usize>,
}

struct Orbit {
    size: usize,
    /// The most non-empty faces in a chain up to this one, which is one more than its dimension.
    chain: usize,
    energy: Option<Energy>,
}

/// Finds all faces, by adding one vertex at a time and closing. Needs n + m ≤ 6.
pub fn lattice(n: usize, m: usize, job: &Job) -> Timed<Lattice> {
    let image = move |set: u64, (visible, hidden): (&Symmetry, &Symmetry)| {
        let moved = |z: usize| visible.image(z >> m) << m | hidden.image(z % (1 << m));
        ones(set).fold(0_u64, |image, z| image | 1 << moved(z))
    };
    let images =
        |set| iproduct!(Symmetry::group(n), Symmetry::group(m)).map(move |g| image(set, g));
    let mut lattice = Lattice::default();
    let mut orbits = vec![Orbit { size: 1, chain: 0, energy: None }];
    // For each face that has been found, the index of its orbit.
    let mut known = FxHashMap::default();
    // A rule (left, right) says that a face that contains `left` also contains `right`.
    let mut rules = FxHashSet::<(u64, u64)>::default();
    // Smaller faces come first, so that a face's chain is final when its turn comes.
    let mut pending = BTreeSet::from([(0, 0_u64, 0)]);
    while let Some((_, face, index)) = pending.pop_first() {
        job.check_time()?;
        let Orbit { size, chain, ref mut energy } = orbits[index];
        if let Some(energy) = energy.take() {
            lattice.faces.push(energy);
            lattice.f_vector.resize(lattice.f_vector.len().max(chain), 0);
            lattice.f_vector[chain - 1] += size;
        }
        for vertex in (0..1 << (n + m)).filter(|z| face >> z & 1 == 0) {
            let mut set = face | 1 << vertex;
            while !known.contains_key(&set) {
                let fired = rules.iter().filter(|&&(left, _)| set & left == left);
                let forced = fired.fold(set, |set, (_, right)| set | right);
                if forced != set {
                    set = forced;
                    continue;
                }
                match decide(&StateSet::from_mask(n + m, set), m)? {
                    Decided::Refuted(terms) => {
                        let side = |sign: i64| {
                            let terms = terms.iter().filter(|(_, _, times)| times.signum() == sign);
                            images(terms.fold(0, |side, &(x, h, _)| side | 1 << (x << m | h)))
                        };
                        rules.extend(side(-1).zip(side(1)));
                        lattice.identities.push(terms);
                    }
                    Decided::Witness(energy) => {
                        let before = known.len();
                        known.extend(images(set).map(|image| (image, orbits.len())));
                        pending.insert((set.count_ones(), set, orbits.len()));
                        let size = known.len() - before;
                        orbits.push(Orbit { size, chain: 0, energy: Some(energy) });
                    }
                }
            }
            let above = &mut orbits[known[&set]];
            above.chain = above.chain.max(chain + 1);
        }
    }
    Ok(lattice)
}
