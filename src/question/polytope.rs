//! `polytope`.

use crate::ask::prelude::*;
use crate::cube::{StateSet, state};
use crate::sets::polytope::Polytope;
use crate::show::SHOWN;

question! {
    /// What is the polytope of the distributions that have these states among their modes?
    pub struct PolytopeQuestion -> PolytopeFinding {
        /// The modes, no two of them neighbours: a file with one state a line, '{000, 011}', or parity:N.
        set: StateSet as Argument("SET"),
        /// The modes are to be strong.
        strong: bool as Switch = false,
    }

    /// Asks about the modes `set`.
    pub fn new(set: StateSet, strong: bool);

    name: "polytope",
    topic: Sets,
    example: "parity:3",
    has_certificate: false,
}

/// A polytope in the simplex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct PolytopeFinding {
    /// The polytope's share of the simplex.
    pub volume: Rational,
    /// The polytope's vertices.
    pub vertices: Vec<Table>,
    /// The polytope's facets, as rows a with a·p ≥ 0.
    pub inequalities: Vec<Vec<i8>>,
}

impl PolytopeQuestion {
    fn polytope(&self) -> Polytope<'_> {
        Polytope { n: self.set.bits(), modes: self.set.words(), strong: self.strong }
    }
}

impl Ask for PolytopeQuestion {
    const MORE_KEYS: &[Key] = &[
        Key::new::<usize>(
            "at_least",
            Flag("K"),
            "In place of a set: the volume of all tables with at least K modes. It needs `bits`.",
        )
        .replacing(&["set"])
        .conflicting(&["set", "ine", "ext"]),
        Key::output("ine", "Write the inequalities for lrs or cdd to this file."),
        Key::output("ext", "Write the vertices for lrs or cdd to this file."),
    ];

    fn prepare(keys: &mut Keys) -> Result<()> {
        if keys.has("at_least") {
            keys.name = "mode-volume".into();
        }
        keys.rename("at_least", "modes")
    }

    fn validate(&self) -> Result<()> {
        let n = self.set.bits();
        if let Some((x, y)) = self.set.neighbours() {
            let (x, y) = (state(n, x), state(n, y));
            return Err(Error::Input(format!(
                "{x} and {y} are neighbours, so no distribution has both as modes"
            )));
        }
        limits::check("the number of bits", n, 1, limits::POLYTOPE_BITS)?;
        if self.strong {
            return Ok(());
        }
        // There is a vertex for most sets of neighbours.
        let entries = self.polytope().rim().len() + n;
        let what = "the number of the modes' neighbours plus that of bits";
        limits::check(what, entries, 1, limits::POLYTOPE_SIZE)
    }

    fn search(&self, _: &Job) -> Result<Outcome<PolytopeFinding>> {
        let polytope = self.polytope();
        let uniform = |support: Vec<usize>| {
            let entry = |x| Big::from_unsigneds(support.contains(&x).into(), support.len());
            Table::of((0..1 << polytope.n).map(entry).collect())
        };
        Ok(Outcome::exhaustive(PolytopeFinding {
            volume: Rational(polytope.volume()),
            vertices: polytope.vertices().into_iter().map(uniform).collect(),
            inequalities: polytope.inequalities(),
        }))
    }
}

impl Report<PolytopeFinding> for PolytopeQuestion {
    const EXIT: ExitRule<PolytopeFinding> = by_status;

    fn text(&self, found: &PolytopeFinding, _: Option<&Read>) -> String {
        let support = |vertex: &Table| {
            let states = vertex.weights().iter().positions(|weight| weight.0 != 0);
            format!("\n  {{{}}}", states.map(|x| state(vertex.bits(), x)).join(", "))
        };
        let (count, facets) = (found.vertices.len(), found.inequalities.len());
        let more = if count > SHOWN { "\n  … see --json or --ext" } else { "" };
        let sets = found.vertices.iter().take(SHOWN).map(support).join("");
        format!(
            "{}\n{facets} facets and {count} vertices, which are uniform on these sets:{sets}{more}",
            volume(&found.volume)
        )
    }

    fn file(&self, found: &PolytopeFinding, key: &str, _: Option<&Read>) -> Option<String> {
        Some(if key == "ine" {
            files::write_inequalities(found)
        } else {
            files::write_vertices(found)
        })
    }
}

pub(super) fn volume(share: &Rational) -> String {
    format!("Volume: {share} of the simplex, or about {:.3e}", share.to_f64())
}

/// Polytopes in the formats of lrs and cdd.
pub(crate) mod files {
    use itertools::Itertools;

    use super::PolytopeFinding;

    /// The `.ine` file of a polytope. Its first row is the equation Σ p = 1.
    pub fn write_inequalities(polytope: &PolytopeFinding) -> String {
        let size = polytope.inequalities[0].len();
        let total = format!("-1{}", " 1".repeat(size));
        let facets = polytope.inequalities.iter().map(|row| format!("0 {}", row.iter().join(" ")));
        let rows = [total].into_iter().chain(facets).collect_vec();
        format!("modes\nH-representation\nlinearity 1 1\n{}", matrix(&rows, size + 1))
    }

    /// The `.ext` file of a polytope.
    pub fn write_vertices(polytope: &PolytopeFinding) -> String {
        let rows = polytope
            .vertices
            .iter()
            .map(|vertex| format!("1 {}", vertex.weights().iter().join(" ")));
        format!(
            "modes\nV-representation\n{}",
            matrix(&rows.collect_vec(), polytope.inequalities[0].len() + 1)
        )
    }

    fn matrix(rows: &[String], columns: usize) -> String {
        format!("begin\n{} {columns} rational\n{}\nend\n", rows.len(), rows.join("\n"))
    }
}
