//! Sight, hearing and scent.

mod people_sight;
mod shade;
mod wariness;

pub(crate) use shade::is_shaded;
pub use wariness::Awareness;

use crate::{
    Tick,
    action::Action,
    animal_id::AnimalId,
    catalog::Species,
    flora::{CELL_M, Flora},
    land::{SpatialGrid, Terrain, Walkability},
    life::{
        animal::{Animal, CANTER_OVER_TROT, Gene},
        state::{IndexEntry, SpeciesTraits, ValleyState},
    },
};
use base::{random::KeyedRng, word_enum};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Scent fans out this far to each side for each metre down the wind.
const PLUME_SPREAD: f32 = 0.35;
/// A carcass smells from this many times as far as an animal.
const REEK: f32 = 3.0;
/// Less of a body than this, seen through cover, goes unnoticed.
const LEAST_SHOWING: f32 = 0.3;

word_enum! {
    pub enum Sense { Sight, Hearing, Scent }
}

/// What one animal can know in one tick. It only reads, so all animals can think at once.
#[derive(Clone, Copy)]
pub struct Senses<'a> {
    pub me: &'a Animal,
    pub(crate) species: &'a Species,
    pub(crate) traits: &'a SpeciesTraits,
    pub(crate) valley: &'a ValleyState,
}

/// How plain something is to the eye, the ear and the nose.
#[derive(Clone, Copy)]
struct Signs {
    showing: f32,
    loudness: f32,
    scent: f32,
}

impl ValleyState {
    /// What an animal can know now.
    pub fn senses<'a>(&'a self, animal: &'a Animal) -> Senses<'a> {
        Senses::new(animal, self)
    }
}

impl<'a> Senses<'a> {
    fn new(me: &'a Animal, valley: &'a ValleyState) -> Self {
        Self {
            me,
            species: &valley.environment.species[me.species],
            traits: &valley.environment.traits[me.species],
            valley,
        }
    }

    /// The number of this tick.
    pub fn tick(&self) -> u64 {
        self.now().0
    }

    pub fn now(&self) -> Tick {
        self.valley.tick()
    }

    pub fn terrain(&self) -> &'a Terrain {
        self.valley.terrain()
    }

    pub fn flora(&self) -> &'a Flora {
        self.valley.flora()
    }

    /// Random numbers for this animal, this tick and one purpose.
    #[inline]
    pub fn dice(&self, purpose: &str) -> KeyedRng {
        self.valley.environment.rng.key(self.tick() << 24 ^ u64::from(self.me.id.0)).purpose(purpose)
    }

    pub fn animal(&self, id: AnimalId) -> Option<&'a Animal> {
        self.valley.animal(id)
    }

    pub fn species_of(&self, animal: &Animal) -> &'a Species {
        &self.valley.species()[animal.species]
    }

    pub fn distance_m(&self, other: &Animal) -> f32 {
        self.me.position.distance(other.position)
    }

    /// The other animals within `reach_m`, alive or dead, noticed or not.
    pub fn around(&self, reach_m: f32) -> impl Iterator<Item = &'a Animal> + Clone + use<'a> {
        let me = self.me;
        self.valley.animals_near(me.position, reach_m).filter(move |other| other.id != me.id)
    }

    /// The sense by which it notices another, if any does.
    pub fn notices(&self, other: &Animal) -> Option<Sense> {
        if let Some(people) = self.valley.environment.people.as_ref().filter(|_| self.traits.is_person) {
            return self.perceives(&people.life.senses, other);
        }
        if other.action == Action::Hide {
            return None;
        }
        self.sense_of(other.position, self.signs(other), || self.top_of(other))
    }

    #[inline]
    fn sense_of(&self, spot: Vec2, signs: Signs, top: impl FnOnce() -> Vec3) -> Option<Sense> {
        let Signs { showing, loudness, scent } = signs;
        let senses = &self.species.senses;
        let offset = spot - self.me.position;
        let gap_m = offset.length();
        let sky = self.flora().sky();
        let keenness = self.me.genes[Gene::Senses] * attention(self.me.action);

        let downwind_m = -offset.dot(sky.wind);
        let scent_m = senses.scent_m * self.me.genes[Gene::Senses] * scent;
        // Close by, scent eddies every way.
        let is_in_plume = offset.perp_dot(sky.wind).abs() < downwind_m * PLUME_SPREAD + scent_m * 0.05;
        if gap_m < senses.hearing_m * keenness * loudness {
            Some(Sense::Hearing)
        } else if gap_m < scent_m && is_in_plume {
            Some(Sense::Scent)
        } else {
            let is_in_view = gap_m < senses.sight_m * keenness * showing * sky.visibility
                && offset.dot(self.me.forward) >= gap_m * self.traits.cos_half_field;
            (is_in_view && self.has_line_of_sight(top(), gap_m)).then_some(Sense::Sight)
        }
    }

    fn signs(&self, other: &Animal) -> Signs {
        let trot_mps = self.species_of(other).motion.trot_mps;
        let bulk = (0.3 + self.traits_of(other).size.height_m * other.build.scale).min(1.0);
        let (showing, loudness) = match other.action {
            _ if other.speed_mps > trot_mps * CANTER_OVER_TROT => (1.0, 1.0),
            Action::Stalk => (0.25, 0.08),
            Action::Lie | Action::Sleep | Action::Fall => (0.45, 0.0),
            Action::Howl => (1.0, 1.0),
            _ => (0.9, 0.1 + 0.4 * other.speed_mps / trot_mps),
        };
        Signs { showing: showing * bulk, loudness: loudness * bulk, scent: if other.is_alive() { 1.0 } else { REEK } }
    }

    /// Where sight lines to and from an animal start, at the level of its feet.
    fn feet_of(&self, animal: &Animal) -> Vec3 {
        animal.placement(&self.terrain().land).position
    }

    fn top_of(&self, animal: &Animal) -> Vec3 {
        let feet = self.feet_of(animal);
        feet.with_y(feet.y + 0.15 + self.traits_of(animal).size.height_m * animal.build.scale)
    }

    fn has_line_of_sight(&self, back: Vec3, gap_m: f32) -> bool {
        let land = &self.terrain().land;
        let cover = &self.flora().soil.cover;
        let steps = (gap_m / CELL_M) as u32 + 1;
        let eye = self.top_of(self.me);
        let mut showing = 1.0;
        (1..steps).all(|step| {
            let share = step as f32 / steps as f32;
            let point = eye.xz().lerp(back.xz(), share);
            showing *= 1.0 - f32::from(*cover.nearest(point)) / 255.0;
            showing > LEAST_SHOWING && land.ground_m(point) < eye.y + (back.y - eye.y) * share
        })
    }

    pub(crate) fn traits_of(&self, animal: &Animal) -> &'a SpeciesTraits {
        &self.valley.environment.traits[animal.species]
    }

    pub(crate) fn walkability(&self) -> Walkability<'a> {
        self.valley.environment.walkability(self.me.species)
    }

    /// The living others of its species.
    pub(crate) fn kin(&self, reach_m: f32) -> impl Iterator<Item = &'a Animal> + Clone + use<'a> {
        let me = self.me;
        self.valley.kin_near(me.species, me.position, reach_m).filter(move |other| other.id != me.id)
    }

    pub(crate) fn predators(&self, reach_m: f32) -> impl Iterator<Item = &'a Animal> + use<'a> {
        let traits = &self.valley.environment.traits;
        let mine = self.me.species;
        self.among(&self.valley.animal_index.hunters, reach_m, move |species| {
            species != mine && (traits[species].hunts(mine) || traits[species].is_person)
        })
    }

    pub(crate) fn prey(&self, reach_m: f32) -> impl Iterator<Item = &'a Animal> + use<'a> {
        let traits = self.traits;
        let mine = self.me.species;
        self.among(&self.valley.animal_index.living, reach_m, move |species| species != mine && traits.hunts(species))
    }

    /// Those within the reach of any of its senses.
    pub(crate) fn carcasses(&self) -> impl Iterator<Item = &'a Animal> + use<'a> {
        let senses = &self.species.senses;
        self.among(&self.valley.animal_index.carcasses, senses.sight_m.max(senses.scent_m * REEK), |_| true)
    }

    /// How much it would like to be at a spot.
    pub(crate) fn appeal(&self, spot: Vec2) -> f32 {
        let is_shunned = self.valley.shunned_hearth(spot, 8.0).is_some() && !self.traits.is_person;
        let shyness = self.species.senses.shuns_kills;
        let dread = if shyness > 0.0 { shyness * self.flora().traces.dread(spot) } else { 0.0 };
        if is_shunned { 1e-4 } else { self.traits.appeal(self.flora().site(spot), &self.me.genes) / (1.0 + dread) }
    }

    fn among<F: Fn(usize) -> bool>(
        &self,
        buckets: &'a SpatialGrid<IndexEntry>,
        reach_m: f32,
        is_wanted: F,
    ) -> impl Iterator<Item = &'a Animal> + use<'a, F> {
        let animals = self.valley.animals();
        let entries = buckets.near(self.me.position, reach_m).filter(move |entry| is_wanted(entry.1.species as usize));
        entries.map(|entry| &animals[entry.1.index as usize])
    }
}

/// What an action multiplies the range of sight and hearing by.
fn attention(action: Action) -> f32 {
    match action {
        Action::Sleep => 0.4,
        Action::Graze | Action::Browse | Action::Drink | Action::Feed | Action::Spar => 0.6,
        Action::Alert => 1.25,
        _ => 1.0,
    }
}
