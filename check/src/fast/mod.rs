//! Routines whose result is simple to state, but which are written for speed.
//!
//! An argument relies only on what their documentation says, so it can be read without them.

pub mod echelon;
pub mod edge_set;
pub mod fixed;
pub mod planes;
