//! The one list of questions, and the one answer type.

mod answer;
mod certificate;
mod code;
mod cover;
mod crosscheck;
mod cuts;
mod effort;
mod evaluate;
mod faces;
mod fit;
mod list;
mod member;
mod modes;
mod sample;
mod supports;
mod threshold;
mod zonoset;

use serde::{Deserialize, Serialize};

pub use answer::{Answer, Decision, Finding, Status};
pub use certificate::Certificate;
pub use code::{CodeFinding, CodeQuestion};
pub use cover::{CoverFinding, CoverQuestion};
pub use crosscheck::{CrosscheckFinding, CrosscheckQuestion};
pub use cuts::CutsQuestion;
pub use effort::Effort;
pub use evaluate::{ConvertQuestion, DistributionQuestion, InferQuestion, PartitionQuestion};
pub use faces::{FacesFinding, FacesQuestion};
pub use fit::{FitFinding, FitQuestion, Optimum, Unit};
pub use list::{ThresholdFunction, ThresholdList};
pub use member::{MemberFinding, MemberQuestion};
pub use modes::{Bracket, LargestCodeQuestion, ModesFinding, ModesQuestion, MostModesQuestion};
pub use sample::SampleRequest;
pub use supports::{SupportFinding, SupportsFinding, SupportsQuestion};
pub use threshold::{ThresholdCount, ThresholdTest, ThresholdTestFinding};
pub use zonoset::{OrthantsQuestion, RegionsQuestion};

use crate::job::{Job, Options};
use crate::{Error, Result, limits};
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
        }
    }

    fn is_bulky(&self) -> bool {
        self.kind().is_bulky()
    }

    /// Answers the question. The status is `proved` only if the checker has accepted the certificate.
    ///
    /// # Errors
    /// If the question is malformed or past a limit. Running out of time is no error.
    pub fn answer(&self, options: &Options) -> Result<Answer> {
        self.validate()?;
        Ok(Answer::new(self.clone(), options.run(|job| self.kind().ask(job))?))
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
