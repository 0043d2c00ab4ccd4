//! What the valley sounds like from where the lens is. It knows only [`Moment`]s, so it serves a film and play alike.

mod animals;
mod camp;
mod chorus;
mod foley;
mod microphone;
mod songs;
mod surroundings;
mod water;
mod wind;

use super::{
    AudioBlock,
    synth::{Bus, NoiseRng, Reverb},
};
use animals::AnimalSounds;
use base::random::KeyedRng;
use chorus::Chorus;
use film::Moment;
use std::sync::Arc;
use surroundings::Surroundings;
use water::WaterSynth;
use wild::{catalog::Species, land::Land, life::AnimalId};
use wind::WindSynth;

/// Continuous sounds pass from one place's level to the next's with this lag, which makes a cut a cross-fade.
const CROSS_FADE_SECONDS: f32 = 0.2;

/// Who makes a sound.
#[derive(Clone, Copy, PartialEq)]
enum SourceTag {
    /// It is short, and is left to ring out.
    OneShot,
    Chorus,
    Caller(AnimalId),
}

/// The stretch of sound that leads up to a moment.
#[derive(Clone, Copy)]
pub(super) struct TimeStep {
    pub seconds: f32,
    /// The valley's seconds in each of those.
    pub speed: f32,
}

pub(super) struct Soundscape {
    land: Arc<Land>,
    species: Arc<[Species]>,
    surroundings: Option<Surroundings>,
    wind: WindSynth,
    water: WaterSynth,
    chorus: Chorus,
    animals: AnimalSounds,
    camp_noise: NoiseRng,
    bus: Bus<SourceTag>,
}

impl Soundscape {
    pub fn new(land: Arc<Land>, species: Arc<[Species]>, rng: KeyedRng) -> Self {
        let noise = |purpose| NoiseRng::new(rng.purpose(purpose));
        Self {
            land,
            species,
            surroundings: None,
            wind: WindSynth::new(rng.purpose("air")),
            water: WaterSynth::new(rng.purpose("water")),
            chorus: Chorus::new(noise("chorus")),
            animals: AnimalSounds::new(noise("animals")),
            camp_noise: noise("camp"),
            bus: Bus::new(Reverb::new(1.7)),
        }
    }

    /// Takes in all that led up to a moment. It sounds over the next `time_step`, each thing at its own time.
    pub fn follow(&mut self, moment: &Moment, time_step: TimeStep) {
        self.surroundings = Some(Surroundings::of(&self.land, moment, time_step.speed, self.surroundings.as_ref()));
        self.animals.follow(&self.land, &self.species, moment, time_step, &mut self.bus);
        camp::follow(&self.land, moment, time_step, &mut self.camp_noise, &mut self.bus);
    }

    /// How much running, stalking and fighting is in earshot, from 0 to 1.
    pub fn activity(&self) -> f32 {
        self.animals.activity
    }

    /// Adds the next block to `out`.
    pub fn render(&mut self, out: &mut AudioBlock) {
        let Some(surroundings) = &self.surroundings else { return };
        self.wind.render(surroundings, out);
        self.water.render(surroundings, &mut self.bus, out);
        self.chorus.sing(&self.land, surroundings, &mut self.bus);
        self.bus.render(out);
    }
}
