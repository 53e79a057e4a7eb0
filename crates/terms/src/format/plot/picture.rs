//! A plot as SVG or PNG.

use std::fmt::Display;
use std::ops::Range;

use arith::error::{Error, Result};
use arith::num::ToIndex;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Axis, Figure, Grid, Style, whole_part};

/// Of one figure.
const SIZE: (u32, u32) = (960, 600);
const FONT: &str = "sans-serif";
const INK: RGBColor = RGBColor(28, 78, 140);
const LONGEST_TITLE: usize = 95;
const TITLE_HEIGHT: u32 = 29;

/// Up to so many terms are drawn one by one, and not through the grid.
const MOST_DOTS: usize = 2000;
const MOST_PINS: usize = 250;

/// A scatter plot of fewer terms has marks two pixels wide, so that lone ones show.
const FEWEST_FINE_DOTS: usize = 50_000;

/// An SVG with so many rectangles has under 1 MB.
const MOST_SVG_MARKS: usize = 10_000;

/// From light to dark; and through light at 0, for terms of both signs.
const RISING: [[f32; 3]; 4] =
    [[240.0, 238.0, 215.0], [120.0, 200.0, 180.0], [35.0, 115.0, 175.0], [15.0, 25.0, 85.0]];
const SIGNED: [[f32; 3]; 3] = [[175.0, 35.0, 40.0], [238.0, 238.0, 238.0], [25.0, 75.0, 155.0]];

type Chart<'a, B> = ChartContext<'a, B, Cartesian2d<Axis, Axis>>;

impl Figure {
    pub fn svg(figures: &[&Self]) -> Result<Vec<u8>> {
        let mut text = String::new();
        let page = SVGBackend::with_string(&mut text, page_size(figures)).into_drawing_area();
        Self::draw_all(figures, page, MOST_SVG_MARKS)?;
        Ok(text.into_bytes())
    }

    pub fn png(figures: &[&Self]) -> Result<Vec<u8>> {
        let size @ (width, height) = page_size(figures);
        let (mut pixels, mut bytes) = (vec![0; (3 * width * height).index()], Vec::new());
        let page = BitMapBackend::with_buffer(&mut pixels, size).into_drawing_area();
        Self::draw_all(figures, page, usize::MAX)?;
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().map_err(failed)?;
        writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(failed)?;
        Ok(bytes)
    }

    fn draw_all<B: DrawingBackend>(
        figures: &[&Self],
        page: DrawingArea<B, Shift>,
        most_marks: usize,
    ) -> Result<()> {
        // A browser draws the text of an SVG with fonts of its own.
        #[cfg(not(target_family = "wasm"))]
        plotters::style::register_font(FONT, FontStyle::Normal, dejavu::sans::regular())
            .map_err(|_| failed("the font is damaged"))?;
        page.fill(&WHITE).map_err(failed)?;
        for (figure, panel) in figures.iter().zip(page.split_evenly(rows_and_columns(figures))) {
            figure.draw(panel, most_marks)?;
        }
        page.present().map_err(failed)
    }

    fn draw<B: DrawingBackend>(
        &self,
        page: DrawingArea<B, Shift>,
        most_marks: usize,
    ) -> Result<()> {
        // `titled` would measure the text, which plotters cannot do in a browser's worker.
        let (top, body) = page.margin(10, 5, 5, 35).split_vertically(TITLE_HEIGHT);
        let centred = TextStyle::from((FONT, 19)).pos(Pos::new(HPos::Center, VPos::Top));
        let middle = top.dim_in_pixel().0 as i32 / 2;
        top.draw_text(&self.short_title(), &centred, (middle, 5)).map_err(failed)?;
        let legend_width = if self.style == Style::Heat { 130 } else { 0 };
        let (main, side) = body.split_horizontally(body.dim_in_pixel().0 - legend_width);
        let mut chart = frame(&main, &self.x, &self.y, self.style != Style::Heat)?;
        let at = || self.points.iter().map(|&([x, y], _)| (x, y));
        let is_few =
            self.points.len() <= if self.style == Style::Pins { MOST_PINS } else { MOST_DOTS };
        if self.style == Style::Heat || !is_few {
            let (width, height) = chart.plotting_area().dim_in_pixel();
            let finest = if self.style == Style::Scatter && self.points.len() < FEWEST_FINE_DOTS {
                2
            } else {
                1
            };
            let grids =
                (finest..).map(|pixels| self.grid(width.index() / pixels, height.index() / pixels));
            let marks = grids.map(|grid| self.marks(&grid)).find(|marks| marks.len() <= most_marks);
            chart.draw_series(marks.unwrap_or_default()).map_err(failed)?;
        } else {
            let stems = at()
                .filter(|_| self.style == Style::Pins)
                .map(|(x, y)| PathElement::new([(x, 0.0), (x, y)], INK));
            chart.draw_series(stems).map_err(failed)?;
            let radius = if self.points.len() <= MOST_PINS { 3 } else { 2 };
            chart
                .draw_series(at().map(|point| Circle::new(point, radius, INK.filled())))
                .map_err(failed)?;
        }
        if self.style == Style::Heat {
            self.legend(&side)?;
        }
        Ok(())
    }

    fn short_title(&self) -> String {
        // XML has no way to write these two.
        let title = self.title.replace(['\u{fffe}', '\u{ffff}'], " ");
        title
            .char_indices()
            .nth(LONGEST_TITLE)
            .map_or(title.clone(), |(end, _)| format!("{}...", &title[..end]))
    }

    /// A rectangle for each run of cells, down a column, that have one colour.
    fn marks(&self, grid: &Grid) -> Vec<Rectangle<(f64, f64)>> {
        let (mut marks, height) = (Vec::new(), grid.rows().len());
        let corner = |column: usize, row: usize| {
            (
                self.x.at(column as f64 / grid.width as f64),
                self.y.at(1.0 - row as f64 / height as f64),
            )
        };
        for column in 0..grid.width {
            let colour = |row: &[Option<f32>]| row[column].map(|level| self.colour(level));
            let colours = Vec::from_iter(grid.rows().map(colour));
            let mut top = 0;
            for run in colours.chunk_by(|a, b| a == b) {
                marks.extend(run[0].map(|colour| {
                    Rectangle::new(
                        [corner(column, top), corner(column + 1, top + run.len())],
                        colour.filled(),
                    )
                }));
                top += run.len();
            }
        }
        marks
    }

    fn colour(&self, level: f32) -> RGBColor {
        /// Neighbours then share a colour more often, and so a rectangle.
        const STEPS: f32 = 64.0;
        let stops = if self.shade.has_both_signs() { &SIGNED[..] } else { &RISING[..] };
        let place = (level * STEPS).round() / STEPS * (stops.len() - 1) as f32;
        let below = whole_part(place.into()).min(stops.len() - 2);
        let [red, green, blue] = [0, 1, 2].map(|i| {
            (stops[below][i] + (stops[below + 1][i] - stops[below][i]) * (place - below as f32))
                as u8
        });
        if self.style == Style::Heat { RGBColor(red, green, blue) } else { INK }
    }

    fn legend<B: DrawingBackend>(&self, area: &DrawingArea<B, Shift>) -> Result<()> {
        const BANDS: u8 = 64;
        let across = Axis::of_indices("", std::iter::empty());
        let mut chart = frame(&area.margin(0, 0, 15, 0), &across, &self.shade, false)?;
        let level = |band: u8| f64::from(band) / f64::from(BANDS);
        let band = |band| {
            Rectangle::new(
                [(-0.5, self.shade.at(level(band))), (0.5, self.shade.at(level(band + 1)))],
                self.colour(level(band) as f32).filled(),
            )
        };
        chart.draw_series((0..BANDS).map(band)).map(drop).map_err(failed)
    }
}

/// As near to a square as they fit.
fn rows_and_columns(figures: &[&Figure]) -> (usize, usize) {
    let columns = figures.len().isqrt().max(1);
    (figures.len().div_ceil(columns).max(1), columns)
}

fn page_size(figures: &[&Figure]) -> (u32, u32) {
    let (rows, columns) = rows_and_columns(figures);
    (SIZE.0 * columns as u32, SIZE.1 * rows as u32)
}

fn frame<'a, B: DrawingBackend>(
    area: &DrawingArea<B, Shift>,
    x: &Axis,
    y: &Axis,
    has_lines: bool,
) -> Result<Chart<'a, B>> {
    let longest = |axis: &Axis| {
        axis.ticks(10).into_iter().map(|tick| axis.label(tick).len() as u32).max().unwrap_or(1)
    };
    let mut chart = ChartBuilder::on(area)
        .margin_top(10)
        .x_label_area_size(45)
        .y_label_area_size(35 + 8 * longest(y))
        .build_cartesian_2d(x.clone(), y.clone())
        .map_err(failed)?;
    let lines = if has_lines { BLACK.mix(0.1) } else { TRANSPARENT };
    let x_labels = if x.name.is_empty() { 0 } else { (70 / (longest(x).index() + 2)).clamp(2, 10) };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(lines)
        .light_line_style(TRANSPARENT)
        .x_labels(x_labels)
        .x_desc(&x.name)
        .y_desc(&y.name)
        .label_style((FONT, 15))
        .draw()
        .map_err(failed)?;
    Ok(chart)
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first, last): (i32, i32)) -> i32 {
        first + (self.fraction(*value) * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match hint.max_num_points() {
            0 => Vec::new(),
            most => self.ticks(most),
        }
    }

    fn range(&self) -> Range<f64> {
        self.ends[0]..self.ends[1]
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, tick: &f64) -> String {
        self.label(*tick)
    }
}

fn failed(cause: impl Display) -> Error {
    Error::new(format!("cannot draw the picture: {cause}"))
}
