//! Inference regions in the plane, after Figure 4 of Montúfar and Morton.

use itertools::Itertools;
use plotters::style::Color;

use super::canvas::{Axis, BLUE, GREEN, INK, Mark, ORANGE, PURPLE, Panel, Point, SKY};
use super::canvas::{VERMILION, YELLOW, page, span};
use super::polygon::{area, centre, clip};
use super::{Drawing, check_drawable};
use crate::ask::Outcome;
use crate::cube::state;
use crate::error::{Result, refuse_if};
use crate::exact::{Big, float, logarithm};
use crate::job::Options;
use crate::limits;
use crate::model::{Kind, Mixture, Parameters};
use crate::question::{Question, RegionsQuestion};

/// The coefficients of a·v₁ + b·v₂ + c.
type Line = [f64; 3];
/// The label and the corners of a region.
type Region = (String, Vec<Point>);

/// Crossings further than this from the square would shrink it to a dot.
const REACH: f64 = 4.0;

pub(super) fn draw(parameters: &Parameters, options: &Options) -> Result<Drawing> {
    let question = RegionsQuestion::new(parameters.clone());
    Question::Regions(question.clone()).validate()?;
    let n = parameters.visible();
    refuse_if!(n != 2, "regions are drawn for 2 visible units, not {n}");
    let mixture = matches!(parameters.0, Kind::Mixture(_));
    let rows = match &parameters.0 {
        Kind::Mixture(mixture) => scores(mixture)?,
        _ => {
            let rbm = parameters.rbm().or_else(|| Some(parameters.additive()?.map(float)));
            let rbm = rbm.expect("the question was validated");
            (0..rbm.hidden).map(|j| (j, [0, 1, 2].map(|i| rbm.row(j)[i]))).collect()
        }
    };
    limits::check("the number of drawn units or products", rows.len(), 1, limits::DRAWN_ROWS)?;
    check_drawable(rows.iter().flat_map(|row| row.1))?;
    let Outcome { finding: found, status, .. } = question.ask(options)?;

    let divide = |low: f64, high: f64| {
        let window = vec![(low, low), (high, low), (high, high), (low, high)];
        let regions = if mixture { of_mixture(&rows, &window) } else { of_rbm(&rows, window) };
        regions.into_iter().filter(|(_, corners)| area(corners) > 1e-9).collect_vec()
    };
    let corners = divide(-REACH, 1.0 + REACH).into_iter().flat_map(|(_, corners)| corners);
    let inner = corners
        .map(|(x, y)| [x, y])
        .filter(|pair| pair.iter().all(|value| (value - 0.5).abs() < REACH + 0.49));
    let window = span(inner.flatten().chain([0.0, 1.0]), 0.35);
    let regions = divide(window.start, window.end);

    let legend = [(Mark::Disc(INK), "the four visible states".into())];
    let svg = page((600, 570), &legend, |picture| {
        let axis = |name| Axis::linear(name, window.clone());
        let panel = Panel::with_axes(picture, axis("v₁"), axis("v₂"));
        let colours = [SKY, ORANGE, GREEN, YELLOW, PURPLE, VERMILION, BLUE].into_iter().cycle();
        for ((_, corners), colour) in regions.iter().zip(colours) {
            panel.fill(corners, colour.mix(0.35));
            panel.line(corners.iter().chain(corners.first()).copied(), INK, 1);
        }
        panel.dashes([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)], INK);
        for corner in itertools::iproduct!([0.0, 1.0], [0.0, 1.0]) {
            panel.mark(corner, Mark::Disc(INK), 5);
        }
        for (name, corners) in &regions {
            panel.label(centre(corners), (0, 0), 18, name);
        }
    });
    let model = parameters.model().expect("the question was validated");
    let caption = format!(
        "The inference regions of a point of {model}, each labelled by its most probable {}. {} of \
         them are in view, of {} in the plane and at most {} for any point; {} hold a visible state.",
        if mixture { "product" } else { "hidden state" },
        regions.len(),
        found.regions.unwrap_or_default(),
        found.bound,
        found.regions_with_states.unwrap_or_default()
    );
    Ok(Drawing { status, caption, svg })
}

/// The logarithm of each product of positive weight, as an affine function of v.
fn scores(mixture: &Mixture) -> Result<Vec<(usize, Line)>> {
    refuse_if!(
        mixture.means.iter().flatten().any(|mean| *mean == 0 || *mean == 1),
        "a mean of 0 or 1 leaves no regions in the plane"
    );
    let score = |(index, (weight, means)): (usize, (&Big, &Vec<Big>))| {
        let [a, b] = [0, 1].map(|i| Big::from(1) - &means[i]);
        (*weight > 0).then(|| {
            (index, [&means[0] / &a, &means[1] / &b, weight * a * b].map(|ratio| logarithm(&ratio)))
        })
    };
    Ok(mixture.weights.iter().zip(&mixture.means).enumerate().filter_map(score).collect())
}

fn of_mixture(scores: &[(usize, Line)], window: &[Point]) -> Vec<Region> {
    let region = |&(index, own): &(usize, Line)| {
        let others = scores.iter().filter(|other| other.0 != index);
        let walls = others.map(|(_, other)| [0, 1, 2].map(|i| own[i] - other[i]));
        ((index + 1).to_string(), walls.fold(window.to_vec(), |corners, wall| side(&corners, wall)))
    };
    scores.iter().map(region).collect()
}

fn of_rbm(units: &[(usize, Line)], window: Vec<Point>) -> Vec<Region> {
    let mut regions = vec![(0, window)];
    for (_, line) in units {
        let opposite = line.map(|x| -x);
        let halves = |(hidden, corners): (usize, Vec<Point>)| {
            [(2 * hidden, side(&corners, opposite)), (2 * hidden + 1, side(&corners, *line))]
        };
        regions = regions.into_iter().flat_map(halves).filter(|(_, cell)| cell.len() > 2).collect();
    }
    regions.into_iter().map(|(hidden, corners)| (state(units.len(), hidden), corners)).collect()
}

/// A tie everywhere leaves no region, since a region has just one explanation.
fn side(corners: &[Point], wall: Line) -> Vec<Point> {
    if wall == [0.0; 3] { Vec::new() } else { clip(corners, wall) }
}
