//! No check of the ledger passes whatever it is told.

use serde_json::{Value, json};
use zonoset::claims::{Judgement, ReproduceRequest};
use zonoset::{Options, Rational};

/// Applies `change` to every value, innermost first.
fn walk(value: &mut Value, change: fn(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| walk(item, change)),
        Value::Object(keys) => keys.values_mut().for_each(|item| walk(item, change)),
        _ => {}
    }
    change(value);
}

/// Makes every decision the same.
fn decide(value: &mut Value, yes: bool) {
    match value {
        Value::Bool(truth) => *truth = yes,
        Value::String(word) if word == "yes" || word == "no" => {
            *word = if yes { "yes" } else { "no" }.into()
        }
        _ => {}
    }
}

fn affirm(value: &mut Value) {
    walk(value, |value| decide(value, true));
}

fn deny(value: &mut Value) {
    walk(value, |value| decide(value, false));
}

fn flatten(value: &mut Value) {
    if let Some(Value::Array(table)) = value.get_mut("probabilities") {
        table.fill(json!("1"));
    }
}

fn raise(value: &mut Value) {
    walk(value, |value| {
        let is_state =
            |text: &str| text.len() > 1 && text.bytes().all(|digit| b"01".contains(&digit));
        let exact = value
            .as_str()
            .filter(|text| !is_state(text))
            .and_then(|text| text.parse::<Rational>().ok());
        match (value.as_i64(), value.as_f64(), exact) {
            (Some(whole), ..) => *value = json!(whole + 1),
            (_, Some(float), _) => *value = json!(1.5 * float + 0.5),
            (.., Some(exact)) => *value = json!(format!("{}", exact.to_f64() + 1.0)),
            _ => {}
        }
    });
}

fn lower(value: &mut Value) {
    walk(value, |value| {
        if value.is_number() {
            *value = json!(0);
        }
    });
}

fn repeat(value: &mut Value) {
    for (_, list) in value.as_object_mut().into_iter().flatten() {
        if let Value::Array(items) = list {
            *items = items.iter().cycle().take(4 * items.len()).cloned().collect();
        }
    }
}

fn shorten(value: &mut Value) {
    for (_, list) in value.as_object_mut().into_iter().flatten() {
        list.as_array_mut().map(Vec::pop);
        list.as_object_mut().into_iter().for_each(|keys| keys.clear());
    }
}

#[test]
fn a_broken_computation_turns_its_entry_red() {
    // With no time, this just lists the entries.
    let listed =
        ReproduceRequest::default().run(&Options::default().time_limit(Default::default()));
    let computable = listed
        .unwrap()
        .claims
        .into_iter()
        .filter(|claim| claim.expected != Judgement::NotComputable);
    let mut green: Vec<_> = computable.map(|claim| claim.id).collect();
    assert!(green.len() > 100);
    for distort in [raise, deny, affirm, repeat, lower, shorten, flatten] {
        if green.is_empty() {
            break;
        }
        let mut request = ReproduceRequest::default();
        request.ids = green.clone();
        let found = request.run_distorted(&Options::default(), distort).unwrap();
        assert!(!found.agree);
        green.retain(|id| found.claims.iter().any(|claim| claim.id == *id && claim.agrees()));
    }
    assert_eq!(green, Vec::<String>::new());
}
