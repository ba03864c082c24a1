//! `slice check`.

use std::collections::BTreeMap;

use super::arrangements::{ARRANGEMENT, check_lengths, choose_arrangement};
use crate::ask::prelude::*;
use crate::cover::{Problem, Rule, Tally};
use crate::cube::{edges, state};
use crate::model::Variable;
use crate::read::Arrangement;
use crate::show::how_often;

/// The edges that break the rule are listed up to this many.
const LISTED: usize = 16;

question! {
    /// How often do these planes slice each edge of the cube?
    pub struct SliceCheck -> SliceCheckFinding {
        /// The planes a·x + b = 0 on {−1,1}ⁿ, as rows a₁ … aₙ b. A command takes them from a file.
        planes: Vec<Vec<Rational>> as Argument("PLANES"),
        /// Which edges count as sliced: at-least:T, exactly:T, or even (and not zero).
        slices: Rule as Flag("RULE") = Rule::AtLeast(1),
        /// Read the rows as a·x = b.
        rhs: bool as Switch = false,
        /// Put the cube at {0,1}ⁿ.
        zero_one: bool as Switch = false,
        /// Give the count of every edge.
        each: bool as Switch = false,
        /// The number of edges that the planes' source says they slice, to show beside the count.
        #[serde(skip_serializing_if = "Option::is_none")]
        stated: Option<usize> as SpecOnly = None,
    }

    /// Asks about `planes`, with every setting at its default.
    pub fn new(planes: Vec<Vec<Rational>>);

    name: "slice-check",
    command: "slice check",
    topic: Cube,
    example: "planes.txt --slices even",
    has_certificate: true,
}

/// The slices of given planes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SliceCheckFinding {
    /// The cube's dimension.
    pub dimension: usize,
    /// The number of edges that meet the rule.
    pub sliced: usize,
    /// The number of the cube's edges.
    pub edges: usize,
    /// The number of sliced edges that the source states, if it states one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stated: Option<usize>,
    /// For each number of slices, the edges that have so many.
    pub times: BTreeMap<usize, usize>,
    /// The number of edges that each plane slices.
    pub by_plane: Vec<usize>,
    /// The first 16 edges that break the rule, each as a state with `*` along its axis.
    pub missed: Vec<String>,
    /// The planes that pass through vertices. They slice no edge that ends at one.
    pub through_vertices: Vec<Contact>,
    /// If asked for, the slices of each edge: those along x₁ first, each axis by their lower ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Vec<u16>>,
}

/// A plane that passes through vertices.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Contact {
    /// The plane's row, counted from 1.
    pub plane: usize,
    /// The first vertex that the plane passes through.
    pub vertex: String,
    /// The number of vertices that it passes through.
    pub vertices: usize,
}

pub(super) fn certify(
    problem: Problem,
    sliced: usize,
    planes: &[Vec<Rational>],
) -> Result<Certificate> {
    let Problem { dimension: n, central, rule, .. } = problem;
    let claim = json!({
        "dimension": n, "slices": rule, "central": central, "planes": planes.len(),
        "sliced": sliced, "edges": n << (n - 1),
    });
    Certificate::new("slicing", &claim, &json!({"planes": planes}))
}

impl SliceCheck {
    fn dimension(&self) -> usize {
        self.planes.first().map_or(0, |plane| plane.len().saturating_sub(1))
    }

    /// A multiple of the row as a·x + b = 0 on {−1,1}ⁿ.
    fn standard(&self, row: &[Rational]) -> Vec<Big> {
        let mut plane = row.iter().map(|entry| entry.0.clone()).collect_vec();
        let (constant, normal) = plane.split_last_mut().expect("a row has entries");
        if self.rhs {
            *constant = -&*constant;
        }
        if self.zero_one {
            *constant = &*constant + &*constant + normal.iter().sum::<Big>();
        }
        plane
    }
}

/// The keys of the question about one arrangement of a file.
fn keys_for(arrangement: Arrangement, mut keys: Keys) -> Result<Keys> {
    let Arrangement { planes, stated, had_rhs, mut read, .. } = arrangement;
    if keys.take_switch("zero_one")? {
        keys.give("zero_one", true);
        for variable in &mut read.variables {
            variable.levels = Variable::plain(0, 2).levels;
        }
    }
    if had_rhs {
        keys.remove("rhs");
    }
    stated.inspect(|&stated| keys.give("stated", stated));
    keys.give("planes", planes);
    keys.read = Some(read);
    Ok(keys)
}

impl Ask for SliceCheck {
    const MORE_KEYS: &[Key] = &[ARRANGEMENT];

    fn prepare(keys: &mut Keys) -> Result<()> {
        refuse_if!(
            keys.has("central") && keys.has("zero_one") && keys.command().is_some(),
            "give --central or --zero-one, not both"
        );
        choose_arrangement(keys, keys_for)
    }

    fn why_uncertified(&self) -> Error {
        Error::Input("no certificate: a plane passes through a vertex".into())
    }

    fn validate(&self) -> Result<()> {
        limits::check("the number of planes", self.planes.len(), 1, limits::SLICING_PLANES)?;
        limits::check("the dimension", self.dimension(), 1, limits::SLICED_DIMENSION)?;
        limits::check("the number of slices", self.slices.times(), 1, limits::SLICING_PLANES)?;
        check_lengths(&self.planes)
    }

    fn search(&self, job: &Job) -> Result<Outcome<SliceCheckFinding>> {
        let (n, rule) = (self.dimension(), self.slices);
        let planes = self.planes.iter().map(|row| self.standard(row)).collect_vec();
        let Tally { counts, by_plane, contacts } = Tally::new(n, &planes, job)?;
        let mut times = vec![0; planes.len() + 1];
        counts.iter().for_each(|&count| times[usize::from(count)] += 1);
        let times: BTreeMap<usize, usize> = (0..).zip(times).filter(|pair| pair.1 > 0).collect();
        let sliced =
            times.iter().filter(|pair| rule.distance(*pair.0) == 0).map(|pair| pair.1).sum();
        let name = |((u, v), _)| {
            let ends = state(n, u).into_bytes().into_iter().zip(state(n, v).into_bytes());
            ends.map(|(a, b)| if a == b { char::from(a) } else { '*' }).collect()
        };
        let broken = edges(n).zip(&counts).filter(|pair| rule.distance(usize::from(*pair.1)) > 0);
        let contact = |&(row, vertex, vertices)| Contact {
            plane: row + 1,
            vertex: state(n, vertex),
            vertices,
        };
        let finding = SliceCheckFinding {
            dimension: n,
            sliced,
            edges: counts.len(),
            stated: self.stated,
            times,
            by_plane,
            missed: broken.take(LISTED.min(counts.len() - sliced)).map(name).collect(),
            through_vertices: contacts.iter().map(contact).collect(),
            counts: self.each.then_some(counts),
        };
        if !contacts.is_empty() {
            return Ok(Outcome::exhaustive(finding));
        }
        let problem = Problem::new(n, planes.iter().all(|plane| plane[n] == 0), rule);
        let rows = planes.into_iter().map(|plane| plane.into_iter().map(Rational).collect());
        Ok(Outcome::proved(finding, certify(problem, sliced, &rows.collect_vec())?))
    }
}

impl Report<SliceCheckFinding> for SliceCheck {
    const EXIT: ExitRule<SliceCheckFinding> = by_status;

    fn text(&self, found: &SliceCheckFinding, _: Option<&Read>) -> String {
        let SliceCheckFinding { dimension: n, sliced, edges, by_plane, missed, .. } = found;
        let k = by_plane.len();
        let how = how_often(self.slices);
        let mut lines = vec![format!(
            "{k} hyperplanes slice {sliced} of the {edges} edges of the {n}-cube {how}."
        )];
        let wrong = found.stated.filter(|stated| stated != sliced);
        lines.extend(wrong.map(|stated| format!("The file's heading says {stated}.")));
        lines.extend(found.through_vertices.iter().map(|contact| {
        let (plane, vertex, others) = (contact.plane, &contact.vertex, contact.vertices - 1);
        format!("Plane {plane} passes through the vertex {vertex} and {others} more, and slices no edge that ends there.")
    }));
        lines.push(" slices    edges".into());
        lines.extend(found.times.iter().map(|(times, edges)| format!("{times:>7} {edges:>8}")));
        if !missed.is_empty() {
            let more = if missed.len() < edges - sliced { " …" } else { "" };
            lines.push(format!("Missed: {}{more}", missed.join(" ")));
        }
        for (axis, counts) in
            (1..).zip(found.counts.iter().flat_map(|counts| counts.chunks(edges / n)))
        {
            lines.push(format!("Along x{axis}: {}", counts.iter().join(" ")));
        }
        lines.join("\n")
    }
}
