//! Many small items as fewer tasks, so that a checkpoint stays small.

use std::ops::Range;

use serde::Serialize;

/// The first `singles` items are a task each, which keeps a short search spread over the threads.
#[derive(Clone, Copy, Serialize)]
pub struct Batches {
    pub items: usize,
    pub singles: usize,
    /// The number of items in each later task.
    pub size: usize,
}

impl Batches {
    pub fn count(self) -> usize {
        self.items.min(self.singles) + self.items.saturating_sub(self.singles).div_ceil(self.size)
    }

    pub fn range(self, task: usize) -> Range<usize> {
        let start = |task: usize| task + task.saturating_sub(self.singles) * (self.size - 1);
        start(task)..start(task + 1).min(self.items)
    }
}

#[test]
fn each_item_is_in_one_task() {
    for (items, singles, size) in itertools::iproduct!(0..12, 0..5, 1..5) {
        let batches = Batches { items, singles, size };
        let tasks = (0..batches.count()).map(|task| batches.range(task));
        assert!(tasks.clone().all(|range| !range.is_empty()));
        assert!(tasks.flatten().eq(0..items));
    }
}
