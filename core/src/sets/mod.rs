//! Sets of states, and what a model can do with them: make them a code, its modes or its support.

pub mod ceiling;
pub mod code;
pub mod modes;
pub mod polytope;
pub mod property;
pub mod supports;
