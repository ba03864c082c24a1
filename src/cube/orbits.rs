//! Orbits of sets of states under the cube's symmetries. A set is a mask, with a bit for each vertex.

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Symmetry;

/// A set, and the number of sets in its orbit.
pub(crate) type Orbit = (u64, usize);

/// The first of each orbit among `masks`. Needs n ≤ 6.
pub(crate) fn among(n: usize, masks: impl IntoIterator<Item = u64>) -> Vec<Orbit> {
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
pub(crate) fn least(n: usize, mask: u64) -> Orbit {
    let least = Symmetry::group(n).iter().map(|g| g.image_of_set(mask)).min_set();
    (least[0], Symmetry::group(n).len() / least.len())
}

/// The least set of every orbit, in ascending order, the empty set first. Needs n ≤ 5.
pub(crate) fn all(n: usize) -> Vec<Orbit> {
    if n <= 4 {
        return among(n, 0..1 << (1 << n));
    }
    let by_bytes = |g: &Symmetry| -> [[u32; 256]; 4] {
        std::array::from_fn(|at| {
            std::array::from_fn(|byte| g.image_of_set((byte as u64) << (8 * at)) as u32)
        })
    };
    let tables = Symmetry::group(n).iter().map(by_bytes).collect_vec();
    // The upper half of a least set is least in its own cube.
    let with_upper_half = |(upper, _): Orbit| {
        let mut fixed = vec![0; 1 << 16];
        let mut masks = (0..1 << 16).map(|lower| (upper as u32) << 16 | lower).collect_vec();
        for table in &tables {
            crate::interrupt::heed();
            masks.retain(|&mask| {
                let parts = table.iter().zip(mask.to_le_bytes());
                let image = parts.fold(0, |image, (part, byte)| image | part[usize::from(byte)]);
                fixed[mask as usize % (1 << 16)] += usize::from(image == mask);
                image >= mask
            });
        }
        let size = |mask: u32| tables.len() / fixed[mask as usize % (1 << 16)];
        masks.into_iter().map(|mask| (mask.into(), size(mask))).collect_vec()
    };
    all(4).into_par_iter().with_max_len(1).flat_map_iter(with_upper_half).collect()
}
