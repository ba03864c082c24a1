//! `run` replaces an answer, but never loses a better one or another question's.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::cli::Shell;
use crate::shards::stored;

const SLICES: &str = "question = 'slice-search'\ndimension = 9\nplanes = 6";
const MODES: &str =
    "question = 'most-modes'\nmodel = 'rbm:7,5'\nstrong = true\nmethod = 'symmetry'";

/// Runs the spec as `s.toml`, and gives standard error.
#[track_caller]
fn run(shell: &Shell, spec: &str, options: &str, code: i32) -> String {
    shell.write("s.toml", spec);
    shell.pipe("", format!("run s.toml --out out {options}").trim(), code).1
}

fn kept(shell: &Shell) -> Vec<String> {
    let entries = fs::read_dir(shell.path("out/kept")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).sorted().collect()
}

fn kept_pair(shell: &Shell, number: usize) -> [Option<Vec<u8>>; 2] {
    let path = |kind| shell.path(&format!("out/kept/s-{number}.{kind}.json"));
    ["answer", "cert"].map(|kind| fs::read(path(kind)).ok())
}

fn parsed(shell: &Shell, name: &str) -> Value {
    serde_json::from_str(&shell.read(name)).unwrap()
}

#[test]
fn a_better_result_moves_aside_with_its_certificate_and_a_worse_one_is_replaced() {
    let fit = "question = 'fit'\nmodel = 'rbm:4,3'\ntable = 'parity'\ncertify = true";
    for (spec, worse, options, key) in [
        (
            format!("{SLICES}\neffort = 0.2"),
            format!("{SLICES}\neffort = 0.001"),
            "--seed 3",
            "sliced",
        ),
        (format!("{MODES}\neffort = 0.05"), format!("{MODES}\neffort = 1e-6"), "--seed 1", "lower"),
        (fit.into(), fit.into(), "--time-limit 0", "divergence"),
    ] {
        let shell = Shell::new();
        run(&shell, &spec, "", 0);
        let (good, value) =
            (stored(&shell, "out"), parsed(&shell, "out/s.answer.json")[key].take());
        assert_eq!(run(&shell, &spec, "", 0), "");

        let note = run(&shell, &worse, options, 0);
        assert!(note.contains("a better answer") && note.contains("s-1.answer.json"), "{note}");
        assert!(kept_pair(&shell, 1) == good);
        let latest = parsed(&shell, "out/s.answer.json");
        assert_ne!(latest[key], value);
        assert_eq!(latest["claim"], parsed(&shell, "out/s.cert.json")["claim"]);

        assert_eq!(run(&shell, &spec, "", 0), "");
        assert!(stored(&shell, "out") == good);
        assert_eq!(kept(&shell), ["s-1.answer.json", "s-1.cert.json"]);
    }
}

#[test]
fn another_question_takes_the_name_and_no_certificate_stays_behind() {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("out/kept")).unwrap();
    shell.write("out/kept/s-1.cert.json", "taken");
    run(&shell, "question = 'threshold-count'\ninputs = 3", "", 0);
    let three = stored(&shell, "out");
    let note = run(&shell, "question = 'threshold-count'\ninputs = 7", "", 0);
    assert!(note.contains("another question"), "{note}");
    let seven = stored(&shell, "out");
    assert!(kept_pair(&shell, 2) == three && three[1].is_some() && seven[1].is_none());
    run(&shell, "question = 'cuts'\ndimension = 3", "", 0);
    assert!(kept_pair(&shell, 3) == seven);
    assert_eq!(shell.read("out/kept/s-1.cert.json"), "taken");
}

#[test]
fn questions_that_answers_do_not_repeat_are_told_apart() {
    let spec = |last: u32, effort: u32| {
        let table = vec!["1"; 511].join(",");
        format!(
            "question = 'member'\nmodel = 'mix:9,1'\ntable = [{table}, {last}]\neffort = {effort}"
        )
    };
    let shell = Shell::new();
    run(&shell, &spec(2, 1), "", 0);
    assert_eq!(parsed(&shell, "out/s.answer.json")["asked"], Value::Null);
    assert_eq!(run(&shell, &spec(2, 3), "--seed 8", 0), "");
    assert!(run(&shell, &spec(3, 1), "", 0).contains("another question"));
}

#[test]
fn a_damaged_answer_and_a_stray_certificate_are_kept_apart() {
    let (shell, spec) = (Shell::new(), "question = 'threshold-count'\ninputs = 3");
    run(&shell, spec, "", 0);
    let whole = stored(&shell, "out");
    shell.write("out/s.answer.json", "{\"status\":");
    shell.write("out/s.cert.json", &crate::results::result("paterson"));
    assert_eq!(run(&shell, spec, "", 0).lines().count(), 2);
    assert_eq!(kept(&shell), ["s-1.answer.json", "s-2.cert.json"]);
    assert!(stored(&shell, "out") == whole);
}

#[test]
fn the_bounds_of_an_unknown_answer_are_kept_too() {
    let (shell, spec) = (Shell::new(), "question = 'member'\nmodel = 'rbm:4,1'\ntable = 'parity'");
    run(&shell, spec, "", 0);
    let real = stored(&shell, "out");
    let cover = |n| format!("question = 'cover'\ndimension = {n}\nslices = 'even'");
    for n in [7, 8] {
        run(&shell, &cover(n), "--time-limit 0", 3);
        fs::remove_file(shell.path("out/s.checkpoint.json")).unwrap();
    }
    assert_eq!(parsed(&shell, "out/kept/s-1.unknown.json")["asked"]["dimension"], 7);
    assert!(stored(&shell, "out") == real);
}

#[test]
fn nothing_is_replaced_if_it_cannot_be_kept() {
    let shell = Shell::new();
    run(&shell, "question = 'threshold-count'\ninputs = 3", "", 0);
    let before = stored(&shell, "out");
    shell.write("out/kept", "a file in the way");
    shell.write("s.toml", "question = 'threshold-count'\ninputs = 4");
    let (answer, error) = shell.pipe("", "run s.toml --out out", 2);
    assert!(answer.contains("1882") && error.contains("kept"), "{error}");
    assert!(stored(&shell, "out") == before);
}

#[test]
fn a_result_is_kept_once_however_often_it_is_displaced() {
    let shell = Shell::new();
    for inputs in [3, 4, 3, 4, 3] {
        run(&shell, &format!("question = 'threshold-count'\ninputs = {inputs}"), "", 0);
    }
    assert_eq!(kept(&shell).len(), 4);
}

#[test]
fn the_same_numbers_under_other_names_are_another_question() {
    let shell = Shell::new();
    for (header, is_other) in [("a,b", false), ("a,b", false), ("c,d", true)] {
        shell.write("t.csv", &format!("{header},n\n0,0,5\n0,1,2\n1,0,3\n1,1,9\n"));
        let note = run(&shell, "question = 'modes'\ntable = 't.csv'", "", 0);
        assert_eq!(note.contains("another question"), is_other);
    }
}

#[test]
fn a_copy_of_the_certificate_destroys_no_result() {
    let shell = Shell::new();
    for inputs in [3, 4] {
        let spec = format!("question = 'threshold-count'\ninputs = {inputs}");
        run(&shell, &spec, "--cert out/s.cert.json", 0);
    }
    let before = (stored(&shell, "out"), kept_pair(&shell, 1));
    // Its answer is unknown, with a certificate of a bound.
    let table = "[9, 4, 2, 1, 3, 5, 4, 9, 4, 4, 8, 15, 6, 12, 23, 65]";
    let spec = format!("question = 'member'\nmodel = 'rbm:4,2'\ntable = {table}\neffort = 0.01");
    for path in ["out/s.answer.json", "./out/../out/s.unknown.json", "out/kept/s-1.cert.json"] {
        assert!(run(&shell, &spec, &format!("--cert {path}"), 2).contains("overwrite"));
    }
    run(&shell, &spec, "--cert out/s.cert.json", 3);
    assert!(shell.path("out/s.unknown.cert.json").exists());
    assert!((stored(&shell, "out"), kept_pair(&shell, 1)) == before);
}

#[test]
fn a_sharper_bound_is_kept_though_the_divergence_is_the_same() {
    for (spec, side, sharper) in [
        ("question = 'project'\nmodel = 'mix:3,1'\ntable = [1, 2, 3, 4, 5, 6, 7, 9]", 0, "1"),
        ("question = 'project'\nmodel = 'mix:3,1'\ntable = [1, 2, 3, 4, 5, 6, 7, 9]", 1, "0"),
        ("question = 'fit'\nmodel = 'rbm:3,1'\ntable = 'parity'\ncertify = true", 1, "1/10"),
    ] {
        let shell = Shell::new();
        run(&shell, spec, "", 0);
        assert_eq!(run(&shell, spec, "", 0), "");
        let mut earlier = parsed(&shell, "out/s.answer.json");
        earlier["divergence_bounds"][side] = sharper.into();
        shell.write("out/s.answer.json", &earlier.to_string());
        assert!(run(&shell, spec, "", 0).contains("a better answer"), "{spec}");
        assert_eq!(parsed(&shell, "out/kept/s-1.answer.json"), earlier);
    }
}
