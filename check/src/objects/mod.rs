//! The mathematical objects that claims and arguments speak of.

pub mod cube;
pub mod energy;
pub mod families;
pub mod inequality;
pub mod model;
pub mod modes;
pub mod plane_family;
pub mod point;
pub mod polynomial;
pub mod property;
pub mod rank;
pub mod rule;
pub mod table;
pub mod tropical;
pub mod words;

pub use energy::{Energy, Pair};
pub use model::Model;
pub use point::Point;
pub use property::Property;
pub use rule::Rule;
pub use table::Table;
pub use words::Words;
