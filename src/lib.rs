//! Exact answers, with certificates, on restricted Boltzmann machines and the cuts of the hypercube.
//!
//! Build a [`Question`], and get an [`Answer`] that carries its [`Status`]. An answer is `proved`
//! only after the independent crate `zonoset-check` has accepted its [`Certificate`]. The library
//! never prints or exits.
//!
//! ```
//! use zonoset::{CoverQuestion, Finding, Options, Question, Rule, Status};
//!
//! // How few planes slice every edge of the 4-cube at least twice?
//! let question = Question::Cover(CoverQuestion::new(4, Rule::AtLeast(2)));
//! let answer = question.answer(&Options::default())?;
//! assert_eq!(answer.status, Status::Proved);
//! let Finding::Cover(cover) = answer.finding else { unreachable!() };
//! assert_eq!(cover.minimum, Some(6));
//! # Ok::<(), zonoset::Error>(())
//! ```
//!
//! Three things are not questions: [`ThresholdList`] and [`SampleRequest`] stream their results, and
//! [`Verdict`] decides membership in RBM₃,₂ without the cost of a certificate. [`io`] reads files,
//! [`plot`] draws figures, and [`claims`] checks the statements of the two source papers.

// Each group imports only from the groups above it.
mod error;
mod results;

mod interrupt;
pub mod limits;
mod text;

mod cube;
mod exact;

mod job;

mod lp;

mod model;
mod threshold;

mod cover;
mod dimension;
mod learn;

mod construct;
mod sets;

mod membership;

mod crosscheck;
mod project;

mod bounds;

mod containment;
mod read;

mod question;

pub mod io;
pub mod plot;

pub mod claims;

pub use bounds::Bound;
pub use construct::Construction;
pub use cover::Rule;
pub use crosscheck::Comparison;
pub use cube::{Plane, StateSet, TruthTable};
pub use error::{Error, Result};
pub use exact::Rational;
pub use job::{Forecast, Options, Shard};
pub use learn::sample::{Diagnostics, Sampler};
pub use learn::train::Trainer;
pub use membership::{Decomposition, Position, Product, Verdict};
pub use model::{
    Basis, Data, Distribution, Inference, Layer, Model, Parameters, Read, Table, Tensor, Variable,
    View,
};
pub use project::{Family, Polyhedron, Tie};
pub use question::{
    Answer, BoundsFinding, BoundsQuestion, BoundsRow, Bracket, Certificate, CodeFinding,
    CodeQuestion, ConstructFinding, ConstructQuestion, Constructed, Contact, ContainsFinding,
    ContainsQuestion, ConvertQuestion, CoverFinding, CoverQuestion, CrosscheckFinding,
    CrosscheckQuestion, CutsQuestion, Decision, Dependence, DimensionFinding, DimensionQuestion,
    DistributionQuestion, Effort, EstimateFinding, EstimateQuestion, FacesFinding, FacesQuestion,
    FarthestFinding, FarthestQuestion, Finding, FitFinding, FitQuestion, IndependenceFinding,
    IndependenceQuestion, InferQuestion, JacobianQuestion, LargestCodeQuestion, MemberFinding,
    MemberQuestion, MembershipFinding, ModeVolumeFinding, ModeVolumeQuestion, ModesFinding,
    ModesQuestion, MostModesQuestion, Named, NamedState, Nearest, Numbers, Optimum,
    OrthantsQuestion, PartitionQuestion, PolytopeFinding, PolytopeQuestion, Probabilities,
    ProjectFinding, ProjectQuestion, Projection, Quantity, Question, RankFinding, RankQuestion,
    RegionsQuestion, SampleRequest, SliceCheck, SliceCheckFinding, SliceSearch, SliceSearchFinding,
    Span, Status, SupportFinding, SupportsFinding, SupportsQuestion, TensorModesQuestion,
    ThresholdCount, ThresholdFunction, ThresholdList, ThresholdTest, ThresholdTestFinding,
    TransformQuestion, Transformed, TropicalDimensionsQuestion, Unit, UniversalFinding,
    UniversalQuestion,
};
pub use sets::code::{Regions, Zonoset};
pub use sets::modes::Strategy;
pub use sets::property::Property;
pub use threshold::{CutClass, Cuts, Method, Separation, SumRefutation, ThresholdCounts};
