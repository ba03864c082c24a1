use itertools::iproduct;
use serde_json::{Value, json};

use crate::support::ask;

fn dimension(model: String) -> Value {
    let found = ask(json!({"question": "dimension", "model": model}));
    assert_eq!(found["status"], "proved", "{model}");
    found
}

#[test]
fn every_small_model_has_the_expected_dimension_but_one() {
    for (n, blocks) in iproduct!(1..=8_usize, 1..=31_usize) {
        let (m, expected) = (blocks - 1, (blocks * (n + 1)).min(1 << n) - 1);
        for model in [format!("rbm:{n},{m}"), format!("trop:{n},{m}"), format!("mix:{n},{blocks}")]
        {
            let defect = usize::from(model == "mix:4,3");
            let found = dimension(model);
            assert_eq!([&found["dimension"], &found["expected"]], [expected - defect, expected]);
        }
    }
}

#[test]
fn large_models() {
    for (model, expected) in
        [("rbm:12,100000", 4095), ("mix:10,94", 1023), ("mix:16,3", 50), ("trop:18,2", 56)]
    {
        assert_eq!(dimension(model.into())["dimension"], expected);
    }
}

#[test]
fn the_rank_at_a_point() {
    let rbm = |form: &str, weights: Value, hidden: Value| json!({"form": form, "weights": weights, "visible_bias": [1, 2, 3, 4], "hidden_bias": hidden});
    let mixture =
        |weights: Value, means: Value| json!({"mixture_weights": weights, "means": means});
    let generic = json!([
        ["0.1", "0.2", "0.3", "0.4"],
        ["0.7", "0.5", "0.9", "0.2"],
        ["0.4", "0.8", "0.6", "0.9"]
    ]);
    for (parameters, rank) in [
        (rbm("multiplicative", json!([[2, 3, 5, 7], [3, 11, 2, 13]]), json!([2, 5])), 14),
        (rbm("additive", json!([[0.2, -3, 0.5, 7], [3, 1.1, -2, 1.3]]), json!([2, -5])), 14),
        // Idle, repeated and negated units add nothing.
        (rbm("additive", json!([[0, 0, 0, 0], [0, 0, 0, 0]]), json!([1, 2])), 4),
        (rbm("additive", json!([[1, 2, 3, 5], [-1, -2, -3, -5]]), json!([1, -1])), 9),
        // A unit on one bit spans xᵢ·x₁ for the three others.
        (rbm("multiplicative", json!([[2, 1, 1, 1]]), json!([3])), 7),
        // Just one vertex is on the positive side.
        (rbm("tropical", json!([[2, 2, 2, 2]]), json!([-7])), 5),
        (mixture(json!([1, 2, 3]), generic.clone()), 13),
        (mixture(json!([1, 2, 0]), generic), 10),
        (mixture(json!([1, 1]), json!([[0, 0, 0], [0, 1, 1]])), 5),
    ] {
        let found = ask(json!({"question": "jacobian", "parameters": parameters}));
        assert_eq!(found["dimension"], rank, "{parameters}");
        assert_eq!(found["status"], "exhaustive", "{parameters}");
    }
    // With transcendental entries, a rank that falls short is just a lower bound.
    let short = ask(
        json!({"question": "jacobian", "parameters": rbm("additive", json!([[2, 0, 0, 0]]), json!([3]))}),
    );
    assert_eq!([&short["dimension"], &short["upper"]], [7, 9]);
    assert_eq!(short["status"], "unknown");
}
