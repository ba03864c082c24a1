//! Statistical models of n bits, and the tables that they may contain.

mod name;
mod table;

pub use name::Model;
pub use table::Table;
