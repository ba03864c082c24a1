//! Each way in which a certificate about sets can be wrong, starting from a true one.

use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use zonoset_check::{Fault, verify};

use crate::checker::{list, rejects, rejects_with};
use crate::support::{self, certificate, has, orbits, states};

const NO_SUPPORT: [&str; 8] = ["0000", "0001", "0010", "0100", "0111", "1001", "1010", "1100"];
const EDGE_AND_POINT: [&str; 3] = ["000", "001", "110"];

fn code(set: impl serde::Serialize, property: &str, hidden: usize) -> Value {
    certificate(support::code(set, property, hidden))
}

fn about(question: &str, model: &str, set: Value) -> Value {
    certificate(json!({"question": question, "model": model, "set": set}))
}

fn most(model: &str, strong: bool) -> Value {
    certificate(json!({"question": "most-modes", "model": model, "strong": strong, "effort": 0.05}))
}

fn largest(model: &str) -> Value {
    certificate(json!({"question": "largest-code", "model": model, "effort": 0.05}))
}

fn modes() -> Value {
    certificate(json!({"question": "modes", "table": [2, 1, 1, 3]}))
}

fn nogoods() -> Value {
    code(NO_SUPPORT, "sp", 3)
}

/// The first certificate whose refutation has a node of this name.
fn fixed_points(node: &str) -> Value {
    let mut all = iproduct!(2..=3, orbits(4)).map(|(m, set)| code(set, "pr", m));
    all.find(|certificate| certificate["evidence"].to_string().contains(node)).unwrap()
}

pub fn one_of_each_shape() -> Vec<Value> {
    vec![
        code("parity:4", "ltc", 3),
        code("parity:4", "sm", 3),
        code("parity:4", "ltc", 2),
        code("parity:3", "in-ltc", 2),
        code("parity:7", "pr", 6),
        code("parity:6", "sm", 5),
        fixed_points("spoil"),
        nogoods(),
        certificate(support::code(EDGE_AND_POINT, "sp", None)),
        modes(),
        most("rbm:3,2", true),
        most("mix:3,2", false),
        largest("rbm:3,2"),
        about("supports", "rbm:3,2", json!(EDGE_AND_POINT)),
        about("supports", "mix:3,2", json!(EDGE_AND_POINT)),
        about("supports", "mix:3,1", json!(EDGE_AND_POINT)),
        about("supports", "rbm:3,1", Value::Null),
        about("faces", "rbm:2,1", json!(EDGE_AND_POINT)),
        about("faces", "rbm:2,1", json!(["000", "110"])),
        about("faces", "rbm:2,1", Value::Null),
    ]
}

/// Whatever evidence there is for small sets must fail under every small claim that is false.
#[test]
fn no_evidence_proves_a_false_claim() {
    let properties = ["ltc", "in-ltc", "pr", "pr-at-least", "sp"];
    let cases = iproduct!(orbits(3), properties, 1..=3).collect_vec();
    let mut all = cases.iter().map(|(set, property, m)| code(set, property, *m)).collect_vec();
    all.extend([fixed_points("spoil"), fixed_points("sum")]);
    let evidence = all.iter().map(|c| &c["evidence"]).unique_by(|e| e.to_string()).collect_vec();
    for (true_one, evidence) in iproduct!(&all, evidence) {
        let opposite = if true_one["claim"]["answer"] == "yes" { "no" } else { "yes" };
        let mut forged = true_one.clone();
        (forged["claim"]["answer"], forged["evidence"]) = (json!(opposite), evidence.clone());
        assert!(verify(&forged.to_string()).is_err(), "{forged}");
    }
}

#[test]
fn a_refutation_does_not_reach_more_units_or_a_weaker_property() {
    let mut tried = 0;
    for (set, (property, weaker)) in
        iproduct!(orbits(4), [("ltc", "in-ltc"), ("pr", "pr-at-least")])
    {
        let refuted = code(&set, property, 3);
        let kept = |pointer: &str, value: Value| {
            let mut forged = refuted.clone();
            *forged.pointer_mut(pointer).unwrap() = value;
            verify(&forged.to_string()).is_ok()
        };
        if refuted["claim"]["answer"] == "no" && set.len() <= 8 {
            assert!(!has(&set, weaker, 3) || !kept("/claim/property", json!(weaker)), "{set:?}");
            assert!(!kept("/claim/hidden", json!(4)) || !has(&set, property, 4), "{set:?}");
            tried += 1;
        }
    }
    assert!(tried > 20);
}

#[test]
fn a_set_that_is_malformed() {
    for set in [json!([]), json!(["11", "00"]), json!(["00", "00"]), json!(["00", "111"])] {
        rejects_with(code("parity:2", "ltc", 1), Fault::Malformed, "/claim/set", set);
    }
}

#[test]
fn a_witness_of_something_else() {
    let witness = || code("parity:4", "ltc", 3);
    rejects_with(witness(), Fault::WrongWitness, "/claim/set/0", json!("0001"));
    rejects_with(witness(), Fault::Malformed, "/claim/hidden", json!(2));
    rejects(witness(), Fault::Malformed, |c| c["claim"]["minimum"] = json!(true));
    rejects_with(
        witness(),
        Fault::WrongWitness,
        "/evidence/energy/visible_bias",
        json!([0, 0, 0, 0]),
    );
    // A support with two neighbours is no set of strong modes, and a point has no support.
    rejects_with(
        code(EDGE_AND_POINT, "sp", 2),
        Fault::WrongWitness,
        "/claim/property",
        json!("sm"),
    );
    rejects_with(code("parity:4", "sm", 3), Fault::WrongWitness, "/claim/property", json!("sp"));
}

#[test]
fn a_theorem_outside_its_hypotheses() {
    let counting = code(states(2, 0b1111), "ltc", 1);
    rejects_with(counting.clone(), Fault::WrongRefutation, "/claim/property", json!("sp"));
    rejects_with(counting, Fault::WrongRefutation, "/claim/hidden", json!(2));
    let antipodes = json!({"refutation": "antipodes"});
    for (set, m) in
        [(states(4, 0x9669), 3), (states(1, 1), 0), (states(3, 0x0f), 2), (states(3, 0x69), 3)]
    {
        rejects(code(set, "ltc", m), Fault::WrongRefutation, |c| {
            (c["claim"]["answer"], c["evidence"]) = (json!("no"), antipodes.clone());
        });
    }
    rejects_with(code("parity:6", "ltc", 5), Fault::WrongRefutation, "/claim/hidden", json!(6));
}

#[test]
fn labels_with_a_gap() {
    let (proof, at) = (|| code("parity:5", "ltc", 4), "/evidence/refutation/labels");
    rejects(proof(), Fault::OpenCase, |c| drop(list(c, &format!("{at}/assumptions")).pop()));
    rejects(proof(), Fault::Malformed, |c| list(c, &format!("{at}/assumptions")).push(json!(0)));
    rejects(proof(), Fault::WrongList, |c| drop(list(c, &format!("{at}/classes")).pop()));
}

#[test]
fn fixed_points_with_a_gap() {
    let (proof, at) = (fixed_points("spoil"), "/evidence/refutation/fixed_points");
    let nodes = proof.pointer(at).unwrap().as_array().unwrap();
    let first = |name: &str| nodes.iter().position(|node| node.get(name).is_some()).unwrap();
    let (sum, spoil) =
        (format!("{at}/{}/sum", first("sum")), format!("{at}/{}/spoil/0", first("spoil")));
    let word = usize::from_str_radix(proof["claim"]["set"][0].as_str().unwrap(), 2).unwrap();
    rejects(proof.clone(), Fault::OpenCase, |c| drop(list(c, at).pop()));
    rejects(proof.clone(), Fault::WrongRefutation, |c| drop(list(c, &sum).pop()));
    rejects_with(proof.clone(), Fault::WrongRefutation, &sum, json!([]));
    rejects_with(proof.clone(), Fault::Sign, &format!("{sum}/0/1"), json!(-1));
    rejects_with(proof.clone(), Fault::Malformed, &format!("{sum}/0/0"), json!(9999));
    rejects_with(proof, Fault::WrongRefutation, &spoil, json!(word));
}

#[test]
fn nogoods_with_a_gap() {
    let at = |rest: &str| format!("/evidence/refutation/nogoods/{rest}");
    let last = list(&mut nogoods(), &at("steps")).len() - 1;
    rejects(nogoods(), Fault::OpenCase, |c| drop(list(c, &at("steps")).pop()));
    rejects(nogoods(), Fault::WrongRefutation, |c| drop(list(c, &at("steps/0/identity")).pop()));
    for (fault, pointer, value) in [
        (Fault::OpenCase, at("steps"), json!([])),
        (Fault::WrongRefutation, at("steps/0/identity"), json!([])),
        (Fault::WrongRefutation, at("steps/0/identity"), json!([[0, 0, -1], [0, 0, 1]])),
        (Fault::WrongRefutation, at("symmetries/0"), json!([-1, 2, 3, 4])),
        (Fault::Malformed, at("symmetries/0"), json!([1, 1, 3, 4])),
        (Fault::Malformed, at(&format!("steps/{last}/cases/2/0/0")), json!(last)),
        (Fault::OpenCase, at(&format!("steps/{last}/cases/2")), json!([])),
        (Fault::WrongRefutation, at(&format!("steps/{last}/cases/1")), json!(15)),
    ] {
        rejects_with(nogoods(), fault, &pointer, value);
    }
    let mut more_units = nogoods();
    more_units["claim"]["hidden"] = json!(4);
    assert!(verify(&more_units.to_string()).is_err());
}

#[test]
fn other_modes_than_the_table_has() {
    rejects_with(modes(), Fault::WrongList, "/claim/modes", json!(["11"]));
    rejects_with(modes(), Fault::WrongList, "/claim/strong_modes", json!(["00", "11"]));
    rejects_with(modes(), Fault::Sign, "/claim/table/1", json!("-1"));
}

#[test]
fn a_bracket_that_is_too_tight() {
    for bracket in [most("rbm:3,2", true), largest("rbm:3,2"), most("rbm:5,4", true)] {
        let [lower, upper] = ["lower", "upper"].map(|key| bracket["claim"][key].as_u64().unwrap());
        rejects_with(bracket.clone(), Fault::WrongCount, "/claim/lower", json!(lower + 1));
        rejects_with(bracket.clone(), Fault::WrongList, "/claim/upper", json!(upper - 1));
        rejects(bracket, Fault::WrongList, |c| drop(list(c, "/evidence/refuted").pop()));
    }
    // The bounds for strong modes do not hold for ordinary ones.
    rejects_with(most("rbm:3,2", true), Fault::Malformed, "/claim/strong", json!(false));
    rejects_with(most("mix:4,2", true), Fault::WrongCount, "/claim/strong", json!(false));
    rejects_with(most("rbm:4,3", true), Fault::WrongWitness, "/claim/model", json!("rbm:4,2"));
    rejects(largest("rbm:2,1"), Fault::WrongWitness, |c| {
        c["evidence"]["energy"] =
            json!({"weights": [[2, 0]], "visible_bias": [-1, 1], "hidden_bias": [0]});
    });
}

#[test]
fn a_list_of_supports_with_a_gap() {
    let all = || about("supports", "rbm:3,1", Value::Null);
    rejects(all(), Fault::WrongList, |c| drop(list(c, "/evidence/orbits").remove(0)));
    rejects(all(), Fault::WrongList, |c| drop(list(c, "/claim/missing").pop()));
    rejects(all(), Fault::WrongList, |c| {
        let orbits = list(c, "/evidence/orbits");
        orbits.push(orbits[0].clone());
    });
    for key in ["orbits", "attained_orbits", "attained_sets"] {
        rejects_with(all(), Fault::WrongCount, &format!("/claim/{key}"), json!(20));
    }
    let mixture = |k: usize| about("supports", &format!("mix:3,{k}"), json!(EDGE_AND_POINT));
    rejects_with(mixture(1), Fault::WrongRefutation, "/claim/model", json!("mix:3,2"));
    rejects_with(mixture(2), Fault::WrongWitness, "/claim/model", json!("mix:3,1"));
}

#[test]
fn a_list_of_faces_with_a_gap() {
    let all = || about("faces", "rbm:2,2", Value::Null);
    for position in 0..list(&mut all(), "/evidence/faces").len() {
        rejects(all(), Fault::WrongList, |c| drop(list(c, "/evidence/faces").remove(position)));
    }
    rejects_with(all(), Fault::WrongList, "/evidence/identities", json!([]));
    rejects_with(all(), Fault::WrongRefutation, "/evidence/identities/0/0/2", json!(7));
    rejects_with(all(), Fault::WrongCount, "/claim/f_vector/3", json!(1));
    let diagonal = about("faces", "rbm:2,1", json!(["000", "110"]));
    rejects_with(
        diagonal,
        Fault::WrongRefutation,
        "/claim/set",
        json!(["000", "010", "100", "110"]),
    );
}
