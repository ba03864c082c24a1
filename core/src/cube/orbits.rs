//! Orbits of sets of states under the cube's symmetries. A set is a mask, with a bit for each vertex.

use std::cmp::Ordering;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Symmetry;

/// A set, and the number of sets in its orbit.
pub type Orbit = (u64, usize);

/// The first set of each orbit that `masks` meets. This needs n ≤ 6.
pub fn among(n: usize, masks: impl IntoIterator<Item = u64>) -> Vec<Orbit> {
    let mut seen = FxHashSet::default();
    let first = |mask: u64| {
        let before = seen.len();
        (!seen.contains(&mask)).then(|| {
            seen.extend(Symmetry::group(n).iter().map(|g| g.image_of_set(mask)));
            (mask, seen.len() - before)
        })
    };
    masks.into_iter().filter_map(first).collect()
}

/// The least set in the orbit of `mask`. Needs n ≤ 6.
pub fn least(n: usize, mask: u64) -> Orbit {
    let least = Symmetry::group(n).iter().map(|g| g.image_of_set(mask)).min_set();
    (least[0], Symmetry::group(n).len() / least.len())
}

/// The least set of every orbit, in ascending order, the empty set first. Needs n ≤ 5.
pub fn all(n: usize) -> Vec<Orbit> {
    if n <= 4 {
        return among(n, 0..1 << (1 << n));
    }
    let halves = Halves::new();
    // The upper half of a least set is least in its own cube.
    let with_upper_half = |(upper, _): Orbit| {
        crate::interrupt::heed();
        let fixing = halves.group.iter().filter(|g| g.of(upper as u32) == upper as u32);
        let stabiliser = fixing.collect_vec();
        let masks = (0..1 << 16).map(|lower| (upper as u32) << 16 | lower);
        let orbit = |mask: u32| {
            let fixed = halves.symmetries_if_least(mask, &stabiliser)?;
            Some((mask.into(), Symmetry::group(5).len() / fixed))
        };
        masks.filter_map(orbit).collect_vec()
    };
    all(4).into_par_iter().with_max_len(1).flat_map_iter(with_upper_half).collect()
}

/// A symmetry's action on sets of at most 32 vertices, as the image of each value of each byte.
struct SetMap([[u32; 256]; 4]);

impl SetMap {
    fn new(g: &Symmetry) -> Self {
        let image = |at: usize, byte: usize| g.image_of_set((byte as u64) << (8 * at)) as u32;
        Self(std::array::from_fn(|at| std::array::from_fn(|byte| image(at, byte))))
    }

    fn of(&self, mask: u32) -> u32 {
        let parts = self.0.iter().zip(mask.to_le_bytes());
        parts.fold(0, |image, (part, byte)| image | part[usize::from(byte)])
    }
}

/// A symmetry of the 5-cube brings one of its ten facets to the upper half of a mask, and then acts on
/// both halves as a symmetry of the 4-cube. Only the symmetries that minimise the upper half need
/// to be tried.
struct Halves {
    /// For each facet, one symmetry that brings it to the upper half.
    facets: Vec<SetMap>,
    /// The symmetries of the 4-cube.
    group: Vec<SetMap>,
    /// For each half, the least set of its orbit, and the index in `group` of a symmetry that maps
    /// the half to that set.
    least: Vec<(u16, u16)>,
}

impl Halves {
    fn new() -> Self {
        let facet = |(axis, side): (usize, usize)| {
            let mut order = [0, 1, 2, 3, 4];
            order.swap(axis, 4);
            SetMap::new(&Symmetry::new(&order, side << 4))
        };
        let group = Symmetry::group(4).iter().map(SetMap::new).collect_vec();
        let least_image = |half: u32| {
            let images = group.iter().zip(0..).map(|(g, number)| (g.of(half) as u16, number));
            images.min().expect("a group is not empty")
        };
        let least = (0..1 << 16).into_par_iter().map(least_image).collect();
        Self { facets: itertools::iproduct!((0..5).rev(), 0..2).map(facet).collect(), group, least }
    }

    /// The number of symmetries that fix `mask`, or `None` if `mask` is not the least set of its
    /// orbit. The upper half of `mask` must be least in the 4-cube, and `stabiliser` must fix that
    /// half.
    fn symmetries_if_least(&self, mask: u32, stabiliser: &[&SetMap]) -> Option<usize> {
        let (upper, lower) = (mask >> 16, mask & 0xffff);
        let mut fixed = 0;
        for facet in &self.facets {
            let moved = facet.of(mask);
            let (least, number) = self.least[(moved >> 16) as usize];
            match u32::from(least).cmp(&upper) {
                Ordering::Less => return None,
                Ordering::Greater => continue,
                Ordering::Equal => {}
            }
            let other = self.group[usize::from(number)].of(moved & 0xffff);
            for g in stabiliser {
                match g.of(other).cmp(&lower) {
                    Ordering::Less => return None,
                    Ordering::Equal => fixed += 1,
                    Ordering::Greater => {}
                }
            }
        }
        Some(fixed)
    }
}

#[test]
fn the_orbits_of_five_bits_are_least_and_hold_every_set() {
    let orbits = all(5);
    assert_eq!(orbits.len(), 1_228_158);
    assert_eq!(orbits.iter().map(|&(_, size)| size as u64).sum::<u64>(), 1 << 32);
    assert!(orbits.is_sorted());
    assert!(orbits.iter().step_by(997).all(|&orbit| least(5, orbit.0) == orbit));
}
