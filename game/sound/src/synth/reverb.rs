use super::NEVER_DENORMAL;
use crate::{AudioBlock, BLOCK_SAMPLES, RATE};
use glam::Vec2;

/// Primes, so that no two echoes coincide. All are longer than a block, so each line is worked a block at a time.
const LINE_SAMPLES: [usize; 8] = [1777, 2179, 2647, 3169, 3733, 4421, 5209, 6131];
const DIFFUSER_SAMPLES: [usize; 4] = [223, 347, 557, 809];

/// A feedback delay network behind a row of all-pass filters. Each delay holds its oldest sample first.
pub struct Reverb {
    diffusers: [Vec<f32>; 4],
    lines: [Vec<f32>; 8],
    losses: [f32; 8],
}

impl Reverb {
    /// It dies away by 60 dB in `seconds`, and its high notes sooner.
    pub fn new(seconds: f32) -> Self {
        Self {
            diffusers: DIFFUSER_SAMPLES.map(|samples| vec![0.0; samples]),
            lines: LINE_SAMPLES.map(|samples| vec![0.0; samples]),
            // The mixing below would make each echo louder by the root of eight.
            losses: LINE_SAMPLES.map(|samples| 0.001f32.powf(samples as f32 / RATE / seconds) / 8f32.sqrt()),
        }
    }

    pub(super) fn render(&mut self, input: &mut [f32; BLOCK_SAMPLES], out: &mut AudioBlock) {
        for memory in &mut self.diffusers {
            for chunk in input.chunks_mut(memory.len()) {
                for (sample, held) in chunk.iter_mut().zip(memory.iter_mut()) {
                    let fed = *sample + 0.6 * *held + NEVER_DENORMAL;
                    *sample = std::mem::replace(held, fed) - 0.6 * fed;
                }
                memory.rotate_left(chunk.len());
            }
        }
        let mut echoes = [[0.0; BLOCK_SAMPLES]; 8];
        for ((echo, line), loss) in echoes.iter_mut().zip(&self.lines).zip(self.losses) {
            for (echo, near) in echo.iter_mut().zip(line.windows(5)) {
                *echo = (near[0] + near[4] + 4.0 * (near[1] + near[3]) + 6.0 * near[2]) * (loss / 16.0);
            }
        }
        // A Hadamard transform spreads each line over all.
        for half in [1, 2, 4] {
            for (ones, others) in echoes.chunks_mut(2 * half).map(|group| group.split_at_mut(half)) {
                for (one, other) in ones.as_flattened_mut().iter_mut().zip(others.as_flattened_mut()) {
                    let sum = *one + *other;
                    *other = *one - *other;
                    *one = sum;
                }
            }
        }
        for (out, (left, right)) in out.iter_mut().zip(echoes[1].iter().zip(&echoes[2])) {
            *out += Vec2::new(*left, *right) * 0.6;
        }
        for (line, echo) in self.lines.iter_mut().zip(&echoes) {
            line.drain(..BLOCK_SAMPLES);
            line.extend(echo.iter().zip(input.iter()).map(|(echo, input)| echo + input));
        }
    }
}
