//! `slice max`, and `cover` with `--all` or `--coefficients`, against trying everything.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use zonoset_check::Fault;

use crate::checker::{list, rejects, rejects_with};
use crate::covers::meets;
use crate::support::{ask, certificate, slices, value};

/// The slices of each edge, for each cut by a plane with coefficients up to `most`.
fn cuts(n: usize, central: bool, most: i64) -> BTreeSet<Vec<usize>> {
    let reach = if central { 0 } else { most * n as i64 };
    let ranges = (0..n).map(|_| -most..=most).chain([-reach..=reach]);
    let misses = |plane: &Vec<i64>| (0..1 << n).all(|vertex| value(plane, vertex) != 0);
    let planes = ranges.multi_cartesian_product().filter(misses);
    planes.map(|plane| slices(n, &[plane])).filter(|counts| counts.contains(&1)).collect()
}

/// How many multisets of `size` cuts give each list of counts.
fn totals(cuts: &BTreeSet<Vec<usize>>, size: usize) -> BTreeMap<Vec<usize>, u64> {
    let mut totals = BTreeMap::new();
    for chosen in cuts.iter().combinations_with_replacement(size) {
        let counts = (0..chosen[0].len()).map(|edge| chosen.iter().map(|cut| cut[edge]).sum());
        *totals.entry(counts.collect()).or_default() += 1;
    }
    totals
}

fn most(n: usize, k: usize) -> Value {
    json!({"question": "slice-max", "dimension": n, "planes": k})
}

fn all_covers(n: usize, rule: &str) -> Value {
    json!({"question": "cover", "dimension": n, "slices": rule, "all": true})
}

fn with(mut question: Value, more: Value) -> Value {
    question.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    question
}

pub fn one_of_each_shape() -> [Value; 3] {
    let small = json!({"question": "cover", "dimension": 3, "slices": "even", "coefficients": 1});
    [most(3, 2), all_covers(3, "exactly:1"), small].map(certificate)
}

#[test]
fn the_orbits_of_the_listed_covers_hold_every_cover() {
    let rules = ["at-least:1", "at-least:2", "exactly:1", "exactly:2", "even"];
    let shapes =
        [(2, false, 3, 5), (3, false, 3, 4), (3, false, 1, 4), (3, true, 3, 6), (4, true, 1, 5)];
    for (n, central, bound, largest) in shapes {
        let cuts = cuts(n, central, bound);
        for size in 1..=largest {
            let totals = totals(&cuts, size);
            for rule in rules {
                let more = json!({"central": central, "planes": size, "coefficients": (bound < 3).then_some(bound)});
                let found = ask(with(all_covers(n, rule), more));
                let orbits = found["covers"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|c| c["orbit"].as_u64().unwrap());
                let expected = totals.iter().filter(|pair| meets(rule, pair.0)).map(|pair| pair.1);
                assert_eq!(orbits.sum::<u64>(), expected.sum::<u64>(), "{}", found["asked"]);
                assert_eq!(found["status"], "proved");
            }
        }
    }
}

#[test]
fn without_a_size_the_least_covers_are_listed() {
    let found = ask(all_covers(3, "exactly:1"));
    assert_eq!(
        found["covers"],
        ask(with(all_covers(3, "exactly:1"), json!({"planes": 3})))["covers"]
    );
    assert_eq!([&found["minimum"], &found["claim"]["minimum"]], [&json!(3), &json!(true)]);
    assert_eq!(found["covers"][0]["orbit"], 1, "every symmetry keeps the coordinate planes");
}

#[test]
fn the_most_edges_are_those_of_trying_all_cuts() {
    for (n, central, bound, size) in iproduct!(2..=4, [false, true], [1, 3], 1..=3) {
        let cuts = cuts(n, central, bound);
        if cuts.len().pow(size as u32) > 1_000_000 {
            continue;
        }
        let sliced = |counts: Vec<usize>| counts.iter().filter(|&&count| count > 0).count();
        let expected = totals(&cuts, size).into_keys().map(sliced).max();
        let more = json!({"central": central, "coefficients": (bound < 3).then_some(bound)});
        let found = ask(with(most(n, size), more));
        assert_eq!(
            (&found["sliced"], &found["status"]),
            (&json!(expected), &json!("proved")),
            "{found}"
        );
    }
}

/// Emamy-Khansary and Ziegler found that four planes slice at most 78 edges.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_five_cube_has_its_known_maxima() {
    assert_eq!([1, 4, 5].map(|k| ask(most(5, k))["sliced"].clone()), [30, 78, 80]);
}

#[test]
fn a_bound_on_the_coefficients_is_kept_and_stated() {
    let question =
        json!({"question": "cover", "dimension": 6, "slices": "at-least:1", "coefficients": 1});
    let found = ask(question);
    assert_eq!([&found["minimum"], &found["claim"]["coefficients"]], [6, 1]);
    assert_eq!((&found["status"], &found["relies_on"]), (&json!("proved"), &json!([])));
    let on_seven = ask(with(most(7, 1), json!({"coefficients": 1})));
    assert_eq!([&on_seven["sliced"], &on_seven["edges"]], [140, 448]);
}

#[test]
fn each_false_claim_is_rejected() {
    let [most, all, small] = one_of_each_shape();
    let remove = |pointer: &'static str, key: &'static str| {
        move |c: &mut Value| {
            drop(c.pointer_mut(pointer).unwrap().as_object_mut().unwrap().remove(key))
        }
    };
    rejects_with(most.clone(), Fault::WrongWitness, "/claim/sliced", json!(11));
    rejects_with(most.clone(), Fault::OpenCase, "/claim/planes", json!(3));
    rejects_with(most.clone(), Fault::Malformed, "/evidence/refutation/dimension", json!(2));
    rejects(most.clone(), Fault::Malformed, remove("/evidence", "refutation"));
    rejects(most, Fault::OpenCase, |c| {
        c["evidence"]["planes"] = json!([[1, 0, 0, 0], [0, 1, 0, 0]]);
        c["claim"]["sliced"] = 8.into();
    });

    rejects(all.clone(), Fault::OpenCase, |c| drop(list(c, "/claim/covers").pop()));
    rejects(all.clone(), Fault::WrongList, |c| {
        let covers = list(c, "/claim/covers");
        covers.push(covers[0].clone());
    });
    rejects_with(all.clone(), Fault::WrongCount, "/claim/covers/0/orbit", json!(2));
    rejects_with(all.clone(), Fault::WrongWitness, "/claim/planes", json!(4));
    rejects_with(all, Fault::OpenCase, "/claim/slices", json!("at-least:1"));
    let larger = certificate(with(all_covers(2, "at-least:1"), json!({"planes": 3})));
    rejects(larger, Fault::OpenCase, |c| c["claim"]["minimum"] = true.into());

    rejects(small.clone(), Fault::Malformed, remove("/claim", "coefficients"));
    rejects_with(small.clone(), Fault::Unsupported, "/claim/coefficients", json!(0));
    rejects_with(small, Fault::WrongWitness, "/evidence/planes/0", json!([2, 2, 2, 0]));
}
