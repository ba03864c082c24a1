//! A count of steps that ends a search at the same place on every machine.

use super::{Job, Stopped, Timed};

pub struct Budget<'a> {
    left: u64,
    job: &'a Job<'a>,
}

impl<'a> Budget<'a> {
    pub fn new(steps: u64, job: &'a Job<'a>) -> Self {
        Self { left: steps, job }
    }

    pub fn job(&self) -> &'a Job<'a> {
        self.job
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// Charges for steps that a checkpoint lets the search skip.
    pub fn deduct(&mut self, steps: u64) -> Timed<()> {
        self.left = self.left.checked_sub(steps).ok_or(Stopped)?;
        Ok(())
    }

    pub fn spend(&mut self) -> Timed<()> {
        self.deduct(1)?;
        if self.left.is_multiple_of(64) { self.job.check_time() } else { Ok(()) }
    }
}
