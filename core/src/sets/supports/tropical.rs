//! Whether values Φ are the tropical table of an RBM: the search under the ceiling Φ.
//!
//! Identities do not depend on Φ, so floats find most of them, and rationals confirm that Φ
//! violates them. Where floats cannot tell, and at each solution, the program is solved again in
//! rationals.

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::Abs;

use super::nogoods::{Nogoods, Proof};
use super::relaxation::{Chosen, Relaxation};
use super::search::{Node, Program, run};
use crate::cube::StateSet;
use crate::exact::{Big, float, integers};
use crate::job::{Budget, Page, Stopped, Timed};
use crate::lp::{Basis, System};
use crate::model::{self, Rbm, Tropical};
use crate::sets::code::Decided;
use crate::sets::code::energy::{Term, coordinates};

struct Ceiling<'a> {
    values: &'a [Big],
    cube: &'a StateSet,
    relaxation: Relaxation,
}

/// Decides whether `values`, on at most 64 states, are the tropical table of an RBM with m ≤ 8.
pub fn decide(values: &[Big], m: usize, budget: &mut Budget) -> Timed<Decided<Proof, Rbm<Big>>> {
    let n = values.len().ilog2() as usize;
    // The affine part and the scale change nothing, but would cost the floats their digits.
    let mut rest = values.to_vec();
    model::Basis::Character.transform(&mut rest, false);
    (0..n).map(|i| 1 << i).chain([0]).for_each(|set| rest[set] = 0.into());
    model::Basis::Character.transform(&mut rest, true);
    let scale =
        rest.iter().map(|value| value.abs()).max().filter(|most| *most > 0).unwrap_or(1.into());
    let margins = rest.iter().map(|value| -float(&(value / &scale))).collect();

    let cube = &StateSet::from_vertices(n, 0..1 << n);
    let keeps = |images: &[usize]| images.iter().zip(values).all(|(&y, value)| values[y] == *value);
    let ceiling = Ceiling { values, cube, relaxation: Relaxation::with_margins(n, m, margins) };
    run(cube, ceiling, Nogoods::new(cube, keeps), &Page::default(), budget)
}

impl Ceiling<'_> {
    /// Solves the program in rationals, adding the rows that the solution violates until there are
    /// none.
    fn exactly(&self, chosen: &Chosen) -> Timed<Node<Rbm<Big>>> {
        let (n, m) = (self.relaxation.n, self.relaxation.m);
        let mut system = System::starting_at(vec![Big::default(); (n + 1) * (m + 1)]);
        // A term stands for the row that bounds its multiple of E from above.
        let mut rows: Vec<Term> = Vec::new();
        let mut pending = chosen.iter().flat_map(|&(x, h)| [(x, h, 1), (x, h, -1)]).collect_vec();
        loop {
            for &(x, h, sign) in &pending {
                let mut row = vec![Big::default(); (n + 1) * (m + 1)];
                coordinates(n, m, x, h).for_each(|at| row[at] = (-sign).into());
                system.at_least(row, &self.values[x] * Big::from(-sign));
            }
            rows.append(&mut pending);
            let rbm = match system.solve() {
                Ok(theta) => Rbm { visible: n, hidden: m, theta: theta.into() },
                Err(conflict) => return identity(&rows, conflict).map(Node::Conflict),
            };
            let fields = (0..m).map(|j| rbm.row_table::<Tropical>(j)).collect_vec();
            let heights = rbm.table::<Tropical>();
            let excess = |x: usize| &heights[x] + &rbm.row(m)[n] - &self.values[x];
            let best =
                |x: usize| fields.iter().fold(0, |h, field| 2 * h + usize::from(field[x] > 0));
            pending.extend((0..1 << n).filter(|&x| excess(x) > 0).map(|x| (x, best(x), 1)));
            if pending.is_empty() {
                let missed = (0..1 << n).filter(|&x| excess(x) < 0).map(|x| 1 << x).sum();
                return Ok(if missed == 0 { Node::Found(rbm) } else { Node::Missed(missed) });
            }
        }
    }
}

/// Collects the multipliers of each joint state, as integers that the checker can read.
fn identity(rows: &[Term], conflict: Vec<(usize, Big)>) -> Timed<Vec<Term>> {
    let (places, multipliers): (Vec<usize>, Vec<Big>) = conflict.into_iter().unzip();
    let mut sums = std::collections::BTreeMap::new();
    for (place, times) in places.into_iter().zip(integers(&multipliers).0) {
        let (x, h, sign) = rows[place];
        let times = i32::try_from(&times).or(Err(Stopped))?;
        *sums.entry((x, h)).or_insert(0) += sign * i64::from(times);
    }
    sums.retain(|_, times| *times != 0);
    Ok(sums.into_iter().map(|((x, h), times)| (x, h, times)).collect())
}

impl Program for Ceiling<'_> {
    type Witness = Rbm<Big>;

    fn relaxation(&self) -> &Relaxation {
        &self.relaxation
    }

    fn solve(&mut self, basis: &mut Basis, chosen: &Chosen) -> Timed<Node<Rbm<Big>>> {
        let sum = |terms: &[Term]| -> Big {
            terms.iter().map(|&(x, _, times)| &self.values[x] * Big::from(times)).sum()
        };
        let outcome = self.relaxation.conflict(basis, chosen);
        let labelled = chosen.iter().fold(0_u64, |labelled, (x, _)| labelled | 1 << x);
        let missed = self.relaxation.missed(self.cube.words()) & !labelled;
        match outcome {
            Ok(Some(terms)) if sum(&terms) < 0 => Ok(Node::Conflict(terms)),
            Ok(None) if missed != 0 => Ok(Node::Missed(missed)),
            _ => {
                *basis = self.relaxation.basis();
                self.exactly(chosen)
            }
        }
    }
}
