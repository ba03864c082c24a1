use std::array::from_fn;

use malachite::base::num::arithmetic::traits::Pow;
use malachite::rational::Rational as Q;
use proptest::prelude::*;
use serde_json::{Value, json};
use zonoset::{Position, Table, Verdict};

use crate::support::{ask, seeded};

fn member(model: &str, table: &[Q; 8]) -> Value {
    let found = ask(
        json!({"question": "member", "model": model, "table": table.each_ref().map(Q::to_string)}),
    );
    assert_eq!(found["status"], "proved");
    assert_eq!(found["decomposition"].is_null(), found["answer"] == "no");
    found
}

fn product(factors: &[[Q; 2]], vertex: usize) -> Q {
    (0..3).map(|i| &factors[i][vertex >> (2 - i) & 1]).product()
}

fn fraction(least: u32) -> impl Strategy<Value = Q> {
    (least..8, 1..8_u32).prop_map(|(top, bottom)| Q::from_unsigneds(top, bottom))
}

fn factors(least: u32, products: usize) -> impl Strategy<Value = Vec<[Q; 2]>> {
    prop::collection::vec(prop::array::uniform2(fraction(least)), 3 * products)
}

#[test]
fn known_tables() {
    for (table, position, sets) in [
        ([1, 0, 0, 1, 0, 1, 1, 0], "outside", [0, 0, 0, 0, 0, 0]),
        ([2, 1, 1, 2, 1, 2, 2, 1], "outside", [0, 0, 0, 0, 0, 0]),
        ([1, 1, 1, 1, 1, 1, 1, 1], "boundary", [1, 1, 1, 1, 1, 1]),
        ([1, 1, 1, 1, 1, 1, 1, 0], "zeros", [0, 1, 0, 1, 0, 1]),
        ([5, 1, 2, 7, 3, 1, 1, 9], "inside", [1, 0, 1, 0, 0, 0]),
        // A projection of parity: 1/8 on a facet and 1/4 on the even points off it.
        ([1, 1, 1, 1, 0, 2, 2, 0], "zeros", [0, 1, 0, 0, 0, 0]),
    ] {
        for model in ["rbm:3,2", "mix:3,3"] {
            let found = member(model, &table.map(Q::from));
            assert_eq!(found["position"], position, "{table:?}");
            assert_eq!(found["sets"], json!(sets.map(|set| set == 1)), "{table:?}");
        }
    }
    let found = member("RBM(3,2)", &[5, 1, 2, 7, 3, 1, 1, 9].map(Q::from));
    assert_eq!(
        found["determinants"],
        json!([33, 26, 2, 11, -1, 2].map(|top| format!("{top}/841")))
    );
}

#[test]
fn a_point_with_no_hadamard_form_rests_on_the_theorem() {
    let found = member("rbm:3,2", &[1, 1, 1, 1, 1, 1, 1, 0].map(Q::from));
    assert!(found["decomposition"]["mixture"].is_array());
    assert_eq!(found["relies_on"].as_array().unwrap().len(), 1);
}

#[test]
fn every_table_of_small_counts_has_a_certificate() {
    for digits in 1..3_u32.pow(8) {
        let table = from_fn(|v| Q::from(digits / 3_u32.pow(v as u32) % 3));
        assert_eq!(member("rbm:3,2", &table)["answer"], member("M(3,3)", &table)["answer"]);
    }
}

#[test]
fn the_model_fills_three_quarters_of_the_simplex() {
    use rand_xoshiro::rand_core::{Rng, SeedableRng};
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
    let mut exponential =
        |_| (-1e8 * ((random.next_u32() as f64 + 0.5) / 2_f64.powi(32)).ln()) as i64;
    let tables = std::iter::repeat_with(|| {
        Table::new((0..8).map(&mut exponential).map(Into::into).collect())
    });
    let members = tables
        .take(200_000)
        .filter(|table| Verdict::of(table.as_ref().unwrap()).unwrap().is_member());
    // The known share is about 75.3 %, and the standard error here 0.1 %.
    assert!((members.count() as f64 / 200_000.0 - 0.753).abs() < 0.004);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn rbm_points_are_hadamard_products(f in factors(1, 3)) {
        let one = Q::from(1);
        let table = from_fn(|v| product(&f, v) * (&one + product(&f[3..], v)) * (&one + product(&f[6..], v)));
        let found = member("rbm:3,2", &table);
        prop_assert!(found["decomposition"]["hadamard"].is_array());
        prop_assert_eq!(&found["relies_on"], &json!([]));
    }

    #[test]
    fn mixtures_of_three_are_members(f in factors(0, 3)) {
        let table: [Q; 8] = from_fn(|v| f.chunks(3).map(|f| product(f, v)).sum());
        prop_assume!(table.iter().any(|entry| *entry != 0));
        let found = member("mix:3,3", &table);
        prop_assert!(found["decomposition"]["mixture"].is_array());
        prop_assert_eq!(&found["relies_on"], &json!([]));
        prop_assert_eq!(&member("rbm:3,2", &table)["answer"], "yes");
    }

    /// Rescaling the values of each bit keeps every sign. Only x₁ can admit this table.
    #[test]
    fn ten_to_the_minus_forty_decides(f in factors(1, 1)) {
        for (side, position) in [(-1, "inside"), (0, "boundary"), (1, "outside")] {
            let mut table = [1, 1, 1, 1, 1, 4, 4, 1].map(Q::from);
            table[3] += Q::from(side) * Q::from(10).pow(-40_i64);
            let found = member("rbm:3,2", &from_fn(|v| &table[v] * product(&f, v)));
            prop_assert_eq!(&found["position"], position);
        }
    }

    #[test]
    fn the_position_is_invariant_under_symmetries_and_scaling(
        table in prop::array::uniform8(fraction(0)),
        order in Just(vec![0, 1, 2]).prop_shuffle(),
        flips in 0..8_usize,
        exponent in -30..30_i64,
    ) {
        prop_assume!(table.iter().any(|entry| *entry != 0));
        let position = |table: &[Q; 8]| -> Position {
            let weights = table.iter().map(|entry| entry.to_string().parse().unwrap()).collect();
            Verdict::of(&Table::new(weights).unwrap()).unwrap().position()
        };
        let source = |v: usize| (0..3).map(|i| (v >> i & 1) << order[i]).sum::<usize>() ^ flips;
        let image = from_fn(|v| &table[source(v)] * Q::from(7).pow(exponent));
        prop_assert_eq!(position(&table), position(&image));
        prop_assert_eq!(&member("rbm:3,2", &image)["position"], &json!(position(&table)));
    }
}
