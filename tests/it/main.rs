//! Tests through the public interface. They share one binary, which links faster than many.

mod checker;
mod checker_sets;
mod cli;
mod codes;
mod covers;
mod cuts;
mod membership;
mod modes;
mod parameters;
mod results;
mod sampling;
mod sets;
mod support;
mod supports;
mod tables;
mod threshold;
mod training;
