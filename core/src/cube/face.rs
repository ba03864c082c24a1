//! Faces of the cube, with some bits perhaps summed out.

use std::fmt;

use itertools::Itertools;
use serde::{Serialize, Serializer};

/// For each bit `0` or `1` if it is fixed, `*` if it is kept, and `+` if it is summed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Face(pub Vec<u8>);

impl Face {
    pub fn whole(n: usize) -> Self {
        Self(vec![b'*'; n])
    }

    /// The faces that keep `kept` bits, and have one of the symbols `fillers` at every other bit.
    pub fn all(n: usize, kept: usize, fillers: &'static [u8]) -> impl Iterator<Item = Self> {
        // Every choice of axes comes early, since callers may stop early.
        let fillings = (kept..n).map(|_| fillers.iter().copied()).multi_cartesian_product();
        fillings.cartesian_product((0..n).combinations(kept)).map(|(mut pattern, axes)| {
            axes.into_iter().for_each(|axis| pattern.insert(axis, b'*'));
            Self(pattern)
        })
    }

    /// The vertices that come from `start` by setting any of the bits that have the symbol `free`.
    fn spread(&self, free: u8, start: usize) -> Vec<usize> {
        let steps = self.0.iter().rev().positions(|&symbol| symbol == free).map(|shift| 1 << shift);
        steps.fold(vec![start], |states, step| {
            states.iter().copied().chain(states.iter().map(|state| state + step)).collect()
        })
    }

    /// The face's vertices in ascending order, with each summed bit at 0.
    pub fn vertices(&self) -> Vec<usize> {
        self.spread(b'*', self.0.iter().fold(0, |x, &symbol| 2 * x + usize::from(symbol == b'1')))
    }

    /// The table of the kept bits, not normalised.
    pub fn of<T: for<'a> std::iter::Sum<&'a T>>(&self, table: &[T]) -> Vec<T> {
        let offsets = self.spread(b'+', 0);
        self.vertices().iter().map(|x| offsets.iter().map(|y| &table[x + y]).sum()).collect()
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
