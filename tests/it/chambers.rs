//! `chambers`. The tests of its methods against each other are beside their code.

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset_check::Fault;

use crate::checker::rejects_with;
use crate::cli::Shell;
use crate::support::{ask, certificate};

fn chambers(planes: impl Into<Value>, polynomial: bool) -> Value {
    ask(json!({"question": "chambers", "planes": planes.into(), "polynomial": polynomial}))
}

fn numbers(list: &Value) -> String {
    list.as_array().unwrap().iter().map(|number| number.as_str().unwrap()).join(" ")
}

/// Two are parallel, three meet in a point, and the last row repeats the third.
pub fn five_lines() -> Value {
    let rows = json!([[1, 0, 0], [0, 1, 0], [1, 1, 0], [1, 0, -1], ["1/2", 3, 1], [-2, -2, 0]]);
    certificate(json!({"question": "chambers", "planes": rows}))
}

/// OEIS A034997.
#[test]
fn the_resonance_arrangements_have_the_published_counts() {
    let counts = [2_u64, 6, 32, 370, 11292, 1066044, 347326352, 419172756930];
    for (n, count) in (1..).zip(counts) {
        let found = chambers(format!("resonance:{n}"), false);
        assert_eq!(found["chambers"], count.to_string());
        assert_eq!(found["status"], if n <= 5 { "proved" } else { "exhaustive" });
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn rank_nine_has_its_published_count() {
    assert_eq!(chambers("resonance:9", false)["chambers"], "1955230985997140");
}

#[test]
fn the_threshold_arrangement_counts_what_the_linear_programs_do() {
    for n in 0..=7 {
        let functions = ask(json!({"question": "threshold-count", "inputs": n, "method": "lp"}));
        assert_eq!(chambers(format!("threshold:{n}"), false)["chambers"], functions["functions"]);
    }
}

/// Brysiewicz, Eble and Kühne, "Computing characteristic polynomials of hyperplane arrangements with symmetries".
#[test]
fn the_betti_numbers_are_the_published_ones() {
    for (name, betti) in [
        ("threshold:6", "1 64 2016 36848 400400 2453248 7111650 5023907"),
        ("resonance:7", "1 127 7035 215439 3831835 37769977 169824305 135677633"),
    ] {
        assert_eq!(numbers(&chambers(name, true)["betti"]), betti);
    }
}

#[test]
fn degenerate_rows_have_the_right_polynomial_and_bounded_chambers() {
    let huge = "1000000000000000000000000000001";
    for (rows, polynomial, count, bounded) in [
        (json!([[2, 1], [4, 2], [-1, "-1/2"], [1, 0], [1, 7]]), "1 -3", "4", "2"),
        (json!([[1, 0, 0], [1, 0, 1], [0, 1, 0], [0, 1, 1]]), "1 -4 4", "9", "1"),
        (json!([[1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 1]]), "1 -3 3 0", "7", "0"),
        (json!([[1, 1, 0], [1, 1, 1], [1, 1, 2]]), "1 -3 0", "4", "0"),
        (json!([[1, 0, -1], [0, 1, -1], [1, 1, -2]]), "1 -3 2", "6", "0"),
        (json!([[1, 0, huge], [0, 1, huge], [1, 1, "2e30"]]), "1 -3 3", "7", "1"),
    ] {
        let found = chambers(rows.clone(), true);
        assert_eq!(numbers(&found["polynomial"]), polynomial, "{rows}");
        let keys = ["chambers", "bounded", "status"].map(|key| &found[key]);
        assert_eq!(keys, [count, bounded, "proved"], "{rows}");
    }
}

#[test]
fn a_count_may_pass_a_word() {
    let axes = (0..70).map(|i| (0..=70).map(|j| u8::from(i == j)).collect_vec()).collect_vec();
    assert_eq!(chambers(json!(axes), false)["chambers"], (1_u128 << 70).to_string());
}

#[test]
fn a_file_is_read_with_its_options_and_bad_input_is_named() {
    let shell = Shell::new();
    shell.write("rows.txt", "1 0 0\n0 1 0\n1 1 1\n");
    assert_eq!(shell.json("chambers rows.txt", 0)["chambers"], "7");
    assert_eq!(shell.json("chambers rows.txt --central", 0)["chambers"], "8");
    let (text, _) = shell.pipe("b,a1,a2\n1,1,0\n2,1,0\n0,0,1\n", "chambers - --polynomial", 0);
    assert!(text.contains("a1, a2;") && text.contains("t^2 - 3*t + 2\n"), "{text}");
    for (input, warning) in [
        ("1 0 0\n0 1 0\nx + y = 1\n", "line 3 was skipped as text"),
        ("x,y,z\n1,-1,0\n1,0,-1\n", "`z` was read as the constant"),
    ] {
        assert!(shell.pipe(input, "chambers - --json", 0).0.contains(warning), "{input}");
    }
    for (input, line, cause) in [
        ("1 2 0\n0 0 5\n", "chambers -", "row 2 is no hyperplane"),
        ("1 2 0\n0 0 0\n", "chambers -", "row 2 is no hyperplane"),
        ("", "chambers resonance:x", "whole number"),
        ("", "chambers resonance:0", "from 1 to the limit of 12"),
        ("", "chambers threshold:13", "limit of 12"),
        ("", "chambers resonance:3 --central", "--central has no use"),
        ("", "chambers resonance:10 --cert c.json", "limit of 1000"),
        ("", "chambers resonance:7 --cert c.json", "at most 1048576 chambers"),
    ] {
        let (_, error) = shell.pipe(input, line, 2);
        assert!(error.contains(cause), "{line}: {error}");
    }
}

#[test]
fn a_certificate_is_made_for_a_larger_count_on_request() {
    let shell = Shell::new();
    assert_eq!(shell.json("chambers threshold:5", 0)["status"], "exhaustive");
    assert_eq!(shell.json("chambers threshold:5 --cert c.json", 0)["status"], "proved");
    assert_eq!(shell.json("verify c.json", 0)["claim"]["chambers"], "94572");
}

#[test]
fn each_false_claim_is_rejected() {
    assert_eq!(five_lines()["claim"]["betti"], json!(["1", "5", "8"]));
    for (fault, pointer, value) in [
        (Fault::WrongCount, "/claim/chambers", json!("15")),
        (Fault::WrongCount, "/claim/betti", json!(["1", "6", "7"])),
        (Fault::WrongCount, "/claim/betti", json!(["1", "5"])),
        (Fault::WrongCount, "/claim/betti", json!(["1", "5", "8", "0"])),
        (Fault::WrongCount, "/claim/planes/3/1", json!("1/1000000000000000000000000")),
        (Fault::WrongCount, "/claim/planes/5/2", json!("1")),
        (Fault::Malformed, "/claim/planes/5", json!(["0", "0", "0"])),
        (Fault::Malformed, "/claim/planes/5", json!(["1", "1"])),
        (Fault::Malformed, "/claim/chambers", json!("29/2")),
        (Fault::Unsupported, "/claim/planes", json!([])),
        (Fault::Unsupported, "/claim/planes", json!([["1"]])),
    ] {
        rejects_with(five_lines(), fault, pointer, value);
    }
}

/// One search for each method. With no time, the merge can only read what the shards did.
#[test]
fn shards_merge_into_the_answer_of_a_single_run() {
    let moment = (1..=24_i64).map(|t| (0..6).map(|power| t.pow(power)).collect_vec()).collect_vec();
    for (planes, polynomial, merge) in [
        (json!("resonance:8"), false, "merge parts --time-limit 0"),
        (json!("resonance:6"), true, "merge parts"),
        (json!(moment), true, "merge parts"),
    ] {
        let shell = Shell::new();
        let spec = format!("question = 'chambers'\nplanes = {planes}\npolynomial = {polynomial}");
        shell.write("s.toml", &spec);
        for index in 0..3 {
            let found = shell.json(&format!("run s.toml --out parts --shard {index}/3"), 0);
            assert_eq!(found["status"], "partial");
        }
        assert_eq!(shell.json(merge, 0), chambers(planes, polynomial));
    }
}
