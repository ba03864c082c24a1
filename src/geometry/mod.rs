//! What a model can represent.

mod decomposition;
mod membership;
pub(crate) mod modes;
pub(crate) mod property;
pub(crate) mod supports;

pub(crate) use decomposition::decompose;
pub use decomposition::{Decomposition, Product};
pub(crate) use membership::slice;
pub use membership::{Position, Verdict};
