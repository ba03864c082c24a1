//! The inner loop of [`count`](super::count), for cones that at most 64 planes cut.
//!
//! A ray is now just its values on those planes: two vectors. Combining two rays takes four
//! multiplications, and gives the signs of all planes at once.
//!
//! **Layout.** The live planes are renumbered from 0 in their old order, and plane p has lane
//! p % 32 of vector p / 32. A set of planes is a `u64` whose bit p is set if it holds plane p, so
//! `earlier | 1 << plane` adds a plane. A set of rays is a `u64` too, counted from the cone's first
//! ray, which is why a cone may have at most 64 of them.
//!
//! **Invariant.** A stored ray is a positive multiple of the true one. Its values are at most
//! `largest` in magnitude on the planes that are live in its cone, and are 0 in all other lanes. So
//! combining two rays never overflows. If a ray cannot be stored in that form, the kernel gives up,
//! and the caller counts that cone with full rays.

use std::ops::Range;

use fearless_simd::{i16x32, mask16x32, prelude::*, u64x8};

use super::rays::{
    Arrangement, LANES, PlaneSet, Ray, Values, WORDS, negative, positive, transpose, values,
};
use crate::cube::ones;
use crate::exact::gcd;

pub(super) const PLANES: usize = 2 * LANES;
/// With values up to this, the sum of two products fits 16 bits: 2 · 127² < 2¹⁵.
pub(super) const LARGEST: i16 = 127;
/// Room for the rays of all the cones on one path of the recursion.
const ROOM: usize = 128;

/// For each plane, a set of earlier planes: those that cross it, or that may do so.
type Graph = [u64; PLANES];

/// The rays of the cones on the current path, each cone after its parent.
struct Stack<S: Simd> {
    simd: S,
    values: [Values<S>; ROOM],
    /// Bit i is set if the ray lies on wall i. A section has only the walls of the whole cone, and
    /// there are at most 11.
    walls: [u16; ROOM],
    largest: i16,
}

/// The rays above, on and below a plane, counted from the cone's first.
#[derive(Clone, Copy, Default)]
struct Sides {
    above: u64,
    on: u64,
    below: u64,
}

/// The chambers of a cone, or `None` if a value passes `largest` or the rays do not fit.
pub(super) fn chambers<S: Simd>(
    simd: S,
    planes: &Arrangement,
    cone: &[Ray],
    dimension: usize,
    live: PlaneSet,
    may_cross: &[PlaneSet],
    largest: i16,
) -> Option<u64> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut graph = [0; PLANES];
            let mut lane_of = [0_u8; 64 * WORDS];
            for (lane, plane) in live.iter().enumerate() {
                lane_of[plane] = lane as u8;
                let crossing = may_cross[plane] & live;
                crossing.iter().for_each(|other| graph[lane] |= 1 << lane_of[other]);
            }
            // One bit for each live plane, from bit 0 up. With no live plane the shift gives 0.
            let lanes = u64::MAX.unbounded_shr(64 - live.len());
            let columns = transpose(live.iter().map(|plane| &planes.normals[plane]));

            let empty = [[i16x32::splat(simd, 0); 2]; ROOM];
            let mut stack = Stack { simd, values: empty, walls: [0; ROOM], largest };
            for (index, ray) in cone.iter().enumerate() {
                stack.put(index, values(simd, &ray.weights, &columns), ray.walls as u16, lanes)?;
            }
            stack.chambers(0..cone.len(), dimension as u32, lanes, &graph)
        },
    )
}

impl<S: Simd> Stack<S> {
    /// The chambers that the `live` planes make in the cone with these rays, by deletion and
    /// restriction. `may_cross[p]` holds every earlier live plane that crosses or repeats plane p.
    fn chambers(
        &mut self,
        cone: Range<usize>,
        dimension: u32,
        live: u64,
        may_cross: &Graph,
    ) -> Option<u64> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                if cone.len() > 64 {
                    return None;
                }
                let mut chambers = 1;
                let mut earlier = 0;
                let mut crosses = [0; PLANES];
                for plane in ones(live) {
                    let candidates = may_cross[plane] & earlier;
                    if candidates == 0 {
                        chambers += 1;
                        earlier |= 1 << plane;
                        continue;
                    }
                    let sides = self.sides(cone.clone(), plane);
                    let (above, below) = self.signs(cone.start, sides, plane);
                    // An earlier plane that is 0 on the whole section repeats this one.
                    if candidates & !(above | below) != 0 {
                        continue;
                    }
                    // A plane cuts the section if it takes both signs there. If no two such planes
                    // cross, each adds one chamber, and the section need not be built.
                    let cutting = candidates & above & below;
                    chambers += if self.neighbours(&crosses, cutting) & cutting == 0 {
                        1 + u64::from(cutting.count_ones())
                    } else {
                        let end = self.section(cone.clone(), dimension, sides, plane, cutting)?;
                        self.chambers(cone.end..end, dimension - 1, cutting, &crosses)?
                    };
                    crosses[plane] = cutting;
                    earlier |= 1 << plane;
                }
                Some(chambers)
            },
        )
    }

    /// The planes that cross an earlier plane from `set`.
    #[inline(always)]
    fn neighbours(&self, graph: &Graph, set: u64) -> u64 {
        let mut found = 0;
        // A vector tests the rows of eight planes, and its eight answers become byte `run`.
        for (run, rows) in graph.chunks_exact(8).enumerate() {
            found |=
                (u64x8::from_slice(self.simd, rows) & set).simd_ne(0).to_bitmask() << (8 * run);
        }
        found
    }

    /// The value of a plane at a ray. Here and below, `% ROOM` and `% 2` change no valid index. They
    /// let the compiler drop its bounds checks.
    #[inline(always)]
    fn value(&self, ray: usize, plane: usize) -> i16 {
        self.values[ray % ROOM][plane / LANES % 2].as_array()[plane % LANES]
    }

    #[inline(always)]
    fn sides(&self, cone: Range<usize>, plane: usize) -> Sides {
        let mut sides = Sides::default();
        // Doubling moves the later rays up by one bit, so the first ray ends at bit 0.
        for ray in cone.rev() {
            let value = self.value(ray, plane);
            sides.above = 2 * sides.above + u64::from(value > 0);
            sides.on = 2 * sides.on + u64::from(value == 0);
            sides.below = 2 * sides.below + u64::from(value < 0);
        }
        sides
    }

    /// The point on a plane between two rays on opposite sides of it.
    #[inline(always)]
    fn between(&self, up: usize, down: usize, plane: usize) -> Values<S> {
        let (p, q) = (&self.values[up % ROOM], &self.values[down % ROOM]);
        let (up, down) = (self.value(up, plane), self.value(down, plane));
        // As `up` > 0 > `down`, this is a positive combination, and it is 0 on `plane`.
        [q[0] * up - p[0] * down, q[1] * up - p[1] * down]
    }

    /// The planes that are positive, and negative, somewhere on a section. Trying every pair of
    /// rays costs less than finding the edges.
    #[inline(always)]
    fn signs(&self, first: usize, sides: Sides, plane: usize) -> (u64, u64) {
        let zero = [i16x32::splat(self.simd, 0); 2];
        let (mut most, mut least) = (zero, zero);
        for ray in ones(sides.on) {
            widen(&mut most, &mut least, self.values[(first + ray) % ROOM]);
        }
        for up in ones(sides.above) {
            for down in ones(sides.below) {
                widen(&mut most, &mut least, self.between(first + up, first + down, plane));
            }
        }
        (positive(most), negative(least))
    }

    /// Pushes the extreme rays of a section after the cone, and returns where they end.
    #[inline(always)]
    fn section(
        &mut self,
        cone: Range<usize>,
        dimension: u32,
        sides: Sides,
        plane: usize,
        live: u64,
    ) -> Option<usize> {
        let (first, mut end) = (cone.start, cone.end);
        for ray in ones(sides.on) {
            self.put(end, self.values[first + ray], self.walls[first + ray], live)?;
            end += 1;
        }
        for up in ones(sides.above) {
            for down in ones(sides.below) {
                // Two rays span an edge if and only if no third ray lies on all of their common
                // walls. An edge lies on at least `dimension` − 2 walls.
                let walls = self.walls[first + up] & self.walls[first + down];
                let holders =
                    self.walls[cone.clone()].iter().filter(|&&held| held & walls == walls);
                if walls.count_ones() + 2 >= dimension && holders.count() == 2 {
                    self.put(end, self.between(first + up, first + down, plane), walls, live)?;
                    end += 1;
                }
            }
        }
        Some(end)
    }

    /// Stores a ray's values on the `live` planes, divided by a common factor if they are large.
    #[inline(always)]
    fn put(&mut self, ray: usize, values: Values<S>, walls: u16, live: u64) -> Option<()> {
        let simd = self.simd;
        let zero = i16x32::splat(simd, 0);
        let slot = self.values.get_mut(ray)?;
        // The low 32 bits of `live` select lanes of the first vector, and the high 32 of the second.
        slot[0] = mask16x32::from_bitmask(simd, live).select(values[0], zero);
        slot[1] = mask16x32::from_bitmask(simd, live >> LANES).select(values[1], zero);
        self.walls[ray] = walls;
        if !exceeds(slot, self.largest) {
            return Some(());
        }
        let divisor = gcd(ones(live).map(|lane| slot[lane / LANES][lane % LANES].into())) as i16;
        ones(live).for_each(|lane| slot[lane / LANES][lane % LANES] /= divisor);
        (!exceeds(slot, self.largest)).then_some(())
    }
}

/// Extends each lane's range, from `least` to `most`, to hold its entry of `values`.
#[inline(always)]
fn widen<S: Simd>(most: &mut Values<S>, least: &mut Values<S>, values: Values<S>) {
    *most = [most[0].max(values[0]), most[1].max(values[1])];
    *least = [least[0].min(values[0]), least[1].min(values[1])];
}

#[inline(always)]
fn exceeds<S: Simd>(values: &Values<S>, largest: i16) -> bool {
    values[0].abs().max(values[1].abs()).simd_gt(largest).any_true()
}
