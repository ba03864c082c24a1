//! Each way in which a certificate can be wrong, starting from a true one.

use serde_json::{Value, json};
use zonoset_check::{Fault, verify};

use crate::support::certificate;

/// The certificate is valid as it is, and has just this fault after the change.
#[track_caller]
pub fn rejects(mut certificate: Value, fault: Fault, change: impl FnOnce(&mut Value)) {
    verify(&certificate.to_string()).unwrap();
    change(&mut certificate);
    let rejection = verify(&certificate.to_string()).unwrap_err();
    assert_eq!(rejection.fault, fault, "{rejection}");
}

#[track_caller]
pub fn rejects_with(certificate: Value, fault: Fault, pointer: &str, value: Value) {
    rejects(certificate, fault, |c| *c.pointer_mut(pointer).unwrap() = value);
}

pub fn list<'a>(certificate: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    certificate.pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

fn test(table: &str) -> Value {
    certificate(json!({"question": "threshold-test", "table": table}))
}

fn count(inputs: usize) -> Value {
    certificate(json!({"question": "threshold-count", "inputs": inputs}))
}

fn cuts(dimension: usize, central: bool) -> Value {
    certificate(json!({"question": "cuts", "dimension": dimension, "central": central}))
}

fn cover(dimension: usize, slices: &str, central: bool, planes: Option<usize>) -> Value {
    certificate(
        json!({"question": "cover", "dimension": dimension, "slices": slices, "central": central, "planes": planes}),
    )
}

fn computation_40() -> Value {
    cover(5, "even", true, Some(6))
}

fn member(model: &str, table: [u32; 8]) -> Value {
    certificate(json!({"question": "member", "model": model, "table": table}))
}

fn divergence(model: &str) -> Value {
    certificate(json!({"question": "fit", "model": model, "table": "parity", "certify": true}))
}

const INSIDE: [u32; 8] = [5, 1, 2, 7, 3, 1, 1, 9];
const PARITY: [u32; 8] = [1, 0, 0, 1, 0, 1, 1, 0];

pub fn one_of_each_shape() -> Vec<Value> {
    let mut shapes = vec![
        test("0001"),
        test("0110"),
        count(3),
        cuts(3, false),
        cuts(4, true),
        cover(3, "even", false, Some(4)),
        cover(3, "at-least:1", false, Some(2)),
        cover(3, "exactly:2", true, None),
        crate::slicing::three_planes(),
        crate::chambers::five_lines(),
        crate::functions::with_cases(),
        crate::pairs::refutation(),
        crate::obstructions::near_support(),
        crate::universality::by_a_chain(7, 3),
        member("rbm:3,2", INSIDE),
        member("mix:3,3", INSIDE),
        member("rbm:3,2", PARITY),
        divergence("rbm:3,1"),
        divergence("mix:3,2"),
    ];
    shapes.extend(crate::census::one_of_each_shape());
    shapes.extend(crate::checker_sets::one_of_each_shape());
    shapes.extend(crate::checker_geometry::one_of_each_shape());
    shapes.extend(crate::inequalities::one_of_each_shape());
    shapes.extend(crate::optima::one_of_each_shape());
    shapes
}

/// Edge weights that say that no cut of the square slices three edges.
pub fn weighted() -> Value {
    let mut certificate = cover(2, "at-least:1", false, Some(1));
    certificate["evidence"]["refutation"]["nodes"] = json!([{"weights": [1, 1, 1, 0]}]);
    certificate
}

#[test]
fn a_wrong_envelope() {
    rejects_with(test("0001"), Fault::Malformed, "/format", json!("other"));
    rejects_with(test("0001"), Fault::Unsupported, "/version", json!(2));
    rejects_with(test("0001"), Fault::Unsupported, "/kind", json!("other"));
    rejects_with(test("0001"), Fault::Malformed, "/kind", json!("cover"));
    for text in ["", "{}", "[]", "null", &test("0001").to_string()[..40]] {
        assert_eq!(verify(text).unwrap_err().fault, Fault::Malformed);
    }
}

#[test]
fn a_claim_that_says_more_than_is_checked() {
    for certificate in one_of_each_shape() {
        rejects(certificate, Fault::Malformed, |c| c["claim"]["also"] = json!("P = NP"));
    }
    let twice =
        test("0001").to_string().replace(r#""answer":"yes""#, r#""answer":"no","answer":"yes""#);
    assert_eq!(verify(&twice).unwrap_err().fault, Fault::Malformed);
}

#[test]
fn empty_evidence() {
    for certificate in one_of_each_shape() {
        let empties = [json!({}), json!(null), json!([])];
        for empty in empties.into_iter().filter(|empty| *empty != certificate["evidence"]) {
            rejects_with(certificate.clone(), Fault::Malformed, "/evidence", empty);
        }
    }
    rejects_with(count(3), Fault::WrongList, "/evidence/classes", json!([]));
    rejects_with(computation_40(), Fault::WrongList, "/evidence/refutation/classes", json!([]));
    rejects_with(computation_40(), Fault::OpenCase, "/evidence/refutation/nodes", json!([]));
    rejects_with(computation_40(), Fault::OpenCase, "/evidence/refutation/nodes", json!([{}]));
    rejects_with(
        cover(3, "even", false, Some(4)),
        Fault::WrongWitness,
        "/evidence/planes",
        json!([]),
    );
    rejects_with(member("mix:3,3", INSIDE), Fault::WrongWitness, "/evidence/mixture", json!([]));
}

#[test]
fn the_opposite_answer() {
    for certificate in one_of_each_shape().into_iter().filter(|c| c["claim"]["answer"].is_string())
    {
        let opposite = if certificate["claim"]["answer"] == "yes" { "no" } else { "yes" };
        rejects_with(certificate, Fault::Malformed, "/claim/answer", json!(opposite));
    }
}

#[test]
fn a_true_certificate_with_its_claim_changed() {
    rejects_with(test("0001"), Fault::WrongWitness, "/claim/table", json!("0111"));
    rejects_with(test("0110"), Fault::WrongRefutation, "/claim/table", json!("0111"));
    rejects_with(count(3), Fault::WrongCount, "/claim/functions", json!("105"));
    rejects_with(count(3), Fault::WrongCount, "/claim/np_classes", json!(9));
    rejects_with(count(3), Fault::WrongCount, "/claim/self_dual_classes", json!(4));
    rejects_with(count(3), Fault::Malformed, "/claim/inputs", json!(4));
    rejects_with(count(3), Fault::Unsupported, "/claim/inputs", json!(64));
    rejects_with(cuts(3, false), Fault::WrongCount, "/claim/cuts", json!(50));
    rejects_with(cuts(3, false), Fault::WrongCount, "/claim/classes", json!(6));
    rejects_with(cuts(3, false), Fault::WrongCount, "/claim/sizes/6", json!(3));
    rejects_with(cuts(3, false), Fault::WrongWitness, "/claim/central", json!(true));
    rejects_with(cuts(3, true), Fault::WrongList, "/claim/central", json!(false));
    rejects_with(member("rbm:3,2", INSIDE), Fault::WrongWitness, "/claim/table/0", json!("6/29"));
    rejects_with(member("rbm:3,2", INSIDE), Fault::Malformed, "/claim/model", json!("rbm:3,1"));
    rejects_with(member("rbm:3,2", PARITY), Fault::WrongRefutation, "/claim/table/0", json!("0"));
}

#[test]
fn a_cover_with_its_claim_changed() {
    rejects_with(computation_40(), Fault::OpenCase, "/claim/planes", json!(8));
    rejects_with(computation_40(), Fault::Unsupported, "/claim/planes", json!(4_000_000_000_u32));
    rejects_with(computation_40(), Fault::OpenCase, "/claim/slices", json!("at-least:1"));
    rejects_with(computation_40(), Fault::Malformed, "/claim/slices", json!("at-least:0"));
    rejects_with(computation_40(), Fault::Malformed, "/claim/dimension", json!(4));
    // Central cuts say nothing about affine planes, nor about the faces of a larger cube.
    rejects(computation_40(), Fault::WrongList, |c| c["claim"]["central"] = json!(false));
    rejects(computation_40(), Fault::WrongList, |c| c["claim"]["dimension"] = json!(6));
    // Parity rules out seven planes for `even`, but seven do slice every edge twice.
    rejects_with(cover(5, "at-least:2", true, Some(6)), Fault::OpenCase, "/claim/planes", json!(7));
    rejects_with(cover(5, "exactly:1", true, Some(4)), Fault::OpenCase, "/claim/planes", json!(5));

    let yes = || cover(3, "at-least:1", false, Some(3));
    rejects_with(yes(), Fault::WrongWitness, "/claim/planes", json!(2));
    rejects_with(yes(), Fault::WrongWitness, "/claim/slices", json!("even"));
    rejects(yes(), Fault::Malformed, |c| c["claim"]["minimum"] = json!(true));
    rejects_with(
        cover(3, "at-least:2", false, Some(4)),
        Fault::WrongWitness,
        "/claim/slices",
        json!("exactly:1"),
    );
    rejects_with(cover(3, "even", false, None), Fault::OpenCase, "/claim/planes", json!(5));
    rejects_with(cover(3, "even", false, None), Fault::WrongWitness, "/claim/planes", json!(0));
}

#[test]
fn a_missing_or_repeated_class() {
    for (mut certificate, classes) in
        [(count(4), "/evidence/classes"), (computation_40(), "/evidence/refutation/classes")]
    {
        for class in 0..list(&mut certificate, classes).len() {
            rejects(certificate.clone(), Fault::WrongList, |c| {
                drop(list(c, classes).remove(class))
            });
        }
        rejects(certificate, Fault::WrongList, |c| list(c, classes).extend_from_within(..1));
    }
}

#[test]
fn a_missing_class_hidden_by_a_false_refutation() {
    rejects(count(2), Fault::WrongRefutation, |c| {
        let xor = &test("0110")["evidence"]["refutation"];
        c["evidence"]["classes"] =
            json!([{"plane": [0, 0, 1], "flips": {"00": xor, "01": xor, "10": xor, "11": xor}}]);
    });
}

#[test]
fn a_flip_left_unrefuted() {
    rejects(count(3), Fault::WrongList, |c| {
        list(c, "/evidence/classes").iter_mut().for_each(|class| class["flips"] = json!({}));
    });
}

/// A class is given by a plane alone. So x₁ ⊕ x₂ can enter only as a table, which is refused, or as
/// a plane through vertices that leaves them to be assigned.
#[test]
fn a_listed_class_that_is_not_a_threshold_function() {
    let listing = |class: Value| move |c: &mut Value| list(c, "/evidence/classes").push(class);
    rejects(count(2), Fault::Malformed, listing(json!({"table": "0110", "flips": {}})));
    rejects(
        count(2),
        Fault::Malformed,
        listing(json!({"plane": [1, 1, 1], "table": "0110", "flips": {}})),
    );
    rejects(count(2), Fault::PlaneThroughVertex, listing(json!({"plane": [0, 0, 0], "flips": {}})));
}

#[test]
fn a_missing_branch_or_node() {
    let nodes = "/evidence/refutation/nodes";
    // The last node with branches has only leaves after it.
    rejects(computation_40(), Fault::OpenCase, |c| {
        let nodes = list(c, nodes);
        let last = nodes.iter().rposition(|node| node["branches"].is_array()).unwrap();
        nodes[last]["branches"].as_array_mut().unwrap().pop();
        nodes.pop();
    });
    rejects(computation_40(), Fault::OpenCase, |c| drop(list(c, nodes).pop()));
    rejects(computation_40(), Fault::Malformed, |c| list(c, nodes).push(json!({})));
    rejects_with(
        computation_40(),
        Fault::Malformed,
        "/evidence/refutation/nodes/0/branches/0",
        json!(941),
    );
}

/// A symmetry of the whole cube may not stand in for one that fixes the chosen cuts.
#[test]
fn every_branch_below_the_root_is_needed() {
    let mut certificate = cover(4, "at-least:1", true, Some(3));
    let nodes = list(&mut certificate, "/evidence/refutation/nodes").clone();
    let twigs = (1..nodes.len()).filter(|&at| {
        let count = nodes[at]["branches"].as_array().map_or(0, Vec::len);
        count > 0 && nodes[at + 1..][..count].iter().all(|node| node == &json!({}))
    });
    let reject = |at: usize| {
        rejects(certificate.clone(), Fault::OpenCase, |c| {
            let nodes = list(c, "/evidence/refutation/nodes");
            nodes[at]["branches"].as_array_mut().unwrap().pop();
            nodes.remove(at + 1);
        });
    };
    assert!(twigs.map(reject).count() > 0);
}

#[test]
fn a_zero_or_negative_farkas_vector() {
    let points = |times: i64| json!({"true_points": {"01": times, "10": times}, "false_points": {"00": times, "11": times}});
    rejects_with(test("0110"), Fault::Sign, "/evidence/refutation", points(0));
    rejects_with(test("0110"), Fault::Sign, "/evidence/refutation", points(-1));
    rejects_with(
        test("0110"),
        Fault::Sign,
        "/evidence/refutation",
        json!({"true_points": {}, "false_points": {}}),
    );
    // With a negative multiplier, 11 = 01 + 10 − 00 would refute AND.
    rejects(test("0110"), Fault::Sign, |c| {
        c["claim"]["table"] = json!("0001");
        c["evidence"]["refutation"] =
            json!({"true_points": {"11": 1}, "false_points": {"01": 1, "10": 1, "00": -1}});
    });
}

#[test]
fn a_farkas_vector_that_does_not_balance() {
    rejects_with(
        test("0110"),
        Fault::WrongRefutation,
        "/evidence/refutation/true_points/01",
        json!(2),
    );
    // The sums agree, but not the numbers of points.
    rejects_with(
        test("0110"),
        Fault::WrongRefutation,
        "/evidence/refutation/false_points",
        json!({"11": 1}),
    );
    rejects_with(
        test("0110"),
        Fault::Malformed,
        "/evidence/refutation/false_points",
        json!({"0": 1, "11": 1}),
    );
}

#[test]
fn wrong_edge_weights() {
    let weights = "/evidence/refutation/nodes/0/weights";
    rejects_with(weighted(), Fault::Sign, weights, json!([1, 1, 1, -1]));
    rejects_with(weighted(), Fault::OpenCase, weights, json!([0, 0, 0, 0]));
    rejects_with(weighted(), Fault::OpenCase, weights, json!([1, 1, 0, 0]));
    rejects_with(weighted(), Fault::Malformed, weights, json!([1, 1, 1]));
}

#[test]
fn a_plane_through_a_vertex_or_off_the_centre() {
    let square = || cover(2, "at-least:1", true, Some(2));
    rejects_with(square(), Fault::PlaneThroughVertex, "/evidence/planes/0", json!([1, 1, 0]));
    rejects_with(square(), Fault::PlaneThroughVertex, "/evidence/planes/0", json!([0, 0, 0]));
    rejects_with(square(), Fault::WrongWitness, "/evidence/planes/0", json!([2, 0, 1]));
    rejects_with(square(), Fault::Malformed, "/evidence/planes/0", json!([1, 0]));
    rejects_with(
        square(),
        Fault::PlaneThroughVertex,
        "/evidence/planes/0",
        json!([i64::MIN, i64::MIN, 0]),
    );
}

#[test]
fn a_negative_factor() {
    // Parity is (1,1)⊗³/8 + (1,−1)⊗³/8.
    rejects(member("mix:3,3", INSIDE), Fault::Sign, |c| {
        c["claim"]["table"] = member("mix:3,3", PARITY)["claim"]["table"].take();
        let term = |second: &str| json!({"weight": "1/8", "factors": vec![["1", second]; 3]});
        c["evidence"]["mixture"] = json!([term("1"), term("-1")]);
    });
    rejects_with(
        member("mix:3,3", INSIDE),
        Fault::Sign,
        "/evidence/mixture/0/weight",
        json!("-1/2"),
    );
    rejects_with(
        member("mix:3,3", INSIDE),
        Fault::Malformed,
        "/evidence/mixture/0/weight",
        json!("1/-2"),
    );
    rejects_with(
        member("mix:3,3", INSIDE),
        Fault::Malformed,
        "/evidence/mixture/0/weight",
        json!("1/0"),
    );
    rejects_with(
        member("rbm:3,2", INSIDE),
        Fault::Sign,
        "/evidence/hadamard/1/0/factors/2",
        json!(["0", "0"]),
    );
}

#[test]
fn too_many_products() {
    let bit = |bit: usize| if bit == 1 { ["0", "1"] } else { ["1", "0"] };
    let points = [0, 3, 5, 6]
        .map(|v| json!({"weight": "1/4", "factors": [bit(v / 4), bit(v / 2 % 2), bit(v % 2)]}));
    rejects(member("mix:3,3", INSIDE), Fault::WrongWitness, |c| {
        c["claim"]["table"] = member("mix:3,3", PARITY)["claim"]["table"].take();
        c["evidence"]["mixture"] = json!(points);
    });
    rejects(member("rbm:3,2", INSIDE), Fault::WrongWitness, |c| {
        c["evidence"]["hadamard"][0] = member("mix:3,3", INSIDE)["evidence"]["mixture"].take();
        list(c, "/evidence/hadamard/1").truncate(1);
    });
}

#[test]
fn signs_that_are_false_or_do_not_exclude() {
    rejects_with(
        member("rbm:3,2", PARITY),
        Fault::WrongRefutation,
        "/evidence/signs",
        json!([-1, 1, -1, 1, -1, 1]),
    );
    rejects(member("rbm:3,2", PARITY), Fault::WrongRefutation, |c| {
        c["claim"]["table"] = json!(["1", "1", "1", "1", "0", "2", "2", "0"]);
        c["evidence"]["signs"] = json!([0, -1, 1, -1, 1, -1]);
    });
    rejects_with(member("rbm:3,2", PARITY), Fault::Sign, "/claim/table/1", json!("-1"));
    rejects_with(member("rbm:3,2", PARITY), Fault::Sign, "/claim/table", json!(vec!["0"; 8]));
}

#[test]
fn json_that_readers_could_understand_differently() {
    let text = cuts(1, false).to_string();
    for wrong in [
        text.replace(r#""sizes":{"#, r#""sizes":{"1":999,"#),
        test("0001").to_string().replace(r#""bias""#, r#""refutation":null,"bias""#),
        cover(1, "at-least:1", false, Some(1)).to_string().replace(":1\"", ":+01\""),
        r#"["zonoset-certificate",1,"threshold-test",{"table":"01","answer":"yes"},{"weights":[1],"bias":0}]"#.into(),
    ] {
        assert_eq!(verify(&wrong).unwrap_err().fault, Fault::Malformed, "{wrong}");
    }
}

/// Ratios of Fibonacci numbers have the longest continued fractions.
#[test]
fn nearly_equal_numbers_do_not_overflow_the_stack() {
    let (mut a, mut b) = (malachite::Natural::from(1_u8), malachite::Natural::from(1_u8));
    for _ in 0..30_000 {
        (b, a) = (&a + &b, b);
    }
    let mut certificate = member("rbm:3,2", PARITY);
    certificate["claim"]["table"] =
        json!([format!("{b}/{a}"), format!("{}/{b}", &a + &b), "1", "1", "1", "1", "1", "1"]);
    assert_eq!(verify(&certificate.to_string()).unwrap_err().fault, Fault::WrongRefutation);
}

#[test]
fn a_wrong_divergence() {
    // The least divergence from parity is 0.83061553… bits for both models.
    for (model, other) in [("rbm:3,1", "rbm:3,0"), ("mix:3,2", "rbm:3,2")] {
        rejects_with(
            divergence(model),
            Fault::WrongWitness,
            "/claim/bounds/1",
            json!("83061553/100000000"),
        );
        rejects_with(divergence(model), Fault::WrongWitness, "/claim/bounds/0", json!("84/100"));
        rejects_with(divergence(model), Fault::WrongWitness, "/claim/model", json!(other));
        rejects_with(divergence(model), Fault::WrongWitness, "/claim/table", json!({"111": "1"}));
        rejects_with(divergence(model), Fault::Malformed, "/claim/table", json!({"0000": "1"}));
        rejects_with(divergence(model), Fault::Sign, "/claim/table/000", json!("-1/4"));
        rejects_with(divergence(model), Fault::Sign, "/claim/table", json!({}));
    }
    for wrong in ["0", "-1"] {
        rejects_with(divergence("rbm:3,1"), Fault::Sign, "/evidence/rbm/weights/0/0", json!(wrong));
        rejects_with(
            divergence("rbm:3,1"),
            Fault::Sign,
            "/evidence/rbm/hidden_bias/0",
            json!(wrong),
        );
    }
    rejects_with(divergence("rbm:3,1"), Fault::Malformed, "/evidence/rbm/hidden_bias", json!([]));
    rejects_with(divergence("mix:3,2"), Fault::Sign, "/evidence/mixture/means/0/0", json!("3/2"));
    rejects_with(
        divergence("mix:3,2"),
        Fault::Sign,
        "/evidence/mixture/mixture_weights/0",
        json!("-1"),
    );
    rejects_with(
        divergence("mix:3,2"),
        Fault::WrongWitness,
        "/evidence/mixture/means",
        json!([["0", "0", "0"], ["1", "1", "1"]]),
    );
}
