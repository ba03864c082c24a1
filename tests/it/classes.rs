//! The statistics of `fit`, on published tables of counts.

use itertools::Itertools;
use serde_json::{Value, json};
use zonoset::{Data, FitQuestion, Options, Table};

use crate::cli::Shell;
use crate::support::ask;

/// Stouffer and Toby (1951), LSAT-6 (Bock and Lieberman, 1970) or carcinoma (Landis and Koch, 1977).
pub fn counts(name: &str) -> Vec<u32> {
    let path = format!("{}/tests/data/tables/{name}.txt", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    text.split_whitespace().map(|count| count.parse().unwrap()).collect()
}

fn fit(model: &str, table: impl serde::Serialize) -> Value {
    ask(json!({"question": "fit", "model": model, "table": table}))
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, within: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= within, "{found} is not {expected}");
}

fn floats(list: &Value) -> Vec<f64> {
    serde_json::from_value(list.clone()).unwrap()
}

#[test]
fn the_defaults_reach_the_published_digits_from_any_seed() {
    for (name, model, published, within) in [
        ("stouffer-toby", "mix:4,2", -504.4677, 5e-5),
        ("carcinoma", "mix:7,2", -317.2568, 5e-5),
        ("carcinoma", "mix:7,3", -293.705, 5e-5),
        ("carcinoma", "mix:7,4", -289.2858, 5e-5),
        ("lsat-6", "mix:5,2", -2467.406, 5e-4),
    ] {
        let table = Table::new(counts(name).into_iter().map(|n| i64::from(n).into()).collect());
        let question = FitQuestion::new(model.parse().unwrap(), Data::from(&table.unwrap()));
        for seed in 0..10 {
            let found = question.ask(&Options::default().seed(seed)).unwrap().finding;
            assert_near(&json!(found.statistics.unwrap().log_likelihood), published, within);
            assert_eq!(found.unconverged, 0, "{name} {model}");
        }
    }
}

/// poLCA prints G² 2.719922, AIC 1026.935, BIC 1057.313 and the shares 0.7208 and 0.2792.
#[test]
fn the_report_agrees_with_polca() {
    let table = counts("stouffer-toby");
    let found = fit("mix:4,2", &table);
    assert_eq!([&found["observations"], &found["degrees_of_freedom"]], [216, 6]);
    for (key, expected) in [("g_squared", 2.719922), ("aic", 1026.935), ("bic", 1057.313)] {
        assert_near(&found[key], expected, 5e-4);
    }
    assert_near(&found["classes"][1]["share"], 0.2792, 5e-5);
    assert_eq!([&found["reached_best"], &found["boundary"]], [&json!(20), &json!([])]);
}

#[test]
fn the_fitted_counts_give_the_other_figures_for_any_model() {
    let table = counts("stouffer-toby");
    for model in ["mix:4,1", "mix:4,3", "rbm:4,0", "rbm:4,2"] {
        let found = fit(model, &table);
        let fitted = floats(&found["fitted"]);
        let sum = |term: fn(f64, f64) -> f64| -> f64 {
            table.iter().zip_eq(&fitted).map(|(&count, &own)| term(count.into(), own)).sum()
        };
        assert_near(&found["observations"], sum(|_, own| own), 1e-6);
        assert_near(&found["g_squared"], sum(|count, own| 2.0 * count * (count / own).ln()), 1e-6);
        assert_near(&found["log_likelihood"], sum(|count, own| count * (own / 216.0).ln()), 1e-6);
    }
}

#[test]
fn the_criteria_use_the_dimension_and_say_how_it_is_known() {
    let found = fit("mix:4,3", counts("stouffer-toby"));
    let keys = ["parameter_count", "dimension", "degrees_of_freedom", "dimension_status"];
    assert_eq!(json!(keys.map(|key| &found[key])), json!([14, 13, 2, "proved"]));
    assert_near(&found["aic"], 26.0 - 2.0 * found["log_likelihood"].as_f64().unwrap(), 1e-9);
    let found = fit("mix:3,3", [5, 1, 2, 7, 3, 1, 1, 9]);
    assert_eq!(json!(keys.map(|key| &found[key])), json!([11, 7, 0, "proved"]));

    let found = fit("mix:70,2", json!({"0".repeat(70): 3, "01".repeat(35): 2, "1".repeat(70): 1}));
    let left = ((1_u128 << 70) - 142).to_string();
    assert_eq!(json!(keys.map(|key| &found[key])), json!([141, 141, left, "cited"]));
    assert!(found["fitted"].is_null());
    assert_near(&found["fitted_observed"]["0".repeat(70)], 3.0, 1e-6);
}

#[test]
fn weights_that_are_no_counts_get_no_statistics_unless_a_sample_size_is_given() {
    let shell = Shell::new();
    shell.write("p.txt", "0.4 0.1 0.1 0.4");
    let found = shell.json("fit mix:2,1 p.txt", 0);
    let keys = ["observations", "log_likelihood", "g_squared", "aic", "bic", "fitted"];
    assert!(keys.iter().all(|key| found[key].is_null()) && found["degrees_of_freedom"] == 1);
    assert!(shell.pipe("", "fit mix:2,1 p.txt", 0).0.contains("not whole numbers"));
    let found = shell.json("fit mix:2,1 p.txt --sample-size 10", 0);
    assert_near(&found["log_likelihood"], -10.0 * 4_f64.ln(), 1e-9);
    assert!(shell.pipe("", "fit mix:2,1 p.txt --sample-size 12", 2).1.contains("no whole number"));
    let thirds = "0.3333333 0.1666667 0.1666667 0.3333333";
    assert!(shell.pipe(thirds, "fit mix:2,1 - --sample-size 6", 0).0.contains("Observations: 6."));
    assert!(shell.pipe("2 1 1 2", "fit mix:2,1 - --sample-size 12", 2).1.contains("counts of 6"));
}

/// The maximum is that of Zhu, Jiang and Gao.
#[test]
fn the_swiss_francs_have_one_answer_in_every_layout() {
    let count = |a: usize, b: usize| if a == b { 4 } else { 2 };
    let cells = || itertools::iproduct!(0..4, 0..4);
    let base = |at: usize| ["A", "C", "G", "T"][at];
    let across = |a| (0..4).map(|b| count(a, b)).join(",");
    let cases = cells().flat_map(|(a, b)| vec![format!("{a} {b}"); count(a, b)]).join("\n");
    let long = cells().map(|(a, b)| format!("{},{},{}", base(a), base(b), count(a, b))).join("\n");
    let square = (0..4).map(|a| format!("{},{}", base(a), across(a))).join("\n");
    let shell = Shell::new();
    for (text, flags) in [
        (format!("u v\n{cases}"), ""),
        (cases.replace('0', "4"), ""),
        (format!("u,v,n\n{long}"), ""),
        (format!(",A,C,G,T\n{square}"), ""),
        ((0..4).map(across).join("\n"), " --states 4,4"),
    ] {
        let (output, _) = shell.pipe(&text, &format!("fit mix:2,2 - --json{flags}"), 0);
        let found: Value = serde_json::from_str(&output).unwrap();
        let best = 24.0 * (3.0_f64 / 40.0).ln() + 16.0 * (2.0_f64 / 40.0).ln();
        assert_near(&found["log_likelihood"], best, 1e-8);
        assert_eq!([&found["dimension"], &found["degrees_of_freedom"]], [11, 4], "{text}");
        assert_eq!(found["parameters"]["states"], json!([4, 4]));
        assert_near(&ask(found["asked"].clone())["log_likelihood"], best, 1e-8);
    }
    // Without names or `--states`, a short matrix could be counts or cases.
    assert!(shell.pipe("5 3\n2 7\n1 9", "fit mix:2,2 -", 2).1.contains("--states"));
    assert!(shell.pipe("u,v\na,a\nb,b\nc,a", "fit rbm:2,1 -", 2).1.contains("3 levels"));
    assert!(shell.pipe("u,v\na,a\nb,b\nc,a", "fit mix:2,2 - --certify", 2).1.contains("binary"));
}

#[test]
fn a_stray_level_is_a_warning() {
    let (text, _) =
        Shell::new().pipe("a,b,c\n0,1,1\n1,0,2\n1,1,0\n0,0,1\n0,1,1", "fit mix:3,1 -", 0);
    assert!(text.contains("Warning: `c` was read with 3 levels (0, 1, 2)"), "{text}");
    let rows = format!("a,b\n{}１,3", "1,1\n2,2\n3,3\n".repeat(10));
    assert!(Shell::new().pipe(&rows, "fit mix:2,1 -", 0).0.contains("Warning: `１` occurs once"));
}

#[test]
fn headings_and_covariates_are_not_taken_for_data() {
    let shell = Shell::new();
    let item = |row: usize, column: usize| 1 + (row * row * (column + 2) + row / (column + 1)) % 5;
    let rows =
        |columns: usize| (0..40).map(move |row| (0..columns).map(|at| item(row, at)).join(","));
    let cases = rows(3).join("\n");
    let years = format!("2001,2002,2003\n{cases}");
    for text in [&years, &format!("a,b,c\n{cases}\n117,121,130")] {
        assert!(shell.pipe(text, "fit mix:3,1 -", 2).1.contains("occur nowhere else"));
    }
    assert!(shell.pipe(&years, "fit mix:3,1 - --header", 0).0.contains("Observations: 40."));
    assert!(
        shell.pipe(&format!("1,2,3\n{cases}"), "fit mix:3,1 -", 0).0.contains("Warning: line 1")
    );

    let aged = rows(8).zip(20..).map(|(row, age)| format!("{row},{}", age % 31 + 18)).join("\n");
    let aged = format!("a,b,c,d,e,f,g,h,age\n{aged}");
    assert!(shell.pipe(&aged, "fit mix:8,1 -", 2).1.contains("--columns"));
    let (text, _) = shell.pipe(&aged, "fit mix:8,1 - --observations --columns a,b,c,d,e,f,g,h", 0);
    assert!(text.contains("Observations: 40."));
}

#[test]
fn a_range_that_is_cut_short_is_unknown_and_no_rerun_loses_a_better_size() {
    let shell = Shell::new();
    shell.write("t.txt", &counts("carcinoma").iter().join(" "));
    let (text, _) = shell.pipe("", "fit mix:7,1..3 t.txt --time-limit 0", 3);
    assert!(text.contains("Time ran out at mix:7,1"), "{text}");

    // With one start each, the seeds agree on three classes and not on five.
    shell.write("s.toml", "question = 'fit'\nmodel = 'mix:7,3..5'\ntable = 't.txt'\nstarts = 1");
    let last = |found: &Value| found["fits"][2]["divergence"].as_f64().unwrap();
    let run = |seed| last(&shell.json(&format!("run s.toml --out out --seed {seed}"), 0));
    let (best, worst) = (0..6).map(run).minmax().into_option().unwrap();
    let files = crate::manual::below(&shell.path("out"), "json");
    let stored = |path| last(&serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap());
    assert!(best < worst && files.into_iter().map(stored).contains(&best));
}

#[test]
fn a_range_has_the_answer_of_each_size_and_leads_with_the_least_bic() {
    let table = counts("carcinoma");
    let found = fit("mix:7,1..4", &table);
    assert_eq!([&found["model"], &found["bic"]], [&json!("mix:7,3"), &found["fits"][2]["bic"]]);
    for (size, each) in (1..=4).zip_eq(found["fits"].as_array().unwrap()) {
        let mut alone = fit(&format!("mix:7,{size}"), &table);
        alone.as_object_mut().unwrap().retain(|key, _| key != "asked" && key != "read");
        assert_eq!(*each, alone);
    }
    assert_eq!(found["boundary"].as_array().unwrap().len(), 10);
    for model in ["mix:2,3..2", "mix:2,0..2", "mix:2,1..", "mix:2,1..1000"] {
        Shell::new().pipe("1 2 3 4", &format!("fit {model} -"), 2);
    }
}

#[test]
fn the_posterior_has_a_line_for_each_row_in_its_order() {
    let shell = Shell::new();
    let rows = ["y,y,\"b,1\"", "n,n,a", "y,,a", "n,n,a", "y,y,c", ",,", "n,y,a", "y,y,c"];
    shell.write("d.csv", &format!("u,v,w\n{}", rows.join("\n")));
    let found = shell.json("fit mix:3,2 d.csv --drop-missing --posterior p.csv", 0);
    let file = shell.read("p.csv");
    assert_eq!(file.lines().next(), Some("u,v,w,latent_class,posterior_1,posterior_2"));
    for (line, row) in file.lines().skip(1).zip_eq(rows) {
        assert!(
            line.starts_with(if row.contains(",,") { "NA,NA,NA,NA,NA,NA" } else { row }),
            "{line}"
        );
    }
    // At a fixed point of EM, the mean posterior of a class is its share.
    let first = found["posterior"].as_array().unwrap().iter().filter_map(|row| row[0].as_f64());
    assert_near(&found["classes"][0]["share"], first.sum::<f64>() / 6.0, 1e-6);
    assert!(
        shell
            .pipe("", "fit mix:3,2 d.csv --drop-missing --posterior d.csv", 2)
            .1
            .contains("overwrite")
    );
}

/// Products of so many probabilities underflow, and more than eight classes need several vectors.
#[test]
fn wide_data_and_many_classes_are_fitted_exactly() {
    let state =
        |class: usize| (0..900).map(|i| (i * (class + 1) / 7 + i / (class + 2)) % 2).join("");
    let table: Value = (0..3).map(|class| (state(class), json!(class + 1))).collect();
    for model in ["mix:900,3", "mix:900,11"] {
        assert_near(&fit(model, &table)["divergence"], 0.0, 1e-9);
    }
}

#[test]
fn the_profiles_are_drawn_in_the_users_names() {
    let shell = Shell::new();
    shell.write("d.csv", "rain,wind\nno,calm\nyes,gale\nno,<breeze>\nyes,gale\n");
    shell.json("plot profiles mix:2,2 d.csv --out p.svg", 0);
    let svg = shell.read("p.svg");
    let labels = ["rain=yes", "wind=calm", "wind=&lt;breeze&gt;", "class 2 (share"];
    assert!(labels.iter().all(|label| svg.contains(label)) && !svg.contains("rain=no"));
    shell.pipe("", "plot profiles rbm:2,1 d.csv --out p.svg", 2);
}
