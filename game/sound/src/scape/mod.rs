//! What the valley sounds like from where the lens is. It knows only [`Moment`]s, so it serves a film and play alike.

mod air;
mod animals;
mod camp;
mod chorus;
mod foley;
mod microphone;
mod songs;
mod surroundings;
mod water;

use super::{
    Block,
    synth::{Bus, Noise, Reverb},
};
use air::Air;
use animals::Animals;
use base::random::Dice;
use chorus::Chorus;
use film::Moment;
use std::sync::Arc;
use surroundings::Surroundings;
use water::Water;
use wild::{catalog::Species, land::Land, life::AnimalId};

/// Beds of sound pass from one place's level to the next's with this lag, which makes a cut a cross-fade.
const CROSS_FADE_SECONDS: f32 = 0.2;

/// Who makes a sound.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    /// It is short, and is left to ring out.
    Passing,
    Chorus,
    Caller(AnimalId),
}

/// The stretch of sound that leads up to a moment.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub seconds: f32,
    /// The valley's seconds in each of those.
    pub speed: f32,
}

pub(super) struct Soundscape {
    land: Arc<Land>,
    species: Arc<[Species]>,
    surroundings: Option<Surroundings>,
    air: Air,
    water: Water,
    chorus: Chorus,
    animals: Animals,
    camp_noise: Noise,
    bus: Bus<Maker>,
}

impl Soundscape {
    pub fn new(land: Arc<Land>, species: Arc<[Species]>, dice: Dice) -> Self {
        let noise = |purpose| Noise::new(dice.purpose(purpose));
        Self {
            land,
            species,
            surroundings: None,
            air: Air::new(dice.purpose("air")),
            water: Water::new(dice.purpose("water")),
            chorus: Chorus::new(noise("chorus")),
            animals: Animals::new(noise("animals")),
            camp_noise: noise("camp"),
            bus: Bus::new(Reverb::new(1.7)),
        }
    }

    /// Takes in all that led up to a moment. It sounds over the next `span`, each thing at its own time.
    pub fn follow(&mut self, moment: &Moment, span: Span) {
        self.surroundings = Some(Surroundings::of(&self.land, moment, span.speed, self.surroundings.as_ref()));
        self.animals.follow((&self.land, &self.species), moment, span, &mut self.bus);
        camp::follow(&self.land, moment, span, &mut self.camp_noise, &mut self.bus);
    }

    /// How much running, stalking and fighting is in earshot, from 0 to 1.
    pub fn commotion(&self) -> f32 {
        self.animals.commotion
    }

    /// Adds the next block to `out`.
    pub fn render(&mut self, out: &mut Block) {
        let Some(surroundings) = &self.surroundings else { return };
        self.air.render(surroundings, out);
        self.water.render(surroundings, &mut self.bus, out);
        self.chorus.sing(&self.land, surroundings, &mut self.bus);
        self.bus.render(out);
    }
}
