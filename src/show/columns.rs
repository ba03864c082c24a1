//! Splits a wide table into blocks of columns, for a terminal or a page.

use std::ops::Range;

/// The fewest blocks of adjacent columns that each fit in `room`, made about equally wide. A column
/// that is too wide for the room gets a block of its own.
pub fn blocks(widths: &[f64], room: f64) -> Vec<Range<usize>> {
    let fullest = fill(widths, room);
    // A narrower room that needs no more blocks keeps the last block from being a stray column.
    let mut narrower = (50..100).map(|percent| fill(widths, room * f64::from(percent) / 100.0));
    narrower.find(|blocks| blocks.len() == fullest.len()).unwrap_or(fullest)
}

/// Fills each block before it begins the next.
fn fill(widths: &[f64], room: f64) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut used = 0.0;
    for (column, width) in widths.iter().enumerate() {
        used += width;
        match blocks.last_mut() {
            Some(block) if used <= room => block.end += 1,
            _ => {
                blocks.push(column..column + 1);
                used = *width;
            }
        }
    }
    blocks
}
