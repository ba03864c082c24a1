//! The sizes past which a certificate is refused. `docs/limits.md` lists them in one table.

use std::ops::RangeInclusive;

use super::rejection::{Rejection, require};

/// Bytes of a file.
pub const FILE_BYTES: usize = 400_000_000;
/// Digits of a numerator or a denominator.
pub const DIGITS: usize = 100_000;
/// Digits of a whole table, over its common denominator.
pub const TABLE_DIGITS: usize = 1_000_000_000;
/// The depth to which lists and objects are nested.
pub const NESTING: usize = 64;
/// Entries in a claim.
pub const CLAIM_ENTRIES: usize = 1 << 21;
/// Bits of a state, where no other limit applies.
pub const BITS: usize = 16;
/// Bits in `threshold-test`, `slicing`, `dimension` and `tropical-dimensions`.
pub const WIDE_BITS: usize = 20;
/// Bits in `divergence` and `least-divergence`, and of a universal energy.
pub const POINT_BITS: usize = 12;
/// Bits of a complete list of functions or of spread sets. A set of their states must fit one `u64`.
pub const CLASS_BITS: usize = 6;
/// Bits of the words in a search for a cover by subcubes. The set of words must fit one `u32`.
pub const SUBCUBE_BITS: usize = 5;
/// Bits in `supports`.
pub const LISTED_BITS: usize = 4;
/// Visible and hidden units together in `faces`. A set of joint states must fit one `u32`.
pub const FACE_UNITS: usize = 5;
/// Hidden units in a claim about a set, or of a model to which an obstruction is applied.
pub const HIDDEN: usize = 16;
/// Hidden units in a refutation by fixed points or nogoods.
pub const SEARCHED_HIDDEN: usize = 8;
/// Hidden units in a refutation by labels. A set of their states must fit one `u32`.
pub const LABELLED_HIDDEN: usize = 5;
/// Words in a refutation by nogoods. Each has one bit of a `u64`.
pub const NOGOOD_WORDS: usize = 64;
/// The depth of a tree of fixed points, which bounds the recursion.
pub const TREE_DEPTH: usize = 400;
/// Planes in the refutation of a cover, which bound the recursion.
pub const REFUTED_PLANES: usize = 1000;
/// Cases in a proof of least weights.
pub const WEIGHT_CASES: usize = 100_000;
/// The bound on the coefficients of the planes of a cover.
pub const COEFFICIENT: usize = 20;
/// That bound, in a refutation on the 7-cube.
pub const SEVEN_CUBE_COEFFICIENT: usize = 3;
/// Planes in `slicing`.
pub const SLICING_PLANES: usize = 10_000;
/// Planes in `chambers`.
pub const RECOUNTED_PLANES: usize = 1000;
/// The dimension in `chambers`, which bounds the recursion.
pub const RECOUNTED_DIMENSION: usize = 100;
/// Chambers in `chambers`.
pub const RECOUNTED_CHAMBERS: usize = 1 << 20;
/// Entries of a Jacobian.
pub const JACOBIAN: usize = 1 << 29;
/// Products of a mixture whose parameters are divided into cells.
pub const CELL_PRODUCTS: usize = 4;
/// Bits in `greatest-divergence`.
pub const FARTHEST_BITS: usize = 4;
/// Products in `greatest-divergence`.
pub const FARTHEST_PRODUCTS: usize = 8;
/// Numbers in a tree of cells.
pub const CELL_STEPS: usize = 50_000_000;
/// Cells of a tree that wait for a visit.
pub const CELL_DEPTH: usize = 10_000;
/// Equations of a box.
pub const BOX_EQUATIONS: usize = 128;
/// The degree of an inequality for a nearly missing support.
pub const BINOMIAL_DEGREE: usize = 1000;
/// That degree times the bits of the longest entry of the table, in integers.
pub const POWER_BITS: usize = 1 << 22;
/// Binary places of the roots on the hypersurface RBM(4,2). Their numbers may have twice as many bits.
pub const ROOT_PLACES: usize = 1000;
/// Bits of a model in `inequality`.
pub const INEQUALITY_BITS: usize = 8;
/// Hidden units or products of a model in `inequality`.
pub const INEQUALITY_UNITS: usize = 32;
/// Given inequalities.
pub const GIVENS: usize = 64;
/// The degree of an inequality, and each exponent in it.
pub const DEGREE: usize = 32;
/// Terms of an inequality, and of each part of it, once it is expanded.
pub const TERMS: usize = 20_000;
/// Digits of a coefficient of an inequality, and of each part of it.
pub const COEFFICIENT_DIGITS: usize = 1000;
/// Terms that one product or one split of polynomials writes, before like terms are collected.
pub const EXPANDED_TERMS: usize = 4_000_000;
/// The size of an exponent in a case of `inequality`.
pub const CASE_EXPONENT: usize = 200;
/// The depth of the cases of `inequality`.
pub const CASE_DEPTH: usize = 100;

pub(crate) fn check(
    what: &str,
    value: usize,
    range: RangeInclusive<usize>,
) -> Result<(), Rejection> {
    let (least, most) = (range.start(), range.end());
    require!(
        range.contains(&value),
        Unsupported,
        "{what} must be from {least} to the checker's limit of {most}, not {value}"
    );
    Ok(())
}

/// Refuses a table of `entries` numbers of `bits` bits each if it is too large, since a few
/// parameters can define a table that no memory holds.
pub(crate) fn check_table(entries: usize, bits: u64) -> Result<(), Rejection> {
    let digits = usize::try_from(bits / 10 * 3).unwrap_or(usize::MAX);
    check("the number of digits in a table", digits.saturating_mul(entries), 0..=TABLE_DIGITS)
}

/// Refuses long numbers and deep nesting before anything is computed.
pub(crate) fn check_text(text: &str) -> Result<(), Rejection> {
    let (mut digits, mut depth) = (0, 0_usize);
    for (at, byte) in text.bytes().enumerate() {
        digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
        match byte {
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        require!(
            digits <= DIGITS && depth <= NESTING,
            Unsupported,
            "byte {at} is past the checker's limit of {}",
            if depth > NESTING {
                format!("{NESTING} levels of nesting")
            } else {
                format!("{DIGITS} digits in a number")
            }
        );
    }
    Ok(())
}
