use std::io::Write;
use std::process::Command;

use itertools::Itertools;
use malachite::rational::Rational as Q;
use serde_json::{Value, json};

use crate::cli::Shell;
use crate::points::{Draw, exact, exacts, float};
use crate::support::ask;

#[test]
fn the_papers_polytopes() {
    for (strong, vertices, volume) in [(false, 19, "1/56"), (true, 8, "1/256")] {
        let found = ask(json!({"question": "polytope", "set": "parity:3", "strong": strong}));
        assert_eq!(
            (found["vertices"].as_array().unwrap().len(), &found["volume"]),
            (vertices, &json!(volume))
        );
    }
    assert_eq!(union(3, 4, true)["volume"], "1/128");
}

fn union(bits: usize, modes: usize, strong: bool) -> Value {
    ask(json!({"question": "mode-volume", "bits": bits, "modes": modes, "strong": strong}))
}

#[test]
fn proposition_15_fails_for_two_bits_alone() {
    assert_eq!(
        [&union(2, 2, true)["volume"], &union(2, 2, true)["proposition_15"]],
        ["2/9", "1/4"]
    );
    for (n, modes) in (3..=4).flat_map(|n| (2..=1 << (n - 1)).map(move |modes| (n, modes))) {
        let found = union(n, modes, true);
        assert!(exact(&found["volume"]) >= exact(&found["proposition_15"]));
    }
}

#[test]
fn unions_agree_with_sampling() {
    let (draw, samples) = (&mut Draw::new(1), 100_000);
    let mut exponential = || -((draw.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)).ln();
    let tables = (0..samples).map(|_| [(); 8].map(|()| exponential())).collect_vec();
    for (strong, least) in itertools::iproduct!([false, true], 1..=4) {
        let is_mode = |p: &[f64; 8], x: usize| {
            let around = [1, 2, 4].map(|step| p[x ^ step]);
            p[x] > if strong { around.iter().sum() } else { around.into_iter().fold(0.0, f64::max) }
        };
        let hits =
            tables.iter().filter(|p| (0..8).filter(|&x| is_mode(p, x)).count() >= least).count();
        let volume = float(&exact(&union(3, least, strong)["volume"]));
        let error = (volume * (1.0 - volume) / f64::from(samples)).sqrt();
        assert!(
            (hits as f64 / f64::from(samples) - volume).abs() <= 4.0 * error,
            "{strong} {least}"
        );
    }
}

/// The rows that lrs prints for this input, and all its output.
fn lrs(input: &str) -> (Vec<Vec<Q>>, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let output = Command::new("lrs").arg(file.path()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    // After an overflow it begins again in wider arithmetic.
    let block = text.rsplit("\nbegin").next().unwrap().split("\nend").next().unwrap();
    let row = |line: &str| {
        line.split_whitespace().map(|entry| entry.parse().ok()).collect::<Option<Vec<Q>>>()
    };
    (block.lines().filter_map(row).filter(|row| !row.is_empty()).collect(), text)
}

#[test]
fn lrs_reads_the_exports_and_agrees() {
    if Command::new("lrs").arg("/dev/null").output().is_err() {
        assert!(std::env::var_os("ZONOSET_REQUIRE_LRS").is_none(), "lrs is not installed");
        // The harness captures `eprintln!`, and this must be seen.
        let note = b"skipped: the comparison of polytopes with lrs, which is not installed (Debian: lrslib)\n";
        return std::io::stderr().write_all(note).unwrap();
    }
    let shell = Shell::new();
    let sets = ["{0}", "parity:2", "parity:3", "{000,111}", "{000,011}", "{010}", "{0000,0011}"];
    for (set, strong) in
        itertools::iproduct!(sets, ["", " --strong"]).chain([("parity:4", " --strong")])
    {
        let found = shell.json(&format!("polytope {set}{strong} --ine p.ine --ext p.ext"), 0);
        let vertices =
            found["vertices"].as_array().unwrap().iter().map(exacts).sorted().collect_vec();
        let theirs = lrs(&shell.read("p.ine")).0.into_iter().map(|row| row[1..].to_vec());
        assert_eq!(theirs.sorted().collect_vec(), vertices, "{set}{strong}");

        // It measures the projection along one axis, where the simplex has the volume 1/(2ⁿ − 1)!.
        let (rows, text) = lrs(&(shell.read("p.ext") + "volume\n"));
        let volume = text.split_once("*Volume=").unwrap().1.split_whitespace().next().unwrap();
        let share = (1..vertices[0].len())
            .fold(volume.parse::<Q>().unwrap(), |volume, k| volume * Q::from(k));
        assert_eq!(share, exact(&found["volume"]), "{set}{strong}");
        let facets = rows.iter().unique().count() - 1;
        assert_eq!(facets, found["inequalities"].as_array().unwrap().len(), "{set}{strong}");
    }
}
