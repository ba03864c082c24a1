//! `formalize`, and what Coq makes of its files. `make -C formal check` proves the headline results.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};
use std::sync::LazyLock;

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::{Options, formalize};

use crate::cli::Shell;
use crate::manual::below;
use crate::support::certificate;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn text(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&text(&format!("results/{name}.cert.json"))).unwrap()
}

fn released(name: &str) -> Value {
    serde_json::from_str(&text(&format!("tests/release/certificates/{name}.cert.json"))).unwrap()
}

fn translated(certificate: &Value) -> zonoset::Result<zonoset::Formalized> {
    formalize(&certificate.to_string(), &Options::default())
}

fn with(mut certificate: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *certificate.pointer_mut(pointer).expect(pointer) = value.into();
    certificate
}

/// The certificates of `results/` that `make check` proves.
pub fn verified() -> Vec<String> {
    let makefile = text("formal/Makefile");
    let list = makefile.split("CERTIFICATES =").nth(1).unwrap().split("\n\n").next().unwrap();
    list.split_whitespace().filter(|&word| word != "\\").map(str::to_owned).collect()
}

/// Certificates of each sort that is supported, with their theorems.
fn samples() -> Vec<(Value, &'static str)> {
    let parity = json!([1, 0, 0, 1, 0, 1, 1, 0]);
    let member =
        |model| certificate(json!({"question": "member", "model": model, "table": parity}));
    vec![
        (released("membership-5"), "RBM 2 1 (listed 2 [1; 2; 3; 5]%Q)"),
        // The next five have pieces or obstructions that the translator replaces.
        (released("rank-2"), "(Mix 3 4 (listed 3 [1; 0; 0; 1; 0; 1; 1; 0]%Q)) /\\\n  (~ Mix 3 3 ("),
        (with(released("membership-10"), "/claim/model", "mix:5,4"), "Mix 5 4 (listed 5 [1; 1; "),
        (member("mix:3,3"), "~ Mix 3 3 (listed 3 ["),
        (released("membership"), "~ RBM 2 0 (listed 2 [1; 1; 0; 2]%Q)"),
        (released("separation"), "(RBM 4 2 (listed 4 ["),
        (released("member-2"), "Mix 3 3 (listed 3 [1/6; 0; 0; 1/3; 0; 1/2; 0; 0]%Q)"),
        (released("member-3"), "RBM 3 2 (listed 3 [5/29; 1/29; "),
        (released("membership-2"), "~ Mix 4 7 (listed 4 [9; 1; 1; 9; "),
        (released("membership-9"), "RBM 4 4 (listed 4 [24; 38; "),
        (released("membership-13"), "~ RBM 4 3 (listed 4 [1; 1; 1; 0; "),
        (released("modes"), "let p := (listed 3 [5; 1; 2; 7; 3; 1; 1; 9]%Q) in"),
        (released("most-modes-2"), "(exists p, Mix 3 2 p /\\ as_many_as 2 (strong_mode 3 p)) /\\"),
        (
            released("code"),
            "exists p, RBM 3 1 p /\\ forall x, strong_mode 3 p x <-> In x [[0; 0; 0]; ",
        ),
        // This one has no nogoods of its own.
        (
            released("support-4"),
            "(~ exists p, RBM 3 2 p /\\ has_support 3 p [[0; 0; 0]; [0; 1; 1]; ",
        ),
        (released("universal"), "universal 2 1 /\\ forall f, tropical 2 1 f"),
        (released("cover-3"), "~ coverable 4 central evenly 5"),
        (
            stored("covers/4-exactly-1"),
            "(coverable 4 any_plane (exactly 1) 4) /\\\n  (~ coverable 4",
        ),
        (
            with(stored("proposition-39"), "/claim/dimension", 6),
            "~ coverable 6 any_plane (at_least 2) 5",
        ),
        (stored("paterson"), "coverable 6 central (at_least 1) 5"),
    ]
}

#[test]
fn the_theorem_states_the_claim() {
    for (certificate, start) in samples() {
        let found = translated(&certificate).unwrap();
        assert!(found.theorem.starts_with(start), "{}", found.theorem);
        assert!(found.source.contains(&format!("Theorem claim :\n  {}.\nProof.", found.theorem)));
        assert_eq!(found.left_out, None);
    }
}

#[test]
fn the_part_of_a_claim_that_coq_does_not_get_is_named() {
    let found = translated(&stored("strong-modes/rbm-5-4")).unwrap();
    assert_eq!(found.theorem, "exists p, RBM 5 4 p /\\ as_many_as 13 (strong_mode 5 p)");
    assert!(found.left_out.unwrap().contains("upper bound"));
    let found = translated(&with(released("member-3"), "/claim/model", "mix:3,3")).unwrap();
    assert!(found.theorem.starts_with("RBM 3 2") && found.left_out.unwrap().contains("Seigal"));
    assert!(translated(&released("rank-3")).unwrap().left_out.unwrap().contains("lower bound"));
    let mut minimum = released("code");
    minimum["claim"]["minimum"] = true.into();
    assert!(translated(&minimum).unwrap().left_out.unwrap().contains("no fewer"));
}

#[test]
fn the_command_writes_a_file_only_for_evidence_that_coq_can_check() {
    let shell = Shell::new();
    let refused = |certificate: Value, code: i32, cause: &str| {
        shell.write("c.json", &certificate.to_string());
        let (_, errors) = shell.pipe("", "formalize c.json --out c.v", code);
        assert!(errors.contains(cause) && !shell.path("c.v").exists(), "{errors}");
    };
    refused(released("dimension"), 2, "the kind \"dimension\". These are supported:\n  membership");
    refused(released("membership-14"), 2, "the witness \"box\" in rbm:4,3");
    refused(released("membership-4"), 2, "the obstruction \"violations\"");
    refused(with(released("cover"), "/claim/answer", "No"), 2, "neither yes nor no");
    refused(with(released("member-3"), "/claim/model", "rbm:7,2"), 2, "needs 7 bits");
    refused(with(released("modes"), "/claim/table/0", "-5"), 2, "negative");
    refused(with(stored("paterson"), "/claim/edges", 99), 2, "`edges`");
    refused(released("membership-3"), 2, "tropical");
    let mut bounded = released("cover");
    bounded["claim"]["coefficients"] = 2.into();
    refused(bounded, 2, "bounded coefficients");
    refused(stored("strong-modes/rbm-16-15"), 2, "for Coq, the number of bits");
    refused(json!({"status": "proved"}), 2, "not a certificate");
    refused(with(released("universal"), "/claim/hidden", 0), 1, "rejected");

    assert_eq!(shell.json("formalize c.json --out c.v --unchecked", 0)["left_out"], Value::Null);
    assert!(shell.read("c.v").contains("universal 2 0"));
    assert!(shell.pipe("", "formalize c.json --out c.json", 2).1.contains("overwrite"));
    let (_, warning) = shell.pipe(&released("universal").to_string(), "formalize - --out a-b.v", 0);
    assert!(warning.contains("rename the file"));
}

/// The JSON pointers of a value and of its parts, but for the later items of lists.
fn places(value: &Value) -> Vec<String> {
    let parts: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..3).map(|at| at.to_string()).zip(items).collect(),
        Value::Object(keys) => keys.iter().map(|(key, part)| (key.clone(), part)).take(6).collect(),
        _ => Vec::new(),
    };
    let inner = |(key, part): (String, &Value)| {
        places(part).into_iter().map(move |rest| format!("/{key}{rest}"))
    };
    parts.into_iter().flat_map(inner).chain([String::new()]).collect()
}

#[test]
fn no_text_of_a_certificate_reaches_coq_and_no_damage_is_a_panic() {
    let code = "1). Admitted. *) Axiom bad : False. (*";
    let damages = [json!(code), json!({code: 1}), json!([]), json!(0), json!(-1), json!(u64::MAX)];
    let mut written = 0;
    for (certificate, _) in samples() {
        for (place, damage) in places(&certificate).iter().cartesian_product(&damages) {
            if let Ok(found) = translated(&with(certificate.clone(), place, damage.clone())) {
                assert!(!found.source.contains("Admitted"), "{place}");
                written += 1;
            }
        }
    }
    assert!(written > 100);
}

#[test]
fn what_is_marked_as_verified_is_what_coq_proves() {
    let results = text("formal/Results.v");
    let theorems = results.split("\nTheorem ").skip(1).map(|rest| rest.split(' ').next().unwrap());
    let theorems = theorems.sorted().collect_vec();
    let ledger = below(&Path::new(ROOT).join("src/claims/ledger"), "toml");
    let ledger = ledger.iter().map(|path| fs::read_to_string(path).unwrap()).join("\n");
    let lists = ledger.lines().filter_map(|line| line.strip_prefix("formal = "));
    let marked = lists.flat_map(|list| list.split('"').skip(1).step_by(2)).sorted().dedup();
    assert_eq!(marked.collect_vec(), theorems);
    for name in verified() {
        let module = name.rsplit('/').next().unwrap().replace('-', "_");
        assert!(results.contains(&format!("{module}.claim")), "{name}");
        assert_eq!(translated(&stored(&name)).unwrap().left_out, None);
    }
}

static HAS_COQ: LazyLock<bool> = LazyLock::new(|| {
    if Command::new("coqc").arg("--version").output().is_err() {
        assert!(std::env::var_os("ZONOSET_REQUIRE_COQ").is_none(), "Coq is not installed");
        return false;
    }
    let built = Command::new("make").args(["-C", "formal"]).current_dir(ROOT).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    true
});

fn compile(source: &str) -> Output {
    let shell = Shell::new();
    shell.write("claim.v", source);
    let mut coq = Command::new("coqc");
    coq.args(["-Q", "formal", "Zonoset"]).arg(shell.path("claim.v")).current_dir(ROOT);
    coq.output().unwrap()
}

/// The file without its list of assumptions, which takes longer than most proofs.
fn proof(certificate: &Value) -> String {
    translated(certificate).unwrap().source.replace("Print Assumptions claim.", "")
}

#[test]
#[ignore = "needs Coq; .ci/run runs it"]
fn coq_proves_each_sort_of_claim() {
    for (certificate, start) in samples().iter().filter(|_| *HAS_COQ) {
        let output = compile(&proof(certificate));
        assert!(output.status.success(), "{start}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
#[ignore = "needs Coq; .ci/run runs it"]
fn coq_rejects_a_forgery_of_each_kind() {
    let without = |mut certificate: Value, pointer: &str, at: usize| {
        certificate.pointer_mut(pointer).unwrap().as_array_mut().unwrap().remove(at);
        certificate
    };
    let nogoods = "/evidence/decided/refutation/nogoods";
    let forgeries = [
        with(released("membership-5"), "/claim/table/3", "6"),
        with(released("membership-5"), "/claim/model", "rbm:2,0"),
        with(released("membership-2"), "/claim/model", "mix:4,8"),
        with(released("modes"), "/claim/strong_modes", json!(["000"])),
        with(stored("strong-modes/rbm-3-2"), "/claim/lower", 4),
        with(released("most-modes-2"), "/claim/upper", 1),
        with(stored("not-universal-4-3"), "/claim/model", "rbm:4,4"),
        with(stored("not-universal-4-3"), &format!("{nogoods}/steps/0/identity/0/2"), 2),
        with(stored("not-universal-4-3"), &format!("{nogoods}/symmetries/1/0"), -1),
        with(stored("universal-4-4"), "/claim/hidden", 3),
        with(stored("universal-4-4"), "/evidence/visible_bias/0", "0"),
        // This energy is flat, and its Jacobian is singular.
        with(
            released("universal"),
            "/evidence",
            json!({"weights": [["0", "0"]], "visible_bias": ["0", "0"], "hidden_bias": ["1"]}),
        ),
        with(released("cover-3"), "/claim/planes", 6),
        with(released("cover-5"), "/claim/planes", 4),
        without(released("cover-5"), "/evidence/refutation/classes", 3),
        with(stored("proposition-39"), "/evidence/refutation/classes/4/flips", json!({})),
        with(released("cover"), "/claim/slices", "at-least:2"),
        // The plane x₁ + x₂ = 0 meets vertices.
        with(released("cover"), "/evidence/planes/0", json!([1, 1, 0, 0])),
    ];
    for forgery in forgeries.iter().filter(|_| *HAS_COQ) {
        assert!(zonoset_check::verify(&forgery.to_string()).is_err(), "{}", forgery["claim"]);
        let errors = String::from_utf8(compile(&proof(forgery)).stderr).unwrap();
        assert!(
            errors.contains("the checker rejects the evidence"),
            "{}: {errors}",
            forgery["claim"]
        );
    }
}

#[test]
#[ignore = "needs Coq; .ci/run runs it"]
fn the_audit_fails_on_an_admitted_proof() {
    if *HAS_COQ {
        let shell = Shell::new();
        shell.write("Gap.v", "Module Inner.\n  Corollary gap' : False.\n  Admitted.\nEnd Inner.\n");
        let script = format!(
            "cp '{ROOT}'/formal/audit '{ROOT}'/formal/axioms.txt . && coqc -Q . Zonoset Gap.v && ./audit Gap.v"
        );
        let output =
            Command::new("sh").args(["-c", &script]).current_dir(shell.path("")).output().unwrap();
        assert!(!output.status.success());
        assert_eq!(String::from_utf8(output.stdout).unwrap(), "Gap.Inner.gap'\n");
    }
}
