//! Learning curves.

use itertools::Itertools;

use super::Drawing;
use super::canvas::{Axis, BLUE, GREEN, INK, Mark, ORANGE, PURPLE, Panel, SKY, VERMILION};
use super::canvas::{page, span};
use crate::ask::{Outcome, Status};
use crate::error::{Error, Result};
use crate::job::Options;
use crate::learn::train::Trainer;
use crate::model::{Data, Model, Table};
use crate::question::{FitQuestion, Question};

pub(super) fn draw(
    model: Model,
    table: &Table,
    methods: &[Trainer],
    iterations: Option<usize>,
    options: &Options,
) -> Result<Drawing> {
    let methods = match methods {
        [] if model.is_mixture() => &[Trainer::Em][..],
        [] => &[Trainer::Lbfgs, Trainer::Gradient, Trainer::Em, Trainer::Cd, Trainer::Pcd],
        chosen => chosen,
    };
    let question = |&method: &Trainer| {
        let usual = FitQuestion::new(model, Data::from(table));
        let fit =
            FitQuestion { method: Some(method), starts: Some(1), iterations, curve: true, ..usual };
        Question::Fit(fit.clone()).validate().map(|()| fit)
    };
    let questions: Vec<_> =
        methods.iter().unique_by(|&&method| method as u8).map(question).try_collect()?;

    let mut legend = Vec::new();
    let mut curves = Vec::new();
    let mut ends = Vec::new();
    let colours = [BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, INK];
    for (question, colour) in questions.iter().zip(colours) {
        let Outcome { finding: fit, status: Status::Numerical, .. } = question.ask(options)? else {
            return Err(Error::OutOfTime);
        };
        let name = serde_json::to_value(fit.method).expect("a trainer has a name");
        let name = name.as_str().unwrap_or_default().to_owned();
        let points = fit.curve.iter().filter(|(_, divergence)| divergence.is_finite());
        let points = points.map(|&(step, divergence)| ((step.max(1) as f64).log10(), divergence));
        // A long run has far more points than the picture has pixels.
        let points = points.dedup_by(|a, b| (a.0 * 200.0) as u32 == (b.0 * 200.0) as u32);
        ends.push(format!("{name} {:.4}", fit.divergence.unwrap_or(f64::NAN)));
        let mark = if fit.method.samples() { Mark::Dashes(colour) } else { Mark::Line(colour) };
        curves.push((mark, colour, points.collect_vec()));
        legend.push((mark, name));
    }
    let points = || curves.iter().flat_map(|curve| &curve.2);
    let decades = points().map(|point| point.0).fold(1.0, f64::max);
    let top = span(points().map(|point| point.1).chain([0.0]), 0.04).end;
    let svg = page((720, 440), &legend, |picture| {
        let x = Axis::decades("iteration", 0.0..decades);
        let panel = Panel::with_axes(picture, x, Axis::linear("divergence in bits", 0.0..top));
        for (mark, colour, points) in &curves {
            match mark {
                Mark::Dashes(_) => panel.dashes(points.iter().copied(), *colour),
                _ => panel.line(points.iter().copied(), *colour, 3),
            }
        }
    });
    let caption = format!(
        "The divergence from the table while {model} is trained, for one start of each method. \
         They end at these numbers of bits: {}.",
        ends.join(", ")
    );
    Ok(Drawing { status: Status::Numerical, caption, svg })
}
