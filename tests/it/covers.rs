use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use serde_json::{Value, json};
use zonoset::{CoverQuestion, Options, Question, Rule};

use crate::support::{ask, seeded, slices, value};

const RULES: [&str; 5] = ["at-least:1", "at-least:2", "exactly:1", "exactly:2", "even"];

pub fn meets(rule: &str, counts: &[usize]) -> bool {
    counts.iter().all(|&count| match rule.split_once(':') {
        Some(("at-least", times)) => count >= times.parse::<usize>().unwrap(),
        Some((_, times)) => count == times.parse::<usize>().unwrap(),
        None => count > 0 && count % 2 == 0,
    })
}

/// Asks, and checks any planes in the answer afresh.
fn cover(n: usize, rule: &str, central: bool, planes: Option<usize>) -> Value {
    let found = ask(
        json!({"question": "cover", "dimension": n, "slices": rule, "central": central, "planes": planes}),
    );
    assert_eq!(found["status"], "proved");
    assert_eq!(found["planes"].is_null(), found["answer"] == "no");
    if let Ok(witness) = serde_json::from_value::<Vec<Vec<i64>>>(found["planes"].clone()) {
        assert!(meets(rule, &slices(n, &witness)));
        assert!(
            witness.len() <= planes.unwrap_or_else(|| found["minimum"].as_u64().unwrap() as usize)
        );
        assert!(!central || witness.iter().all(|plane| plane[n] == 0));
    }
    found
}

/// Small weights give every cut up to dimension 3. Sums of cuts are then tried breadth first.
fn brute_force(n: usize, rule: &str, central: bool) -> usize {
    let cuts: BTreeSet<Vec<usize>> = (0..=n)
        .map(|i| if central && i == n { 0..=0 } else { -3..=3 })
        .multi_cartesian_product()
        .filter(|plane| (0..1 << n).all(|vertex| value(plane, vertex) != 0))
        .map(|plane| slices(n, &[plane]))
        .collect();
    let mut sums = BTreeSet::from([vec![0; n << (n - 1)]]);
    for size in 1.. {
        let add = |(sum, cut): (&Vec<usize>, &Vec<usize>)| {
            sum.iter().zip(cut).map(|(a, b)| a + b).collect()
        };
        sums = iproduct!(&sums, &cuts).map(add).collect();
        if sums.iter().any(|sum| meets(rule, sum)) {
            return size;
        }
    }
    unreachable!()
}

#[test]
fn small_cubes_agree_with_brute_force() {
    for (n, central) in iproduct!(1..=3, [false, true]) {
        let thrice = if central || n < 3 { &["at-least:3", "exactly:3"][..] } else { &[] };
        for rule in RULES.iter().chain(thrice) {
            let least = brute_force(n, rule, central);
            assert_eq!(cover(n, rule, central, None)["minimum"], least, "{n} {rule} {central}");
            for planes in 0..=least + 1 {
                let expected = if planes >= least { "yes" } else { "no" };
                assert_eq!(cover(n, rule, central, Some(planes))["answer"], expected);
            }
        }
    }
}

#[test]
fn every_rule_is_settled_on_the_four_cube_and_the_central_five_cube() {
    for (n, central, least) in
        [(4, false, [4, 6, 4, 6, 6]), (4, true, [4, 6, 4, 6, 6]), (5, true, [5, 7, 5, 8, 8])]
    {
        for (rule, least) in RULES.into_iter().zip(least) {
            assert_eq!(cover(n, rule, central, None)["minimum"], least, "{n} {rule} {central}");
            assert_eq!(cover(n, rule, central, Some(least))["answer"], "yes");
            assert_eq!(cover(n, rule, central, Some(least - 1))["answer"], "no");
        }
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn five_planes_are_needed_for_the_five_cube_and_suffice_for_the_six_cube() {
    // The refutation is on the 5-face, so this settles both cubes.
    assert_eq!(cover(6, "at-least:1", false, None)["minimum"], 5);
}

#[test]
fn the_affine_five_cube_needs_seven_planes_for_each_double_cover() {
    for rule in ["at-least:2", "exactly:2", "even"] {
        assert_eq!(cover(5, rule, false, None)["minimum"], 7, "{rule}");
    }
}

#[test]
fn large_cubes_are_settled_by_faces_and_products() {
    assert_eq!(cover(12, "even", true, Some(4))["answer"], "no");
    assert_eq!(cover(12, "at-least:1", false, Some(10))["answer"], "yes");
}

#[test]
fn the_answer_and_certificate_do_not_depend_on_threads() {
    for (n, rule, central) in
        [(5, Rule::Exactly(2), true), (5, Rule::AtLeast(3), true), (5, Rule::Even, false)]
    {
        let mut question = CoverQuestion::new(n, rule);
        question.central = central;
        let answers = [1, 4].map(|threads| {
            let options = Options::default().seed(7).threads(NonZeroUsize::new(threads).unwrap());
            Question::Cover(question.clone()).answer(&options).unwrap()
        });
        assert!(answers[0] == answers[1]);
    }
}

#[test]
fn an_open_problem_ends_with_true_bounds() {
    for limit in [0, 300] {
        let options = Options::default().time_limit(Duration::from_millis(limit));
        let answer = Question::Cover(CoverQuestion::new(8, Rule::Even)).answer(&options).unwrap();
        assert!(answer.certificate.is_none());
        let found = json!(answer);
        assert_eq!([&found["status"], &found["answer"]], ["unknown"; 2]);
        assert!(found["minimum"].is_null() && found["lower"].as_u64().unwrap() <= 8);
        let planes: Vec<Vec<i64>> = serde_json::from_value(found["planes"].clone()).unwrap();
        assert!(found["upper"] == planes.len() && meets("even", &slices(8, &planes)));
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Random planes are added until they cover, and the engine must do as well.
    #[test]
    fn planted_covers_are_matched(
        (n, central) in prop::sample::select(vec![(4, false), (4, true), (5, true)]),
        times in 1..=2_usize,
        stock in prop::collection::vec(prop::collection::vec(-3..=3_i64, 6), 400),
    ) {
        let plane = |row: &Vec<i64>| [&row[..n], &[if central { 0 } else { row[5] }]].concat();
        let axes = (0..n).map(|axis| (0..=n).map(|i| i64::from(i == axis)).collect_vec());
        let stock = stock.iter().map(plane).filter(|p| (0..1 << n).all(|v| value(p, v) != 0)).chain(axes).collect_vec();
        let (rule, mut planted) = (format!("at-least:{times}"), Vec::new());
        while !meets(&rule, &slices(n, &planted)) {
            let counts = slices(n, &planted);
            let gain = |p: &&Vec<i64>| slices(n, &[(*p).clone()]).iter().zip(&counts).filter(|&(&hit, &count)| hit > 0 && count < times).count();
            planted.push(stock.iter().max_by_key(gain).unwrap().clone());
        }
        prop_assert_eq!(&cover(n, &rule, central, Some(planted.len()))["answer"], "yes");
    }
}
