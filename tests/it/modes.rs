//! Modes of tables, and the most that a model or a code can have.

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::Rational;

use crate::support::{ask, code, is_spread, states};

fn table(parameters: &Value) -> Value {
    ask(json!({"question": "distribution", "parameters": parameters}))["probabilities"].clone()
}

fn modes(table: Value) -> Value {
    ask(json!({"question": "modes", "table": table}))
}

/// The bounds and the status, once the witness has been counted by way of its table.
#[track_caller]
fn most(model: &str, strong: bool, method: Option<&str>, effort: f64) -> (u64, u64, String) {
    let found = ask(
        json!({"question": "most-modes", "model": model, "strong": strong, "method": method, "effort": effort}),
    );
    let listed = &modes(table(&found["parameters"]))[if strong { "strong_modes" } else { "modes" }];
    let [lower, upper] = ["lower", "upper"].map(|key| found[key].as_u64().unwrap());
    assert!((lower..=upper).contains(&(listed.as_array().unwrap().len() as u64)));
    (lower, upper, found["status"].as_str().unwrap().into())
}

#[test]
fn a_tie_is_no_mode() {
    let found = modes(json!([2, 1, 1, 3]));
    assert_eq!([&found["modes"], &found["strong_modes"]], [&json!(["00", "11"]), &json!(["11"])]);
    assert_eq!(modes(json!([1, 1, 0, 0]))["modes"], json!([]));
    assert_eq!(modes(json!(["1", "1.000000000000000000000001"]))["strong_modes"], json!(["1"]));
}

#[test]
fn two_products_can_have_three_modes() {
    let means = [["2/5", "2/5", "1/4", "1/4"], ["3/4", "3/4", "3/5", "3/5"]];
    let found = modes(table(&json!({"mixture_weights": [1, 1], "means": means})));
    assert_eq!(found["modes"], json!(["0000", "1100", "1111"]));
    assert_eq!(most("mix:4,2", false, None, 0.2), (3, 3, "cited".into()));
    assert_eq!(most("mix:4,2", true, None, 0.2), (2, 2, "proved".into()));
}

#[test]
fn the_sylvester_point_needs_t_to_be_112() {
    let strong_modes = |t: i64| {
        let power = |e: i64| match e {
            ..0 => format!("1/{}", t.pow(-e as u32)),
            _ => t.pow(e as u32).to_string(),
        };
        let row = |j: u32| (0..8).map(move |i: u32| 1 - 2 * i64::from((i & j).count_ones() % 2));
        // t^s + t^−s = t^−s (1 + t^2s), and each row sums to 0, so s = row·x.
        let weights = (1..8).map(|j| row(j).map(|e| power(2 * e)).collect_vec()).collect_vec();
        let visible = (0..8).map(|i| power(if i == 0 { -7 } else { 1 })).collect_vec();
        let point = json!({
            "form": "multiplicative", "weights": weights, "visible_bias": visible, "hidden_bias": vec![1; 7],
        });
        modes(table(&point))["strong_modes"].as_array().unwrap().len()
    };
    assert_eq!([111, 112].map(strong_modes), [112, 128]);
}

#[test]
fn the_most_strong_modes_of_small_rbms() {
    let known = [("3,0", 1), ("3,2", 3), ("4,3", 8), ("5,4", 13), ("6,4", 16), ("7,5", 32)];
    for (sizes, count) in known {
        assert_eq!(most(&format!("rbm:{sizes}"), true, None, 1.0), (count, count, "proved".into()));
    }
}

#[test]
fn each_method_finds_what_it_is_for() {
    for (method, sizes, count) in [
        ("anneal", "4,3", 8),
        ("blocks", "8,6", 64),
        ("symmetry", "8,7", 128),
        ("linear-code", "6,4", 16),
        ("hadamard", "8,7", 128),
        ("supports", "5,4", 13),
    ] {
        assert_eq!(most(&format!("rbm:{sizes}"), true, Some(method), 1.0).0, count, "{method}");
    }
}

#[test]
fn a_short_search_gives_bounds_that_hold() {
    let (lower, upper, status) = most("rbm:7,6", true, None, 0.001);
    assert!(lower < upper && upper == 63 && status == "proved");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn ordinary_modes_of_mixtures() {
    assert_eq!(most("mix:3,3", false, None, 0.1), (3, 3, "cited".into()));
    assert_eq!(most("mix:4,6", false, None, 1.0), (8, 8, "proved".into()));
    assert_eq!(most("mix:4,4", false, None, 0.01).1, 7);
    assert_eq!(most("rbm:4,3", false, None, 0.1), (8, 8, "proved".into()));
}

#[test]
fn the_largest_codes_of_distance_two() {
    for (sizes, count) in [("2,1", 2), ("3,2", 3), ("4,3", 8), ("5,3", 8)] {
        let found = ask(json!({"question": "largest-code", "model": format!("rbm:{sizes}")}));
        assert_eq!([&found["lower"], &found["upper"]], [count, count]);
        let zonoset = ask(json!({"question": "orthants", "parameters": found["parameters"]}));
        let code: Vec<String> = serde_json::from_value(zonoset["code"].clone()).unwrap();
        assert!(code.len() == count && is_spread(&code));
    }
}

#[test]
fn a_witness_of_strong_modes_has_just_those() {
    let set = states(4, 0x8069);
    let found = ask(code(&set, "sm", 3));
    assert_eq!(found["limit"], false);
    let table = table(&found["parameters"]);
    assert!(table[1].as_str().unwrap().parse::<Rational>().unwrap().to_f64() > 0.0);
    assert_eq!(modes(table)["strong_modes"], json!(set));
}
