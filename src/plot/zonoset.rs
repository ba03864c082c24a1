//! A zonoset, projected on each pair of coordinates.

use itertools::Itertools;

use super::canvas::{Axis, BLUE, GREY, INK, Mark, Panel, VERMILION, indexed, page, span};
use super::{Drawing, check_drawable};
use crate::ask::Outcome;
use crate::cube::{edges, state};
use crate::error::Result;
use crate::exact::Rational;
use crate::job::Options;
use crate::limits;
use crate::model::Parameters;
use crate::question::{OrthantsQuestion, Question};

/// With more hidden units than this, the points' labels would cover each other.
const LABELLED: usize = 3;

pub(super) fn draw(parameters: &Parameters, options: &Options) -> Result<Drawing> {
    let question = OrthantsQuestion::new(parameters.clone());
    Question::Orthants(question.clone()).validate()?;
    let (n, m) = parameters.model().expect("the question was validated").sizes();
    limits::check("the number of coordinates of a drawn zonoset", n, 2, limits::DRAWN_ZONOSET)?;
    limits::check("the number of its hidden units", m, 0, limits::DRAWN_ZONOSET)?;
    let Outcome { finding: found, status, .. } = question.ask(options)?;
    check_drawable(found.points.iter().flatten().map(Rational::to_f64))?;

    let legend = [
        (Mark::Disc(BLUE), "in an even orthant".into()),
        (Mark::Triangle(VERMILION), "in an odd orthant".into()),
        (Mark::Ring(INK), "on a wall".into()),
    ];
    let kind = |signs: &str| if signs.contains('*') { 2 } else { signs.matches('1').count() % 2 };
    let pairs: Vec<[usize; 2]> = (0..n).array_combinations().collect();
    let (columns, side) = if n == 2 { (1, 560) } else { (3, 340) };
    let rows = pairs.len().div_ceil(columns);
    let svg = page((side * columns as u32, (side - 30) * rows as u32), &legend, |picture| {
        for (area, &[i, j]) in picture.split_evenly((rows, columns)).iter().zip(&pairs) {
            let points = found.points.iter().map(|z| (z[i].to_f64(), z[j].to_f64())).collect_vec();
            let across = span(points.iter().map(|point| point.0).chain([0.0]), 0.2);
            let up = span(points.iter().map(|point| point.1).chain([0.0]), 0.2);
            let names = [i, j].map(|axis| indexed("z", axis + 1));
            let x = Axis::linear(&names[0], across.clone());
            let y = Axis::linear(&names[1], up.clone());
            let panel = Panel::with_axes(area, Axis { ticks: 6, ..x }, y);
            panel.line([(across.start, 0.0), (across.end, 0.0)], INK, 1);
            panel.line([(0.0, up.start), (0.0, up.end)], INK, 1);
            edges(m).for_each(|(g, h)| panel.line([points[g], points[h]], GREY, 1));
            for (h, &point) in points.iter().enumerate() {
                panel.mark(point, legend[kind(&found.orthants[h])].0, 5);
                if (1..=LABELLED).contains(&m) {
                    let earlier = points[..h].iter().filter(|&&other| other == point).count();
                    panel.label(point, (20, 9 - 13 * earlier as i32), 14, &state(m, h));
                }
            }
        }
    });
    let caption = format!(
        "The {} points z = hᵀW + b of a zonoset in {n} dimensions, on each pair of coordinates. Grey \
         lines join hidden states h that differ in one unit. The points meet {} open orthants{}.",
        found.points.len(),
        found.code.len(),
        if found.equal_norms { ", and have equal ℓ₁ norms" } else { "" }
    );
    Ok(Drawing { status, caption, svg })
}
