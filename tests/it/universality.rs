//! Universal RBMs from copies of planes, and the written proof that they serve.

use itertools::{Itertools, iproduct};
use malachite::rational::Rational as Q;
use serde_json::{Value, json};
use zonoset_check::Fault::{Malformed, PlaneThroughVertex, Unsupported, WrongCount, WrongWitness};
use zonoset_check::verify;

use crate::checker::{list, rejects, rejects_with};
use crate::cli::Shell;
use crate::points::{Draw, exact, exacts, texts};
use crate::support::{answer, ask, certificate};

/// The hidden units for each number of bits from 7 on.
const UNITS: [usize; 10] = [19, 35, 67, 102, 195, 331, 651, 1171, 2052, 4100];

fn universal(n: usize, m: usize) -> Value {
    json!({"question": "universal", "model": format!("rbm:{n},{m}")})
}

/// The unit h·y + `shift` − w·z + 1/2 of `docs/universality.md`, as a plane on spins.
fn plane(h: &[i64], shift: i64, w: &[i64]) -> Vec<i64> {
    let normal = h.iter().copied().chain(w.iter().map(|weight| -weight)).collect_vec();
    let constant = 2 * shift + 1 + normal.iter().sum::<i64>();
    normal.into_iter().chain([constant]).collect()
}

/// The certificate of these planes over the energy that has a unit for each state of y.
fn by_copies(n: usize, kept: usize, planes: Vec<Vec<i64>>) -> Value {
    let weights = |y: usize| (0..kept).rev().map(|shift| ["-2", "2"][y >> shift & 1]).collect_vec();
    let base = json!({
        "weights": (0..1 << kept).map(weights).collect_vec(),
        "hidden_bias": (0..1_u32 << kept).map(|y| (1 - 2 * y.count_ones() as i32).to_string()).collect_vec(),
        "visible_bias": vec!["0"; kept],
    });
    json!({
        "format": "zonoset-certificate", "version": 1, "kind": "universal-by-copies",
        "claim": {"bits": n, "hidden": (planes.len() << (n - kept)) + (1 << kept)},
        "evidence": {"kept": kept, "planes": planes, "base": base},
    })
}

fn by_runs(n: usize, kept: usize) -> Value {
    let number = (0..kept).rev().map(|shift| 1 << shift).collect_vec();
    let w = (1..=(n - kept) as i64).collect_vec();
    let planes = (0..1 << kept).step_by(w.len() + 1).map(|first: i64| plane(&number, -first, &w));
    by_copies(n, kept, planes.collect())
}

pub fn by_a_chain(n: usize, kept: usize) -> Value {
    let h = (0..kept).map(|j| (1 << kept) + (1 << j)).collect_vec();
    let heavy = h.iter().powerset().filter(|those| those.len() > 1);
    let values = heavy.map(|those| those.into_iter().sum::<i64>()).sorted();
    by_copies(n, kept, vec![plane(&h, 0, &values.chain(1000..).take(n - kept).collect_vec())])
}

#[test]
fn the_planes_of_the_written_proof_have_full_rank_and_give_its_bound() {
    for n in 2..=16 {
        let runs = (1..=n.min(7)).map(|kept| by_runs(n, kept));
        let chains = (1..=4).filter(|kept| 1 << kept <= n + 1).map(|kept| by_a_chain(n, kept));
        let units =
            |certificate: Value| verify(&certificate.to_string()).unwrap().claim["hidden"].as_u64();
        let least = runs.chain(chains).map(units).min().unwrap().unwrap();
        let found = ask(json!({"question": "bounds", "quantity": "universal", "bits": n}));
        let mut bounds = found["rows"][0]["upper_bounds"].as_array().unwrap().iter();
        let written =
            bounds.find(|bound| bound["source"].as_str().unwrap().contains("written proof"));
        assert_eq!(exact(&written.unwrap()["value"]), least, "{n}");
    }
}

#[test]
fn the_bounds_are_within_a_hundredth_at_31_bits_and_say_what_they_rest_on() {
    let found = ask(json!({"question": "bounds", "quantity": "universal", "bits": "7..31"}));
    let rows = found["rows"].as_array().unwrap();
    for (index, row) in rows.iter().enumerate() {
        let source = row["upper_bounds"][0]["source"].as_str().unwrap();
        match UNITS.get(index) {
            Some(&units) => {
                assert!(exact(&row["upper"]) == units && source.contains("checked certificate"))
            }
            None => assert!(source.contains("written proof")),
        }
    }
    assert!(exact(&rows[24]["upper"]) < exact(&rows[24]["lower"]) * Q::from_signeds(101, 100));
}

#[test]
fn small_sizes_keep_the_released_format_and_serve_other_questions() {
    let draw = &mut Draw::new(1);
    for (n, m) in (7..=10).zip(UNITS) {
        assert!(
            answer(universal(n, m)).certificate.unwrap().text().contains(r#""kind":"universal","#)
        );
        for family in ["rbm", "trop"] {
            let table = texts(&draw.counts(1 << n, 0.1));
            let found = ask(
                json!({"question": "member", "model": format!("{family}:{n},{m}"), "table": table}),
            );
            assert_eq!([&found["status"], &found["witness"]["kind"]], ["proved", "universal"]);
        }
        let contains = json!({"question": "contains", "outer": format!("rbm:{n},{m}"), "inner": format!("mix:{n},999")});
        assert_eq!(ask(contains)["answer"], "yes");
    }
}

#[test]
fn the_energy_of_a_large_size_is_flat_although_its_certificate_does_not_hold_it() {
    let found = ask(universal(13, UNITS[6]));
    assert_eq!(found["status"], "proved");
    let energy = &found["parameters"];
    let weights = energy["weights"].as_array().unwrap().iter().map(exacts).collect_vec();
    let (hidden, visible) = (exacts(&energy["hidden_bias"]), exacts(&energy["visible_bias"]));
    assert_eq!(weights.len(), UNITS[6]);
    let height = |x: usize| {
        let dot = |row: &[Q]| (0..13).filter(|i| x >> i & 1 == 1).map(|i| &row[i]).sum::<Q>();
        let fields = weights.iter().zip(&hidden).map(|(row, bias)| dot(row) + bias);
        dot(&visible)
            + fields.inspect(|field| assert_ne!(*field, 0)).filter(|field| *field > 0).sum::<Q>()
    };
    assert!((0..1 << 13).step_by(97).map(height).all_equal());
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn every_size_up_to_16_bits_is_proved() {
    for (n, m) in (7..).zip(UNITS) {
        assert_eq!(ask(universal(n, m))["status"], "proved", "{n}");
    }
}

#[test]
fn a_size_between_the_bounds_has_both_and_one_past_the_limit_is_refused() {
    let shell = Shell::new();
    let found = shell.json("universal rbm:15,2051", 3);
    assert_eq!([&found["lower"], &found["upper"]], [2047, 2052]);
    assert_eq!(shell.json("universal trop:15,2046", 0)["answer"], "no");
    assert!(shell.pipe("", "universal rbm:17,9000", 2).1.contains("limit of 16"));
}

#[test]
fn false_claims_from_copies() {
    for true_one in [by_a_chain(7, 3), by_runs(9, 5)] {
        let fewer = true_one["claim"]["hidden"].as_u64().unwrap() - 1;
        let with =
            |fault, pointer: &str, value| rejects_with(true_one.clone(), fault, pointer, value);
        with(WrongWitness, "/claim/hidden", json!(fewer));
        with(Malformed, "/claim/bits", json!(6));
        with(Unsupported, "/claim/bits", json!(17));
        with(Malformed, "/evidence/kept", json!(4));
        with(Malformed, "/evidence/kept", json!(99));
        with(WrongWitness, "/evidence/base/visible_bias/0", json!("1"));
        let half = true_one["evidence"]["planes"].as_array().unwrap().len() / 2;
        rejects(true_one.clone(), WrongCount, |c| list(c, "/evidence/planes").truncate(half));
        rejects(true_one, PlaneThroughVertex, |c| list(c, "/evidence/planes/0").fill(json!(0)));
    }
    // Too few parameters can never pass, whatever the planes.
    let draw = &mut Draw::new(2);
    for (n, _) in iproduct!(5..=6, 0..200) {
        let plane = (0..=n).map(|i| 2 * draw.below(19) as i64 - 18 + i64::from(i == n)).collect();
        assert_eq!(
            verify(&by_copies(n, 3, vec![plane]).to_string()).unwrap_err().fault,
            WrongCount
        );
    }
}

#[test]
fn false_claims_from_a_universal_energy_for_a_tropical_table() {
    let table = texts(&Draw::new(1).counts(1 << 7, 0.1));
    let true_one = certificate(json!({"question": "member", "model": "trop:7,19", "table": table}));
    let with = |fault, pointer: &str, value| rejects_with(true_one.clone(), fault, pointer, value);
    with(WrongWitness, "/claim/model", json!("trop:7,18"));
    with(Malformed, "/claim/answer", json!("no"));
    with(WrongWitness, "/evidence/tropical/universal/visible_bias/0", json!("1/3"));
    // With no units the energy is flat, but its Jacobian lacks rank.
    let empty = json!({"weights": [], "hidden_bias": [], "visible_bias": vec!["0"; 7]});
    with(WrongCount, "/evidence/tropical/universal", empty);
}
