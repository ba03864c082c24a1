//! The kinds `cover` and `slicing`: planes do, or do not, slice every edge of the cube.

use super::part::Part;
use super::syntax::list;
use super::{Fact, Theorem, unsupported};
use crate::cover::Rule;
use crate::error::{Error, Result, refuse_if};
use crate::exact::integers;
use crate::limits;

struct Problem {
    dimension: usize,
    central: bool,
    rule: Rule,
}

pub fn of_cover(claim: Part, evidence: Part) -> Result<Theorem> {
    if claim.find("coefficients").is_some() {
        return Err(unsupported("a cover with bounded coefficients"));
    }
    let (problem, size) = Problem::read(claim)?;
    if !claim.says_yes()? {
        return Ok(problem.refuted(size, evidence.get("refutation")?)?.into());
    }
    let mut facts = vec![problem.covered(size, evidence.get("planes")?)?];
    if claim.claims_minimum()? {
        facts.push(problem.refuted(size.saturating_sub(1), evidence.get("refutation")?)?);
    }
    Ok(Theorem { facts, left_out: None })
}

pub fn of_slicing(claim: Part, evidence: Part) -> Result<Theorem> {
    let (problem, size) = Problem::read(claim)?;
    let edges = problem.dimension << (problem.dimension - 1);
    claim.get("edges")?.count(edges, edges)?;
    if claim.get("sliced")?.parse::<usize>()? != edges {
        return Err(unsupported("planes that are no cover"));
    }
    Ok(problem.covered(size, evidence.get("planes")?)?.into())
}

impl Problem {
    /// The problem of a claim, and its number of planes.
    fn read(claim: Part) -> Result<(Self, usize)> {
        let dimension = claim.get("dimension")?.count(1, limits::FORMAL_BITS)?;
        let rule: Rule = claim.get("slices")?.parse()?;
        limits::check("for Coq, the number of slices", rule.times(), 1, limits::FORMAL_SIZE)?;
        let size = claim.get("planes")?.count(0, limits::FORMAL_SIZE)?;
        Ok((Self { dimension, central: claim.get("central")?.parse()?, rule }, size))
    }

    /// That `size` planes suffice, and the same as the first arguments of a checker.
    fn coverable(&self, size: usize) -> (String, String) {
        let Self { dimension, central, rule } = self;
        let (meaning, constructor) = match rule {
            Rule::AtLeast(times) => {
                (format!("(at_least {times})"), format!("(Covers.AtLeast {times})"))
            }
            Rule::Exactly(times) => {
                (format!("(exactly {times})"), format!("(Covers.Exactly {times})"))
            }
            _ => ("evenly".into(), "Covers.Evenly".into()),
        };
        let sort = if *central { "central" } else { "any_plane" };
        let statement = format!("coverable {dimension} {sort} {meaning} {size}");
        (statement, format!("{dimension} {central} {constructor} {size}"))
    }

    fn covered(&self, size: usize, planes: Part) -> Result<Fact> {
        let (statement, arguments) = self.coverable(size);
        let planes = planes.each(|plane| Ok(list(integers(&plane.rationals()?).0)))?;
        Ok(Fact { statement, proof: format!("Cover.planes_sound {arguments} {}%Z", list(planes)) })
    }

    fn refuted(&self, size: usize, refutation: Part) -> Result<Fact> {
        let (statement, arguments) = self.coverable(size);
        let face: usize = refutation.get("dimension")?.parse()?;
        // The central planes of a cube make as many cuts as the affine planes of a facet.
        let most = limits::FORMAL_REFUTED + usize::from(self.central && face == self.dimension);
        limits::check("for Coq, the dimension of a refutation", face, 1, most)?;
        let classes = list(refutation.get("classes")?.each(class)?);
        let nodes = refutation.get("nodes")?.items()?;
        limits::check("for Coq, the number of nodes", nodes.len(), 1, limits::FORMAL_NODES)?;
        let tree = tree(&mut nodes.into_iter(), size)?;
        let proof =
            format!("Cover.refutation_sound {arguments} {face}\n    {classes}%Z\n    ({tree})%Z");
        Ok(Fact { statement: format!("~ {statement}"), proof })
    }
}

/// A plane, and the sum refutations of the flips of its function.
fn class(class: Part) -> Result<String> {
    let mut refutations = Vec::new();
    for (_, refutation) in class.get("flips")?.entries()? {
        let mut points = Vec::new();
        for (side, sign) in [("true_points", 1), ("false_points", -1)] {
            for (state, times) in refutation.get(side)?.entries()? {
                let vertex = u32::from_str_radix(state, 2)
                    .map_err(|_| Error::Input(format!("`{side}` has a key that is no state")))?;
                points.push(format!("({vertex}, {})", sign * i128::from(times.integer()?)));
            }
        }
        refutations.push(list(points));
    }
    Ok(format!("({}, {})", list(class.get("plane")?.each(Part::integer)?), list(refutations)))
}

/// The subtree that the next nodes list in pre-order, which may choose `left` more cuts.
fn tree(nodes: &mut std::vec::IntoIter<Part>, left: usize) -> Result<String> {
    let node = nodes.next().ok_or_else(|| Error::Input("the search tree lacks a node".into()))?;
    let numbers = |key| node.find(key).map_or(Ok(Vec::new()), |list| list.each(Part::integer));
    let (weights, cuts) = (numbers("weights")?, numbers("branches")?);
    if weights.is_empty() && cuts.is_empty() {
        return Ok("Search.Leaf".into());
    }
    refuse_if!(
        left == 0 && !cuts.is_empty(),
        "the search tree is deeper than the number of planes"
    );
    let branch = |cut| Ok(format!("({cut}, {})", tree(nodes, left - 1)?));
    let branches = cuts.into_iter().map(branch).collect::<Result<Vec<_>>>()?;
    Ok(format!("Search.Node {} {}", list(weights), list(branches)))
}
