use super::{
    Animal, AnimalId, Brain, Cause, Decision, Event, Happening, Senses, State, animal::index_of, event::Journal,
    groups, hunts::Hunts, mind::Instinct, motion, needs::Exertion, spawn,
};
use crate::{
    Clock, Result, TICK_SECONDS, World,
    catalog::{Catalog, Settings, Species},
    land::{Buckets, Terrain},
    store,
    weather::Conditions,
};
use glam::Vec2;
use rayon::prelude::*;
use std::sync::Arc;

/// The share of a body's mass that can be eaten.
const EDIBLE_SHARE: f32 = 0.5;
/// The share of its own mass that a starving meat-eater puts away.
const MEAL_SHARE: f32 = 0.25;
/// The share of its health that prey of just the size a hunter can overpower loses in a second.
const BITE_PER_SECOND: f32 = 0.45;
const ROTTING_DAYS: f32 = 0.75;

/// A world with its animals at one tick. A clone is a cheap checkpoint that has the same future.
#[derive(Clone)]
pub struct Valley {
    world: Arc<World>,
    terrain: Arc<Terrain>,
    species: Arc<[Species]>,
    brains: Vec<Arc<dyn Brain>>,
    clock: Clock,
    tick: u64,
    /// In order of id.
    animals: Vec<Animal>,
    crowd: Buckets,
    hunts: Hunts,
}

impl Valley {
    pub fn new(world: World, catalog: &Catalog, settings: &Settings) -> Result<Self> {
        let terrain = Terrain::new(world.land.clone());
        let animals = spawn::first_animals(&world, &terrain, catalog, settings.animal_density)?;
        Ok(Self {
            crowd: Buckets::new(world.land.size_m(), 32.0, animals.iter().map(|animal| animal.position)),
            world: Arc::new(world),
            terrain: Arc::new(terrain),
            species: catalog.species.clone(),
            brains: catalog.species.iter().map(|_| Arc::new(Instinct) as Arc<dyn Brain>).collect(),
            clock: Clock::new(settings),
            tick: 0,
            animals,
            hunts: Hunts::default(),
        })
    }

    /// Makes a species, by its index, think with `brain`.
    pub fn set_brain(&mut self, species: usize, brain: Arc<dyn Brain>) {
        self.brains[species] = brain;
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.terrain
    }

    pub fn species(&self) -> &Arc<[Species]> {
        &self.species
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// The hour, season and weather at any tick, past or to come.
    pub fn conditions_at(&self, tick: f64) -> Conditions {
        Conditions::of_valley(self.world.seed, &self.clock, tick)
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The living and the carcasses, in order of id.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    pub fn animal(&self, id: AnimalId) -> Option<&Animal> {
        index_of(&self.animals, id).map(|index| &self.animals[index])
    }

    pub fn animals_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Animal> + Clone {
        let animals = self.crowd.near(centre, reach_m).map(|index| &self.animals[index]);
        animals.filter(move |animal| animal.position.distance_squared(centre) <= reach_m * reach_m)
    }

    /// Equal for two valleys whose animals are alike in every bit.
    pub fn checksum(&self) -> String {
        store::fingerprint(
            &rmp_serde::to_vec(&(self.tick, &self.animals, &self.hunts)).expect("plain data can be written to memory"),
        )
    }

    /// The first half of a tick, for one animal: sense and think.
    pub fn decide(&self, animal: &Animal) -> Decision {
        self.brains[animal.species].think(
            &self.species[animal.species],
            &animal.mind,
            &Senses { me: animal, valley: self },
        )
    }

    /// A whole tick, with the animals thinking in parallel.
    pub fn step(&mut self) -> Vec<Event> {
        let decisions = self.animals.par_iter().with_min_len(256).map(|animal| self.decide(animal)).collect();
        self.carry_out(decisions)
    }

    /// The second half of a tick: move, then settle conflicts in order of id.
    ///
    /// # Panics
    /// Unless there is one decision for each of [`Self::animals`], in their order.
    pub fn carry_out(&mut self, decisions: Vec<Decision>) -> Vec<Event> {
        assert_eq!(decisions.len(), self.animals.len(), "every animal must decide");
        let mut journal = Journal { tick: self.tick, events: Vec::new() };
        let contacts: Vec<_> = decisions.iter().map(|decision| (decision.bite, decision.group_change)).collect();
        for (index, decision) in decisions.into_iter().enumerate() {
            self.act(index, decision, &mut journal);
        }
        if journal.events.iter().any(|event| matches!(event.what, Happening::Death { .. })) {
            groups::close_ranks(&mut self.animals);
        }
        for (index, (bite, group_change)) in contacts.into_iter().enumerate() {
            if let Some(victim) = bite.and_then(|id| index_of(&self.animals, id)) {
                self.bite(index, victim);
            }
            if let Some(change) = group_change {
                let species = &self.species[self.animals[index].species];
                groups::change(&mut self.animals, index, change, species, &mut journal);
            }
        }
        self.hunts.update(&self.animals, &mut journal);
        self.tick += 1;
        let rotting_ticks = (ROTTING_DAYS * self.clock.ticks_per_day() as f32) as u64;
        self.animals.retain(|animal| animal.is_alive() || self.tick - animal.mind.since_tick < rotting_ticks);
        self.crowd.refill(self.animals.iter().map(|animal| animal.position));
        journal.events
    }

    fn act(&mut self, index: usize, decision: Decision, journal: &mut Journal) {
        let animal = &mut self.animals[index];
        let species = &self.species[animal.species];
        let before = animal.state();
        (animal.mind, animal.action, animal.gaze_rad) = (decision.mind, decision.action, decision.gaze_rad);
        if let Some(what) = entering(animal).filter(|_| animal.state() != before) {
            journal.record(animal, what);
        }
        motion::step(animal, species, decision.acceleration_mps2, &self.terrain);
        if animal.is_alive() {
            let tick_days = 1.0 / self.clock.ticks_per_day() as f32;
            let spent = Exertion {
                action: animal.action,
                speed_mps: animal.speed_mps,
                has_company: animal.group_size() > 1,
                tick_days,
            };
            animal.needs.advance(species, &spent);
        } else if before != State::Die {
            animal.meat_kg = species.mass_kg * EDIBLE_SHARE;
        }
    }

    /// Wounds the living; takes meat from the dead.
    fn bite(&mut self, biter: usize, victim: usize) {
        let biter = &self.species[self.animals[biter].species];
        let victim = &mut self.animals[victim];
        if victim.is_alive() {
            let strength = biter.diet.overpowers_kg / self.species[victim.species].mass_kg;
            victim.needs.health = (victim.needs.health - strength * BITE_PER_SECOND * TICK_SECONDS).max(0.0);
        } else {
            let meal_ticks = biter.needs.meal_days * self.clock.ticks_per_day() as f32;
            victim.meat_kg = (victim.meat_kg - biter.mass_kg * MEAL_SHARE / meal_ticks).max(0.0);
        }
    }
}

/// What it means that an animal has just entered its state.
fn entering(animal: &Animal) -> Option<Happening> {
    let wasted = |need: f32| need >= 1.0;
    match animal.state() {
        State::Consuming => Some(Happening::Eat),
        State::Drinking => Some(Happening::Drink),
        State::Flee => Some(Happening::Flee),
        State::Wander | State::LookForFood | State::LookForWater
            if animal.leader().is_none() && !animal.action.is_resting() =>
        {
            Some(Happening::Travel)
        }
        State::Die if animal.mind.is_afraid() => Some(Happening::Death { cause: Cause::Predator }),
        State::Die if wasted(animal.needs.thirst) => Some(Happening::Death { cause: Cause::Thirst }),
        State::Die if wasted(animal.needs.hunger) => Some(Happening::Death { cause: Cause::Hunger }),
        State::Die => Some(Happening::Death { cause: Cause::Predator }),
        _ => None,
    }
}
