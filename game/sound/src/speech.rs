//! The narrator's lines, each at one level and in its place.

use super::{AudioBlock, BLOCK_SAMPLES, SAMPLE_RATE, SILENCE};
use base::math::smoothstep;
use film::narration::Utterance;
use glam::Vec2;

/// The level of each line, which sets it against the rest.
const VOICE_RMS: f32 = 0.055;
/// The rest makes way this long before a line, and takes this long to come back after it.
const DUCK_ATTACK_SECONDS: f32 = 0.4;
const DUCK_RELEASE_SECONDS: f32 = 0.9;

pub(super) struct Speech<'a> {
    /// Those that are spoken, each with its gain.
    lines: Vec<(&'a Utterance, f32)>,
}

impl<'a> Speech<'a> {
    pub fn new(utterances: &'a [Utterance]) -> Self {
        let levelled = |line: &'a Utterance| Some((line, VOICE_RMS / speaking_rms(&line.samples)?));
        Self { lines: utterances.iter().filter_map(levelled).collect() }
    }

    pub fn block(&self, block: u64, gain: f32) -> AudioBlock {
        let mut voice = SILENCE;
        let first = block as i64 * BLOCK_SAMPLES as i64;
        for (line, own_gain) in &self.lines {
            let ahead = (line.start_seconds * f64::from(SAMPLE_RATE)).round() as i64 - first;
            let spoken = line.samples.get((-ahead).max(0) as usize..).unwrap_or_default();
            for (out, sample) in voice.iter_mut().skip(ahead.max(0) as usize).zip(spoken) {
                *out += Vec2::splat(sample * own_gain * gain);
            }
        }
        voice
    }

    /// How far the rest has made way for the voice, from 0 to 1.
    pub fn duck(&self, seconds: f64) -> f32 {
        let under = |(line, _): &(&Utterance, f32)| {
            let since = (seconds - line.start_seconds) as f32;
            let after = since - line.samples.len() as f32 / SAMPLE_RATE as f32;
            smoothstep(-DUCK_ATTACK_SECONDS, 0.0, since) * smoothstep(DUCK_RELEASE_SECONDS, 0.0, after)
        };
        self.lines.iter().map(under).sum::<f32>().min(1.0)
    }
}

/// The level of a line with its pauses left out. None if it is silent.
fn speaking_rms(samples: &[f32]) -> Option<f32> {
    let power = |chunk: &[f32]| chunk.iter().map(|sample| sample * sample).sum::<f32>() / chunk.len() as f32;
    let powers: Vec<f32> = samples.chunks(BLOCK_SAMPLES).map(power).collect();
    let floor = powers.iter().sum::<f32>() / powers.len() as f32 / 30.0;
    let spoken: Vec<f32> = powers.into_iter().filter(|&power| power > floor).collect();
    (!spoken.is_empty()).then(|| (spoken.iter().sum::<f32>() / spoken.len() as f32).sqrt())
}
