//! Files of planes.

use itertools::Itertools;
use serde_json::json;
use zonoset::io::read_planes;

use crate::cli::Shell;
use crate::slicing::PATERSON;

/// Rows end in `;`, and arrangements in `|`.
fn read(text: &str) -> String {
    let arrangements =
        read_planes(text.as_bytes(), false).unwrap_or_else(|cause| panic!("{text}: {cause}"));
    let rows = |planes: &Vec<Vec<_>>| planes.iter().map(|plane| plane.iter().join(" ")).join(";");
    arrangements.iter().map(|arrangement| rows(&arrangement.planes)).join("|")
}

#[test]
fn every_layout_gives_the_same_planes() {
    for text in [
        "1 -2 3 0.5\n4 5 -6 0",
        "\u{feff}  1\t-2\t3\t1/2\r\n  4\t5\t-6\t0\r\n\r\n",
        "1 -2 3 0.5\r4 5 -6 0\r",
        "# 3 planes (or 2)\n1 -2 3 5e-1 # first\n% between\n+4 5 −6 -0.0 // last",
        "Table 2: planes for the 3-cube\n\na1 a2 a3 b\n1 -2 3 .5\n4 5 -6 0\nSource: our search",
        "3 2 9\n1 -2 3 0.5\n4 5 -6 0",
        "3 2\n\n1 -2 3 0.5\n4 5 -6 0",
        "a1,a2,a3,b\n1,-2,3,0.5\n4,5,-6,0\n,,,\n",
        "1, -2, 3, 0.5,\n4, 5, -6, 0,",
        "\"1\",\"-2\",\"3\",\"0,5\"\n\"4\",\"5\",\"-6\",\"0\"",
        "1;-2;3;0,5\n4;5;-6;0",
        "1 -2 3 0,5\n4 5 -6 0",
        ",0,1,2,3\n0,1,-2,3,0.5\n1,4,5,-6,0",
        "plane,a1,a2,a3,b\n1,1,-2,3,0.5\n2,4,5,-6,0",
        "plane,a1,a2,a3,b\nH1,1,-2,3,0.5\nH2,4,5,-6,0",
        "b,a1,a2,a3\n0.5,1,-2,3\n0,4,5,-6",
        "| plane | w1 | Bias | w2 | w3 |\n|---|---|---|---|---|\n| 1 | 1 | 0.5 | -2 | 3 |\n| 2 | 4 | 0 | 5 | -6 |",
        "a,b,c,d\n1,-2,3,0.5\n4,5,-6,0",
        "With the bias last\n1 -2 3 0.5\n4 5 -6 0",
        "H1: 1 -2 3 0.5\nH2: 4 5 -6 0",
        "\\begin{pmatrix}\n1 & -2 & 3 & 0.5 \\\\\n\\hline\n4 & 5 & -6 & 0\n\\end{pmatrix}",
        "| a1 | a2 | a3 | b |\n|---|---|---|---|\n| 1 | -2 | 3 | 0.5 |\n| 4 | 5 | -6 | 0 |",
        "[[1, -2, 3, 0.5], [4, 5, -6, 0]]",
        "[\n [\n  1,\n  -2,\n  3,\n  \"1/2\"\n ],\n [4, 5, -6, 0]\n]",
        "{\"sliced\": 9, \"planes\": [[1, -2, 3, 0.5], [4, 5, -6, 0]]}",
        "planes = np.array([[1, -2, 3, 0.5],  # first\n\n    [4, 5, -6, 0]])",
        "[[ 1.  -2.   3.   0.5]\n [ 4.   5.  -6.   0. ]]",
        "{{1, -2, 3, 1/2}, {4, 5, -6, 0}}",
        "A = [1 -2 3 0.5; 4 5 -6 0];",
        "A = [1 -2 3 0.5\n     4 5 -6 0];",
        "(1, -2, 3, 0.5)\n(4, 5, -6, 0)",
    ] {
        assert_eq!(read(text), "1 -2 3 1/2;4 5 -6 0", "{text}");
    }
}

#[test]
fn arrangements_are_parted_by_blank_lines_titles_headings_and_brackets() {
    for text in [
        "1 2 3 4\n5 6 7 8\n\n9 8 7 6 5",
        "First\n1 2 3 4\n5 6 7 8\nSecond one\n9 8 7 6 5",
        "b a1 a2 a3\n4 1 2 3\n8 5 6 7\n\na1 a2 a3 a4 b\n9 8 7 6 5",
        "3 2 7\n1 2 3 4\n5 6 7 8\n4 1 9\n9 8 7 6 5",
        "[[[1,2,3,4],[5,6,7,8]],[[9,8,7,6,5]]]",
        "A = [[1,2,3,4],[5,6,7,8]]\nB = [[9,8,7,6,5]]",
        "A = [1 2 3 4; 5 6 7 8]\nB = [9 8 7 6 5]",
    ] {
        assert_eq!(read(text), "1 2 3 4;5 6 7 8|9 8 7 6 5", "{text}");
    }
}

#[test]
fn a_damaged_or_ambiguous_file_is_refused_with_its_line() {
    for (text, cause) in [
        ("", "no planes"),
        ("# 1 2 3", "no planes"),
        ("1 2 3 4\n1 2 3", "line 2: the row has 3 entries"),
        ("1 2 3 4\nl 2 3 4", "line 2: `l` is not a number"),
        ("1 2 3 4\nNaN NaN NaN NaN", "line 2: `NaN` is not finite"),
        ("1,2,3,4\n1,,3,4", "line 2: an entry is missing"),
        ("1,2,3,4\n,2,3,4", "line 2: the row has 3"),
        ("1,2,3,4\n#VALUE!,2,3,4", "line 2: `#VALUE!`"),
        ("1,2,3,#VALUE!", "line 1: `#VALUE!`"),
        ("a1,a2,a3,b\n1,2,3,\n4,5,6,", "line 2: the row has 3 entries, but the header names 4"),
        ("1 2 3 1e999999999", "exponent"),
        ("3 2 9\n1 2 3 4", "line 1: the heading gives 2 planes"),
        ("4 1 9\n1 2 3 4", "add --central"),
        ("2 2 4\n1 0 0\n0 1 0", "line 1: this row may be a plane or a heading `n k edges`"),
        ("1, 2\n4, -4\n4, 0", "line 1: this row may be a plane or a heading `n k`"),
        ("0,1,2,3\n1,1,1,0", "line 1: this row may be"),
        ("1 2 3 1,000\n1 2 3 0.5", "line 1: `1,000` is ambiguous"),
        ("[[1, 2, 3],\n [4, 5", "line 2: the file ends inside"),
        ("[1, 2, 3]\n4 5 6", "line 2: these numbers stand outside"),
    ] {
        let error =
            read_planes(text.as_bytes(), false).map(|_| read(text)).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_command_checks_each_arrangement_of_a_file() {
    let shell = Shell::new();
    let rows = PATERSON.map(|plane| plane[..6].iter().join(" "));
    shell.write(
        "both",
        &format!("6 5 192\n{}\n\n6 4 192\n{}", rows.join("\n"), rows[1..].join("\n")),
    );
    let found = shell.json("slice check both --central", 0);
    let [whole, part] = [0, 1].map(|at| &found["arrangements"][at]);
    assert_eq!([&whole["sliced"], &whole["edges"], &part["stated"]], [192; 3]);
    assert!(found["status"] == "proved" && part["sliced"] != 192);
    assert!(shell.pipe("", "slice check both --central", 0).0.contains("heading says 192"));
    assert!(shell.pipe("", "slice check both --central --cert c", 2).1.contains("--arrangement"));
    assert!(shell.pipe("", "slice check both --central --arrangement 3", 2).1.contains("1 to 2"));
    assert_eq!(&shell.json("slice check both --central --arrangement 2 --cert c", 0), part);
    assert_eq!(shell.json("verify c", 0)["claim"]["central"], json!(true));
    let text = shell.pipe("1 1 1", "slice check - --rhs --zero-one", 0).0;
    assert!(text.contains("Plane 1 passes through the vertex 01 and 1 more"), "{text}");
}
