//! Reasons why a table is not in a model.
//!
//! A member restricted to a face is a member of the model on fewer bits, and so is a marginal of a
//! mixture. An obstruction on a face or in a marginal therefore holds for the whole table.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::evidence::Unattained;
use super::flattening::of_rank_above;
use super::{Case, Obstruction, Verdict, pairs, two_products};
use crate::cube::{Face, StateSet, state};
use crate::dimension::blocks;
use crate::exact::{Big, integers};
use crate::job::Budget;
use crate::model::{Model, Table};
use crate::sets::code::{Decided, labels};
use crate::sets::modes::modes;
use crate::sets::property::{Inquiry, Property, Refutation};
use crate::sets::supports::{self, subcubes};

/// For each size of face, so many sets are searched, each with 1/`SETS` of the steps.
const SETS: usize = 50;

impl Case<'_> {
    pub fn obstruction(self) -> Option<Obstruction> {
        let (n, size) = self.model.sizes();
        let products = self.model.products();
        // With 2ⁿ⁻¹ products a mixture is universal, and only the searches could obstruct an RBM.
        if products >= 1 << (n - 1) && (self.model.is_mixture() || size > supports::MOST_HIDDEN) {
            return None;
        }
        let flattening =
            |exactly| of_rank_above(self.table, products, exactly).map(Obstruction::Flattening);
        let violations =
            || two_products::violations(self.table).map(|found| Obstruction::Violations(found, n));
        match products {
            1 => flattening(true),
            2 => flattening(false).or_else(violations).or_else(|| flattening(true)),
            _ => flattening(false).or_else(|| self.on_faces()).or_else(|| self.by_pairs()),
        }
    }

    fn by_pairs(self) -> Option<Obstruction> {
        let Model::Rbm { hidden, .. } = self.model else { return None };
        self.job.check_time().ok()?;
        pairs::refute(self.table, hidden).map(Obstruction::Pairs)
    }

    /// An obstruction on a face or in a marginal of d bits, for d from 3 up to the whole cube.
    fn on_faces(self) -> Option<Obstruction> {
        let (n, size) = self.model.sizes();
        let table = integers(self.table).0.into_iter().map(Big::from).collect_vec();
        for d in (3..=n).filter(|&d| 1 << (d - 1) > blocks(self.model)) {
            let model = self.model.resized(d, size);
            let mixture = Model::Mixture { visible: d, components: model.products() };
            let mut tried = FxHashSet::default();
            let share = if d == n { self.steps } else { self.steps / SETS as u64 };
            // A step costs twice as much with each bit.
            let steps = share >> d.saturating_sub(4);
            let marginals =
                Face::all(n, d, b"+").filter(|_| d < n && 1 << (d - 1) > model.products());
            let faces = Face::all(n, d, b"01").take(1 + (self.steps >> d) as usize);
            for face in faces.chain(marginals).take_while(|_| self.job.check_time().is_ok()) {
                // A marginal of an RBM need not be an RBM, but it is a mixture of as many products.
                let model = if face.0.contains(&b'+') { mixture } else { model };
                let case = Case { model, table: &face.of(&table), steps, job: self.job };
                match case.direct(|set| tried.len() < SETS && tried.insert(set.words().to_vec())) {
                    Some(found) if d == n => return Some(found),
                    Some(found) => return Some(Obstruction::Face(face, Box::new(found))),
                    None => {}
                }
            }
        }
        None
    }

    /// An obstruction of the table itself. A set of states is searched only if `admits` accepts it.
    fn direct(self, mut admits: impl FnMut(&StateSet) -> bool) -> Option<Obstruction> {
        let Self { model, steps, job, .. } = self;
        let (n, size) = model.sizes();
        let support = StateSet::from_vertices(n, self.table.iter().positions(|p| *p > 0));
        if support.words().len() <= blocks(model) {
            return None;
        }
        if n == 3 {
            let verdict = Verdict::of(&Table::of(self.table.into())).ok()?;
            return (!verdict.is_member()).then(|| Obstruction::Signs(verdict.signs()));
        }
        let peaks = modes(self.table, true);
        if peaks.len() > model.products() {
            return Some(Obstruction::StrongModes(peaks.iter().map(|&x| state(n, x)).collect()));
        }
        // Any m + 1 states are the strong modes of some point, so only more can obstruct.
        let set = &StateSet::from_vertices(n, peaks);
        if size <= labels::MOST_HIDDEN + 1 && set.words().len() > blocks(model) && admits(set) {
            let inquiry = Inquiry { set, hidden: size, property: Property::InLtc, steps, job };
            if let Ok(Decided::Refuted(refutation)) = inquiry.code_search(steps)
                && refutation.is_kept()
            {
                return Some(Obstruction::Zonoset(refutation, set.states()));
            }
        }
        let count = support.words().len();
        let budget = &mut Budget::new(steps, job);
        let is_small = match model {
            Model::Mixture { .. } => n <= subcubes::MOST_BITS,
            _ => count <= supports::MOST_WORDS && size <= supports::MOST_HIDDEN,
        };
        if !is_small || count == 1 << n || !admits(&support) {
            return None;
        }
        let proof = if model.is_mixture() {
            let Ok(None) = subcubes::cover(&support, size, budget) else { return None };
            Unattained::TooFewSubcubes
        } else {
            let Ok(Decided::Refuted(proof)) = supports::decide(&support, size, budget) else {
                return None;
            };
            Unattained::Refutation(Refutation::Nogoods(proof))
        };
        Some(Obstruction::Support(proof, support.states()))
    }
}
