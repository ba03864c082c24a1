//! What follows from a question's one declaration: its typed `ask`, and the same names and keys everywhere.

use std::time::Duration;

use serde_json::{Value, json};
use zonoset::{
    CoverQuestion, CutsQuestion, Decision, DimensionQuestion, Error, MemberQuestion, Options,
    Question, Rule, Status, SupportsQuestion, Table, ThresholdCount,
};

use crate::cli::Shell;

const PARAMETERS: &str = r#"{"weights": [[2, -1]], "visible_bias": [0, 1], "hidden_bias": [-1]}"#;

#[test]
fn a_question_gives_its_own_finding() {
    let options = &Options::default();
    let cuts = CutsQuestion::new(3).ask(options).unwrap();
    assert_eq!((cuts.status, cuts.finding.cuts), (Status::Proved, 51));
    assert!(zonoset_check::verify(cuts.certificate.unwrap().text()).is_ok());

    let member = |model: &str| {
        let question = MemberQuestion::new(model.parse().unwrap(), Table::parity(3).unwrap());
        question.ask(options).unwrap().finding
    };
    assert_eq!(
        [member("rbm:3,2").answer(), member("rbm:3,3").answer()],
        [Decision::No, Decision::Yes]
    );
    assert!(member("rbm:3,2").by_signs().is_some() && member("rbm:3,3").by_evidence().is_some());

    let supports = SupportsQuestion::new("mix:2,2".parse().unwrap()).ask(options).unwrap().finding;
    assert_eq!((supports.of_set(), supports.of_all().unwrap().attained_sets), (None, 15));
    assert!(matches!(CoverQuestion::new(99, Rule::Even).ask(options), Err(Error::Limit(_))));
}

#[test]
fn with_nothing_to_report_a_typed_question_errs_and_an_answer_is_unknown() {
    let options = &Options::default().time_limit(Duration::ZERO);
    let count = ThresholdCount::new(9, Default::default());
    assert!(matches!(count.ask(options), Err(Error::OutOfTime)));
    let answer = Question::from(count).answer(options).unwrap();
    assert!(
        answer.status == Status::Unknown && answer.to_string().starts_with("Unknown: time ran out")
    );
}

#[test]
fn each_name_works_as_a_command_and_in_a_spec() {
    let shell = Shell::new();
    shell.write("p.json", PARAMETERS);
    for (names, arguments, keys) in [
        (["dimension", "dim"], "mix:3,2", "model = 'mix:3,2'"),
        (
            ["independence", "independent"],
            "parity:3 1 2",
            "table = 'parity:3'\nfirst = [1]\nsecond = [2]",
        ),
        (["modes", "modes of"], "parity:3", "table = 'parity:3'"),
        (["most-modes", "modes max"], "rbm:3,1 --strong", "model = 'rbm:3,1'\nstrong = true"),
        (["largest code", "modes_code"], "rbm:3,1", "model = 'rbm:3,1'"),
        (["threshold-count", "threshold count"], "3", "inputs = 3"),
        (["jacobian", "jacobian"], "p.json", "parameters = 'p.json'"),
    ] {
        let first = shell.json(&format!("{} {arguments}", names[0]), 0);
        assert_eq!(shell.json(&format!("{} {arguments}", names[1]), 0), first);
        for name in names {
            shell.write("s.toml", &format!("question = '{name}'\n{keys}"));
            assert_eq!(shell.json("run s.toml --out out", 0), first, "{name}");
        }
    }
}

#[test]
fn each_form_of_a_command_is_another_question_and_works_in_a_spec() {
    let shell = Shell::new();
    shell.write("p.json", PARAMETERS);
    shell.write("t.csv", "1,2,3,4,5,6");
    for (form, command, spec) in [
        ("dim trop:3", "tropical-dimensions 3", "'dim'\nmodel = 'trop:3'"),
        ("dim --at p.json", "jacobian p.json", "'dim'\nat = 'p.json'"),
        (
            "supports rbm:2,1 --joint",
            "faces rbm:2,1",
            "'supports'\nmodel = 'rbm:2,1'\njoint = true",
        ),
        (
            "polytope --at-least 2 --bits 3",
            "mode-volume --modes 2 --bits 3",
            "'polytope'\nat_least = 2\nbits = 3",
        ),
        (
            "modes of t.csv --states 3,2",
            "tensor-modes t.csv --states 3,2",
            "'modes'\ntable = 't.csv'\nstates = [3, 2]",
        ),
        (
            "infer p.json --down 1",
            "infer p.json --given hidden --state 1",
            "'infer'\nparameters = 'p.json'\ndown = '1'",
        ),
        (
            "bounds divergence 3 1 --nats",
            "bounds divergence 3 1 --unit nats",
            "'bounds'\nquantity = 'divergence'\nbits = 3\nsize = 1\nnats = true",
        ),
    ] {
        let answer = shell.json(form, 0);
        assert_eq!(shell.json(command, 0), answer, "{form}");
        shell.write("s.toml", &format!("question = {spec}"));
        assert_eq!(shell.json("run s.toml --out out", 0), answer, "{form}");
    }
}

#[test]
fn no_key_is_ignored_in_silence() {
    let shell = Shell::new();
    shell.write("p.json", PARAMETERS);
    for (line, cause) in [
        ("supports rbm:2,1 --columns a", "--columns has no use"),
        ("modes p.json of p.json", "unrecognized subcommand"),
        ("modes mxa rbm:2,1", "unrecognized subcommand"),
        ("polytope --at-least 2", "needs --bits N"),
        ("transform {00,01,10,11}", "No such file"),
        ("member trop:2,1 {000,011,101,110}", "No such file"),
        ("member rbm:3,2 parity --bits 4", "needs 3 bits"),
        ("farthest rbm:2,1 --nats --unit bits", "not both"),
        ("infer p.json", "--up or --down"),
        ("infer p.json --up 10 --state 01", "cannot be used"),
    ] {
        let errors = shell.pipe("", line, 2).1;
        assert!(errors.contains(cause), "{line}: {errors}");
    }
    shell.write("s.toml", "question = 'code'\nset = 'parity:2'\nsave = 'w.json'");
    assert!(shell.pipe("", "run s.toml --out out", 2).1.contains("unknown field `save`"));
}

#[test]
fn a_serialised_question_reads_no_file_and_becomes_no_other_question() {
    let shell = Shell::new();
    shell.write("p.json", PARAMETERS);
    shell.write("t.csv", "1,2,3,4");
    let refused = |keys: Value| serde_json::from_value::<Question>(keys).is_err();
    assert!(refused(json!({"question": "rank", "table": shell.path("t.csv")})));
    assert!(refused(json!({"question": "regions", "parameters": shell.path("p.json")})));
    assert!(serde_json::from_value::<DimensionQuestion>(json!({"model": "trop:3"})).is_err());
    assert!(serde_json::from_value::<DimensionQuestion>(json!({"model": "trop:3,1"})).is_ok());
}

#[test]
fn a_run_overwrites_none_of_the_files_that_its_spec_names() {
    let shell = Shell::new();
    let blocks = r#"{"blocks": [["00", "01"], ["10", "11"]]}"#;
    shell.write("blocks.json", blocks);
    shell.write("t.csv", "1,2,3,4");
    shell.write("s.toml", "question = 'project'\nmodel = 'blocks.json'\ntable = 't.csv'");
    for input in ["blocks.json", "t.csv", "s.toml"] {
        let errors = shell.pipe("", &format!("run s.toml --out out --cert {input}"), 2).1;
        assert!(errors.contains("would overwrite"), "{errors}");
    }
    assert_eq!(shell.read("blocks.json"), blocks);
}

#[test]
fn a_file_of_planes_may_be_called_parity_and_a_key_for_reading_counts_at_its_default() {
    let shell = Shell::new();
    shell.write("parity", "1 1 1 0");
    assert_eq!(shell.json("--seed 1 slice-check parity", 0)["sliced"], 6);
    shell
        .write("s.toml", "question = 'rank'\ntable = [1, 2, 3, 4]\nbits = 2\nobservations = false");
    assert_eq!(shell.json("run s.toml --out out", 0)["upper"], 2);
}
