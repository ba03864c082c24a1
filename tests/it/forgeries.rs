//! Mutants of true certificates. None that states a false claim may be accepted.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::checker::one_of_each_shape;
use crate::mutation::{Random, mutate};
use crate::results::files;
use crate::truth::{contradictions, is_confirmed};

/// Those that take a tenth of a second or more to check.
const SLOW: [&str; 17] = [
    "restricted/",
    "misses-mix-4-3",
    "divergence/rbm-4-1",
    "trop-11",
    "trop-12",
    "trop-13",
    "trop-14",
    "rbm-16-15",
    "strong-modes/rbm-6-5",
    "faces-3-2",
    "five-cube",
    "covers/5-",
    "6-exactly-1",
    "6-at-least-3",
    "largest-code",
    "supports-4-3",
    "rbm-12-11",
];

struct Original {
    name: String,
    kind: String,
    claim: Value,
    evidence: String,
}

#[derive(Debug, Default)]
struct Tally {
    tried: usize,
    known_false: usize,
    same_claim: usize,
    other_true_claim: usize,
}

fn original(name: String, certificate: &Value) -> Original {
    let (kind, claim) =
        (certificate["kind"].as_str().unwrap().into(), certificate["claim"].clone());
    Original { name, kind, claim, evidence: certificate["evidence"].to_string() }
}

fn stored() -> Vec<Original> {
    let folders = ["results".to_owned()].into_iter().chain(
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/results"))
            .unwrap()
            .map(|entry| entry.unwrap())
            .filter(|entry| entry.path().is_dir() && entry.file_name() != "counts")
            .map(|entry| format!("results/{}", entry.file_name().display())),
    );
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap().display().to_string();
        original(name, &serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap())
    };
    folders.flat_map(|folder| files(&folder, "json")).sorted().map(read).collect()
}

/// One of each shape of evidence, since the stored ones lack some.
fn fresh() -> Vec<Original> {
    one_of_each_shape()
        .iter()
        .enumerate()
        .map(|(at, one)| original(format!("shape {at}"), one))
        .collect()
}

/// A third each: a claim that is known to be false, a mutated claim, and the claim as it was. The
/// evidence is mutated up to three times, and now and then is that of another certificate.
fn mutant(
    own: &Original,
    kin: &[&Original],
    false_claims: &[String],
    random: &mut Random,
) -> (String, String) {
    let mut claim = own.claim.to_string();
    let mut changes = random.random_range(0..4);
    match (random.random_range(0..3), false_claims.choose(random)) {
        (0, Some(false_claim)) => claim.clone_from(false_claim),
        (0 | 1, _) => {
            claim = mutate(&claim, random);
            changes /= 2;
        }
        _ => changes = changes.max(1),
    }
    let source = if random.random_ratio(1, 10) { kin.choose(random).unwrap_or(&own) } else { &own };
    let mut evidence = source.evidence.clone();
    for _ in 0..changes {
        // A change can break the syntax, as a leading zero does.
        if serde_json::from_str::<serde::de::IgnoredAny>(&evidence).is_ok() {
            evidence = mutate(&evidence, random);
        }
    }
    (claim, evidence)
}

/// Tries so many distinct mutants, unless they are too few or the time ends first.
fn attack(own: &Original, all: &[Original], count: usize, time: Duration) -> Tally {
    let (kind, started) = (&own.kind, Instant::now());
    let kin = all.iter().filter(|other| other.kind == *kind && !is_slow(other)).collect_vec();
    let random = &mut Random::seed_from_u64(crc32fast::hash(own.name.as_bytes()).into());
    let false_claims = contradictions(kind, &own.claim).iter().map(Value::to_string).collect_vec();
    let mut tally = Tally::default();
    let text = |claim: &str, evidence: &str| {
        format!(
            r#"{{"format":"zonoset-certificate","version":1,"kind":"{kind}","claim":{claim},"evidence":{evidence}}}"#
        )
    };
    let mut seen =
        BTreeSet::from([crc32fast::hash(text(&own.claim.to_string(), &own.evidence).as_bytes())]);
    let mut confirmed = BTreeSet::new();
    for _ in (0..20 * count).take_while(|_| started.elapsed() < time) {
        let (claim, evidence) = mutant(own, &kin, &false_claims, random);
        let text = text(&claim, &evidence);
        if !seen.insert(crc32fast::hash(text.as_bytes())) {
            continue;
        }
        let is_false = false_claims.contains(&claim);
        (tally.tried, tally.known_false) =
            (tally.tried + 1, tally.known_false + usize::from(is_false));
        let verdict = std::panic::catch_unwind(|| zonoset_check::verify(&text));
        match verdict.unwrap_or_else(|_| panic!("the checker panicked on {text}")) {
            Ok(_) if is_false => panic!("{}: a false claim was accepted: {text}", own.name),
            Ok(accepted) if accepted.claim == own.claim => tally.same_claim += 1,
            Ok(accepted) => {
                let evidence = || serde_json::from_str(&evidence).unwrap();
                let holds = !confirmed.insert(claim)
                    || is_confirmed(kind, &own.claim, &accepted.claim, &evidence());
                assert!(holds, "{}: an accepted claim may be false: {text}", own.name);
                tally.other_true_claim += 1;
            }
            Err(_) => {}
        }
        if tally.tried == count {
            break;
        }
    }
    tally
}

fn is_slow(original: &Original) -> bool {
    SLOW.iter().any(|part| original.name.contains(part))
}

fn attack_quick(all: &[Original], count: usize) {
    let quick = all.iter().filter(|own| !is_slow(own));
    let tallies = quick.map(|own| attack(own, all, count, Duration::MAX)).collect_vec();
    // Each of the three verdicts occurs, so the mutants do reach the rules.
    assert!(tallies.iter().all(|tally| tally.tried > count / 2));
    assert!(tallies.iter().any(|tally| tally.known_false > 0 && tally.same_claim > 0));
    assert!(tallies.iter().any(|tally| tally.other_true_claim > 0));
}

#[test]
fn no_mutant_of_a_stored_certificate_proves_a_false_claim() {
    attack_quick(&stored(), 60);
}

#[test]
fn no_mutant_of_any_shape_proves_a_false_claim() {
    attack_quick(&fresh(), 200);
}

/// `docs/limits.md` tells how to run this.
#[test]
#[ignore = "takes about half an hour"]
fn the_whole_campaign() {
    let setting = |name, default: &str| std::env::var(name).unwrap_or(default.into());
    let count = setting("ZONOSET_MUTANTS", "2000").parse().unwrap();
    let time = Duration::from_secs(setting("ZONOSET_SECONDS", "30").parse().unwrap());
    let (all, only) =
        (stored().into_iter().chain(fresh()).collect_vec(), setting("ZONOSET_ONLY", ""));
    let chosen = all.iter().filter(|own| only.split(',').any(|part| own.name.contains(part)));
    let failed = chosen.sorted_by_key(|own| is_slow(own)).filter(|own| {
        let tally = std::panic::catch_unwind(|| attack(own, &all, count, time));
        tally.map(|tally| println!("{}: {tally:?}", own.name)).is_err()
    });
    assert_eq!(failed.map(|own| &own.name).collect_vec(), Vec::<&String>::new());
}

#[test]
fn the_judge_of_accepted_claims_confirms_no_contradiction() {
    for Original { name, kind, claim, evidence } in fresh() {
        let evidence: Value = serde_json::from_str(&evidence).unwrap();
        assert!(is_confirmed(&kind, &claim, &claim, &evidence), "{name}: {claim}");
        // A yes that was a no has no witness to evaluate.
        let judged = |other: &Value| {
            kind != "cover" || other["answer"] == "no" || evidence["planes"].is_array()
        };
        for other in contradictions(&kind, &claim).into_iter().filter(judged) {
            assert!(!is_confirmed(&kind, &claim, &other, &evidence), "{name}: {other}");
        }
    }
}
