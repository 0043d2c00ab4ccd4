use super::{Action, Animal, AnimalId, Valley};
use crate::{Place, PlaceKind, catalog::Species, land::Terrain, random::Dice};

/// What one animal can know in one tick. It only reads, so all animals can think at once.
#[derive(Clone, Copy)]
pub struct Senses<'a> {
    pub me: &'a Animal,
    pub(super) valley: &'a Valley,
}

impl<'a> Senses<'a> {
    pub fn tick(&self) -> u64 {
        self.valley.tick()
    }

    pub fn terrain(&self) -> &'a Terrain {
        self.valley.terrain()
    }

    /// Random numbers for this animal, this tick and one purpose.
    pub fn dice(&self, purpose: &str) -> Dice {
        Dice::new(self.valley.world().seed).key(self.me.id.0).key(self.tick()).purpose(purpose)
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

    /// The other animals within `reach_m`, alive or dead.
    pub fn around(&self, reach_m: f32) -> impl Iterator<Item = &'a Animal> + Clone + use<'a> {
        let me = self.me;
        self.valley.animals_near(me.position, reach_m).filter(move |other| other.id != me.id)
    }

    pub fn places(&self, kind: PlaceKind) -> impl Iterator<Item = &'a Place> + use<'a> {
        self.valley.world().places.iter().filter(move |place| place.kind == kind)
    }

    pub(super) fn leader(&self) -> Option<&'a Animal> {
        self.animal(self.me.leader()?)
    }

    pub(super) fn is_my_food(&self, other: &Animal) -> bool {
        other.perch().is_none() && self.species_of(self.me).diet.prey.contains(&self.species_of(other).name)
    }

    /// The nearest predator that it has noticed. A quiet one gets closer than a running one.
    pub(super) fn threat(&self) -> Option<&'a Animal> {
        let mine = self.species_of(self.me);
        let is_noticed = |other: &&Animal| {
            let is_predator = other.species != self.me.species
                && other.is_alive()
                && self.species_of(other).diet.prey.contains(&mine.name);
            let noticeable = match other.action {
                Action::Stalk | Action::Lie | Action::Sleep | Action::Feed | Action::Drink => 0.5,
                _ if other.speed_mps > self.species_of(other).motion.trot_mps * 1.3 => 1.0,
                _ => 0.7,
            };
            is_predator && self.distance_m(other) < mine.senses.flight_m * noticeable
        };
        crate::math::least(self.around(mine.senses.flight_m).filter(is_noticed), |other| self.distance_m(other))
    }

    pub(super) fn tick_days(&self) -> f32 {
        1.0 / self.valley.clock().ticks_per_day() as f32
    }
}
