//! `slice max`.

use super::cover::{Evidence, check_searchable};
use crate::ask::prelude::*;
use crate::cover::{MostSliced, Problem, Rule};
use crate::cube::Plane;
use crate::show::{bounded_hyperplanes, rows_of};

question! {
    /// What is the most edges that so many planes slice?
    ///
    /// The search is complete, so it suits small cubes.
    pub struct SliceMax -> SliceMaxFinding {
        /// The cube's dimension.
        dimension: usize as Argument("N"),
        /// The number of planes.
        planes: usize as Flag("K"),
        /// Allow only planes through the centre.
        central: bool as Switch = false,
        /// Allow only planes whose coefficients are integers from −W to W, with any constant.
        #[serde(skip_serializing_if = "Option::is_none")]
        coefficients: Option<usize> as Flag("W") = None,
    }

    /// Asks about so many affine planes.
    pub fn new(dimension: usize, planes: usize);

    name: "slice-max",
    command: "slice max",
    topic: Cube,
    example: "4 --planes 3",
    division: Shards,
    has_certificate: true,
}

/// The planes that slice the most edges.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SliceMaxFinding {
    /// The number of edges that the planes slice.
    pub sliced: usize,
    /// The number of the cube's edges.
    pub edges: usize,
    /// Whether no planes slice more. It is false only if time ran out.
    pub is_maximum: bool,
    /// Whether only planes through the centre were allowed.
    pub central: bool,
    /// The bound on the coefficients of the planes, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coefficients: Option<usize>,
    /// The planes. They may be fewer than asked for, if they slice every edge.
    pub planes: Vec<Plane>,
}

impl SliceMax {
    fn problem(&self) -> Problem {
        let Self { dimension, central, coefficients, .. } = *self;
        Problem { dimension, central, rule: Rule::AtLeast(1), coefficients }
    }
}

impl Ask for SliceMax {
    const MERITS: &[Merit] = &[Merit::Greater("sliced")];

    fn validate(&self) -> Result<()> {
        check_searchable(self.problem(), true)?;
        limits::check("the number of planes", self.planes, 1, limits::LISTED_PLANES)
    }

    fn search(&self, job: &Job) -> Result<Outcome<SliceMaxFinding>> {
        let MostSliced { planes, missed, is_best, refutation } =
            self.problem().most_sliced(self.planes, job);
        job.check_whole()?;
        let Self { central, coefficients, .. } = *self;
        let edges = self.dimension << (self.dimension - 1);
        let finding = SliceMaxFinding {
            sliced: edges - missed,
            edges,
            is_maximum: is_best,
            central,
            coefficients,
            planes,
        };
        if missed > 0 && refutation.is_none() {
            // The planes are shown only after the checker has seen them.
            let rows = finding.planes.iter().map(Plane::row).collect_vec();
            let planes = super::slice_check::certify(self.problem(), finding.sliced, &rows)?;
            let outcome = if is_best { Outcome::exhaustive } else { Outcome::unknown };
            return Ok(outcome(finding).partly_proved_by(planes));
        }
        job.report(|| "checking the certificate".into());
        let mut claim = json!({
            "dimension": self.dimension, "central": self.central, "planes": self.planes,
            "sliced": finding.sliced,
        });
        self.coefficients.inspect(|&most| claim["coefficients"] = most.into());
        let evidence = Evidence { planes: Some(&finding.planes), refutation: refutation.as_ref() };
        let certificate = Certificate::new("most-sliced", &claim, &evidence)?;
        Ok(Outcome::proved(finding, certificate))
    }
}

impl Report<SliceMaxFinding> for SliceMax {
    const EXIT: ExitRule<SliceMaxFinding> = by_status;

    fn text(&self, found: &SliceMaxFinding, _: Option<&Read>) -> String {
        let SliceMaxFinding { sliced, edges, is_maximum, planes, .. } = found;
        let (k, n) = (planes.len(), self.dimension);
        let noun = bounded_hyperplanes(self.central, self.coefficients);
        let (verdict, caveat) = match is_maximum {
            true if sliced == edges => ("Maximum", "which is all of them"),
            true => ("Maximum", "and no such planes slice more"),
            false => ("Unknown", "and time ran out before more were ruled out"),
        };
        format!(
            "{verdict}: {k} {noun} slice {sliced} of the {edges} edges of the {n}-cube, {caveat}."
        ) + &rows_of(planes)
    }
}
