//! The cube's symmetries, acting on cuts and on normal vectors.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::ones;

/// A split of the vertices of a cube of dimension 6 or less: the set that lacks vertex 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cut(u64);

impl Cut {
    pub fn from_sides(sides: &[bool]) -> Self {
        Self(sides.iter().rev().fold(0, |set, &side| set << 1 | u64::from(side != sides[0])))
    }

    pub fn vertices(self) -> impl Iterator<Item = usize> {
        ones(self.0)
    }
}

/// A symmetry of a cube of dimension 6 or less: the images of the vertices.
pub(crate) struct Symmetry {
    images: [u8; 64],
    vertices: u64,
}

impl Symmetry {
    /// All 2ⁿn! of them.
    pub fn all(n: usize) -> Vec<Self> {
        let pairs = (0..n).permutations(n).cartesian_product(0..1 << n);
        pairs.map(|(order, flips)| Self::new(&order, flips)).collect()
    }

    /// Sends bit i of a vertex to bit `order[i]`, and then negates the bits in `flips`.
    pub fn new(order: &[usize], flips: usize) -> Self {
        let (vertices, mut images) = (1 << order.len(), [0; 64]);
        for (vertex, image) in images.iter_mut().enumerate().take(vertices) {
            *image = ones(vertex as u64).fold(flips, |image, i| image ^ 1 << order[i]) as u8;
        }
        Self { images, vertices: u64::MAX >> (64 - vertices) }
    }

    pub fn apply(&self, cut: Cut) -> Cut {
        let set = cut.vertices().fold(0, |set, vertex| set | 1 << self.images[vertex]);
        Cut(if set & 1 == 1 { set ^ self.vertices } else { set })
    }
}

/// Visits each distinct vector that reordering and negating entries makes of non-negative `entries`.
pub(crate) fn signed_permutations<B>(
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
