//! Convex polygons in floats. They are only drawn, and decide nothing.

use itertools::Itertools;

use super::canvas::Point;

pub(super) fn between((x, y): Point, (u, v): Point, share: f64) -> Point {
    (x + share * (u - x), y + share * (v - y))
}

/// The mean of the corners.
pub(super) fn centre(corners: &[Point]) -> Point {
    let count = corners.len() as f64;
    corners.iter().fold((0.0, 0.0), |(x, y), corner| (x + corner.0 / count, y + corner.1 / count))
}

pub(super) fn area(corners: &[Point]) -> f64 {
    let sides = corners.iter().circular_tuple_windows();
    sides.map(|(a, b)| a.0 * b.1 - a.1 * b.0).sum::<f64>().abs() / 2.0
}

/// The part where a·x + b·y + c ≥ 0.
pub(super) fn clip(corners: &[Point], [a, b, c]: [f64; 3]) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().circular_tuple_windows() {
        let [here, there] = [from, to].map(|(x, y)| a * x + b * y + c);
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| between(from, to, here / (here - there))));
    }
    kept
}

/// The convex hull, by Andrew's monotone chain.
pub(super) fn hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let mut corners = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &(x, y) in &points {
            while let [.., a, b] = chain[..]
                && (b.0 - a.0) * (y - a.1) <= (b.1 - a.1) * (x - a.0)
            {
                chain.pop();
            }
            chain.push((x, y));
        }
        chain.pop();
        corners.extend(chain);
        points.reverse();
    }
    corners
}
