//! One random change to a JSON text. It works on the text, so a large certificate costs just a copy.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::RngExt;
use rand::seq::IndexedRandom;
pub use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::value::RawValue;

/// Values at the edges of the integer types, and of each other JSON type.
const ODD_VALUES: &str = r#"0 -1 1 2 7 63 64 255 1000 65536 2147483647 -2147483648 4294967295 4294967296
    9223372036854775807 -9223372036854775808 18446744073709551615 1.0 null true false [] {} [[]] [0]
    "" "0" "1" "-1" "1/2" "1/0" "0/1" "1e3" "counting" "antipodes" "strong_modes" "too_few_subcubes""#;

/// Words that may stand for each other.
const KIN: [&str; 5] = [
    "yes no",
    "even at-least:1 at-least:2 at-least:3 exactly:1 exactly:2 exactly:3",
    "ltc hp zp in-ltc pr pr-at-least sm sp",
    "rbm: mix: trop:",
    "true false",
];

pub fn mutate(text: &str, random: &mut Random) -> String {
    if random.random_ratio(1, 40) {
        return (*ODD_VALUES.split_whitespace().collect_vec().choose(random).unwrap()).into();
    }
    match text.as_bytes()[0] {
        b'[' => {
            let items: Vec<&RawValue> = serde_json::from_str(text).unwrap();
            let items = items.into_iter().map(|item| (String::new(), item.get().into())).collect();
            format!("[{}]", mutate_items(items, random))
        }
        b'{' => {
            let items: BTreeMap<String, &RawValue> = serde_json::from_str(text).unwrap();
            let items =
                items.into_iter().map(|(key, item)| (format!("{key:?}:"), item.get().into()));
            format!("{{{}}}", mutate_items(items.collect(), random))
        }
        _ => mutate_word(text, random),
    }
}

/// Each item is a key with its colon, or nothing in a list, and a value.
fn mutate_items(mut items: Vec<(String, String)>, random: &mut Random) -> String {
    if items.is_empty() {
        return String::new();
    }
    let [at, other] = [(); 2].map(|()| random.random_range(0..items.len()));
    match random.random_range(0..if items[0].0.is_empty() { 20 } else { 60 }) {
        0 => drop(items.remove(at)),
        1 => items.insert(other, items[at].clone()),
        2 => items.truncate(at),
        3 => items[at].1 = items[other].1.clone(),
        4 => (items[at].1, items[other].1) = (items[other].1.clone(), items[at].1.clone()),
        5 if !items[at].0.is_empty() => items[at].0 = mutate_word(&items[at].0, random),
        _ => items[at].1 = mutate(&items[at].1, random),
    }
    items.iter().map(|(key, value)| format!("{key}{value}")).join(",")
}

/// Swaps a word for one of its kin, or changes one run of digits.
fn mutate_word(text: &str, random: &mut Random) -> String {
    let (quote, word) = text.strip_prefix('"').map_or(("", text), |word| ("\"", word));
    for kin in KIN.map(|kin| kin.split(' ').collect_vec()) {
        let rest =
            kin.iter().filter_map(|own| word.strip_prefix(own)).min_by_key(|rest| rest.len());
        if let Some(rest) = rest.filter(|rest| rest.len() < 2 || random.random_ratio(1, 4)) {
            return format!("{quote}{}{rest}", kin.choose(random).unwrap());
        }
    }
    let runs =
        text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect_vec();
    let Some(run) = runs.choose(random) else { return text.into() };
    let (start, place) =
        (run.as_ptr().addr() - text.as_ptr().addr(), random.random_range(0..run.len()));
    let (before, after) = (&text[..start], &text[start + run.len()..]);
    match (random.random_range(0..8), run.parse::<i128>()) {
        (0, _) if before.ends_with('-') => format!("{}{run}{after}", &before[..start - 1]),
        (0, _) => format!("{before}-{run}{after}"),
        (1, _) => format!("{before}0{after}"),
        (2, Ok(value)) => format!("{before}{}{after}", value.saturating_mul(2)),
        (3..6, Ok(value)) => format!("{before}{}{after}", value + [-1, 1].choose(random).unwrap()),
        _ => {
            let digit = char::from(run.as_bytes()[place] ^ 1);
            format!("{before}{}{digit}{}{after}", &run[..place], &run[place + 1..])
        }
    }
}
