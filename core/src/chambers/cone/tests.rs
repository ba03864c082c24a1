use fearless_simd::Level;
use itertools::Itertools;
use rand::RngExt;

use super::*;
use crate::job::{Job, generator};

/// Visits each chamber, which shares nothing with the packed kernel or with deletion and restriction.
fn by_halving(cone: &Cone) -> u64 {
    match cone.planes().len() {
        0 => 1,
        planes => cone.halves(planes / 2).iter().map(by_halving).sum(),
    }
}

/// Few values give many coincidences, and the copies make planes that are late for the kernel's lanes.
fn random_cone(seed: usize, dimension: usize, planes: usize, size: i64) -> Option<Cone> {
    let random = &mut generator(0, seed);
    let mut row = || (0..planes).map(|_| random.random_range(-size..=size)).collect_vec();
    let mut rows = (0..dimension).map(|_| row()).collect_vec();
    rows[0].iter_mut().filter(|value| **value == 0).for_each(|value| *value = 1);
    Cone::simplicial(&rows.iter().map(Vec::as_slice).collect_vec(), planes, 0)
}

/// A bound of 0 keeps every cone out of the packed kernel, and 3 makes it give up part-way.
#[test]
fn counting_agrees_with_halving_at_every_width_vector_level_and_overflow_bound() {
    let shapes =
        [(2, 40, 9), (3, 200, 3), (3, 110, 60), (4, 90, 1), (4, 50, 4), (7, 18, 1), (11, 13, 1)];
    for (seed, (dimension, planes, size)) in (0..).zip(shapes.repeat(3)) {
        let cone = random_cone(seed, dimension, planes, size).unwrap();
        let expected = by_halving(&cone);
        for level in [Level::new(), Level::baseline()] {
            for largest in [0, 3, frame::LARGEST] {
                let counted = Counter { level, largest }.chambers(&cone, &Job::default());
                assert_eq!(counted, Ok(expected), "seed {seed}, values up to {largest}");
            }
        }
    }
}

#[test]
fn the_parts_of_all_terms_add_up_to_the_whole() {
    let (counter, job) = (Counter::default(), &Job::default());
    let cone = random_cone(0, 4, 150, 2).unwrap();
    for (outer, inner) in [(1, 1), (3, 1), (1, 5), (4, 3)] {
        let parts = (0..150).flat_map(|plane| Part::all(plane, outer, inner));
        let sum: u64 = parts.map(|part| counter.part(&cone, part, job).unwrap()).sum();
        assert_eq!(Ok(1 + sum), counter.chambers(&cone, job));
    }
}

#[test]
#[should_panic(expected = "overflows")]
fn a_ray_too_large_for_its_entries_is_detected() {
    let large = LARGEST_MINOR;
    let rays: [&[i64]; 2] = [&[large, 1, large - 2], &[1 - large, -large, -3]];
    Cone::simplicial(&rays, 3, 0).unwrap().halves(0);
}
