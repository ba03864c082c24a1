//! Sampled frequencies against exact probabilities.

use std::ops::ControlFlow;

use itertools::Itertools;
use plotters::style::Color;

use super::Drawing;
use super::canvas::{Axis, BLUE, INK, Mark, Panel, SKY, page, span};
use crate::ask::Status;
use crate::error::{Error, Result, refuse_if};
use crate::exact::probabilities;
use crate::job::Options;
use crate::learn::sample::Sampler;
use crate::limits;
use crate::model::{Distribution, Parameters};
use crate::question::SampleRequest;

pub(super) fn draw(
    parameters: &Parameters,
    count: u64,
    method: Option<Sampler>,
    options: &Options,
) -> Result<Drawing> {
    limits::check("the number of bits", parameters.visible(), 1, limits::CERTIFIED_BITS)?;
    refuse_if!(count == 0, "frequencies need at least one sampled state");
    let table = match parameters.distribution()? {
        Distribution::Exact { probabilities: exact } => probabilities(&exact.entries()),
        Distribution::Float { probabilities } => probabilities,
        _ => return Err(Error::Input("a tropical RBM has no distribution to sample".into())),
    };
    let mut counts = vec![0.0; table.len()];
    let request = SampleRequest { method, ..SampleRequest::new(parameters.clone(), count) };
    let report = request.for_each(options, |state| {
        counts[usize::from_str_radix(state, 2).expect("a state is binary")] += 1.0;
        ControlFlow::Continue(())
    })?;
    if report.count == 0 {
        return Err(Error::OutOfTime);
    }

    let total = report.count as f64;
    let pairs = table.iter().zip(&counts).map(|(&p, count)| (p, count / total)).collect_vec();
    // The floor keeps the score finite for a state that is all but impossible, or certain.
    let score =
        |&(p, f): &(f64, f64)| (p, (f - p) * total / (total * p * (1.0 - p)).max(0.25).sqrt());
    let scores = pairs.iter().map(score).collect_vec();
    let top = span(pairs.iter().flat_map(|&(p, f)| [p, f]).chain([0.0]), 0.05).end;
    let reach = 1.1 * scores.iter().map(|score| score.1.abs()).fold(3.0, f64::max);
    let legend = [
        (Mark::Disc(BLUE), "a state".into()),
        (Mark::Patch(SKY), "two standard errors of independent draws".into()),
    ];
    let size = if table.len() > 64 { 2 } else { 4 };
    let svg = page((900, 420), &legend, |picture| {
        let (left, right) = picture.split_horizontally(450);
        let exact = || Axis { ticks: 6, ..Axis::linear("exact probability", 0.0..top) };
        let panel = Panel::with_axes(&left, exact(), Axis::linear("sampled frequency", 0.0..top));
        panel.line([(0.0, 0.0), (top, top)], INK, 1);
        pairs.iter().for_each(|&pair| panel.mark(pair, Mark::Disc(BLUE), size));
        let y = Axis::linear("difference in standard errors", -reach..reach);
        let panel = Panel::with_axes(&right, exact(), y);
        panel.fill(&[(0.0, -2.0), (top, -2.0), (top, 2.0), (0.0, 2.0)], SKY.mix(0.3));
        panel.line([(0.0, 0.0), (top, 0.0)], INK, 1);
        scores.iter().for_each(|&score| panel.mark(score, Mark::Disc(BLUE), size));
    });
    let caption = format!(
        "The frequencies in {} sampled states against the exact table. The total variation distance \
         is {:.4}, and {} of the {} states lie within two standard errors.{}",
        report.count,
        pairs.iter().map(|(p, f)| (p - f).abs()).sum::<f64>() / 2.0,
        scores.iter().filter(|score| score.1.abs() <= 2.0).count(),
        table.len(),
        if report.mixed == Some(false) { " The chains have not mixed." } else { "" }
    );
    Ok(Drawing { status: Status::Numerical, caption, svg })
}
