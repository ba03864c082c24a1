//! The same binary on a processor without FMA or AVX, which QEMU emulates.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::io::Write;
use std::process::Command;

use crate::cli::Shell;
use crate::shards::{SEARCHES, stored};

fn has_qemu() -> bool {
    let found = Command::new("qemu-x86_64").arg("--version").output().is_ok();
    if !found {
        assert!(std::env::var_os("ZONOSET_REQUIRE_QEMU").is_none(), "QEMU is not installed");
        // The harness captures `eprintln!`, and this must be seen.
        let note = b"skipped: the runs on an old processor, since QEMU is not installed (Debian: qemu-user)\n";
        std::io::stderr().write_all(note).unwrap();
    }
    found
}

#[track_caller]
fn on_an_old_processor(shell: &Shell, line: &str) {
    let mut qemu = Command::new("qemu-x86_64");
    qemu.args(["-cpu", "Nehalem", env!("CARGO_BIN_EXE_zonoset")]).args(line.split(' '));
    let output = qemu.current_dir(shell.path("")).output().unwrap();
    assert!(output.status.success(), "{line}: {output:?}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_exact_searches_write_the_same_bytes() {
    if !has_qemu() {
        return;
    }
    let shell = Shell::new();
    shell.write("t", "5 1 2 7 3 1 1 9");
    for line in [
        "threshold test 0001011101111111",
        "threshold count 5 --method lp",
        "cuts 5",
        "cover 5 --slices even --central",
        "slice search 7 --planes 5 --effort 0.02",
        "supports rbm:4,2",
        "supports rbm:2,2 --joint",
        "dim mix:4,3",
        "dim trop:8",
        "member rbm:3,2 t",
    ] {
        shell.json(&format!("{line} --cert here"), 0);
        on_an_old_processor(&shell, &format!("{line} --cert there"));
        assert!(shell.read("here") == shell.read("there"), "{line}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn shards_from_unlike_processors_merge_with_no_task_left_over() {
    if !has_qemu() {
        return;
    }
    let modes = "question = 'most-modes'\nmodel = 'mix:4,4'\neffort = 0.002";
    let exact = [SEARCHES[0], SEARCHES[3], SEARCHES[5], SEARCHES[7]];
    let in_floats = [modes, SEARCHES[11], SEARCHES[12], SEARCHES[13]];
    for spec in exact.into_iter().chain(in_floats) {
        let shell = Shell::new();
        shell.write("s.toml", spec);
        on_an_old_processor(&shell, "run s.toml --out parts --shard 0/2");
        shell.json("run s.toml --out parts --shard 1/2", 0);
        let (merged, whole) =
            (shell.json("merge parts", 0), shell.json("run s.toml --out whole", 0));
        for key in ["status", "answer", "lower", "starts", "samples"] {
            assert_eq!(merged[key], whole[key], "{spec}");
        }
        if exact.contains(&spec) {
            assert!(stored(&shell, "parts") == stored(&shell, "whole"), "{spec}");
        } else {
            // With no time, all that a merge knows comes from the shards.
            let at_once = shell.json("merge parts --time-limit 0", 0);
            for key in ["answer", "lower", "starts", "samples"] {
                assert_eq!(at_once[key], whole[key], "{spec}");
            }
        }
    }
}
