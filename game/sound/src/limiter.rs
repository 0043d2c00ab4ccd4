//! Keeps peaks down by turning the whole mix down round them, which leaves the stems adding up.

use super::{AudioBlock, BLOCK_SAMPLES, SILENCE};
use glam::Vec2;
use std::f32::consts::PI;

/// -2.5 dB, which leaves room for what an AAC encoder adds.
pub(super) const CEILING: f32 = 0.75;
/// The gain is set this often, and runs straight in between.
const STEP_SAMPLES: usize = 200;
/// What the gain may grow by in a step: 60 dB a second.
const RECOVERY: f32 = 1.03;
/// To each side of a point between samples.
const TAPS: usize = 6;

/// Runs one block late, so that it sees a peak coming.
pub(super) struct Limiter<const STEMS: usize> {
    waiting: [AudioBlock; STEMS],
    /// The sum of the stems: the block before the waiting one, that one, and the newest.
    sums: Vec<Vec2>,
    ceiling: f32,
    gain: f32,
    /// Windowed sincs that find the wave a quarter, a half and three quarters of the way to the next sample.
    kernels: [[f32; 2 * TAPS]; 3],
}

impl<const STEMS: usize> Limiter<STEMS> {
    pub fn new(ceiling: f32) -> Self {
        let kernel = |between: f32| {
            std::array::from_fn(|tap| {
                let x = PI * (tap as f32 + 1.0 - TAPS as f32 - between);
                x.sin() / x * (0.5 + 0.5 * (x / TAPS as f32).cos())
            })
        };
        let sums = vec![Vec2::ZERO; 3 * BLOCK_SAMPLES];
        Self { waiting: [SILENCE; STEMS], sums, ceiling, gain: 1.0, kernels: [0.25, 0.5, 0.75].map(kernel) }
    }

    /// Takes a block, and leaves the one before it in its place.
    pub fn process(&mut self, stems: &mut [AudioBlock; STEMS]) {
        self.sums.drain(..BLOCK_SAMPLES);
        self.sums.extend((0..BLOCK_SAMPLES).map(|index| stems.iter().map(|stem| stem[index]).sum::<Vec2>()));
        std::mem::swap(stems, &mut self.waiting);
        let mut most = self.most_gain(0);
        for start in (0..BLOCK_SAMPLES).step_by(STEP_SAMPLES) {
            let from = self.gain;
            let next_most = self.most_gain(start + STEP_SAMPLES);
            self.gain = (from * RECOVERY).min(most).min(next_most);
            most = next_most;
            for stem in stems.iter_mut() {
                for (index, sample) in (0..).zip(&mut stem[start..start + STEP_SAMPLES]) {
                    *sample *= from + (self.gain - from) * (index as f32 / STEP_SAMPLES as f32);
                }
            }
        }
    }

    /// For the step that begins `start` samples into the waiting block.
    fn most_gain(&self, start: usize) -> f32 {
        let peak_at = |index: usize| {
            let sample = self.sums[index].abs().max_element();
            let around = &self.sums[index + 1 - TAPS..=index + TAPS];
            let between = |kernel: &[f32; 2 * TAPS]| {
                around.iter().zip(kernel).map(|(sample, weight)| *sample * *weight).sum::<Vec2>().abs().max_element()
            };
            if sample < 0.4 * self.ceiling { sample } else { self.kernels.iter().map(between).fold(sample, f32::max) }
        };
        self.ceiling
            / (start..start + STEP_SAMPLES).map(|index| peak_at(BLOCK_SAMPLES + index)).fold(self.ceiling, f32::max)
    }
}
