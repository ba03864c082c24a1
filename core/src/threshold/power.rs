//! How much each input of a Boolean function matters.

use crate::cube::TruthTable;

/// The number of true points, and then for each input the number of true points at which it is 1.
pub fn chow_parameters(table: &TruthTable) -> Vec<usize> {
    let true_points = |mask: usize| {
        let states = table.values().iter().enumerate();
        states.filter(|&(state, &value)| value && state & mask == mask).count()
    };
    let masks = (0..table.inputs()).rev().map(|place| 1 << place);
    [0].into_iter().chain(masks).map(true_points).collect()
}

/// For each input, the number of states of the others at which it decides the value.
pub fn swings(values: &[bool]) -> Vec<usize> {
    let along = |step: usize| {
        let differences = |block: &[bool]| {
            let (low, high) = block.split_at(step);
            low.iter().zip(high).filter(|(low, high)| low != high).count()
        };
        values.chunks(2 * step).map(differences).sum()
    };
    (0..values.len().ilog2()).rev().map(|place| along(1 << place)).collect()
}
