//! What a model can represent.

pub(crate) mod bounds;
pub(crate) mod ceiling;
pub(crate) mod construct;
pub(crate) mod contains;
pub(crate) mod dimension;
pub(crate) mod member;
pub(crate) mod modes;
pub(crate) mod polytope;
pub(crate) mod project;
pub(crate) mod property;
pub(crate) mod supports;

pub use member::{Decomposition, Position, Product, Verdict};
pub(crate) use member::{decompose, slice};
