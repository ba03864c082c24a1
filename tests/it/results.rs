//! The files that the repository ships.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::{Data, Options, Rational, Table};
use zonoset_check::Accepted;

use crate::checker::{one_of_each_shape, weighted};

pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(!paths.is_empty());
    paths
}

pub fn schema() -> jsonschema::Validator {
    jsonschema::validator_for(
        &serde_json::from_str(include_str!("../../docs/certificate.schema.json")).unwrap(),
    )
    .unwrap()
}

pub fn result(name: &str) -> String {
    fs::read_to_string(format!("{}/results/{name}.cert.json", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each is checked once for all tests, since the largest is slow.
pub fn accepted(name: &str) -> &'static Accepted {
    static CHECKED: Mutex<BTreeMap<String, &OnceLock<Accepted>>> = Mutex::new(BTreeMap::new());
    let slot =
        *CHECKED.lock().unwrap().entry(name.into()).or_insert_with(|| Box::leak(Box::default()));
    slot.get_or_init(|| zonoset_check::verify(&result(name)).unwrap())
}

pub fn claim(name: &str) -> Value {
    accepted(name).claim.clone()
}

/// The claim about each RBM of a folder's table, and the entry that its page shows.
fn entries(folder: &str, page: &str) -> Vec<(usize, usize, Value, String)> {
    let schema = schema();
    let entry = |(n, m): (usize, usize)| {
        let name = format!("{folder}/rbm-{n}-{m}");
        schema.validate(&serde_json::from_str(&result(&name)).unwrap()).unwrap();
        let claim = claim(&name);
        assert_eq!(claim["model"], format!("rbm:{n},{m}"));
        let row = page.lines().find(|line| line.starts_with(&format!("| {n} |"))).unwrap();
        (n, m, claim, row.split('|').nth(m + 1).unwrap().trim().into())
    };
    itertools::iproduct!(1..=8, 1..=8).filter(|(n, m)| m <= n).map(entry).collect()
}

#[test]
fn every_result_is_valid_and_the_answer_to_its_spec() {
    for path in files("results", "json") {
        let (text, name) =
            (fs::read_to_string(&path).unwrap(), path.file_name().unwrap().to_str().unwrap());
        let accepted = zonoset_check::verify(&text).unwrap();
        schema().validate(&serde_json::from_str(&text).unwrap()).unwrap();

        let spec =
            path.with_file_name(format!("../search/{}", name.replace(".cert.json", ".toml")));
        let question = zonoset::io::read_spec(&fs::read(spec).unwrap()).unwrap();
        assert_eq!(json!(question.answer(&Options::default()).unwrap())["claim"], accepted.claim);
    }
}

#[test]
fn the_papers_statements_are_what_is_proved() {
    assert_eq!(
        claim("computation-40"),
        json!({"dimension": 5, "slices": "even", "central": true, "planes": 6, "answer": "no"})
    );
    assert_eq!(
        claim("proposition-39"),
        json!({"dimension": 4, "slices": "at-least:2", "central": false, "planes": 5, "answer": "no"})
    );
    for (name, n, property, answer) in [
        ("proposition-26-3", 3, "in-ltc", "no"),
        ("proposition-26-5", 5, "in-ltc", "no"),
        ("example-31", 3, "ltc", "no"),
        ("example-32", 4, "ltc", "yes"),
        ("example-33", 5, "ltc", "no"),
        ("corollary-41", 6, "sm", "no"),
    ] {
        let even = (0..1_u32 << n).filter(|x| x.count_ones() % 2 == 0);
        let set = even.map(|x| format!("{x:0n$b}")).collect_vec();
        let stated = json!({"set": set, "property": property, "hidden": n - 1, "answer": answer});
        assert_eq!(claim(name), stated);
    }
    assert_eq!(claim("example-34")["answer"], "no");
}

#[test]
fn the_open_questions_have_the_answers_shown() {
    assert_eq!(
        claim("strong-modes-8-7"),
        json!({"model": "rbm:8,7", "strong": true, "lower": 128, "upper": 128})
    );
    assert_eq!(
        claim("largest-code-5-4"),
        json!({"bits": 5, "hidden": 4, "lower": 13, "upper": 13})
    );
    let faces = claim("faces-3-2");
    let counts = faces["f_vector"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap());
    assert_eq!((counts.sum(), &faces["orbits"]), (119_979_u64, &json!(472)));

    let (three, four) = (claim("supports-4-3"), claim("supports-4-4"));
    let counts = ["orbits", "attained_orbits", "attained_sets"];
    assert_eq!(counts.map(|key| &three[key]), [401, 378, 62_919]);
    assert_eq!(counts.map(|key| &four[key]), [401, 401, 65_535]);
    assert_eq!(
        claim("not-universal-4-3"),
        json!({"model": "rbm:4,3", "set": three["missing"][0], "answer": "no"})
    );
    let page = include_str!("../../results/README.md").split("One set of each orbit").nth(1);
    let rows = page.unwrap().split("\n\n").next().unwrap();
    let state = |digit: char| format!("{:04b}", digit.to_digit(16).unwrap());
    let shown = rows.split('`').skip(1).step_by(2).map(|set| set.chars().map(state).collect_vec());
    assert_eq!(json!(shown.collect_vec()), three["missing"]);
}

/// The first two are published in `tejaswigowda/tlf-enum`.
#[test]
fn the_stored_count_for_ten_inputs_is_the_published_one_and_the_one_shown() {
    let stored = include_str!("../../results/counts/threshold-10.answer.json");
    let stored: Value = serde_json::from_str(stored).unwrap();
    assert_eq!(stored["functions"], "4728660917276019846718");
    assert_eq!(stored["np_classes"], 1_435_237_331_612_u64);
    for key in ["functions", "np_classes", "self_dual_classes"] {
        let cell = format!("| {} |", stored[key].to_string().trim_matches('"'));
        assert!(include_str!("../../results/counts/README.md").contains(&cell), "{key}");
    }
}

#[test]
fn the_stored_count_for_rank_ten_is_the_one_shown() {
    let stored = include_str!("../../results/counts/resonance-10.answer.json");
    let stored: Value = serde_json::from_str(stored).unwrap();
    assert_eq!(stored["asked"]["planes"], "resonance:10");
    let chambers = stored["chambers"].as_str().unwrap();
    assert!(include_str!("../../results/counts/README.md").contains(&format!("| {chambers} |")));
    assert!(include_str!("../../README.md").replace(',', "").contains(chambers));
}

#[test]
fn every_spec_is_a_valid_question() {
    for path in [files("search", "toml"), files("search/restricted", "toml")].concat() {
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
        include_str!("../../docs/certificates-of-models.md"),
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
    assert_eq!(files("results/parity", "json").len(), 36);
    for (n, m, claim, shown) in entries("parity", include_str!("../../results/parity/README.md")) {
        assert_eq!(claim["table"], json!(Data::from(&Table::parity(n).unwrap())));
        let shown: Rational = shown.parse().unwrap();
        let proved: Rational = claim["bounds"][1].as_str().unwrap().parse().unwrap();
        assert!(proved <= shown && shown.to_f64() < proved.to_f64() + 1.1e-6, "{n},{m}");
    }
}

/// The strict local maxima of maxₕ E(x,h), for the RBM whose parameters are 2ᴱ.
fn peaks(rbm: &Value) -> usize {
    let exponent = |power: &Value| {
        let power = power.as_str().unwrap().parse::<Rational>().unwrap().to_f64();
        let exponent = power.log2().round() as i32;
        assert_eq!(power, 2_f64.powi(exponent));
        exponent
    };
    let exponents = |list: &Value| list.as_array().unwrap().iter().map(exponent).collect_vec();
    let (b, c) = (exponents(&rbm["visible_bias"]), exponents(&rbm["hidden_bias"]));
    let weights = rbm["weights"].as_array().unwrap().iter().map(exponents).collect_vec();
    let height = |x: usize| {
        let dot = |row: &[i32]| (0..b.len()).map(|i| row[i] * (x >> i & 1) as i32).sum::<i32>();
        dot(&b) + weights.iter().zip(&c).map(|(row, c)| 0.max(dot(row) + c)).sum::<i32>()
    };
    (0..1 << b.len()).filter(|&x| (0..b.len()).all(|i| height(x) > height(x ^ 1 << i))).count()
}

#[test]
fn the_table_of_strong_modes_shows_what_its_certificates_prove() {
    let page = include_str!("../../results/strong-modes/README.md");
    for (n, m, claim, shown) in entries("strong-modes", page) {
        assert_eq!(claim["strong"], true);
        assert_eq!(shown, [&claim["lower"], &claim["upper"]].into_iter().dedup().join("–"));
        // The page's proof multiplies these.
        let certificate: Value =
            serde_json::from_str(&result(&format!("strong-modes/rbm-{n}-{m}"))).unwrap();
        assert_eq!(peaks(&certificate["evidence"]["point"]["rbm"]), claim["lower"], "{n},{m}");
    }
}

#[test]
fn the_open_cases_of_strong_modes_show_what_their_certificates_prove() {
    let page = include_str!("../../results/strong-modes/README.md");
    let beyond_the_table = [(10, 9), (12, 11), (16, 15)];
    assert_eq!(files("results/strong-modes", "json").len(), 36 + beyond_the_table.len());
    for (n, m) in [(6, 5), (7, 6)].into_iter().chain(beyond_the_table) {
        let claim = claim(&format!("strong-modes/rbm-{n}-{m}"));
        assert_eq!(claim["model"], format!("rbm:{n},{m}"));
        assert_eq!(claim["strong"], true);
        let row = format!("(rbm-{n}-{m}.cert.json) | {}–{} |", claim["lower"], claim["upper"]);
        assert!(page.contains(&row), "{row}");
    }
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_tropical_rbm_has_the_expected_dimension_up_to_14_bits() {
    assert_eq!(files("results/tropical-dimension", "json").len(), 14);
    for bits in 1..=14 {
        assert_eq!(claim(&format!("tropical-dimension/trop-{bits}")), json!({"bits": bits}));
    }
}

#[test]
fn the_table_of_universal_sizes_shows_what_its_certificates_prove() {
    let page = include_str!("../../results/universal/README.md");
    let rows = page.lines().filter(|line| line.contains(".cert.json) |")).collect_vec();
    // The table adds four bits, and leaves out the second energy of seven.
    assert_eq!(rows.len(), files("results/universal", "json").len());
    for row in rows {
        let cells = row.split('|').map(str::trim).collect_vec();
        let name = cells[5].split_once('(').unwrap().1.trim_end_matches(".cert.json)");
        let claim = claim(&format!("universal/{name}"));
        assert_eq!([&claim["bits"], &claim["hidden"]].map(Value::to_string), [cells[1], cells[3]]);
    }
}

#[test]
fn the_energy_shown_for_four_bits_is_constant() {
    for x in 0..16 {
        let [a, b, c, d] = [3, 2, 1, 0].map(|shift| x >> shift & 1);
        let fields: [i32; 4] = [
            4 * a - 7 * b - 3 * d + 4,
            2 * a + b + 7 * d - 5,
            -3 * a - 6 * b - 5 * c + 3 * d + 4,
            -3 * a - 6 * b + 5 * c + 3 * d - 1,
        ];
        assert!(!fields.contains(&0));
        assert_eq!(fields.iter().fold(-a + 8 * b - 4 * d, |sum, field| sum + field.max(&0)), 8);
    }
}
