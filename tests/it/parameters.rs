use proptest::prelude::*;
use serde_json::{Value, json};
use zonoset::Rational;
use zonoset::io::read_parameters;

use crate::support::{ask, seeded};

pub fn floats(values: &Value) -> Vec<f64> {
    let float = |value: &Value| {
        value
            .as_f64()
            .unwrap_or_else(|| value.as_str().unwrap().parse::<Rational>().unwrap().to_f64())
    };
    values.as_array().unwrap().iter().map(float).collect()
}

pub fn distribution(parameters: &Value) -> Value {
    ask(json!({"question": "distribution", "parameters": parameters}))["probabilities"].take()
}

fn convert(parameters: &Value, to: &str) -> Value {
    ask(json!({"question": "convert", "parameters": parameters, "to": to}))["parameters"].take()
}

fn log_partition(parameters: &Value) -> f64 {
    ask(json!({"question": "partition", "parameters": parameters}))["log_partition"]
        .as_f64()
        .unwrap()
}

fn infer(parameters: &Value, given: &str, state: &str) -> Value {
    ask(json!({"question": "infer", "parameters": parameters, "given": given, "state": state}))
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert!(
        found.len() == expected.len()
            && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-11),
        "{found:?} {expected:?}"
    );
}

/// An RBM from the rows of Θ.
pub fn rbm<T: serde::Serialize>(form: &str, n: usize, m: usize, theta: &[T]) -> Value {
    let rows = || theta.chunks(n + 1).take(m);
    let (weights, hidden): (Vec<_>, Vec<_>) = rows().map(|row| (&row[..n], &row[n])).unzip();
    json!({"form": form, "weights": weights, "hidden_bias": hidden, "visible_bias": theta[m * (n + 1)..][..n]})
}

#[test]
fn tables_worked_by_hand() {
    let exact = json!({"form": "multiplicative", "weights": [[2, "1/3"]], "visible_bias": [1, 0.5], "hidden_bias": [3]});
    assert_eq!(distribution(&exact), json!(["8/27", "2/27", "14/27", "1/9"]));
    assert!((log_partition(&exact) - 13.5_f64.ln()).abs() < 1e-14);
    let mixture = json!({"mixture_weights": [1, 3], "means": [[0, 1], ["1/2", "1/3"]]});
    assert_eq!(distribution(&mixture), json!(["1/4", "3/8", "1/4", "1/8"]));
    let triangle = json!({"form": "multiplicative", "visible_bias": [1, 2], "hidden_bias": [1], "edges": [[0, 1, 3], [2, 0, 5], [1, 2, 2]]});
    assert_eq!(distribution(&triangle), json!(["1/40", "3/40", "3/40", "33/40"]));
    let tropical = json!({"form": "tropical", "weights": [[2, -1]], "visible_bias": [0, "1/2"], "hidden_bias": [-0.5]});
    assert_eq!(
        ask(json!({"question": "distribution", "parameters": tropical}))["values"],
        json!(["0", "1/2", "3/2", "1"])
    );
}

#[test]
fn weights_of_a_thousand_are_stable() {
    let parameters = json!({"weights": [[1000, 1000], [-1000, -1000]], "visible_bias": [0, 0], "hidden_bias": [-1000, 1000]});
    for view in ["additive", "spin", "machine", "multiplicative", "experts", "mixture"] {
        assert_close(&floats(&distribution(&convert(&parameters, view))), &[0.5, 0.0, 0.0, 0.5]);
    }
    assert!((log_partition(&parameters) - 1000.0 - 2_f64.ln()).abs() < 1e-9);
}

/// With no weights, Z is a product over the units.
#[test]
fn the_partition_function_enumerates_the_smaller_layer() {
    for (n, m) in [(700, 15), (15, 700), (24, 24)] {
        let parameters = json!({"weights": vec![vec![0; n]; m], "visible_bias": vec![0.5; n], "hidden_bias": vec![-2; m]});
        let expected = n as f64 * 0.5_f64.exp().ln_1p() + m as f64 * (-2_f64).exp().ln_1p();
        assert!((log_partition(&parameters) - expected).abs() < 1e-9);
    }
}

#[test]
fn conditionals_match_scikit_learn() {
    let parameters = json!(read_parameters(include_bytes!("../data/scikit_learn.npz")).unwrap());
    let expected: Value = serde_json::from_str(include_str!("../data/scikit_learn.json")).unwrap();
    assert_close(&floats(&distribution(&parameters)), &floats(&expected["probabilities"]));
    for vertex in 0..32 {
        let found = infer(&parameters, "visible", &format!("{vertex:05b}"));
        assert_close(&floats(&found["conditionals"]), &floats(&expected["conditionals"][vertex]));
    }
}

#[test]
fn ties_are_exact() {
    let parameters = json!({"weights": [[0.1, 0.2], [1, -2]], "visible_bias": [-1, 0], "hidden_bias": [-0.3, 0]});
    let up = infer(&parameters, "visible", "11");
    assert_eq!((&up["state"], &up["ties"]), (&json!("*0"), &json!([0])));
    assert_eq!(infer(&parameters, "hidden", "01")["state"], "*0");
    assert_eq!(infer(&parameters, "hidden", "10")["state"], "01");
    let exact = json!({"form": "multiplicative", "weights": [[3, "1/6"]], "visible_bias": [1, 1], "hidden_bias": [2]});
    assert_eq!(infer(&exact, "visible", "11")["state"], "*");
}

#[test]
fn files_are_read_without_rounding_and_errors_name_the_key() {
    let big = "\u{feff}{\"form\": \"multiplicative\", \"weights\": [], \"hidden_bias\": [],\r\n\"visible_bias\": [100000000000000000000001]}";
    assert_eq!(
        distribution(&json!(read_parameters(big.as_bytes()).unwrap()))[0],
        "1/100000000000000000000002"
    );
    for (text, cause) in [
        (
            r#"{"weights": [[1, 2], [3]], "visible_bias": [0, 0], "hidden_bias": [0, 0]}"#,
            "must be 2×2",
        ),
        (
            r#"{"weights": [[1, null]], "visible_bias": [0, 0], "hidden_bias": [0]}"#,
            "weights[0][1]",
        ),
        (r#"{"weights": [[1e999]], "visible_bias": [0], "hidden_bias": [0]}"#, "limit"),
        (r#"{"weights": [["inf"]], "visible_bias": [0], "hidden_bias": [0]}"#, "not finite"),
        (
            r#"{"form": "multiplicative", "weights": [[0]], "visible_bias": [1], "hidden_bias": [1]}"#,
            "not positive",
        ),
        (
            r#"{"from": "spin", "weights": [[1]], "visible_bias": [0], "hidden_bias": [0]}"#,
            "`from`",
        ),
        (
            r#"{"weights": [[1]], "weights": [[2]], "visible_bias": [0], "hidden_bias": [0]}"#,
            "repeated",
        ),
        (r#"{"weights": [[1]], "visible_bias": [0]}"#, "hidden_bias"),
        (
            r#"{"edges": [[0, 1, 1], [1, 0, 1]], "visible_bias": [0], "hidden_bias": [0]}"#,
            "edges[1]",
        ),
        (r#"{"edges": [[0, 2, 1]], "visible_bias": [0], "hidden_bias": [0]}"#, "edges[0]"),
        (r#"{"mixture_weights": [1], "means": [[1.5]]}"#, "probabilities"),
        (r#"{"experts": [{"mixture_weights": [1], "means": [[0.5]]}]}"#, "two products"),
        ("[1, 2]", "object"),
        ("PK junk", ".npz"),
    ] {
        let error = read_parameters(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn floats_match_the_definition_on_bits_and_on_spins(n in 1..5_usize, m in 0..5_usize, theta in prop::collection::vec(-3.0..3.0_f64, 25)) {
        for (form, off) in [("additive", 0.0), ("spin", -1.0)] {
            let units = |bits: usize, state: usize| (0..bits).rev().map(move |i| if state >> i & 1 == 1 { 1.0 } else { off }).chain([1.0]);
            let weight = |x: usize, y: usize| {
                let terms = itertools::iproduct!(units(m, y), units(n, x)).zip(&theta).take((m + 1) * (n + 1) - 1);
                terms.map(|((y, x), theta)| x * y * theta).sum::<f64>().exp()
            };
            let table: Vec<f64> = (0..1 << n).map(|x| (0..1 << m).map(|y| weight(x, y)).sum()).collect();
            let (total, parameters) = (table.iter().sum::<f64>(), rbm(form, n, m, &theta));
            let expected: Vec<f64> = table.iter().map(|weight| weight / total).collect();
            assert_close(&[log_partition(&parameters)], &[total.ln()]);
            for view in ["soft-plus", "spin", "polynomial", "experts", "mixture", "machine"] {
                assert_close(&floats(&distribution(&convert(&parameters, view))), &expected);
            }
            let machine = convert(&convert(&parameters, "machine"), "spin");
            assert_close(&floats(&distribution(&convert(&machine, "multiplicative"))), &expected);
            assert_close(&[log_partition(&machine)], &[log_partition(&convert(&parameters, "spin"))]);
            let state = &"0110"[..n];
            let conditionals = |parameters: &Value| floats(&infer(parameters, "visible", state)["conditionals"]);
            assert_close(&conditionals(&parameters), &conditionals(&convert(&parameters, "polynomial")));
        }
    }

    #[test]
    fn rational_views_agree_exactly(n in 1..5_usize, m in 1..4_usize, parts in prop::collection::vec((1..9_i64, 1..9_i64), 20)) {
        let theta: Vec<_> = parts.iter().map(|&(top, bottom)| Rational::new(top, bottom).unwrap()).collect();
        let parameters = rbm("multiplicative", n, m, &theta);
        for view in ["experts", "mixture", "machine"] {
            prop_assert_eq!(distribution(&convert(&parameters, view)), distribution(&parameters));
        }
        prop_assert_eq!(convert(&convert(&parameters, "experts"), "multiplicative"), parameters);
    }
}
