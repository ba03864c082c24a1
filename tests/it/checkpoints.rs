//! Interrupted runs.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use zonoset::io::Checkpoint;
use zonoset::{Method, Options, Question, Shard, ThresholdCount};

use crate::cli::Shell;
use crate::shards::{SEARCHES, forge, stored};

const FILE: &str = "out/s.checkpoint.json";
/// It takes a few seconds.
const LONG: &str = "question = 'threshold-count'\ninputs = 9";
const FUNCTIONS: &str = "144130531453121108";

fn with(spec: &str) -> Shell {
    let shell = Shell::new();
    shell.write("s.toml", spec);
    shell
}

/// `run s.toml --out out` on one thread, after some commands of the shell.
fn command(shell: &Shell, before: &str) -> Command {
    let mut command = Command::new("sh");
    let line = format!("{before} exec \"$0\" run s.toml --out out --threads 1");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_zonoset")]).current_dir(shell.path(""));
    command
}

fn records(shell: &Shell) -> usize {
    let Ok(text) = fs::read_to_string(shell.path(FILE)) else { return 0 };
    let pages = serde_json::from_str::<Value>(&text).unwrap()["state"]["tasks"].take();
    pages.as_object().unwrap().values().map(|page| page.as_object().unwrap().len()).sum()
}

/// Sends the signal as soon as the checkpoint has grown.
fn interrupt(shell: &Shell, signal: &str) {
    let before = records(shell);
    let mut child = command(shell, "").stdout(Stdio::null()).spawn().unwrap();
    while records(shell) <= before {
        assert!(child.try_wait().unwrap().is_none(), "it ended before its first save");
        std::thread::sleep(Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap();
    child.wait().unwrap();
}

#[test]
#[cfg(unix)]
fn a_signal_saves_the_checkpoint_and_then_ends_the_process() {
    use std::os::unix::process::ExitStatusExt;

    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let shell = with("question = 'threshold-count'\ninputs = 10");
        let mut child = command(&shell, "").stderr(Stdio::null()).spawn().unwrap();
        while records(&shell) == 0 {
            std::thread::sleep(Duration::from_millis(20));
        }
        // Once it is stopped it cannot put the file back but by heeding the signal, which comes twice.
        let line = format!(
            "kill -STOP $0; rm {FILE}; kill -{signal} $0; kill -CONT $0; kill -{signal} $0 || true"
        );
        let mut kill = Command::new("sh");
        kill.args(["-c", &line, &child.id().to_string()]).current_dir(shell.path(""));
        kill.status().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert!(records(&shell) > 0);
    }
}

#[test]
#[cfg(unix)]
fn a_count_survives_each_signal_and_a_full_disk() {
    let shell = with(LONG);
    for signal in ["KILL", "TERM"] {
        interrupt(&shell, signal);
    }
    // A limit on the size of files fails a write as a full disk does.
    let saved = shell.read(FILE);
    let output = command(&shell, "trap '' XFSZ; ulimit -f 1;").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("s.checkpoint.json"));
    assert_eq!((shell.read(FILE), fs::read_dir(shell.path("out")).unwrap().count()), (saved, 1));
    interrupt(&shell, "INT");
    assert_eq!(shell.json("run s.toml --out out", 0)["functions"], FUNCTIONS);
    assert!(!shell.path(FILE).exists());
}

#[test]
#[cfg(unix)]
#[ignore = "slow; .ci/run runs it"]
fn one_long_refutation_resumes_in_the_middle() {
    let shell = with(include_str!("../data/long-support.toml"));
    interrupt(&shell, "KILL");
    assert!(shell.read(FILE).contains("\"nogoods #"));
    assert_eq!(shell.json("run s.toml --out out", 0), shell.json("run s.toml --out whole", 0));
    assert!(stored(&shell, "out") == stored(&shell, "whole"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_run_in_short_stretches_ends_as_a_single_run_does() {
    let steps = [
        "question = 'code'\nset = 'parity:5'\nproperty = 'sm'\nhidden = 5",
        "question = 'farthest'\nmodel = 'rbm:3,2'",
    ];
    for spec in SEARCHES.iter().chain(&steps) {
        let shell = with(spec);
        for limit in (0..).map(|round| 0.004 * (1.6_f64.powi(round) - 1.0)) {
            let line = format!("run s.toml --out out --time-limit {limit}");
            let mut command = Command::new(env!("CARGO_BIN_EXE_zonoset"));
            let output =
                command.args(line.split(' ')).current_dir(shell.path("")).output().unwrap();
            assert!(matches!(output.status.code(), Some(0 | 3)), "{spec}: {output:?}");
            if !shell.path(FILE).exists() {
                break;
            }
        }
        shell.json("run s.toml --out whole", 0);
        assert!(stored(&shell, "out") == stored(&shell, "whole"), "{spec}");
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_by_name_and_left_alone() {
    let shell = with(SEARCHES[0]);
    shell.json("run s.toml --out out --time-limit 0", 3);
    let sound = shell.read(FILE);
    forge(&shell, FILE, |state| state["question"]["inputs"] = 6.into());
    for (text, options, cause) in [
        (&shell.read(FILE)[..], "", "another spec"),
        (&sound, " --seed 1", "seed 0, not 1"),
        (&sound.replace("\"version\":1", "\"version\":2"), "", "format version 2"),
        (&sound.replace("\"seed\":0", "\"seed\":1"), "", "checksum"),
        (&sound[..sound.len() / 2], "", "damaged"),
        ("", "", "damaged"),
    ] {
        shell.write(FILE, text);
        let errors = shell.pipe("", &format!("run s.toml --out out{options}"), 2).1;
        assert!(errors.contains(FILE) && errors.contains(cause), "{errors}");
        assert_eq!(shell.read(FILE), text);
    }
    // The spec's layout is no part of it.
    shell.write(FILE, &sound);
    shell.write("s.toml", "# Again\ninputs = 7\nmethod = 'cone'\nquestion = 'threshold-count'");
    assert_eq!(shell.json("run s.toml --out out", 0)["functions"], "8378070864");
}

/// These files must never be regenerated. With no time, all that a merge knows comes from them.
#[test]
fn shards_of_format_1_still_give_their_answers() {
    for (name, text, key, value) in [
        ("count", include_str!("../data/count.shard-0-of-1.json"), "functions", "\"8378070864\""),
        ("walks", include_str!("../data/walks.shard-0-of-1.json"), "sliced", "440"),
        ("supports", include_str!("../data/supports.shard-0-of-1.json"), "attained_orbits", "19"),
    ] {
        let shell = Shell::new();
        shell.write(&format!("{name}.shard-0-of-1.json"), text);
        assert_eq!(shell.json("merge . --time-limit 0", 0)[key].to_string(), value);
    }
}

#[test]
fn a_run_spoils_no_file_that_another_has_written_meanwhile() {
    let shell = Shell::new();
    let open = |inputs, shard| {
        let question = Question::ThresholdCount(ThresholdCount::new(inputs, Method::Cone));
        Checkpoint::open(&shell.path(""), "s", question, 0, shard).unwrap()
    };
    let no_time = || Options::default().time_limit(Duration::ZERO);

    let [mut early, mut late] = [(); 2].map(|()| open(7, Shard::new(0, 1).ok()));
    late.answer(Options::default()).unwrap();
    early.answer(no_time()).unwrap();
    assert_eq!(shell.json("merge . --time-limit 0", 0)["functions"], "8378070864");

    let (mut short, mut long) = (open(3, None), open(10, None));
    short.answer(Options::default()).unwrap();
    long.answer(no_time()).unwrap();
    short.close().unwrap();
    assert!(shell.read("s.checkpoint.json").contains("\"inputs\":10"));
}
