//! Tests through the public interface. They share one binary, which links faster than many.

mod bounds;
mod checker;
mod checker_geometry;
mod checker_sets;
mod cli;
mod cli_geometry;
mod codes;
mod constructions;
mod covers;
mod cuts;
mod dimensions;
mod membership;
mod modes;
mod parameters;
mod points;
mod polytopes;
mod projections;
mod representation;
mod results;
mod sampling;
mod sets;
mod support;
mod supports;
mod tables;
mod threshold;
mod training;
