//! `cover`.

mod listing;

use crate::ask::prelude::*;
use crate::cover::{Bounds, CoverClass, Problem, Refutation, Rule};
use crate::cube::Plane;
use crate::show::{bounded_hyperplanes, how_often, rows_of};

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
        /// Allow only planes whose coefficients are integers from −W to W, with any constant.
        #[serde(skip_serializing_if = "Option::is_none")]
        coefficients: Option<usize> as Flag("W") = None,
        /// List every cover of the least size or, with a number of planes, of exactly that size.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        all: bool as Switch = false,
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
    /// Whether only planes through the centre were allowed. Missing if all were.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub central: bool,
    /// The bound on the coefficients of the planes, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coefficients: Option<usize>,
    /// If all were asked for, one cover of each class under the cube's symmetries.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub covers: Option<Vec<CoverClass>>,
}

#[derive(Serialize)]
pub(super) struct Evidence<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) planes: Option<&'a [Plane]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) refutation: Option<&'a Refutation>,
}

/// Refuses a bound on the coefficients past the limit, and a cube whose cuts cannot be listed if the
/// question `needs_all_cuts`.
pub(super) fn check_searchable(problem: Problem, needs_all_cuts: bool) -> Result<()> {
    let bound = problem.coefficients.unwrap_or(1);
    limits::check("the bound on the coefficients", bound, 1, limits::COEFFICIENT)?;
    if !needs_all_cuts {
        return limits::check("the dimension", problem.dimension, 1, limits::COVER_DIMENSION);
    }
    let most = limits::SEVEN_CUBE_COEFFICIENT;
    let what = format!("the dimension (or 7, with --coefficients up to {most})");
    limits::check(&what, problem.dimension, 1, problem.largest_searched())
}

impl CoverQuestion {
    fn problem(&self) -> Problem {
        let Self { dimension, central, slices: rule, coefficients, .. } = *self;
        Problem { dimension, central, rule, coefficients }
    }

    fn claim(&self, size: usize, is_minimum: bool) -> serde_json::Value {
        let mut claim = json!({
            "dimension": self.dimension, "slices": self.slices, "central": self.central, "planes": size,
        });
        self.coefficients.inspect(|&most| claim["coefficients"] = most.into());
        if is_minimum {
            claim["minimum"] = true.into();
        }
        claim
    }

    /// The evidence fixes the claim: planes are a yes, a refutation a no, and both a minimum.
    fn certify(
        &self,
        size: usize,
        planes: Option<&[Plane]>,
        refutation: Option<&Refutation>,
    ) -> Result<Certificate> {
        let mut claim = self.claim(size, planes.is_some() && refutation.is_some());
        claim["answer"] = json!(Decision::from(planes.is_some()));
        Certificate::new("cover", &claim, &Evidence { planes, refutation })
    }
}

impl Ask for CoverQuestion {
    const MERITS: &[Merit] = NARROWER;

    fn validate(&self) -> Result<()> {
        check_searchable(self.problem(), self.all)?;
        limits::check("the number of slices", self.slices.times(), 1, limits::COVER_TIMES)?;
        let most = if self.all { limits::LISTED_PLANES } else { limits::COVER_PLANES };
        limits::check("the number of planes", self.planes.unwrap_or(0), 0, most)
    }

    fn search(&self, job: &Job) -> Result<Outcome<CoverFinding>> {
        if let Some(size) = self.planes.filter(|_| self.all) {
            return self.list(size, job);
        }
        // The size to list depends on the whole search for the minimum, so each shard does all of that.
        let solving = if self.all { job.undivided() } else { *job };
        let Bounds { lower, refutation, planes } =
            self.problem().solve(self.planes, self.effort.unwrap_or_default().walks(), &solving);
        if self.all && lower == planes.len() {
            match self.list(lower, job) {
                Err(Error::OutOfTime) => {}
                listed => return listed,
            }
        }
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
            central: self.central,
            coefficients: self.coefficients,
            covers: None,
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
            None if lower == upper && !self.all => (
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
        let planes = bounded_hyperplanes(self.central, self.coefficients);
        let slice =
            format!("slice every edge of the {}-cube {}", self.dimension, how_often(self.slices));
        let (lower, upper) = (found.lower.unwrap_or(1), found.upper.unwrap_or(0));
        if let Some(classes) = &found.covers {
            return self.list_text(classes, &planes, &slice);
        }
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
