//! Figures, as SVG, from the answers to questions.
//!
//! ```
//! use zonoset::plot::Figure;
//! use zonoset::{Options, Table};
//!
//! let figure = Figure::Simplex { tables: vec![Table::parity(2)?] };
//! let drawing = figure.draw(&Options::default())?;
//! assert!(drawing.svg.starts_with("<svg"));
//! # Ok::<(), zonoset::Error>(())
//! ```

mod canvas;
mod cube;
mod frequencies;
mod learning;
mod mixtures;
mod polygon;
mod profiles;
mod regions;
mod simplex;
mod zonoset;

use serde::{Deserialize, Serialize};

use crate::ask::Status;
use crate::error::{Error, Result};
use crate::exact::Rational;
use crate::job::Options;
use crate::learn::sample::Sampler;
use crate::learn::train::Trainer;
use crate::model::{Model, Parameters, Table, Variable};
use crate::question::LatentClass;

const NOTHING_TO_DRAW: &str = "the time limit ran out before there was anything to draw";

/// A figure to draw. In JSON the key `figure` names the variant, as in `cube`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "figure", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Figure {
    /// The edges that each plane slices, and how often each edge is sliced.
    Cube {
        /// Rows a₁ … aₙ b, for a·x + b = 0 on {−1,1}ⁿ, with n at most 4.
        planes: Vec<Vec<Rational>>,
    },
    /// The inference regions in the plane.
    Regions {
        /// An RBM or a mixture, with two visible units.
        parameters: Parameters,
    },
    /// A heat map of the smallest mixture that contains each RBM.
    Mixtures {
        /// The most visible units.
        bits: usize,
        /// The most hidden units.
        hidden: usize,
    },
    /// The tetrahedron of the distributions of two bits, with the products and the two mode regions.
    Simplex {
        /// Tables of two bits to mark in it.
        #[serde(default)]
        tables: Vec<Table>,
    },
    /// An RBM's zonoset, projected on each pair of coordinates.
    Zonoset {
        /// An RBM.
        parameters: Parameters,
    },
    /// The divergence against the iteration, for one start of each trainer.
    Learning {
        /// An RBM or a mixture.
        model: Model,
        /// The target.
        table: Table,
        /// The trainers. With none, the usual ones for the model.
        #[serde(default)]
        methods: Vec<Trainer>,
        /// The most iterations of each, in place of its default.
        #[serde(default)]
        iterations: Option<usize>,
    },
    /// The probability of each level of each variable, with a line for each class of a fitted mixture.
    Profiles {
        /// The `classes` of a fit.
        classes: Vec<LatentClass>,
        /// The names of the variables and their levels. With none, they are numbered.
        #[serde(default)]
        variables: Vec<Variable>,
    },
    /// The frequencies in a sample against the exact probabilities.
    Frequencies {
        /// A point of a model.
        parameters: Parameters,
        /// The number of states to draw.
        count: u64,
        /// The sampler, in place of the default one.
        #[serde(default)]
        method: Option<Sampler>,
    },
}

/// A drawn [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// The status of the data behind it.
    pub status: Status,
    /// What it shows, in plain text.
    pub caption: String,
    /// The picture. It refers to no other file.
    pub svg: String,
}

impl Figure {
    /// Computes the data and draws it.
    ///
    /// # Errors
    /// If the figure is malformed or past a limit, or time runs out before there is anything to draw.
    pub fn draw(&self, options: &Options) -> Result<Drawing> {
        let drawing = match self {
            Self::Cube { planes } => cube::draw(planes, options),
            Self::Regions { parameters } => regions::draw(parameters, options),
            Self::Mixtures { bits, hidden } => mixtures::draw(*bits, *hidden, options),
            Self::Simplex { tables } => simplex::draw(tables, options),
            Self::Zonoset { parameters } => zonoset::draw(parameters, options),
            Self::Learning { model, table, methods, iterations } => {
                learning::draw(*model, table, methods, *iterations, options)
            }
            Self::Profiles { classes, variables } => profiles::draw(classes, variables),
            Self::Frequencies { parameters, count, method } => {
                frequencies::draw(parameters, *count, *method, options)
            }
        };
        drawing.map_err(|cause| match cause {
            Error::OutOfTime => Error::Limit(NOTHING_TO_DRAW.into()),
            other => other,
        })
    }
}

/// Exact parameters may be beyond what a picture's floats can hold.
fn check_drawable(values: impl IntoIterator<Item = f64>) -> Result<()> {
    if values.into_iter().any(|value| value.abs() > 1e100) {
        return Err(Error::Limit("the parameters are too large to draw".into()));
    }
    Ok(())
}
