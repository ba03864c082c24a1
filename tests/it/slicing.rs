//! `slice check`, `slice search` and their certificates.

use std::num::NonZeroUsize;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use serde_json::{Value, json};
use zonoset::{Options, Question};
use zonoset_check::Fault;

use crate::checker::{list, rejects, rejects_with};
use crate::cli::Shell;
use crate::covers::meets;
use crate::support::{ask, certificate, seeded, slices, value};

pub const PATERSON: [[i64; 7]; 5] = [
    [1, 1, 1, 3, 3, -4, 0],
    [-2, -2, -2, 3, 3, -1, 0],
    [3, 3, 3, 1, 1, -4, 0],
    [-1, -1, -1, 3, 3, 6, 0],
    [3, 3, 3, 1, 1, 8, 0],
];

fn check(planes: Value) -> Value {
    json!({"question": "slice-check", "planes": planes})
}

/// Searches, and counts the planes' slices afresh.
fn search(mut question: Value) -> Value {
    question["question"] = "slice-search".into();
    let found = ask(question.clone());
    let planes: Vec<Vec<i64>> = serde_json::from_value(found["planes"].clone()).unwrap();
    let (n, rule) = (planes[0].len() - 1, question["slices"].as_str().unwrap_or("at-least:1"));
    let counts = slices(n, &planes);
    assert_eq!(found["sliced"], counts.iter().filter(|&&count| meets(rule, &[count])).count());
    assert_eq!((&found["edges"], &found["status"]), (&json!(counts.len()), &json!("proved")));
    assert!(question["planes"] == planes.len() || found["sliced"] == found["edges"]);
    assert!(question["central"] != true || planes.iter().all(|plane| plane[n] == 0));
    found
}

pub fn three_planes() -> Value {
    certificate(check(json!([[1, 1, 1, 0], [1, 0, 0, "1/2"], ["0.1", "0.2", "0.4", "0.2"]])))
}

#[test]
fn patersons_planes_cover_the_six_cube_and_no_four_of_them_do() {
    assert_eq!(ask(check(json!(PATERSON)))["sliced"], 192);
    for four in PATERSON.iter().combinations(4) {
        let found = ask(check(json!(four)));
        assert!(found["sliced"].as_u64().unwrap() < 192 && found["missed"][0].is_string());
    }
}

#[test]
fn numbers_are_exact_where_floats_would_round() {
    // In floats 0.1 + 0.2 − 0.3 is not 0, and 1 + 1e-40 is 1.
    let found = ask(check(json!([[1, 0, 0], ["0.1", "0.2", "-0.3"]])));
    assert_eq!(found["through_vertices"], json!([{"plane": 2, "vertex": "11", "vertices": 1}]));
    assert_eq!([&found["status"], &found["by_plane"]], [&json!("exhaustive"), &json!([2, 0])]);
    assert_eq!(found["missed"], json!(["0*", "1*"]));
    let found = ask(check(json!([[1, 1, "1e-40"]])));
    assert_eq!([&found["status"], &found["sliced"]], [&json!("proved"), &json!(2)]);
}

#[test]
fn a_middle_plane_of_the_twenty_cube_slices_the_edges_between_two_layers() {
    let found = ask(check(json!([vec![1; 21]])));
    assert_eq!([&found["sliced"], &found["edges"]], [1_847_560, 10_485_760]);
}

#[test]
fn each_false_claim_is_rejected() {
    for (fault, pointer, value) in [
        (Fault::WrongWitness, "/claim/sliced", json!(12)),
        (Fault::WrongWitness, "/claim/sliced", json!(0)),
        (Fault::WrongWitness, "/claim/edges", json!(11)),
        (Fault::WrongWitness, "/claim/planes", json!(2)),
        (Fault::WrongWitness, "/claim/central", json!(true)),
        (Fault::WrongWitness, "/claim/slices", json!("exactly:1")),
        (Fault::WrongWitness, "/claim/slices", json!("even")),
        (Fault::WrongWitness, "/claim/dimension", json!(4)),
        (Fault::Malformed, "/claim/slices", json!("at-least:0")),
        (Fault::Unsupported, "/claim/dimension", json!(1000)),
        (Fault::Unsupported, "/claim/dimension", json!(0)),
        (Fault::PlaneThroughVertex, "/evidence/planes/0/3", json!("1")),
        (Fault::Malformed, "/evidence/planes/0/3", json!("1/0")),
    ] {
        rejects_with(three_planes(), fault, pointer, value);
    }
    rejects(three_planes(), Fault::Malformed, |c| drop(list(c, "/evidence/planes/1").pop()));
    rejects(three_planes(), Fault::WrongWitness, |c| drop(list(c, "/evidence/planes").pop()));
}

/// The records are those of arXiv 2602.16807.
#[test]
fn the_records_are_matched_from_random_starts() {
    for (n, k, record) in [
        (5, 4, 78),
        (6, 4, 184),
        (6, 5, 192),
        (7, 4, 410),
        (7, 5, 440),
        (8, 4, 920),
        (8, 5, 980),
        (8, 6, 1018),
        (9, 4, 1974),
        (9, 5, 2184),
        (9, 6, 2266),
        (9, 7, 2298),
        (10, 8, 5120),
    ] {
        let found = search(json!({"dimension": n, "planes": k, "target": record}));
        assert_eq!(found["reached"], true, "{n} {k}");
    }
}

#[test]
fn every_rule_is_searched_on_every_kind_of_grid() {
    let rules = ["at-least:1", "at-least:3", "exactly:1", "exactly:2", "even"];
    for (rule, (n, k), central) in
        iproduct!(rules, [(1, 1), (2, 1), (4, 3), (7, 6), (15, 4)], [false, true])
    {
        search(
            json!({"dimension": n, "planes": k, "slices": rule, "central": central, "effort": 0.02}),
        );
    }
    let hadamard = search(json!({"dimension": 7, "planes": 8, "slices": "even", "target": 448}));
    assert_eq!(hadamard["sliced"], 448);
}

#[test]
fn given_ties_are_kept() {
    let found = search(json!({"dimension": 6, "planes": 5, "ties": [3, 2]}));
    assert_eq!([&found["sliced"], &found["ties"]], [&json!(192), &json!([3, 2, 1])]);
    for plane in found["planes"].as_array().unwrap() {
        assert!(plane[0] == plane[1] && plane[1] == plane[2] && plane[3] == plane[4]);
    }
}

#[test]
fn a_deep_search_meets_each_rule_and_reaches_records() {
    for (n, k, rule, central, tied, target) in [
        (1, 1, "at-least:1", false, 1, 1),
        (3, 4, "exactly:2", true, 1, 12),
        (5, 7, "even", false, 1, 80),
        (7, 5, "at-least:1", false, 4, 440),
        (10, 8, "at-least:1", true, 6, 5120),
    ] {
        let found = search(json!({
            "dimension": n, "planes": k, "slices": rule, "central": central, "target": target,
            "deep": true, "ties": [tied],
        }));
        assert_eq!(found["sliced"], target, "{found}");
    }
}

#[test]
fn a_search_does_not_depend_on_threads() {
    let question = json!({"question": "slice-search", "dimension": 9, "planes": 6, "effort": 0.1});
    let question: Question = serde_json::from_value(question).unwrap();
    let answer = |seed, threads| {
        question
            .answer(&Options::default().seed(seed).threads(NonZeroUsize::new(threads).unwrap()))
            .unwrap()
    };
    assert!(answer(1, 1) == answer(1, 4) && answer(1, 1) != answer(2, 1));
}

#[test]
fn a_search_that_falls_short_gives_its_best_and_its_output_can_be_checked() {
    let shell = Shell::new();
    for limit in ["--effort 0.02", "--time-limit 0"] {
        let line = format!("slice search 5 --planes 4 --target 80 {limit} --cert c.json");
        let found = shell.json(&line, 0);
        assert_eq!([&found["status"], &found["reached"]], [&json!("proved"), &json!(false)]);
        assert_eq!(shell.json("verify c.json", 0)["claim"]["sliced"], found["sliced"]);
        shell.write("a.json", &found.to_string());
        shell.write("a.txt", &shell.pipe("", &line, 0).0);
        for file in ["a.json", "a.txt", "c.json"] {
            assert_eq!(shell.json(&format!("slice check {file}"), 0)["sliced"], found["sliced"]);
        }
    }
}

#[test]
fn bad_questions_name_their_cause() {
    let shell = Shell::new();
    shell.write("wide", &"1 ".repeat(22));
    shell.write("vertex", "1 1 0");
    for (line, cause) in [
        ("slice search 16 --planes 5", "limit of 15"),
        ("slice search 6 --planes 0", "number of planes"),
        ("slice search 6 --planes 5 --target 193", "has 192 edges"),
        ("slice search 6 --planes 5 --ties 4,3", "at most 6"),
        ("slice search 6 --planes 5 --ties 4,2 --central", "through a vertex"),
        ("slice search 12 --planes 5 --ties 2", "limit of 4096"),
        ("slice check wide", "limit of 20"),
        ("slice check vertex --cert c.json", "through a vertex"),
        ("slice check vertex --cert vertex", "overwrite"),
    ] {
        let errors = shell.pipe("", line, 2).1;
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn counts_agree_with_evaluating_each_edge_in_every_convention(
        n in 1..=7_usize,
        rows in prop::collection::vec(prop::collection::vec(-5..=5_i64, 8), 1..6),
        (rhs, zero_one) in any::<(bool, bool)>(),
    ) {
        let planes = rows.iter().map(|row| row[..=n].to_vec()).collect_vec();
        let written = |plane: &Vec<i64>| {
            let (scale, shift) = if zero_one { (2, plane[..n].iter().sum()) } else { (1, 0) };
            let constant = (plane[n] - shift) * if rhs { -1 } else { 1 };
            plane[..n].iter().map(|a| a * scale).chain([constant]).map(|a| format!("{a}/7")).collect_vec()
        };
        let found = ask(json!({
            "question": "slice-check", "planes": planes.iter().map(written).collect_vec(),
            "rhs": rhs, "zero_one": zero_one, "each": true,
        }));
        let edges = iproduct!((0..n).rev(), 0..1 << n).filter(|(i, v)| v >> i & 1 == 0);
        let count = |(i, v): (usize, usize)| planes.iter().filter(|p| value(p, v) * value(p, v | 1 << i) < 0).count();
        let counts = edges.map(count).collect_vec();
        prop_assert_eq!(&found["counts"], &json!(counts));
        prop_assert_eq!(&found["times"], &json!(counts.into_iter().counts()));
        let touching = planes.iter().filter(|plane| (0..1 << n).any(|v| value(plane, v) == 0)).count();
        prop_assert_eq!(found["through_vertices"].as_array().unwrap().len(), touching);
        prop_assert_eq!(found["status"] == "proved", touching == 0);
    }
}
