//! The real binary.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Standard output and standard error, after the expected exit code.
    #[track_caller]
    pub fn pipe(&self, input: &str, line: &str, code: i32) -> (String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zonoset"));
        let run = command
            .current_dir(&self.0)
            .args(line.split(' '))
            .write_stdin(input)
            .assert()
            .code(code);
        let text = |bytes: &Vec<u8>| String::from_utf8(bytes.clone()).unwrap();
        (text(&run.get_output().stdout), text(&run.get_output().stderr))
    }

    #[track_caller]
    pub fn json(&self, line: &str, code: i32) -> Value {
        serde_json::from_str(&self.pipe("", &format!("{line} --json"), code).0).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }
}

#[test]
fn each_command_answers_in_words_and_in_json_and_its_certificate_verifies() {
    let shell = Shell::new();
    shell.write("table.csv", "5,1,2,7,3,1,1,9");
    for (line, words, key, value) in [
        ("threshold test 0001", "w = (1, 1)", "bias", json!(-1)),
        ("threshold test 0110", "01 + 10", "answer", json!("no")),
        ("threshold count 4 --method lp", "1882 threshold", "functions", json!("1882")),
        ("cuts 4 --central", "52 central cuts in 3 classes", "cuts", json!(52)),
        ("cover 3 --slices even", "Minimum: 4", "minimum", json!(4)),
        ("cover 3 --slices even --planes 5 --seed 3", "Yes: 4", "answer", json!("yes")),
        (
            "cover 5 --slices even --central --planes 6 --threads 1",
            "No: no 6",
            "answer",
            json!("no"),
        ),
        ("member rbm:3,2 parity", "not in the closure", "answer", json!("no")),
        ("member M(3,3) table.csv", "x3=0: -1/841", "position", json!("inside")),
    ] {
        let (text, errors) = shell.pipe("", line, 0);
        assert!(
            text.contains(words) && text.contains("Status: proved") && errors.is_empty(),
            "{text}"
        );
        let answer = shell.json(&format!("{line} --cert c.json"), 0);
        assert_eq!((&answer[key], &answer["status"]), (&value, &json!("proved")));
        let verdict = shell.json("verify c.json", 0);
        assert_eq!(verdict["valid"], true);
        assert_eq!(
            [&verdict["claim"], &verdict["relies_on"]],
            [&answer["claim"], &answer["relies_on"]]
        );
    }
    assert_eq!(shell.files(), 2);
}

#[test]
fn a_dash_is_standard_input() {
    let shell = Shell::new();
    assert!(shell.pipe("\u{feff}0110 1001\r\n", "threshold test -", 0).0.contains("\nNo: "));
    assert!(
        shell.pipe("1 1 1 1 1 1 1 1", "member rbm:3,2 - --cert c.json", 0).0.contains("boundary")
    );
    assert!(shell.pipe(&shell.read("c.json"), "verify -", 0).0.contains("valid"));
}

#[test]
fn eight_states_get_a_note_and_a_flag() {
    let (shell, states) = (Shell::new(), "000\n011\n101\n110\n".repeat(2));
    assert!(shell.pipe(&states, "member rbm:3,2 -", 0).1.contains("--observations"));
    assert!(
        shell
            .pipe(&states, "member rbm:3,2 - --observations", 0)
            .0
            .contains("1/4 0 0 1/4 0 1/4 1/4 0")
    );
}

#[test]
fn one_bad_certificate_fails_the_lot() {
    let shell = Shell::new();
    shell.json("threshold test 0001 --cert good.json", 0);
    shell.write("bad.json", &shell.read("good.json").replace("0001", "0110"));
    assert_eq!(shell.json("verify bad.json", 1)["fault"], "wrong-witness");
    let both = shell.json("verify good.json bad.json", 1);
    assert_eq!([&both["valid"], &both["certificates"][0]["valid"]], [false, true]);
    assert!(shell.pipe("", "verify bad.json good.json", 1).0.starts_with("bad.json: rejected"));
}

#[test]
fn bad_input_exits_2_names_the_cause_and_touches_nothing() {
    let shell = Shell::new();
    shell.write("table.txt", "1 2 3 4 5 6 7 8");
    shell.write("short.txt", "1 2 3");
    shell.write(
        "shapes.json",
        r#"{"weights": [[1], [2]], "visible_bias": [0, 0], "hidden_bias": [0]}"#,
    );
    shell.write("nan.json", r#"{"weights": [[NaN]], "visible_bias": [0], "hidden_bias": [0]}"#);
    let zeros = [0; 25];
    shell.write(
        "wide.json",
        &json!({"weights": vec![zeros; 25], "visible_bias": zeros, "hidden_bias": zeros})
            .to_string(),
    );
    shell.write("grey.csv", &format!("{0}1\n{0}0.5\n", "0,".repeat(24)));
    shell.write("typo.toml", "question = 'cover'\ndimension = 3\nslices = 'even'\ncentrl = true");
    shell.write(
        "float.toml",
        "question = 'member'\nmodel = 'rbm:3,2'\ntable = [0.1, 1, 1, 1, 1, 1, 1, 1]",
    );
    for (line, cause) in [
        ("threshold test 011", "3 bits"),
        ("threshold test 01x0", "'x'"),
        (&format!("threshold test [9;{}1]", "1,".repeat(20)), "limit of 20"),
        ("threshold count 11", "limit of 10"),
        ("threshold count 9 --method lp", "limit of 8"),
        ("threshold count 3 --method simplex", "cone or lp"),
        ("threshold list 10", "limit of 9"),
        // These would take long if they started.
        ("threshold count 8 --method lp --cert c.json", "n = 6"),
        ("threshold list 9 --cert c.json", "n = 6"),
        ("cover 5 --slices even --cert missing/c.json", "missing/c.json"),
        ("cuts 7 --cert c.json", "n = 6"),
        ("cuts 0", "dimension"),
        ("cuts 3 --cert .", "regular file"),
        ("cuts 3 --threads 0", "--threads"),
        ("cuts 3 --time-limit nan", "seconds"),
        ("cover 3 --slices odd", "at-least:T"),
        ("cover 3 --slices exactly:0", "T ≥ 1"),
        ("cover 3 --slices exactly:64", "limit of 63"),
        ("cover 13 --slices even", "limit of 12"),
        ("member rbm:13,3 parity", "limit of 12"),
        ("member rbm parity", "not a model"),
        ("member rbm:3,2 absent.csv", "absent.csv"),
        ("member rbm:3,2 short.txt", "short.txt: line 1: wrong count"),
        ("member rbm:3,2 table.txt --cert ./table.txt", "overwrite"),
        ("distribution shapes.json", "mismatched shapes"),
        ("distribution nan.json", "finite"),
        ("sample wide.json --count 5 --method exact", "too large to enumerate"),
        ("distribution wide.json", "too large to enumerate"),
        ("partition wide.json --cert c.json", "no certificate"),
        ("infer wide.json --up 01", "not a state of 25 bits"),
        ("fit rbm:4,2 table.txt", "wrong count"),
        ("fit rbm:25,25 grey.csv", "line 2: `0.5` is not 0 or 1"),
        ("fit tree:3,2 parity", "is not a model"),
        ("fit mix:3,2 parity --method cd", "trained by the method `em`"),
        ("fit rbm:3,2 parity --rate 0.1", "no rate"),
        ("fit rbm:3,2 parity --starts 0", "starts"),
        ("fit rbm:13,2 parity --cert c.json", "at most 12"),
        ("fit rbm:3,2 table.txt --save table.txt", "overwrite"),
        ("fit rbm:3,2 parity --method pcd --rate 1e30 --save c.json", "diverged"),
        ("fit rbm:3,2 parity --method gradient --rate 10 --weight-decay 10", "diverged"),
        ("crosscheck rbm:30,30", "too large to enumerate"),
        ("verify absent.json", "absent.json"),
        ("run typo.toml --out out", "centrl"),
        ("run float.toml --out out", "in quotes"),
    ] {
        let (output, errors) = shell.pipe("", line, 2);
        assert!(output.is_empty() && errors.contains(cause), "{line}: {errors}");
    }
    assert_eq!((shell.files(), shell.read("table.txt")), (8, "1 2 3 4 5 6 7 8".into()));
}

#[test]
fn running_out_of_time_exits_3_and_keeps_the_old_certificate() {
    let shell = Shell::new();
    shell.write("c.json", "old");
    for line in [
        "cover 5 --slices even --cert c.json",
        "threshold count 9",
        "threshold count 7 --method lp",
        "cuts 7",
        "threshold list 5",
    ] {
        assert_eq!(shell.json(&format!("{line} --time-limit 0"), 3)["status"], "unknown");
    }
    assert_eq!(shell.read("c.json"), "old");
}

#[test]
fn run_saves_the_answer_and_a_later_timeout_does_not_replace_it() {
    let shell = Shell::new();
    shell.write("c40.toml", include_str!("../../search/computation-40.toml"));
    let answer = shell.json("run c40.toml --out a/b", 0);
    assert_eq!(answer, shell.json("cover 5 --slices even --central --planes 6", 0));
    shell.json("run c40.toml --out a/b --time-limit 0", 3);
    assert_eq!(serde_json::from_str::<Value>(&shell.read("a/b/c40.answer.json")).unwrap(), answer);
    assert_eq!(shell.json("verify a/b/c40.cert.json", 0)["claim"]["answer"], "no");

    shell.write(
        "parity.toml",
        "\u{feff}question = 'member'\r\nmodel = 'mix:3,3'\r\ntable = 'parity'\r\n",
    );
    assert_eq!(shell.json("run parity.toml --out a", 0)["answer"], "no");
}

#[test]
fn a_list_has_one_function_a_line() {
    let shell = Shell::new();
    assert_eq!(shell.pipe("", "threshold list 1", 0).0, "00 0 0\n11 0 1\n01 1 0\n10 -1 1\n");
    let (lines, _) = shell.pipe("", "threshold list 3 --classes --json --cert c.json", 0);
    let functions: Vec<Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(functions.contains(
        &json!({"status": "exhaustive", "table": "00010111", "weights": [1, 1, 1], "bias": -1})
    ));
    assert_eq!(shell.json("verify c.json", 0)["claim"]["np_classes"], functions.len());
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_zonoset"));
    let mut child = command
        .args(["threshold", "list", "9"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.split(' ').count(), 11);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_fit_feeds_every_command_that_takes_parameters() {
    let shell = Shell::new();
    shell.write("table.txt", "5 1 2 7 3 1 1 9");
    let fit = shell.json("fit rbm:3,2 table.txt --save p.json --curve curve.csv --cert c.json", 0);
    assert_eq!(shell.json("verify c.json", 0)["claim"]["bounds"], fit["divergence_bounds"]);
    assert!(shell.read("curve.csv").starts_with("iteration,divergence\n1,"));
    shell.write("answer.json", &fit.to_string());
    shell.json("convert p.json --to experts --save experts.json", 0);
    for file in ["p.json", "answer.json", "experts.json"] {
        let table = shell.json(&format!("distribution {file}"), 0).to_string();
        assert!(shell.pipe(&table, "member rbm:3,2 -", 0).0.contains("inside the model"));
    }
    assert!(shell.pipe("", "distribution p.json", 0).0.contains("111 0.3103"));
    assert_eq!(
        shell.json("infer p.json --down 01", 0)["conditionals"].as_array().unwrap().len(),
        3
    );
    assert!(shell.json("partition p.json", 0)["log_partition"].is_f64());
    assert_eq!(
        shell.pipe("", "sample p.json --count 7", 0).0.lines().map(str::len).collect::<Vec<_>>(),
        [3; 7]
    );
    for count in [0, 500] {
        let sample = shell.json(&format!("sample p.json --count {count} --method gibbs"), 0);
        assert_eq!(
            (sample["samples"].as_array().unwrap().len(), &sample["status"]),
            (count, &json!("numerical"))
        );
    }
    assert_eq!(shell.json("sample p.json --count 9 --time-limit 0", 3)["complete"], false);
    // The best so far is an answer.
    for method in ["lbfgs", "gradient", "natural", "em", "cd", "pcd", "tempering"] {
        let cut_short =
            shell.json(&format!("fit rbm:3,2 parity --method {method} --time-limit 0"), 0);
        assert_eq!(cut_short["unconverged"], 1, "{method}");
    }
    assert_eq!(shell.json("fit rbm:6,5 parity --starts 1000000 --time-limit 0", 0)["starts"], 1);
    assert!(shell.pipe("", "fit rbm:3,2 parity --nats", 0).0.contains("found: 0.346573"));
}

#[test]
fn chains_that_have_not_mixed_get_a_warning() {
    let shell = Shell::new();
    let stuck = r#"{"form": "spin", "weights": [[9, 9, 9]], "visible_bias": [0, 0, 0], "hidden_bias": [0]}"#;
    assert!(shell.pipe(stuck, "sample - --count 2000 --method gibbs", 0).1.contains("not mixed"));
    assert!(
        shell
            .pipe(stuck, "sample - --count 2000 --method tempering", 0)
            .1
            .starts_with("2000 states: R-hat")
    );
}

#[test]
fn the_cross_checks_agree() {
    for (model, comparisons) in [("rbm:3,2", 8), ("rbm:2,13", 6), ("mix:3,3", 3)] {
        let found = Shell::new().json(&format!("crosscheck {model}"), 0);
        assert_eq!(
            (&found["agree"], found["comparisons"].as_array().unwrap().len()),
            (&json!(true), comparisons)
        );
    }
}
