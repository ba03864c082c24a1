//! Zonosets, arrangements and the properties of Definition 4.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::{ask, code, has, is_spread, orbits, seeded, states};

fn rbm(weights: impl serde::Serialize, visible: Value, hidden: Value) -> Value {
    json!({"weights": weights, "visible_bias": visible, "hidden_bias": hidden})
}

fn orthants(parameters: Value) -> Value {
    ask(json!({"question": "orthants", "parameters": parameters}))
}

fn regions(parameters: Value) -> Value {
    ask(json!({"question": "regions", "parameters": parameters}))
}

#[test]
fn equation_7_meets_the_even_orthants_at_equal_norms() {
    let weights = [[-1, -1, -1, 1], [-1, -1, 1, -1], [-1, 1, -1, -1]];
    let found = orthants(rbm(weights, json!([1.5, 0.5, 0.5, 0.5]), json!([0, 0, 0])));
    assert_eq!(found["code"], json!(states(4, 0x9669)));
    assert_eq!(found["points"][1], json!(["1/2", "3/2", "-1/2", "-1/2"]));
    assert_eq!((&found["norms"], &found["equal_norms"]), (&json!(vec!["3"; 8]), &json!(true)));
    assert_eq!(found["arrangement"][3], json!(["1", "-1", "-1", "1/2"]));
    // Four generic planes through one point.
    assert_eq!((&found["cells"], &found["cells_bound"]), (&json!(14), &json!("15")));
    assert_eq!(found["status"], "exhaustive");
}

#[test]
fn a_point_on_a_wall_is_in_no_orthant() {
    let thirds = rbm([["1/3"], ["1/3"], ["1/3"]], json!([-1]), json!([0, 0, 0]));
    let found = orthants(thirds);
    assert_eq!((&found["orthants"][7], &found["code"]), (&json!("*"), &json!(["0"])));

    let mut products = rbm([[3], [2]], json!(["1/3"]), json!([1, 1]));
    products["form"] = json!("multiplicative");
    let found = orthants(products);
    assert_eq!(found["orthants"], json!(["0", "0", "*", "1"]));
    assert_eq!(found["status"], "numerical");
}

#[test]
fn cells_of_known_arrangements() {
    let count = |rows: &[[i64; 3]]| {
        let (weights, biases): (Vec<_>, Vec<_>) = rows.iter().map(|r| (&r[..2], r[2])).unzip();
        regions(rbm(weights, json!([0, 0]), json!(biases)))
    };
    let generic = count(&[-2, -1, 0, 1, 2].map(|t| [1, t, t * t]));
    assert_eq!([&generic["regions"], &generic["bound"]], [&json!(16), &json!("16")]);
    assert_eq!(generic["central_bound"], "10");
    assert_eq!(count(&[[1, 0, 0], [0, 1, 0], [1, 1, 0]])["regions"], 6);
    assert_eq!(count(&[[1, 0, 1], [2, 0, -1], [-3, 0, -3]])["regions"], 3);
    assert_eq!(count(&[[2, 0, -1], [0, 2, -1]])["regions_with_states"], 4);
    assert_eq!(count(&[[1, 0, 1], [0, 0, 0]])["regions"], 0);
}

#[test]
fn regions_of_a_mixture() {
    let count = |weights: [u32; 3]| {
        let means = [["1/10"], ["1/2"], ["9/10"]];
        let found = regions(json!({"mixture_weights": weights, "means": means}));
        [&found["regions"], &found["regions_with_states"], &found["status"]].map(Value::clone)
    };
    assert_eq!(count([1, 1, 1]), [json!(3), json!(2), json!("exhaustive")]);
    assert_eq!(count([2, 1, 2]), [json!(2), json!(2), json!("numerical")]);
    assert_eq!(count([1, 0, 1]), [json!(2), json!(2), json!("exhaustive")]);
}

#[test]
fn codes_of_two_hidden_units_agree_with_a_list_of_all() {
    let functions = (0..16).filter(|table| ![6, 9].contains(table)).collect_vec();
    let image = |tables: Vec<&usize>| {
        let word = |h: usize| tables.iter().fold(0, |word, &table| 2 * word + (table >> h & 1));
        states(4, (0..4).fold(0, |mask, h| mask | 1 << word(h)))
    };
    let codes: HashSet<_> =
        [&functions; 4].into_iter().multi_cartesian_product().map(image).collect();
    for set in orbits(4).into_iter().filter(|set| set.len() <= 5) {
        let contained = codes.iter().any(|code| set.iter().all(|word| code.contains(word)));
        assert_eq!(
            (has(&set, "ltc", 2), has(&set, "in-ltc", 2)),
            (codes.contains(&set), contained)
        );
    }
}

fn assert_theorem_5(set: &[String], m: usize) {
    let [ltc, hp, zp, contained, pr, at_least, sp] =
        ["ltc", "hp", "zp", "in-ltc", "pr", "pr-at-least", "sp"].map(|p| has(set, p, m));
    assert!(ltc == hp && hp == zp && ltc <= contained, "{set:?} {m}");
    assert!(pr <= at_least && at_least <= contained, "{set:?} {m}");
    if is_spread(set) {
        let sm = ask(code(set, "sm", m))["answer"].clone();
        assert!(contained || sm == "no", "{set:?} {m}");
        assert!(!sp || (sm == "yes" && at_least), "{set:?} {m}");
    }
}

#[test]
fn theorem_5_on_every_orbit_of_three_bits() {
    iproduct!(orbits(3), 0..=3).for_each(|(set, m)| assert_theorem_5(&set, m));
}

#[test]
fn theorem_5_on_a_sample_of_four_bits() {
    let orbits = orbits(4);
    let sample = orbits.iter().step_by(11).chain(orbits.iter().filter(|set| is_spread(set)));
    iproduct!(sample, 1..=3).for_each(|(set, m)| assert_theorem_5(set, m));
}

#[test]
fn theorem_5_on_zonosets_with_equal_norms() {
    let mut codes = HashSet::new();
    let columns =
        [[0, 0, 1], [2, 0, -1], [0, 2, -1], [2, 2, -1], [2, 2, -3], [2, -2, 1], [2, -2, -1]];
    for columns in columns.iter().combinations_with_replacement(4) {
        let row = |j: usize| columns.iter().map(|column| column[j]).collect_vec();
        let found = orthants(rbm([row(0), row(1)], json!(row(2)), json!([0, 0])));
        let set: Vec<String> = serde_json::from_value(found["code"].clone()).unwrap();
        if found["equal_norms"] == true && is_spread(&set) {
            assert!(has(&set, "sp", 2) && has(&set, "sm", 2), "{set:?}");
            codes.insert(set.len());
        }
    }
    assert!(codes.contains(&2) && codes.contains(&4), "{codes:?}");
}

#[test]
fn the_fewest_hidden_units_for_parity() {
    for (n, least) in [(1, 0), (2, 1), (3, 3), (4, 3), (5, 5)] {
        for property in ["ltc", "in-ltc", "pr-at-least", "sm", "sp"] {
            let found = ask(code(format!("parity:{n}"), property, None));
            assert_eq!((&found["minimum"], &found["status"]), (&json!(least), &json!("proved")));
        }
    }
    assert!(has("parity:5", "ltc", 5) && !has("parity:6", "ltc", 5));
    assert!(!has("parity:7", "in-ltc", 6) && has("parity:7", "in-ltc", 7));
}

#[test]
fn what_no_search_settles_is_unknown() {
    let mut question = code("parity:10", "sm", 9);
    question["effort"] = json!(1e-4);
    let found = ask(question);
    assert_eq!([&found["answer"], &found["status"]], ["unknown", "unknown"]);
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Even weights and odd biases leave no ties.
    #[test]
    fn what_an_rbm_does_is_found_again(theta in vec(vec(-4_i64..=4, 6), 4), n in 3_usize..=5) {
        let bit = |state: usize, length: usize, i: usize| (state >> (length - 1 - i) & 1) as i64;
        let sign = |state: usize, field: i64| 2 * state + usize::from(2 * field + 1 > 0);
        let up = |x| (0..3).map(|j| theta[j][5] + (0..n).map(|i| theta[j][i] * bit(x, n, i)).sum::<i64>()).fold(0, sign);
        let down = |h| (0..n).map(|i| theta[3][i] + (0..3).map(|j| theta[j][i] * bit(h, 3, j)).sum::<i64>()).fold(0, sign);
        let set = |words: Vec<usize>| states(n, words.iter().fold(0, |mask, x| mask | 1 << x));
        prop_assert!(has(set((0..8).map(down).collect()), "ltc", 3));
        prop_assert!(has(set((0..1 << n).filter(|&x| down(up(x)) == x).collect()), "pr", 3));
    }

    #[test]
    fn five_bits_are_always_settled(masks in vec(any::<u32>(), 2), m in 1_usize..=3) {
        let (dense, sparse) = (states(5, (masks[0] | 1).into()), states(5, (masks[0] & masks[1] | 1).into()));
        prop_assert!(has(&dense, "sp", m) <= has(&dense, "sp", 3));
        prop_assert!(has(&sparse, "ltc", m) <= has(&sparse, "ltc", 4));
        prop_assert!(has(&sparse, "pr", m) <= has(&sparse, "pr-at-least", 3));
    }
}
