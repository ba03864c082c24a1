//! Whether a table is in the closure of a model: the searches for witnesses and for obstructions.

mod decomposition;
mod evidence;
mod fitted;
mod flattening;
mod hypersurface;
mod krawczyk;
pub(crate) mod limit;
pub(crate) mod newton;
mod obstructions;
mod pairs;
mod rational_points;
mod signs;
mod tropical;
pub(crate) mod two_products;
mod witnesses;

pub(crate) use decomposition::decompose;
pub use decomposition::{Decomposition, Product};
pub(crate) use evidence::{Evidence, Obstruction, Tropical, Witness};
pub(crate) use flattening::{flattening, row_axes};
pub(crate) use krawczyk::MOST_EQUATIONS;
pub(crate) use signs::slice;
pub use signs::{Position, Verdict};

use crate::cube::Face;
use crate::exact::Big;
use crate::job::Job;
use crate::model::Model;

/// The question whether a table is in a model.
#[derive(Clone, Copy)]
pub(crate) struct Case<'a> {
    pub model: Model,
    /// Non-negative weights or, for a tropical model, any values.
    pub table: &'a [Big],
    /// The budget of each search that might not finish.
    pub steps: u64,
    pub job: &'a Job<'a>,
}

impl Case<'_> {
    pub fn bits(self) -> usize {
        self.model.visible()
    }

    /// Tries `find` on the core of the table, which is the marginal without the independent bits. The
    /// outer `None` means that the core is the whole table or has fewer than two bits.
    fn on_core(self, find: impl FnOnce(Case) -> Option<Witness>) -> Option<Option<Witness>> {
        let kept = |axis: usize| flattening::exceeds(self.table, &[axis], 1);
        let face =
            Face((0..self.bits()).map(|axis| if kept(axis) { b'*' } else { b'+' }).collect());
        let table = &face.of(self.table);
        let model = self.model.resized(table.len().ilog2() as usize, self.model.sizes().1);
        (2..self.bits()).contains(&model.visible()).then(|| {
            find(Case { model, table, ..self }).map(|rest| Witness::Face(face, Box::new(rest)))
        })
    }
}
