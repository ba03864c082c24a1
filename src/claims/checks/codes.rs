//! Linear threshold codes: section 3.6 of Montúfar and Morton.

use itertools::{Itertools, iproduct};

use super::{Checks, Found, Lab, decision, value};
use crate::claims::points::{equation_7, parity};
use crate::claims::questions::vertices;
use crate::cover::Rule;
use crate::cube::{StateSet, bit, signs};
use crate::error::Result;
use crate::exact::sum;
use crate::question::{SliceCheck, ThresholdCount};
use crate::sets::property::Property;
use crate::threshold::{Method, ThresholdCounts};

pub const CHECKS: Checks = &[
    ("mm14/balanced-functions", balanced),
    ("mm14/example-31", |lab| parity_code(lab, 3)),
    ("mm14/example-31-halves", |lab| {
        let functions = lab.threshold_functions(2)?;
        value(functions.iter().filter(|f| f.count_ones() == 2 && *f & 1 == 0).count())
    }),
    ("mm14/example-32", |lab| parity_code(lab, 4)),
    ("mm14/example-32-count", |lab| value(stated_counts(lab, 3)?.functions)),
    ("mm14/example-32-lists", negative_sets),
    ("mm14/equation-7", |lab| {
        // The energy is twice the printed parameters, and the matrix has the factor ½.
        let points = lab.zonoset(&equation_7(3))?.points;
        value(points.iter().map(|point| format!("({})", point.iter().join(", "))).join(", "))
    }),
    ("mm14/equation-7-slices", slices),
    ("mm14/example-33", |lab| parity_code(lab, 5)),
    ("mm14/example-33-types", |lab| value(stated_counts(lab, 3)?.self_dual_classes)),
    ("mm14/example-33-lists", self_dual_types),
    ("mm14/example-34", example_34),
];

/// The counts of threshold functions, for a check whose value is one of them.
fn stated_counts(lab: &mut Lab, inputs: usize) -> Result<ThresholdCounts> {
    lab.verbatim().ask(&ThresholdCount::new(inputs, Method::default()))
}

fn balanced(lab: &mut Lab) -> Result<Found> {
    for m in 1..=5 {
        let states = 1 << m;
        for f in lab.threshold_functions(m)?.into_iter().filter(|f| 2 * f.count_ones() == states) {
            let self_dual = (0..states).all(|x| (f >> x ^ f >> (states - 1 - x)) & 1 == 1);
            lab.expect(self_dual, format!("m = {m}"));
        }
    }
    lab.tried("every such function of m ≤ 5 inputs")
}

fn parity_code(lab: &mut Lab, n: usize) -> Result<Found> {
    decision(lab.verbatim().has(&parity(n, 0), Property::Ltc, n - 1)?)
}

/// Sets of vertices, which the paper numbers from 1.
fn numbered(sets: impl Iterator<Item = Vec<usize>>) -> Result<Found> {
    let written = |set: Vec<usize>| format!("{{{}}}", set.iter().map(|x| x + 1).join(","));
    value(sets.map(written).join(", "))
}

fn negative_sets(lab: &mut Lab) -> Result<Found> {
    let words = vertices(&lab.zonoset(&equation_7(3))?.orthants)?;
    numbered((0..4).map(|axis| words.iter().positions(|&word| bit(4, word, axis) == 0).collect()))
}

fn slices(lab: &mut Lab) -> Result<Found> {
    let planes = lab.zonoset(&equation_7(3))?.arrangement;
    // The plane a·h + b = 0 holds the centre of {0,1}³ if and only if Σa + 2b = 0.
    let central = planes.iter().all(|plane| sum(plane).0 + &plane[3].0 == 0);
    let question =
        SliceCheck { zero_one: true, slices: Rule::Exactly(2), ..SliceCheck::new(planes) };
    decision(lab.ask(&question)?.sliced == 12 && central)
}

/// Each class is given by the negative set of its function with positive, descending weights.
fn self_dual_types(lab: &mut Lab) -> Result<Found> {
    let mut sets = Vec::new();
    for class in super::cubes::cuts(lab, 4, true)?.representatives {
        let weights = class.plane.normal().iter().map(|a| a.abs()).sorted().rev().collect_vec();
        let negative = |&x: &usize| signs(4, x).zip(&weights).map(|(s, w)| s * w).sum::<i64>() < 0;
        sets.push((0..16).filter(negative).collect_vec());
    }
    numbered(sets.into_iter().sorted())
}

fn example_34(lab: &mut Lab) -> Result<Found> {
    let mut any = false;
    for (side, pair) in iproduct!(0..2, 0..4) {
        let four = parity(4, side);
        let marked = four.words()[pair];
        let words =
            four.words().iter().map(|&x| 2 * x + usize::from(x == marked || x == marked ^ 15));
        any |= lab.verbatim().has(&StateSet::from_vertices(5, words), Property::Ltc, 3)?;
    }
    lab.remark("for each of the 8 such codes".into());
    decision(any)
}
