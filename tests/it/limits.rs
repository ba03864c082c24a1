//! What happens past a limit, and with a closed pipe.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::{Error, Options, Question, Rational, io, limits};
use zonoset_check::{Fault, verify};

use crate::checker::{one_of_each_shape, rejects, rejects_with};
use crate::cli::Shell;
use crate::support::certificate;

/// `1 << 20`, `1e-12` and `10_000` as Rust writes them, and `2²⁰`, `10⁻¹²` and `10,000` as the page does.
fn number(text: &str) -> f64 {
    let raised = |c| "⁻⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip("-0123456789".chars()).find(|pair| pair.0 == c);
    let power: String = text.chars().filter_map(|c| Some(raised(c)?.1)).collect();
    let base = text.replace(|c| raised(c).is_some() || "_,".contains(c), "");
    match (base.strip_prefix("1 << "), base.as_str()) {
        (Some(shift), _) => 2_f64.powi(shift.parse().unwrap()),
        _ if power.is_empty() => base.parse().unwrap(),
        (_, "10") => format!("1e{power}").parse().unwrap(),
        _ => number(&base).powi(power.parse().unwrap()),
    }
}

#[test]
fn the_page_lists_every_limit_with_its_value() {
    let mut constants = BTreeMap::<String, Vec<f64>>::new();
    for (prefix, source) in [
        ("check::", include_str!("../../check/src/format/limits.rs")),
        ("", include_str!("../../core/src/limits.rs")),
    ] {
        for line in source.lines().filter_map(|line| line.strip_prefix("pub const ")) {
            let (name, value) = (line.split(':').next().unwrap(), line.split_once("= ").unwrap().1);
            let value = value.trim_matches(['[', ']', ';']);
            let values = match value.strip_prefix("zonoset_check::limits::") {
                Some(own) => constants[&format!("check::{own}")].clone(),
                None => value.split(", ").map(number).collect(),
            };
            constants.insert(format!("{prefix}{name}"), values);
        }
    }
    let mut listed = BTreeMap::new();
    let table = include_str!("../../docs/limits.md").split("\n## ").nth(1).unwrap();
    for row in table.lines().filter(|row| row.ends_with("` |")) {
        let (_, _, value, names, _) = row.split('|').map(str::trim).collect_tuple().unwrap();
        for name in names.split(", ") {
            let values = value.split(" to ").map(number).collect_vec();
            listed.insert(name.trim_matches('`').to_owned(), values);
        }
    }
    assert_eq!(listed, constants);
}

#[track_caller]
fn refuses(shell: &Shell, line: &str, cause: &str) {
    let (output, errors) = shell.pipe("", line, 2);
    assert!(output.is_empty() && errors.contains(cause), "{line}: {errors:.300}");
}

#[test]
fn every_command_refuses_a_huge_size() {
    let shell = Shell::new();
    shell.write("t", "1 2 3 4 5 6 7 8");
    for size in ["64", "4000000000", "18446744073709551615"] {
        let lines = "threshold count N; threshold list N; cuts N; cover N --slices even; \
            slice search N --planes 3; dim trop:N; rank parity:N; code parity:N; \
            transform t --bits N; polytope --bits N --at-least 2; bounds strong-modes N 2";
        lines.split("; ").for_each(|line| refuses(&shell, &line.replace('N', size), "limit"));
    }
    for model in ["rbm:4000000000,2", "rbm:3,4000000000", "rbm:18446744073709551615,2"] {
        let lines = "member M t; contains M M; universal M; dim M; project M t; farthest M; \
            estimate M; fit M t; crosscheck M; modes max M; modes code M; supports M; \
            supports M --joint";
        lines.split("; ").for_each(|line| refuses(&shell, &line.replace('M', model), "limit"));
    }
    refuses(&shell, "fit rbm:3,100000 t --method cd --batch 65536", "chains times the units");
    let zeros = vec![0; 300];
    shell.write(
        "p",
        &json!({"weights": [zeros], "visible_bias": zeros, "hidden_bias": [0]}).to_string(),
    );
    refuses(&shell, "sample p --count 1 --chains 1000000", "chains times the units");
}

#[test]
fn every_reader_refuses_long_numbers_deep_nesting_and_huge_files() {
    let shell = Shell::new();
    let readers = [
        ("member rbm:1,1 f", "[1, X]"),
        ("construct f --states 3", "1\n2\nX"),
        ("transform f", "1 X"),
        ("slice check f", "[[1, 2, X]]"),
        ("distribution f", r#"{"weights": [], "visible_bias": [X], "hidden_bias": []}"#),
        ("project f parity:1", r#"{"pieces": [{"inequalities": [[1, -1, "X"]]}]}"#),
        ("run f --out .", "question = 'rank'\ntable = [1, 'X']"),
    ];
    let (long, deep) = ("7".repeat(limits::DIGITS + 1), "[".repeat(limits::NESTING + 1));
    for (line, text) in readers {
        for (entry, cause) in [
            ("1e999999999", "exponent past the limit"),
            ("1e-999999999", "exponent past the limit"),
            (&long, "limit of 100000 digits"),
            (&deep, "limit of 64 levels"),
        ] {
            shell.write("f", &text.replace('X', entry));
            refuses(&shell, line, cause);
        }
    }
    refuses(&shell, "construct parity:2 --error 1e999999999", "exponent past the limit");

    for name in ["f", "a.shard-0-of-1.json"] {
        let sparse = std::fs::File::create(shell.path(name)).unwrap();
        sparse.set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    }
    let others = ["verify f", "code f", "fit rbm:30,2 f", "merge ."];
    for line in readers.map(|reader| reader.0).into_iter().chain(others) {
        refuses(&shell, line, "limit of 400000000 bytes");
    }
}

#[test]
fn a_number_at_the_limits_is_read() {
    let longest = format!("{}e-{}", "7".repeat(limits::DIGITS), limits::EXPONENT);
    let table = io::read_table(format!("1 {longest}").as_bytes(), false).unwrap().table;
    assert_eq!(table.weights()[1], longest.parse().unwrap());
    assert!(matches!(format!("7{longest}").parse::<Rational>(), Err(Error::Limit(_))));
}

#[track_caller]
fn is_past_a_limit<T>(result: zonoset::Result<T>, cause: &str) {
    let error = result.map(drop).unwrap_err();
    assert!(matches!(error, Error::Limit(_)) && error.to_string().contains(cause), "{error}");
}

#[test]
fn a_short_input_for_a_huge_table_is_refused() {
    is_past_a_limit(io::read_table("1e9999\n".repeat(1 << 17).as_bytes(), false), "written out");
    let ask = |question| {
        serde_json::from_value::<Question>(question).unwrap().answer(&Options::default())
    };
    let fractions = (1..=1 << 17).map(|k| format!("1/{k}")).collect_vec();
    is_past_a_limit(ask(json!({"question": "transform", "values": fractions})), "exact table");
    let parameters = json!({"form": "multiplicative", "weights": [], "visible_bias": vec!["1e9999"; 20], "hidden_bias": []});
    is_past_a_limit(
        ask(json!({"question": "distribution", "parameters": parameters})),
        "exact table",
    );
}

#[test]
fn too_many_entries_are_refused() {
    let most = 1 << limits::TABLE_BITS;
    for text in ["1\n".repeat(2 * most), "0.5,".repeat(most + 1)] {
        is_past_a_limit(io::read_table(text.as_bytes(), false), "limit of 20 bits");
    }
    let commas = ",".repeat(limits::FILE_ENTRIES + 1);
    is_past_a_limit(io::read_set(commas.as_bytes(), None), "entries");
    is_past_a_limit(io::read_planes("1 2 4 0\n".repeat(1 << 18).as_bytes(), false), "entries");
}

#[test]
fn an_array_is_not_taken_at_its_word() {
    let npy = |kind: &str, shape: &str| {
        let header = format!("{{'descr': {kind}, 'fortran_order': False, 'shape': {shape}}}\n");
        let length = (header.len() as u32).to_le_bytes();
        [b"\x93NUMPY\x02\x00", &length[..], header.as_bytes(), &[1; 8]].concat()
    };
    assert_eq!(io::read_table(&npy("'|u1'", "(8,)"), false).unwrap().table.bits(), 3);
    for (bytes, cause) in [
        (npy("'|u1'", "(4294967296, 4294967296)"), "too large"),
        (npy("'|u1'", "(0, 4294967296, 4294967296)"), "too large"),
        (npy("'<U0'", "(4000000000,)"), "too short"),
        (npy("'<U1000000000'", "(1,)"), "too short"),
        (npy(&"[".repeat(2000), "(8,)"), "plain array"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "limit of 4096"),
    ] {
        let error = io::read_table(&bytes, false).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_checker_refuses_every_claim_of_dimension_1000() {
    let mut tried = 0;
    for mut certificate in one_of_each_shape() {
        let claim = &mut certificate["claim"];
        let key = ["inputs", "bits", "model", "dimension"]
            .into_iter()
            .find(|key| claim.get(key).is_some());
        match key.map(|key| &mut claim[key]) {
            Some(Value::String(model)) => {
                *model = format!("{}:1000,9", &model[..model.find(':').unwrap()])
            }
            Some(size) => *size = json!(1000),
            None => continue,
        }
        let rejection = verify(&certificate.to_string()).unwrap_err();
        // These compare the name with that of their evidence first.
        let by_name = ["member", "divergence"].map(Value::from).contains(&certificate["kind"]);
        assert!(by_name || rejection.reason.contains("limit"), "{certificate}: {rejection}");
        tried += 1;
    }
    assert!(tried > 20);
}

#[test]
fn the_checker_refuses_long_numbers_deep_nesting_and_huge_tables() {
    let modes = || certificate(json!({"question": "modes", "table": [1, 2]}));
    let deep = (0..limits::NESTING).fold(json!(1), |inner, _| json!([inner]));
    for (pointer, value) in [
        ("/claim/table/1", json!("7".repeat(limits::DIGITS + 1))),
        ("/claim/table", json!(vec![1; zonoset_check::limits::CLAIM_ENTRIES])),
        ("/evidence", deep),
    ] {
        rejects_with(modes(), Fault::Unsupported, pointer, value);
    }
    rejects_with(modes(), Fault::Malformed, "/claim/table/1", json!("1e999999999"));
    let most = certificate(json!({"question": "most-modes", "model": "rbm:2,0"}));
    rejects(most, Fault::Unsupported, |c| {
        c["claim"]["model"] = json!("rbm:16,0");
        c["evidence"]["point"]["rbm"]["visible_bias"] = json!(vec!["7".repeat(1000); 16]);
    });
}

#[test]
fn the_checker_refuses_a_list_in_place_of_an_object() {
    let xor = certificate(json!({"question": "threshold-test", "table": "0110"}));
    let sides = ["true_points", "false_points"].map(|key| &xor["evidence"]["refutation"][key]);
    rejects_with(xor.clone(), Fault::Malformed, "/evidence/refutation", json!(sides));
}

#[test]
fn an_answer_past_the_checkers_limits_is_no_bug() {
    let table = json!([1, format!("{}e9999", "7".repeat(limits::DIGITS))]);
    let question: Question =
        serde_json::from_value(json!({"question": "modes", "table": table})).unwrap();
    is_past_a_limit(question.answer(&Options::default()), "cannot be checked");
}

#[test]
fn closed_pipes_change_no_exit_code() {
    let parameters = r#"{"weights": [[1]], "visible_bias": [0], "hidden_bias": [0]}"#;
    for (line, input, code) in [
        ("cuts 3", "", 0),
        ("cuts 3 --json", "", 0),
        ("--help", "", 0),
        ("cuts --wrong", "", 2),
        ("cuts 64", "", 2),
        ("verify -", "{}", 1),
        ("threshold list 4", "", 0),
        ("threshold list 8 --time-limit 0", "", 3),
        ("member rbm:2,1 -", "00\n01\n10\n11\n", 0),
        ("sample - --count 1000000000000", parameters, 0),
        ("sample - --count 9 --method gibbs --temperatures 2", parameters, 0),
    ] {
        let closed = || std::io::pipe().unwrap().1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_zonoset"));
        command.args(line.split(' ')).stdin(Stdio::piped()).stdout(closed()).stderr(closed());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(code), "{line}");
    }
}

#[test]
fn a_weight_past_the_range_of_floats_is_written_exactly() {
    let mixture = json!({"mixture_weights": ["1e400/1001"], "means": [["1/2"]]});
    let parameters = io::read_parameters(mixture.to_string().as_bytes()).unwrap();
    assert_eq!(json!(parameters)["mixture_weights"][0], format!("1{}/1001", "0".repeat(400)));
}
