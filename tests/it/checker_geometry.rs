//! False claims about membership, dimensions, constructions and projections.

use serde_json::{Value, json};
use zonoset_check::Fault::{
    Malformed, OpenCase, PlaneThroughVertex, Sign, WrongCount, WrongList, WrongRefutation,
    WrongWitness,
};

use crate::checker::{list, rejects, rejects_with};
use crate::points::{Draw, texts};
use crate::support::certificate;

fn member(model: &str, table: impl serde::Serialize) -> Value {
    certificate(json!({"question": "member", "model": model, "table": table}))
}

fn dimension(model: &str) -> Value {
    certificate(json!({"question": "dimension", "model": model}))
}

fn project(model: impl serde::Serialize) -> Value {
    certificate(json!({"question": "project", "model": model, "table": "parity"}))
}

fn boxed() -> Value {
    member("rbm:4,3", texts(&Draw::new(1).rbm(4, 3, 0.0)))
}

fn spikes() -> Value {
    member("mix:4,3", [5, 1, 1, 1, 1, 1, 1, 3, 1, 1, 1, 1, 1, 1, 1, 1])
}

fn stars() -> Value {
    member("rbm:4,2", (0..16_u32).map(|x| 1 << (x & x >> 1).count_ones()).collect::<Vec<u32>>())
}

fn two_products() -> Value {
    member("mix:3,2", [9, 1, 1, 1, 1, 1, 2, 7])
}

fn beside() -> Value {
    member("rbm:4,2", [5, 10, 1, 2, 2, 4, 7, 14, 3, 6, 1, 2, 1, 2, 9, 18])
}

fn missed_support() -> Value {
    member("rbm:4,3", [1, 1, 1, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 0])
}

fn rank() -> Value {
    certificate(json!({"question": "rank", "table": [5, 1, 2, 7, 3, 1, 1, 9]}))
}

fn separation() -> Value {
    certificate(json!({"question": "contains", "outer": "mix:4,7", "inner": "rbm:4,3"}))
}

fn independence() -> Value {
    certificate(
        json!({"question": "independence", "table": [1, 0, 0, 1, 0, 1, 1, 0], "first": [1], "second": [2]}),
    )
}

fn universal() -> Value {
    certificate(json!({"question": "universal", "model": "rbm:4,4"}))
}

fn every_dimension() -> Value {
    certificate(json!({"question": "tropical-dimensions", "bits": 5}))
}

fn construction() -> Value {
    certificate(json!({"question": "construct", "table": [1, 0, 0, 1, 0, 1, 1, 0]}))
}

fn segment() -> Value {
    project(json!({"pieces": [{"inequalities": [[-1, 1, -1], [1, -1, 3]]}]}))
}

fn halves() -> Value {
    project(json!({"blocks": [["00", "01"], ["10", "11"]]}))
}

fn witnesses() -> Vec<Value> {
    let point = member("rbm:4,2", texts(&Draw::new(2).rbm(4, 2, 0.0)));
    let (limit, tropical) = (member("rbm:4,3", "parity"), member("trop:3,3", "parity"));
    vec![
        point,
        boxed(),
        limit,
        spikes(),
        member("rbm:3,3", "parity"),
        stars(),
        two_products(),
        beside(),
        tropical,
    ]
}

fn obstructions() -> Vec<Value> {
    let models = ["rbm:3,0", "rbm:3,1", "rbm:4,2", "mix:4,7", "rbm:5,4", "trop:3,2"];
    models.map(|model| member(model, "parity")).into_iter().chain([missed_support()]).collect()
}

pub fn one_of_each_shape() -> Vec<Value> {
    let others = [
        rank(),
        separation(),
        independence(),
        dimension("rbm:4,2"),
        dimension("mix:4,3"),
        every_dimension(),
        universal(),
        construction(),
        project("rbm:3,1"),
        project("mix:3,1"),
        segment(),
        halves(),
    ];
    [witnesses(), obstructions(), others.into()].concat()
}

/// The model with `change` more units or products.
fn resized(certificate: &Value, change: isize) -> Value {
    let (family, size) = certificate["claim"]["model"].as_str().unwrap().split_once(',').unwrap();
    json!(format!("{family},{}", size.parse::<isize>().unwrap() + change))
}

#[track_caller]
fn fails(mut certificate: Value, change: impl FnOnce(&mut Value)) {
    change(&mut certificate);
    assert!(zonoset_check::verify(&certificate.to_string()).is_err(), "{certificate}");
}

#[test]
fn a_witness_for_a_smaller_model_or_another_table() {
    for certificate in witnesses() {
        fails(certificate.clone(), |c| c["claim"]["model"] = resized(c, -1));
        fails(certificate, |c| c["claim"]["table"][1] = json!("1/1000"));
    }
    rejects_with(boxed(), WrongWitness, "/claim/model", json!("mix:4,5"));
    rejects_with(stars(), WrongWitness, "/claim/model", json!("mix:4,3"));
    rejects_with(
        member("mix:5,3", texts(&Draw::new(3).mixture(5, 3, 0.0))),
        WrongWitness,
        "/claim/model",
        json!("rbm:5,2"),
    );
    rejects_with(member("trop:3,3", "parity"), Malformed, "/claim/model", json!("rbm:3,3"));
}

#[test]
fn an_obstruction_for_a_universal_model_or_the_uniform_table() {
    for certificate in obstructions() {
        let size = certificate["claim"]["table"].as_array().unwrap().len();
        fails(certificate.clone(), |c| c["claim"]["model"] = resized(c, size as isize / 2));
        fails(certificate, |c| c["claim"]["table"] = json!(vec!["1"; size]));
    }
    for model in ["rbm:4,2", "mix:4,7", "rbm:5,4", "trop:3,2"] {
        fails(member(model, "parity"), |c| c["claim"]["model"] = resized(c, 1));
    }
    // A marginal of an RBM is only known to be a mixture.
    let summed = |c: &mut Value| {
        c["claim"]["table"] =
            json!([1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0].map(|p| p.to_string()));
        c["evidence"]["obstruction"]["face"][0] = json!("***+");
    };
    rejects(member("rbm:4,2", "parity"), WrongRefutation, summed);
    rejects(member("rbm:3,1", "parity"), OpenCase, |c| {
        drop(list(c, "/evidence/obstruction/violations").pop())
    });
    rejects(member("trop:3,2", "parity"), OpenCase, |c| {
        drop(list(c, "/evidence/tropical/face/1/steps").pop())
    });
}

#[test]
fn a_box_that_proves_nothing() {
    let radii = "/evidence/witness/box/radii";
    let each = |text: &'static str| {
        move |c: &mut Value| {
            list(c, radii).iter_mut().filter(|r| **r != "0").for_each(|r| *r = json!(text))
        }
    };
    rejects(boxed(), WrongWitness, each("1"));
    rejects(boxed(), Sign, each("-1"));
    rejects(boxed(), Malformed, each("0"));
    rejects(boxed(), Sign, |c| {
        *c.pointer_mut(radii).unwrap() = c["evidence"]["witness"]["box"]["centre"].clone()
    });
    rejects(boxed(), WrongWitness, |c| list(c, "/evidence/witness/box/combinations").swap(0, 1));
    rejects_with(
        boxed(),
        WrongWitness,
        "/evidence/witness/box/combinations/0",
        json!(vec!["0"; 16]),
    );
    rejects_with(boxed(), WrongWitness, "/evidence/witness/box/exponents/0", json!(1));
    rejects_with(member("rbm:4,3", "parity"), WrongWitness, "/claim/table/0", json!("2"));
}

#[test]
fn pieces_stars_and_moments_that_do_not_fit() {
    rejects_with(spikes(), Sign, "/evidence/witness/pieces/background/0", json!("9/10"));
    rejects(spikes(), WrongWitness, |c| drop(list(c, "/evidence/witness/pieces/subcubes").pop()));
    let pieces = "/evidence/witness/pieces/subcubes";
    rejects_with(member("rbm:3,3", "parity"), WrongWitness, pieces, json!(["0**", "1**"]));
    rejects_with(
        member("rbm:3,3", "parity"),
        WrongWitness,
        pieces,
        json!(["00*", "0*0", "011", "1*1", "110"]),
    );
    rejects(stars(), WrongWitness, |c| drop(list(c, "/evidence/witness/stars").pop()));
    // A root of two bits disturbs an interaction that no unit then sets.
    rejects(member("rbm:3,3", "parity"), WrongWitness, |c| {
        c["claim"]["table"] = json!(["1", "1", "1", "1", "1", "1", "1", "2"]);
        c["evidence"]["witness"] = json!({"stars": ["110"]});
    });
    rejects_with(beside(), WrongWitness, "/claim/table/0", json!("6"));
    // Parity-like tables are sums of two products with a negative weight or a negative entry.
    rejects_with(two_products(), Sign, "/evidence/witness/two_products/variance", json!("-1/9"));
    rejects_with(two_products(), Sign, "/evidence/witness/two_products/slopes/0", json!("9"));
}

#[test]
fn wrong_ranks_separations_and_independences() {
    rejects(rank(), WrongWitness, |c| {
        (c["claim"]["lower"], c["claim"]["upper"]) = (json!(2), json!(2))
    });
    rejects(rank(), WrongRefutation, |c| {
        (c["claim"]["lower"], c["claim"]["upper"]) = (json!(4), json!(4))
    });
    rejects(rank(), Malformed, |c| {
        drop(c["evidence"].as_object_mut().unwrap().remove("obstruction"))
    });
    rejects_with(separation(), WrongRefutation, "/claim/model", json!("mix:4,8"));
    rejects_with(separation(), WrongWitness, "/claim/misses", json!("rbm:4,2"));
    rejects_with(separation(), Malformed, "/claim/model", json!("mix:5,7"));
    rejects_with(independence(), Malformed, "/claim/given", json!([3]));
    rejects_with(independence(), Malformed, "/claim/given", json!([2]));
}

#[test]
fn wrong_dimensions() {
    for (model, claimed) in
        [("rbm:4,2", 15), ("rbm:4,2", 13), ("mix:4,3", 14), ("mix:4,3", 12), ("rbm:3,1", u64::MAX)]
    {
        rejects_with(dimension(model), WrongCount, "/claim/dimension", json!(claimed));
    }
    // A rank is just a lower bound.
    rejects_with(dimension("trop:5,2"), WrongCount, "/claim/model", json!("trop:5,3"));
    rejects_with(dimension("mix:4,3"), WrongCount, "/claim/model", json!("mix:4,4"));
    rejects_with(dimension("rbm:4,2"), WrongWitness, "/claim/model", json!("mix:4,3"));
    rejects_with(dimension("mix:5,3"), WrongWitness, "/claim/model", json!("trop:5,2"));
    rejects(dimension("mix:5,3"), WrongCount, |c| {
        c["evidence"]["odds"][0] = c["evidence"]["odds"][1].clone()
    });
    rejects(every_dimension(), OpenCase, |c| drop(list(c, "/evidence/planes").pop()));
    rejects(every_dimension(), WrongCount, |c| {
        list(c, "/evidence/planes").insert(1, json!([2, 2, 2, 2, 2, -9]))
    });
}

#[test]
fn an_energy_that_is_not_universal() {
    rejects_with(universal(), WrongWitness, "/claim/hidden", json!(3));
    rejects_with(universal(), Malformed, "/claim/bits", json!(5));
    rejects_with(universal(), WrongWitness, "/evidence/visible_bias/0", json!("99"));
    let only = |weights: [&'static str; 4], bias: &'static str, visible: [&'static str; 4]| {
        move |c: &mut Value| {
            c["evidence"] =
                json!({"weights": [weights], "hidden_bias": [bias], "visible_bias": visible})
        }
    };
    rejects(universal(), PlaneThroughVertex, only(["0"; 4], "0", ["0"; 4]));
    rejects(universal(), WrongCount, only(["2", "0", "0", "0"], "-1", ["-1", "0", "0", "0"]));
    let any = member("rbm:4,4", texts(&Draw::new(1).counts(16, 0.1)));
    rejects_with(any.clone(), WrongWitness, "/claim/model", json!("rbm:4,3"));
    rejects_with(any, WrongWitness, "/claim/model", json!("mix:4,7"));
}

#[test]
fn a_construction_that_is_not_so_near() {
    rejects_with(construction(), WrongWitness, "/claim/bound", json!("1/1000000000"));
    rejects_with(construction(), WrongWitness, "/claim/table/1", json!("1"));
    rejects_with(construction(), Malformed, "/claim/hidden", json!(2));
    rejects_with(construction(), Malformed, "/claim/states", json!([2, 4]));
    for text in ["0", "-1"] {
        rejects_with(construction(), Sign, "/evidence/weights/0/0", json!(text));
    }
}

#[test]
fn wrong_projections() {
    for certificate in
        [project("rbm:3,1"), project("rbm:3,2"), project("mix:3,1"), segment(), halves()]
    {
        let [low, high] = [0, 1].map(|end| certificate["claim"]["bounds"][end].clone());
        rejects_with(certificate.clone(), WrongWitness, "/claim/bounds/1", low);
        rejects_with(certificate.clone(), WrongRefutation, "/claim/bounds/0", high);
        rejects(certificate, WrongList, |c| drop(list(c, "/claim/centres").pop()));
    }
    rejects_with(project("rbm:3,1"), WrongList, "/claim/radius", json!("0"));
    rejects_with(project("rbm:3,1"), OpenCase, "/claim/family/model", json!("rbm:3,2"));
    rejects_with(project("mix:3,1"), Malformed, "/claim/family/model", json!("mix:3,2"));
    rejects_with(halves(), Malformed, "/claim/family/blocks/1", json!(["10", "01"]));
    rejects_with(segment(), Sign, "/evidence/by/duality/multipliers/0/1", json!("-1/9"));
    rejects_with(segment(), Sign, "/evidence/by/duality/multipliers/0/0", json!("9"));
    rejects_with(segment(), WrongWitness, "/evidence/by/duality/logs", json!(["-1", "-1"]));
    rejects_with(segment(), WrongWitness, "/evidence/by/duality/powers/0", json!("1/9"));
    rejects_with(segment(), Malformed, "/claim/family/pieces/0/inequalities/0/0", json!("1"));
}
