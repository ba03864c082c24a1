//! Small covers, from local search and from products of covers of smaller cubes.

use super::catalogue::Catalogue;
use super::{Problem, local};
use crate::cube::Plane;
use crate::job::{Job, Timed};

/// The largest cubes whose affine and central cuts are few enough to scan at each move.
const AFFINE_SCAN: usize = 5;
const CENTRAL_SCAN: usize = 6;

/// The planes xᵢ = 0, each as often as the rule demands.
pub(super) fn axis_planes(problem: Problem) -> Vec<Plane> {
    let n = problem.dimension;
    let plane = |axis| Plane::new((0..n).map(|i| i64::from(i == axis)), 0);
    (0..n).flat_map(|axis| vec![plane(axis); problem.rule.times()]).collect()
}

/// Shrinks the cover `best` towards `goal` planes. Returns the size reached in each dimension.
pub(super) fn improve(
    problem: Problem,
    best: &mut Vec<Plane>,
    goal: usize,
    job: &Job,
) -> Timed<Vec<usize>> {
    // Covers of two cubes, side by side, cover their product with the same counts.
    let mut covers = vec![Vec::new()];
    let best_product = |covers: &[Vec<Plane>]| {
        let dimension = covers.len();
        let split = (1..dimension).min_by_key(|&a| covers[a].len() + covers[dimension - a].len());
        let joined = split.map(|a| product(&covers[a], &covers[dimension - a]));
        joined.unwrap_or_else(|| axis_planes(Problem { dimension, ..problem }))
    };
    for dimension in 1..problem.dimension {
        let mut cover = best_product(&covers);
        descend(Problem { dimension, ..problem }, &mut cover, 0, job)?;
        covers.push(cover);
    }
    *best = best_product(&covers);
    descend(problem, best, goal, job)?;
    Ok(covers.iter().chain([&*best]).map(Vec::len).collect())
}

fn product(first: &[Plane], second: &[Plane]) -> Vec<Plane> {
    let zeros = |cover: &[Plane]| vec![0; cover[0].normal().len()];
    let left = first.iter().map(|p| Plane::new([p.normal(), &zeros(second)].concat(), p.offset()));
    let right = second.iter().map(|p| Plane::new([&zeros(first), p.normal()].concat(), p.offset()));
    left.chain(right).collect()
}

/// Asks local search for ever smaller covers, first among the central cuts, which are far fewer.
fn descend(problem: Problem, best: &mut Vec<Plane>, goal: usize, job: &Job) -> Timed<()> {
    let Problem { dimension, rule, .. } = problem;
    for (central, largest) in [(true, CENTRAL_SCAN), (false, AFFINE_SCAN)] {
        if best.len() <= goal || dimension > largest || (problem.central && !central) {
            continue;
        }
        let catalogue = Catalogue::new(dimension, central, job)?;
        let pools = local::pools(&catalogue);
        // Under the rules `exactly` and `even`, a size can fail although the next one works.
        for size in (1..best.len()).rev() {
            if best.len() <= goal || size + 2 < best.len() {
                break;
            }
            let fits = size * catalogue.most_sliced() >= rule.times() * catalogue.edge_count();
            if fits && (!central || rule.allows_central(dimension, size)) {
                job.report(|| format!("seeking {size} planes for the {dimension}-cube"));
                if let Some(cuts) = local::find(&catalogue, &pools, rule, size, job)? {
                    *best = catalogue.planes(&cuts);
                }
            }
        }
    }
    Ok(())
}
