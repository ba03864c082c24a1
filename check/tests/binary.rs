//! The checker's own binary.

use std::io::Write;
use std::process::{Command, Stdio};

const CERTIFICATE: &str = r#"{"format": "zonoset-certificate", "version": 1, "kind": "member",
    "claim": {"model": "rbm:3,2", "table": ["1", "0", "0", "1", "0", "1", "1", "0"], "answer": "no"},
    "evidence": {"signs": [1, -1, 1, -1, 1, -1]}}"#;

fn check(arguments: &[&str], input: &str) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zonoset-check"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn it_prints_the_claim_and_the_theorems() {
    let (code, text) = check(&["-"], &format!("\u{feff}{CERTIFICATE}"));
    assert_eq!(code, Some(0));
    assert!(text.contains("is not in the closure of RBM(3,2)") && text.contains("Theorem 16"));
}

#[test]
fn exit_codes_tell_a_rejection_from_a_missing_file() {
    assert_eq!(check(&["-"], &CERTIFICATE.replace("\"0\"", "\"1\"")).0, Some(1));
    assert_eq!(check(&["no-such-file.json"], "").0, Some(2));
    assert_eq!(check(&[], "").0, Some(2));
}

#[test]
#[cfg(unix)]
fn an_endless_file_is_refused() {
    assert_eq!(check(&["/dev/zero"], "").0, Some(2));
}

#[test]
fn closed_pipes_change_no_exit_code() {
    let not_json = env!("CARGO_MANIFEST_PATH");
    for (arguments, code) in [(&["--help"][..], 0), (&[not_json], 1), (&["absent"], 2), (&[], 2)] {
        let closed = || std::io::pipe().unwrap().1;
        let mut command = Command::new(env!("CARGO_BIN_EXE_zonoset-check"));
        let status = command.args(arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!(status.code(), Some(code), "{arguments:?}");
    }
}
