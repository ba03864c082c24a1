//! `--shard`, `merge` and `--estimate`.

use std::fs;

use serde_json::{Value, json};

use crate::cli::Shell;

const COUNT: &str = "question = 'threshold-count'\ninputs = 7";

/// A small search of each kind that has shards.
pub const SEARCHES: [&str; 18] = [
    COUNT,
    "question = 'threshold-count'\ninputs = 6\nmethod = 'lp'",
    "question = 'cover'\ndimension = 5\nslices = 'even'",
    "question = 'cover'\ndimension = 5\nslices = 'exactly:1'\nplanes = 4",
    // So little local search leaves the witness to the complete one.
    "question = 'cover'\ndimension = 5\nslices = 'at-least:2'\neffort = 0.0001",
    "question = 'supports'\nmodel = 'rbm:4,2'",
    "question = 'supports'\nmodel = 'mix:4,3'\nsample = 20",
    "question = 'slice-search'\ndimension = 8\nplanes = 5\neffort = 0.05",
    "question = 'slice-search'\ndimension = 8\nplanes = 6\ntarget = 1018",
    "question = 'most-modes'\nmodel = 'rbm:6,4'\nstrong = true\neffort = 0.01",
    "question = 'largest-code'\nmodel = 'rbm:6,5'\neffort = 0.002",
    "question = 'universal'\nmodel = 'rbm:4,4'\nafresh = true",
    "question = 'fit'\nmodel = 'rbm:4,2'\ntable = 'parity'\ncertify = true",
    "question = 'estimate'\nmodel = 'rbm:3,2'\nsamples = 2000",
    "question = 'project'\nmodel = 'mix:4,2'\ntable = 'parity'\ngap = 1e-6",
    "question = 'fit'\nmodel = 'mix:2,1..3'\ntable = [5, 1, 2, 2, 7, 1]\nstates = [2, 3]\nposterior = true",
    "question = 'slice-max'\ndimension = 4\nplanes = 3",
    "question = 'cover'\ndimension = 4\nslices = 'exactly:1'\nall = true",
];

fn sharded(spec: &str, count: usize) -> Shell {
    let shell = Shell::new();
    shell.write("s.toml", spec);
    for index in 0..count {
        let shard = format!("{index}/{count}");
        let mut found = shell.json(&format!("run s.toml --out parts --shard {shard} --seed 5"), 0);
        found.as_object_mut().unwrap().retain(|key, _| key != "asked" && key != "read");
        assert_eq!(found, json!({"status": "partial", "shard": shard}));
    }
    shell
}

pub fn stored(shell: &Shell, folder: &str) -> [Option<Vec<u8>>; 2] {
    ["answer", "cert"].map(|kind| fs::read(shell.path(&format!("{folder}/s.{kind}.json"))).ok())
}

/// Changes a checkpoint's state, and mends its checksum.
pub fn forge(shell: &Shell, name: &str, change: impl FnOnce(&mut Value)) {
    let mut file: Value = serde_json::from_str(&shell.read(name)).unwrap();
    change(&mut file["state"]);
    file["checksum"] = crc32fast::hash(file["state"].to_string().as_bytes()).into();
    shell.write(name, &file.to_string());
}

#[test]
fn a_merge_gives_the_answer_and_the_certificate_of_a_single_run() {
    for spec in SEARCHES {
        let shell = sharded(spec, 3);
        assert_eq!(stored(&shell, "parts"), [None, None]);
        assert_eq!(shell.json("merge parts", 0), shell.json("run s.toml --out whole --seed 5", 0));
        assert!(stored(&shell, "parts") == stored(&shell, "whole"), "{spec}");
        assert!(stored(&shell, "parts")[0].is_some());
    }
}

/// With no time, the merge can only read what the shards did.
#[test]
fn the_shards_do_the_work_and_none_does_it_twice() {
    // A smaller count has a certificate, which the merge needs time to make.
    let by_lp = format!("{COUNT}\nmethod = 'lp'");
    for spec in [COUNT, &by_lp, SEARCHES[5], SEARCHES[7], SEARCHES[13]] {
        let shell = sharded(spec, 3);
        let tasks = |index| {
            let file: Value =
                serde_json::from_str(&shell.read(&format!("parts/s.shard-{index}-of-3.json")))
                    .unwrap();
            let page = file["state"]["tasks"].as_object().unwrap().values().next().unwrap();
            page.as_object()
                .unwrap()
                .keys()
                .map(|task| task.parse().unwrap())
                .collect::<Vec<usize>>()
        };
        let mut all: Vec<usize> = (0..3).flat_map(tasks).collect();
        all.sort_unstable();
        assert!(
            all.iter().copied().eq(0..all.len()) && tasks(0).len().abs_diff(tasks(2).len()) <= 1
        );
        assert_eq!(
            shell.json("merge parts --time-limit 0", 0),
            shell.json("merge parts", 0),
            "{spec}"
        );
    }
}

#[test]
fn a_copy_counts_once_and_there_may_be_more_shards_than_tasks() {
    let shell = sharded("question = 'threshold-count'\ninputs = 1", 6);
    for copy in ["s.shard-1-of-6 (copy).json", "t.shard-7-of-9.json"] {
        shell.write(&format!("parts/{copy}"), &shell.read("parts/s.shard-1-of-6.json"));
    }
    assert_eq!(shell.json("merge parts --cert c.json", 0)["functions"], "4");
    assert_eq!(shell.read("c.json"), shell.read("parts/s.cert.json"));
}

#[test]
fn a_merge_lists_every_fault_and_writes_nothing() {
    let shell = sharded(COUNT, 9);
    let name = |index| format!("parts/s.shard-{index}-of-9.json");
    fs::remove_file(shell.path(&name(0))).unwrap();
    shell.write(&name(1), &shell.read(&name(1))[..100]);
    shell.write(&name(2), &shell.read(&name(2)).replacen("\":0", "\":1", 1));
    shell.write(&name(3), &shell.read(&name(8)));
    forge(&shell, &name(4), |state| state["question"]["inputs"] = 6.into());
    forge(&shell, &name(5), |state| state["seed"] = 6.into());
    fs::remove_file(shell.path(&name(6))).unwrap();
    let cut = shell.json("run s.toml --out parts --shard 6/9 --seed 5 --time-limit 0", 3);
    assert_eq!(cut["status"], "unknown");
    shell.json("run s.toml --out parts --shard 0/2 --seed 5", 0);

    let errors = shell.pipe("", "merge parts", 2).1;
    for fault in [
        "shard 0/9 is missing",
        "s.shard-1-of-9.json is damaged",
        "s.shard-2-of-9.json is damaged",
        "shard 3/9 is missing",
        "s.shard-4-of-9.json is foreign: from another spec",
        "s.shard-5-of-9.json is foreign: from seed 6",
        "shard 6/9 is unfinished",
        "s.shard-0-of-2.json is foreign: one of 2 shards",
    ] {
        assert!(errors.contains(fault), "{fault}: {errors}");
    }
    assert!(!errors.contains("7/9") && !errors.contains("8/9"));
    assert_eq!(stored(&shell, "parts"), [None, None]);
}

#[test]
fn a_forged_shard_proves_nothing() {
    let shell = sharded("question = 'threshold-count'\ninputs = 4", 1);
    forge(&shell, "parts/s.shard-0-of-1.json", |state| {
        state["tasks"].as_object_mut().unwrap().values_mut().for_each(|page| page["0"] = 99.into());
    });
    assert!(shell.pipe("", "merge parts", 1).1.contains("checker rejected"));
}

#[test]
fn a_shard_whose_proof_is_rejected_says_so_and_so_does_the_merge() {
    let (shell, file) = (sharded(SEARCHES[11], 1), "parts/s.shard-0-of-1.json");
    forge(&shell, file, |state| {
        state["finished"] = false.into();
        let walks = state["tasks"].as_object_mut().unwrap().values_mut().next().unwrap();
        let energies = walks.as_object_mut().unwrap().values_mut().filter(|walk| walk.is_array());
        energies.for_each(|energy| energy[0] = "1000".into());
    });
    for (line, code) in [("run s.toml --out parts --shard 0/1 --seed 5", 1), ("merge parts", 2)] {
        let (output, errors) = shell.pipe("", line, code);
        assert!(errors.contains("checker rejected"), "{errors}");
        assert!(output.is_empty() && !errors.contains("unfinished"), "{errors}");
    }
}

#[test]
fn a_finished_shard_stays_finished() {
    for spec in [COUNT, SEARCHES[2], SEARCHES[5], SEARCHES[9]] {
        let (shell, file) = (sharded(spec, 2), "parts/s.shard-1-of-2.json");
        let before = shell.read(file);
        let again = shell.json("run s.toml --out parts --shard 1/2 --seed 5 --time-limit 0", 0);
        assert_eq!((&again["status"], shell.read(file)), (&json!("partial"), before));
    }
}

#[test]
fn what_cannot_be_divided_is_refused() {
    let shell = Shell::new();
    shell.write("s.toml", COUNT);
    shell.write("test.toml", "question = 'threshold-test'\ntable = '01'");
    for (line, cause) in [
        ("run s.toml --out o --shard 4/4", "from 0 to 3"),
        ("run s.toml --out o --shard 0/0", "number of shards"),
        ("run s.toml --out o --shard 1", "I/N"),
        ("run s.toml --out o --shard 0/2 --cert c", "give --cert to merge"),
        ("run s.toml", "--out"),
        ("run test.toml --out o --shard 0/2", "no shards"),
        ("threshold test 01 --estimate", "no estimate"),
        ("threshold list 2 --estimate", "no --estimate"),
        ("merge .", "no sound file"),
        ("merge o", "o: "),
    ] {
        let errors = shell.pipe("", line, 2).1;
        assert!(errors.contains(cause), "{line}: {errors}");
    }
}

#[test]
fn an_estimate_has_an_interval_and_no_answer() {
    let shell = Shell::new();
    for spec in SEARCHES.iter().chain(&["question = 'threshold-count'\ninputs = 10"]) {
        shell.write("s.toml", spec);
        let found = shell.json("run s.toml --estimate --time-limit 0.2", 0);
        let hours =
            [&found["core_hours_bounds"][0], &found["core_hours"], &found["core_hours_bounds"][1]];
        let hours = hours.map(|hours| hours.as_f64().unwrap());
        assert!(0.0 < hours[0] && hours.is_sorted(), "{found}");
        assert!(
            found["status"] == "numerical" && found["sampled"].as_u64() <= found["tasks"].as_u64()
        );
        assert_eq!(found.as_object().unwrap().keys().filter(|key| *key != "read").count(), 6);
    }
    assert!(shell.pipe("", "threshold count 5 --estimate", 0).0.contains("core-hours"));
}
