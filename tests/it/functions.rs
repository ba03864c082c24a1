//! `threshold test`: its notations, don't-cares and least weights.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};
use zonoset::io::{ReadOptions, Source};
use zonoset_check::Fault;

use crate::checker::{list, rejects, rejects_with};
use crate::cli::Shell;
use crate::support::{ask, certificate};

fn least(table: &str) -> Value {
    ask(json!({"question": "threshold-test", "table": table, "minimal": true}))
}

/// The table and the names, or the error.
fn read(text: &str, options: Value) -> String {
    let options: ReadOptions = serde_json::from_value(options).unwrap();
    match Source::Bytes(text.as_bytes()).truth_table(&options) {
        Ok((table, read)) => {
            format!("{table} {}", read.variables.iter().map(|v| &v.name).join(","))
        }
        Err(error) => error.to_string(),
    }
}

fn sums(weights: &[i64]) -> Vec<i64> {
    weights
        .iter()
        .fold(vec![0], |sums, weight| sums.iter().flat_map(|&s| [s, s + weight]).collect())
}

/// A function whose linear program has no integer optimum, so that its proof splits.
pub fn with_cases() -> Value {
    let proof =
        |table| certificate(json!({"question": "threshold-test", "table": table, "minimal": true}));
    let splits = |found: &Value| found["evidence"]["cases"][0]["split"].is_array();
    (0..2000).map(|seed| partial(seed, 6)).map(proof).find(splits).unwrap()
}

/// A threshold function with about a third of its values left open.
fn partial(seed: u64, inputs: usize) -> String {
    let random = &mut Random::seed_from_u64(seed);
    let weights = (0..inputs).map(|_| random.random_range(-9..=9)).collect_vec();
    let quota = weights.iter().sum::<i64>() / 2 + random.random_range(-3..=3);
    let entry = |sum: i64| {
        if random.random_ratio(1, 3) { '-' } else { ['0', '1'][usize::from(sum >= quota)] }
    };
    sums(&weights).into_iter().map(entry).collect()
}

/// The function is a ∨ (b ∧ ¬c), or a ∨ (b ∧ c) where it must be monotone. Neither is symmetric.
#[test]
fn each_notation_has_its_stated_order() {
    for (text, expected) in [
        ("0010 1111", "00101111 x1,x2,x3"),
        ("0xAE", "00101111 x0,x1,x2"),
        ("0Xae\r\n", "00101111 x0,x1,x2"),
        ("0xAAAA", "0000000011111111 x0,x1,x2,x3"),
        ("[1; 2, 1, -1]", "00101111 x1,x2,x3"),
        ("[0.2: 0.2 0.1 0.1]", "00011111 x1,x2,x3"),
        ("# Council\n[2; Ann = 2,\n Bo = 1, \"C D\": 1]\n", "00011111 Ann,Bo,C D"),
        ("{1},{2,3}", "00011111 1,2,3"),
        ("{{c, b}, {a}}", "00011111 a,b,c"),
        ("{p2}\n{p10,p9}\n", "00011111 p2,p9,p10"),
        ("{2}", "0101 1,2"),
        (".i 3\n.o 1\n.ilb a b c\n.p 2\n1-- 1\n-10 1\n.e\n", "00101111 a,b,c"),
        (".i 3\n.o 1\n1-- 1\n-10 1\n10- -\n", "0010--11 x1,x2,x3"),
        (".i 3\n.o 1\n.type f\n1-- 1\n-10 1\n00- -\n", "00101111 x1,x2,x3"),
        ("# two sets\n.i 3\n.o 1\n.type fr\n11- 1\n001 0\n", "-0----11 x1,x2,x3"),
        ("a,b,c,f\n1,0,0,1\n0,1,1,0\n0,1,0,1\n1,1,1,-\n", "--101--- a,b,c"),
        ("----\n0011\n", "----0011 x1,x2,x3"),
        ("-1\n1\n1\n1\n", "0111 x1,x2"),
    ] {
        assert_eq!(read(text, json!({})), expected, "{text}");
    }
    assert_eq!(read("{b}", json!({"columns": ["b", "a"]})), "0011 b,a");
    let two = ".i 2\n.o 2\n.ob sum carry\n01 10\n10 10\n11 01\n";
    assert_eq!(read(two, json!({"output": "carry"})), "0001 x1,x2");
    assert_eq!(read(two, json!({"output": "1"})), "0110 x1,x2");
    assert_eq!(read(&two.replace("sum carry", "0 1"), json!({"output": "1"})), "0001 x1,x2");
    assert!(read(two, json!({})).contains("--output: 1 to 2, or sum, carry"));
}

#[test]
fn a_malformed_function_is_an_error_that_names_its_place() {
    for (text, cause) in [
        ("0xE8G1", "digit 3 after 0x is 'G'"),
        ("0xE81", "3 digits"),
        ("[3; 2, x, 1]", "weight 2 of the game is `x`"),
        ("[3; 2,, 1]", "weight 2 of the game is ``"),
        ("[3; 1,000,1]", "weight 2 of the game is `000`"),
        ("[1500; 1,200, 600]", "commas of the game may be inside numbers"),
        ("[1500; 1.000, 600]", "weight 1 of the game is `1.000`, whose point"),
        ("{a,b'},{a',b}", "coalition 1 has the player `b'`"),
        ("{1,...,4},{5}", "coalition 1 has the player `...`"),
        ("{a},{b,!c}", "coalition 2 has the player `!c`"),
        ("{12,13}", "`12` may be a player or a coalition"),
        ("{AB},{AC}", "`AB` may be a player or a coalition"),
        ("1-- 1\n-11 1\n", "write a PLA"),
        ("a,b,f\n1,X,1\n0,1,0\n", "the input `b` has the value `X`"),
        ("[2,5; 2, 1]", "the quota of the game is `2,5`"),
        ("[3; 2, 1", "does not end with `]`"),
        ("[3; a=2, a=1]", "two players are named `a`"),
        ("{1,2},{1 3}", "coalition 2 has the player `1 3`"),
        ("{1,2},{1,3", "coalition 2 is not within"),
        ("{1,1}", "coalition 1 has `1` twice"),
        ("{01,2}", "`01` in coalition 1 is no player"),
        ("{1,21}", "limit of 20"),
        (".i 2\n.o 1\n1x 1\n", "line 3: entry 2 of the cube is 'x'"),
        (".i 2\n.o 1\n\n110 1\n", "line 4: a cube needs 2 inputs and 1 outputs"),
        (".i 2\n.o 1\n.p 2\n11 1\n", "line 3: `.p` gives 2 cubes, but there are 1"),
        (".i 2\n.o 1\n.ilb a\n", "line 3: `.ilb` needs 2 different names"),
        (".i 2\n.o 1\n.phase 0\n11 1\n", "line 3: the keyword `.phase` is not supported"),
        (".i 2\n.o 1\n11 1\n.e\n00 1\n", "line 5: the PLA goes on"),
        (".i 2\n.o 1\n.type fr\n1- 1\n-1 0\n", "state 11 both on and off"),
        (".o 1\n11 1\n", "no line `.i`"),
    ] {
        let found = read(text, json!({}));
        assert!(found.contains(cause), "{text}: {found}");
    }
    assert!("-1 -1 -1 -1".parse::<zonoset::TruthTable>().is_err());
}

#[test]
fn the_security_council_has_its_known_weights_and_power() {
    let found = least("[59; 11,11,11,11,11,1,1,1,1,1,1,1,1,1,1]");
    assert_eq!(found["weights"], json!([[7; 5].as_slice(), &[1; 10]].concat()));
    assert_eq!([&found["quota"], &found["least_sum"], &found["claim"]["least_sum"]], [39, 45, 45]);
    // A permanent member swings the 848 coalitions that win, and another one C(9,3) of them.
    assert_eq!([&found["chow"][0], &found["chow"][1], &found["chow"][6]], [848, 848, 466]);
    assert_eq!([&found["swings"][0], &found["swings"][5]], [848, 84]);
    assert_eq!([&found["banzhaf"][0], &found["banzhaf"][5]], ["106/635", "21/1270"]);
}

#[test]
fn the_least_sum_is_that_of_trying_all_small_weights() {
    let all = (0..4).map(|_| -4..=4_i64).multi_cartesian_product();
    let all =
        all.map(|w| (w.iter().map(|w| w.abs()).sum::<i64>(), sums(&w))).sorted().collect_vec();
    for seed in 0..300 {
        let mut table = partial(seed, 4).into_bytes();
        // This spoils many of them.
        table[seed as usize % 16] = b"01"[seed as usize / 16 % 2];
        let separates = |sums: &[i64]| {
            let side = |mark: u8| {
                sums.iter().zip(&table).filter(move |pair| *pair.1 == mark).map(|pair| *pair.0)
            };
            side(b'0').max().unwrap_or(i64::MIN) < side(b'1').min().unwrap_or(i64::MAX)
        };
        let expected = all.iter().find(|(_, sums)| separates(sums)).map(|(sum, _)| sum);
        let found = least(str::from_utf8(&table).unwrap());
        assert_eq!(
            (&found["least_sum"], &found["status"]),
            (&json!(expected), &json!("proved")),
            "{seed}"
        );
    }
}

/// Fibonacci weights are the least for alternating ands and ors.
#[test]
fn twenty_inputs_are_decided_either_way() {
    let shell = Shell::new();
    let chain = |state: usize| {
        (1..20).fold(state & 1 == 1, |rest, place| match place % 2 {
            1 => state >> place & 1 == 1 && rest,
            _ => state >> place & 1 == 1 || rest,
        })
    };
    let mut table: String =
        (0..1 << 20).map(|state| if chain(state) { '1' } else { '0' }).collect();
    shell.write("chain.txt", &table);
    let found = shell.json("threshold test chain.txt --minimal --cert c.json", 0);
    assert_eq!(
        [&found["weights"][0], &found["weights"][19], &found["least_sum"]],
        [6765, 1, 17710]
    );
    assert_eq!(shell.json("verify c.json", 0)["claim"]["least_sum"], 17710);
    table.replace_range(300_000..300_001, "1");
    shell.write("chain.txt", &table);
    assert_eq!(shell.json("threshold test chain.txt", 0)["answer"], "no");
}

#[test]
fn a_command_takes_a_function_in_its_argument_and_a_lone_dash_is_standard_input() {
    let shell = Shell::new();
    assert_eq!(
        shell.json("threshold test [30;21,9.5,9] --minimal", 0)["weights"],
        json!([2, 1, 1])
    );
    assert!(shell.pipe("", "threshold test -- -110", 0).0.contains("Don't-cares: 1 of 4"));
    assert!(shell.pipe("0xE8", "threshold test -", 0).0.contains("[2; 1, 1, 1]"));
    let (text, _) = shell.pipe("a,b,f\n0,0,0\n1,1,1\n", "threshold test - --json", 0);
    assert!(text.contains("states without a row are don't-cares: there are 2"), "{text}");
    let (text, _) =
        shell.pipe("0,0,0,0\n0,0,1,0\n0,1,1,1\n1,0,0,1\n", "threshold test - --json", 0);
    assert!(text.contains("read as the values in order"), "{text}");
}

#[test]
fn each_false_claim_of_least_weights_is_rejected() {
    let doubled = |certificate: &mut Value| {
        let twice = |value: &mut Value| *value = (2 * value.as_i64().unwrap()).into();
        list(certificate, "/evidence/weights").iter_mut().for_each(twice);
        twice(&mut certificate["evidence"]["bias"]);
        twice(&mut certificate["claim"]["least_sum"]);
    };
    let good = with_cases();
    rejects(good.clone(), Fault::WrongRefutation, doubled);
    rejects(good.clone(), Fault::OpenCase, |c| drop(list(c, "/evidence/cases").pop()));
    rejects(good.clone(), Fault::WrongRefutation, |c| drop(list(c, "/evidence/cases").remove(0)));
    rejects_with(good.clone(), Fault::OpenCase, "/evidence/cases", json!([]));
    rejects_with(good.clone(), Fault::WrongWitness, "/claim/least_sum", json!(1));
    rejects_with(good.clone(), Fault::Malformed, "/evidence/cases/0/split/0", json!(0));
    rejects(good, Fault::Malformed, |c| {
        drop(c["evidence"].as_object_mut().unwrap().remove("cases"))
    });

    let no = certificate(json!({"question": "threshold-test", "table": "0110"}));
    rejects_with(no, Fault::WrongRefutation, "/claim/table", json!("-110"));
}
