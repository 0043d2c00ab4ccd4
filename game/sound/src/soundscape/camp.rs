//! Fires that crackle, and trees that come down.

use super::{
    SourceTag, TimeStep,
    foley::{self, GroundMaterial},
    microphone::spatialise,
};
use crate::synth::{Bus, NoiseRng};
use base::math::lift;
use film::Moment;
use glam::Vec2;
use wild::{camp::FALL_SECONDS, catalog::Article, land::Land, seconds_in};

const CRACKLES_PER_SECOND: f32 = 14.0;
const FAINTEST_GAIN: f32 = 0.01;

pub(super) fn follow(
    land: &Land,
    moment: &Moment,
    time_step: TimeStep,
    noise: &mut NoiseRng,
    bus: &mut Bus<SourceTag>,
) {
    let levels = |spot: Vec2| spatialise(&moment.lens, lift(spot, land.ground_m(spot) + 0.5));
    let count =
        |per_second: f32, noise: &mut NoiseRng| (per_second * time_step.seconds + noise.between(0.0, 1.0)) as usize;
    for fire in moment.works.all(Article::Campfire).filter(|fire| levels(fire.position).gain > FAINTEST_GAIN) {
        for _ in 0..count(CRACKLES_PER_SECOND * fire.blaze(moment.tick()), noise) {
            let (sound, level) = match noise.chance(0.2) {
                true => (foley::knock(0.15, noise), 0.25 * noise.between(0.3, 1.0).powi(3)),
                false => {
                    (foley::tread(GroundMaterial::Litter, noise.between(0.3, 3.0), noise), noise.between(0.02, 0.07))
                }
            };
            bus.play(
                sound,
                levels(fire.position).louder(level),
                noise.between(0.0, time_step.seconds),
                SourceTag::OneShot,
            );
        }
    }
    for (cut, felled_tick) in moment.works.cuts.iter().filter_map(|cut| Some((cut, cut.felled_tick?))) {
        let seconds = seconds_in(moment.tick() - felled_tick.time()) as f32;
        let foot = levels(cut.tree.position);
        let crown = levels(cut.tree.position + cut.toward * cut.tree.height_m / 2.0);
        // Fibres snap ever faster as it leans, and the crown rushes through the air.
        for _ in 0..count(if (0.0..FALL_SECONDS).contains(&seconds) { 4.0 + 5.0 * seconds } else { 0.0 }, noise) {
            let delay_seconds = noise.between(0.0, time_step.seconds);
            bus.play(foley::knock(noise.between(0.6, 2.5), noise), foot.louder(0.3), delay_seconds, SourceTag::OneShot);
            bus.play(
                foley::tread(GroundMaterial::Grass, 9.0, noise),
                crown.louder(0.02 * seconds * seconds),
                delay_seconds,
                SourceTag::OneShot,
            );
        }
        if (0.0..time_step.seconds * time_step.speed).contains(&(seconds - FALL_SECONDS)) {
            bus.play(foley::thud(4.0, noise), crown.louder(1.6), 0.0, SourceTag::OneShot);
            for _ in 0..8 {
                let sound = foley::tread(GroundMaterial::Litter, noise.between(2.0, 9.0), noise);
                bus.play(sound, crown.louder(0.6), noise.between(0.0, 0.6), SourceTag::OneShot);
            }
        }
    }
}
