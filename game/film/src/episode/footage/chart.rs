//! A chart that is laid over a shot.

use serde::{Deserialize, Serialize};

const MOST_LINES: usize = 8;
const MOST_POINTS: usize = 1000;
const MOST_LETTERS: usize = 300;

/// Of one quantity over the years.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    pub title: String,
    pub starts_at_zero: bool,
    pub lines: Vec<ChartLine>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChartLine {
    pub name: String,
    pub points: Vec<ChartPoint>,
}

/// The mean of the seeds, with the lowest and the highest of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChartPoint {
    pub years: f32,
    pub mean: f32,
    pub low: f32,
    pub high: f32,
}

impl Chart {
    /// Checks one that came from a file.
    pub(super) fn check(&self) -> Result<(), String> {
        let is_short = |text: &str| text.chars().count() <= MOST_LETTERS;
        let is_valid = |it: &ChartPoint| [it.years, it.mean, it.low, it.high].iter().all(|it| (0.0..1e12).contains(it));
        let is_whole = |line: &ChartLine| {
            is_short(&line.name) && line.points.len() <= MOST_POINTS && line.points.iter().all(is_valid)
        };
        let is_whole = is_short(&self.title) && self.lines.len() <= MOST_LINES && self.lines.iter().all(is_whole);
        is_whole.then_some(()).ok_or_else(|| "one of its charts is damaged".into())
    }
}
