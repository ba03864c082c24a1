//! RBM(3,2) and M(3,3), as both papers describe them.

use itertools::{Itertools, iproduct};

use super::modes::parity_polytope;
use super::{Checks, Found, Lab, decision, value};
use crate::ask::Decision;
use crate::claims::points::{
    mixed, mixture_model, multiplicative, named, parity, rbm_model, shown, table_of,
};
use crate::cube::Face;
use crate::error::Result;
use crate::exact::Big;
use crate::model::{Model, Table};
use crate::question::MemberQuestion;
use crate::sets::property::Property;

pub const CHECKS: Checks = &[
    ("mm14/proposition-16", |lab| four_modes(lab, true)),
    ("mm14/remark-18", remark_18),
    ("mm14/strong-mode-vertices", |lab| {
        let supports = corners(lab)?.iter().map(|corner| support(corner)).sorted().collect_vec();
        value(supports.iter().map(|states| named(3, states)).join(", "))
    }),
    ("mm14/strong-mode-edges", edges),
    ("mm14/four-modes-conjecture", |lab| four_modes(lab, false)),
    ("mm14/remark-44-three-bits", equal_models),
    ("m18/parity-3-2", |lab| decision(lab.verbatim().has(&parity(3, 0), Property::Sm, 2)?)),
    ("m18/theorem-16", theorem_16),
    ("m18/theorem-16-closure", closure),
    ("m18/rbm-3-2-mixture", equal_models),
    ("m18/rbm-3-2-modes", |lab| four_modes(lab, false)),
];

const RBM: Model = rbm_model(3, 2);
const MIXTURE: Model = mixture_model(3, 3);

fn support(table: &[Big]) -> Vec<usize> {
    table.iter().positions(|p| *p > 0).collect()
}

/// The inequalities of Theorem 16, as they are printed.
fn meets_inequalities(p: &[Big]) -> bool {
    let sign = |[a, b, c, d]: [usize; 4]| (&p[a] * &p[b]).cmp(&(&p[c] * &p[d])) as i8;
    let pairs =
        [([0, 3, 1, 2], [4, 7, 5, 6]), ([0, 5, 1, 4], [2, 7, 3, 6]), ([0, 6, 4, 2], [1, 7, 5, 3])];
    pairs.into_iter().any(|(first, second)| sign(first) * sign(second) >= 0)
}

fn random_member(lab: &mut Lab, mixture: bool) -> Result<Vec<Big>> {
    let point = if mixture { mixed(&lab.mixture(3, 3)) } else { multiplicative(&lab.rbm(3, 2)) };
    lab.table(&point)
}

fn four_modes(lab: &mut Lab, mixture: bool) -> Result<Found> {
    for _ in 0..200 {
        let inside = random_member(lab, mixture)?;
        let modes = lab.modes(&inside, false)?;
        lab.expect(modes.len() < 4, shown(&inside));
        let height =
            |x: u32| lab.integer(1..=20) + 20 * i64::from(x.count_ones().is_multiple_of(2));
        let outside = (0..8).map(height).map(Big::from).collect_vec();
        let member = lab.member(if mixture { MIXTURE } else { RBM }, &outside)?;
        lab.expect(!member, shown(&outside));
    }
    lab.tried("random points have fewer modes, and random tables with four are refused")
}

fn remark_18(lab: &mut Lab) -> Result<Found> {
    let full = lab.dimension(MIXTURE)? == 7;
    for places in [1_u64, 10, 100, 1000] {
        let weight = |x: u32| (Big::from(1) << places) + Big::from(x.count_ones() % 2);
        let member = lab.member(MIXTURE, &(0..8).map(weight).collect_vec())?;
        lab.expect(full && !member, format!("a distance of 2^−{places}"));
    }
    lab.tried("tables on the way from parity to the uniform one, as near to it as 2⁻¹⁰⁰⁰")
}

/// The vertices of the polytope of four strong modes.
fn corners(lab: &mut Lab) -> Result<Vec<Vec<Big>>> {
    let vertices = parity_polytope(lab, true)?.vertices;
    let is_uniform = |vertex: &Vec<Big>| vertex.iter().filter(|p| **p != 0).all_equal();
    Ok(vertices.iter().map(Table::entries).filter(is_uniform).collect())
}

fn edges(lab: &mut Lab) -> Result<Found> {
    let corners = corners(lab)?;
    let (wide, points): (Vec<_>, Vec<_>) =
        corners.iter().partition(|corner| support(corner).len() > 1);
    for corner in &corners {
        let member = lab.member(RBM, corner)?;
        lab.expect(member, shown(corner));
    }
    let pairs =
        wide.iter().array_combinations().chain(iproduct!(&wide, &points).map(<[_; 2]>::from));
    for ([from, to], share) in iproduct!(pairs, 1..10) {
        let between = |(p, q): (&Big, &Big)| p * Big::from(share) + q * Big::from(10 - share);
        let table = from.iter().zip(*to).map(between).collect_vec();
        let member = lab.member(RBM, &table)?;
        let size = support(&table).len();
        lab.expect(member == (size == 4), format!("an edge with a support of {size} states"));
    }
    lab.tried("the vertices, and nine points of each of these edges")
}

/// Whether the table gets an explicit decomposition, which the checker multiplies out.
fn decomposes(lab: &mut Lab, model: Model, table: &[Big]) -> Result<bool> {
    let found = lab.ask(&MemberQuestion::new(model, table_of(table)?))?;
    let is_explicit = found.by_signs().is_some_and(|found| found.decomposition.is_some());
    Ok(found.answer() == Decision::Yes && is_explicit)
}

fn equal_models(lab: &mut Lab) -> Result<Found> {
    for (mixture, _) in iproduct!([true, false], 0..200) {
        let table = random_member(lab, mixture)?;
        let found = decomposes(lab, if mixture { RBM } else { MIXTURE }, &table)?;
        lab.expect(found, shown(&table));
    }
    lab.tried("random points of each model, each written exactly as a point of the other")
}

fn theorem_16(lab: &mut Lab) -> Result<Found> {
    for entries in (0..8).map(|_| 1..=3).multi_cartesian_product() {
        let table = entries.into_iter().map(Big::from).collect_vec();
        if meets_inequalities(&table) {
            let found = decomposes(lab, RBM, &table)?;
            lab.expect(found, shown(&table));
        }
    }
    for _ in 0..1000 {
        let table = random_member(lab, false)?;
        lab.expect(meets_inequalities(&table), shown(&table));
    }
    lab.tried("each table with entries 1, 2 and 3 that meets the inequalities is factored exactly, and random points meet them")
}

/// A factor of the form (8) is positive on two subcubes, so the product is on their intersection.
fn closure(lab: &mut Lab) -> Result<Found> {
    let mask = |face: Face| face.vertices().into_iter().fold(0_u8, |mask, x| mask | 1 << x);
    let subcubes = (0..=3).flat_map(|kept| Face::all(3, kept, b"01")).map(mask).collect_vec();
    let factors = iproduct!(&subcubes, &subcubes).map(|(a, b)| a | b).unique().collect_vec();
    let table = (0..8).map(|x| Big::from(u8::from(x != 7))).collect_vec();
    let is_product = iproduct!(&factors, &factors).any(|(a, b)| a & b == 0x7f);
    let described = meets_inequalities(&table) && lab.member(RBM, &table)?;
    let case =
        "the uniform distribution on all states but 111, which is only a limit of such products";
    lab.expect(is_product == described, case);
    lab.tried("the supports of all pairs of factors")
}
