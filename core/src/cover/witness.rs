//! Small covers, from local search and from products of covers of smaller cubes.

use malachite::base::num::arithmetic::traits::BinomialCoefficient;

use super::{LocalSearch, Problem, Rule};
use crate::cube::Plane;
use crate::job::{Job, Timed};
use crate::limits::WALKED_PLANES;

/// The planes xᵢ = 0, each as often as the rule demands.
pub fn axis_planes(problem: Problem) -> Vec<Plane> {
    let n = problem.dimension;
    let plane = |axis| Plane::new((0..n).map(|i| i64::from(i == axis)), 0);
    (0..n).flat_map(|axis| vec![plane(axis); problem.rule.times()]).collect()
}

/// Shrinks the cover `best`, and covers of the smaller cubes, towards the `goal` of each dimension.
/// Returns the size reached in each dimension.
pub(super) fn improve(
    problem: Problem,
    best: &mut Vec<Plane>,
    goal: impl Fn(usize) -> usize,
    walks: usize,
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
        descend(Problem { dimension, ..problem }, &mut cover, goal(dimension), walks, job)?;
        covers.push(cover);
    }
    *best = std::cmp::min_by_key(std::mem::take(best), best_product(&covers), Vec::len);
    descend(problem, best, goal(problem.dimension), walks, job)?;
    Ok(covers.iter().chain([&*best]).map(Vec::len).collect())
}

/// The cover of the product of two cubes that has the planes of a cover of each.
fn product(first: &[Plane], second: &[Plane]) -> Vec<Plane> {
    let zeros = |cover: &[Plane]| vec![0; cover[0].normal().len()];
    let left = first.iter().map(|p| Plane::new([p.normal(), &zeros(second)].concat(), p.offset()));
    let right = second.iter().map(|p| Plane::new([&zeros(first), p.normal()].concat(), p.offset()));
    left.chain(right).collect()
}

/// Asks local search for ever smaller covers.
fn descend(
    problem: Problem,
    best: &mut Vec<Plane>,
    goal: usize,
    walks: usize,
    job: &Job,
) -> Timed<()> {
    let Problem { dimension: n, central, rule, .. } = problem;
    // O'Neil (1971): no plane slices more edges than join the two middle layers.
    let most_sliced = n.div_ceil(2) * usize::binomial_coefficient(n, n / 2);
    let least = ((rule.times() * n) << (n - 1)).div_ceil(most_sliced);
    // Small cubes have few cuts, and the complete search finds what is missed there.
    let walks = walks >> (2 * 5_usize.saturating_sub(n));
    // Under the rules `exactly` and `even`, a size can fail although the next one works.
    let leap = if matches!(rule, Rule::AtLeast(_)) { 1 } else { 2 };
    for size in (least..best.len().min(WALKED_PLANES + 1)).rev() {
        if best.len() <= goal || size + leap < best.len().min(WALKED_PLANES + 1) {
            break;
        }
        if !central || rule.allows_central(n, size) {
            let found = LocalSearch { problem, size, ties: None, enough: 0, walks }.run(job);
            if let Some(found) = found.filter(|found| found.missed == 0) {
                *best = found.planes;
            }
            job.check_time()?;
        }
    }
    Ok(())
}
