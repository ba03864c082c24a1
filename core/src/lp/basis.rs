//! A dual simplex method for searches that add a few inequalities at each node.
//!
//! It works in floats and nothing here is trusted: callers confirm its points and its conflicts in
//! integers. A node copies its parent's basis, and usually needs a handful of pivots.

use fearless_simd::{Level, dispatch};

use crate::exact::gcd;
use crate::job::{Stopped, Timed};

/// Entries are ratios of small determinants, so anything less is rounding.
pub const TOLERANCE: f64 = 1e-7;
const LANES: usize = 8;

/// The inequality Σ `coefficient·θ[coordinate]` ≥ bound.
#[derive(Default)]
pub struct Row {
    /// The number by which a conflict refers to this row.
    pub id: usize,
    pub terms: Vec<(usize, f64)>,
    pub bound: f64,
    /// Whether the row is an equation. An equation never leaves the basis, and may get a negative
    /// multiplier.
    pub equality: bool,
}

/// Rows, by their ids, with multipliers that add them up to a contradiction.
pub type Conflict = Vec<(usize, i64)>;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Free,
    Inequality(usize),
    Equality(usize),
}

/// A point, and for each tight row the ray from it along which only that row comes loose.
///
/// **Layout.** There are as many slots as coordinates, and each has a ray. Coordinate c of the ray of
/// slot s is `rays[c * width + s]`, where the width is the number of slots rounded up to a multiple of
/// `LANES`. The padding is 0. So one coordinate of all rays is a run of whole vectors, and a pivot
/// adds a multiple of the slopes to each run.
///
/// **Invariant.** Up to rounding, the row in each slot is tight at the point, has the slope 1 along
/// its own ray, and has the slope 0 along every other. A free slot has no row yet, and its ray may be
/// followed in either direction. The cost of an inequality's slot is not negative.
#[derive(Clone)]
pub struct Basis {
    point: Vec<f64>,
    slots: Vec<Slot>,
    /// By coordinate and then by slot, padded to whole vectors.
    rays: Vec<f64>,
    /// The slope along each ray of an arbitrary objective, which keeps the method from cycling.
    costs: Vec<f64>,
}

impl Basis {
    pub fn new(size: usize) -> Self {
        let width = size.next_multiple_of(LANES);
        // The rays start as the coordinate axes: steps of `width + 1` run down the diagonal.
        let mut rays = vec![0.0; size * width];
        rays.iter_mut().step_by(width + 1).for_each(|entry| *entry = 1.0);
        let slots = vec![Slot::Free; size];
        Self { point: vec![0.0; size], slots, rays, costs: vec![0.0; width] }
    }

    pub fn point(&self) -> &[f64] {
        &self.point
    }

    /// Pivots until the point is feasible or the rows conflict. Given the point, `violated` fills
    /// in a row that the point violates, or returns `false` if there is no such row.
    pub fn solve(
        &mut self,
        mut violated: impl FnMut(&[f64], &mut Row) -> bool,
    ) -> Timed<Option<Conflict>> {
        let mut row = Row::default();
        let mut slopes = vec![0.0; self.costs.len()];
        let level = Level::new();
        for _ in 0..1000 * self.point.len() {
            row.terms.clear();
            if !violated(&self.point, &mut row) {
                return Ok(None);
            }
            if !dispatch!(level, _ => self.enter(&row, &mut slopes)) {
                return self.conflict(&row, &slopes).map(Some).ok_or(Stopped);
            }
        }
        Err(Stopped)
    }

    /// Makes `row` tight, unless it falls along every ray that may be followed.
    #[inline(always)]
    fn enter(&mut self, row: &Row, slopes: &mut [f64]) -> bool {
        let width = slopes.len();
        let mut deficit = row.bound;
        slopes.fill(0.0);
        for &(coordinate, coefficient) in &row.terms {
            add(slopes, coefficient, &self.rays[coordinate * width..][..width]);
            deficit -= coefficient * self.point[coordinate];
        }
        // `slopes` now has the row's slope along each ray. A free slot has a negative ratio, so it is
        // filled first, the steepest one before the others. Otherwise this is the dual ratio test.
        let (mut leaving, mut least) = (None, f64::INFINITY);
        for (index, (&slot, &slope)) in self.slots.iter().zip(&*slopes).enumerate() {
            let ratio = match slot {
                Slot::Free if slope.abs() > TOLERANCE => -slope.abs(),
                Slot::Inequality(_) if slope > TOLERANCE => self.costs[index].max(0.0) / slope,
                _ => continue,
            };
            if ratio < least {
                (leaving, least) = (Some(index), ratio);
            }
        }
        let Some(leaving) = leaving else { return false };

        // Scale the leaving ray until the new row has the slope 1 along it, subtract multiples of it
        // to give the slope 0 along the others, and move the point along it by the deficit.
        let inverse = slopes[leaving].recip();
        for (entries, point) in self.rays.chunks_exact_mut(width).zip(&mut self.point) {
            let entry = entries[leaving] * inverse;
            if entry.abs() > 1e-12 {
                add(entries, -entry, slopes);
                *point += deficit * entry;
            }
            entries[leaving] = entry;
        }
        if self.slots[leaving] == Slot::Free {
            // Irrational steps leave no two ratios equal.
            self.costs[leaving] = 1.0 + (leaving as f64 * std::f64::consts::SQRT_2).fract();
        } else {
            add(&mut self.costs, -least, slopes);
            self.costs[leaving] = least;
        }
        self.slots[leaving] =
            if row.equality { Slot::Equality(row.id) } else { Slot::Inequality(row.id) };
        true
    }

    /// A row that cannot enter is the sum of the tight rows times its slopes, and no inequality has a
    /// positive slope. Subtracting that sum leaves 0 ≥ deficit, which is false.
    fn conflict(&self, row: &Row, slopes: &[f64]) -> Option<Conflict> {
        let steep = self.slots.iter().zip(slopes).filter(|(_, slope)| slope.abs() > TOLERANCE);
        let tight = steep.filter_map(|(slot, slope)| match *slot {
            Slot::Inequality(id) | Slot::Equality(id) => Some((id, -slope)),
            Slot::Free => None,
        });
        let (ids, multipliers): (Vec<_>, Vec<_>) = tight.chain([(row.id, 1.0)]).unzip();
        Some(ids.into_iter().zip(integers(&multipliers)?).collect())
    }
}

/// Adds `factor` times `values` to `sums`, a vector at a time. Both lengths are multiples of `LANES`.
#[inline(always)]
fn add(sums: &mut [f64], factor: f64, values: &[f64]) {
    let (sums, _) = sums.as_chunks_mut::<LANES>();
    for (sums, values) in sums.iter_mut().zip(values.as_chunks::<LANES>().0) {
        *sums = std::array::from_fn(|lane| sums[lane] + factor * values[lane]);
    }
}

/// Coprime integers in the proportions of `values`, if those seem to be fractions with a small
/// common denominator.
pub fn integers(values: &[f64]) -> Option<Vec<i64>> {
    const LARGEST: f64 = 1e8;
    let mut scale = 1.0;
    for value in values {
        let x = value * scale;
        // These are the denominators of the last two convergents of the continued fraction of x.
        let (mut previous, mut denominator) = (0.0, 1.0);
        let mut rest = x - x.floor();
        while (x * denominator - (x * denominator).round()).abs() > 1e-5 && denominator < LARGEST {
            let whole = rest.recip().floor();
            (previous, denominator) = (denominator, whole * denominator + previous);
            rest = rest.recip() - whole;
        }
        scale *= denominator;
    }
    let small = values.iter().all(|value| (value * scale).abs() < LARGEST);
    let scaled: Vec<i64> = values.iter().map(|value| (value * scale).round() as i64).collect();
    let divisor = small.then(|| gcd(scaled.iter().copied()).max(1))?;
    Some(scaled.iter().map(|entry| entry / divisor).collect())
}
