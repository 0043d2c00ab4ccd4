//! The parts that every sound is built from.

mod bus;
mod reverb;
mod voice;

pub use bus::{Bus, MixLevels, Sound};
pub use reverb::Reverb;
pub use voice::{Timbre, Vibrato, VoiceNote, sing};

use super::{BLOCK_SAMPLES, BLOCK_SECONDS, RATE};
use base::{math::smoothstep, random::KeyedRng};
use glam::{Vec2, Vec4};
use std::f32::consts::{FRAC_PI_4, PI, TAU};

pub fn from_db(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// The gains, of equal power, for a place from -1 on the left to 1 on the right.
pub fn panned(pan: f32) -> Vec2 {
    Vec2::from_angle((pan.clamp(-1.0, 1.0) + 1.0) * FRAC_PI_4)
}

/// The sine of a number of turns. Unlike `sin`, it can be worked for several samples at once.
#[inline]
pub fn sine(turns: f32) -> f32 {
    // A float of this size has no fraction, so adding it rounds.
    const WHOLE: f32 = 12_582_912.0;
    let x = 2.0 * (turns - (turns + WHOLE - WHOLE));
    let square = x * x;
    x * (1.0 - square) * (3.141_519 + square * (-2.024_773 + square * (0.517_491 - square * 0.063_69)))
}

/// The closed form of a sum of harmonics, each `brightness` times the one below it.
#[inline]
pub fn harmonics(turns: f32, brightness: f32) -> f32 {
    sine(turns) / (1.0 + brightness * (brightness - 2.0 * sine(turns + 0.25)))
}

/// Wanders smoothly between 0 and 1, turning about once in each unit of `time`.
pub fn value_noise(rng: KeyedRng, time: f64) -> f32 {
    let from = rng.key(time as u64).unit();
    let to = rng.key(time as u64 + 1).unit();
    from + (to - from) * smoothstep(0.0, 1.0, time.fract() as f32)
}

/// Where an oscillator is in its turn.
#[derive(Clone, Copy, Default)]
pub struct OscillatorPhase(pub f32);

impl OscillatorPhase {
    pub fn advance(&mut self, hz: f32) -> f32 {
        self.0 += hz * (1.0 / RATE);
        if self.0 >= 1.0 {
            self.0 -= 1.0;
        }
        self.0
    }
}

/// A stream of random numbers, cheap enough to draw for every sample.
#[derive(Clone)]
pub struct NoiseRng(u64);

impl NoiseRng {
    pub fn new(rng: KeyedRng) -> Self {
        Self(rng.bits().into())
    }

    /// From -1 to 1.
    pub fn white(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 32) as i32 as f32 / i32::MAX as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (0.5 + 0.5 * self.white())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// A whole number from `low` to `high`.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        (self.between(low as f32, high as f32 + 1.0) as usize).min(high)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0, choices.len() - 1)]
    }

    /// Another stream, unrelated to this one.
    pub fn fork(&mut self) -> Self {
        self.white();
        Self::new(KeyedRng::new(self.0))
    }

    pub fn four(&mut self) -> Vec4 {
        Vec4::new(self.white(), self.white(), self.white(), self.white())
    }
}

/// Four state-variable filters side by side. They stay stable while they are retuned.
#[derive(Clone, Default)]
pub struct FilterBank {
    tangent: Vec4,
    damping: Vec4,
    scale: Vec4,
    state: [Vec4; 2],
}

impl FilterBank {
    pub fn new(hz: Vec4, q: Vec4) -> Self {
        let mut filters = Self::default();
        filters.tune(hz, q);
        filters
    }

    pub fn tune(&mut self, hz: Vec4, q: Vec4) {
        self.tangent = hz.map(|hz| (PI * hz.min(18_000.0) / RATE).tan());
        self.damping = q.recip();
        self.scale = (1.0 + self.tangent * (self.tangent + self.damping)).recip();
    }

    pub fn low(&mut self, input: Vec4) -> Vec4 {
        self.step(input).0
    }

    /// With a gain of 1 at the middle of the band.
    pub fn band(&mut self, input: Vec4) -> Vec4 {
        self.step(input).1 * self.damping
    }

    fn step(&mut self, input: Vec4) -> (Vec4, Vec4) {
        let band = (self.state[0] + self.tangent * (input + NEVER_DENORMAL - self.state[1])) * self.scale;
        let low = self.state[1] + self.tangent * band;
        self.state = [2.0 * band - self.state[0], 2.0 * low - self.state[1]];
        (low, band)
    }
}

/// Added to what feeds back, since numbers that die away to denormals are a hundred times as slow.
const NEVER_DENORMAL: f32 = 1e-15;

/// A level that never jumps.
#[derive(Clone, Copy, Default)]
pub struct SmoothedLevel(Option<f32>);

impl SmoothedLevel {
    pub fn at(level: f32) -> Self {
        Self(Some(level))
    }

    /// Moves on by a block, and gives the level at each of its samples. The first target is taken at once.
    pub fn toward(&mut self, target: f32, lag_seconds: f32) -> impl Fn(usize) -> f32 + use<> {
        let from = self.0.unwrap_or(target);
        let to = target + (from - target) * (-BLOCK_SECONDS / lag_seconds).exp();
        self.0 = Some(if (to - target).abs() < 1e-6 { target } else { to });
        move |sample| from + (to - from) * (sample as i32 as f32 / BLOCK_SAMPLES as f32)
    }

    pub fn level(&self) -> f32 {
        self.0.unwrap_or(0.0)
    }
}

/// Something struck or plucked. Each mode is a pitch, a level, and the time that it takes to fall to 1/e.
pub fn modal_sound<const FOURS: usize>(modes: [[Vec4; 3]; FOURS], attack_seconds: f32) -> Sound {
    let seconds = 5.5 * modes.iter().map(|mode| mode[2].max_element()).fold(0.0, f32::max);
    // Each mode is a point that turns round the origin and shrinks.
    let mut modes = modes.map(|[hz, level, decay_seconds]| {
        let angle = hz * TAU / RATE;
        let shrink = (-1.0 / (decay_seconds * RATE)).exp();
        [angle.map(f32::cos) * shrink, angle.map(f32::sin) * shrink, level, Vec4::ZERO]
    });
    Sound::new(seconds, move |at| {
        let mut sum = Vec4::ZERO;
        for [cos, sin, x, y] in &mut modes {
            let next_x = *x * *cos - *y * *sin + NEVER_DENORMAL;
            *y = *x * *sin + *y * *cos;
            *x = next_x;
            sum += *y;
        }
        sum.element_sum() * smoothstep(0.0, attack_seconds, at)
    })
}
