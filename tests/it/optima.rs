//! Proved bounds on the least and the greatest divergence, and the false claims that their certificates could carry.

use proptest::prelude::*;
use serde_json::{Value, json};
use zonoset::Rational;
use zonoset_check::{Fault, verify};

use crate::checker::{list, rejects, rejects_with};
use crate::classes::counts;
use crate::cli::Shell;
use crate::support::{ask, certificate, seeded};

fn ends(pair: &Value) -> [f64; 2] {
    [0, 1].map(|at| pair[at].as_str().unwrap().parse::<Rational>().unwrap().to_f64())
}

fn within(model: &str, table: impl serde::Serialize, gap: f64) -> Value {
    json!({"question": "project", "model": model, "table": table, "gap": gap})
}

fn project(model: &str, table: impl serde::Serialize) -> Value {
    json!({"question": "project", "model": model, "table": table})
}

fn farthest(model: &str) -> Value {
    json!({"question": "farthest", "model": model, "prove": true, "starts": 0})
}

const FOUR: [u32; 16] = [9, 1, 2, 7, 1, 8, 6, 2, 3, 9, 7, 1, 8, 2, 1, 5];
/// Each slice along the first bit is in RBM(3,2), and a flattening has rank four.
const DIAGONAL: [u32; 16] = [9, 1, 1, 1, 1, 9, 1, 1, 1, 1, 9, 1, 1, 1, 1, 9];

pub fn one_of_each_shape() -> Vec<Value> {
    let questions = [
        within("mix:4,2", FOUR, 0.25),
        project("rbm:4,2", FOUR),
        project("mix:4,3", DIAGONAL),
        farthest("rbm:2,0"),
    ];
    questions.map(certificate).into()
}

#[test]
fn the_published_optima_are_global() {
    for (name, model, published) in [
        ("stouffer-toby", "mix:4,2", -504.4677),
        ("stouffer-toby", "rbm:4,1", -504.4677),
        ("carcinoma", "mix:7,2", -317.2568),
    ] {
        let found = ask(within(model, counts(name), 1e-6));
        let ([low, high], [worst, best]) =
            (ends(&found["divergence_bounds"]), ends(&found["log_likelihood_bounds"]));
        assert_eq!([&found["status"], &found["relies_on"]], [&json!("proved"), &json!([])]);
        assert_eq!(found["claim"]["bounds"], found["divergence_bounds"]);
        assert!(
            high - low <= 1e-6 && (low..=high).contains(&found["divergence"].as_f64().unwrap())
        );
        assert!((worst - published).abs() < 5e-5 && (0.0..2e-4).contains(&(best - worst)));
        assert_eq!(found["parameters"]["means"].as_array().unwrap().len(), 2);
    }
    let [low, high] = ends(&ask(within("mix:4,2", "parity", 1e-6))["divergence_bounds"]);
    assert!(low < 0.9436525 && high > 0.9436515 && high - low <= 1e-6);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_hard_optima_are_global_too() {
    for (name, model, published) in
        [("lsat-6", "mix:5,2", -2467.406), ("carcinoma", "mix:7,3", -293.705)]
    {
        let found = ask(within(model, counts(name), 1e-6));
        assert_eq!(found["status"], "proved");
        assert!(
            ends(&found["log_likelihood_bounds"]).iter().all(|end| (end - published).abs() < 2e-3)
        );
    }
}

/// Sums of thousands of equal terms round the same way each time.
#[test]
fn the_bounds_at_a_point_allow_for_the_rounding_of_large_tables() {
    for period in [2, 3, 7] {
        let table: Vec<u32> =
            (0..4096_u32).map(|x| u32::from(x.count_ones() % period != 1)).collect();
        assert_eq!(ask(within("mix:12,2", table, 9.0))["status"], "proved");
    }
}

#[test]
fn a_gap_is_positive_and_one_that_is_not_reached_keeps_its_bounds() {
    let shell = Shell::new();
    shell.write("t.txt", &json!(counts("stouffer-toby")).to_string());
    for gap in ["0", "-1e-6", "nan", "inf"] {
        for command in ["project mix:4,2 t.txt", "farthest rbm:3,1 --prove"] {
            let (_, error) = shell.pipe("", &format!("{command} --gap={gap}"), 2);
            assert!(error.contains("the gap must be positive"), "{error}");
        }
    }
    for flags in ["--gap 1e-6 --time-limit 0", "--gap 1e-15"] {
        let found = shell.json(&format!("project mix:4,2 t.txt {flags} --cert c.json"), 3);
        let [low, high] = ends(&found["divergence_bounds"]);
        assert!(found["status"] == "unknown" && low < 0.0090834 && high > 0.0090833, "{found}");
        assert_eq!(
            verify(&shell.read("c.json")).unwrap().claim["bounds"],
            found["divergence_bounds"]
        );
    }
    let [low, high] =
        ends(&shell.json("project mix:4,2 t.txt --gap 1e-4 --nats", 0)["divergence_bounds"]);
    assert!((0.9e-4..=1e-4).contains(&(high - low)) && low < 0.006296 && high > 0.006296);
}

#[test]
fn a_lower_bound_on_the_divergence_decides_what_nothing_else_does() {
    // Half of the table is nearly parity. With so little effort, the search for signs never looks there.
    let entry =
        |x: u32| if x % 2 == 1 { 10 + x.count_ones() % 2 } else { 100 * 3_u32.pow(x.count_ones()) };
    let table: Vec<u32> = (0..16).map(entry).collect();
    let question =
        json!({"question": "member", "model": "mix:4,3", "table": table, "effort": 1e-6});
    let found = ask(question.clone());
    assert_eq!([&found["answer"], &found["status"]], ["no", "proved"]);
    assert_eq!(found["obstruction"]["kind"], "divergence", "{found}");
    assert!(ends(&found["divergence_bounds"])[0] > 0.0);
    rejects_with(
        certificate(question),
        Fault::WrongRefutation,
        "/evidence/obstruction/divergence",
        json!("zero"),
    );
}

#[test]
fn the_greatest_divergences_are_the_known_ones() {
    let suggested = -0.75 * (2.0 * 3_f64.sqrt() - 3.0).log2();
    for (model, most) in
        [("rbm:3,1", suggested), ("rbm:3,2", 0.5), ("rbm:3,0", 2.0), ("mix:2,2", 0.0)]
    {
        let found = ask(farthest(model));
        let [low, high] = ends(&found["divergence_bounds"]);
        assert!(
            found["status"] == "proved" && low <= most && most <= high && high - low <= 1e-6,
            "{found}"
        );
    }
    for (name, most) in [("divergence/rbm-3-1", suggested), ("divergence/rbm-4-1", 2.25_f64.log2())]
    {
        let [low, high] = ends(&crate::results::accepted(name).claim["bounds"]);
        assert!(low <= most && most <= high && high - low <= 1e-6);
    }
    let shell = Shell::new();
    let found = shell.json("farthest rbm:3,1 --prove --time-limit 0", 3);
    assert!(ends(&found["divergence_bounds"])[1] > suggested);
    for line in
        ["farthest rbm:4,2 --prove", "farthest rbm:5,1 --prove", "farthest rbm:3,1 --gap 0.1"]
    {
        shell.pipe("", line, 2);
    }
}

#[test]
fn false_claims_of_a_least_divergence() {
    let [cells, faces, flattening, _] = one_of_each_shape().try_into().unwrap();
    for (true_one, floor) in [(&cells, "cells"), (&faces, "faces"), (&flattening, "flattening")] {
        assert!(true_one["evidence"]["floor"].get(floor).is_some(), "{true_one}");
        let [low, high] = [0, 1].map(|at| true_one["claim"]["bounds"][at].clone());
        rejects_with(true_one.clone(), Fault::WrongRefutation, "/claim/bounds/0", high);
        rejects_with(true_one.clone(), Fault::WrongWitness, "/claim/bounds/1", low);
        rejects_with(true_one.clone(), Fault::WrongRefutation, "/evidence/floor", json!("zero"));
    }
    let [worst, best] = [0, 1].map(|at| cells["claim"]["log_likelihood"][at].clone());
    rejects_with(cells.clone(), Fault::WrongWitness, "/claim/log_likelihood/0", best);
    rejects_with(cells.clone(), Fault::WrongRefutation, "/claim/log_likelihood/1", worst);
    rejects_with(cells.clone(), Fault::WrongWitness, "/claim/model", json!("mix:4,1"));
    let tree = "/evidence/floor/cells";
    rejects_with(cells.clone(), Fault::WrongRefutation, tree, json!([0]));
    rejects_with(cells.clone(), Fault::Malformed, tree, json!([16 * 11 + 8, 0, 0]));
    rejects_with(cells.clone(), Fault::Malformed, tree, json!([2]));
    rejects(cells.clone(), Fault::OpenCase, |c| _ = list(c, tree).pop());
    rejects(cells.clone(), Fault::Malformed, |c| list(c, tree).push(json!(0)));
    for model in ["mix:4,3", "rbm:4,2"] {
        let mut larger = cells.clone();
        larger["claim"]["model"] = json!(model);
        assert!(verify(&larger.to_string()).is_err());
    }

    // One face may not count twice, and a marginal of an RBM is only a mixture.
    let pieces = faces["evidence"]["floor"]["faces"].as_object().unwrap().values().next().unwrap();
    rejects(faces.clone(), Fault::WrongRefutation, |c| {
        c["evidence"]["floor"]["faces"]["****"] = json!("zero")
    });
    rejects_with(
        faces.clone(),
        Fault::Unsupported,
        "/evidence/floor/faces",
        json!({"+***": pieces}),
    );

    let values = "/evidence/floor/flattening/values";
    rejects_with(flattening.clone(), Fault::WrongRefutation, &format!("{values}/3"), json!("1/5"));
    rejects(flattening.clone(), Fault::WrongRefutation, |c| {
        let vectors = list(c, "/evidence/floor/flattening/vectors");
        vectors[3] = vectors[0].clone();
    });
    rejects_with(flattening, Fault::WrongRefutation, "/claim/model", json!("mix:4,4"));
}

#[test]
fn false_claims_of_a_greatest_divergence() {
    let true_one = certificate(farthest("rbm:3,1"));
    rejects_with(
        true_one.clone(),
        Fault::WrongRefutation,
        "/claim/bounds/1",
        json!("830615/1000000"),
    );
    rejects_with(true_one.clone(), Fault::WrongWitness, "/claim/bounds/0", json!("830616/1000000"));
    rejects_with(true_one.clone(), Fault::WrongWitness, "/claim/table", json!(vec!["1"; 8]));
    rejects_with(true_one.clone(), Fault::Unsupported, "/claim/model", json!("rbm:3,3"));
    let uniform = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1];
    for (leaf, fault) in [
        (&[0][..], Fault::OpenCase),
        (&[2, 0, 1, 0, 1], Fault::WrongRefutation),
        (&[2, 0, 1, 1, 1], Fault::Malformed),
        (&[2, 0, 0], Fault::Malformed),
        (&[2, 0, 2, 0, 2, 0, -1], Fault::Sign),
    ] {
        rejects_with(
            true_one.clone(),
            fault,
            "/evidence/cells",
            json!([&uniform[..], leaf].concat()),
        );
    }
}

fn tables(size: usize) -> impl Strategy<Value = Vec<u32>> {
    let entry = prop_oneof![Just(0), 1..4_u32, 1..60_u32, 1..100_000_u32];
    prop::collection::vec(entry, size).prop_filter("all zero", |table| table.iter().any(|&n| n > 0))
}

proptest! {
    #![proptest_config(seeded(24))]

    /// A bit that never varies changes no divergence, and takes three bits past their closed form.
    #[test]
    fn branch_and_bound_encloses_the_closed_form(table in tables(8)) {
        let [least, most] = ends(&ask(project("mix:3,2", &table))["divergence_bounds"]);
        let found = ask(within("mix:4,2", [table, vec![0; 8]].concat(), 1e-5));
        let [low, high] = ends(&found["divergence_bounds"]);
        prop_assert!(found["status"] == "proved" && low <= most && least <= high);
    }

    #[test]
    fn the_checker_accepts_each_floor_and_none_passes_a_point(table in tables(16), size in 2..4) {
        let [low, high] = ends(&ask(project(&format!("mix:4,{size}"), &table))["divergence_bounds"]);
        let [proved, reached] = ends(&ask(within("mix:4,2", &table, 1e-3))["divergence_bounds"]);
        prop_assert!(low <= high.min(reached) && (size > 2 || proved <= high));
    }
}
