use serde_json::{Value, json};

use crate::support::{ask, slices};

fn cuts(dimension: usize, central: bool, method: &str) -> Value {
    ask(json!({"question": "cuts", "dimension": dimension, "central": central, "method": method}))
}

#[test]
fn counts_match_the_published_ones() {
    for (n, affine, central, most) in
        [(3, [51, 5], [7, 2], 6), (4, [940, 14], [52, 3], 12), (5, [47285, 62], [941, 7], 30)]
    {
        for (is_central, expected) in [(false, affine), (true, central)] {
            let found = cuts(n, is_central, "cone");
            assert_eq!([&found["cuts"], &found["classes"]], expected.map(Value::from).each_ref());
            let sizes = found["sizes"].as_object().unwrap();
            assert_eq!(sizes.keys().map(|edges| edges.parse::<u32>().unwrap()).max(), Some(most));
        }
    }
    assert_eq!(cuts(3, false, "cone")["sizes"], json!({"3": 8, "4": 15, "5": 24, "6": 4}));
}

#[test]
fn the_seven_cube_agrees_with_the_threshold_counts() {
    assert_eq!(cuts(7, false, "cone")["cuts"], (8378070864_u64 - 2) / 2);
    let central = cuts(7, true, "cone");
    assert_eq!([&central["cuts"], &central["classes"]], [15028134 / 2, 135]);
}

#[test]
fn both_methods_agree_and_representatives_slice_what_they_say() {
    for (n, central) in itertools::iproduct!(1..=7, [false, true]) {
        let (cone, lp) = (cuts(n, central, "cone"), cuts(n, central, "lp"));
        for key in ["cuts", "classes", "sizes", "status"] {
            assert_eq!(cone[key], lp[key], "{key} of the {n}-cube");
        }
        assert_eq!(cone["status"], if n <= 6 { "proved" } else { "exhaustive" });
        for class in cone["representatives"].as_array().unwrap().iter().step_by(n) {
            let plane = serde_json::from_value(class["plane"].clone()).unwrap();
            assert_eq!(class["edges"], slices(n, &[plane]).iter().sum::<usize>());
        }
    }
}
