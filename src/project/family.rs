//! The families onto which a table can be projected, and their pieces.

use itertools::{Itertools, chain};
use malachite::base::num::arithmetic::traits::Abs;
use serde::{Deserialize, Serialize};

use crate::cube::{Face, StateSet, state};
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational};
use crate::limits;
use crate::lp::System;
use crate::model::Model;
use crate::read::bounded_text;

/// A set of distributions, which always stands for its closure.
///
/// In JSON and TOML it is the name of a model, or has the one key `blocks` or `pieces`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Family {
    /// The distributions that are constant on each block of a partition.
    Blocks(Vec<StateSet>),
    /// The distributions whose logarithms lie in one of these polyhedra.
    Pieces(Vec<Polyhedron>),
    /// An RBM or a mixture.
    #[serde(untagged)]
    Model(Model),
}

/// A polyhedron of logarithms. A row a₀ … b stands for Σ aₓ log₂ q(x) + b, with an aₓ for each state,
/// and the aₓ of a row sum to 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Polyhedron {
    /// Rows a₀ … b, each of which means Σ aₓ log₂ q(x) + b ≥ 0.
    pub inequalities: Vec<Vec<Rational>>,
    /// Rows a₀ … b, each of which means Σ aₓ log₂ q(x) + b = 0.
    pub equations: Vec<Vec<Rational>>,
}

/// Reads a partition or a polyhedral family from the bytes of a JSON file.
///
/// # Errors
/// If they hold neither.
pub fn read_family(bytes: &[u8]) -> Result<Family> {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Written {
        Blocks(Vec<StateSet>),
        Pieces(Vec<Polyhedron>),
    }
    match serde_json::from_str(&bounded_text(bytes)?)
        .map_err(|cause| Error::Input(cause.to_string()))?
    {
        Written::Blocks(blocks) => Ok(Family::Blocks(blocks)),
        Written::Pieces(pieces) => Ok(Family::Pieces(pieces)),
    }
}

/// A named polyhedron.
pub(crate) struct Piece {
    pub name: String,
    /// The inequalities, and then the equations.
    pub rows: Vec<Row>,
    /// A name for each inequality.
    pub walls: Vec<String>,
}

/// The affine function Σ aₓ log₂ q(x) + b.
pub(crate) struct Row {
    pub coefficients: Vec<Big>,
    pub constant: Big,
}

/// What is known of a family, which decides how a table is projected onto it.
pub(crate) enum Shape {
    Product,
    Blocks(Vec<Vec<usize>>),
    /// RBM(3,2), with a piece for each axis and each sign of the determinants along it.
    Determinants(Vec<Piece>),
    /// RBM(3,1), whose piece f is the tables that are log-supermodular once the bits of f are negated.
    Supermodular(Vec<Piece>),
    Pieces(Vec<Piece>),
    /// No description is known.
    Other(Model),
}

impl Piece {
    /// The piece in which both slices along each of these axes have non-negative determinants, once the
    /// bits of `flips` are negated.
    fn of_determinants(name: String, axes: &[usize], flips: usize) -> Self {
        let slice = |(&axis, value): (&usize, u8)| {
            let mut face = Face::whole(3);
            face.0[axis] = b'0' + value;
            let corners = face.vertices();
            // The determinant changes sign if exactly one of the slice's two bits is negated.
            let sign = if (flips & (corners[0] ^ corners[3])).is_power_of_two() { -1 } else { 1 };
            let mut coefficients = vec![Big::default(); 8];
            for (&x, entry) in corners.iter().zip([1, -1, -1, 1]) {
                coefficients[x] = (sign * entry).into();
            }
            (Row { coefficients, constant: Big::default() }, format!("x{}={value}", axis + 1))
        };
        let (rows, walls) = axes.iter().cartesian_product(0..2).map(slice).unzip();
        Self { name, rows, walls }
    }

    fn new(number: usize, Polyhedron { inequalities, equations }: &Polyhedron) -> Self {
        let split = |row: &Vec<Rational>| {
            let mut coefficients = row.iter().map(|entry| entry.0.clone()).collect_vec();
            let constant = coefficients.pop().unwrap_or_default();
            Row { coefficients, constant }
        };
        Self {
            name: format!("piece {number}"),
            rows: inequalities.iter().chain(equations).map(split).collect(),
            walls: (1..=inequalities.len()).map(|wall| format!("inequality {wall}")).collect(),
        }
    }

    /// The coefficient of state x in each row.
    pub fn column(&self, x: usize) -> Vec<Big> {
        self.rows.iter().map(|row| row.coefficients[x].clone()).collect()
    }

    /// The magnitude of a row's largest coefficient, or 1 if all are 0.
    pub fn scale(&self, row: usize) -> Big {
        let largest = self.rows[row].coefficients.iter().map(Abs::abs).max();
        largest.filter(|largest| *largest > 0).unwrap_or(1.into())
    }

    /// A point of the piece near `start`, at which the `tight` inequalities are equations too.
    pub fn point_near(&self, start: Vec<Big>, tight: &[usize]) -> Option<Vec<Big>> {
        let mut system = System::starting_at(start);
        for (index, Row { coefficients, constant }) in self.rows.iter().enumerate().rev() {
            if index >= self.walls.len() || tight.contains(&index) {
                system.equal(coefficients.clone(), -constant);
            } else {
                system.at_least(coefficients.clone(), -constant);
            }
        }
        system.solve().ok().map(<[Big]>::to_vec)
    }

    fn check(&self, n: usize) -> Result<()> {
        let name = &self.name;
        let size = 1 << n;
        let wrong = |cause: String| Err(Error::Input(format!("{name}: {cause}")));
        limits::check("the number of inequalities of a piece", self.walls.len(), 0, limits::WALLS)?;
        limits::check("the number of rows of a piece", self.rows.len(), 0, limits::WALLS + size)?;
        for (number, Row { coefficients, constant }) in (1..).zip(&self.rows) {
            let most = limits::ROW_CONSTANT;
            if coefficients.len() != size {
                let found = coefficients.len() + 1;
                return wrong(format!(
                    "row {number} has {found} entries, not {size} and a constant"
                ));
            } else if coefficients.iter().sum::<Big>() != 0 {
                return wrong(format!("the coefficients of row {number} do not sum to 0"));
            } else if constant.abs() > self.scale(number - 1) * Big::from(most) {
                let cause = format!("is past the limit of {most} times its largest coefficient");
                return Err(Error::Limit(format!("{name}: the constant of row {number} {cause}")));
            }
        }
        match self.point_near(vec![Big::default(); size], &[]) {
            Some(_) => Ok(()),
            None => wrong("its rows contradict each other, so it is empty".into()),
        }
    }
}

impl Family {
    /// The number of bits, if the family tells it.
    pub fn bits(&self) -> Option<usize> {
        match self {
            Self::Model(model) => Some(model.visible()),
            Self::Blocks(blocks) => blocks.first().map(StateSet::bits),
            Self::Pieces(pieces) => {
                let mut rows =
                    pieces.iter().flat_map(|piece| chain(&piece.inequalities, &piece.equations));
                let size = rows.next()?.len().checked_sub(1)?;
                (size > 1 && size.is_power_of_two()).then(|| size.ilog2() as usize)
            }
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        match *self {
            Self::Blocks(ref blocks) => {
                Shape::Blocks(blocks.iter().map(|block| block.words().into()).collect())
            }
            Self::Pieces(ref pieces) => {
                Shape::Pieces((1..).zip(pieces).map(|(k, piece)| Piece::new(k, piece)).collect())
            }
            Self::Model(model) if model.products() == 1 => Shape::Product,
            Self::Model(model) if (model.visible(), model.products()) == (3, 2) => {
                let name = |flips| format!("supermodular after negating {}", state(3, flips));
                let piece = |flips| Piece::of_determinants(name(flips), &[0, 1, 2], flips);
                Shape::Supermodular((0..4).map(piece).collect())
            }
            Self::Model(
                Model::Rbm { visible: 3, hidden: 2 } | Model::Mixture { visible: 3, components: 3 },
            ) => {
                let piece = |(axis, negative): (usize, usize)| {
                    let name =
                        format!("both determinants along x{} {} 0", axis + 1, ["≥", "≤"][negative]);
                    // Negating the bit of the next axis changes the sign of both determinants.
                    Piece::of_determinants(name, &[axis], negative * (4 >> ((axis + 1) % 3)))
                };
                Shape::Determinants((0..3).cartesian_product(0..2).map(piece).collect())
            }
            Self::Model(model) => Shape::Other(model),
        }
    }

    /// Refuses a family that is malformed, past a limit, or not of `n` bits.
    pub(crate) fn check(&self, n: usize) -> Result<()> {
        if let Some(bits) = self.bits().filter(|&bits| bits != n) {
            let cause = format!("mismatched shapes: the model has {bits} bits, and the table {n}");
            return Err(Error::Input(cause));
        }
        match self {
            Self::Model(model) => {
                model.check_statistical()?;
                let most = if model.products() == 1 {
                    limits::PROJECTED_BITS
                } else {
                    limits::CERTIFIED_BITS
                };
                limits::check("the number of bits", n, 1, most)?;
                model.check_sizes()?;
                let what = "the number of hidden units or products";
                limits::check(what, model.sizes().1, 0, limits::MEMBER_UNITS)
            }
            Self::Blocks(blocks) => {
                limits::check("the number of bits", n, 1, limits::PROJECTED_BITS)?;
                refuse_if!(
                    blocks.iter().any(|block| block.bits() != n),
                    "the states of every block need {n} bits"
                );
                let counts = blocks.iter().flat_map(StateSet::words).counts();
                let Some(x) = (0..1 << n).find(|x| counts.get(x) != Some(&1)) else {
                    return Ok(());
                };
                let state = state(n, x);
                let count = counts.get(&x).unwrap_or(&0);
                Err(Error::Input(format!(
                    "the blocks are no partition: {count} of them hold {state}"
                )))
            }
            Self::Pieces(pieces) => {
                let what = "the number of bits of a polyhedral family";
                limits::check(what, n, 1, limits::POLYHEDRAL_BITS)?;
                limits::check("the number of pieces", pieces.len(), 1, limits::PIECES)?;
                (1..).zip(pieces).try_for_each(|(k, piece)| Piece::new(k, piece).check(n))
            }
        }
    }
}
