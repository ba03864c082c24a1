use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use itertools::Itertools;
use proptest::prelude::*;
use serde_json::json;
use zonoset::{Method, Options, Status, ThresholdFunction, ThresholdList};

use crate::support::{ask, seeded};

/// OEIS A000609, A000617 and A001532.
const COUNTS: [(u64, u64, u64); 10] = [
    (2, 2, 1),
    (4, 3, 1),
    (14, 5, 2),
    (104, 10, 3),
    (1882, 27, 7),
    (94572, 119, 21),
    (15028134, 1113, 135),
    (8378070864, 29375, 2470),
    (17561539552946, 2730166, 175428),
    (144130531453121108, 993061484, 52980624),
];

fn table_of(weights: &[i64], bias: i64) -> String {
    let n = weights.len();
    let sum = |v: usize| (0..n).map(|i| weights[i] * (v >> (n - 1 - i) & 1) as i64).sum::<i64>();
    (0..1 << n).map(|v| if sum(v) + bias > 0 { '1' } else { '0' }).collect()
}

fn list(inputs: usize, classes: bool, method: Method, threads: usize) -> Vec<ThresholdFunction> {
    let (mut request, mut functions) = (ThresholdList::new(inputs), Vec::new());
    (request.classes, request.method) = (classes, method);
    let options = Options::default().threads(NonZeroUsize::new(threads).unwrap());
    let status = request.for_each(&options, |function| {
        functions.push(function);
        ControlFlow::Continue(())
    });
    assert_eq!(status.unwrap(), Status::Exhaustive);
    functions
}

fn tables(functions: &[ThresholdFunction]) -> BTreeSet<String> {
    let table = |function: &ThresholdFunction| {
        assert_eq!(function.table.to_string(), table_of(&function.weights, function.bias));
        function.table.to_string()
    };
    let tables: BTreeSet<_> = functions.iter().map(table).collect();
    assert_eq!(tables.len(), functions.len(), "a function is listed twice");
    tables
}

fn is_threshold(table: &str) -> bool {
    let found = ask(json!({"question": "threshold-test", "table": table}));
    assert_eq!(found["status"], "proved");
    if found["answer"] == "yes" {
        let weights: Vec<i64> = serde_json::from_value(found["weights"].clone()).unwrap();
        assert_eq!(table_of(&weights, found["bias"].as_i64().unwrap()), table);
    }
    found["answer"] == "yes"
}

#[test]
fn counts_match_the_published_ones() {
    for (method, most) in [("cone", 9), ("lp", 7)] {
        for (inputs, (functions, np, self_dual)) in COUNTS.into_iter().enumerate().take(most + 1) {
            let found =
                ask(json!({"question": "threshold-count", "inputs": inputs, "method": method}));
            assert_eq!(found["functions"], functions.to_string());
            assert_eq!(found["np_classes"], np);
            assert_eq!(found["self_dual_classes"], self_dual);
            assert_eq!(found["status"], if inputs <= 6 { "proved" } else { "exhaustive" });
        }
    }
}

#[test]
fn both_methods_list_the_same_functions_and_classes() {
    for (classes, most) in [(false, 5), (true, 7)] {
        for (inputs, (functions, np, _)) in COUNTS.into_iter().enumerate().take(most + 1) {
            let by_cone = tables(&list(inputs, classes, Method::Cone, 2));
            assert_eq!(by_cone.len() as u64, if classes { np } else { functions });
            assert_eq!(by_cone, tables(&list(inputs, classes, Method::Lp, 2)));
        }
    }
}

#[test]
fn the_order_of_a_list_does_not_depend_on_threads() {
    for method in [Method::Cone, Method::Lp] {
        assert_eq!(list(7, true, method, 1), list(7, true, method, 3));
    }
}

#[test]
fn the_test_accepts_exactly_the_listed_functions() {
    for inputs in 0..=3 {
        let all =
            (0..1 << (1 << inputs)).map(|bits| format!("{bits:0width$b}", width = 1 << inputs));
        let accepted: BTreeSet<_> = all.filter(|table| is_threshold(table)).collect();
        assert_eq!(accepted, tables(&list(inputs, false, Method::Cone, 1)));
    }
}

#[test]
fn hard_functions_of_twelve_inputs() {
    let fibonacci = [1, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144];
    assert!(is_threshold(&table_of(&fibonacci, -188)));
    let powers = (0..12).map(|i| 1 << i).collect_vec();
    assert!(is_threshold(&table_of(&powers, -1365)));
    let parity: String = (0..4096_u32).map(|v| (v.count_ones() % 2).to_string()).collect();
    assert!(!is_threshold(&parity));
}

/// The weights form a magic square, and a tie is true just for its rows. The three rows and the three
/// columns have the same sum, so no weights do that.
#[test]
fn the_magic_square_function_is_refuted() {
    let mut table = table_of(&[4, 9, 2, 3, 5, 7, 8, 1, 6], -15).into_bytes();
    for row in [0o700, 0o070, 0o007] {
        table[row] = b'1';
    }
    assert!(!is_threshold(str::from_utf8(&table).unwrap()));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn planted_weights_are_recovered(weights in prop::collection::vec(-500..500_i64, 1..=12), bias in -300..300_i64) {
        prop_assert!(is_threshold(&table_of(&weights, bias)));
    }

    #[test]
    fn the_answer_is_invariant_under_symmetries(
        weights in prop::collection::vec(-9..9_i64, 6),
        damaged in 0..64_usize,
        order in Just((0..6).collect_vec()).prop_shuffle(),
        flips in 0..64_usize,
        complement in 0..2_u8,
    ) {
        let mut table = table_of(&weights, 1).into_bytes();
        table[damaged] ^= 1;
        let source = |v: usize| (0..6).map(|i| (v >> i & 1) << order[i]).sum::<usize>() ^ flips;
        let image: String = (0..64).map(|v| char::from(table[source(v)] ^ complement)).collect();
        prop_assert_eq!(is_threshold(str::from_utf8(&table).unwrap()), is_threshold(&image));
    }
}
