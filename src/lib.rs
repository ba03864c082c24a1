//! Exact answers, with certificates, on restricted Boltzmann machines and the cuts of the hypercube.
//!
//! Build a question, such as a [`CoverQuestion`], and `ask` it. The [`Outcome`] has that question's own
//! finding, and a [`Status`]. It is `proved` only after the independent crate `zonoset-check` has accepted
//! its [`Certificate`]. The library never prints or exits.
//!
//! ```
//! use zonoset::{CoverQuestion, Options, Rule, Status};
//!
//! // How few planes slice every edge of the 4-cube at least twice?
//! let cover = CoverQuestion::new(4, Rule::AtLeast(2)).ask(&Options::default())?;
//! assert_eq!(cover.status, Status::Proved);
//! assert_eq!(cover.finding.minimum, Some(6));
//! # Ok::<(), zonoset::Error>(())
//! ```
//!
//! A program that learns its question only as it runs, from a spec for example, holds it in the enum
//! [`Question`]. Its [`Answer`] serialises and displays as the command line prints it.
//!
//! Three things are not questions: [`ThresholdList`] and [`SampleRequest`] stream their results, and
//! [`Verdict`] decides membership in RBM₃,₂ without the cost of a certificate. [`io`] reads files,
//! [`plot`] draws figures, [`formalize`] writes a certificate for Coq, and [`claims`] checks the statements of the two source papers.

// Each group imports only from the groups above it.
pub use zonoset_core::limits;
use zonoset_core::{
    chambers, cover, cube, dimension, enclose, error, exact, interrupt, job, learn,
};
use zonoset_core::{lp, model, read, sets, threshold};

mod results;

mod construct;

mod membership;

mod crosscheck;
mod project;

mod cascade;

mod bounds;

mod containment;
mod export;
mod formal;
mod inequality;

mod show;

mod ask;

mod question;

mod answer;

pub mod io;
pub mod plot;

pub mod claims;

mod cli;

pub use answer::Answer;
pub use ask::{Certificate, Decision, Effort, Named, NamedState, Outcome, Status, Unit};
pub use bounds::Bound;
#[doc(hidden)]
pub use cli::main;
pub use construct::Construction;
pub use cover::{CoverClass, Rule};
pub use crosscheck::Comparison;
pub use cube::{Plane, StateSet, TruthTable};
pub use error::{Error, Result};
pub use exact::Rational;
pub use export::AlgebraSystem;
pub use formal::{Formalized, formalize};
pub use job::{Forecast, Options, Shard};
pub use learn::sample::{Diagnostics, Sampler};
pub use learn::train::Trainer;
pub use membership::{Decomposition, Position, Product, Verdict};
pub use model::{
    Basis, Data, Distribution, Inference, Layer, Model, Parameters, Read, Table, Tensor, Variable,
    View,
};
pub use project::{Family, Polyhedron, Tie};
pub use question::*;
pub use sets::code::{Regions, Zonoset};
pub use sets::modes::Strategy;
pub use sets::property::Property;
pub use threshold::{CutClass, Cuts, Method, Separation, SumRefutation, ThresholdCounts};
