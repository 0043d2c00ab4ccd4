use std::{fmt, ops::Range, str::FromStr};

pub(crate) const SAMPLE_HZ: u64 = sound::SAMPLE_RATE as u64;
const FASTEST_FPS: u32 = 120;
/// Each of these has a television rate that is slower by 1000/1001.
const SLOWED_FPS: [u32; 5] = [24, 30, 48, 60, 120];

/// A frame rate as an exact fraction: so many frames in so many seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate {
    frames: u32,
    seconds: u32,
}

impl FrameRate {
    pub fn fps(self) -> f64 {
        f64::from(self.frames) / f64::from(self.seconds)
    }

    /// The whole number of frames that comes nearest to `seconds`.
    pub fn frames_in(self, seconds: f64) -> u64 {
        (seconds * self.fps()).round() as u64
    }

    /// When a frame begins.
    pub fn seconds_at(self, frame: u64) -> f64 {
        frame as f64 * f64::from(self.seconds) / f64::from(self.frames)
    }

    /// When a frame begins, to the nearest tick of a clock.
    pub(crate) fn ticks_at(self, frame: u64, clock_hz: u64) -> u64 {
        let frames = u64::from(self.frames);
        (frame * u64::from(self.seconds) * clock_hz + frames / 2) / frames
    }

    pub(crate) fn samples(self, frames: &Range<u64>) -> Range<u64> {
        self.ticks_at(frames.start, SAMPLE_HZ)..self.ticks_at(frames.end, SAMPLE_HZ)
    }

    pub(crate) fn fraction(self) -> String {
        format!("{}/{}", self.frames, self.seconds)
    }

    /// A clock for a video file, on which every frame begins at a tick.
    pub(crate) fn clock_hz(self) -> u32 {
        if self.seconds == 1 { self.frames * 1000 } else { self.frames }
    }
}

impl FromStr for FrameRate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        let fps =
            text.split_once('/').map_or_else(|| number(text), |(over, under)| Some(number(over)? / number(under)?));
        let whole = (1..=FASTEST_FPS).map(|frames| Self { frames, seconds: 1 });
        let slowed = SLOWED_FPS.map(|fps| Self { frames: fps * 1000, seconds: 1001 });
        // Editors write the slowed rates to two or three decimals.
        let rate = whole.chain(slowed).find(|rate| fps.is_some_and(|fps| (rate.fps() - fps).abs() < 0.005));
        rate.ok_or_else(|| {
            format!("must be a whole number from 1 to {FASTEST_FPS}, or 23.976, 29.97, 47.952, 59.94 or 119.88")
        })
    }
}

impl fmt::Display for FrameRate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", (self.fps() * 1000.0).round() / 1000.0)
    }
}
