//! The few marks that the figures are made of, in one style.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

pub(super) type Point = (f64, f64);
pub(super) type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;

// The palette of Okabe and Ito, which stays distinct under the common kinds of colour blindness.
pub(super) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(super) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(super) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(super) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(super) const SKY: RGBColor = RGBColor(86, 180, 233);
pub(super) const PURPLE: RGBColor = RGBColor(204, 121, 167);
pub(super) const YELLOW: RGBColor = RGBColor(240, 228, 66);
pub(super) const INK: RGBColor = RGBColor(25, 25, 25);
pub(super) const GREY: RGBColor = RGBColor(165, 165, 165);

const IN_MEMORY: &str = "drawing into a string cannot fail";
const LEGEND_ROW: u32 = 26;

/// Shape repeats what colour says, for print in grey.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Disc(RGBColor),
    Ring(RGBColor),
    Triangle(RGBColor),
    Patch(RGBColor),
    Line(RGBColor),
    Dashes(RGBColor),
}

impl Mark {
    fn draw(self, area: &Area, (x, y): (i32, i32), size: i32) {
        let across = vec![(x - 12, y), (x + 12, y)];
        match self {
            Self::Disc(colour) => area.draw(&Circle::new((x, y), size, colour.filled())),
            Self::Ring(colour) => {
                Self::Disc(WHITE).draw(area, (x, y), size);
                area.draw(&Circle::new((x, y), size, colour.stroke_width(2)))
            }
            Self::Triangle(colour) => {
                area.draw(&TriangleMarker::new((x, y), size + 2, colour.filled()))
            }
            Self::Patch(colour) => area.draw(&Rectangle::new(
                [(x - 10, y - 7), (x + 10, y + 7)],
                colour.mix(0.4).filled(),
            )),
            Self::Line(colour) => area.draw(&PathElement::new(across, colour.stroke_width(3))),
            Self::Dashes(colour) => {
                area.draw(&DashedPathElement::new(across, 7, 4, colour.stroke_width(2)))
            }
        }
        .expect(IN_MEMORY);
    }
}

fn font(size: u32) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

/// Lets `draw` fill so many pixels, and puts the legend under them.
pub(super) fn page(
    (width, height): (u32, u32),
    legend: &[(Mark, String)],
    draw: impl FnOnce(&Area),
) -> String {
    let (mut x, mut row) = (0, 0);
    let mut places = Vec::new();
    for (_, text) in legend {
        let length = 52 + 8 * text.chars().count() as u32;
        if x > 0 && x + length > width - 20 {
            (x, row) = (0, row + 1);
        }
        places.push(((x + 32) as i32, (row * LEGEND_ROW + 14) as i32));
        x += length;
    }
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (width, height + (row + 1) * LEGEND_ROW + 8))
        .into_drawing_area();
    root.fill(&WHITE).expect(IN_MEMORY);
    let (picture, strip) = root.split_vertically(height);
    draw(&picture);
    for ((mark, text), (x, y)) in legend.iter().zip(places) {
        mark.draw(&strip, (x, y), 5);
        let style = font(17).pos(Pos::new(HPos::Left, VPos::Center));
        strip.draw_text(text, &style, (x + 18, y)).expect(IN_MEMORY);
    }
    root.present().expect(IN_MEMORY);
    drop((root, picture, strip));
    svg
}

/// A labelled axis.
pub(super) struct Axis<'a> {
    pub name: &'a str,
    pub range: Range<f64>,
    /// The label of a tick.
    pub tick: fn(f64) -> String,
    /// The most ticks.
    pub ticks: usize,
}

impl<'a> Axis<'a> {
    pub fn linear(name: &'a str, range: Range<f64>) -> Self {
        let tick = |value: f64| {
            let rounded: f64 = format!("{value:.9e}").parse().unwrap_or(value);
            let plain = rounded == 0.0 || (1e-4..1e6).contains(&rounded.abs());
            let text = if plain { (rounded + 0.0).to_string() } else { format!("{rounded:e}") };
            text.replace('-', "−")
        };
        Self { name, range, tick, ticks: 8 }
    }

    /// Ticks at whole numbers only.
    pub fn whole(name: &'a str, range: Range<f64>) -> Self {
        let ticks = ((range.end - range.start) as usize + 1).min(18);
        Self { ticks, ..Self::linear(name, range) }
    }

    /// For values that are logarithms to base ten.
    pub fn decades(name: &'a str, range: Range<f64>) -> Self {
        let tick = |power: f64| (Self::linear("", 0.0..1.0).tick)(10_f64.powf(power.round()));
        Self { tick, ..Self::whole(name, range) }
    }
}

/// A part of the page, with coordinates.
pub(super) struct Panel<'a> {
    plane: DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>,
    /// The same in pixels, which does not pull a label that lies outside back in.
    pixels: Area<'a>,
}

impl<'a> Panel<'a> {
    pub fn with_axes(area: &Area<'a>, x: Axis, y: Axis) -> Self {
        let mut chart = (ChartBuilder::on(area).margin(14).margin_right(24))
            .x_label_area_size(46)
            .y_label_area_size(66)
            .build_cartesian_2d(x.range, y.range)
            .expect(IN_MEMORY);
        (chart.configure_mesh().disable_mesh().axis_style(INK))
            .set_all_tick_mark_size(5)
            .label_style(font(16))
            .axis_desc_style(font(18))
            .x_desc(x.name)
            .y_desc(y.name)
            .x_labels(x.ticks)
            .y_labels(y.ticks)
            .x_label_formatter(&|&value| (x.tick)(value))
            .y_label_formatter(&|&value| (y.tick)(value))
            .draw()
            .expect(IN_MEMORY);
        Self { plane: chart.plotting_area().clone(), pixels: area.clone() }
    }

    /// A panel with no frame, centred on `centre`, in which a unit is `scale` pixels either way.
    pub fn bare(area: &Area<'a>, (x, y): Point, scale: f64) -> Self {
        let (width, height) = area.dim_in_pixel();
        let (dx, dy) = (f64::from(width) / scale / 2.0, f64::from(height) / scale / 2.0);
        let chart = ChartBuilder::on(area).build_cartesian_2d(x - dx..x + dx, y - dy..y + dy);
        Self { plane: chart.expect(IN_MEMORY).plotting_area().clone(), pixels: area.clone() }
    }

    /// Lets labels and marks go anywhere in a larger area.
    pub fn labelling(self, area: &Area<'a>) -> Self {
        Self { pixels: area.clone(), ..self }
    }

    fn pixel(&self, point: Point) -> (i32, i32) {
        let (x, y) = self.plane.map_coordinate(&point);
        let (left, top) = self.pixels.get_base_pixel();
        (x - left, y - top)
    }

    pub fn line(&self, points: impl IntoIterator<Item = Point>, colour: impl Color, width: u32) {
        let path = PathElement::new(Vec::from_iter(points), colour.stroke_width(width));
        self.plane.draw(&path).expect(IN_MEMORY);
    }

    pub fn dashes(&self, points: impl IntoIterator<Item = Point>, colour: RGBColor) {
        let path = DashedPathElement::new(Vec::from_iter(points), 7, 4, colour.stroke_width(2));
        self.plane.draw(&path).expect(IN_MEMORY);
    }

    pub fn fill(&self, corners: &[Point], colour: impl Color) {
        self.plane.draw(&Polygon::new(corners, colour.filled())).expect(IN_MEMORY);
    }

    pub fn mark(&self, at: Point, mark: Mark, size: i32) {
        mark.draw(&self.pixels, self.pixel(at), size);
    }

    /// Text that runs upwards, and ends so many pixels below a point.
    pub fn label_below(&self, at: Point, down: i32, size: u32, text: &str) {
        let (x, y) = self.pixel(at);
        let style =
            font(size).transform(FontTransform::Rotate270).pos(Pos::new(HPos::Right, VPos::Center));
        self.pixels.draw_text(text, &style, (x, y + down)).expect(IN_MEMORY);
    }

    /// Text centred so many pixels right of and above a point.
    pub fn label(&self, at: Point, (right, up): (i32, i32), size: u32, text: &str) {
        let (x, y) = self.pixel(at);
        let style = font(size).pos(Pos::new(HPos::Center, VPos::Center));
        self.pixels.draw_text(text, &style, (x + right, y - up)).expect(IN_MEMORY);
    }
}

/// A range that holds the values, with a margin on each side.
pub(super) fn span(values: impl IntoIterator<Item = f64>, margin: f64) -> Range<f64> {
    let widen = |(low, high): Point, value: f64| (low.min(value), high.max(value));
    let (low, high) = values.into_iter().fold((f64::INFINITY, f64::NEG_INFINITY), widen);
    let room = if high - low > 1e-9 * high.abs().max(1e-90) { margin * (high - low) } else { 1.0 };
    low - room..high + room
}

/// A letter with an index, such as x₂.
pub(super) fn indexed(letter: &str, index: usize) -> String {
    let lower = |digit: char| char::from_u32('₀' as u32 + digit.to_digit(10)?);
    letter.chars().chain(index.to_string().chars().filter_map(lower)).collect()
}
