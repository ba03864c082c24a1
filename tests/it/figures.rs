//! Figures.

use serde_json::{Value, json};
use zonoset::plot::{Drawing, Figure};
use zonoset::{Options, Status};

use crate::cli::Shell;

fn attempt(figure: Value) -> zonoset::Result<Drawing> {
    serde_json::from_value::<Figure>(figure).unwrap().draw(&Options::default())
}

/// The drawing, and the texts in it.
fn draw(figure: Value) -> (Drawing, Vec<String>) {
    let drawing = attempt(figure).unwrap();
    assert!(drawing.svg.starts_with("<svg") && drawing.svg.trim_end().ends_with("</svg>"));
    let text = |part: &str| part.rsplit('>').next().unwrap().trim().to_owned();
    let texts = drawing.svg.split("</text>").map(text).collect();
    (drawing, texts)
}

fn count(texts: &[String], wanted: &str) -> usize {
    texts.iter().filter(|text| *text == wanted).count()
}

fn rbm() -> Value {
    json!({"weights": [[2, 1], [-1, 2], [3, -2]], "visible_bias": [0, 1], "hidden_bias": [-0.6, -1.3, -1.7]})
}

#[test]
fn a_cube_shows_the_count_of_each_edge() {
    let planes = [[1, 1, 1, 0], [1, 1, -1, 0], [1, -1, 1, 0], [-1, 1, 1, 0]];
    let (drawing, texts) = draw(json!({"figure": "cube", "planes": planes}));
    assert_eq!((count(&texts, "2"), count(&texts, "Plane 4: 6 edges")), (12, 1));
    assert_eq!(drawing.svg.trim_end(), include_str!("../../docs/cube.svg").trim_end());

    // This plane holds six vertices, and so slices no edge.
    let (drawing, texts) = draw(json!({"figure": "cube", "planes": [[1, 1, 1, 1, 0]]}));
    assert_eq!((count(&texts, "0"), count(&texts, "on the plane")), (32, 1));
    assert_eq!(drawing.status, Status::Exhaustive);
}

#[test]
fn regions_are_labelled_by_their_explanations() {
    let (drawing, texts) = draw(json!({"figure": "regions", "parameters": rbm()}));
    let labels = (0..8).map(|h| count(&texts, &format!("{h:03b}")));
    assert_eq!(labels.sum::<usize>(), 7);
    assert!(drawing.caption.contains("7 of them are in view, of 7"), "{}", drawing.caption);

    // The second product is a lighter copy of the first.
    let means = [["1/4", "1/4"], ["1/4", "1/4"], ["3/4", "3/4"]];
    let mixture = json!({"mixture_weights": [2, 1, 2], "means": means});
    let (drawing, _) = draw(json!({"figure": "regions", "parameters": mixture}));
    assert!(drawing.caption.contains("2 of them are in view, of 2"), "{}", drawing.caption);
}

#[test]
fn the_other_figures_have_named_axes_and_captions_from_their_data() {
    for (figure, status, label, words) in [
        (
            json!({"figure": "mixtures", "bits": 4, "hidden": 3}),
            "cited",
            "hidden units m",
            "16 of the 16",
        ),
        (json!({"figure": "simplex", "tables": [[3, 1, 1, 2]]}), "exhaustive", "11", "1/6 and 1/6"),
        (json!({"figure": "zonoset", "parameters": rbm()}), "exhaustive", "z₂", "The 8 points"),
        (
            json!({"figure": "learning", "model": "rbm:2,0", "table": [1, 0, 0, 1], "methods": ["lbfgs"]}),
            "numerical",
            "divergence in bits",
            "lbfgs 1.0000",
        ),
        (
            json!({"figure": "frequencies", "parameters": rbm(), "count": 1_000_000}),
            "numerical",
            "sampled frequency",
            "distance is 0.00",
        ),
    ] {
        let (drawing, texts) = draw(figure);
        assert_eq!((drawing.status.to_string(), count(&texts, label)), (status.into(), 1));
        assert!(drawing.caption.contains(words), "{}", drawing.caption);
    }
}

#[test]
fn extreme_numbers_are_drawn_or_refused() {
    let huge = json!({"weights": [[1e12, -1e12], [1e-300, 0]], "visible_bias": [0, 0], "hidden_bias": [1e12, 0]});
    let flat = json!({"weights": [[0, 0]], "visible_bias": [0, 0], "hidden_bias": [0]});
    for (kind, parameters) in itertools::iproduct!(["regions", "zonoset"], [&huge, &flat]) {
        assert!(!draw(json!({"figure": kind, "parameters": parameters})).0.svg.contains("NaN"));
    }
    draw(json!({"figure": "frequencies", "parameters": huge, "count": 1}));
    draw(json!({"figure": "cube", "planes": [["1e9999", "1e-9999", 1]]}));
    draw(json!({"figure": "learning", "model": "mix:1,1", "table": [1, 1]}));
    let vast = json!({"form": "tropical", "weights": [["1e400", 1]], "visible_bias": [0, 0], "hidden_bias": [1]});
    for (figure, cause) in [
        (json!({"figure": "cube", "planes": [[1, 1, 1, 1, 1, 0]]}), "limit of 4"),
        (json!({"figure": "cube", "planes": []}), "planes"),
        (json!({"figure": "simplex", "tables": [[1, 1]]}), "2 bits"),
        (json!({"figure": "mixtures", "bits": 4000, "hidden": 3}), "limit"),
        (json!({"figure": "frequencies", "parameters": flat, "count": 0}), "at least one"),
        (
            json!({"figure": "regions", "parameters": {"mixture_weights": [1], "means": [[0, 1]]}}),
            "mean of 0 or 1",
        ),
        (json!({"figure": "regions", "parameters": vast}), "too large"),
        (json!({"figure": "zonoset", "parameters": vast}), "too large"),
    ] {
        let error = attempt(figure).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_command_writes_just_svg_and_spares_its_input() {
    let shell = Shell::new();
    shell.write("planes.svg", "1 1 0.5");
    let found = shell.json("plot cube planes.svg --out cube.svg", 0);
    assert_eq!([&found["status"], &found["file"]], ["proved", "cube.svg"]);
    assert!(shell.read("cube.svg").contains("Plane 1: 2 edges"));
    for (line, cause) in [
        ("plot cube planes.svg --out planes.svg", "overwrite"),
        ("plot mixtures --out map.png", ".svg"),
        ("plot mixtures", "--out"),
        ("plot mixtures --out map.svg --cert c.json", "no --cert"),
    ] {
        assert!(shell.pipe("", line, 2).1.contains(cause), "{line}");
    }
    assert_eq!(shell.read("planes.svg"), "1 1 0.5");
}
