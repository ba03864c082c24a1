//! The sizes past which a question is refused. A later release may raise them.

use crate::{Error, Result};

/// Inputs of a truth table in `threshold test`.
pub const TEST_INPUTS: usize = 12;
/// Inputs in `threshold count` and `threshold list` by the cone method.
pub const CONE_INPUTS: usize = 9;
/// Inputs in `threshold count` and `threshold list` by the LP method.
pub const LP_INPUTS: usize = 8;
/// Dimension in `cuts`.
pub const CUTS_DIMENSION: usize = 7;
/// Inputs or dimension of a count, a list of cuts or a cover refutation with a certificate.
pub const CERTIFIED_DIMENSION: usize = 6;
/// Dimension in `cover`.
pub const COVER_DIMENSION: usize = 12;
/// T in the rules `at-least:T` and `exactly:T`.
pub const COVER_TIMES: usize = 63;
/// K in `cover --planes K`.
pub const COVER_PLANES: usize = 1_000_000;
/// Nodes of a search tree that is kept for a certificate.
pub const TREE_NODES: usize = 4_000_000;
/// Bits of a state in a table.
pub const TABLE_BITS: usize = 20;
/// Size of a decimal exponent, as in `1e-40`.
pub const EXPONENT: usize = 10_000;
/// Threads.
pub const THREADS: usize = 1024;

pub(crate) fn check(what: &str, value: usize, least: usize, most: usize) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::Limit(format!("{what} must be from {least} to the limit of {most}, not {value}")))
}
