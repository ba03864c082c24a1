//! The cube's symmetries, acting on cuts and on normal vectors.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use itertools::Itertools;

use super::ones;

/// A split of the vertices of a cube of dimension 7 or less, held as the side without vertex 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cut(u128);

impl Cut {
    /// The cut of a plane with these values at the vertices.
    pub fn of_values(values: &[i64]) -> Self {
        let differs = |value: i64| u128::from((value > 0) != (values[0] > 0));
        Self(values.iter().rev().fold(0, |set, &value| set << 1 | differs(value)))
    }

    pub fn vertices(self) -> impl Iterator<Item = usize> {
        ones(self.0 as u64).chain(ones((self.0 >> 64) as u64).map(|vertex| 64 + vertex))
    }
}

/// A symmetry of a cube of dimension 7 or less: the images of the vertices.
pub struct Symmetry {
    images: [u8; 128],
    /// The set of all the cube's vertices.
    vertices: u128,
}

impl Symmetry {
    /// All 2ⁿn! symmetries of the n-cube, the identity first.
    pub fn group(n: usize) -> &'static [Self] {
        static GROUPS: [OnceLock<Vec<Symmetry>>; 8] = [const { OnceLock::new() }; _];
        let pairs = || (0..n).permutations(n).cartesian_product(0..1 << n);
        GROUPS[n].get_or_init(|| pairs().map(|(order, flips)| Self::new(&order, flips)).collect())
    }

    /// Sends bit i of a vertex to bit `order[i]`, and then negates the bits in `flips`.
    pub fn new(order: &[usize], flips: usize) -> Self {
        let vertices = 1 << order.len();
        let mut images = [0; 128];
        for (vertex, image) in images.iter_mut().enumerate().take(vertices) {
            *image = ones(vertex as u64).fold(flips, |image, i| image ^ 1 << order[i]) as u8;
        }
        Self { images, vertices: u128::MAX >> (128 - vertices) }
    }

    pub fn image(&self, vertex: usize) -> usize {
        self.images[vertex].into()
    }

    /// For a cube of dimension 6 or less.
    pub fn image_of_set(&self, set: u64) -> u64 {
        ones(set).fold(0, |set, vertex| set | 1 << self.images[vertex])
    }

    /// The symmetry as a signed permutation. Entry i is k if coordinate i of the image is xₖ, and
    /// −k if that coordinate is the negation of xₖ. Coordinates count from 1.
    pub fn signed(&self, n: usize) -> Vec<i8> {
        let mut entries = vec![0; n];
        for k in 1..=n {
            let moved = self.images[1 << (n - k)] ^ self.images[0];
            let sign = if self.images[0] & moved == 0 { 1 } else { -1 };
            entries[n - 1 - moved.ilog2() as usize] = sign * k as i8;
        }
        entries
    }

    pub fn apply(&self, cut: Cut) -> Cut {
        let set = cut.vertices().fold(0, |set, vertex| set | 1 << self.images[vertex]);
        Cut(if set & 1 == 1 { set ^ self.vertices } else { set })
    }
}

/// Visits each distinct signed permutation of the non-negative `entries`.
pub fn signed_permutations<B>(
    entries: &[i64],
    visit: &mut impl FnMut(&[i64]) -> ControlFlow<B>,
) -> ControlFlow<B> {
    fn from<B>(
        start: usize,
        entries: &mut [i64],
        visit: &mut impl FnMut(&[i64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if start == entries.len() {
            return visit(entries);
        }
        for pick in start..entries.len() {
            if entries[start..pick].contains(&entries[pick]) {
                continue;
            }
            entries.swap(start, pick);
            from(start + 1, entries, visit)?;
            if entries[start] != 0 {
                entries[start] *= -1;
                from(start + 1, entries, visit)?;
                entries[start] *= -1;
            }
            entries.swap(start, pick);
        }
        ControlFlow::Continue(())
    }
    from(0, &mut entries.to_vec(), visit)
}
