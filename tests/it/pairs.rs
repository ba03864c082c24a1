//! The obstruction from the signs of pairs.

use itertools::Itertools;
use malachite::rational::Rational as Q;
use serde_json::{Value, json};
use zonoset_check::{Fault, verify};

use crate::checker::{list, rejects, rejects_with};
use crate::cli::Shell;
use crate::points::{Draw, texts};
use crate::support::{ask, certificate};

const PATTERNS: &str = "/evidence/obstruction/pairs";

fn member(model: &str, table: &[Q]) -> Value {
    json!({"question": "member", "model": model, "table": texts(table), "effort": 0.001})
}

pub fn refutation() -> Value {
    let draw = &mut Draw::new(1);
    let all = (0..20).map(|_| certificate(member("rbm:5,3", &draw.counts(32, 0.0))));
    all.into_iter().find(|found| found.pointer(PATTERNS).is_some()).unwrap()
}

/// Every determinant of the table that is not 0.
fn all_patterns(n: usize, table: &[Q]) -> Vec<String> {
    let of_pair = |[i, j]: [usize; 2]| {
        let (a, b) = (1 << (n - 1 - i), 1 << (n - 1 - j));
        let counts = move |&x: &usize| {
            x & (a | b) == 0 && &table[x] * &table[x + a + b] != &table[x + a] * &table[x + b]
        };
        let symbol = move |(bit, digit)| if bit == i || bit == j { '*' } else { digit };
        (0..1 << n)
            .filter(counts)
            .map(move |x| format!("{x:0n$b}").chars().enumerate().map(symbol).collect())
    };
    (0..n).array_combinations().flat_map(of_pair).collect()
}

#[test]
fn most_random_tables_are_refuted() {
    let draw = &mut Draw::new(2);
    let is_refuted = |_: &usize| ask(member("rbm:5,3", &draw.counts(32, 0.0)))["answer"] == "no";
    assert!((0..100).filter(is_refuted).count() >= 85);
}

#[test]
fn no_point_of_the_model_or_its_boundary_is_refuted_by_all_its_determinants() {
    let draw = &mut Draw::new(3);
    let sizes = [(2, 0), (3, 1), (4, 1), (3, 2), (5, 2), (5, 3), (7, 3)];
    for ((n, m), zeros, _) in itertools::iproduct!(sizes, [0.0, 0.2], 0..10) {
        let table = draw.rbm(n, m, zeros);
        let forged = json!({
            "format": "zonoset-certificate", "version": 1, "kind": "membership",
            "claim": {"model": format!("rbm:{n},{m}"), "table": texts(&table), "answer": "no"},
            "evidence": {"obstruction": {"pairs": all_patterns(n, &table)}},
        });
        assert_eq!(verify(&forged.to_string()).unwrap_err().fault, Fault::OpenCase, "{forged}");
    }
}

#[test]
fn false_claims_from_pairs() {
    let true_one = refutation();
    for at in 0..true_one.pointer(PATTERNS).unwrap().as_array().unwrap().len() {
        rejects(true_one.clone(), Fault::OpenCase, |c| _ = list(c, PATTERNS).remove(at));
    }
    rejects_with(true_one.clone(), Fault::OpenCase, "/claim/model", json!("rbm:5,4"));
    rejects_with(true_one.clone(), Fault::WrongRefutation, "/claim/model", json!("mix:5,4"));
    rejects_with(true_one.clone(), Fault::WrongRefutation, "/claim/table", json!(vec!["1"; 32]));
    for pattern in ["**+00", "*+000", "***00", "*0000", "**00"] {
        rejects(true_one.clone(), Fault::Malformed, |c| list(c, PATTERNS).push(json!(pattern)));
    }
}

#[test]
fn bits_that_are_in_no_need_are_not_searched() {
    let mut wide = refutation();
    let table = wide["claim"]["table"].as_array().unwrap().clone();
    wide["claim"]["table"] = table.iter().cycle().take(1 << 16).cloned().collect();
    wide["claim"]["model"] = json!("rbm:16,3");
    for pattern in list(&mut wide, PATTERNS) {
        *pattern = json!("0".repeat(11) + pattern.as_str().unwrap());
    }
    rejects(wide, Fault::OpenCase, |c| _ = list(c, PATTERNS).pop());
}

#[test]
fn the_text_names_the_variables() {
    let table = refutation()["claim"]["table"].clone();
    let row = |(x, weight): (usize, &Value)| {
        let levels = (0..5).rev().map(|shift| ["no", "yes"][x >> shift & 1]).join(",");
        format!("{levels},{}", weight.as_str().unwrap())
    };
    let rows = table.as_array().unwrap().iter().enumerate().map(row).join("\n");
    let (text, _) =
        Shell::new().pipe(&format!("rain,wind,fog,ice,late,n\n{rows}"), "member rbm:5,3 -", 0);
    for sign in ["positive", "negative"] {
        assert!(text.contains(&format!("rain and wind: {sign} where fog=")), "{text}");
    }
}
