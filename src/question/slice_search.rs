//! `slice search`.

use super::slice_check::certify;
use crate::ask::prelude::*;
use crate::cover::{LocalSearch, Problem, Rule, axis_planes, folded_edges};
use crate::cube::Plane;
use crate::show::{how_often, hyperplanes, rows_of};

/// The effort of a search with a target, which usually ends it sooner.
const TARGETED: f64 = 30.0;

question! {
    /// How many edges can so many planes slice?
    ///
    /// The search is local, so the answer is a lower bound.
    pub struct SliceSearch -> SliceSearchFinding {
        /// The cube's dimension.
        dimension: usize as Argument("N"),
        /// The number of planes.
        planes: usize as Flag("K"),
        /// Which edges count as sliced: at-least:T, exactly:T, or even (and not zero).
        slices: Rule as Flag("RULE") = Rule::AtLeast(1),
        /// Allow only planes through the centre.
        central: bool as Switch = false,
        /// Stop at so many edges, rather than at all of them.
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<usize> as Flag("EDGES") = None,
        /// The sizes of blocks of coordinates that share their coefficients, such as 6 or 3,2. The other
        /// coordinates are single. By default each walk draws its own blocks.
        #[serde(skip_serializing_if = "Option::is_none")]
        ties: Option<Vec<usize>> as Flag("SIZES") = None,
        /// The length of the search, in units of a few seconds. The default is 1, or 30 with a target. A
        /// command with a time limit uses all of that.
        #[serde(skip_serializing_if = "Option::is_none")]
        effort: Option<Effort> as Flag("X") = None,
        /// Walk on from the best planes, in place of starting afresh. This suits records for 11 dimensions
        /// or more. It may free one coordinate of the first block.
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        deep: bool as Switch = false,
    }

    /// Asks about so many affine planes, with every setting at its default.
    pub fn new(dimension: usize, planes: usize);

    name: "slice-search",
    command: "slice search",
    topic: Cube,
    example: "7 --planes 5 --target 440",
    division: Shards,
    has_certificate: true,
}

/// The best arrangement found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SliceSearchFinding {
    /// The number of edges that meet the rule.
    pub sliced: usize,
    /// The number of the cube's edges.
    pub edges: usize,
    /// Whether `sliced` reaches the target, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reached: Option<bool>,
    /// The planes. They are fewer than asked for only if they slice every edge.
    pub planes: Vec<Plane>,
    /// The sizes of the blocks of coordinates that were tied.
    pub ties: Vec<usize>,
}

impl SliceSearch {
    fn edges(&self) -> usize {
        self.dimension << (self.dimension - 1)
    }

    fn blocks(&self) -> Result<Option<Vec<usize>>> {
        let Some(ties) = &self.ties else { return Ok(None) };
        let rest = ties.iter().try_fold(self.dimension, |rest, &size| rest.checked_sub(size));
        let Some(singles) = rest.filter(|_| !ties.contains(&0)) else {
            let n = self.dimension;
            return Err(Error::Input(format!("ties are positive, and add up to at most {n}")));
        };
        let blocks = [ties.clone(), vec![1; singles]].concat();
        refuse_if!(
            self.central && blocks.iter().all(|size| size % 2 == 0),
            "if every block is even, every central plane passes through a vertex"
        );
        let what = "with these ties, the number of different edges";
        limits::check(what, folded_edges(&blocks), 1, limits::FOLDED_EDGES).map(|()| Some(blocks))
    }
}

impl Ask for SliceSearch {
    const MERITS: &[Merit] = &[Merit::Greater("sliced")];

    fn prepare(keys: &mut Keys) -> Result<()> {
        if !keys.has("effort") && keys.command().is_some_and(|command| command.has_time_limit) {
            keys.give("effort", Effort::try_from(limits::EFFORT)?);
        }
        Ok(())
    }

    fn validate(&self) -> Result<()> {
        limits::check("the dimension", self.dimension, 1, limits::WALKED_DIMENSION)?;
        limits::check("the number of planes", self.planes, 1, limits::WALKED_PLANES)?;
        limits::check("the number of slices", self.slices.times(), 1, limits::COVER_TIMES)?;
        if let Some(target) = self.target.filter(|&target| target > self.edges()) {
            let (n, edges) = (self.dimension, self.edges());
            return Err(Error::Input(format!(
                "the target is {target}, but the {n}-cube has {edges} edges"
            )));
        }
        self.blocks().map(drop)
    }

    fn search(&self, job: &Job) -> Result<Outcome<SliceSearchFinding>> {
        let (dimension, edges) = (self.dimension, self.edges());
        let ties = self.blocks()?;
        let problem = Problem::new(dimension, self.central, self.slices);
        let usual = if self.target.is_some() { TARGETED.try_into()? } else { Effort::default() };
        let search = LocalSearch {
            problem,
            size: self.planes,
            ties: ties.as_deref(),
            enough: (edges - self.target.unwrap_or(edges)) as u32,
            walks: self.effort.unwrap_or(usual).walks(),
        };
        let (sliced, planes, ties) = match axis_planes(problem) {
            planes if planes.len() <= self.planes && ties.is_none() => {
                (edges, planes, vec![1; dimension])
            }
            _ => match if self.deep { search.run_contests(job) } else { search.run(job) } {
                Some(found) => (edges - found.missed as usize, found.planes, found.blocks),
                None => return Err(Error::OutOfTime),
            },
        };
        let certificate = certify(problem, sliced, &planes.iter().map(Plane::row).collect_vec())?;
        let reached = self.target.map(|target| sliced >= target);
        let finding = SliceSearchFinding { sliced, edges, reached, planes, ties };
        Ok(Outcome::proved(finding, certificate))
    }
}

impl Report<SliceSearchFinding> for SliceSearch {
    const EXIT: ExitRule<SliceSearchFinding> = by_status;

    fn text(&self, found: &SliceSearchFinding, _: Option<&Read>) -> String {
        let SliceSearchFinding { sliced, edges, planes, .. } = found;
        let caveat = match self.target {
            Some(target) if *sliced < target => format!(" The target of {target} was not reached."),
            _ if sliced < edges => " More may be possible.".into(),
            _ => String::new(),
        };
        let (k, n) = (planes.len(), self.dimension);
        let noun = hyperplanes(self.central);
        let how = how_often(self.slices);
        format!("{k} {noun} slice {sliced} of the {edges} edges of the {n}-cube {how}.{caveat}")
            + &rows_of(planes)
    }
}
