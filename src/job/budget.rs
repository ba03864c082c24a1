//! A count of steps that ends a search at the same place on every machine.

use super::{Job, Stopped, Timed};

pub(crate) struct Budget<'a> {
    left: u64,
    job: &'a Job<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64, job: &'a Job<'a>) -> Self {
        Self { left: steps, job }
    }

    pub fn spend(&mut self) -> Timed<()> {
        self.left = self.left.checked_sub(1).ok_or(Stopped)?;
        if self.left.is_multiple_of(64) { self.job.check_time() } else { Ok(()) }
    }
}
