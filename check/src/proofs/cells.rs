//! Proves that something holds throughout a box, by cutting the box into cells.
//!
//! A tree of cuts is a list of integers in preorder. The checker makes each cut itself and visits both
//! parts, so the cells cover the box whatever the list holds.
//!
//! See "Trees of cells" in `docs/certificates-of-divergences.md`.

use crate::fast::fixed::Fixed;
use crate::format::{Fault, Rejection, limits, require};

/// The step `PARTS` · (axis + 1) + t cuts that axis at t/`PARTS` of its width.
const PARTS: i32 = 16;

/// A closed interval. It is empty if its ends are the wrong way round.
#[derive(Clone, Copy, PartialEq)]
pub struct Interval {
    pub low: Fixed,
    pub high: Fixed,
}

impl Interval {
    /// Keeps the part from `low` to `high`. `None` means that nothing is left.
    pub fn narrow(&mut self, low: Fixed, high: Fixed) -> Option<()> {
        *self = Self { low: self.low.max(low), high: self.high.min(high) };
        (self.low <= self.high).then_some(())
    }
}

/// The steps that have not been read yet.
pub struct Steps<'a>(&'a [i32]);

impl<'a> Steps<'a> {
    pub fn take(&mut self, count: usize) -> Result<&'a [i32], Rejection> {
        let ended =
            || Rejection::new(Fault::OpenCase, "the tree ends before every cell is bounded");
        self.0.split_off(..count).ok_or_else(ended)
    }

    pub fn one(&mut self) -> Result<i32, Rejection> {
        Ok(self.take(1)?[0])
    }
}

/// What one kind of tree does with its cells.
pub trait Argument {
    /// Drops only points that the argument need not consider. `None` means that none is left.
    fn shrink(&self, cell: &mut [Interval]) -> Option<()>;

    /// Reads the steps of a leaf, of which `first` is already taken, and bounds the cell unless it is empty.
    fn leaf(
        &mut self,
        cell: Option<&[Interval]>,
        first: i32,
        steps: &mut Steps,
    ) -> Result<(), Rejection>;
}

pub fn walk(
    whole: Vec<Interval>,
    steps: &[i32],
    argument: &mut impl Argument,
) -> Result<(), Rejection> {
    limits::check("the number of steps in a tree", steps.len(), 0..=limits::CELL_STEPS)?;
    let (axes, mut steps) = (whole.len(), Steps(steps));
    // The cells that are still to be visited, the next one last. An empty cell is `None`.
    let mut pending = vec![Some(whole)];
    while let Some(cell) = pending.pop() {
        let cell = cell.and_then(|mut cell| argument.shrink(&mut cell).map(|()| cell));
        let step = steps.one()?;
        if step < PARTS {
            argument.leaf(cell.as_deref(), step, &mut steps)?;
            continue;
        }
        let (axis, parts) = ((step / PARTS - 1) as usize, Fixed::from(step % PARTS));
        require!(axis < axes, Malformed, "the step {step} cuts no axis");
        limits::check("the depth of a tree", pending.len(), 0..=limits::CELL_DEPTH)?;
        let (mut above, mut below) = (cell.clone(), cell);
        if let (Some(above), Some(below)) = (&mut above, &mut below) {
            let Interval { low, high } = above[axis];
            let place = low + (high - low) * parts / Fixed::from(PARTS);
            (below[axis].high, above[axis].low) = (place, place);
        }
        pending.extend([above, below]);
    }
    require!(steps.0.is_empty(), Malformed, "the tree goes on after its last cell");
    Ok(())
}
