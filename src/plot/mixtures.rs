//! The smallest mixture that contains each RBM, after Figure 2 of Montúfar and Morton.

use plotters::style::colors::colormaps::ViridisRGB;
use plotters::style::{RGBColor, WHITE};

use super::Drawing;
use super::canvas::{Axis, INK, Mark, Panel, Point, VERMILION, page};
use crate::ask::Outcome;
use crate::error::Result;
use crate::exact::logarithm;
use crate::job::Options;
use crate::limits;
use crate::question::{BoundsQuestion, Quantity};

fn cell((x, y): Point, (dx, dy): Point) -> [Point; 4] {
    [(x - dx, y - dy), (x + dx, y - dy), (x + dx, y + dy), (x - dx, y + dy)]
}

pub(super) fn draw(bits: usize, hidden: usize, options: &Options) -> Result<Drawing> {
    limits::check("the number of drawn bits", bits, 2, limits::DRAWN_UNITS)?;
    limits::check("the number of drawn hidden units", hidden, 1, limits::DRAWN_UNITS)?;
    let mut question = BoundsQuestion::new(Quantity::Mixture);
    question.bits = Some(format!("1..{bits}").parse()?);
    question.size = Some(format!("0..{hidden}").parse()?);
    let Outcome { finding: found, status, .. } = question.ask(options)?;

    let log2 = |products: &crate::exact::Rational| logarithm(&products.0) / std::f64::consts::LN_2;
    let top = found.rows.iter().map(|row| log2(&row.lower)).fold(1.0, f64::max);
    let colour = |value: f64| -> RGBColor { ViridisRGB::get_color((value / top).clamp(0.0, 1.0)) };
    let half = bits.min(hidden).div_ceil(2);
    let dimension = (half + 1) * (half + 1) - 1;
    let legend = [
        (Mark::Ring(INK), "a lower bound: the value is open".into()),
        (Mark::Dashes(VERMILION), format!("nm + n + m = {dimension}")),
    ];
    let right = bits as f64 + 0.5;
    let up = hidden as f64 + 0.5;
    let svg = page((720, 590), &legend, |picture| {
        let (map, bar) = picture.split_horizontally(595);
        let x = Axis::whole("visible units n", 0.5..right);
        let panel = Panel::with_axes(&map, x, Axis::whole("hidden units m", -0.5..up));
        for row in &found.rows {
            let at = (row.bits as f64, row.size.unwrap_or_default() as f64);
            panel.fill(&cell(at, (0.5, 0.5)), colour(log2(&row.lower)));
            if row.lower != row.upper {
                panel.mark(at, Mark::Ring(INK), if bits.max(hidden) > 24 { 2 } else { 3 });
            }
        }
        let curve = (0..=200).map(|step| {
            let n = 0.5 + (right - 0.5) * f64::from(step) / 200.0;
            (n, (dimension + 1) as f64 / (n + 1.0) - 1.0)
        });
        let curve = curve.filter(|(_, m)| (-0.5..=up).contains(m));
        panel.line(curve.clone(), WHITE, 4);
        panel.dashes(curve, VERMILION);

        let blank = Axis { ticks: 0, ..Axis::linear("", 0.0..1.0) };
        let scale = Panel::with_axes(&bar, blank, Axis::whole("log₂ of the products k", 0.0..top));
        for step in 0..64 {
            let value = top * (f64::from(step) + 0.5) / 64.0;
            scale.fill(&cell((0.5, value), (0.5, top / 120.0)), colour(value));
        }
    });
    let open = found.rows.iter().filter(|row| row.lower != row.upper).count();
    let caption = format!(
        "The fewest products k of a mixture that contains RBM(n,m), by the best known lower bound. \
         It is exact in {} of the {} cells. The RBMs on the dashed curve have {dimension} parameters.",
        found.rows.len() - open,
        found.rows.len()
    );
    Ok(Drawing { status, caption, svg })
}
