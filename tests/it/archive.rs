//! The index of `results/README.md`. To bring it up to date, run
//! `ZONOSET_WRITE_INDEX=1 cargo test --test it archive -- --ignored`.
//!
//! It checks every certificate, which takes longer than any other test. Its name makes it start first.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use crate::manual::below;
use crate::results::accepted;

const HEADING: &str = "\n## Index\n";

/// The spec that a certificate answers or, if it has none, the command that does.
fn spec(root: &Path, name: &str, claim: &Value) -> String {
    let file = name.replace("/rbm-", "-");
    // A spec of that name may belong to a certificate at the top level.
    let is_taken =
        name.starts_with("parity/") && root.join(format!("results/{file}.cert.json")).exists();
    if root.join(format!("search/{file}.toml")).exists() && !is_taken {
        return format!("[{file}.toml](../search/{file}.toml)");
    }
    let key = |key: &str| claim[key].to_string().replace('"', "");
    let central = if claim["central"] == true { " --central" } else { "" };
    let command = match name.split_once('/').unwrap_or_else(|| panic!("{name} has no spec")).0 {
        "covers" => {
            let size = if claim["minimum"] == true {
                String::new()
            } else {
                format!(" --planes {}", key("planes"))
            };
            format!("cover {} --slices {}{size}{central}", key("dimension"), key("slices"))
        }
        "divergence" => format!("farthest {} --prove", key("model")),
        "parity" => format!("fit {} parity", key("model")),
        "slicing" => format!(
            "slice search {} --planes {} --target {}",
            key("dimension"),
            key("planes"),
            key("sliced")
        ),
        "strong-modes" => format!("modes max {} --strong", key("model")),
        "tropical-dimension" => format!("dim trop:{}", key("bits")),
        folder => panic!("no command is known for {folder}"),
    };
    format!("`{command}`")
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_index_lists_every_certificate_with_what_the_checker_says() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = root.join("results");
    let name = |path: &Path| {
        path.strip_prefix(&folder).unwrap().to_str().unwrap().replace(".cert.json", "")
    };
    let by_numbers = |name: &String| {
        let parts = name.split(['/', '-']).map(|part| (part.parse::<u32>().ok(), part.to_owned()));
        (name.contains('/'), parts.collect_vec())
    };
    let names = below(&folder, "json")
        .iter()
        .filter(|path| !path.starts_with(folder.join("counts")))
        .map(|path| name(path))
        .sorted_by_key(by_numbers)
        .collect_vec();

    let theorems = names.iter().flat_map(|name| &accepted(name).relies_on).unique().collect_vec();
    let number = |theorem| 1 + theorems.iter().position(|&known| known == theorem).unwrap();
    let verified = crate::formal::verified();
    let row = |name: &String| {
        let accepted = accepted(name);
        let numbers = accepted.relies_on.iter().map(number).sorted().join(", ");
        let relies_on = if numbers.is_empty() { numbers } else { format!(", given {numbers}") };
        // Coq proves all that these certificates say, and assumes no theorem.
        let relies_on =
            if verified.contains(name) { ", and formally verified".into() } else { relies_on };
        let (statement, spec) =
            (accepted.statement.replace('|', "\\|"), spec(root, name, &accepted.claim));
        format!("| [{name}]({name}.cert.json) | {statement} | {spec} | proved{relies_on} |\n")
    };
    let page = fs::read_to_string(folder.join("README.md")).unwrap();
    let (before, index) = page.split_once(HEADING).unwrap();
    let (introduction, _) = index.split_once("|---|---|---|---|\n").unwrap();
    let rows = names.iter().map(row).join("");
    let list = theorems.iter().map(|&theorem| format!("{}. {theorem}\n", number(theorem))).join("");
    let current = format!("{before}{HEADING}{introduction}|---|---|---|---|\n{rows}\n{list}");
    if std::env::var_os("ZONOSET_WRITE_INDEX").is_some() {
        fs::write(folder.join("README.md"), &current).unwrap();
    }
    let stale = page
        .lines()
        .zip_longest(current.lines())
        .find(|pair| pair.both().is_none_or(|(a, b)| a != b));
    assert_eq!(stale, None, "run this test with ZONOSET_WRITE_INDEX=1, and then again");
}
