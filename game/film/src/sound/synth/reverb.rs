use super::NEVER_DENORMAL;
use crate::sound::{BLOCK_SAMPLES, Block, RATE};
use glam::Vec2;
use std::{array, f32::consts::TAU};

/// Primes, so that no two echoes coincide. None is shorter than a block, so each line is read a block at a time.
const LINE_SAMPLES: [usize; 8] = [1777, 2179, 2647, 3169, 3733, 4421, 5209, 6131];
const DIFFUSER_SAMPLES: [usize; 4] = [223, 347, 557, 809];

/// A feedback delay network behind a row of all-pass filters.
pub struct Reverb {
    diffusers: [(Vec<f32>, usize); 4],
    /// Oldest first.
    lines: [Vec<f32>; 8],
    losses: [f32; 8],
    dulled: [f32; 8],
    brightness: f32,
}

impl Reverb {
    /// It dies away by 60 dB in `seconds`, and sooner above `bright_hz`.
    pub fn new(seconds: f32, bright_hz: f32) -> Self {
        Self {
            diffusers: DIFFUSER_SAMPLES.map(|samples| (vec![0.0; samples], 0)),
            lines: LINE_SAMPLES.map(|samples| vec![0.0; samples]),
            losses: LINE_SAMPLES.map(|samples| 0.001f32.powf(samples as f32 / RATE / seconds)),
            dulled: [0.0; 8],
            brightness: 1.0 - (-TAU * bright_hz / RATE).exp(),
        }
    }

    pub(super) fn render(&mut self, input: &[f32; BLOCK_SAMPLES], out: &mut Block) {
        let mut input = input.map(|sample| sample + NEVER_DENORMAL);
        for (memory, at) in &mut self.diffusers {
            for sample in &mut input {
                let fed = *sample + 0.6 * memory[*at];
                *sample = std::mem::replace(&mut memory[*at], fed) - 0.6 * fed;
                *at = if *at + 1 == memory.len() { 0 } else { *at + 1 };
            }
        }
        for (index, out) in out.iter_mut().enumerate() {
            let old = array::from_fn::<_, 8, _>(|line| self.lines[line][index] * self.losses[line]);
            self.dulled = array::from_fn(|line| self.dulled[line] + (old[line] - self.dulled[line]) * self.brightness);
            let mixed = hadamard(self.dulled);
            *out += Vec2::new(mixed[1], mixed[2]) * 0.6;
            self.lines.iter_mut().zip(mixed).for_each(|(line, mixed)| line[index] = mixed + input[index]);
        }
        self.lines.iter_mut().for_each(|line| line.rotate_left(BLOCK_SAMPLES));
    }
}

/// Spreads each of eight values over all, keeping their energy.
fn hadamard(values: [f32; 8]) -> [f32; 8] {
    let butterfly = |values: [f32; 8], bit: usize| -> [f32; 8] {
        array::from_fn(|at| values[at ^ bit] + if at & bit == 0 { values[at] } else { -values[at] })
    };
    butterfly(butterfly(butterfly(values, 1), 2), 4).map(|value| value * 0.125f32.sqrt())
}
