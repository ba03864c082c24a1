//! The arguments that the kinds are built from. The header of each says what it proves.

pub mod cases;
pub mod ceiling;
pub mod cells;
pub mod code_refutation;
pub mod complete_list;
pub mod cover_refutation;
pub mod cuts;
pub mod determinants;
pub mod duality;
pub mod every_table;
pub mod fixed_points;
pub mod floor;
pub mod identity;
pub mod labels;
pub mod least_weights;
pub mod logarithm;
pub mod membership;
pub mod nogoods;
pub mod positivity;
pub mod rounded;
pub mod search_tree;
pub mod sum_refutation;
pub mod support;
pub mod theorems;
pub mod universal_energy;
