//! Tables that are so near a missing support that no RBM has them: the search under the ceiling log p.
//!
//! The likeliest hidden state of x has at least 2⁻ᵐ of p(x), so the energy there need only come within m·ln 2 of the
//! ceiling. `docs/certificates-of-models.md` has the argument, under "Nearly missing supports".

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Pow;
use malachite::base::num::logic::traits::SignificantBits;
use zonoset_check::limits::{BINOMIAL_DEGREE, POWER_BITS};

use super::nogoods::{Nogoods, Proof};
use super::relaxation::{Chosen, Relaxation};
use super::search::{Node, Program, run};
use crate::cube::{StateSet, state};
use crate::exact::{Big, integers, logarithm};
use crate::job::{Budget, Page, Stopped, Timed};
use crate::lp::{Basis, Row, TOLERANCE};
use crate::sets::code::Decided;
use crate::sets::code::energy::{Term, coordinates, is_identity};

/// The linear program takes a logarithm that is further below the greatest to be just this far.
const DEPTH: f64 = 1e4;

/// A row of the linear program, at one visible state.
#[derive(Clone, Copy)]
enum Bound {
    /// The chosen hidden state has at least 2⁻ᵐ of the probability.
    Share { h: usize },
    /// The hidden states between these two have at most the whole probability together.
    Ceiling { low: usize, high: usize },
}

struct Near<'a> {
    support: &'a StateSet,
    /// The logarithms of the table, of which the greatest is 0.
    logs: Vec<f64>,
    /// The greatest degree of an inequality that the checker will evaluate.
    most_degree: i64,
    relaxation: Relaxation,
}

/// A proof that a table of at most 64 states is outside the closure of the RBM with m ≤ 8 units.
pub fn refute(table: &[Big], m: usize, budget: &mut Budget) -> Option<Proof> {
    let n = table.len().ilog2() as usize;
    let top = table.iter().max()?;
    let log = |p: &Big| if *p > 0 { logarithm(&(p / top)).max(-DEPTH) } else { -DEPTH };
    let logs = table.iter().map(log).collect_vec();
    let support = &StateSet::from_vertices(n, table.iter().positions(|p| *p > 0));
    let margins = logs.iter().map(|log| m as f64 * LN_2 - log).collect();
    let longest = integers(table).0.iter().map(SignificantBits::significant_bits).max()?;
    let most_degree = (POWER_BITS as u64 / longest).min(BINOMIAL_DEGREE as u64) as i64;
    let near =
        Near { support, logs, most_degree, relaxation: Relaxation::with_margins(n, m, margins) };
    // With no symmetry, the proof spells out every inequality that it needs.
    let nogoods = Nogoods::new(support, |images| images.is_sorted());
    match run(support, near, nogoods, &Page::default(), budget) {
        Ok(Decided::Refuted(proof)) => Some(proof),
        _ => None,
    }
}

/// For each visible state and hidden unit, the sums of the multipliers at the unit's two values. If the state has a
/// chosen hidden state, the first sum is at the chosen value. The terms are in the order of their states.
fn tallies(terms: &[Term], m: usize) -> impl Iterator<Item = (bool, [i64; 2])> {
    terms.chunk_by(|a, b| a.0 == b.0).cartesian_product(0..m).map(|(terms, j)| {
        let chosen = terms.iter().find(|term| term.2 < 0).map(|term| term.1);
        let mut sums = [0, 0];
        terms.iter().for_each(|(_, h, times)| sums[(h ^ chosen.unwrap_or(0)) >> j & 1] += times);
        (chosen.is_some(), sums)
    })
}

/// Powers whose product is the greatest value of Π q(h|x)^λ, as bases and exponents.
fn powers(terms: &[Term], m: usize) -> impl Iterator<Item = (i64, i64)> {
    let of_unit = |(is_chosen, [a, b]): (bool, [i64; 2])| match is_chosen && a <= b {
        true => vec![(2, -a - b)],
        false => vec![(a, a), (b, b), (a + b, -a - b)],
    };
    tallies(terms, m).flat_map(of_unit).filter(|(_, exponent)| *exponent != 0)
}

/// The inequalities of a proof for n bits and m units, in the notation of `holds`. The table breaks them all, and each
/// point of the model meets at least one.
pub fn inequalities(proof: &Proof, n: usize, m: usize) -> Vec<String> {
    let of_identity = |terms: &[Term]| {
        let constant: Big =
            powers(terms, m).map(|(base, power)| Big::from(base).pow(power)).product();
        let mut exponents = vec![0; 1 << n];
        terms.iter().for_each(|&(x, _, times)| exponents[x] += times);
        let side = |sign: i64| {
            let factor = |(x, exponent): (usize, &i64)| match exponent * sign {
                ..=0 => None,
                1 => Some(format!("p{}", state(n, x))),
                power => Some(format!("p{}^{power}", state(n, x))),
            };
            exponents.iter().enumerate().filter_map(factor).join("*")
        };
        format!("{} <= {constant}*{}", side(-1), side(1))
    };
    proof.identities().map(of_identity).sorted_by_key(String::len).unique().collect()
}

impl Near<'_> {
    /// The row that the last point violates, if there is one.
    fn violated(&self, chosen: &Chosen) -> Option<(usize, Bound)> {
        let Relaxation { n, m, .. } = self.relaxation;
        let value = |x, h| self.relaxation.value(x, h);
        for &(x, h) in chosen {
            if value(x, h) < self.logs[x] - m as f64 * LN_2 - TOLERANCE {
                return Some((x, Bound::Share { h }));
            }
        }
        let mut worst = (TOLERANCE, None);
        for x in 0..1 << n {
            let (mut low, mut high, mut height) = (0, 0, self.relaxation.field(m, x));
            for j in 0..m {
                let field = self.relaxation.field(j, x);
                // There the mean of the unit's two values bounds log(1 + exp field) better than either.
                let is_split = field.abs() < 2.0 * LN_2;
                low = 2 * low + usize::from(field > 0.0 && !is_split);
                high = 2 * high + usize::from(field > 0.0 || is_split);
                height += if is_split { field / 2.0 + LN_2 } else { field.max(0.0) };
            }
            if height - self.logs[x] > worst.0 {
                worst = (height - self.logs[x], Some((x, Bound::Ceiling { low, high })));
            }
        }
        worst.1
    }

    /// The terms and the number c of a row Σ λ·E(x,h) ≤ c.
    fn row(&self, x: usize, bound: Bound) -> (Vec<Term>, f64) {
        let log = self.logs[x];
        match bound {
            Bound::Share { h } => (vec![(x, h, -1)], self.relaxation.m as f64 * LN_2 - log),
            Bound::Ceiling { low, high } if low == high => (vec![(x, low, 1)], log),
            Bound::Ceiling { low, high } => {
                let split = f64::from((low ^ high).count_ones());
                (vec![(x, low, 1), (x, high, 1)], 2.0 * (log - split * LN_2))
            }
        }
    }
}

impl Bound {
    /// The number of a row, from which `of_id` recovers it.
    fn id(self, x: usize) -> usize {
        let parts = match self {
            Self::Share { h } => [x, 0, h, 0],
            Self::Ceiling { low, high } => [x, 1, low, high],
        };
        u32::from_le_bytes(parts.map(|part| part as u8)) as usize
    }

    fn of_id(id: usize) -> (usize, Self) {
        match (id as u32).to_le_bytes().map(usize::from) {
            [x, 0, h, _] => (x, Self::Share { h }),
            [x, _, low, high] => (x, Self::Ceiling { low, high }),
        }
    }
}

impl Program for Near<'_> {
    type Witness = ();

    fn relaxation(&self) -> &Relaxation {
        &self.relaxation
    }

    fn solve(&mut self, basis: &mut Basis, chosen: &Chosen) -> Timed<Node<()>> {
        let Relaxation { n, m, .. } = self.relaxation;
        let conflict = basis.solve(|point: &[f64], row: &mut Row| {
            self.relaxation.evaluate(point);
            let Some((x, bound)) = self.violated(chosen) else { return false };
            let (terms, most) = self.row(x, bound);
            (row.id, row.bound) = (bound.id(x), -most);
            for (x, h, times) in terms {
                row.terms.extend(coordinates(n, m, x, h).map(|at| (at, -times as f64)));
            }
            true
        })?;
        let Some(conflict) = conflict else {
            let missed = self.relaxation.missed(self.support.words());
            return Ok(if missed == 0 { Node::Found(()) } else { Node::Missed(missed) });
        };
        // A positive term does not cancel a negative one, since the bound needs to know what is chosen.
        let mut sums = BTreeMap::new();
        for (id, multiplier) in conflict {
            let (x, bound) = Bound::of_id(id);
            for (x, h, times) in self.row(x, bound).0 {
                *sums.entry((x, h, times > 0)).or_insert(0) += times * multiplier;
            }
        }
        let terms = sums.into_iter().map(|((x, h, _), times)| (x, h, times)).collect_vec();
        let of_table = terms.iter().map(|&(x, _, times)| times as f64 * self.logs[x]);
        let of_constant = powers(&terms, m).map(|(base, power)| power as f64 * (base as f64).ln());
        let degree: i64 = terms.iter().map(|term| term.2.max(0)).sum();
        let is_broken = of_table.chain(of_constant).sum::<f64>() < -1e-9 * degree as f64;
        let confirmed =
            is_broken && degree <= self.most_degree && is_identity(n, m, terms.iter().copied());
        if confirmed { Ok(Node::Conflict(terms)) } else { Err(Stopped) }
    }
}
