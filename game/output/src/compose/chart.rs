//! Draws a chart over a picture, with its lines growing from the left.

use super::{fonts::Fonts, text::SizedFont};
use crate::FrameSize;
use base::Progress;
use film::{Chart, ChartPoint};
use image::{GrayImage, RgbImage};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// Pale enough for a dark ground. Most are those of Okabe and Ito (2008), for colour-blind readers.
const INKS: [[u8; 3]; 8] = [
    [130, 220, 160],
    [255, 150, 60],
    [86, 180, 233],
    [224, 141, 187],
    [240, 228, 66],
    [170, 150, 255],
    [255, 255, 255],
    [0, 178, 135],
];
const PALE: [u8; 3] = [250, 247, 238];
/// What is left of the picture behind.
const DIMMED: f32 = 0.3;
/// The left, top, right and bottom of the plot, as shares of the picture. Subtitles have room below it.
const PLOT: [f32; 4] = [0.14, 0.27, 0.92, 0.74];

pub(crate) struct ChartOverlay {
    /// The words, the key and the grid.
    frame: Pixmap,
    lines: Pixmap,
}

impl ChartOverlay {
    /// None for a picture of no size.
    pub fn new(chart: &Chart, fonts: &mut Fonts, size: FrameSize, progress: &mut dyn Progress) -> Option<Self> {
        let width_px = size.width as f32;
        let height_px = size.height as f32;
        let em_px = height_px.min(width_px) * 0.042;
        let [left, top, right, bottom] =
            [0, 1, 2, 3].map(|side| PLOT[side] * if side % 2 == 0 { width_px } else { height_px });
        let points = || chart.lines.iter().flat_map(|line| &line.points);
        let least = if chart.starts_at_zero { 0.0 } else { points().map(|it| it.low).reduce(f32::min).unwrap_or(0.0) };
        let values = ticks(least, points().map(|it| it.high).fold(least + 0.01, f32::max));
        let last_year = points().map(|it| it.years).fold(0.01, f32::max);
        let x_of = |years: f32| left + (right - left) * years / last_year;
        let y_of = |value: f32| bottom + (top - bottom) * (value - values[0]) / (values[values.len() - 1] - values[0]);

        let mut frame = Pixmap::new(size.width, size.height)?;
        let mut lines = frame.clone();
        let mut ink = GrayImage::new(size.width, size.height);
        let mut write = |text: &str, em_px: f32, at: [f32; 2], anchor: f32, room_px: f32| {
            let (font, shown) = fonts.choose(text, progress);
            SizedFont::plain(font, em_px).write_within(&mut ink, &shown, at, anchor, room_px)
        };
        let figure = |value: f32| ((value * 1000.0).round() / 1000.0).to_string();
        write(&chart.title, em_px * 1.5, [left, top - em_px * 3.4], 0.0, right - left);
        for &value in &values {
            write(&figure(value), em_px, [left - em_px * 0.5, y_of(value) + em_px * 0.35], 1.0, left);
            stroke(&mut frame, path([(left, y_of(value)), (right, y_of(value))]), PALE, 60, em_px * 0.05);
        }
        for years in ticks(0.0, last_year).into_iter().filter(|&years| years <= last_year * 1.001) {
            let label = if years == 0.0 { "Year 0".into() } else { figure(years) };
            write(&label, em_px, [x_of(years), bottom + em_px * 1.4], 0.5, left);
        }
        let mut key_px = left;
        for (line, colour) in chart.lines.iter().zip(INKS) {
            let key_y = top - em_px * 1.6;
            let room_px = (right - left) / chart.lines.len() as f32 - em_px * 2.6;
            stroke(&mut frame, path([(key_px, key_y), (key_px + em_px, key_y)]), colour, 255, em_px * 0.2);
            key_px +=
                em_px * 2.6 + write(&line.name, em_px, [key_px + em_px * 1.4, key_y + em_px * 0.33], 0.0, room_px);
            let along =
                |value: fn(&ChartPoint) -> f32| line.points.iter().map(move |it| (x_of(it.years), y_of(value(it))));
            if let Some(band) = path(along(|it| it.high).chain(along(|it| it.low).rev())) {
                lines.fill_path(&band, &paint(colour, 45), FillRule::Winding, Transform::identity(), None);
            }
            stroke(&mut lines, path(along(|it| it.mean)), colour, 255, em_px * 0.16);
        }
        for (pixel, &cover) in frame.data_mut().chunks_exact_mut(4).zip(ink.iter()) {
            for (level, full) in pixel.iter_mut().zip(PALE.into_iter().chain([u8::MAX])) {
                *level = (*level).max((u16::from(full) * u16::from(cover) / 255) as u8);
            }
        }
        Some(Self { frame, lines })
    }

    /// `drawn` is the share of the years that the lines have reached.
    pub fn draw_over(&self, picture: &mut RgbImage, opacity: f32, drawn: f32) {
        let reached_px = picture.width() as f32 * (PLOT[0] + (PLOT[2] - PLOT[0] + 0.01) * drawn);
        let layers = self.frame.data().chunks_exact(4).zip(self.lines.data().chunks_exact(4));
        for ((x, _, pixel), (frame, lines)) in picture.enumerate_pixels_mut().zip(layers) {
            let lines_opacity = opacity * (reached_px - x as f32).clamp(0.0, 1.0);
            for (channel, level) in pixel.0.iter_mut().enumerate() {
                // The layers' colours are premultiplied.
                let over = |under: f32, layer: &[u8], opacity: f32| {
                    under * (1.0 - opacity * f32::from(layer[3]) / 255.0) + opacity * f32::from(layer[channel])
                };
                let dimmed = f32::from(*level) * (1.0 - (1.0 - DIMMED) * opacity);
                *level = over(over(dimmed, frame, opacity), lines, lines_opacity).round() as u8;
            }
        }
    }
}

/// Two or more round figures, evenly spaced, from at most `low` to at least `high`.
fn ticks(low: f32, high: f32) -> Vec<f32> {
    let rough = (high - low).max(high * 1e-3) / 5.0;
    let decade = 10f32.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * decade >= rough).unwrap_or(10.0) * decade;
    let first = (low / step).floor() as i64;
    (first..=((high / step).ceil() as i64).max(first + 1)).map(|count| count as f32 * step).collect()
}

fn path(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (x, y) in points {
        if builder.is_empty() { builder.move_to(x, y) } else { builder.line_to(x, y) }
    }
    builder.finish()
}

fn paint([red, green, blue]: [u8; 3], alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn stroke(layer: &mut Pixmap, path: Option<Path>, colour: [u8; 3], alpha: u8, width_px: f32) {
    let pen = Stroke { width: width_px.max(1.0), line_join: LineJoin::Round, ..Stroke::default() };
    path.inspect(|path| layer.stroke_path(path, &paint(colour, alpha), &pen, Transform::identity(), None));
}
