//! Looks at the clock from inside one long step, and never from inside a short one.

use super::{Job, Timed};

/// The operations on floats between two looks at the clock. They take a few milliseconds.
const BETWEEN_LOOKS: usize = 1 << 22;
/// An operation on rationals costs about this many operations on floats for each bit.
pub const PER_BIT: usize = 16;

/// A step of fewer than `BETWEEN_LOOKS` operations always finishes, so a small problem has a result
/// even with no time.
pub struct Pace<'a> {
    job: &'a Job<'a>,
    operations: usize,
}

impl<'a> Pace<'a> {
    pub fn new(job: &'a Job<'a>) -> Self {
        Self { job, operations: 0 }
    }

    #[inline(always)]
    pub fn spend(&mut self, operations: usize) -> Timed<()> {
        self.operations += operations;
        if self.operations < BETWEEN_LOOKS {
            return Ok(());
        }
        self.operations = 0;
        self.job.check_time()
    }
}
