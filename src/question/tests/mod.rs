//! Keeps the generated files in step with the declarations of the questions.
//!
//! `ZONOSET_WRITE=1 cargo test --lib generated` writes them.

mod manual;
mod python;
mod shapes;

use std::path::Path;

use itertools::Itertools;

use super::DECLARATIONS;
use shapes::Shapes;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_generated_files_are_current() {
    let shapes = Shapes::of_source(Path::new(ROOT));
    let files = [
        ("docs/keys.md", manual::page(&shapes)),
        ("python/zonoset/answers.py", python::module(&shapes)),
    ];
    for (name, text) in files {
        let path = Path::new(ROOT).join(name);
        if std::env::var_os("ZONOSET_WRITE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let is_current = std::fs::read_to_string(path).is_ok_and(|stored| stored == text);
        assert!(is_current, "{name} is stale; run `ZONOSET_WRITE=1 cargo test --lib generated`");
    }
}

#[test]
fn no_name_stands_for_two_questions() {
    for name in DECLARATIONS.iter().flat_map(|question| [question.name, question.command]) {
        let called = DECLARATIONS.iter().filter(|question| question.is_called(name));
        assert_eq!(called.map(|question| question.name).collect_vec().len(), 1, "{name}");
    }
}
