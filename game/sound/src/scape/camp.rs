//! Fires that crackle, and trees that come down.

use super::{
    Maker, Span,
    foley::{self, Ground},
    microphone::hear,
};
use crate::synth::{Bus, Noise};
use base::math::lift;
use film::Moment;
use glam::Vec2;
use wild::{TICKS_PER_SECOND, camp::FALL_SECONDS, catalog::Article, land::Land};

const CRACKLES_PER_SECOND: f32 = 14.0;
const FAINTEST_GAIN: f32 = 0.01;

pub(super) fn follow(land: &Land, moment: &Moment, span: Span, noise: &mut Noise, bus: &mut Bus<Maker>) {
    let placing = |spot: Vec2| hear(&moment.lens, lift(spot, land.ground_m(spot) + 0.5));
    let count = |per_second: f32, noise: &mut Noise| (per_second * span.seconds + noise.between(0.0, 1.0)) as usize;
    for fire in moment.works.all(Article::Campfire).filter(|fire| placing(fire.position).gain > FAINTEST_GAIN) {
        for _ in 0..count(CRACKLES_PER_SECOND * fire.blaze(moment.tick()), noise) {
            let (sound, level) = match noise.chance(0.2) {
                true => (foley::knock(0.15, noise), 0.25 * noise.between(0.3, 1.0).powi(3)),
                false => (foley::tread(Ground::Litter, noise.between(0.3, 3.0), noise), noise.between(0.02, 0.07)),
            };
            bus.play(sound, placing(fire.position).louder(level), noise.between(0.0, span.seconds), Maker::Passing);
        }
    }
    for (cut, felled_tick) in moment.works.cuts.iter().filter_map(|cut| Some((cut, cut.felled_tick?))) {
        let seconds = ((moment.tick() - felled_tick as f64) / TICKS_PER_SECOND as f64) as f32;
        let foot = placing(cut.tree.position);
        let crown = placing(cut.tree.position + cut.toward * cut.tree.height_m / 2.0);
        // Fibres snap ever faster as it leans, and the crown rushes through the air.
        for _ in 0..count(if (0.0..FALL_SECONDS).contains(&seconds) { 4.0 + 5.0 * seconds } else { 0.0 }, noise) {
            let delay_seconds = noise.between(0.0, span.seconds);
            bus.play(foley::knock(noise.between(0.6, 2.5), noise), foot.louder(0.3), delay_seconds, Maker::Passing);
            bus.play(
                foley::tread(Ground::Grass, 9.0, noise),
                crown.louder(0.02 * seconds * seconds),
                delay_seconds,
                Maker::Passing,
            );
        }
        if (0.0..span.seconds * span.speed).contains(&(seconds - FALL_SECONDS)) {
            bus.play(foley::thud(4.0, noise), crown.louder(1.6), 0.0, Maker::Passing);
            for _ in 0..8 {
                let sound = foley::tread(Ground::Litter, noise.between(2.0, 9.0), noise);
                bus.play(sound, crown.louder(0.6), noise.between(0.0, 0.6), Maker::Passing);
            }
        }
    }
}
