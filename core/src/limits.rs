//! The sizes past which a question is refused, as `docs/limits.md` lists them. A later release may raise them.

use crate::error::{Error, Result};

/// Inputs of a truth table in `threshold test`.
pub const TEST_INPUTS: usize = 20;
/// Cases in the certificate of `threshold test --minimal`.
pub const WEIGHT_CASES: usize = zonoset_check::limits::WEIGHT_CASES;
/// Inputs in `threshold count` by the cone method.
pub const CONE_INPUTS: usize = 10;
/// Inputs in `threshold list` by the cone method.
pub const LISTED_INPUTS: usize = 9;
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
/// K in `cover --all --planes K`, and in `slice max`.
pub const LISTED_PLANES: usize = 255;
/// Classes in `cover --all`.
pub const LISTED_COVERS: usize = 100_000;
/// W in `--coefficients W`.
pub const COEFFICIENT: usize = zonoset_check::limits::COEFFICIENT;
/// W in `--coefficients W` up to which the cuts of the 7-cube are listed.
pub const SEVEN_CUBE_COEFFICIENT: usize = zonoset_check::limits::SEVEN_CUBE_COEFFICIENT;
/// Dimension in `chambers`.
pub const CHAMBERS_DIMENSION: usize = zonoset_check::limits::RECOUNTED_DIMENSION;
/// N in `chambers threshold:N` and `chambers resonance:N`.
pub const CHAMBERS_FAMILY: usize = 12;
/// Planes in `chambers` with a certificate.
pub const RECOUNTED_PLANES: usize = zonoset_check::limits::RECOUNTED_PLANES;
/// Chambers of a count with a certificate.
pub const RECOUNTED_CHAMBERS: usize = zonoset_check::limits::RECOUNTED_CHAMBERS;
/// Chambers of a count that gets a certificate without being asked.
pub const ALWAYS_RECOUNTED: usize = 1 << 14;
/// Dimension in `slice check`.
pub const SLICED_DIMENSION: usize = 20;
/// Planes in `slice check`.
pub const SLICING_PLANES: usize = 10_000;
/// Dimension in `slice search`.
pub const WALKED_DIMENSION: usize = 15;
/// Planes in `slice search`.
pub const WALKED_PLANES: usize = 255;
/// Edges of a cube that `--ties` has folded.
pub const FOLDED_EDGES: usize = 4096;
/// Nodes of a search tree that is kept for a certificate.
pub const TREE_NODES: usize = 4_000_000;
/// Numbers in a tree of cells, for `project --gap` and `farthest --prove`.
pub const CELL_STEPS: usize = 40_000_000;
/// Products of a mixture whose least divergence branch and bound encloses.
pub const CELL_PRODUCTS: usize = zonoset_check::limits::CELL_PRODUCTS;
/// Bits in `farthest --prove`.
pub const FARTHEST_BITS: usize = zonoset_check::limits::FARTHEST_BITS;
/// Products in `farthest --prove`.
pub const FARTHEST_PRODUCTS: usize = zonoset_check::limits::FARTHEST_PRODUCTS;
/// Sizes in one `fit`, as in `mix:7,1..4`.
pub const FITTED_SIZES: usize = 100;
/// Bits of a state in a table.
pub const TABLE_BITS: usize = 20;
/// Bytes of a file that is read whole, or of one row of text.
pub const FILE_BYTES: usize = zonoset_check::limits::FILE_BYTES;
/// Entries of parameters, of a spec, or of one row of a table.
pub const FILE_ENTRIES: usize = 1 << 25;
/// Entries of a file of planes.
pub const PLANE_ENTRIES: usize = 1 << 19;
/// Bytes of the header of an `.npy` array.
pub const ARRAY_HEADER: usize = 4096;
/// Depth of nested brackets in a file.
pub const NESTING: usize = zonoset_check::limits::NESTING;
/// Digits of a numerator or a denominator, as it is written.
pub const DIGITS: usize = zonoset_check::limits::DIGITS;
/// Digits of a file with its exponents written out, and of a table over its common denominator.
pub const TABLE_DIGITS: usize = zonoset_check::limits::TABLE_DIGITS;
/// Size of a decimal exponent, as in `1e-40`.
pub const EXPONENT: usize = 10_000;
/// Units that are enumerated in floats: an RBM's smaller layer, or all of a general machine.
pub const ENUMERATED_UNITS: usize = 24;
/// Units that are enumerated in rationals, except in the table of an RBM or a mixture.
pub const EXACT_UNITS: usize = 16;
/// Bits of a model with a certified divergence, and in `member`, `rank` and `contains`.
pub const CERTIFIED_BITS: usize = 12;
/// Units of an RBM in `crosscheck`, both layers together.
pub const CROSSCHECK_UNITS: usize = 16;
/// Parameters of a model in `fit`.
pub const FIT_PARAMETERS: usize = 100_000_000;
/// Megabytes that one start of a fit needs.
pub const FIT_MEGABYTES: usize = 16_384;
/// Parameters of a model for the natural gradient.
pub const FISHER_PARAMETERS: usize = 2000;
/// Chains, temperatures or examples in a batch.
pub const CHAINS: usize = 1 << 20;
/// Chains times temperatures times the model's units.
pub const CHAIN_UNITS: usize = 1 << 28;
/// Size of an additive parameter.
pub const PARAMETER: f64 = 1e12;
/// Size of an additive parameter that is made multiplicative.
pub const EXPONENTIATED: f64 = 1e5;
/// Bits of a word in a set, and of an RBM in `modes max --strong` and `modes code`.
pub const SET_BITS: usize = 16;
/// Hidden units in `code`, `modes` and `supports`.
pub const SET_HIDDEN: usize = 16;
/// Products of a mixture in `modes max` and `supports`.
pub const MODE_PRODUCTS: usize = 64;
/// Bits of a model whose supports are all classified.
pub const CLASSIFIED_BITS: usize = 5;
/// Bits of a model whose supports are all classified with a certificate.
pub const LISTED_BITS: usize = 4;
/// Units of a fully observed RBM, both layers together, of which one support is decided.
pub const FACE_UNITS: usize = 12;
/// Units of a fully observed RBM whose supports are counted.
pub const COUNTED_FACE_UNITS: usize = 5;
/// Cells that an arrangement could have if they are to be counted, and coordinates of a zonoset.
pub const CELLS: usize = 1 << 21;
/// Hidden units or products in `regions`.
pub const REGION_ROWS: usize = 256;
/// Hidden units or products in `member`, `contains` and `project`.
pub const MEMBER_UNITS: usize = 1 << 20;
/// The expected rank times 2ⁿ, for the dimension of a mixture and for a rank at given parameters.
pub const JACOBIAN: usize = 1 << 25;
/// The expected rank times 2ⁿ, for the dimension of an RBM or of a tropical RBM.
pub const BINARY_JACOBIAN: usize = 1 << 28;
/// Bits in `universal`.
pub const UNIVERSAL_BITS: usize = 16;
/// Bits up to which `universal` searches for an energy.
pub const SEARCHED_UNIVERSAL_BITS: usize = 7;
/// States of one variable or hidden unit.
pub const STATES: usize = 36;
/// Joint states of a table in `construct`.
pub const CONSTRUCTED_STATES: usize = 1 << 14;
/// The least error in `construct`.
pub const LEAST_ERROR: f64 = 1e-12;
/// Bits in a projection on products or on a partition.
pub const PROJECTED_BITS: usize = 16;
/// Bits of a polyhedral family.
pub const POLYHEDRAL_BITS: usize = 5;
/// Pieces of a polyhedral family.
pub const PIECES: usize = 64;
/// Inequalities of one piece of a polyhedral family.
pub const WALLS: usize = 12;
/// Size of the constant of an inequality in a polyhedral family, as a multiple of its largest
/// coefficient.
pub const ROW_CONSTANT: u32 = 1000;
/// Bits in `farthest` and `estimate`, except with the product model, which has [`CERTIFIED_BITS`].
pub const SURVEYED_BITS: usize = 6;
/// Random starts in `farthest`.
pub const FARTHEST_STARTS: usize = 10_000;
/// Tables in `estimate`.
pub const SAMPLED_TABLES: usize = 10_000_000;
/// The least and the greatest parameter of the Dirichlet distribution in `estimate`.
pub const ALPHA: [f64; 2] = [0.1, 1000.0];
/// Bits in `holds`.
pub const INEQUALITY_BITS: usize = zonoset_check::limits::INEQUALITY_BITS;
/// Hidden units or products in `holds`.
pub const INEQUALITY_UNITS: usize = zonoset_check::limits::INEQUALITY_UNITS;
/// Given inequalities in `holds`.
pub const GIVENS: usize = zonoset_check::limits::GIVENS;
/// The degree of an inequality, and each exponent in it.
pub const DEGREE: usize = zonoset_check::limits::DEGREE;
/// Terms of an inequality, and of each part of it, once it is expanded.
pub const TERMS: usize = zonoset_check::limits::TERMS;
/// Terms of a product in an inequality, before like terms are collected.
pub const PRODUCT_TERMS: usize = 1_000_000;
/// Digits of a coefficient of an inequality, and of each part of it.
pub const COEFFICIENT_DIGITS: usize = zonoset_check::limits::COEFFICIENT_DIGITS;
/// Bits in `export`.
pub const EXPORTED_BITS: usize = 8;
/// Hidden units in `export`.
pub const EXPORTED_UNITS: usize = 8;
/// Products in `export`.
pub const EXPORTED_PRODUCTS: usize = 32;
/// Bytes of a certificate in `formalize`.
pub const FORMAL_BYTES: usize = 2_000_000;
/// Bits, or dimensions of a cube, in `formalize`.
pub const FORMAL_BITS: usize = 12;
/// Bits of a flat energy in `formalize`.
pub const FORMAL_ENERGY_BITS: usize = 10;
/// Hidden units, products, planes or slices of an edge in `formalize`.
pub const FORMAL_SIZE: usize = 200;
/// Digits of a number in `formalize`.
pub const FORMAL_DIGITS: usize = 1000;
/// Digits of all the entries of a table in `formalize`.
pub const FORMAL_TABLE_DIGITS: usize = 40_000;
/// Digits of all the parameters of a point in `formalize`, times the square root of the number of states.
pub const FORMAL_POINT_DIGITS: usize = 30_000;
/// Hidden units of a missing support in `formalize`.
pub const FORMAL_SUPPORT_HIDDEN: usize = 5;
/// Dimensions of a refuted cover in `formalize`, or one more for central planes.
pub const FORMAL_REFUTED: usize = 5;
/// Nodes of a search tree, or nogoods, in `formalize`.
pub const FORMAL_NODES: usize = 10_000;
/// Bits in `bounds`.
pub const BOUNDED_BITS: usize = 128;
/// Rows in `bounds`.
pub const BOUNDS_ROWS: usize = 4096;
/// Bits in `polytope`.
pub const POLYTOPE_BITS: usize = 8;
/// Bits plus neighbours of the modes in `polytope`, unless the modes are strong.
pub const POLYTOPE_SIZE: usize = 21;
/// Planes, hidden units, products or tables in one figure.
pub const DRAWN_ROWS: usize = 15;
/// Levels in a figure of the profiles of classes.
pub const DRAWN_LEVELS: usize = 200;
/// Visible and hidden units in the heat map of mixtures.
pub const DRAWN_UNITS: usize = 48;
/// Visible and hidden units of a drawn zonoset.
pub const DRAWN_ZONOSET: usize = 8;
/// The effort of a search.
pub const EFFORT: f64 = 1e6;
/// Shards of one search.
pub const SHARDS: usize = 100_000;
/// Threads of one run.
pub const THREADS: usize = 1024;

#[doc(hidden)]
pub fn check(what: &str, value: usize, least: usize, most: usize) -> Result<()> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::Limit(format!("{what} must be from {least} to the limit of {most}, not {value}")))
}

/// Refuses a table of `entries` numbers of `bits` bits each if it is too long. A short input can
/// stand for a table that no memory holds.
pub(crate) fn check_digits(entries: usize, bits: u64) -> Result<()> {
    let digits = usize::try_from(bits / 10 * 3).unwrap_or(usize::MAX).saturating_mul(entries);
    check("the number of digits in the exact table", digits, 0, TABLE_DIGITS)
}

#[doc(hidden)]
pub fn check_chains(chains: usize, units: usize) -> Result<()> {
    check("the chains times the units", chains.saturating_mul(units), 1, CHAIN_UNITS)
}

/// Refuses work that needs more memory on its threads than the system will grant this process.
#[doc(hidden)]
pub fn check_memory(bytes_each: usize, threads: usize) -> Result<()> {
    // Reserving touches no page. Without `black_box` the compiler may assume that it succeeds.
    let mut probe = Vec::<u8>::new();
    let granted = probe.try_reserve_exact(bytes_each.saturating_mul(threads));
    std::hint::black_box(probe);
    granted.map_err(|_| {
        let size = bytes_each >> 20;
        let each =
            if threads > 1 { format!(" on each of {threads} threads") } else { String::new() };
        let need = format!("this needs about {size} megabytes{each}");
        Error::Limit(format!("{need}, which is past the limit of this process's memory"))
    })
}
