//! Samplers and trainers. They work in floats, so nothing here proves anything.

mod bit_matrix;
mod layer;
mod random;
pub(crate) mod sample;
pub(crate) mod train;
