//! The families of distributions onto which a table is projected.
//!
//! See "`projection`" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{rationals, sign};
use crate::format::{Fault, Rejection, Theorems, require};
use crate::objects::Model;
use crate::objects::cube::parse_state;
use crate::proofs::theorems::{EQUALITY, FOUR_PIECES, INEQUALITIES};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    Model(String),
    /// A partition of the states. The distributions are constant on each block.
    Blocks(Vec<Vec<String>>),
    /// The closure of a union of pieces, each of which is a polyhedron in the coordinates log q(x).
    Pieces(Vec<Written>),
}

/// A row a₀ … b stands for Σ aₓ log₂ q(x) + b ≥ 0, or = 0.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Written {
    inequalities: Vec<Vec<String>>,
    equations: Vec<Vec<String>>,
}

/// The affine function Σ aₓ log₂ q(x) + b.
pub struct Row {
    pub coefficients: Vec<BigRational>,
    pub constant: BigRational,
}

/// The positive distributions that satisfy some inequalities row ≥ 0 and some equations row = 0.
pub struct Piece {
    /// The inequalities, and then the equations.
    pub rows: Vec<Row>,
    /// The number of inequalities.
    pub inequalities: usize,
}

/// A family as the rule for projections sees it.
pub enum Shape {
    Product,
    Blocks(Vec<Vec<usize>>),
    Pieces(Vec<Piece>),
}

impl Piece {
    /// Whether the piece holds the point that is proportional to 2^logs.
    pub fn holds(&self, logs: &[BigRational]) -> bool {
        self.rows.iter().enumerate().all(|(index, Row { coefficients, constant })| {
            let value = coefficients.iter().zip(logs).map(|(a, log)| a * log).sum::<BigRational>()
                + constant;
            sign(&value) == 0 || (sign(&value) > 0 && index < self.inequalities)
        })
    }

    fn parse(n: usize, written: &Written) -> Result<Self, Rejection> {
        let row = |texts: &Vec<String>| {
            require!(texts.len() == (1 << n) + 1, Malformed, "a row needs 2^n + 1 entries");
            let mut row = rationals(texts)?;
            let constant = row.remove(1 << n);
            require!(sign(&row.iter().sum()) == 0, Malformed, "a row's coefficients must sum to 0");
            Ok(Row { coefficients: row, constant })
        };
        let rows = written.inequalities.iter().chain(&written.equations).map(row);
        Ok(Self { rows: rows.collect::<Result<_, _>>()?, inequalities: written.inequalities.len() })
    }

    /// The piece in which both slices along each of these axes have non-negative determinants, once
    /// the bits in the mask `flips` are negated.
    fn of_determinants(axes: &[usize], flips: usize) -> Self {
        // ad ≥ bc is log a − log b − log c + log d ≥ 0. The bit of this axis is `4 >> axis`, and
        // the diagonal a, d is where an even number of the other two bits are 1.
        let row = |axis: usize, value: usize| {
            let entry = |x: usize| {
                let even = ((x ^ flips) & !(4 >> axis)).count_ones().is_multiple_of(2);
                let on = usize::from(x & 4 >> axis != 0) == value;
                BigRational::from(BigInt::from(i8::from(on) * if even { 1 } else { -1 }))
            };
            Row { coefficients: (0..8).map(entry).collect(), constant: BigRational::default() }
        };
        let rows: Vec<_> = axes.iter().flat_map(|&axis| [row(axis, 0), row(axis, 1)]).collect();
        Self { inequalities: rows.len(), rows }
    }
}

impl Family {
    pub fn name(&self) -> &str {
        match self {
            Self::Model(name) => name,
            Self::Blocks(_) => "the partition model",
            Self::Pieces(_) => "the polyhedral family",
        }
    }

    /// The family on `n` bits, and the theorems that describe it.
    pub fn shape(&self, n: usize) -> Result<(Shape, Theorems), Rejection> {
        // For each axis, both determinants are ≥ 0, or both are ≤ 0. Negating the next bit changes
        // the sign of both.
        let six = || {
            let both = |axis: usize| {
                [0, 4 >> ((axis + 1) % 3)].map(|f| Piece::of_determinants(&[axis], f))
            };
            Shape::Pieces((0..3).flat_map(both).collect())
        };
        Ok(match self {
            Self::Model(name) => match Model::read(name)? {
                (bits, model) if bits == n && model.products() == 1 => (Shape::Product, vec![]),
                (3, model) if n == 3 && model.products() == 2 => {
                    let pieces = (0..4).map(|flips| Piece::of_determinants(&[0, 1, 2], flips));
                    (Shape::Pieces(pieces.collect()), vec![FOUR_PIECES])
                }
                (3, Model::Rbm(2)) if n == 3 => (six(), vec![INEQUALITIES]),
                (3, Model::Mixture(3)) if n == 3 => (six(), vec![INEQUALITIES, EQUALITY]),
                _ => {
                    let reason = format!("{name} has no pieces");
                    return Err(Rejection::new(Fault::Unsupported, reason));
                }
            },
            Self::Blocks(blocks) => {
                let parse =
                    |block: &Vec<String>| block.iter().map(|text| parse_state(n, text)).collect();
                let blocks: Vec<Vec<usize>> = blocks.iter().map(parse).collect::<Result<_, _>>()?;
                let mut states = blocks.concat();
                states.sort_unstable();
                let parts = states.into_iter().eq(0..1 << n) && !blocks.contains(&vec![]);
                require!(parts, Malformed, "the blocks are no partition of the states");
                (Shape::Blocks(blocks), vec![])
            }
            Self::Pieces(pieces) => {
                let pieces = pieces.iter().map(|piece| Piece::parse(n, piece));
                (Shape::Pieces(pieces.collect::<Result<_, _>>()?), vec![])
            }
        })
    }
}
