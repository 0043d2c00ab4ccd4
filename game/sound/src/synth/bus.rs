use super::{Reverb, panned};
use crate::{AudioBlock, BLOCK_SAMPLES, BLOCK_SECONDS, RATE};
use glam::{Vec3, Vec3Swizzles};

/// No more than this many sounds play at once on one bus.
const MOST_SOUNDS: usize = 128;
/// Every sound ends in a fade this long, so that none can click.
const TAIL_SECONDS: f32 = 0.008;

type SampleFiller = Box<dyn FnMut(usize, &mut [f32]) + Send + Sync>;

/// One sound, in mono, made as it is played.
pub struct Sound {
    samples: usize,
    fill: SampleFiller,
}

impl Sound {
    /// `sample_at` is called for each sample in turn, with the seconds since the start.
    pub fn new(seconds: f32, mut sample_at: impl FnMut(f32) -> f32 + Send + Sync + 'static) -> Self {
        let fill = move |first: usize, samples: &mut [f32]| {
            for (index, sample) in samples.iter_mut().enumerate() {
                let at = (first + index) as i32 as f32 * (1.0 / RATE);
                *sample = sample_at(at) * ((seconds - at) * (1.0 / TAIL_SECONDS)).min(1.0);
            }
        };
        Self { samples: (seconds * RATE) as usize, fill: Box::new(fill) }
    }

    pub fn seconds(&self) -> f32 {
        self.samples as f32 / RATE
    }
}

/// Where a sound is heard.
#[derive(Clone, Copy)]
pub struct MixLevels {
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// How much of it goes to the reverb.
    pub wet: f32,
}

impl MixLevels {
    pub fn louder(self, factor: f32) -> Self {
        Self { gain: self.gain * factor, ..self }
    }

    /// Left, right and reverb.
    fn sends(self) -> Vec3 {
        panned(self.pan).extend(self.wet) * self.gain
    }
}

struct ActiveSound<Tag> {
    sound: Sound,
    tag: Tag,
    /// Negative while it waits to begin.
    played: isize,
    sends: Vec3,
    /// None once it is to fade away.
    target: Option<Vec3>,
}

/// Plays sounds into one reverb.
pub struct Bus<Tag> {
    playing: Vec<ActiveSound<Tag>>,
    reverb: Reverb,
}

impl<Tag: Copy + PartialEq> Bus<Tag> {
    pub fn new(reverb: Reverb) -> Self {
        Self { playing: Vec::new(), reverb }
    }

    /// Begins a sound `delay_seconds` into the next block.
    pub fn play(&mut self, sound: Sound, levels: MixLevels, delay_seconds: f32, tag: Tag) {
        if self.playing.len() < MOST_SOUNDS {
            let played = -((delay_seconds.max(0.0) * RATE) as isize);
            let sends = levels.sends();
            self.playing.push(ActiveSound { sound, tag, played, sends, target: Some(sends) });
        }
    }

    /// Moves the sounds of a tag, or fades them away for good.
    pub fn set_levels(&mut self, tag: Tag, levels: Option<MixLevels>) {
        for playing in self.playing.iter_mut().filter(|playing| playing.tag == tag) {
            playing.target = playing.target.and(levels.map(MixLevels::sends));
        }
    }

    /// Adds the next block to `out`.
    pub fn render(&mut self, out: &mut AudioBlock) {
        const LAG_SECONDS: f32 = 0.15;
        let mut mono = [0.0; BLOCK_SAMPLES];
        let mut wet = [0.0; BLOCK_SAMPLES];
        self.playing.retain_mut(|ActiveSound { sound, played, sends, target, .. }| {
            let first = (*played).max(0) as usize;
            let wait = ((-*played).max(0) as usize).min(BLOCK_SAMPLES);
            let mono = &mut mono[..(BLOCK_SAMPLES - wait).min(sound.samples - first)];
            (sound.fill)(first, mono);
            let step = (target.unwrap_or_default() - *sends) * (BLOCK_SECONDS / LAG_SECONDS / BLOCK_SAMPLES as f32);
            for ((sample, out), wet) in mono.iter().zip(&mut out[wait..]).zip(&mut wet[wait..]) {
                *sends += step;
                *out += sends.xy() * *sample;
                *wet += sends.z * sample;
            }
            *played += BLOCK_SAMPLES as isize;
            *played < sound.samples as isize && (target.is_some() || sends.max_element() > 1e-5)
        });
        self.reverb.render(&mut wet, out);
    }
}
