//! Samplers and trainers. They work in floats, so nothing here proves anything.

mod bit_matrix;
pub mod classes;
mod layer;
mod random;
pub mod sample;
pub mod train;
