//! A whole valley in one file, from which it goes on as if it had never stopped.

mod migrations;
mod stored;

use crate::{
    Tick,
    catalog::Species,
    flora::SkyState,
    life::{
        animal::{Animal, State},
        state::{Environment, MOST_SPECIES, ValleyState},
    },
};
use base::{Result, store::packed::Format};
use serde::{
    Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use stored::{StoredCheckpoint, StoredPlay, StoredValley};

pub(crate) const SAVE_FORMAT: Format = Format { name: "saved valley", tag: *b"WILDSAVE", migrations: migrations::ALL };
/// Its fields are some of a save's, so it shares that format's versions.
pub(crate) const CHECKPOINT_FORMAT: Format = Format { name: "checkpoint", tag: *b"WILDSTAT", ..SAVE_FORMAT };

const LAST_TICK: u64 = 1 << 48;

impl ValleyState {
    /// The bytes of a save file. Brains given by `ValleyState::set_brain` are not in it.
    pub fn pack(&self) -> Vec<u8> {
        self.pack_with(None::<()>)
    }

    /// As [`Self::pack`], with what the game keeps beside the valley.
    pub fn pack_with(&self, play: Option<impl Serialize>) -> Vec<u8> {
        let StoredCheckpoint { tick, last_id, path_searches, animals, patches, works, woods } = self.checkpoint();
        SAVE_FORMAT.pack(&StoredValley {
            world: self.environment.world.clone(),
            species: self.environment.species.clone(),
            plant_life: self.environment.plant_life.clone(),
            settings: self.settings(),
            people: self.environment.people.clone(),
            tick,
            last_id,
            path_searches,
            animals,
            patches,
            works,
            woods,
            play,
        })
    }

    /// All of it that time changes, for [`Self::restore_checkpoint`].
    pub fn pack_checkpoint(&self) -> Vec<u8> {
        CHECKPOINT_FORMAT.pack(&self.checkpoint())
    }

    /// Goes to another time of the same valley, which must be `tick`. The error is a cause.
    pub fn restore_checkpoint(&mut self, tick: Tick, bytes: &[u8]) -> Result<(), String> {
        let checkpoint: StoredCheckpoint = CHECKPOINT_FORMAT.unpack(bytes)?;
        if checkpoint.tick != tick {
            return Err(format!("its checkpoint is of tick {}, and not of {tick}", checkpoint.tick));
        }
        self.restore(checkpoint)
    }

    /// What the game kept beside the valley. It is read apart, or the game's crate would compile all of a save's reader again.
    pub(crate) fn unpack_play<T: DeserializeOwned>(bytes: &[u8]) -> Result<Option<T>, String> {
        SAVE_FORMAT.unpack(bytes).map(|StoredPlay { play }| play)
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Result<Self, String> {
        let StoredValley::<IgnoredAny> {
            world,
            species,
            plant_life,
            settings,
            people,
            tick,
            last_id,
            path_searches,
            animals,
            patches,
            works,
            woods,
            play: _,
        } = SAVE_FORMAT.unpack(bytes)?;
        world.land.check()?;
        if species.len() > MOST_SPECIES {
            return Err("has too many species to be a valley".into());
        }
        for species in species.iter() {
            species.check().map_err(|fault| format!("in its species {:?}, {fault}", species.name))?;
        }
        people.iter().try_for_each(|people| people.check()).map_err(|fault| format!("in its people, {fault}"))?;
        if people.is_some() != species.iter().any(Species::is_person) {
            return Err("its people are damaged".into());
        }
        let (environment, flora) =
            Environment::new(world, species, plant_life, people, settings).map_err(|cause| cause.to_string())?;
        let mut valley = Self::new(environment, flora);
        valley.restore(StoredCheckpoint { tick, last_id, path_searches, animals, patches, works, woods })?;
        Ok(valley)
    }

    fn checkpoint(&self) -> StoredCheckpoint {
        StoredCheckpoint {
            tick: self.tick,
            last_id: self.last_id,
            path_searches: self.path_searches,
            animals: self.animals.iter().cloned().map(Into::into).collect(),
            patches: self.flora.patches.clone(),
            works: self.works.clone(),
            woods: self.flora.stored_woods(),
        }
    }

    fn restore(&mut self, checkpoint: StoredCheckpoint) -> Result<(), String> {
        let StoredCheckpoint { tick, last_id, path_searches, animals, patches, works, woods } = checkpoint;
        if tick.0 > LAST_TICK || last_id > u32::MAX / 2 {
            return Err("has too many ticks or animals to be a valley".into());
        }
        works.check()?;
        self.flora.restore(patches)?;
        let Environment { world, clock, settings, .. } = &*self.environment;
        self.flora.restore_woods(woods, settings)?;
        self.flora.sky = SkyState::at(world.seed, &world.land, clock, tick, settings);
        self.tick = tick;
        self.last_id = last_id;
        self.path_searches = path_searches;
        self.works = works;
        let animals: Vec<Animal> = animals.into_iter().map(Into::into).collect();
        let mut earlier_id = 0;
        for animal in &animals {
            if animal.id.0 <= earlier_id || !self.is_valid_animal(animal) {
                return Err(format!("its animal {} is damaged", animal.id.0));
            }
            earlier_id = animal.id.0;
        }
        self.has_players = animals.iter().any(|animal| animal.player().is_some());
        self.animals = animals;
        self.reindex();
        Ok(())
    }

    fn is_valid_animal(&self, animal: &Animal) -> bool {
        animal.id.0 <= self.last_id
            && animal.species < self.environment.species.len()
            && self.environment.world.land.contains(animal.position, 0.0)
            && (animal.forward.length() - 1.0).abs() < 0.1
            && (animal.course.length() + animal.speed_mps.abs()) < 1e3
            && (-(LAST_TICK as i64)..=self.tick.0 as i64).contains(&animal.family.born_tick)
            && (0.01..100.0).contains(&animal.build.scale)
            && animal.group_size() > 0
            && animal.is_alive() == (animal.state() != State::Die)
            && animal.person().is_none_or(|it| it.band() < self.works.camps.len() && it.drives.is_valid())
            && animal.mind.free.as_ref().is_none_or(|free| free.is_valid())
            && animal.genes.is_valid()
            && animal.needs.is_valid()
    }
}
