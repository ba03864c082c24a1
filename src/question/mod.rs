//! The one list of questions, and the one answer type.

mod answer;
mod bounds;
mod certificate;
mod code;
mod construct;
mod contains;
mod cover;
mod crosscheck;
mod cuts;
mod dimension;
mod effort;
mod evaluate;
mod faces;
mod fit;
mod independence;
mod list;
mod member;
mod member_any_model;
mod modes;
mod names;
mod polytope;
pub(crate) mod polytope_files;
mod project;
mod rank;
mod sample;
mod slice;
mod supports;
mod survey;
mod threshold;
mod transform;
mod unit;
mod universal;
mod zonoset;

use serde::{Deserialize, Serialize};

pub use answer::{Answer, Decision, Finding, Status};
pub use bounds::{BoundsFinding, BoundsQuestion, BoundsRow, Quantity, Span};
pub use certificate::Certificate;
pub use code::{CodeFinding, CodeQuestion};
pub use construct::{ConstructFinding, ConstructQuestion, Constructed};
pub use contains::{ContainsFinding, ContainsQuestion};
pub use cover::{CoverFinding, CoverQuestion};
pub use crosscheck::{CrosscheckFinding, CrosscheckQuestion};
pub use cuts::CutsQuestion;
pub use dimension::{
    DimensionFinding, DimensionQuestion, JacobianQuestion, TropicalDimensionsQuestion,
};
pub use effort::Effort;
pub use evaluate::{ConvertQuestion, DistributionQuestion, InferQuestion, PartitionQuestion};
pub use faces::{FacesFinding, FacesQuestion};
pub use fit::{FitFinding, FitQuestion, Optimum};
pub use independence::{Dependence, IndependenceFinding, IndependenceQuestion};
pub use list::{ThresholdFunction, ThresholdList};
pub use member::{MemberFinding, MemberQuestion};
pub use member_any_model::{MembershipFinding, Nearest};
pub use modes::{
    Bracket, LargestCodeQuestion, ModesFinding, ModesQuestion, MostModesQuestion,
    TensorModesQuestion,
};
pub use names::{Named, NamedState};
pub use polytope::{ModeVolumeFinding, ModeVolumeQuestion, PolytopeFinding, PolytopeQuestion};
pub use project::{Probabilities, ProjectFinding, ProjectQuestion, Projection};
pub use rank::{RankFinding, RankQuestion};
pub use sample::SampleRequest;
pub use slice::{Contact, SliceCheck, SliceCheckFinding, SliceSearch, SliceSearchFinding};
pub use supports::{SupportFinding, SupportsFinding, SupportsQuestion};
pub use survey::{EstimateFinding, EstimateQuestion, FarthestFinding, FarthestQuestion};
pub use threshold::{ThresholdCount, ThresholdTest, ThresholdTestFinding};
pub use transform::{Numbers, TransformQuestion, Transformed};
pub use unit::Unit;
pub use universal::{UniversalFinding, UniversalQuestion};
pub use zonoset::{OrthantsQuestion, RegionsQuestion};

use crate::error::{Error, Result};
use crate::job::{Job, Options, Shard};
use crate::limits;
use answer::Outcome;

/// A question. In TOML and JSON the key `question` names the variant, as in `threshold-count`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "question", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// Is this truth table a threshold function?
    ThresholdTest(ThresholdTest),
    /// How many threshold functions are there?
    ThresholdCount(ThresholdCount),
    /// What are the cuts of the cube?
    Cuts(CutsQuestion),
    /// Do so many planes slice every edge, or how few do?
    Cover(CoverQuestion),
    /// Is this table in this model?
    Member(MemberQuestion),
    /// What is the table of these parameters?
    Distribution(DistributionQuestion),
    /// What is their partition function?
    Partition(PartitionQuestion),
    /// What are they in another view?
    Convert(ConvertQuestion),
    /// Which state of one layer is the most probable, given the other?
    Infer(InferQuestion),
    /// How near does training bring this model to this data?
    Fit(FitQuestion),
    /// Do the samplers, the floats and the exact engine agree on this model?
    Crosscheck(CrosscheckQuestion),
    /// Which orthants does this RBM's zonoset meet?
    Orthants(OrthantsQuestion),
    /// How many inference regions does this RBM or mixture have?
    Regions(RegionsQuestion),
    /// Does this set have this property, or with how few hidden units?
    Code(CodeQuestion),
    /// What are the modes of this table?
    Modes(ModesQuestion),
    /// How many modes can a point of this model have?
    MostModes(MostModesQuestion),
    /// How large can a threshold code of minimum distance two be?
    LargestCode(LargestCodeQuestion),
    /// Is this set a support of this model, or which sets are?
    Supports(SupportsQuestion),
    /// The same for the fully observed RBM.
    Faces(FacesQuestion),
    /// Of how few products is this table a mixture?
    Rank(RankQuestion),
    /// Does one model contain another?
    Contains(ContainsQuestion),
    /// Are two groups of bits independent, given a third?
    Independence(IndependenceQuestion),
    /// What is the dimension of this model?
    Dimension(DimensionQuestion),
    /// Is it the expected one for every tropical RBM of so many bits?
    TropicalDimensions(TropicalDimensionsQuestion),
    /// What is the rank of the Jacobian at these parameters?
    Jacobian(JacobianQuestion),
    /// Which explicit RBM is near this table?
    Construct(ConstructQuestion),
    /// What are the character or monomial coefficients of this function?
    Transform(TransformQuestion),
    /// Which points of this family are the nearest to this table?
    Project(ProjectQuestion),
    /// Which table seems the farthest from this model?
    Farthest(FarthestQuestion),
    /// How much of the simplex does it fill, and how far from it is a random table?
    Estimate(EstimateQuestion),
    /// What are the best known bounds on this quantity?
    Bounds(BoundsQuestion),
    /// What is the polytope of the distributions with these modes?
    Polytope(PolytopeQuestion),
    /// What share of the simplex has so many modes?
    ModeVolume(ModeVolumeQuestion),
    /// What are the modes of this table of variables with any numbers of states?
    TensorModes(TensorModesQuestion),
    /// Is this RBM a universal approximator?
    Universal(UniversalQuestion),
    /// How often do these planes slice each edge?
    SliceCheck(SliceCheck),
    /// How many edges can so many planes slice?
    SliceSearch(SliceSearch),
}

/// How far the work on a question can be divided.
#[derive(Clone, Copy, PartialEq)]
enum Division {
    Whole,
    /// Into steps that a checkpoint can hold, but that depend on each other.
    Steps,
    Shards,
}

/// What each kind of question does.
trait Ask: Sync {
    /// Refuses a question that is malformed or past a limit.
    fn validate(&self) -> Result<()> {
        Ok(())
    }

    /// Whether the question holds too many numbers to repeat in its answer.
    fn is_bulky(&self) -> bool {
        false
    }

    /// Refuses a question whose answer cannot have a certificate.
    fn certifiable(&self) -> Result<()> {
        Err(Error::Input("the answer to this question has no certificate".into()))
    }

    fn division(&self) -> Division {
        Division::Whole
    }

    fn ask(&self, job: &Job) -> Result<Outcome>;
}

impl Question {
    fn kind(&self) -> &dyn Ask {
        match self {
            Self::ThresholdTest(question) => question,
            Self::ThresholdCount(question) => question,
            Self::Cuts(question) => question,
            Self::Cover(question) => question,
            Self::Member(question) => question,
            Self::Distribution(question) => question,
            Self::Partition(question) => question,
            Self::Convert(question) => question,
            Self::Infer(question) => question,
            Self::Fit(question) => question,
            Self::Crosscheck(question) => question,
            Self::Orthants(question) => question,
            Self::Regions(question) => question,
            Self::Code(question) => question,
            Self::Modes(question) => question,
            Self::MostModes(question) => question,
            Self::LargestCode(question) => question,
            Self::Supports(question) => question,
            Self::Faces(question) => question,
            Self::Rank(question) => question,
            Self::Contains(question) => question,
            Self::Independence(question) => question,
            Self::Dimension(question) => question,
            Self::TropicalDimensions(question) => question,
            Self::Jacobian(question) => question,
            Self::Construct(question) => question,
            Self::Transform(question) => question,
            Self::Project(question) => question,
            Self::Farthest(question) => question,
            Self::Estimate(question) => question,
            Self::Bounds(question) => question,
            Self::Polytope(question) => question,
            Self::ModeVolume(question) => question,
            Self::TensorModes(question) => question,
            Self::Universal(question) => question,
            Self::SliceCheck(question) => question,
            Self::SliceSearch(question) => question,
        }
    }

    pub(crate) fn is_bulky(&self) -> bool {
        self.kind().is_bulky()
    }

    /// Answers the question. The status is `proved` only if the checker has accepted the certificate.
    ///
    /// # Errors
    /// If the question is malformed or past a limit. Running out of time is no error.
    pub fn answer(&self, options: &Options) -> Result<Answer> {
        self.validate()?;
        options.run(|job| self.answer_in(job))
    }

    pub(crate) fn answer_in(&self, job: &Job) -> Result<Answer> {
        let outcome = self.kind().ask(job)?;
        // A shard has seen only its own tasks, so its outcome does not count.
        Ok(match job.shard() {
            Some(shard) => self.answer_of_shard(shard, !job.was_stopped()),
            None => Answer::new(self.clone(), outcome),
        })
    }

    pub(crate) fn answer_of_shard(&self, shard: Shard, finished: bool) -> Answer {
        let outcome = if finished { Outcome::Partial } else { Outcome::Unknown };
        Answer::new(self.clone(), outcome(Finding::Shard { shard }))
    }

    /// Predicts the cost of the answer from a random sample of its tasks. It samples for up to the time
    /// limit, or 20 s, and longer if the first 16 tasks of a step take longer.
    ///
    /// # Errors
    /// If the question is not valid, or its work has no independent tasks.
    pub fn estimate(&self, options: &Options) -> Result<Answer> {
        self.validate()?;
        self.divisible()?;
        let forecast = options.forecast(|job| drop(self.kind().ask(job)))?;
        Ok(Answer::new(self.clone(), Outcome::Numerical(Finding::Forecast(forecast))))
    }

    pub(crate) fn is_resumable(&self) -> bool {
        self.kind().division() != Division::Whole
    }

    pub(crate) fn divisible(&self) -> Result<()> {
        if self.kind().division() != Division::Shards {
            let cause =
                "this question has no independent tasks, so it has no shards and no estimate";
            return Err(Error::Input(cause.into()));
        }
        Ok(())
    }

    /// Does no work but to see that the question is well formed and within the limits.
    ///
    /// # Errors
    /// The error that [`answer`](Self::answer) would give.
    pub fn validate(&self) -> Result<()> {
        self.kind().validate()
    }

    /// Does no work but to see that an answer can have a certificate.
    ///
    /// # Errors
    /// If the question is not valid, or is too large to certify.
    pub fn certifiable(&self) -> Result<()> {
        self.validate()?;
        self.kind().certifiable()
    }
}

/// Certificates of counts list every class.
fn check_certified_size(n: usize) -> Result<()> {
    let most = limits::CERTIFIED_DIMENSION;
    if n > most {
        return Err(Error::Limit(format!(
            "certificates of counts and lists stop at the limit n = {most}; without one, the answer for n = {n} is `exhaustive`"
        )));
    }
    Ok(())
}
