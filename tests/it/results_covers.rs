//! The tables of covers and of slicing records that the repository ships.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::results::{claim, files, result, schema};

const COVERS: &str = include_str!("../../results/covers/README.md");
const RECORDS: &str = include_str!("../../results/slicing/README.md");

/// The cells of a page's table, without the rule under its header.
fn table(page: &str) -> Vec<Vec<&str>> {
    let rows = page.lines().filter(|line| line.starts_with("| "));
    rows.map(|row| row.trim_matches('|').split('|').map(str::trim).collect()).collect()
}

/// The text of a cell's link, and the claim of the certificate that it leads to.
fn follow<'a>(folder: &str, cell: &'a str) -> (&'a str, Value) {
    let (shown, rest) = cell[1..].split_once("](").unwrap();
    let name = format!("{folder}/{}", rest.split_once(".cert.json)").unwrap().0);
    schema().validate(&serde_json::from_str(&result(&name)).unwrap()).unwrap();
    (shown, claim(&name))
}

fn planes(name: &str) -> Vec<Vec<i64>> {
    let mut certificate: Value = serde_json::from_str(&result(name)).unwrap();
    serde_json::from_value(certificate["evidence"]["planes"].take()).unwrap()
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_table_of_covers_shows_what_its_certificates_prove() {
    let table = table(COVERS);
    let rules = table[0][1..].iter().map(|rule| rule.trim_matches('`')).collect_vec();
    assert_eq!(files("results/covers", "json").len() + 4, 8 * rules.len());
    assert_eq!(table.len(), 1 + 8);

    // The greatest minimum of a face, for each rule.
    let mut proved = std::collections::HashMap::new();
    for (n, row) in (1..).zip(&table[1..]) {
        assert_eq!(row[0], n.to_string());
        for (&rule, cell) in rules.iter().zip_eq(&row[1..]) {
            let (shown, claim) = follow("covers", cell);
            assert_eq!(
                json!([claim["dimension"], claim["slices"], claim["answer"]]),
                json!([n, rule, "yes"])
            );
            let upper = claim["planes"].as_u64().unwrap();
            if claim["minimum"] == true && claim["central"] == false {
                proved.insert(rule, upper);
            }
            let lower = proved[rule].max(proved[rule.replace("exactly", "at-least").as_str()]);
            assert_eq!(shown, [lower, upper].iter().dedup().join("–"), "{n}, {rule}");
            if n <= 5 && rule == "at-least:1" {
                assert_eq!([lower, upper], [n; 2]);
            }
        }
    }
}

#[test]
fn the_affine_five_cube_needs_seven_planes() {
    for rule in ["at-least:2", "exactly:2", "even"] {
        assert_eq!(
            claim(&format!("five-cube-{}", rule.replace(':', "-"))),
            json!({"dimension": 5, "slices": rule, "central": false, "planes": 7, "answer": "yes", "minimum": true})
        );
    }
    let block = COVERS.split("```text").nth(1).unwrap().split("```").next().unwrap();
    let shown = block.split_whitespace().map(|entry| entry.parse::<i64>().unwrap());
    assert_eq!(shown.collect_vec(), planes("five-cube-exactly-2").concat());
}

#[test]
fn the_central_five_cube_needs_eight_planes_for_two_of_those_rules() {
    let minima = [("at-least:2", 7), ("exactly:2", 8), ("even", 8)];
    for (rule, planes) in minima {
        let name = format!("five-cube-central-{}", rule.replace(':', "-"));
        assert_eq!(
            claim(&name),
            json!({"dimension": 5, "slices": rule, "central": true, "planes": planes, "answer": "yes", "minimum": true})
        );
        assert!(COVERS.contains(&format!("[{planes}](../{name}.cert.json) for `{rule}`")));
    }
    let [first, second, third] = minima.map(|(_, planes)| ["seven", "eight"][planes - 7]);
    let sentence =
        format!("must be central, these three rules take {first}, {second} and {third}.");
    assert!(include_str!("../../README.md").contains(&sentence));
}

#[test]
fn the_even_cover_of_the_seven_cube_is_part_of_a_hadamard_matrix() {
    let rows = planes("seven-cube-even");
    assert_eq!(rows.len(), 8);
    assert!(rows.iter().all(|row| row.iter().map(|a| a.abs()).eq([1, 1, 1, 1, 1, 1, 1, 0])));
    for [i, j] in (0..7).array_combinations() {
        assert_eq!(rows.iter().map(|row| row[i] * row[j]).sum::<i64>(), 0);
    }
}

#[test]
fn patersons_planes_slice_every_edge() {
    assert_eq!(
        claim("paterson"),
        json!({"dimension": 6, "slices": "at-least:1", "central": true, "planes": 5, "sliced": 192, "edges": 192})
    );
}

#[test]
fn the_table_of_records_shows_what_its_certificates_prove() {
    let table = table(RECORDS);
    // Besides these, it has a header and the 10-cube's cover.
    assert_eq!(table.len(), files("results/slicing", "json").len() + 2);
    for row in &table[1..] {
        let (shown, claim) = follow("slicing", row[4]);
        let proved = ["dimension", "planes", "edges", "sliced"].map(|key| claim[key].to_string());
        assert_eq!(proved, [row[0], row[1], row[2], shown]);
        assert_eq!(claim["slices"], "at-least:1");
        assert_eq!(row[4].ends_with("short"), shown != row[3]);
        assert!(claim["dimension"].as_u64() > Some(9) || shown == row[3]);
    }
}
