use fearless_simd::{Level, dispatch};

use super::count::Counter;
use super::*;
use crate::job::Job;

fn ties_of_the_listed_classes(size: usize) -> Vec<u64> {
    let mut by_ties = vec![0; 1 << size];
    let mut tally = |class: crate::threshold::Class| {
        by_ties[class.ties()] += 1;
        Ok(())
    };
    for_each_class(size, &Job::default(), &mut tally).unwrap();
    by_ties
}

/// A bound of 0 keeps every cone out of the packed kernel, and 3 makes it give up part-way.
#[test]
fn counting_agrees_with_listing_at_every_vector_level_and_overflow_bound() {
    let job = Job::default();
    for size in 1..=9 {
        let listed = ties_of_the_listed_classes(size);
        for level in [Level::new(), Level::baseline()] {
            for largest in [0, 3, packed::LARGEST] {
                let counted =
                    dispatch!(level, simd => Counter::new(simd, size, largest, &job).by_ties());
                assert_eq!(counted.unwrap(), listed, "{size} weights, values up to {largest}");
            }
        }
    }
}

#[test]
#[should_panic(expected = "overflows")]
fn a_ray_too_large_for_its_lanes_is_detected() {
    rays::primitive([20_000, 19_999, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
}
