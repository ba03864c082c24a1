//! What a command says to a request that is nearly right.

use serde_json::json;

use crate::cli::Shell;

#[test]
fn sample_names_the_options_that_its_method_does_not_use() {
    let parameters = r#"{"weights": [[1]], "visible_bias": [0], "hidden_bias": [0]}"#;
    let notes = |options: &str| {
        let line = format!("sample - --count 99 --thin 2 --temperatures 3{options}");
        let errors = Shell::new().pipe(parameters, &line, 0).1;
        ["--thin", "--temperatures"].map(|option| errors.contains(&format!("no use for {option}")))
    };
    assert_eq!(notes(""), [true, true]);
    assert_eq!(notes(" --method gibbs"), [false, true]);
    assert_eq!(notes(" --method tempering"), [false, false]);
}

#[test]
fn a_set_in_braces_is_the_uniform_distribution_on_it() {
    let shell = Shell::new();
    shell.write("set", "{000, 011}\n");
    for line in ["modes of set", "modes of {000,011}", "modes of {0,11} --bits 3 --observations"] {
        assert_eq!(shell.json(line, 0)["strong_modes"], json!(["000", "011"]));
    }
    assert_eq!(shell.json("member mix:3,1 {000,011}", 0)["answer"], "no");
    assert!(shell.pipe("{1, 0, 10, 1}", "modes of -", 2).1.contains("states or weights"));
}

#[test]
fn construct_takes_a_huge_error_a_time_limit_and_parity_with_states() {
    let shell = Shell::new();
    assert!(shell.pipe("", "construct parity:2 --error 1e300", 0).0.contains("at most 1e300\n"));
    assert_eq!(shell.json("construct parity:8 --time-limit 0", 3)["status"], "unknown");
    assert_eq!(shell.json("construct parity --states 2,2", 0)["hidden"], 1);
    assert!(shell.pipe("", "construct parity --states 3,3", 2).1.contains("table of bits"));
}

#[test]
fn dim_alone_shows_its_three_forms() {
    assert!(Shell::new().pipe("", "dim", 2).1.contains("`dim rbm:4,2`"));
}

#[test]
fn supports_that_are_cut_short_give_both_counts_as_bounds() {
    let text = Shell::new().pipe("", "supports rbm:3,1 --time-limit 0", 3).0;
    assert!(text.contains("at least 0 are supports") && text.contains("at least 0 sets"), "{text}");
}

#[test]
fn a_decimal_that_no_float_holds_is_read_exactly() {
    let shell = Shell::new();
    let rbm = |weight: &str, bias: i32| {
        format!(r#"{{"weights": [[{weight}]], "visible_bias": [0], "hidden_bias": [{bias}]}}"#)
    };
    shell.write("long.json", &rbm("1.00000000000000000001", -1));
    assert_eq!(shell.json("infer long.json --up 1", 0)["state"], "1");
    shell.write("tiny.json", &rbm("1e-400", 0));
    assert_eq!(shell.json("regions tiny.json", 0)["regions"], 2);
}

#[test]
fn a_run_points_out_the_certificate_of_an_earlier_question() {
    let shell = Shell::new();
    for (inputs, noted) in [(2, false), (7, true)] {
        shell.write("a.toml", &format!("question = \"threshold-count\"\ninputs = {inputs}"));
        assert_eq!(shell.pipe("", "run a.toml --out .", 0).1.contains("earlier run"), noted);
    }
}

#[test]
fn degenerate_sizes_get_the_right_words() {
    let shell = Shell::new();
    assert!(shell.pipe("", "contains rbm:4,0 mix:4,1", 0).0.contains("visible biases"));
    shell.write("a.toml", "question = \"tensor-modes\"\ntable = [1]");
    assert!(shell.pipe("", "run a.toml --out .", 2).1.contains("variables"));
}
