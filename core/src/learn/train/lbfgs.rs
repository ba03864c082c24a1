//! The limited-memory BFGS method, with a weak Wolfe line search.

use std::collections::VecDeque;

use fearless_simd::{Level, dispatch};

use crate::job::Timed;

pub(super) const MEMORY: usize = 10;

/// Gives a point's value and gradient.
type Objective<'a> = dyn Fn(&[f64]) -> Timed<(f64, Vec<f64>)> + 'a;

/// When to stop.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub iterations: usize,
    /// The search has converged once an iteration lowers the value by no more than this.
    pub value: f64,
    /// The search has converged once no entry of the gradient is larger than this.
    pub gradient: f64,
}

/// Eight running sums let the compiler use vectors.
#[inline(always)]
pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a, a_rest) = a.as_chunks::<8>();
    let (b, b_rest) = b.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|i| sums[i] += a[i] * b[i]);
    }
    let halves: [f64; 4] = std::array::from_fn(|i| sums[i] + sums[i + 4]);
    (halves[0] + halves[2])
        + (halves[1] + halves[3])
        + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// to += factor · from
#[inline(always)]
pub(super) fn add(to: &mut [f64], factor: f64, from: &[f64]) {
    to.iter_mut().zip(from).for_each(|(to, from)| *to += factor * from);
}

/// What one iteration shows of the curvature.
struct Correction {
    step: Vec<f64>,
    /// The change of the gradient over the step.
    change: Vec<f64>,
    /// 1 / (`step` · `change`).
    reciprocal: f64,
}

struct Trial {
    point: Vec<f64>,
    value: f64,
    gradient: Vec<f64>,
}

/// Moves `point` downhill, and returns whether it converged. `proceed` sees the point after each
/// iteration, and can end the search.
pub(super) fn minimise(
    point: &mut Vec<f64>,
    tolerance: Tolerance,
    evaluate: &Objective,
    proceed: &mut dyn FnMut(&[f64]) -> bool,
) -> Timed<bool> {
    let (mut value, mut gradient) = evaluate(point)?;
    let mut history = VecDeque::with_capacity(MEMORY);
    for _ in 0..tolerance.iterations {
        if gradient.iter().all(|entry| entry.abs() <= tolerance.gradient) {
            return Ok(true);
        }
        let direction = dispatch!(Level::new(), _ => descent(&gradient, &history));
        let Some(next) = line_search(point, value, &gradient, &direction, evaluate)? else {
            if history.is_empty() {
                return Ok(value.is_finite());
            }
            history.clear();
            continue;
        };
        // Both differences are old minus new. Their signs cancel wherever they are used.
        let mut step = std::mem::replace(point, next.point);
        let mut change = std::mem::replace(&mut gradient, next.gradient);
        add(&mut step, -1.0, point);
        add(&mut change, -1.0, &gradient);
        let curvature = dot(&step, &change);
        if curvature > 1e-200 {
            history.truncate(MEMORY - 1);
            history.push_front(Correction { step, change, reciprocal: 1.0 / curvature });
        }
        let settled = value - next.value <= tolerance.value;
        value = next.value;
        if !proceed(point) || settled {
            return Ok(settled);
        }
    }
    Ok(false)
}

/// The direction of descent, by the two-loop recursion.
#[inline(always)]
fn descent(gradient: &[f64], history: &VecDeque<Correction>) -> Vec<f64> {
    let mut direction = gradient.to_vec();
    let mut shares = [0.0; MEMORY];
    for (Correction { step, change, reciprocal }, share) in history.iter().zip(&mut shares) {
        *share = reciprocal * dot(step, &direction);
        add(&mut direction, -*share, change);
    }
    let scale = match history.front() {
        Some(Correction { change, reciprocal, .. }) => 1.0 / (reciprocal * dot(change, change)),
        None => 1.0 / dot(gradient, gradient).sqrt(),
    };
    direction.iter_mut().for_each(|entry| *entry *= -scale);
    for (Correction { step, change, reciprocal }, share) in history.iter().zip(shares).rev() {
        let correction = -share - reciprocal * dot(change, &direction);
        add(&mut direction, correction, step);
    }
    direction
}

/// A point that meets both Wolfe conditions or, failing that, the last one that was low enough.
fn line_search(
    point: &[f64],
    value: f64,
    gradient: &[f64],
    direction: &[f64],
    evaluate: &Objective,
) -> Timed<Option<Trial>> {
    let slope = dot(gradient, direction);
    if slope >= 0.0 || slope.is_nan() {
        return Ok(None);
    }
    // The lengths `short` and `long` bracket an acceptable step.
    let (mut short, mut long) = (0.0, f64::INFINITY);
    let mut length = 1.0;
    let mut lower = None;
    for _ in 0..25 {
        let mut trial = point.to_vec();
        add(&mut trial, length, direction);
        let (trial_value, trial_gradient) = evaluate(&trial)?;
        if trial_value < value + 1e-4 * length * slope {
            let eased = dot(&trial_gradient, direction) >= 0.9 * slope;
            short = length;
            lower = Some(Trial { point: trial, value: trial_value, gradient: trial_gradient });
            if eased {
                break;
            }
        } else {
            long = length;
        }
        length = if long.is_finite() { short + 0.35 * (long - short) } else { 3.0 * length };
    }
    Ok(lower)
}
