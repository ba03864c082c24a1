//! The evidence that a list of classes is complete: a refutation of each flip that leaves it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::SumRefutation;
use crate::cube::{Plane, state};

/// The evidence of a count.
#[derive(Serialize)]
pub struct ListedClasses {
    classes: Vec<ListedClass>,
}

impl ListedClasses {
    pub fn new(planes: &[Plane], central: bool) -> Self {
        Self { classes: closed_list(planes, central) }
    }
}

/// A class as certificates list it.
#[derive(Serialize)]
pub struct ListedClass {
    plane: Plane,
    flips: BTreeMap<String, SumRefutation>,
}

/// Adds the refutations to one plane of each class.
///
/// Up to dimension 6, two points a side refute every flip that is not a threshold function. The
/// checker does not assume this: it looks for each unrefuted flip in the list.
pub fn closed_list(planes: &[Plane], central: bool) -> Vec<ListedClass> {
    let listed = |plane: &Plane| {
        crate::interrupt::heed();
        let n = plane.normal().len();
        let sides = plane.sides();
        let last = sides.len() - 1;
        let refute = |vertex: usize| {
            let mut table = sides.clone();
            table[vertex] ^= true;
            table[last - vertex] ^= central;
            Some((state(n, vertex), parallelogram(&table, vertex)?))
        };
        let flips = (0..=if central { last / 2 } else { last }).filter_map(refute).collect();
        ListedClass { plane: plane.clone(), flips }
    };
    planes.iter().map(listed).collect()
}

/// Points with u + v = y + z, such that the table has one value at u and v, and the other at y and
/// z.
fn parallelogram(table: &[bool], u: usize) -> Option<SumRefutation> {
    let (alike, unlike): (Vec<usize>, Vec<usize>) =
        (0..table.len()).partition(|&v| table[v] == table[u]);
    // The fourth point is a vertex if and only if y agrees with u wherever v does. It is then
    // u ⊕ v ⊕ y.
    let (v, y) = itertools::iproduct!(alike, unlike)
        .find(|&(v, y)| (u ^ y) & !(u ^ v) == 0 && table[u ^ v ^ y] != table[u])?;
    Some(SumRefutation::new(table, [u, v, y, u ^ v ^ y].map(|vertex| (vertex, 1))))
}
