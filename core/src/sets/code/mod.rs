//! Zonosets, arrangements and threshold codes: what an RBM's inference functions can do.

pub mod arrangement;
pub mod energy;
pub mod fixed_points;
pub mod labels;
mod regions;
mod zonoset;

pub use energy::Energy;
pub use regions::Regions;
pub use zonoset::Zonoset;

/// How a complete search ends.
pub enum Decided<R, W = Energy> {
    Witness(W),
    Refuted(R),
}

impl<R, W> Decided<R, W> {
    pub fn map<S>(self, convert: impl FnOnce(R) -> S) -> Decided<S, W> {
        match self {
            Self::Witness(witness) => Decided::Witness(witness),
            Self::Refuted(proof) => Decided::Refuted(convert(proof)),
        }
    }
}
