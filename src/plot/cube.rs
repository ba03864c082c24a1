//! A sliced cube, after Figure 6 of Montúfar and Morton.

use itertools::Itertools;

use super::Drawing;
use super::canvas::{BLUE, GREY, INK, Mark, Panel, Point, SKY, VERMILION, indexed, page};
use super::polygon::{between, hull};
use crate::ask::Outcome;
use crate::cube::{bit, edges, signs, state};
use crate::error::Result;
use crate::exact::{Big, Rational, float};
use crate::job::Options;
use crate::limits;
use crate::question::{Question, SliceCheck};

/// Where a step along each axis leads. The fourth sets two 3-cubes side by side.
const STEPS: [Point; 4] = [(1.0, 0.0), (0.0, 1.0), (0.42, 0.3), (1.95, -0.45)];
const SCALE: f64 = 128.0;

fn place(n: usize, vertex: usize) -> Point {
    let steps = (0..n).filter(|&axis| bit(n, vertex, axis) == 1).map(|axis| STEPS[axis]);
    steps.fold((0.0, 0.0), |(x, y), step| (x + step.0, y + step.1))
}

pub(super) fn draw(planes: &[Vec<Rational>], options: &Options) -> Result<Drawing> {
    let question = SliceCheck { each: true, ..SliceCheck::new(planes.to_vec()) };
    Question::SliceCheck(question.clone()).validate()?;
    let n = planes[0].len() - 1;
    limits::check("the dimension of a drawn cube", n, 1, STEPS.len())?;
    limits::check("the number of drawn planes", planes.len(), 1, limits::DRAWN_ROWS)?;
    let Outcome { finding: found, status, .. } = question.ask(options)?;

    let (width, height, most) = if n == 4 { (520, 340, 2) } else { (290, 290, 3) };
    let columns = most.min(planes.len() + 1);
    let rows = (planes.len() + 1).div_ceil(columns);
    let legend = [
        (Mark::Line(VERMILION), "sliced edge".into()),
        (Mark::Disc(BLUE), "positive side".into()),
        (Mark::Ring(BLUE), "negative side".into()),
        (Mark::Triangle(INK), "on the plane".into()),
    ];
    let legend = &legend[..if found.through_vertices.is_empty() { 3 } else { 4 }];
    let svg = page((width * columns as u32, height * rows as u32), legend, |picture| {
        let middle = between(place(n, 0), place(n, (1 << n) - 1), 0.5);
        let areas = picture.split_evenly((rows, columns));
        let panel = |index: usize, title: String| {
            let panel = Panel::bare(&areas[index], (middle.0, middle.1 + 0.06), SCALE);
            panel.label(middle, (0, height as i32 / 2 - 10), 18, &title);
            panel
        };
        for (index, plane) in planes.iter().enumerate() {
            let title = format!("Plane {}: {} edges", index + 1, found.by_plane[index]);
            one_plane(&panel(index, title), n, plane);
        }
        let counts = found.counts.as_deref().unwrap_or_default();
        totals(&panel(planes.len(), "Slices of each edge".into()), n, counts);
    });
    let sliced = found.times.iter().map(|(times, edges)| format!("{edges} are sliced by {times}"));
    let caption = format!(
        "Planes in the {n}-cube. Of its {} edges, {}. A vertex is labelled by its state, with 0 for −1.",
        found.edges,
        sliced.format(", ")
    );
    Ok(Drawing { status, caption, svg })
}

fn one_plane(panel: &Panel, n: usize, plane: &[Rational]) {
    let value = |vertex| {
        signs(n, vertex).chain([1]).zip(plane).map(|(x, a)| Big::from(x) * &a.0).sum::<Big>()
    };
    let values = (0..1 << n).map(value).collect_vec();
    let mut crossings = Vec::new();
    for (u, v) in edges(n) {
        let ends = [place(n, u), place(n, v)];
        if &values[u] * &values[v] < 0 {
            let share = float(&(&values[u] / (&values[u] - &values[v])));
            crossings.push(between(ends[0], ends[1], share));
            panel.line(ends, VERMILION, 3);
        } else {
            panel.line(ends, GREY, 1);
        }
    }
    // In four dimensions the section is a solid, whose shadow would hide the edges.
    if n < 4 {
        let touched = (0..1 << n).filter(|&v| values[v] == 0).map(|v| place(n, v));
        let section = hull(crossings.into_iter().chain(touched).collect());
        panel.fill(&section, plotters::style::Color::mix(&SKY, 0.3));
        panel.line(section.iter().chain(section.first()).copied(), SKY, 2);
    }
    for (vertex, value) in values.iter().enumerate() {
        let mark = match value {
            value if *value > 0 => Mark::Disc(BLUE),
            value if *value < 0 => Mark::Ring(BLUE),
            _ => Mark::Triangle(INK),
        };
        panel.mark(place(n, vertex), mark, 5);
        let up = if n > 1 && bit(n, vertex, 1) == 1 { 14 } else { -14 };
        panel.label(place(n, vertex), (-12, up), 14, &state(n, vertex));
    }
}

fn totals(panel: &Panel, n: usize, counts: &[u16]) {
    for ((u, v), &count) in edges(n).zip(counts) {
        let (colour, width) = if count > 0 { (VERMILION, 2) } else { (GREY, 1) };
        panel.line([place(n, u), place(n, v)], colour, width);
    }
    for ((u, v), count) in edges(n).zip(counts) {
        let middle = between(place(n, u), place(n, v), 0.5);
        panel.mark(middle, Mark::Disc(plotters::style::WHITE), 8);
        panel.label(middle, (0, 0), 16, &count.to_string());
    }
    // The axes are named at the far ends of the edges from 00…0.
    for (axis, &step) in STEPS[..n].iter().enumerate() {
        let offset = [(8, -12), (-14, 4), (12, 11), (-4, -12)][axis];
        panel.label(step, offset, 17, &indexed("x", axis + 1));
    }
    panel.label((0.0, 0.0), (-12, -14), 14, &state(n, 0));
}
