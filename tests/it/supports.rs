//! Supports of RBMs, of mixtures and of the fully observed model.

use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, seeded, states};

fn counts(model: &str) -> [u64; 3] {
    let found = ask(json!({"question": "supports", "model": model}));
    assert_eq!(found["status"], "proved");
    ["orbits", "attained_orbits", "attained_sets"].map(|key| found[key].as_u64().unwrap())
}

fn decide(question: &str, model: &str, set: impl serde::Serialize) -> Value {
    let found = ask(json!({"question": question, "model": model, "set": set}));
    assert_eq!(found["status"], "proved");
    found
}

fn f_vector(model: &str) -> Vec<i64> {
    serde_json::from_value(ask(json!({"question": "faces", "model": model}))["f_vector"].clone())
        .unwrap()
}

#[test]
fn orbits_of_three_bits() {
    let found = ["rbm:3,0", "rbm:3,1", "rbm:3,2", "rbm:3,3"].map(counts);
    assert_eq!(found, [[21, 4, 27], [21, 12, 157], [21, 19, 245], [21, 21, 255]]);
}

#[test]
fn equal_models_have_equal_supports() {
    for (rbm, mixture) in [("3,2", "3,3"), ("4,1", "4,2"), ("4,0", "4,1"), ("4,7", "4,8")] {
        assert_eq!(counts(&format!("rbm:{rbm}")), counts(&format!("mix:{mixture}")));
    }
}

#[test]
fn orbits_of_four_bits() {
    assert_eq!(counts("rbm:4,2"), [401, 144, 22109]);
    // Eight subcubes are needed by a parity class, with one more state or two opposite ones.
    assert_eq!(counts("mix:4,7")[2], 65535 - 2 * (1 + 8 + 4));
}

#[test]
fn the_witness_of_a_mixture_has_the_support() {
    let found = decide("supports", "mix:3,4", ["000", "001", "011", "110"]);
    let table = ask(json!({"question": "distribution", "parameters": found["parameters"]}));
    let positive = table["probabilities"].as_array().unwrap().iter().positions(|p| p != "0");
    assert_eq!(positive.collect_vec(), [0, 1, 3, 6]);
    assert_eq!(decide("supports", "mix:3,3", "parity:3")["answer"], "no");
}

#[test]
fn a_sample_is_seeded_and_has_no_certificate() {
    let question = json!({"question": "supports", "model": "rbm:5,2", "sample": 40});
    let found = ask(question.clone());
    assert_eq!((&found, &found["status"]), (&ask(question), &json!("exhaustive")));
    let missing = found["missing"].as_array().unwrap();
    assert_eq!(found["orbits"], found["attained_orbits"].as_u64().unwrap() + missing.len() as u64);
    assert_eq!(decide("supports", "rbm:5,2", &missing[0])["answer"], "no");
}

#[test]
fn faces_of_cubes_and_of_their_joins() {
    assert_eq!(f_vector("rbm:3,0"), [8, 12, 6, 1]);
    assert_eq!(f_vector("rbm:1,1"), [4, 6, 4, 1]);
    // With one unit in a layer, the polytope is the join of two cubes.
    for n in 1..=4 {
        let faces = f_vector(&format!("rbm:{n},1"));
        assert_eq!(faces.iter().sum::<i64>(), (3_i64.pow(n) + 1).pow(2) - 1);
        assert_eq!(faces, f_vector(&format!("rbm:1,{n}")));
    }
}

#[test]
fn faces_obey_eulers_relation() {
    // The Bell polytopes of two parties with two settings each, and with two and three.
    for (model, dimension, facets) in [("rbm:2,2", 8, 24), ("rbm:3,2", 11, 48)] {
        let faces = f_vector(model);
        assert_eq!(faces[dimension - 1..], [facets, 1]);
        assert_eq!(faces.iter().rev().fold(0, |rest, count| count - rest), 1);
    }
}

#[test]
fn single_faces_agree_with_their_count() {
    let is_face = |&mask: &u64| decide("faces", "rbm:2,1", states(3, mask))["answer"] == "yes";
    assert_eq!((1..256).filter(is_face).count(), 99);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_limits_of_an_rbm_are_supports(theta in vec(vec(-1_i64..=1, 6), 4), m in 1_usize..=3) {
        let field = |j: usize, x: usize| theta[j][5] + (0..5).map(|i| theta[j][i] * (x >> i & 1) as i64).sum::<i64>();
        let height = |&x: &usize| field(3, x) + (0..m).map(|j| field(j, x).abs()).sum::<i64>();
        let mask = (0..32).max_set_by_key(height).iter().map(|x| 1 << x).sum();
        prop_assert_eq!(&decide("supports", &format!("rbm:5,{m}"), states(5, mask))["answer"], "yes");
    }
}
