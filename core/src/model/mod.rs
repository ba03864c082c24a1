//! Statistical models of n bits: their names, parameters and tables.

mod coordinates;
mod data;
mod inference;
mod machine;
mod mixture;
mod moments;
mod name;
mod parameters;
mod rbm;
mod read;
mod semiring;
mod table;
mod tensor;
pub(crate) mod vector_math;

pub use coordinates::Basis;
pub use data::{Data, digits};
pub use inference::{Inference, Layer};
pub use machine::Machine;
pub use mixture::Mixture;
pub use moments::{Rows, moment_copies};
pub use name::Model;
pub use parameters::{Distribution, Parameters, View};
pub use parameters::{Kind, enumerable};
pub use rbm::{Rbm, RecordedRbm};
pub use read::listed;
pub use read::{Read, Variable};
pub use semiring::{
    Exact, Logarithmic, Semiring, Tropical, log_sum, mean, normalise_logs, sigmoid,
};
pub use table::Table;
pub use tensor::Tensor;
pub use tensor::{joint_state, strides};
