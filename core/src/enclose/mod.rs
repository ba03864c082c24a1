//! Branch and bound, for the least and the greatest divergence to a mixture of products.
//!
//! The searches work in floats and in nats. Each proposes a tree of cells as a list of integers, and the
//! checker rebuilds the cells and bounds them exactly. `docs/certificates-of-divergences.md` has the
//! arguments and the format.

mod cell;
mod envelope;
pub mod farthest;
pub mod nearest;
mod pool;
mod relaxation;
mod tree;

/// A cut is written as `PARTS` · (axis + 1) + the number of parts of the interval that lie below it.
const PARTS: i32 = 16;
/// The step for a leaf that needs no data.
const PLAIN_LEAF: i32 = 0;
/// What the floats' bounds must have to spare, since the checker rounds differently.
const ROUNDING: f64 = 2e-11;
/// An interval is taken to be empty only if its ends are this far the wrong way round.
const OVERLAP: f64 = 1e-9;

/// Divides an interval where the curvature of entropy is about the same on both sides. Returns the step.
fn cut(axis: usize, low: f64, high: f64) -> i32 {
    // This is sin² of the mean of arcsin √low and arcsin √high.
    let middle = (1.0 + (low * high).sqrt() - ((1.0 - low) * (1.0 - high)).sqrt()) / 2.0;
    let parts = ((middle - low) / (high - low) * f64::from(PARTS)).round() as i32;
    PARTS * (axis as i32 + 1) + parts.clamp(PARTS / 4, PARTS - PARTS / 4)
}

/// The axis of a cut, and its place in that axis's interval, from 0 to 1.
fn place_of(cut: i32) -> (usize, f64) {
    ((cut / PARTS - 1) as usize, f64::from(cut % PARTS) / f64::from(PARTS))
}

fn x_log_x(x: f64) -> f64 {
    if x > 0.0 { x * x.ln() } else { 0.0 }
}
