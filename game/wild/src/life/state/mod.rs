//! The valley's state at one tick, and the questions that can be asked of it.

mod animal_index;
mod camps;
mod cells;
mod cramped;
mod environment;
mod intruder;
mod live_settings;
mod species_traits;

pub(crate) use animal_index::{AnimalIndex, IndexEntry, REINDEX_TICKS};
pub(crate) use environment::Environment;
pub use intruder::Intruder;
pub(crate) use live_settings::LiveSettings;
pub(crate) use species_traits::{MOST_SPECIES, SpeciesTraits};

use crate::{
    Clock, Tick, TickTime, World,
    animal_id::AnimalId,
    camp::CampState,
    catalog::{BodyPlan, Species},
    flora::Flora,
    land::Terrain,
    life::animal::{Animal, Home},
    wear::{Hollow, Mouth, Wear},
    weather::Conditions,
};
use base::store;
use glam::Vec2;
use std::sync::Arc;

/// The radius of a nest, as a multiple of the reach of its species.
const NEST_REACHES: f32 = 2.0;

/// A world with its plants and animals at one tick. It is all that a mind can read, and all that a save holds.
#[derive(Clone)]
pub struct ValleyState {
    pub(crate) environment: Arc<Environment>,
    pub(crate) live_settings: LiveSettings,
    pub(crate) tick: Tick,
    pub(crate) flora: Flora,
    pub(crate) works: Arc<CampState>,
    /// In order of id.
    pub(crate) animals: Vec<Animal>,
    pub(crate) last_id: u32,
    pub(crate) path_searches: u64,
    pub(crate) animal_index: AnimalIndex,
    /// False spares each tick a look for players' animals.
    pub(crate) has_players: bool,
    pub(crate) intruder: Option<Intruder>,
    /// Both are used within a tick, and are clear at its end.
    pub(crate) gone: Vec<AnimalId>,
    pub(crate) needs_reindex: bool,
}

impl ValleyState {
    /// With no animals yet.
    pub(crate) fn new(environment: Environment, flora: Flora) -> Self {
        Self {
            animal_index: AnimalIndex::new(environment.world.land.size_m()),
            live_settings: (&environment.settings).into(),
            environment: Arc::new(environment),
            tick: Tick::START,
            flora,
            works: Arc::default(),
            animals: Vec::new(),
            last_id: 0,
            path_searches: 0,
            has_players: false,
            intruder: None,
            gone: Vec::new(),
            needs_reindex: false,
        }
    }

    /// For when an animal has come, died or gone.
    pub(crate) fn reindex(&mut self) {
        self.animal_index.refill(&self.animals, &self.environment.traits);
        self.needs_reindex = false;
    }

    pub fn world(&self) -> &World {
        &self.environment.world
    }

    /// With the scene's plants, which are those that animals go round and climb.
    pub fn terrain(&self) -> &Arc<Terrain> {
        &self.environment.terrain
    }

    /// With the plants that now stand, for cameras.
    pub fn scenery(&self) -> &Arc<Terrain> {
        self.flora.scenery(self.terrain())
    }

    pub fn species(&self) -> &Arc<[Species]> {
        &self.environment.species
    }

    pub fn clock(&self) -> Clock {
        self.environment.clock
    }

    pub fn flora(&self) -> &Flora {
        &self.flora
    }

    /// What people have made and felled. It is a new one whenever anything in it changes.
    pub fn works(&self) -> &Arc<CampState> {
        &self.works
    }

    /// The hour, season and weather at any tick, past or to come.
    pub fn conditions_at(&self, tick: TickTime) -> Conditions {
        let Environment { world, clock, settings, .. } = &*self.environment;
        Conditions::of_valley(world.seed, &world.land.region, clock, tick).in_drought(settings.drought_at(clock, tick))
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// How often A* has run.
    pub fn path_searches(&self) -> u64 {
        self.path_searches
    }

    /// The living and the carcasses, in order of id.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    pub fn living_count(&self) -> usize {
        self.animal_index.living.entries().len()
    }

    pub fn animal(&self, id: AnimalId) -> Option<&Animal> {
        self.animal_index.index_of(id).map(|index| &self.animals[index])
    }

    /// The living and the carcasses, by where they were up to half a second ago.
    pub fn animals_near(&self, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Animal> + Clone {
        let entries =
            self.animal_index.living.near(centre, reach_m).chain(self.animal_index.carcasses.near(centre, reach_m));
        entries.map(|entry| &self.animals[entry.1.index as usize])
    }

    pub(crate) fn kin_near(&self, species: usize, centre: Vec2, reach_m: f32) -> impl Iterator<Item = &Animal> + Clone {
        let entries =
            self.animal_index.living.near(centre, reach_m).filter(move |entry| entry.1.species as usize == species);
        entries.map(|entry| &self.animals[entry.1.index as usize])
    }

    /// Whether the biome that has most of an animal's cell is one that its species lives in.
    pub fn is_in_own_biome(&self, animal: &Animal) -> bool {
        self.environment.traits[animal.species].is_at_home_in(self.flora.site(animal.position))
    }

    /// What animals and the years have done to the land, for the picture.
    pub fn wear(&self) -> Wear {
        let hollow = |animal: &Animal| {
            let traits = &self.environment.traits[animal.species];
            if traits.plan == BodyPlan::Bird {
                let has_nest = self.species()[animal.species].has_den() && !animal.build.male;
                let Home { centre, .. } = animal.mind.home.filter(|home| home.is_dug && has_nest)?;
                let radius_m = traits.size.reach_m * NEST_REACHES;
                return Some(Hollow {
                    centre,
                    radius_m,
                    is_burrow: false,
                    has_mound: false,
                    is_drey: false,
                    is_nest: true,
                });
            }
            let home = animal.mind.home.filter(|home| home.is_dug && traits.digs)?;
            let walkability = self.environment.walkability(animal.species);
            let Mouth { centre, radius_m, .. } = home.mouth(animal.id, traits, walkability, &self.world().land);
            let is_drey = traits.climbs && self.terrain().tree_at(centre).is_some();
            Some(Hollow { centre, radius_m, is_burrow: traits.burrows, has_mound: !is_drey, is_drey, is_nest: false })
        };
        Wear::new(self.flora.grazing(), self.animals.iter().filter_map(hollow).collect(), self.flora.woods().clone())
    }

    /// Equal for two valleys whose plants and animals are alike in every bit.
    pub fn checksum(&self) -> String {
        let state = (self.tick, self.animals(), &self.flora.patches, self.flora.stored_woods());
        let bytes =
            if self.works.is_empty() { rmp_serde::to_vec(&state) } else { rmp_serde::to_vec(&(state, &self.works)) };
        store::fingerprint(&bytes.expect("plain data can be written to memory"))
    }
}
