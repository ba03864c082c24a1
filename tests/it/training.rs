use std::num::NonZeroUsize;

use itertools::Itertools;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};
use zonoset::io::TableReader;
use zonoset::{Options, Question, Rational};

use crate::parameters::{distribution, floats};
use crate::support::ask;

fn question(model: &str, table: impl serde::Serialize, mut settings: Value) -> Value {
    (settings["question"], settings["model"], settings["table"]) =
        (json!("fit"), json!(model), json!(table));
    settings
}

fn fit(model: &str, table: impl serde::Serialize, settings: Value) -> Value {
    ask(question(model, table, settings))
}

fn divergence(found: &Value) -> f64 {
    found["divergence"].as_f64().unwrap()
}

/// Noisy copies of four patterns.
fn matrix(bits: usize) -> Vec<String> {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
    let mut bit =
        |row: usize, i: usize| u8::from((i % 4 == row % 4) != random.next_u32().is_multiple_of(20));
    (0..400).map(|row| (0..bits).map(|i| bit(row, i)).join(",")).collect()
}

#[test]
fn known_divergences_from_parity_are_reached_and_certified() {
    let one_hidden = -0.75 * (2.0 * 3_f64.sqrt() - 3.0).log2();
    for (model, starts, expected) in [
        ("rbm:3,0", 1, 1.0),
        ("rbm:3,1", 20, one_hidden),
        ("mix:3,2", 20, one_hidden),
        ("rbm:3,2", 20, 0.5),
        ("mix:3,3", 20, 0.5),
        ("mix:3,4", 20, 0.0),
        ("rbm:4,3", 50, 0.0),
        ("rbm:5,4", 300, 0.378314),
        // Montúfar and Morton report 0.6309.
        ("rbm:6,5", 5000, 0.25),
    ] {
        let found = fit(model, "parity", json!({"starts": starts, "certify": true}));
        assert!((divergence(&found) - expected).abs() < 1e-5, "{model}: {}", divergence(&found));
        let bounds = floats(&found["divergence_bounds"]);
        assert!(
            found["status"] == "proved"
                && bounds[0] <= divergence(&found)
                && divergence(&found) <= bounds[1]
        );
        assert!(bounds[1] - bounds[0] < 1e-6);
        let optima = found["optima"].as_array().unwrap();
        assert_eq!(
            optima.iter().map(|optimum| optimum["count"].as_u64().unwrap()).sum::<u64>(),
            starts
        );
        assert_eq!(optima[0]["divergence"], found["divergence"]);
    }
}

#[test]
fn every_trainer_fits_a_member_and_reports_its_true_divergence() {
    let table = [9, 2, 2, 7, 3, 1, 1, 12];
    for (model, method, reach) in [
        ("rbm:3,2", "lbfgs", 1e-8),
        ("rbm:3,2", "natural", 1e-8),
        ("rbm:3,2", "em", 1e-6),
        ("rbm:3,2", "gradient", 1e-4),
        ("rbm:3,2", "cd", 0.03),
        ("rbm:3,2", "pcd", 0.03),
        ("rbm:3,2", "tempering", 0.03),
        ("mix:3,3", "em", 1e-6),
    ] {
        let found = fit(model, table, json!({"method": method, "curve": true, "starts": 4}));
        assert!(
            divergence(&found) < reach && found["status"] == "numerical",
            "{method}: {}",
            divergence(&found)
        );
        let q = floats(&distribution(&found["parameters"]));
        let afresh: f64 =
            table.iter().zip(q).map(|(&p, q)| p as f64 / 37.0 * (p as f64 / 37.0 / q).log2()).sum();
        assert!((afresh - divergence(&found)).abs() < 1e-10);
        let curve = found["curve"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point[1].as_f64().unwrap())
            .collect_vec();
        assert!(
            curve[0] > curve[curve.len() - 1] && (curve[curve.len() - 1] - afresh).abs() < 1e-9
        );
        if ["lbfgs", "natural", "em"].contains(&method) {
            assert!(curve.is_sorted_by(|a, b| *b <= a + 1e-12), "{method} went uphill");
        }
    }
}

#[test]
fn weight_decay_has_one_meaning_for_every_trainer() {
    let size = |method: &str, decay: f64| {
        let found = fit("rbm:2,1", [9, 1, 1, 9], json!({"method": method, "weight_decay": decay}));
        floats(&found["parameters"]["weights"][0]).iter().map(|w| w * w).sum::<f64>().sqrt()
    };
    let expected = size("lbfgs", 0.005);
    assert!(1.0 < expected && expected < size("lbfgs", 0.001) - 0.5);
    for method in ["natural", "em", "gradient", "pcd", "tempering"] {
        assert!((size(method, 0.005) - expected).abs() < 0.15, "{method}");
    }
}

#[test]
fn nats_scale_the_divergence_and_its_bounds() {
    let found = fit("rbm:3,0", "parity", json!({"unit": "nats", "certify": true}));
    let bounds: Vec<Rational> = serde_json::from_value(found["divergence_bounds"].clone()).unwrap();
    assert!(
        bounds[0].to_f64() < 2_f64.ln()
            && 2_f64.ln() < bounds[1].to_f64()
            && bounds[1].to_f64() < 2_f64.ln() + 1e-8
    );
    assert!((divergence(&found) - 2_f64.ln()).abs() < 1e-9);
}

#[test]
fn a_wide_data_matrix_is_learned() {
    let data = TableReader::new(200).read_data(matrix(200).join("\n").as_bytes()).unwrap();
    // The noise costs 57 bits a row, and independent bits would cost 170.
    let large = fit("rbm:200,30", &data, json!({"iterations": 600}));
    assert!(large["method"] == "pcd" && large["divergence"].is_null());
    assert!(
        large["pseudo_log_likelihood"].as_f64().unwrap() > -75.0,
        "{}",
        large["pseudo_log_likelihood"]
    );
    assert!(divergence(&fit("rbm:200,3", &data, json!({"starts": 12, "iterations": 1000}))) < 60.0);
    assert!(divergence(&fit("mix:200,4", &data, json!({}))) < 55.0);
}

#[test]
fn data_matrices_as_people_save_them() {
    let (rows, read) = (matrix(30), |text: String| TableReader::new(30).read_data(text.as_bytes()));
    let (text, clean) = (rows.join("\n"), read(rows.join("\n")).unwrap());
    let indexed = rows.iter().enumerate().map(|(i, row)| format!("{i},{row}")).join("\n");
    for variant in [
        format!(
            "\u{feff}Run 3\r\n\r\n{}\r\n{}",
            (1..=30).map(|i| format!("x{i}")).join(";"),
            text.replace(',', ";").replace('\n', "\r\n")
        ),
        format!(",{}\n{indexed}", (0..30).join(",")),
        format!("{}\n{text}", (0..30).join(",")),
        text.replace(',', ""),
        format!(
            "label,{}\n{}",
            (1..=30).rev().map(|i| format!("pixel{i}")).join(","),
            rows.iter().map(|row| format!("7,{}", row.rsplit(',').join(","))).join("\n")
        ),
        text.replace(',', ".000e+00 "),
        text.replace(',', "\t").replace('1', "True").replace('0', "False"),
        format!("[[{}]]", rows.join("],\n[")),
    ] {
        assert!(read(variant).unwrap() == clean);
    }
    for (variant, cause) in [
        (format!("2{}", &text[1..]), "line 1: `2` is not 0 or 1"),
        (format!("{text}\n0,1"), "line 401: it has 2 entries"),
        ("0,1,1\n1,0,1".into(), "line 1: it has 3 entries"),
        (String::new(), "no row"),
    ] {
        assert!(read(variant).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_fit_does_not_depend_on_threads() {
    for settings in [
        json!({"starts": 300, "hops": 1}),
        json!({"method": "pcd", "starts": 3, "iterations": 200}),
    ] {
        let question: Question =
            serde_json::from_value(question("rbm:4,2", "parity", settings)).unwrap();
        let answers = [1, 3].map(|n| {
            question.answer(&Options::default().threads(NonZeroUsize::new(n).unwrap())).unwrap()
        });
        assert!(answers[0] == answers[1]);
    }
}
