//! Files of sets and of tables of unknown size, and the commands that take them.

use serde_json::json;
use zonoset::StateSet;
use zonoset::io::{read_set, read_table};

use crate::cli::Shell;

#[test]
fn a_set_as_people_write_it() {
    for text in [
        "000\n011\n101\n110\n",
        "\u{feff}110\r\n000\r\n\r\n101\r\n011\r\n011",
        "# the even words\nstate\n000\n011\n101\n110\n",
        "000 011 101 110",
        "000, 011, 101, 110\n",
        "{000, 011, 101, 110}",
        "{(0,0,0), (0,1,1), (1,0,1), (1,1,0)}",
        "(0,0,0)\n(0,1,1)\n(1,0,1)\n(1,1,0)\n",
        "(0, 0, 0), (0, 1, 1), (1, 0, 1), (1, 1, 0)",
        "000 # the origin\n011\n101\t# 5, in binary\n110\n",
        "0 0 0\n0 1 1\n1 0 1\n1 1 0\n",
        "x1;x2;x3\n0;0;0\n0;1;1\n1;0;1\n1;1;0\n",
        ",x1,x2,x3\n0,0,0,0\n1,0,1,1\n2,1,0,1\n3,1,1,0\n",
        "x1,x2,x3,note\n0,0,0,least\n0,1,1,ok\n1,0,1,ok\n1,1,0,ok\n",
        "name,state\na,000\nb,011\nc,101\nd,110\n",
        ",state\n0,000\n1,011\n2,101\n3,110\n",
        "\"000\"\n\"011\"\n\"101\"\n\"110\"\n",
        r#"["000", "011", "101", "110"]"#,
        "[[0,0,0],[0,1,1],[1,0,1],[1,1,0]]",
        "parity:3\n",
    ] {
        for bits in [None, Some(3)] {
            let set = read_set(text.as_bytes(), bits).unwrap_or_else(|e| panic!("{text}: {e}"));
            assert_eq!(set, StateSet::parity(3).unwrap(), "{text}");
        }
    }
    assert_eq!(read_set(b"0\n11\n101\n110\n", Some(3)).unwrap(), StateSet::parity(3).unwrap());
}

#[test]
fn a_bad_set_names_its_cause() {
    for (text, cause) in [
        ("", "empty"),
        ("# nothing\n\n", "empty"),
        ("[]", "empty"),
        ("{}", "empty"),
        ("000\n01\n", "unequal length"),
        ("0 0 0\n0 1\n", "line 2: the words have unequal length"),
        ("{000, 011", "does not end with"),
        ("0\n11\n101\n110\n", "leading zeros"),
        ("000\n012\n", "line 2"),
        ("000,3\n011,5\n", "weights"),
        ("state,p\n000,0\n011,1\n", "weights"),
        ("parity:40", "limit"),
    ] {
        let error = read_set(text.as_bytes(), None).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_table_tells_its_number_of_bits() {
    for text in [
        "1 0 0 2 0 3 4 0",
        "1\n0\n0\n2\n0\n3\n4\n0\n",
        "[[[1, 0], [0, 2]], [[0, 3], [4, 0]]]",
        "000,1\n011,2\n101,3\n110,4\n",
        "(0,0,0),1\n(0,1,1),2 # twice\n(1,0,1),3\n(1,1,0),4\n",
        "state\t# of cases\n000\t1\n011\t2\n101\t3\n110\t4\n",
        "state,count\n0,1\n11,2\n101,3\n110,4\n",
        "x1,x2,x3,count\n0,0,0,1\n0,1,1,2\n1,0,1,3\n1,1,0,4\n",
        r#"{"000": 1, "011": 2, "101": 3, "110": 4}"#,
        "000\n011\n011\n101\n101\n101\n110\n110\n110\n110\n",
    ] {
        let reading = read_table(text.as_bytes(), false).unwrap_or_else(|e| panic!("{text}: {e}"));
        assert_eq!(json!(reading.table), json!(["1", "0", "0", "2", "0", "3", "4", "0"]), "{text}");
    }
    for (text, cause) in [
        ("1 2 3 4 5 6 7", "this has 7"),
        ("1 0 0 1 0 1 1", "this has 7"),
        ("1\n0\n5\n", "this has 3"),
        ("0 0 0 0", "zero"),
        ("[0,0,0,0]", "zero"),
        ("(1, 0, 0, 1)", "(1"),
        ("000 ####\n011 ####\n", "####"),
    ] {
        let error = read_table(text.as_bytes(), false).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn each_command_answers_in_words_and_its_certificate_ignores_the_threads() {
    let shell = Shell::new();
    shell.write("set.txt", "0000\n0001\n0010\n0100\n0111\n1001\n1010\n1100\n");
    shell.write("table.csv", "2,1,1,3");
    for (line, words, key, value) in [
        ("code parity:4 --hidden 3 --property zp", "Yes: with 3", "answer", json!("yes")),
        ("code {00,01,11} --hidden 1", "3 words of 2 bits", "answer", json!("no")),
        ("code set.txt --property sp", "Minimum: with 4", "minimum", json!(4)),
        ("modes of table.csv", "Strong modes (1): 11", "modes", json!(["00", "11"])),
        ("modes max rbm:5,4 --strong", "rbm:5,4: 13.", "lower", json!(13)),
        ("modes code rbm:3,2", "distance two: 3.", "upper", json!(3)),
        ("supports rbm:4,3 --set set.txt", "No: the set is not", "answer", json!("no")),
        ("supports RBM(3,2)", "Of 21 orbits", "attained_orbits", json!(19)),
        ("supports rbm:3,1 --joint --set set.txt", "No: the set", "answer", json!("no")),
        ("supports rbm:2,1 --joint", "99 non-empty", "faces", json!(99)),
    ] {
        let text = shell.pipe("", &format!("{line} --threads 1 --cert one.json"), 0).0;
        assert!(text.contains(words) && text.contains("Status: proved"), "{text}");
        let answer = shell.json(&format!("{line} --threads 3 --cert three.json"), 0);
        assert_eq!(answer[key], value);
        assert_eq!(shell.read("one.json"), shell.read("three.json"));
        assert_eq!(shell.json("verify one.json", 0)["claim"], answer["claim"]);
    }
}

#[test]
fn a_saved_witness_goes_into_the_other_commands() {
    let shell = Shell::new();
    shell.pipe("", "code parity:4 --save code.json", 0);
    assert_eq!(shell.json("orthants code.json", 0)["code"], json!(StateSet::parity(4).unwrap()));
    assert!(shell.pipe("", "regions code.json", 0).0.contains("real inputs: 8"));

    shell.pipe("", "modes max rbm:4,3 --strong --save point.json", 0);
    let table = shell.pipe("", "distribution point.json --json", 0).0;
    assert!(shell.pipe(&table, "modes of -", 0).0.contains("Strong modes (8)"));
}

#[test]
fn bad_input_exits_2_and_an_open_question_3() {
    let shell = Shell::new();
    shell.write("set.txt", "00\n11\n");
    for (input, line, cause) in [
        ("000\n01\n", "code - --hidden 2", "unequal length"),
        ("\n", "code - --hidden 2", "empty"),
        ("000\n001\n", "code - --hidden 2 --property sm", "000 and 001 are at distance 1"),
        ("0000\n", "supports rbm:3,2 --set -", "length 3"),
        ("", "code parity", "parity:4"),
        ("", "code parity:3 --hidden 17", "limit of 16"),
        ("", "code parity:3 --property xyz", "xyz"),
        ("", "code set.txt --cert set.txt", "set.txt"),
        ("", "modes max rbm:4,3 --effort 0", "effort"),
        ("", "modes max mix:4,3 --method supports", "strong modes of an RBM"),
        ("", "modes code mix:4,3", "RBM"),
        ("", "supports rbm:6,3", "limit of 5"),
        ("", "supports rbm:5,3 --cert c.json", "limit of 4"),
        ("", "supports rbm:3,3 --joint", "limit of 5"),
    ] {
        let errors = shell.pipe(input, line, 2).1;
        assert!(errors.contains(cause), "{line}: {errors}");
    }
    assert_eq!(shell.read("set.txt"), "00\n11\n");
    let open = shell.json("code parity:10 --hidden 9 --effort 0.0001", 3);
    assert_eq!(open["answer"], "unknown");
    let cut_short = shell.pipe("", "supports rbm:4,3 --time-limit 0.000001", 3).0;
    assert!(cut_short.contains("at least") && cut_short.lines().count() < 30, "{cut_short}");
}

#[test]
fn a_zonoset_with_a_zero_coordinate_is_called_no_code() {
    let shell = Shell::new();
    let parameters = r#"{"weights": [[1, 1]], "visible_bias": [0, 1], "hidden_bias": [0]}"#;
    let text = shell.pipe(parameters, "orthants -", 0).0;
    assert!(text.contains("no threshold code") && text.contains("(1 word): 11"), "{text}");
}
