//! The tetrahedron of the distributions of two bits, after Figure 5 of Montúfar and Morton.

use itertools::Itertools;
use plotters::style::{Color, RGBColor};

use super::Drawing;
use super::canvas::{BLUE, GREEN, GREY, INK, Mark, Panel, Point, VERMILION, page};
use super::polygon::hull;
use crate::ask::Status;
use crate::cube::{StateSet, state};
use crate::error::{Result, refuse_if};
use crate::exact::{Big, probabilities};
use crate::job::Options;
use crate::limits;
use crate::model::Table;
use crate::question::{PolytopeFinding, PolytopeQuestion};
use crate::sets::modes::modes;

/// The point masses at 00, 01, 10 and 11, as seen from a little above and to the side.
const CORNERS: [Point; 4] = [(-0.93, 0.6), (-0.38, -0.92), (0.38, -0.46), (0.93, 0.78)];

fn place(table: &[f64]) -> Point {
    let terms = table.iter().zip(CORNERS);
    terms.fold((0.0, 0.0), |(x, y), (p, corner)| (x + p * corner.0, y + p * corner.1))
}

pub(super) fn draw(tables: &[Table], options: &Options) -> Result<Drawing> {
    limits::check("the number of drawn tables", tables.len(), 0, limits::DRAWN_ROWS)?;
    for n in tables.iter().map(Table::bits) {
        refuse_if!(n != 2, "the tetrahedron holds tables of 2 bits, not {n}");
    }
    let even = PolytopeQuestion::new(StateSet::new(["00", "11"])?, false).ask(options)?.finding;
    let odd = PolytopeQuestion::new(StateSet::new(["01", "10"])?, false).ask(options)?.finding;

    let mut legend = vec![
        (Mark::Patch(BLUE), "modes at 00 and 11".into()),
        (Mark::Patch(VERMILION), "modes at 01 and 10".into()),
        (Mark::Line(GREEN), "product distributions".into()),
    ];
    legend.extend(tables.first().map(|_| (Mark::Disc(INK), "given table".into())));
    let svg = page((640, 560), &legend, |picture| {
        let panel = Panel::bare(picture, (0.0, -0.07), 290.0);
        CORNERS.into_iter().array_combinations().for_each(|edge: [_; 2]| panel.line(edge, GREY, 2));
        solid(&panel, &odd, VERMILION);
        // The products are a doubly ruled surface, so two families of straight lines draw it.
        let product =
            |s: f64, t: f64| place(&[(1.0 - s) * (1.0 - t), (1.0 - s) * t, s * (1.0 - t), s * t]);
        for t in (0..=10).map(|step| f64::from(step) / 10.0) {
            panel.line([product(t, 0.0), product(t, 1.0)], GREEN.mix(0.7), 1);
            panel.line([product(0.0, t), product(1.0, t)], GREEN.mix(0.7), 1);
        }
        solid(&panel, &even, BLUE);
        for (vertex, corner) in CORNERS.into_iter().enumerate() {
            let offset = [(-24, 6), (-24, -6), (26, -8), (24, 6)][vertex];
            panel.label(corner, offset, 21, &state(2, vertex));
        }
        for (number, table) in (1..).zip(tables) {
            let at = place(&probabilities(&table.entries()));
            panel.mark(at, Mark::Disc(INK), 6);
            panel.label(at, (14, 10), 19, &format!("{number}"));
        }
    });

    let describe = |(number, table): (usize, &Table)| {
        let found = modes(&table.entries(), false);
        let count = ["no mode", "a mode at ", "modes at "][found.len()];
        format!(" Table {number} has {count}{}.", found.iter().map(|&v| state(2, v)).join(" and "))
    };
    let caption = format!(
        "The distributions of two bits; each corner is a point mass. The two regions with two modes \
         fill {} and {} of the volume, and meet the products only at their boundaries.{}",
        even.volume,
        odd.volume,
        (1..).zip(tables).map(describe).join("")
    );
    Ok(Drawing { status: Status::Exhaustive, caption, svg })
}

fn solid(panel: &Panel, polytope: &PolytopeFinding, colour: RGBColor) {
    let places =
        polytope.vertices.iter().map(|p| place(&probabilities(&p.entries()))).collect_vec();
    panel.fill(&hull(places.clone()), colour.mix(0.25));
    let on = |facet: &[i8], p: &Table| {
        facet.iter().zip(p.weights()).map(|(&a, p)| Big::from(a) * &p.0).sum::<Big>() == 0
    };
    // In three dimensions an edge is what two facets share.
    for [(p, from), (q, to)] in polytope.vertices.iter().zip(places).array_combinations() {
        if polytope.inequalities.iter().filter(|facet| on(facet, p) && on(facet, q)).count() > 1 {
            panel.line([from, to], colour, 2);
        }
    }
}
