//! `reproduce` and its report.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::cli::Shell;
use crate::results::result;

fn entry<'a>(found: &'a Value, list: &str, id: &str) -> &'a Value {
    found[list].as_array().unwrap().iter().find(|entry| entry["id"] == id).unwrap()
}

fn ids(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|entry| entry["id"].as_str().unwrap()).collect()
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn both_papers_are_reproduced_with_a_report() {
    let shell = Shell::new();
    let found = shell.json("reproduce --report page.html", 0);
    assert_eq!(json!([found["agree"], found["complete"]]), json!([true, true]));
    assert_eq!(ids(&found["problems"]).len(), 20);
    assert!([ids(&found["claims"]), ids(&found["problems"])].concat().iter().all_unique());

    let statements = ["definition", "problem", "theorem", "proposition", "lemma", "corollary"];
    let kinds = [&statements[..], &["example", "remark", "computation", "observation"]].concat();
    for (paper, last) in [("mm14", 46), ("m18", 16)] {
        for number in 1..=last {
            let is_it = |id: &str| {
                let mut words = id.split(['/', '-']);
                words.next() == Some(paper)
                    && words.next().is_some_and(|kind| kinds.contains(&kind))
                    && words.next() == Some(&number.to_string())
            };
            assert!(ids(&found["claims"]).into_iter().any(is_it), "{paper} {number}");
        }
    }

    for (id, verdict, status, computed) in [
        ("mm14/computation-40", "confirmed", "proved", "no"),
        ("mm14/five-cube-cuts", "confirmed", "proved", "47285"),
        ("mm14/example-11-volume", "confirmed", "exhaustive", "1/56"),
        ("mm14/five-cube-twice", "improved", "proved", "7"),
        ("mm14/parity-divergence", "improved", "proved", "at most 0.2501"),
        ("mm14/rbm-dimension", "corrected", "exhaustive", "(4,2), with 14 for 15; (5,4), with 29"),
        ("mm14/proposition-15", "corrected", "exhaustive", "2/9"),
        ("mm14/orthant-parity", "corrected", "exhaustive", "9 and 7"),
        ("mm14/theorem-46-one-unit", "corrected", "exhaustive", "(4,1)"),
        ("mm14/remark-24", "not-computable", "unknown", "decompositions"),
        ("m18/theorem-9", "corrected", "cited", "(3,2), where k = 3"),
        ("m18/theorem-16", "instances-checked", "numerical", "random points"),
        ("m18/corollary-7", "instances-checked", "exhaustive", "cases"),
        ("m18/universal-4", "improved", "proved", "4"),
    ] {
        let claim = entry(&found, "claims", id);
        assert_eq!([&claim["verdict"], &claim["status"]], [verdict, status], "{id}");
        assert!(claim["computed"].as_str().unwrap().contains(computed), "{claim}");
    }
    for claim in found["claims"].as_array().unwrap() {
        assert!(claim["verdict"] != "instances-checked" || claim["status"] != "proved", "{claim}");
        let is_random = claim["computed"].as_str().unwrap().contains("random");
        assert!(!is_random || claim["status"] == "numerical", "{claim}");
    }
    for (id, part) in [
        (
            "mm14/open-1",
            "central hyperplanes that slice every edge of the 5-cube exactly 2 times is 8.",
        ),
        ("mm14/open-2", "RBM(3,2) has 119979 non-empty supports, in 472 orbits"),
        ("m18/open-1", "misses 23 orbits"),
        ("m18/open-10", "RBM(4,1) it is from 1.1699245 to 1.1699255 bits"),
    ] {
        let known = entry(&found, "problems", id)["known"].as_str().unwrap();
        assert!(known.contains(part), "{known}");
    }

    let page = shell.read("page.html");
    let opening = page.split("<body>").nth(1).unwrap().split("id=\"problems\"").next().unwrap();
    for id in ["mm14/open-4", "m18/universal-4", "mm14/proposition-15"] {
        assert!(opening.contains(&format!("href=\"#{id}\"")), "{id}");
    }
    assert!(!opening.contains("not-computable"));
    assert_eq!(page.matches("<img src=\"data:image/svg+xml;base64,").count(), 8);
    let targets = ["href=\"", "src=\""].into_iter().flat_map(|key| page.split(key).skip(1));
    for target in targets.map(|rest| rest.split('"').next().unwrap()) {
        let inside =
            target.strip_prefix('#').is_some_and(|id| page.contains(&format!("id=\"{id}\"")));
        assert!(inside || target.starts_with("data:"), "{target}");
    }
}

#[test]
fn the_report_holds_its_certificates_and_keeps_text_as_text() {
    let shell = Shell::new();
    shell.write("table.csv", "1,5,5,1");
    let line = "reproduce mm14/open-4 mm14/proposition-39 --report r.html --table table.csv";
    shell.pipe("", &format!("{line} --title </title><script>&\"x"), 0);
    let page = shell.read("r.html");
    assert!(
        page.contains("<h1>&lt;/title&gt;&lt;script&gt;&amp;&quot;x</h1>")
            && !page.contains("<script")
    );
    assert!(page.contains("Table 1 has modes at 01 and 10"));
    let encoded = page.split("data:application/json;base64,").skip(1);
    let decode = |rest: &str| BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap();
    let texts = encoded.map(|rest| String::from_utf8(decode(rest)).unwrap()).collect_vec();
    assert_eq!(texts.len(), 2);
    assert_eq!(zonoset_check::verify(&texts[0]).unwrap().claim["planes"], 5);
    assert_eq!(texts[1], result("strong-modes-8-7"));

    assert!(
        shell
            .pipe("", "reproduce m18/open-8 --report table.csv --table table.csv", 2)
            .1
            .contains("overwrite")
    );
    assert!(
        shell.pipe("", "reproduce --report r.html --table parity:3", 2).1.contains("3 bits, not 2")
    );
    assert_eq!(shell.read("r.html"), page);
}

#[test]
fn ids_select_whole_words() {
    let shell = Shell::new();
    let chosen = |given: &str| shell.json(&format!("reproduce {given}"), 0);
    assert_eq!(ids(&chosen("m18/theorem-1")["claims"]), ["m18/theorem-1"]);
    assert_eq!(ids(&chosen("MM14/example-11")["claims"]).len(), 4);
    assert_eq!(ids(&chosen("m18/open-2")["claims"]), ["m18/universal-4"]);
    assert!(shell.pipe("", "reproduce computation-40", 2).1.contains("mm14/computation-40"));
    assert!(shell.pipe("", "reproduce mm14/computation-4", 2).1.contains("not in the ledger"));
}

#[test]
fn a_bad_stored_certificate_turns_its_entries_red() {
    let shell = Shell::new();
    fs::create_dir(shell.path("results")).unwrap();
    let line = "reproduce mm14/theorem-43-ratio mm14/open-4 mm14/example-31 --results results";
    assert!(shell.pipe("", line, 2).1.contains("strong-modes-8-7.cert.json"));

    let good = result("strong-modes-8-7");
    shell.write("results/strong-modes-8-7.cert.json", &good);
    assert_eq!(shell.json(line, 0)["agree"], true);
    for (text, cause) in [
        (good.replace("rbm:8,7", "rbm:8,6"), "rejected"),
        (result("strong-modes/rbm-8-6"), "another claim"),
        (result("paterson"), "another claim"),
    ] {
        shell.write("results/strong-modes-8-7.cert.json", &text);
        let found = shell.json(line, 1);
        let claim = entry(&found, "claims", "mm14/theorem-43-ratio");
        assert_eq!([&claim["verdict"], &claim["status"]], ["failed", "unknown"]);
        assert!(claim["computed"].as_str().unwrap().contains(cause), "{claim}");
        assert!(found["problems"][0]["faults"][0].as_str().unwrap().contains(cause));
        assert!(!found["problems"][0]["known"].as_str().unwrap().contains("128"));
        assert_eq!(entry(&found, "claims", "mm14/example-31")["verdict"], "confirmed");
    }
    let (text, _) = shell.pipe("", &format!("{line} --report r.html"), 1);
    assert!(text.contains("mm14/open-4: UNVERIFIED") && text.contains("DIFFERS"));
    assert!(!shell.read("r.html").contains("Problems settled"));
    assert!(shell.read("r.html").contains("class=\"differs\" id=\"mm14/theorem-43-ratio\""));
}

#[test]
fn a_full_run_makes_the_certificates_afresh() {
    let found = Shell::new().json("reproduce m18/universal-4 mm14/paterson --full", 0);
    assert_eq!(entry(&found, "claims", "m18/universal-4")["computed"], "4");
    assert_eq!(entry(&found, "claims", "mm14/paterson")["verdict"], "confirmed");
}

#[test]
fn running_out_of_time_is_no_verdict() {
    let found = Shell::new().json("reproduce mm14/computation-40 mm14/paterson --time-limit 0", 3);
    for claim in found["claims"].as_array().unwrap() {
        assert_eq!([&claim["verdict"], &claim["status"]], ["undecided", "unknown"]);
    }
}
