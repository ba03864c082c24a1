//! Tables with names and labels, and the options that choose among their columns.

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::io::{ReadOptions, Source};

fn options(keys: Value) -> ReadOptions {
    serde_json::from_value(keys).unwrap()
}

/// The line that says what was read, the weights and the warnings; or the error.
fn read(text: &str, bits: Option<usize>, keys: Value) -> String {
    match Source::Bytes(text.as_bytes()).table(bits, &options(keys)) {
        Ok((table, read)) => {
            format!("{read} {} {}", table.weights().iter().join(" "), read.warnings.concat())
        }
        Err(error) => format!("error: {error}"),
    }
}

#[track_caller]
fn assert_all(cases: &[(&str, Option<usize>, Value, &[&str])]) {
    let wrong = cases.iter().filter_map(|(text, bits, keys, parts)| {
        let found = read(text, *bits, keys.clone());
        (!parts.iter().all(|part| found.contains(part)))
            .then(|| format!("{text:?} {keys} gave {found}"))
    });
    assert_eq!(wrong.collect_vec(), Vec::<String>::new());
}

#[test]
fn every_form_and_every_way_to_save_it_gives_one_table() {
    let forms = [
        "sex,late,Freq\nMale,yes,4\nFemale,no,1\nMale,no,3\nFemale,yes,2",
        "sex,late,people\nMale,yes,4\nFemale,no,1\nMale,no,3\nFemale,yes,2",
        "n cases,sex,late\n4.0,Male,yes\n1.0,Female,no\n3.0,Male,no\n2.0,Female,yes",
        "Unnamed: 0,sex,late,n\n7,Male,yes,4\n3,Female,no,1\n5,Male,no,3\n6,Female,yes,2\n,Total,,10",
        ",sex,late,size\n0,Male,yes,4\n1,Female,no,1\n2,Male,no,3\n3,Female,yes,2",
        ",,0\nMale,yes,4\nFemale,no,1\nMale,no,3\nFemale,yes,2",
        "Male,yes,4\nFemale,no,1\nMale,no,3\nFemale,yes,2",
        "sex,yes,no\nMale,4,3\nFemale,2,1",
        "sex,dead,alive\nMale,4,3\nFemale,2,1",
        "sex,True,False,All\nMale,4,3,7\nFemale,2,1,3\nAll,6,4,10",
        "\"\",\"1\",\"2\"\n\"Male\",3,4\n\"Female\",1,2",
        "\"\",\"0\",\"1\",\"Sum\"\n\"1\",3,4,7\n\"0\",1,2,3\n\"Sum\",4,6,10",
        "a,b\n1,1\n1,-1\n-1,1\n1,1\n1,-1\n-1,-1\n1,1\n-1,1\n1,-1\n1,1",
        "id,a,b\n1,2,T\n2,2,F\n3,1,T\n4,2,T\n5,2,F\n6,1,F\n7,2,T\n8,1,T\n9,2,F\n10,2,T",
    ];
    let saves: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")).into(),
        |text| format!("sep=;\r\n{}", text.replace(',', ";")).into(),
        |text| format!("Survey of 2026\n\n{}\n\n", text).into(),
        |text| format!("{},,\n", text.replace('\n', ",,\r")).into(),
        |text| {
            format!("\u{feff}{}", text.replace(',', "\t"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for (form, (way, save)) in itertools::iproduct!(forms, saves.iter().enumerate()) {
        let (table, read) = (Source::Bytes(&save(form)).table(Some(2), &ReadOptions::default()))
            .unwrap_or_else(|error| panic!("{form}, saved in way {way}: {error}"));
        assert_eq!(
            (table.weights().iter().join(" "), read.warnings),
            ("1 2 3 4".into(), vec![]),
            "{form}, {way}"
        );
    }
}

#[test]
fn levels_ascend_and_variables_keep_their_order() {
    let none = json!({});
    assert_all(&[
        (
            "dose,b\n10,yes\n9,No\n9,yes\n9,yes\n10,yes",
            None,
            none.clone(),
            &["dose (9, 10), b (No, yes)", " 1 2 0 2"],
        ),
        (
            "a,b\nZebra,TRUE\napple,TRUE\napple,TRUE",
            None,
            none.clone(),
            &["a (apple, Zebra), b (FALSE, TRUE)", " 0 2 0 1"],
        ),
        ("a,b\n1,0.0\n1.0,0\n1,0", None, none.clone(), &["a (0, 1), b (0, 1)", " 0 0 3 0"]),
        ("x2,x1\nno,yes\nno,yes\nyes,no", None, none.clone(), &["x1 (no, yes), x2", " 0 1 2 0"]),
        (
            "x2,x1,age\n0,1,old\n0,1,old\n1,0,young",
            None,
            none.clone(),
            &["x2 (0, 1), x1 (0, 1), age"],
        ),
        ("x2,x1,count,note\n0,1,5,a\n1,1,2,b", None, none.clone(), &["skipped note", " 0 0 5 2"]),
        (
            "country,problem\n1,0\n2,1\n1,0",
            None,
            none.clone(),
            &["country (1, 2), problem (0, 1); total 3"],
        ),
        (
            "state,sex,n\nOhio,F,1\nUtah,M,2\nOhio,M,3",
            None,
            none.clone(),
            &["state (Ohio, Utah)", " 1 3 0 2"],
        ),
        ("hip,n\npartial,5\ntotal,7", None, none.clone(), &["hip (partial, total)", " 5 7"]),
        (
            "a,b\n\"x, y\",\"say \"\"no\"\"!\"\nz;,ok\nz;,ok",
            None,
            none,
            &["a (x, y, z;), b (ok, say \"no\"!)"],
        ),
    ]);
}

const SURVEY: &str = "who,q1,q2,q3,age,weight\nann,no,yes,1,34,2\nbo,yes,yes,2,NA,0.5\ncy,no,yes,3,51,1\ndi,no,no,,34,1\n";

#[test]
fn columns_choose_the_variables_and_count_the_weights() {
    let (pair, bits) = (json!({"columns": ["q2", "q1"]}), "1 2 3 4 5 6 7 8");
    assert_all(&[
        (
            SURVEY,
            Some(2),
            pair.clone(),
            &["q2 (no, yes), q1", "`weight`; skipped who, q3, age.", " 1 0 3 1/2"],
        ),
        (
            SURVEY,
            None,
            json!({"columns": ["3", "2"], "observations": true}),
            &["age, weight.", " 1 0 2 1"],
        ),
        (
            SURVEY,
            None,
            json!({"columns": ["q1"], "count": "q3", "drop_missing": true}),
            &["dropped 1 row", " 4 2"],
        ),
        (
            SURVEY,
            None,
            json!({"columns": ["q1", "q4"]}),
            &["no column is named `q4`; there are who, q1"],
        ),
        (SURVEY, None, json!({"columns": ["q1", "q1"]}), &["`q1` twice"]),
        (SURVEY, Some(3), pair, &["2 variables (q2, q1), but the question needs 3"]),
        (bits, Some(2), json!({"columns": ["x3", "x1"]}), &["skipped x2", " 4 12 6 14"]),
        ("011\n011\n110", None, json!({"columns": ["2", "1"]}), &[" 0 0 2 1"]),
        (
            "a,b,no,yes\n0,0,1,2\n0,1,3,4\n1,0,5,6\n1,1,7,8",
            None,
            json!({"columns": ["c", "a"], "across": "c"}),
            &[" 4 12 6 14"],
        ),
        (
            "a,n\nx,1\ny,2\nx,3",
            None,
            json!({}),
            &["line 4: the cell a=x is repeated", "line 2", "--count n"],
        ),
        ("a,n\nx,1\ny,2\nx,3", None, json!({"count": "n"}), &[" 4 2"]),
    ]);
}

#[test]
fn two_readings_are_refused_and_a_flag_picks_each() {
    let (raters, small) = ("A,B\nA,A\nB,B\nB,A", "sex,dead,alive\nF,0,4\nM,1,5");
    let coded = "1,1,1,4\n1,1,2,12\n1,2,1,8\n1,2,2,24\n2,1,1,20\n2,1,2,60\n2,2,1,40\n2,2,2,120";
    assert_all(&[
        (raters, None, json!({}), &["error: line 1", "--header", "--no-header"]),
        (raters, None, json!({"header": true}), &["total 3"]),
        (raters, None, json!({"header": false}), &["total 4"]),
        (small, None, json!({}), &["error", "--across", "--count alive"]),
        (small, None, json!({"across": "fate"}), &["fate (alive, dead)", " 4 0 5 1"]),
        (small, None, json!({"count": "alive"}), &["dead (0, 1)", " 4 0 0 5"]),
        (
            "k,a,b\n4,M,y\n1,F,n\n3,M,n\n2,F,y",
            None,
            json!({}),
            &["error", "number the rows", "--count k"],
        ),
        // 2ⁿ bare numbers stay weights.
        (coded, None, json!({}), &["Read 5 variables", "--count"]),
        (coded, None, json!({"count": "4"}), &["Read 3 variables", " 4 12 8"]),
        (coded, Some(3), json!({}), &[" 4 12 8"]),
        ("0\n5\n1\n2\n7", Some(2), json!({}), &[" 5 1 2 7", "line 1", "read as a header"]),
    ]);
}

#[test]
fn errors_name_the_cause_in_the_users_terms() {
    let five = format!(
        "a,b,c,d,e,count\n{}",
        (0..32).map(|x| format!("{x:05b}7").chars().join(",")).join("\n")
    );
    let none = json!({});
    assert_all(&[
        (&five, Some(4), none.clone(), &["5 variables (a, b, c, d, e), but the question needs 4"]),
        // Eight cells are no table of three bits if the header names two variables.
        ("a,b\n1,2\n2,2\n1,1\n2,2", Some(3), none.clone(), &["2 variables (a, b)"]),
        (
            "size,b\nS,0\nM,1\nL,0\nS,0",
            Some(2),
            none.clone(),
            &["line 4: `size` has 3 levels (L, M, S)"],
        ),
        ("sex,low,mid,top\nF,3,5,7\nM,9,4,6", Some(2), none.clone(), &["3 levels (low, mid, top)"]),
        ("a,b\nyes,0\nyes,1\nyes,1", None, none.clone(), &["`a` has only the level yes"]),
        (
            "a,b\nno,x\nyes,\nno,y\nno,x",
            None,
            none.clone(),
            &["line 3", "column `b`", "--drop-missing"],
        ),
        (
            "a\tb\tc\nno\tx\t1\nyes\t\t0\nno\ty\t1\nno\tx\t1",
            None,
            none.clone(),
            &["line 3", "column `b`"],
        ),
        ("a,b\nNA,x\nno,y\nyes,x\nyes,x", None, none.clone(), &["line 2", "column `a` (`NA`)"]),
        ("a\nno\n\"\"\nyes\nno", None, none.clone(), &["line 3", "column `a`"]),
        (
            "a,b\nno,x\n,\nyes,y\nno,x",
            None,
            none.clone(),
            &["total 3", "line 3: rows with no value at all"],
        ),
        // A damaged first row is no second header.
        (
            "a,b,n\nx,y,about 3\nx,z,2\nw,y,4\nw,z,1",
            None,
            none.clone(),
            &["line 2", "not a number"],
        ),
        ("a,no,yes\nabout 0,4,12\n0,8,24\n1,2,6", None, none.clone(), &["3 levels"]),
        (
            "a,b\nYes,0\nyes,1\nyes,1\nYes,1",
            None,
            none.clone(),
            &["`Yes` and `yes` were read as two levels"],
        ),
        // A level that only a dropped row has is no level.
        (
            "a,b\nno,x\nmaybe,\nyes,y\nno,x",
            None,
            json!({"drop_missing": true}),
            &["a (no, yes)", "dropped 1 row"],
        ),
        ("a,b\nno,x\nyes,\"y\nno,y\nyes,x", None, none.clone(), &["line 3: a quote opens"]),
        ("a,b\nred,x\n#f00,y\nblue,y\nred,x", None, none.clone(), &["error: line 3", "comment"]),
        ("a,b\nm\u{fffd}nnlich,x\nweiblich,y\nweiblich,y", None, none, &["line 2", "not UTF-8"]),
    ]);
}

#[test]
fn other_numbers_do_not_pass_for_counts_in_silence() {
    let (none, pair) = (json!({}), json!({"columns": ["a", "b"]}));
    let cells = |header: &str, ends: [&str; 4]| {
        format!(
            "{header}\n{}",
            ["M,n", "M,y", "F,n", "F,y"]
                .iter()
                .zip(ends)
                .map(|(cell, end)| format!("{cell},{end}"))
                .join("\n")
        )
    };
    let shares = ["8,80.0", "2,20.5", "3,30", "7,70"];
    let ages =
        (0..9).map(|x| format!("{:010b}", 7 * x).chars().join(",") + &format!(",{}", 20 + 3 * x));
    let ages = format!(
        "a,b,c,d,e,f,g,h,i,j,age\n{}",
        ages.chain(["1,1,1,1,1,1,1,1,1,1,61".into()]).join("\n")
    );
    assert_all(&[
        (&cells("a,b,n,pct", shares), None, pair.clone(), &["total 20; weights from `n`"]),
        (&cells("a,b,_freq,_percent", shares), None, pair.clone(), &["error", "--count"]),
        (
            &cells("a,b,died,total", ["8,11", "2,9", "3,30", "7,70"]),
            None,
            none.clone(),
            &["error", "--count"],
        ),
        (
            &cells("a,b,cases", ["1", "3", "2", "1"]),
            None,
            json!({"columns": ["a"]}),
            &["total 7", "read as weights"],
        ),
        (&cells("a,b,ID", ["4", "9", "12", "7"]), None, pair.clone(), &["total 4; skipped ID"]),
        ("id,a,b\n101,0,1\n104,1,1\n105,1,0", Some(2), none.clone(), &["total 3; skipped id"]),
        (&ages, None, none.clone(), &["`age` may hold weights"]),
        ("a,b,weight\nM,n,81\nF,y,60\nM,n,77", None, pair.clone(), &["`weight` may hold weights"]),
        (
            "Row Labels,No,Yes,Grand Total\nF,1,2,3\nM,3,4,7\nGrand Total,4,6,10",
            None,
            none.clone(),
            &[" 1 2 3 4"],
        ),
        (
            "c,a,b,n\nAll,M,n,3\nAll,F,y,7\nu,M,n,1\nu,F,y,3\nv,M,n,2\nv,F,y,4",
            None,
            pair,
            &["error: line 2: `All` is the sum"],
        ),
        (
            "c,a,n\nu,M,1\nv,F,2\nTotal,M,9",
            None,
            json!({"columns": ["a"]}),
            &["`Total` is not the sum"],
        ),
        ("a\tNo\tYes\nM\t1 364\t367\nF\t126\t344", None, none.clone(), &["error: line 2: `1 364`"]),
        ("   0  1\n0 12  7\n1  6  9", None, none.clone(), &["Read 2 variables", " 12 7 6 9"]),
        (
            r#"[{"No":3,"Yes":4,"_row":"M"},{"No":1,"Yes":2,"_row":"F"}]"#,
            None,
            none.clone(),
            &[" 1 2 3 4"],
        ),
        (r#"[{"a":"x","b":1},{"b":0},{"a":"y","b":0}]"#, None, none, &["column `a`"]),
    ]);
}

#[test]
fn rows_past_the_first_batches_are_counted_and_checked_alike() {
    let rows = |count: usize| {
        (0..count).map(|i| format!("{i},{},{}\n", ["no", "yes"][i % 2], i % 3 / 2)).join("")
    };
    // A row of totals may fall anywhere in a batch.
    for count in (8190..8194).chain([4095, 4096]) {
        let found = read(&format!(",a,b\n{}Total,,{}", rows(count), count / 3), None, json!({}));
        assert!(found.contains(&format!("total {count}.")), "{found}");
    }
    let long = format!(",a,b\n{}", rows(12_000));
    assert_all(&[
        (&long, None, json!({}), &[" 4000 2000 4000 2000"]),
        (&format!("{long}7,no,NA"), None, json!({}), &["line 12002", "column `b`"]),
        (&format!("{long}7,maybe,1"), None, json!({}), &["line 12002", "3 levels"]),
        (&format!("{long}7,no"), None, json!({}), &["line 12002", "2 entries"]),
    ]);
    let weights = (0..1 << 13).map(|x| format!("{x:b},{}", x % 7)).join("\n");
    assert!(
        read(&format!("state,weight\n{weights}"), None, json!({})).starts_with("Read 13 variables")
    );
}

#[test]
fn an_ftable_with_spaces_in_its_labels_and_two_variables_across() {
    let text = "
             Age      Child     Adult    
             Survived    No Yes    No Yes
Class                                    
First class               0   5   118  57
Other                    35  13   387  75
";
    let found = read(text, None, json!({}));
    assert!(
        found.contains("Class (First class, Other), Age (Adult, Child), Survived (No, Yes)"),
        "{found}"
    );
    assert!(found.ends_with(" 118 57 0 5 387 75 35 13 "), "{found}");
}

#[test]
fn sets_truth_tables_and_values_are_views_of_the_same_frames() {
    let (source, plain) =
        (Source::Bytes(b"b,a,f\nno,no,0\nyes,no,0\nno,yes,1\nyes,yes,0"), ReadOptions::default());
    let ordered = options(json!({"columns": ["a", "b"]}));
    assert_eq!(source.truth_table(&plain).unwrap().0.to_string(), "0100");
    assert_eq!(source.truth_table(&ordered).unwrap().0.to_string(), "0010");
    assert_eq!(source.values(None, &ordered).unwrap().0.iter().join(""), "0010");
    assert_eq!(source.set(None, &plain).unwrap().0.to_string(), "{000, 011, 100, 110}");
    assert_eq!(source.set(None, &options(json!({"count": "f"}))).unwrap().0.to_string(), "{01}");
    assert!(
        source
            .truth_table(&options(json!({"columns": ["a"]})))
            .unwrap_err()
            .to_string()
            .contains("repeated")
    );

    let truth = |text: &str| {
        Source::Bytes(text.as_bytes())
            .truth_table(&plain)
            .map_or_else(|error| error.to_string(), |read| read.0.to_string())
    };
    for (text, table) in [
        ("11 1\n00 0\n10 1\n01 0", "0011"),
        ("1,1,1\n0,0,0\n1,0,1\n0,1,0", "0011"),
        ("x2;x1;y\n1;1;TRUE\n0;0;FALSE\n0;1;TRUE\n1;0;FALSE", "0011"),
        ("0001\n0111", "00010111"),
        ("00 01\n01 11", "00010111"),
        ("00 0\n01 1\n10 1", "011-"),
    ] {
        assert_eq!(truth(text), table);
    }
}

#[test]
fn the_header_of_planes_is_binding() {
    let planes =
        |text: &str, keys| match Source::Bytes(text.as_bytes()).planes(false, &options(keys)) {
            Ok(all) => all[0].planes.iter().map(|plane| plane.iter().join(" ")).join(";"),
            Err(error) => error.to_string(),
        };
    for text in [
        "rhs,x,y\n-3,1,2\n-6,4,5",
        "a2,a1,b\n2,1,3\n5,4,6",
        "\"\";\"a1\";\"a2\";\"b\"\n\"1\";1;2;3\n\"2\";4;5;6",
        "  V1 V2 V3\n1  1  2  3\n2  4  5  6",
        "     a1 a2 b\n[1,]  1  2 3\n[2,]  4  5 6",
        "   [,1] [,2] [,3]\nup    1    2    3\nH2    4    5    6",
        "what,a1,a2,b\nthe first plane,1,2,3\nthe second plane,4,5,6\nSum,5,7,9",
        "(Intercept),x1,x2\n3,1,2\n6,4,5",
        "nr,a1,a2,b\n1,1,2,3\n2,4,5,6",
    ] {
        assert_eq!(planes(text, json!({})), "1 2 3;4 5 6", "{text}");
    }
    assert_eq!(planes("0,1,2\n4,5,6", json!({"header": true})), "4 5 6");
    assert_eq!(planes("0,1,2\n4,5,6", json!({"header": false})), "0 1 2;4 5 6");
    assert_eq!(planes("u,edges,v,w\n1,9,2,3", json!({"columns": ["u", "v", "w"]})), "1 2 3");
    assert_eq!(planes("w,a1,a2\n0,2,0\n1,1,1", json!({})), "0 2 0;1 1 1");
    assert!(planes("1 1 = 1", json!({})).contains("--rhs"));
    assert!(planes("name,a1,b\nH1,1,2\nTotal,5,5", json!({})).contains("line 3"));
}
