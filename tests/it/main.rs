//! Tests through the public interface. They share one binary, which links faster than many.

mod checker;
mod cli;
mod covers;
mod cuts;
mod membership;
mod parameters;
mod results;
mod sampling;
mod support;
mod tables;
mod threshold;
mod training;
