//! `cover`.

use crate::ask::prelude::*;
use crate::cover::{Bounds, Problem, Refutation, Rule};
use crate::cube::Plane;
use crate::show::{how_often, hyperplanes, rows_of};

question! {
    /// How few planes slice every edge of the cube as a rule demands, or do so many suffice?
    ///
    /// Planes miss every vertex, and may repeat.
    pub struct CoverQuestion -> CoverFinding {
        /// The cube's dimension.
        dimension: usize as Argument("N"),
        /// How often each edge is sliced: at-least:T, exactly:T, or even (and not zero).
        slices: Rule as Flag("RULE"),
        /// Allow only planes through the centre.
        central: bool as Switch = false,
        /// Decide whether this many planes or fewer suffice, rather than find the least number.
        #[serde(skip_serializing_if = "Option::is_none")]
        planes: Option<usize> as Flag("K") = None,
        /// The length of the local search at each size, in units of a few seconds. The default is 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        effort: Option<Effort> as Flag("X") = None,
    }

    /// Asks for the least number of affine planes. Set the fields to change that.
    pub fn new(dimension: usize, slices: Rule);

    name: "cover",
    topic: Cube,
    example: "5 --slices even --central --planes 6 --cert cover.json",
    division: Shards,
    has_certificate: true,
}

/// What is known of a cover.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CoverFinding {
    /// The decision, if one was asked for; `unknown` for any question left open.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Decision>,
    /// The least number of planes, if it was asked for and found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<usize>,
    /// No cover has fewer planes. Missing from a yes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower: Option<usize>,
    /// The size of the cover in `planes`. Missing from a no.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper: Option<usize>,
    /// The smallest cover found. Missing from a no.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub planes: Option<Vec<Plane>>,
}

#[derive(Serialize)]
struct Evidence<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    planes: Option<&'a [Plane]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<&'a Refutation>,
}

impl CoverQuestion {
    /// The evidence fixes the claim: planes are a yes, a refutation a no, and both a minimum.
    fn certify(
        &self,
        size: usize,
        planes: Option<&[Plane]>,
        refutation: Option<&Refutation>,
    ) -> Result<Certificate> {
        let mut claim = json!({
            "dimension": self.dimension, "slices": self.slices, "central": self.central,
            "planes": size, "answer": Decision::from(planes.is_some()),
        });
        if planes.is_some() && refutation.is_some() {
            claim["minimum"] = true.into();
        }
        Certificate::new("cover", &claim, &Evidence { planes, refutation })
    }
}

impl Ask for CoverQuestion {
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        limits::check("the dimension", self.dimension, 1, limits::COVER_DIMENSION)?;
        limits::check("the number of slices", self.slices.times(), 1, limits::COVER_TIMES)?;
        limits::check("the number of planes", self.planes.unwrap_or(0), 0, limits::COVER_PLANES)
    }

    fn search(&self, job: &Job) -> Result<Outcome<CoverFinding>> {
        let problem =
            Problem { dimension: self.dimension, central: self.central, rule: self.slices };
        let Bounds { lower, refutation, planes } =
            problem.solve(self.planes, self.effort.unwrap_or_default().walks(), job);
        // A shard's refutation lacks the branches of the others, so the checker would reject it.
        job.check_whole()?;
        let upper = planes.len();
        job.report(|| "checking the certificate".into());
        let bounds = CoverFinding {
            answer: Some(Decision::Unknown),
            minimum: None,
            lower: Some(lower.max(1)),
            upper: Some(upper),
            planes: Some(planes.clone()),
        };

        // Whatever the status, planes are shown only after the checker has seen them.
        let (finding, size, witness) = match self.planes {
            Some(size) if upper <= size => {
                let finding = CoverFinding { answer: Some(Decision::Yes), lower: None, ..bounds };
                return Ok(Outcome::proved(finding, self.certify(size, Some(&planes), None)?));
            }
            Some(size) if lower > size => (
                CoverFinding { answer: Some(Decision::No), upper: None, planes: None, ..bounds },
                size,
                None,
            ),
            None if lower == upper => (
                CoverFinding { answer: None, minimum: Some(upper), ..bounds },
                upper,
                Some(&planes[..]),
            ),
            _ => {
                self.certify(upper, Some(&planes), None)?;
                return Ok(Outcome::unknown(bounds));
            }
        };
        Ok(match refutation {
            Some(refutation) => {
                Outcome::proved(finding, self.certify(size, witness, Some(&refutation))?)
            }
            None => {
                self.certify(upper, Some(&planes), None)?;
                Outcome::exhaustive(finding)
            }
        })
    }
}

impl Report<CoverFinding> for CoverQuestion {
    const EXIT: ExitRule<CoverFinding> = by_status;

    fn text(&self, found: &CoverFinding, _: Option<&Read>) -> String {
        let planes = hyperplanes(self.central);
        let slice =
            format!("slice every edge of the {}-cube {}", self.dimension, how_often(self.slices));
        let (lower, upper) = (found.lower.unwrap_or(1), found.upper.unwrap_or(0));
        let headline = match (found.answer, self.planes) {
            (Some(Decision::Yes), _) => format!("Yes: {upper} {planes} {slice}."),
            (Some(Decision::No), Some(most)) => format!("No: no {most} or fewer {planes} {slice}."),
            (None, _) => format!("Minimum: {upper} {planes} {slice}, and no fewer do."),
            _ => format!(
                "Unknown: the least number of {planes} that {slice} is from {lower} to {upper}."
            ),
        };
        headline + &found.planes.as_ref().map(|planes| rows_of(planes)).unwrap_or_default()
    }
}
