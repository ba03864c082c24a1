use itertools::{Itertools, iproduct};
use malachite::base::num::arithmetic::traits::Pow;
use malachite::rational::Rational as Q;
use serde_json::{Value, json};

use crate::points::{Draw, exact, exacts, float, texts};
use crate::support::ask;

fn project(model: impl serde::Serialize, table: impl serde::Serialize) -> Value {
    let found = ask(json!({"question": "project", "model": model, "table": table}));
    let [low, high] = [0, 1].map(|end| float(&exact(&found["divergence_bounds"][end])));
    assert_eq!(found["status"], "proved");
    assert!((low..=high).contains(&number(&found["divergence"])) && high - low < 1e-10, "{found}");
    found
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn points(found: &Value) -> Vec<&Value> {
    found["projections"].as_array().unwrap().iter().map(|point| &point["probabilities"]).collect()
}

#[track_caller]
fn encloses(point: &Value, expected: &[f64]) {
    for (bounds, value) in point.as_array().unwrap().iter().zip_eq(expected) {
        let [low, high] = [0, 1].map(|end| float(&exact(&bounds[end])));
        assert!((low..=high).contains(value) && high - low < 1e-5, "{value} {bounds}");
    }
}

#[test]
fn theorem_15_has_six_projections() {
    for table in [[1, 0, 0, 1, 0, 1, 1, 0], [0, 1, 1, 0, 1, 0, 0, 1]] {
        let found = project("rbm:3,2", table);
        assert_eq!((number(&found["divergence"]), &found["tie"]), (0.5, &json!("exact")));
        let on_facet = |(shift, value): (usize, usize)| -> Vec<Q> {
            let eighths = |x: usize| if x >> shift & 1 == value { 1 } else { 2 * table[x] };
            (0..8).map(|x| Q::from_signeds(eighths(x), 8)).collect()
        };
        let expected = iproduct!(0..3, 0..2).map(on_facet).sorted().collect_vec();
        assert_eq!(points(&found).into_iter().map(exacts).sorted().collect_vec(), expected);
    }
}

#[test]
fn parity_has_four_irrational_projections_on_one_unit() {
    let (found, root) = (project("rbm:3,1", "parity"), 3_f64.sqrt());
    assert!((number(&found["divergence"]) + 0.75 * (2.0 * root - 3.0).log2()).abs() < 1e-12);
    assert_eq!(found["tie"], "exact");
    let by_distance = [1.0, 2.0 - root, 2.0 * root - 3.0, 6.0 - 3.0 * root].map(|p| p / 4.0);
    for (point, even) in points(&found).into_iter().zip_eq([0_usize, 6, 5, 3]) {
        encloses(
            point,
            &(0..8).map(|x| by_distance[(x ^ even).count_ones() as usize]).collect_vec(),
        );
    }
}

#[test]
fn a_near_tie_is_decided_in_closed_form_and_marked_otherwise() {
    let mut table = [1, 0, 0, 1, 0, 1, 1, 0].map(Q::from);
    table[0] += Q::from(10).pow(-40_i64);
    table[3] -= Q::from(10).pow(-41_i64);
    assert!(points(&project("rbm:3,2", texts(&table))).len() < 6);
    let found = project("rbm:3,1", texts(&table));
    assert_eq!((points(&found).len(), &found["tie"]), (4, &json!("unresolved")));
}

#[test]
fn projections_agree_with_multi_start_training_and_with_membership() {
    let draw = &mut Draw::new(1);
    for (model, zeros, _) in iproduct!(["rbm:3,0", "rbm:3,1", "rbm:3,2"], [0.0, 0.4], 0..12) {
        let table = texts(&draw.counts(8, zeros));
        let found = project(model, &table);
        let trained = ask(json!({"question": "fit", "model": model, "table": table, "starts": 30}));
        let gap = number(&trained["divergence"]) - number(&found["divergence"]);
        assert!((-1e-9..1e-4).contains(&gap), "{model} {table:?} {gap}");

        let member = |table: Value| {
            ask(json!({"question": "member", "model": model, "table": table}))["answer"] == "yes"
        };
        assert_eq!(member(json!(table)), found["divergence_bounds"][0] == "0");
        for point in points(&found).into_iter().filter(|point| point[0].is_string()) {
            assert!(member(point.clone()));
        }
    }
}

#[test]
fn products_and_partitions_have_closed_forms() {
    let found = project("mix:2,1", [1, 0, 0, 1]);
    assert_eq!(
        (number(&found["divergence"]), points(&found)),
        (1.0, vec![&json!(["1/4", "1/4", "1/4", "1/4"])])
    );
    let found = project(json!({"blocks": [["00", "11"], ["01"], ["10"]]}), [2, 1, 1, 0]);
    assert_eq!(
        (number(&found["divergence"]), points(&found)),
        (0.5, vec![&json!(["1/4", "1/4", "1/4", "1/4"])])
    );
    let nats = ask(
        json!({"question": "project", "model": "mix:2,1", "table": [1, 0, 0, 1], "unit": "nats"}),
    );
    assert!((number(&nats["divergence"]) - std::f64::consts::LN_2).abs() < 1e-12);
}

#[test]
fn polyhedral_families_are_solved_face_by_face() {
    // The odds of one bit are from 2 to 8.
    let segment = json!({"pieces": [{"inequalities": [[-1, 1, -1], [1, -1, 3]]}]});
    for (table, expected, wall) in
        [([1, 1], 2.0 / 3.0, 1), ([1, 0], 2.0 / 3.0, 1), ([1, 99], 8.0 / 9.0, 2)]
    {
        let found = project(&segment, table);
        encloses(points(&found)[0], &[1.0 - expected, expected]);
        assert_eq!(found["projections"][0]["boundary"], json!([format!("inequality {wall}")]));
    }
    assert_eq!(points(&project(&segment, [1, 4])), [&json!(["1/5", "4/5"])]);

    // Independence as an equation, also where the projection has zeros.
    let independence = json!({"pieces": [{"equations": [[1, -1, -1, 1, 0]]}]});
    let draw = &mut Draw::new(2);
    for zeros in [0.0, 0.5, 0.5, 0.5, 0.9] {
        let table = texts(&draw.counts(4, zeros));
        let closed = exacts(points(&project("mix:2,1", &table))[0]);
        encloses(
            points(&project(&independence, &table))[0],
            &closed.iter().map(float).collect_vec(),
        );
    }
}

#[test]
fn the_scale_of_a_row_changes_nothing_and_a_wide_enclosure_is_not_proved() {
    let divergence = |size: &str| {
        let family = json!({"pieces": [{"inequalities": [[size, format!("-{size}"), 0]]}]});
        number(&project(family, [1, 3])["divergence"])
    };
    for size in ["1", "1e-400", "1e40"] {
        assert!((divergence(size) - (0.75 * 3_f64.log2() - 1.0)).abs() < 1e-12);
    }
    let draw = &mut Draw::new(3);
    for _ in 0..100 {
        // The constants keep the uniform distribution inside.
        let mut row = |_| {
            let mut row = (0..3).map(|_| [0, 1, -1, 300, -301][draw.below(5)]).collect_vec();
            row.extend([-row.iter().sum::<i64>(), draw.below(3) as i64]);
            row
        };
        let family = json!({"pieces": [{"inequalities": (0..3).map(&mut row).collect_vec()}]});
        let found = ask(
            json!({"question": "project", "model": family, "table": texts(&draw.counts(4, 0.4))}),
        );
        let [low, high] = [0, 1].map(|end| float(&exact(&found["divergence_bounds"][end])));
        assert_eq!(found["status"], if high - low > 1e-10 { "unknown" } else { "proved" });
    }
}

#[test]
fn tiny_entries_do_not_let_a_table_into_the_share() {
    // From the determinants' signs of eight million tables.
    let found =
        ask(json!({"question": "estimate", "model": "rbm:3,2", "alpha": 0.1, "samples": 500_000}));
    assert!((number(&found["share"]) - 0.7596).abs() < 0.0016, "{found}");
    let found =
        ask(json!({"question": "estimate", "model": "mix:4,8", "alpha": 0.1, "samples": 40}));
    assert_eq!(found["share"], 1.0);
}

#[test]
fn other_models_get_the_table_itself_or_a_numerical_point() {
    assert_eq!(project("rbm:4,3", "parity")["divergence"], 0.0);
    let found = ask(json!({"question": "project", "model": "rbm:4,2", "table": "parity"}));
    // Each half of parity is half a bit from RBM(3,2).
    assert_eq!(found["status"], "numerical");
    assert!((float(&exact(&found["divergence_bounds"][0])) - 0.5).abs() < 1e-12);
    assert!(number(&found["divergence"]) <= float(&exact(&found["divergence_bounds"][1])));
}

#[test]
fn the_search_finds_the_known_maxima() {
    for (model, most) in [
        ("rbm:3,0", 2.0),
        ("rbm:3,1", 0.830_615_532_4),
        ("rbm:3,2", 0.5),
        ("mix:6,1", 5.0),
        ("rbm:4,4", 0.0),
    ] {
        let found = ask(json!({"question": "farthest", "model": model, "starts": 20}));
        assert_eq!(found["status"], "numerical");
        assert!((number(&found["divergence"]) - most).abs() < 1e-8, "{found}");
    }
}

#[test]
fn the_intervals_hold_the_known_shares_and_means() {
    let holds = |interval: &Value, value: f64| {
        (number(&interval[0])..=number(&interval[1])).contains(&value)
    };
    let estimate = |model: &str, samples: usize| {
        ask(json!({"question": "estimate", "model": model, "samples": samples, "unit": "nats"}))
    };
    assert!(holds(&estimate("rbm:3,2", 20_000)["share_interval"], 0.753));
    assert!(holds(&estimate("mix:3,2", 1000)["share_interval"], 0.083));
    assert_eq!(estimate("rbm:3,3", 50)["share"], 1.0);
    // The mean entropy of Dirichlet(a, …, a) on N states is H(Na) − H(a), in harmonic numbers.
    let harmonic = |count: u32| (1..=count).map(|k| 1.0 / f64::from(k)).sum::<f64>();
    let products = estimate("rbm:3,0", 20_000);
    assert!(holds(
        &products["divergence_interval"],
        3.0 * (harmonic(8) - harmonic(4)) - (harmonic(8) - 1.0)
    ));
    assert_eq!(products["share_interval"], json!([0.0, 0.0]));
}
