//! Cones as lists of extreme rays, and one step of the double description method.
//!
//! **Layout.** Plane p is bit p % 64 of word p / 64 of a set of planes. The normals of each word's
//! 64 planes are also stored transposed, with one lane for each plane, so that two vectors hold
//! their values at a ray. Unused coordinates and lanes are 0. Counting from 0, wall i of the whole
//! cone is where weight i equals weight i + 1, and the last wall is where the last weight is 0.
//!
//! **Invariant.** The weights of a ray are sorted, non-negative and coprime, and their sum is below
//! 2¹⁵. The entries of a normal are ±1, so no value of a plane at a ray overflows 16 bits.

use fearless_simd::{i16x32, prelude::*};

use crate::cube::{Bits, signs};
use crate::exact::gcd;
use crate::limits;

/// The greatest number of weights.
pub(super) const SIZE: usize = limits::CONE_INPUTS + 1;
/// The 16-bit lanes of one vector.
pub(super) const LANES: usize = 32;

/// A set of planes: 562 of them cut the cone of 11 weights.
pub(super) type PlaneSet = Bits<WORDS>;
pub(super) const WORDS: usize = 9;
/// The normals of 64 planes, one coordinate at a time.
type Columns = [[i16; 2 * LANES]; SIZE];
/// A number for each of 64 planes.
pub(super) type Values<S> = [i16x32<S>; 2];

/// The planes that cut the cone of sorted weights.
pub(super) struct Arrangement {
    pub size: usize,
    pub normals: Vec<[i16; SIZE]>,
    pub all: PlaneSet,
    columns: [Columns; WORDS],
}

#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// A primitive vector whose magnitudes sum to less than 2¹⁵, so its values fit 16 bits.
    pub weights: [i16; SIZE],
    /// Bit i is set if the ray lies on wall i.
    pub walls: u128,
    /// The planes that are positive at the ray.
    pub above: PlaneSet,
    /// The planes that are negative at the ray.
    pub below: PlaneSet,
}

impl Arrangement {
    pub fn new(size: usize) -> Self {
        let normal = |vertex| {
            let mut x = signs(size, vertex);
            std::array::from_fn(|_| x.next().unwrap_or(0) as i16)
        };
        // With x₁ = 1 the first generator is on the positive side; some other must be negative.
        let cuts = |x: &[i16; SIZE]| (1..=size).any(|end| x[..end].iter().sum::<i16>() < 0);
        // Descending order leaves the fewest sections to build.
        // The range holds the vertices whose top bit is set, which are those with x₁ = 1.
        let normals: Vec<_> = (1 << (size - 1)..1 << size).rev().map(normal).filter(cuts).collect();
        let columns =
            std::array::from_fn(|word| transpose(normals.iter().skip(64 * word).take(64)));
        Self { size, all: (0..normals.len()).collect(), normals, columns }
    }

    /// The face of the whole cone on which the given ties hold. Its rays are (1, …, 1, 0, …, 0).
    /// Bit i of `ties` is set if the face lies on wall i.
    pub fn face<S: Simd>(&self, simd: S, ties: usize) -> Vec<Ray> {
        let generator = |last: usize| {
            let weights = std::array::from_fn(|i| i16::from(i <= last));
            // The weights drop only after position `last`, so the ray lies on every other wall.
            let walls = ((1 << self.size) - 1) ^ (1 << last);
            simd.vectorize(
                #[inline(always)]
                || self.ray(simd, weights, walls, self.all),
            )
        };
        (0..self.size).filter(|last| ties >> last & 1 == 0).map(generator).collect()
    }

    /// A ray with its signs. Words that hold no `wanted` plane are skipped, and left empty.
    #[inline(always)]
    fn ray<S: Simd>(&self, simd: S, weights: [i16; SIZE], walls: u128, wanted: PlaneSet) -> Ray {
        let (mut above, mut below) = (Bits::EMPTY, Bits::EMPTY);
        for word in 0..WORDS {
            if wanted.0[word] != 0 {
                let values = values(simd, &weights, &self.columns[word]);
                (above.0[word], below.0[word]) = (positive(values), negative(values));
            }
        }
        Ray { weights, walls, above, below }
    }

    /// The rays of the intersection of a cone, of the given dimension, with a plane that cuts it.
    /// New rays may lack their signs on planes that are not `wanted`.
    #[inline(always)]
    pub fn section<S: Simd>(
        &self,
        simd: S,
        cone: &[Ray],
        dimension: usize,
        plane: usize,
        wanted: PlaneSet,
    ) -> Vec<Ray> {
        let normal = &self.normals[plane];
        let value =
            |ray: &Ray| -> i32 { (0..SIZE).map(|i| i32::from(normal[i] * ray.weights[i])).sum() };
        let mut section = Vec::with_capacity(2 * cone.len());
        for p in cone {
            if !p.above.has(plane) {
                if !p.below.has(plane) {
                    section.push(*p);
                }
                continue;
            }
            for q in cone {
                // Two rays span an edge if and only if no third lies on all of their common walls.
                let walls = p.walls & q.walls;
                if !q.below.has(plane)
                    || walls.count_ones() as usize + 2 < dimension
                    || cone.iter().filter(|ray| ray.walls & walls == walls).nth(2).is_some()
                {
                    continue;
                }
                // Factors are below 2¹⁵, so the sum of two products is below 2³¹.
                let (up, down) = (value(p), -value(q));
                let sum = std::array::from_fn(|i| {
                    up * i32::from(q.weights[i]) + down * i32::from(p.weights[i])
                });
                section.push(self.ray(simd, primitive(sum), walls, wanted));
            }
        }
        section
    }
}

/// The values of 64 planes at a ray.
#[inline(always)]
pub(super) fn values<S: Simd>(simd: S, weights: &[i16; SIZE], columns: &Columns) -> Values<S> {
    let mut values = [i16x32::splat(simd, 0); 2];
    for (column, &weight) in columns.iter().zip(weights) {
        values[0] += i16x32::from_slice(simd, &column[..LANES]) * weight;
        values[1] += i16x32::from_slice(simd, &column[LANES..]) * weight;
    }
    values
}

/// The set of the positive lanes. The second vector's 32 lanes are shifted to bits 32 to 63.
#[inline(always)]
pub(super) fn positive<S: Simd>([low, high]: Values<S>) -> u64 {
    low.simd_gt(0).to_bitmask() | high.simd_gt(0).to_bitmask() << LANES
}

/// The set of the negative lanes, laid out as for [`positive`].
#[inline(always)]
pub(super) fn negative<S: Simd>([low, high]: Values<S>) -> u64 {
    low.simd_lt(0).to_bitmask() | high.simd_lt(0).to_bitmask() << LANES
}

/// The planes that cut a cone, and those that do not vanish on all of it.
#[inline(always)]
pub(super) fn cutting_and_non_zero(cone: &[Ray]) -> (PlaneSet, PlaneSet) {
    let (mut above, mut below) = (Bits::EMPTY, Bits::EMPTY);
    for ray in cone {
        (above, below) = (above | ray.above, below | ray.below);
    }
    (above & below, above | below)
}

/// Puts coordinate i of normal p in lane p of column i, for at most 64 normals.
#[inline(always)]
pub(super) fn transpose<'a>(normals: impl IntoIterator<Item = &'a [i16; SIZE]>) -> Columns {
    let mut columns = [[0; 2 * LANES]; SIZE];
    for (lane, normal) in normals.into_iter().enumerate() {
        (0..SIZE).for_each(|i| columns[i][lane] = normal[i]);
    }
    columns
}

/// Divides sorted, non-negative weights by their greatest common divisor.
#[inline(always)]
pub(super) fn primitive(weights: [i32; SIZE]) -> [i16; SIZE] {
    let divisor = gcd(weights.iter().rev().map(|&weight| weight.into())) as i32;
    let weights = if divisor == 1 { weights } else { weights.map(|weight| weight / divisor) };
    let total: i64 = weights.iter().map(|&weight| i64::from(weight)).sum();
    assert!(total <= i64::from(i16::MAX), "a ray overflows 16 bits");
    weights.map(|weight| weight as i16)
}
