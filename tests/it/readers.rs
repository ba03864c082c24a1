//! The fuzz targets' properties, on seeded changes to sound files.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::checker::one_of_each_shape;
use crate::properties;
use crate::results::files;
use crate::support::seeded;

/// What means something to one reader or another.
const WORDS: &str = "0~1~00~011~-~.~,~;~:~/~%~#~ ~\t~\n~\r~\"~'~[~]~{~}~(~)~&~|~\\~=~e~é~−~\u{feff}~\0~nan~\
    1e999999999~1e-300~4000000000~18446744073709551615~state~weight~x1~x2~Total~1-Aug~parity:~null";

/// A place, the number of bytes to take out there, and what to put in.
type Edit = (Index, usize, Vec<u8>);

fn read(paths: impl IntoIterator<Item = PathBuf>) -> Vec<Vec<u8>> {
    paths.into_iter().sorted().map(|path| std::fs::read(path).unwrap()).collect()
}

fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz/seeds").join(target);
    read(folder.read_dir().unwrap().map(|entry| entry.unwrap().path()))
}

/// Each sound file is accepted, and the property holds once pieces of one are replaced.
fn holds(property: fn(&[u8]) -> bool, sound: Vec<Vec<u8>>, cases: u32) {
    for bytes in &sound {
        assert!(property(bytes), "{}", String::from_utf8_lossy(bytes));
    }
    let words = WORDS.split('~').map(|word| word.as_bytes().to_vec()).collect_vec();
    let piece = prop_oneof![4 => select(words), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    let edits = prop::collection::vec((any::<Index>(), 0..4_usize, piece), 1..4);
    let test = |(mut bytes, edits): (Vec<u8>, Vec<Edit>)| {
        for (place, length, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), piece);
        }
        property(&bytes);
        Ok(())
    };
    TestRunner::new(seeded(cases)).run(&(select(sound), edits), test).unwrap();
}

#[test]
fn tables() {
    holds(properties::table, seeds("table"), 1500);
}

#[test]
fn sets() {
    holds(properties::set, seeds("set"), 3000);
}

#[test]
fn planes() {
    holds(properties::planes, seeds("planes"), 3000);
}

#[test]
fn parameters() {
    let sound = [seeds("parameters"), read(files("tests/data", "npz"))].concat();
    holds(properties::parameters, sound, 3000);
}

#[test]
fn specs_families_and_words() {
    let sound = [seeds("spec"), read(files("search", "toml")), read(files("tests/data", "toml"))];
    holds(properties::spec, sound.concat(), 3000);
}

#[test]
fn checkpoints() {
    let shards = files("tests/data", "json").into_iter();
    let shards = shards.filter(|path| path.to_string_lossy().contains(".shard-"));
    holds(properties::checkpoint, read(shards), 500);
}

#[test]
fn certificates() {
    let texts = one_of_each_shape().into_iter().map(|one| one.to_string().into_bytes());
    holds(properties::certificate, texts.filter(|text| text.len() < 10_000).collect(), 3000);
}
