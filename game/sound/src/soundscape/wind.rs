//! Wind, the leaves that it stirs, and the wash of rain.

use super::{CROSS_FADE_SECONDS, surroundings::Surroundings};
use crate::{
    AudioBlock, BLOCK_SECONDS,
    synth::{FilterBank, NoiseRng, SmoothedLevel, value_noise},
};
use base::{math::smoothstep, random::KeyedRng};
use glam::{Vec2, Vec4, Vec4Swizzles};

pub(super) struct WindSynth {
    rng: KeyedRng,
    noise: NoiseRng,
    seconds: f64,
    /// In pairs of left and right: the wind's body and its moan, then the leaves and the rain.
    filters: [FilterBank; 2],
    /// Takes the fizz off each.
    softening: [FilterBank; 2],
    force: SmoothedLevel,
    levels: [SmoothedLevel; 4],
    flutter: Vec4,
}

impl WindSynth {
    pub fn new(rng: KeyedRng) -> Self {
        Self {
            rng,
            noise: NoiseRng::new(rng),
            seconds: 0.0,
            filters: Default::default(),
            softening: [1300.0, 5000.0].map(|hz| FilterBank::new(Vec4::splat(hz), Vec4::splat(0.6))),
            force: SmoothedLevel::default(),
            levels: Default::default(),
            flutter: Vec4::ZERO,
        }
    }

    pub fn render(&mut self, around: &Surroundings, out: &mut AudioBlock) {
        self.seconds += f64::from(BLOCK_SECONDS);
        let sky = around.conditions;
        let wave =
            |which: u32, seconds: f64, late: f64| value_noise(self.rng.key(which), (self.seconds + late) / seconds);
        // A gust reaches one ear before the other.
        let gusts = Vec2::from(
            [0.0, 0.5]
                .map(|late| 0.5 * wave(0, 4.3, late) + 0.33 * wave(1, 1.7, late) + 0.17 * wave(2, 0.45, 9.0 * late)),
        );
        let gust = gusts.element_sum() / 2.0;
        // The sun stirs the air, and fog lies only in a calm.
        let by_day = smoothstep(5.0, 11.0, sky.hour) * smoothstep(21.0, 16.0, sky.hour);
        let weather = (0.7 + 0.3 * by_day + 0.2 * sky.overcast + 0.3 * sky.snowfall) * (1.0 - 0.45 * sky.fog);
        let _ = self.force.toward(around.wind * weather, CROSS_FADE_SECONDS);
        let force = self.force.level();
        let near = 1.0 - 0.65 * around.slow_motion;

        let body_hz = 110.0 + gusts * gusts * (380.0 + 520.0 * force);
        let moan_hz = Vec2::new(1.0, 1.34) * (300.0 + 520.0 * gust);
        self.filters[0].tune(Vec4::from((body_hz, moan_hz)), Vec4::new(0.8, 0.8, 14.0, 18.0));
        self.filters[1].tune(Vec4::from((1500.0 + 2600.0 * gusts, Vec2::splat(1600.0))), Vec4::new(0.7, 0.7, 0.4, 0.4));
        let targets = [
            0.26 * force.powf(0.8) * (0.22 + 1.5 * gust * gust),
            0.9 * smoothstep(0.5, 1.1, force) * gust * gust * near,
            0.065 * around.leaves.sqrt() * weather * gust.powi(3) * (1.0 - 0.7 * around.altitude) * near,
            0.034 * sky.rain * (0.45 + 1.1 * gust) * near,
        ];
        let [body, moan, leaves, rain] =
            [0, 1, 2, 3].map(|track| self.levels[track].toward(targets[track], CROSS_FADE_SECONDS));
        let mut flurry = Vec4::ONE;
        for (index, out) in out.iter_mut().enumerate() {
            // Leaves and drops come in flurries, many times a second.
            if index % 400 == 0 {
                flurry = (self.noise.four() * Vec4::new(0.9, 0.9, 0.35, 0.35)).exp();
            }
            self.flutter += (flurry - self.flutter) * 0.004;
            let noise = self.noise.four();
            let deep = self.softening[0].low(self.filters[0].band(noise));
            let high = self.softening[1].low(self.filters[1].band(noise.zwxy())) * self.flutter;
            *out +=
                deep.xy() * body(index) + deep.zw() * moan(index) + high.xy() * leaves(index) + high.zw() * rain(index);
        }
    }
}
