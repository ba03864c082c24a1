//! The questions, a file each, and the one table that lists them.
//!
//! The crate's root exports all that is `pub` in these files.

mod account;
mod arrangements;
mod bounds;
mod chambers;
mod code;
mod construct;
mod contains;
mod convert;
mod cover;
mod crosscheck;
mod cuts;
mod dimension;
mod distribution;
mod estimate;
mod export;
mod faces;
mod farthest;
mod fit;
mod holds;
mod independence;
mod infer;
mod jacobian;
mod largest_code;
mod least_divergence;
mod list;
mod member;
mod mode_volume;
mod modes;
mod most_modes;
mod orthants;
mod partition;
mod polytope;
mod project;
mod rank;
mod regions;
mod sample;
mod slice_check;
mod slice_max;
mod slice_search;
mod supports;
mod table;
mod tensor_modes;
#[cfg(test)]
mod tests;
mod threshold_count;
mod threshold_test;
mod transform;
mod tropical_dimensions;
mod universal;

pub use self::{
    bounds::*, chambers::*, code::*, construct::*, contains::*, convert::*, cover::*,
    crosscheck::*, cuts::*, dimension::*, distribution::*, estimate::*, export::*, faces::*,
    farthest::*, fit::*, holds::*, independence::*, infer::*, jacobian::*, largest_code::*,
    least_divergence::*, list::*, member::*, mode_volume::*, modes::*, most_modes::*, orthants::*,
    partition::*, polytope::*, project::*, rank::*, regions::*, sample::*, slice_check::*,
    slice_max::*, slice_search::*, supports::*, tensor_modes::*, threshold_count::*,
    threshold_test::*, transform::*, tropical_dimensions::*, universal::*,
};
pub(crate) use polytope::files as polytope_files;

use crate::model::{Distribution, Inference, Parameters};
use crate::sets::code::{Regions, Zonoset};
use crate::threshold::{Cuts, ThresholdCounts};

// Each row has a variant of `Question`, and the variants of `Finding` that can answer it. A finding has its
// type in the first row that names it.
table::questions! {
    ThresholdTest(ThresholdTest) -> ThresholdTest(ThresholdTestFinding);
    ThresholdCount(ThresholdCount) -> ThresholdCount(ThresholdCounts);
    Cuts(CutsQuestion) -> Cuts(Cuts);
    Chambers(ChambersQuestion) -> Chambers(ChambersFinding);
    Cover(CoverQuestion) -> Cover(CoverFinding);
    SliceCheck(SliceCheck) -> SliceCheck(SliceCheckFinding);
    SliceSearch(SliceSearch) -> SliceSearch(SliceSearchFinding);
    SliceMax(SliceMax) -> SliceMax(SliceMaxFinding);
    Member(MemberQuestion) -> Member(MemberFinding) | Membership(MembershipFinding);
    Rank(RankQuestion) -> Rank(RankFinding);
    Contains(ContainsQuestion) -> Contains(ContainsFinding);
    Holds(HoldsQuestion) -> Holds(HoldsFinding);
    Export(ExportQuestion) -> Export(ExportFinding);
    Universal(UniversalQuestion) -> Universal(UniversalFinding);
    Independence(IndependenceQuestion) -> Independence(IndependenceFinding);
    Dimension(DimensionQuestion) -> Dimension(DimensionFinding);
    TropicalDimensions(TropicalDimensionsQuestion) -> Dimension;
    Jacobian(JacobianQuestion) -> Dimension;
    Construct(ConstructQuestion) -> Construct(ConstructFinding);
    Transform(TransformQuestion) -> Transform(Transformed);
    Project(ProjectQuestion) -> Project(ProjectFinding);
    Farthest(FarthestQuestion) -> Farthest(FarthestFinding);
    Estimate(EstimateQuestion) -> Estimate(EstimateFinding);
    Bounds(BoundsQuestion) -> Bounds(BoundsFinding);
    Orthants(OrthantsQuestion) -> Orthants(Zonoset);
    Regions(RegionsQuestion) -> Regions(Regions);
    Code(CodeQuestion) -> Code(CodeFinding);
    Modes(ModesQuestion) -> Modes(ModesFinding);
    TensorModes(TensorModesQuestion) -> Modes;
    MostModes(MostModesQuestion) -> Bracket(Bracket);
    LargestCode(LargestCodeQuestion) -> Bracket;
    Polytope(PolytopeQuestion) -> Polytope(PolytopeFinding);
    ModeVolume(ModeVolumeQuestion) -> ModeVolume(ModeVolumeFinding);
    Supports(SupportsQuestion) -> Support(SupportFinding) | Supports(SupportsFinding);
    Faces(FacesQuestion) -> Support | Faces(FacesFinding);
    Distribution(DistributionQuestion) -> Distribution(Distribution);
    Partition(PartitionQuestion) -> Partition { log_partition: f64, "The natural logarithm of the partition function Z." };
    Convert(ConvertQuestion) -> Convert { parameters: Parameters, "The parameters in the new view." };
    Infer(InferQuestion) -> Infer(Inference);
    Fit(FitQuestion) -> Fit(FitFinding);
    Crosscheck(CrosscheckQuestion) -> Crosscheck(CrosscheckFinding);
}

impl From<Member> for Finding {
    fn from(found: Member) -> Self {
        match found {
            Member::BySigns(found) => found.into(),
            Member::ByEvidence(found) => found.into(),
        }
    }
}

impl<All: Into<Finding>> From<Supports<All>> for Finding {
    fn from(found: Supports<All>) -> Self {
        match found {
            Supports::OfSet(found) => found.into(),
            Supports::OfAll(found) => found.into(),
        }
    }
}
