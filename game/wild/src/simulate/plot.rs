//! Small line charts, as SVG.

use plotters::prelude::*;
use std::ops::Range;

/// One for each line of a chart. After the first they are those of Okabe and Ito (2008), for colour-blind readers.
pub const INKS: [[u8; 3]; 8] = [
    [52, 96, 60],
    [213, 94, 0],
    [0, 114, 178],
    [204, 121, 167],
    [230, 159, 0],
    [86, 180, 233],
    [0, 0, 0],
    [0, 158, 115],
];

/// One quantity at one time, with the band round it. The band has no width where it is not a distribution.
pub struct PlotPoint {
    pub years: f64,
    pub value: f64,
    pub band: (f64, f64),
}

pub fn line_chart(lines: &[Vec<PlotPoint>], years: Range<f64>, from_zero: bool) -> Result<String, String> {
    let (low, high) = lines
        .iter()
        .flatten()
        .fold((f64::MAX, 0.0f64), |(low, high), point| (low.min(point.band.0), high.max(point.band.1)));
    let values = if from_zero { 0.0..high.max(1.0) * 1.08 } else { low.min(high) - 0.02..high + 0.02 };
    let label = |value: &f64| format!("{}", (value * 1000.0).round() / 1000.0);
    let mut svg = String::new();
    let mut draw = || -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
        let area = SVGBackend::with_string(&mut svg, (300, 170)).into_drawing_area();
        let mut frame = ChartBuilder::on(&area);
        let mut plot = frame
            .margin(10)
            .x_label_area_size(20)
            .y_label_area_size(42)
            .build_cartesian_2d(years.clone(), values.clone())?;
        plot.configure_mesh()
            .x_labels(6)
            .y_labels(5)
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.08))
            .axis_style(BLACK.mix(0.3))
            .label_style(("sans-serif", 14))
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .draw()?;
        for (points, [red, green, blue]) in lines.iter().zip(INKS) {
            let ink = RGBColor(red, green, blue);
            let above = points.iter().map(|at| (at.years, at.band.1));
            let below = points.iter().map(|at| (at.years, at.band.0));
            plot.draw_series([Polygon::new(above.chain(below.rev()).collect::<Vec<_>>(), ink.mix(0.18))])?;
            plot.draw_series(LineSeries::new(points.iter().map(|at| (at.years, at.value)), ink.stroke_width(2)))?;
            if let [only] = &points[..] {
                plot.draw_series([Circle::new((only.years, only.value), 3, ink.filled())])?;
            }
        }
        area.present()
    };
    draw().map_err(|cause| cause.to_string())?;
    Ok(svg)
}
