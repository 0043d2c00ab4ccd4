//! Streams, shores and raindrops. Most of the sound of water is that of bubbles, each a short, rising note.

use super::{CROSS_FADE_SECONDS, SourceTag, foley, surroundings::Surroundings};
use crate::{
    AudioBlock, BLOCK_SAMPLES, BLOCK_SECONDS, RATE,
    synth::{Bus, FilterBank, MixLevels, NoiseRng, SmoothedLevel, panned, sine, value_noise},
};
use base::random::KeyedRng;
use glam::{Vec2, Vec4, Vec4Swizzles};

/// Long enough for a bubble that begins at the end of a block.
const PENDING_SAMPLES: usize = 4 * BLOCK_SAMPLES;

pub(super) struct WaterSynth {
    rng: KeyedRng,
    noise: NoiseRng,
    seconds: f64,
    stream: SmoothedLevel,
    rush: FilterBank,
    next_wave_seconds: f64,
    /// This block and the next few, with the bubbles that have begun.
    pending: Vec<Vec2>,
}

impl WaterSynth {
    pub fn new(rng: KeyedRng) -> Self {
        Self {
            rng,
            noise: NoiseRng::new(rng),
            seconds: 0.0,
            stream: SmoothedLevel::default(),
            rush: FilterBank::new(Vec4::new(650.0, 700.0, 1900.0, 1700.0), Vec4::splat(1.4)),
            next_wave_seconds: 0.0,
            pending: vec![Vec2::ZERO; PENDING_SAMPLES],
        }
    }

    pub fn render(&mut self, around: &Surroundings, bus: &mut Bus<SourceTag>, out: &mut AudioBlock) {
        self.seconds += f64::from(BLOCK_SECONDS);
        let near = 1.0 - 0.65 * around.slow_motion;
        let stream = around.waters.stream;
        let shore = around.waters.shore;
        let surge = 0.6 + 0.8 * value_noise(self.rng, self.seconds * 3.0);
        let level = self.stream.toward(stream.level * near, CROSS_FADE_SECONDS);
        if level(0) > 0.005 {
            // From afar, only the largest bubbles stand out of the rush.
            for _ in 0..(11.0 * surge * surge * level(0).powf(0.3)) as usize {
                let hz = 430.0 * self.noise.between(0.0, 3.3).exp2();
                let gain = 0.1 * level(0) * self.noise.between(0.3, 1.0).powi(5) * (900.0 / hz).powf(0.25);
                let pan = stream.pan + 0.5 * self.noise.white();
                self.bubble(hz, 0.33 * hz.sqrt(), panned(pan) * gain);
            }
            for (index, out) in out.iter_mut().enumerate() {
                let rush = self.rush.band(self.noise.four());
                *out += (rush.xy() + rush.zw() * 0.4) * level(index) * 0.04;
            }
        }
        if self.seconds > self.next_wave_seconds && shore.level > 0.02 {
            self.next_wave_seconds = self.seconds + f64::from(self.noise.between(0.5, 1.9));
            let gain = 0.24 * shore.level * near * self.noise.between(0.4, 1.0);
            let levels = MixLevels { gain, pan: shore.pan + 0.4 * self.noise.white(), wet: 0.05 };
            bus.play(foley::wavelet(self.noise.fork()), levels, 0.0, SourceTag::OneShot);
        }
        self.rain(around, near);
        out.iter_mut().zip(&mut self.pending).for_each(|(out, pending)| *out += std::mem::take(pending));
        self.pending.rotate_left(BLOCK_SAMPLES);
    }

    /// Drops tick on grass, tap on leaves and ring on water.
    fn rain(&mut self, around: &Surroundings, near: f32) {
        let drops = around.conditions.rain * (1.0 - 0.8 * around.altitude) * 7.0 + self.noise.between(0.0, 0.99);
        for _ in 0..drops as usize {
            let (lowest_hz, ring) = match () {
                () if self.noise.chance(0.3 * around.waters.shore.level) => (1300.0, 9.0),
                () if self.noise.chance(0.7 * around.leaves) => (800.0, 2.2),
                () => (1800.0, 2.2),
            };
            let hz = lowest_hz * self.noise.between(0.0, 2.0).exp2();
            let pan = self.noise.white();
            let gain = 0.2 * near * self.noise.between(0.4, 1.0).powi(6);
            self.bubble(hz, ring, panned(pan) * gain);
        }
    }

    /// Somewhere in this block. It falls to 1/e in about `ring` cycles.
    fn bubble(&mut self, hz: f32, ring: f32, gains: Vec2) {
        let start = self.noise.count(0, BLOCK_SAMPLES - 1);
        let cycles = 4.5 * ring;
        let samples = cycles / hz * RATE;
        let rise = self.noise.between(0.04, 0.25);
        for (age, out) in self.pending[start..].iter_mut().take(samples as usize).enumerate() {
            let lived = age as i32 as f32 * samples.recip();
            let fading = (1.0 - lived) * (1.0 - lived);
            *out += gains * (sine(cycles * lived * (1.0 + rise * lived)) * fading * fading * (13.0 * lived).min(1.0));
        }
    }
}
