//! Checks of the count for the resonance arrangement of rank 10, which no published value confirms.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::*;
use crate::chambers::tests::{planes, resonance};
use crate::job::generator;

const SHARD: &str = "../results/counts/resonance-10/resonance-10.shard-0-of-64.json";

fn rank_ten() -> Orbits {
    Orbits::of(&planes(&resonance(10)).normals).unwrap()
}

fn count(cone: &Cone) -> u64 {
    Counter::default().chambers(cone, &Job::default()).unwrap()
}

/// Splitting a cone gives other pieces, with other rays, than taking its sections does.
fn by_halves(cone: &Cone) -> u64 {
    match cone.planes().len() {
        ..=40 => count(cone),
        planes => cone.halves(planes / 2).iter().map(by_halves).sum(),
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_second_split_gives_what_the_run_recorded_for_a_sample_of_tasks() {
    let file: serde_json::Value = serde_json::from_slice(&std::fs::read(SHARD).unwrap()).unwrap();
    let pages: BTreeMap<String, BTreeMap<usize, u64>> =
        serde_json::from_value(file["state"]["tasks"].clone()).unwrap();
    let is_affordable = |&(_, chambers): &(usize, u64)| (1000..30_000_000).contains(&chambers);
    let mut sample = pages.into_values().flatten().filter(is_affordable).collect_vec();
    sample.shuffle(&mut generator(0, 0));

    let (orbits, counter) = (rank_ten(), Counter::default());
    let (tasks, _) = orbits.tasks();
    sample[..24].par_iter().for_each(|&(task, recorded)| {
        let (cone, copies) = orbits.piece(tasks[task].code).unwrap();
        let of_part = |part: Part| {
            let cone = counter.section(&cone, cone.place(part.plane as usize).unwrap()).unwrap();
            let places = (part.index.into()..cone.planes().len()).step_by(part.outer.into());
            let sections = places.filter_map(|place| counter.section(&cone, place));
            u64::from(part.index == 0) + sections.map(|section| by_halves(&section)).sum::<u64>()
        };
        let chambers = tasks[task].part.map_or_else(|| by_halves(&cone), of_part);
        assert_eq!(copies * chambers, recorded, "task {task}");
    });
}

/// The planes come in another order in the image, so its count takes another course.
#[test]
fn pieces_have_as_many_chambers_as_their_images_under_negation() {
    let orbits = rank_ten();
    // Ray i is constant on the first i + 1 letters and on the rest. So this is w ↦ −reverse(w).
    assert_eq!(orbits.opposite, (0..10).rev().collect_vec());
    let column = |plane: usize| orbits.rays.iter().map(|ray| ray[plane]).collect_vec();
    let numbers: BTreeMap<_, _> = (0..1023).map(|plane| (column(plane), plane)).collect();
    let mut total = 0;
    for seed in 0..64 {
        let random = &mut generator(3, seed);
        let code = [0, 1 << (seed / 2 % 10)][seed % 2];
        let [mut piece, mut image] =
            [code, orbits.image(code)].map(|code| orbits.face(code).unwrap());
        while piece.planes().len() > 100 {
            let (place, side) =
                (random.random_range(0..piece.planes().len()), random.random_range(0..2));
            let moved = column(piece.planes()[place] as usize).into_iter().rev().collect_vec();
            let plane = positive(moved.clone());
            let other_side = side ^ usize::from(plane != moved);
            piece = piece.halves(place)[side].clone();
            image = image.halves(image.place(numbers[&plane]).unwrap())[other_side].clone();
        }
        let chambers = count(&piece);
        assert_eq!(count(&image), chambers, "seed {seed}");
        total += chambers;
    }
    assert!(total > 1_000_000, "only {total} chambers were compared");
}
