//! Threshold functions and the cuts of the cube.
//!
//! A threshold function of n inputs is a self-dual one, sign(w·x), of N = n + 1 inputs with one
//! input held at 1. Up to symmetry w₁ ≥ … ≥ w_N ≥ 0, and two independent methods find one such w
//! for each class: `cone` by geometry, and `shift` by combinatorics and linear programs.

mod census;
mod class;
mod closure;
mod cone;
mod cuts;
mod power;
mod separation;
mod shift;
mod weights;

use serde::{Deserialize, Serialize};

pub use census::ThresholdCounts;
pub use class::Class;
pub use closure::{ListedClass, ListedClasses, closed_list};
pub use cuts::{CutClass, Cuts};
pub use cuts::{planes_by_class, tally_cuts};
pub use power::{chow_parameters, swings};
pub use separation::separate;
pub use separation::{Separation, SumRefutation};
pub use weights::{Case, Solver};

use crate::error::{Error, Result};
use crate::job::{Job, Timed};
use crate::limits;

/// What is called with each class, and can stop the enumeration.
type Visit<'a> = &'a mut dyn FnMut(Class) -> Timed<()>;

/// How to enumerate threshold functions. The methods share no search code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Cuts the cone of sorted weights, in integers. This is the faster method.
    #[default]
    Cone,
    /// Walks the shift order and decides each candidate by a linear program.
    Lp,
}

impl std::str::FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "cone" => Ok(Self::Cone),
            "lp" => Ok(Self::Lp),
            _ => Err(Error::Input(format!("the method is cone or lp, not `{text}`"))),
        }
    }
}

impl Method {
    #[doc(hidden)]
    pub fn check_limit(self, inputs: usize) -> Result<()> {
        let (what, most) = match self {
            Self::Cone => ("the number of inputs", limits::CONE_INPUTS),
            Self::Lp => ("the LP method's number of inputs", limits::LP_INPUTS),
        };
        limits::check(what, inputs, 0, most)
    }

    /// Visits each class of self-dual functions of `size` inputs, in a fixed order.
    #[doc(hidden)]
    pub fn for_each_class(self, size: usize, job: &Job, visit: Visit) -> Timed<()> {
        match self {
            Self::Cone => cone::for_each_class(size, job, visit),
            Self::Lp => shift::for_each_class(size, job, visit),
        }
    }

    /// Counts the threshold functions of `inputs` inputs.
    #[doc(hidden)]
    pub fn count(self, inputs: usize, job: &Job) -> Timed<ThresholdCounts> {
        let size = inputs + 1;
        let by_ties = match self {
            Self::Cone => cone::count_by_ties(size, job)?,
            Self::Lp => shift::count_by_ties(size, job)?,
        };
        Ok(ThresholdCounts::from_ties(size, &by_ties))
    }
}
