//! The files that the repository ships.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zonoset::{Data, Options, Rational, Table};

use crate::checker::{one_of_each_shape, weighted};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(!paths.is_empty());
    paths
}

fn schema() -> jsonschema::Validator {
    jsonschema::validator_for(
        &serde_json::from_str(include_str!("../../docs/certificate.schema.json")).unwrap(),
    )
    .unwrap()
}

#[test]
fn every_result_is_valid_indexed_and_the_answer_to_its_spec() {
    for path in files("results", "json") {
        let (text, name) =
            (fs::read_to_string(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        let accepted = zonoset_check::verify(&text).unwrap();
        schema().validate(&serde_json::from_str(&text).unwrap()).unwrap();
        assert!(include_str!("../../results/README.md").contains(name));

        let spec =
            path.with_file_name(format!("../search/{}", name.replace(".cert.json", ".toml")));
        let question = zonoset::io::read_spec(&fs::read(spec).unwrap()).unwrap();
        assert_eq!(json!(question.answer(&Options::default()).unwrap())["claim"], accepted.claim);
    }
}

#[test]
fn the_papers_two_statements_are_what_is_proved() {
    let claim = |text| zonoset_check::verify(text).unwrap().claim;
    assert_eq!(
        claim(include_str!("../../results/computation-40.cert.json")),
        json!({"dimension": 5, "slices": "even", "central": true, "planes": 6, "answer": "no"})
    );
    assert_eq!(
        claim(include_str!("../../results/proposition-39.cert.json")),
        json!({"dimension": 4, "slices": "at-least:2", "central": false, "planes": 5, "answer": "no"})
    );
}

#[test]
fn every_spec_is_a_valid_question() {
    for path in files("search", "toml") {
        zonoset::io::read_spec(&fs::read(path).unwrap()).unwrap().validate().unwrap();
    }
}

#[test]
fn the_schema_fits_every_shape_and_no_gutted_one() {
    let schema = schema();
    for certificate in one_of_each_shape().into_iter().chain([weighted()]) {
        schema.validate(&certificate).unwrap();
        for part in ["claim", "evidence"].into_iter().filter(|part| certificate[part] != json!({}))
        {
            let mut gutted = certificate.clone();
            gutted[part] = json!({});
            assert!(!schema.is_valid(&gutted), "{gutted}");
        }
    }
}

#[test]
fn the_examples_in_the_format_specification_are_valid() {
    let pages = [
        include_str!("../../docs/certificates.md"),
        include_str!("../../docs/certificates-of-sets.md"),
    ];
    let blocks = pages.iter().flat_map(|page| page.split("```json").skip(1));
    let check = |block: &str| {
        let text = block.split("```").next().unwrap();
        zonoset_check::verify(text).unwrap();
        schema().validate(&serde_json::from_str::<Value>(text).unwrap()).unwrap();
    };
    assert!(blocks.map(check).count() > 0);
}

#[test]
fn the_parity_table_shows_what_its_certificates_prove() {
    let (page, schema) = (include_str!("../../results/parity/README.md"), schema());
    assert_eq!(files("results/parity", "json").len(), 36);
    for (n, m) in itertools::iproduct!(1..=8, 1..=8).filter(|(n, m)| m <= n) {
        let path = format!("{}/results/parity/rbm-{n}-{m}.cert.json", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(path).unwrap();
        schema.validate(&serde_json::from_str(&text).unwrap()).unwrap();
        let claim = zonoset_check::verify(&text).unwrap().claim;
        assert_eq!(claim["model"], format!("rbm:{n},{m}"));
        assert_eq!(claim["table"], json!(Data::from(&Table::parity(n).unwrap())));

        let row = page.lines().find(|line| line.starts_with(&format!("| {n} |"))).unwrap();
        let shown: Rational = row.split('|').nth(m + 1).unwrap().trim().parse().unwrap();
        let proved: Rational = claim["bounds"][1].as_str().unwrap().parse().unwrap();
        assert!(proved <= shown && shown.to_f64() < proved.to_f64() + 1.1e-6, "{n},{m}");
    }
}
