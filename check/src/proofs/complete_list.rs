//! Proves that a list holds every threshold function, up to the cube's symmetries and complement.
//!
//! The functions are the chambers of an arrangement, and neighbouring chambers differ at one vertex
//! or, for central planes, at one antipodal pair. So a non-empty list is complete if each such flip
//! of a listed function is either listed or not a threshold function.
//!
//! See "Complete lists" in `docs/certificates.md`.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::fast::planes::sides;
use crate::format::{Rejection, limits, require};
use crate::objects::cube::{bit, parse_state, state};
use crate::proofs::sum_refutation;

/// One class: a plane that makes one of its functions, and refutations of flips of that function.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Listed {
    plane: Vec<i64>,
    flips: BTreeMap<String, sum_refutation::Refutation>,
}

/// A checked class, with the truth table of its listed plane.
pub struct Class {
    pub table: Vec<bool>,
    pub key: Key,
}

/// The absolute values of the Chow parameters. The symmetries and the complement reach every choice
/// of signs and every order of the axes. So a function lies in the class of a threshold function if
/// and only if their keys agree.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    /// |c₀|.
    pub constant: i128,
    /// |c₁|, …, |cₙ|, in ascending order.
    pub axes: Vec<i128>,
}

impl Key {
    fn of(n: usize, table: &[bool]) -> Self {
        let total = |term: &dyn Fn(usize) -> i128| -> i128 {
            (0..1 << n).map(|v| if table[v] { term(v) } else { -term(v) }).sum::<i128>().abs()
        };
        let mut axes: Vec<i128> = (0..n).map(|i| total(&|v| 2 * bit(n, v, i) - 1)).collect();
        axes.sort_unstable();
        Self { constant: total(&|_| 1), axes }
    }

    /// The number of functions in the class, which is the number of Chow vectors with this key.
    pub fn functions(&self) -> u64 {
        let factorial = |k: usize| (1..=k as u64).product::<u64>();
        let ties: u64 = self.axes.chunk_by(|a, b| a == b).map(|run| factorial(run.len())).product();
        let signs = self.axes.iter().chain([&self.constant]).filter(|&&c| c != 0).count();
        (factorial(self.axes.len()) / ties) << signs
    }
}

/// Checks that `list` holds each class exactly once.
pub fn check(n: usize, central: bool, list: &[Listed]) -> Result<Vec<Class>, Rejection> {
    limits::check("the dimension of a list", n, 0..=limits::CLASS_BITS)?;
    require!(!list.is_empty(), WrongList, "the list of classes is empty");
    let (mut classes, mut keys) = (Vec::new(), BTreeSet::new());
    for Listed { plane, .. } in list {
        let table = sides(n, central, plane)?;
        let key = Key::of(n, &table);
        require!(keys.insert(key.clone()), WrongList, "the class of {plane:?} is listed twice");
        classes.push(Class { table, key });
    }

    let last = (1 << n) - 1;
    for (Listed { plane, flips }, class) in list.iter().zip(&classes) {
        let flipped = |vertex: usize| -> Vec<bool> {
            let changes = |v| v == vertex || (central && v == last - vertex);
            (0..=last).map(|v| class.table[v] != changes(v)).collect()
        };
        for (point, refutation) in flips {
            refutation.check(n, &flipped(parse_state(n, point)?))?;
        }
        for vertex in 0..=if central { last / 2 } else { last } {
            let point = state(n, vertex);
            require!(
                flips.contains_key(&point) || keys.contains(&Key::of(n, &flipped(vertex))),
                WrongList,
                "flipping {point} in the class of {plane:?} is neither listed nor refuted"
            );
        }
    }
    Ok(classes)
}
