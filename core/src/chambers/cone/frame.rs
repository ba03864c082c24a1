//! A small cone in 16-bit vectors, with the steps that [`packed`](super::packed) takes on it.
//!
//! **Layout.** Plane p has lane p of a [`Row`]. A function with the parameter `N` reads only the
//! first `N` vectors of each row, and keeps sets of planes in `W` words. A set of rays is a `u32`.
//! Taking an index modulo a length changes nothing: it lets the compiler drop its bounds checks.
//!
//! **Invariant.** On the planes that are live in the cone, a row is a positive multiple of its ray's
//! values. Other lanes hold anything, and may wrap around.

use std::hint::select_unpredictable as select;

use fearless_simd::{i16x16, i16x32, prelude::*};

use super::Cone;
use crate::cube::{Bits, ones};
use crate::exact::gcd;

pub(super) const LANES: usize = 16;
pub(super) const VECTORS: usize = 8;
const PLANES: usize = LANES * VECTORS;
const RAYS: usize = 2 * LANES;
pub(super) const WALLS: usize = 16;
/// With values up to this, the sum of two products fits 16 bits: 2 · 127² < 2¹⁵.
pub(super) const LARGEST: i16 = 127;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; PLANES]);

impl Row {
    const ZERO: Self = Self([0; PLANES]);

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, vector: usize) -> i16x16<S> {
        i16x16::from_slice(simd, &self.0[vector * LANES..][..LANES])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, vector: usize, values: i16x16<S>) {
        values.store_slice(&mut self.0[vector * LANES..][..LANES]);
    }
}

#[derive(Clone)]
pub(super) struct Frame {
    rays: usize,
    values: [Row; RAYS],
    /// Bit i is set if the ray lies on wall i.
    walls: [i16; RAYS],
    /// For each plane, the rays above it and below it: 16 of them in each row.
    above: [Row; 2],
    below: [Row; 2],
    /// For each plane, the earlier planes that cross it: 16 of them in each row.
    crossing: [Row; VECTORS],
}

impl Frame {
    pub const EMPTY: Self = Self {
        rays: 0,
        values: [Row::ZERO; RAYS],
        walls: [0; RAYS],
        above: [Row::ZERO; 2],
        below: [Row::ZERO; 2],
        crossing: [Row::ZERO; VECTORS],
    };

    /// Takes on a cone, if it fits.
    #[inline(always)]
    pub fn fill(&mut self, cone: &Cone) -> Option<()> {
        let fits = cone.walls.len() <= RAYS
            && cone.planes.len() <= PLANES
            && cone.wall_count as usize <= WALLS
            && cone.size() <= i64::from(i16::MAX);
        fits.then_some(())?;
        self.rays = cone.walls.len();
        for ray in 0..self.rays {
            let lanes = self.values[ray].0.iter_mut().zip(cone.row(ray));
            lanes.for_each(|(lane, &value)| *lane = value as i16);
            self.walls[ray] = cone.walls[ray] as i16;
        }
        Some(())
    }

    #[inline(always)]
    fn all_rays(&self) -> u32 {
        ((1_u64 << self.rays) - 1) as u32
    }

    /// Prepares [`sides`](Self::sides), and returns the planes on which a value passes `largest`.
    #[inline(always)]
    pub fn find_sides<S: Simd, const N: usize, const W: usize>(
        &mut self,
        simd: S,
        largest: i16,
    ) -> Bits<W> {
        let zero = i16x16::splat(simd, 0);
        let mut size = [zero; N];
        for (block, rays) in self.values[..self.rays].chunks(LANES).enumerate() {
            let (mut above, mut below) = ([zero; N], [zero; N]);
            // Doubling moves the later rays up by one bit, and a true comparison is −1.
            for ray in rays.iter().rev() {
                for v in 0..N {
                    let values = ray.load(simd, v);
                    above[v] = above[v] + above[v] - values.simd_gt(0).to_vector();
                    below[v] = below[v] + below[v] - values.simd_lt(0).to_vector();
                    size[v] = size[v].max(values.abs());
                }
            }
            for v in 0..N {
                self.above[block].store(v, above[v]);
                self.below[block].store(v, below[v]);
            }
        }
        let mut large = Bits::EMPTY;
        for (v, size) in size.into_iter().enumerate() {
            put(&mut large, v, size.simd_gt(largest).to_bitmask());
        }
        large
    }

    /// The rays on each side of a plane, with the smaller side first.
    #[inline(always)]
    fn sides(&self, plane: usize) -> (u32, u32) {
        let side = |[low, high]: &[Row; 2]| {
            (u32::from(low.0[plane] as u16) | (high.0[plane] as u32) << LANES) & self.all_rays()
        };
        let (above, below) = (side(&self.above), side(&self.below));
        select(above.count_ones() < below.count_ones(), (above, below), (below, above))
    }

    /// Divides the large rays by their common factors, and fails if one stays too large.
    #[cold]
    pub fn reduce<const W: usize>(&mut self, live: Bits<W>, largest: i16) -> Option<()> {
        let fits = |ray: &Row| live.iter().all(|plane| ray.0[plane].abs() <= largest);
        for ray in self.values[..self.rays].iter_mut().filter(|ray| !fits(ray)) {
            let divisor = gcd(live.iter().map(|plane| ray.0[plane].into())) as i16;
            live.iter().for_each(|plane| ray.0[plane] /= divisor);
            fits(ray).then_some(())?;
        }
        Some(())
    }

    /// The planes that are positive, and negative, somewhere on the section by `plane`, or the other
    /// way round. Trying every pair of rays costs less than finding the edges.
    #[inline(always)]
    pub fn signs<S: Simd, const N: usize, const W: usize>(
        &self,
        simd: S,
        plane: usize,
    ) -> (Bits<W>, Bits<W>) {
        let zero = i16x16::splat(simd, 0);
        let (mut most, mut least) = ([zero; N], [zero; N]);
        // The smaller side is mostly one ray. The inner loop then has the same length for each plane.
        let (fewer, _) = self.sides(plane);
        for pivot in members(fewer).map(|ray| &self.values[ray]) {
            for ray in members(self.all_rays() & !fewer).map(|ray| &self.values[ray]) {
                let (a, b) = (pivot.0[plane], ray.0[plane]);
                for v in 0..N {
                    let point = ray.load(simd, v) * a - pivot.load(simd, v) * b;
                    (most[v], least[v]) = (most[v].max(point), least[v].min(point));
                }
            }
        }
        let (mut positive, mut negative) = (Bits::EMPTY, Bits::EMPTY);
        for v in 0..N {
            put(&mut positive, v, most[v].simd_gt(0).to_bitmask());
            put(&mut negative, v, least[v].simd_lt(0).to_bitmask());
        }
        (positive, negative)
    }

    #[inline(always)]
    pub fn set_crossing<const N: usize, const W: usize>(&mut self, plane: usize, set: Bits<W>) {
        (0..N).for_each(|run| self.crossing[run].0[plane] = get(set, run));
    }

    #[inline(always)]
    pub fn crossing<const N: usize, const W: usize>(&self, plane: usize) -> Bits<W> {
        let mut set = Bits::EMPTY;
        (0..N).for_each(|run| put(&mut set, run, u64::from(self.crossing[run].0[plane] as u16)));
        set
    }

    /// The planes that cross an earlier plane from `set`. The answer means nothing for a plane whose
    /// crossings were not set.
    #[inline(always)]
    pub fn neighbours<S: Simd, const N: usize, const W: usize>(
        &self,
        simd: S,
        set: Bits<W>,
    ) -> Bits<W> {
        let mut apart = Bits::EMPTY;
        for v in 0..N {
            let mut common = i16x16::splat(simd, 0);
            for run in 0..=v {
                common |= self.crossing[run].load(simd, v) & get(set, run);
            }
            put(&mut apart, v, common.simd_eq(0).to_bitmask());
        }
        !apart
    }

    /// Writes the extreme rays of the section by `plane`, unless there are too many.
    #[inline(always)]
    pub fn section<S: Simd, const N: usize>(
        &self,
        simd: S,
        plane: usize,
        into: &mut Self,
    ) -> Option<()> {
        let (fewer, more) = self.sides(plane);
        let size = |ray: usize| self.values[ray].0[plane].unsigned_abs() as usize % COPRIME.len();
        // A ray on the plane is its own combination with the first pivot.
        let mut on = self.all_rays() & !fewer & !more;
        let mut rays = 0;
        for pivot in members(fewer) {
            for ray in members(self.adjacent(simd, pivot) & more | std::mem::take(&mut on)) {
                let (a, b) = (size(pivot), size(ray));
                let walls = self.walls[ray] & select(b == 0, !0, self.walls[pivot]);
                let (a, b) = (i16::from(COPRIME[a][b]), i16::from(COPRIME[b][a]));
                let row = into.values.get_mut(rays)?;
                for v in 0..N {
                    let (p, q) = (self.values[ray].load(simd, v), self.values[pivot].load(simd, v));
                    row.store(v, p * a + q * b);
                }
                into.walls[rays] = walls;
                rays += 1;
            }
        }
        into.rays = rays;
        Some(())
    }

    /// The rays that span an edge with `ray`: no third ray lies on all of their common walls.
    #[inline(always)]
    fn adjacent<S: Simd>(&self, simd: S, ray: usize) -> u32 {
        let common = i16x32::from_slice(simd, &self.walls) & self.walls[ray];
        let mut holders = i16x32::splat(simd, 0);
        for &walls in &self.walls[..self.rays] {
            holders -= (common & walls).simd_eq(common).to_vector();
        }
        holders.simd_eq(2).to_bitmask() as u32
    }

    #[inline(always)]
    pub fn move_plane(&mut self, from: usize, to: usize) {
        for ray in &mut self.values[..self.rays] {
            ray.0[to % PLANES] = ray.0[from % PLANES];
        }
    }
}

/// `COPRIME[a][b]` is a / gcd(a, b). Combining rays with coprime factors keeps their values small.
static COPRIME: [[u8; LARGEST as usize + 1]; LARGEST as usize + 1] = {
    let mut table = [[0; _]; _];
    let mut entry = table.len();
    while entry < table.len() * table.len() {
        let (a, b) = (entry / table.len(), entry % table.len());
        let (mut divisor, mut rest) = (a, b);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        table[a][b] = (a / divisor) as u8;
        entry += 1;
    }
    table
};

#[inline(always)]
fn members(rays: u32) -> impl Iterator<Item = usize> {
    ones(rays.into()).map(|ray| ray % RAYS)
}

/// The members of a set in the lanes of one vector.
#[inline(always)]
fn get<const W: usize>(set: Bits<W>, vector: usize) -> i16 {
    (set.0[vector / 4 % W] >> (vector % 4 * LANES)) as i16
}

#[inline(always)]
fn put<const W: usize>(set: &mut Bits<W>, vector: usize, lanes: u64) {
    set.0[vector / 4 % W] |= lanes << (vector % 4 * LANES);
}
