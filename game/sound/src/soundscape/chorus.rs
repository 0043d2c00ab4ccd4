//! Which of a biome's singers sing, and when.

use super::{SourceTag, songs::phrase, surroundings::Surroundings};
use crate::{
    BLOCK_SECONDS,
    synth::{Bus, MixLevels, NoiseRng},
};
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec2;
use std::collections::BTreeMap;
use wild::{
    catalog::{Region, Singer, Song},
    land::Land,
};

/// Of each kind, this many are in earshot. Each keeps to its own perch and its own few phrases.
const PERCHES: usize = 3;
const PHRASES: u32 = 3;
/// A new place has been singing for this long when we come to it.
const HEAD_START_SECONDS: f32 = 3.0;
/// When the dawn chorus is at its height.
const PEAK_AFTER_SUNRISE_MINUTES: f32 = 27.0;

pub(super) struct Chorus {
    noise: NoiseRng,
    /// The spot and the hour of the last block.
    last: Option<(Vec2, f32)>,
    /// Keys the singers of this place.
    place: KeyedRng,
    /// By biome, singer and perch, the seconds until each has its breath back.
    busy: BTreeMap<[usize; 3], f32>,
}

impl Chorus {
    pub fn new(noise: NoiseRng) -> Self {
        Self { noise, last: None, place: KeyedRng::new(0), busy: BTreeMap::new() }
    }

    pub fn sing(&mut self, land: &Land, around: &Surroundings, bus: &mut Bus<SourceTag>) {
        let now = (around.spot, around.conditions.hour);
        // Song runs on over a cut within a scene, which is what binds its shots together.
        let is_same_scene = |(spot, hour): (Vec2, f32)| {
            spot.distance(now.0) < 250.0 && ((hour - now.1 + 12.0).rem_euclid(24.0) - 12.0).abs() < 0.5
        };
        let mut seconds = BLOCK_SECONDS;
        if !self.last.replace(now).is_some_and(is_same_scene) {
            bus.set_levels(SourceTag::Chorus, None);
            self.busy.clear();
            self.place = KeyedRng::new(self.noise.white().to_bits().into());
            seconds = HEAD_START_SECONDS;
        }
        self.busy.retain(|_, left| {
            *left -= BLOCK_SECONDS;
            *left > 0.0
        });
        for (biome_index, (biome, share)) in land.biomes_at(around.spot).enumerate() {
            for (index, singer) in biome.sound.singers.iter().enumerate() {
                let chance =
                    singer.per_minute / 60.0 * seconds * share * song_rate_factor(singer, &land.region, around);
                let who = [biome_index, index, self.noise.count(0, PERCHES - 1)];
                if self.noise.chance(chance) && !self.busy.contains_key(&who) {
                    self.begin(singer, who, around, bus);
                }
            }
        }
    }

    fn begin(&mut self, singer: &Singer, who: [usize; 3], around: &Surroundings, bus: &mut Bus<SourceTag>) {
        let own = who.iter().fold(self.place, |rng, &key| rng.index(key));
        let hz = singer.pitch_hz.0 * own.purpose("pitch").between(0.93, 1.07);
        let (sound, level) =
            phrase(singer.song, hz, NoiseRng::new(own.key(self.noise.count(1, PHRASES as usize) as u32)));
        let far = (who[2] as f32 + own.purpose("distance").unit()) / PERCHES as f32;
        let gain = 0.085 * level * 0.27f32.powf(far) * (1.0 - 0.65 * around.altitude.max(around.slow_motion));
        let wet = (0.12 + 0.35 * far) * (0.6 + 0.6 * around.leaves);
        self.busy.insert(who, sound.seconds() + 0.5);
        let levels = MixLevels { gain, pan: own.purpose("side").between(-0.85, 0.85), wet };
        bus.play(sound, levels, self.noise.between(0.0, 0.3), SourceTag::Chorus);
    }
}

/// What the hour, the season and the weather multiply a singer's rate by.
fn song_rate_factor(singer: &Singer, region: &Region, around: &Surroundings) -> f32 {
    let sky = around.conditions;
    let waters = around.waters;
    let dry = 1.0 - sky.rain.max(sky.snowfall);
    let peak_hour = ((region.sun.sunrise_hour() * 60.0).round() + PEAK_AFTER_SUNRISE_MINUTES) / 60.0;
    let mood = match singer.song {
        Song::Croak => 1.0 + sky.rain,
        Song::Chirp => dry,
        Song::Rasp => dry * (1.0 - 0.8 * sky.overcast),
        _ => (0.15 + 0.85 * dry) * (1.0 + 1.3 * smoothstep(2.5, 0.5, (sky.hour - peak_hour).abs())),
    };
    let water =
        if singer.by_water { smoothstep(0.03, 0.3, waters.shore.level.max(0.3 * waters.stream.level)) } else { 1.0 };
    f32::from(singer.is_about(region, sky.hour, sky.year)) * mood * water * (1.0 - 0.7 * around.slow_motion)
}
