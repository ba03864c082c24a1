use proptest::test_runner::{Config, RngSeed};
use serde::Serialize;
use serde_json::{Value, json};
use zonoset::{Answer, Options, Question};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn answer(question: Value) -> Answer {
    serde_json::from_value::<Question>(question).unwrap().answer(&Options::default()).unwrap()
}

/// The object that `--json` prints.
pub fn ask(question: Value) -> Value {
    serde_json::to_value(answer(question)).unwrap()
}

pub fn certificate(question: Value) -> Value {
    serde_json::from_str(answer(question).certificate.unwrap().text()).unwrap()
}

/// a·x + b at a vertex of {−1,1}ⁿ.
pub fn value(plane: &[i64], vertex: usize) -> i64 {
    let n = plane.len() - 1;
    plane[n] + (0..n).map(|i| plane[i] * (2 * (vertex >> (n - 1 - i) & 1) as i64 - 1)).sum::<i64>()
}

/// How often the planes, which must miss every vertex, slice each edge.
pub fn slices(n: usize, planes: &[Vec<i64>]) -> Vec<usize> {
    let edges = itertools::iproduct!(0..n, 0..1 << n).filter(|(i, v)| v >> i & 1 == 0);
    let count = |(i, v): (usize, usize)| {
        let product = |plane: &Vec<i64>| value(plane, v) * value(plane, v | 1 << i);
        assert!(planes.iter().all(|plane| product(plane) != 0));
        planes.iter().filter(|plane| product(plane) < 0).count()
    };
    edges.map(count).collect()
}

/// The states of `n` bits whose numbers are the positions of the ones in `mask`.
pub fn states(n: usize, mask: u64) -> Vec<String> {
    (0..1 << n).filter(|x| mask >> x & 1 == 1).map(|x| format!("{x:0n$b}")).collect()
}

/// One set of each orbit.
pub fn orbits(n: usize) -> Vec<Vec<String>> {
    let listed = ask(json!({"question": "supports", "model": format!("rbm:{n},0")}));
    let sets = |key: &str| serde_json::from_value::<Vec<_>>(listed[key].clone()).unwrap();
    [sets("attained"), sets("missing")].concat()
}

pub fn is_spread(set: &[String]) -> bool {
    let distance = |a: &str, b: &str| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count();
    itertools::iproduct!(set, set).all(|(a, b)| distance(a, b) != 1)
}

pub fn code(set: impl Serialize, property: &str, hidden: impl Into<Option<usize>>) -> Value {
    json!({"question": "code", "set": set, "property": property, "hidden": hidden.into()})
}

/// Whether the set has the property, which must be proved one way or the other.
#[track_caller]
pub fn has(set: impl Serialize, property: &str, hidden: usize) -> bool {
    let answer = ask(code(set, property, hidden));
    assert_eq!(answer["status"], "proved", "{answer}");
    answer["answer"] == "yes"
}
