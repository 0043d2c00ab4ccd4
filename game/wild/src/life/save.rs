//! A whole valley in one file, from which it goes on as if it had never stopped.

use super::{Animal, State, Valley, kind::MOST_SPECIES, stage::Stage};
use crate::{
    Error, Result, World,
    camp::Works,
    catalog::{HUMAN, People, PlantLife, Settings, Species},
    flora::Patch,
    land::Grid,
    store::{self, packed::Format},
};
use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};
use std::{path::Path, sync::Arc};

const FORMAT: Format = Format { name: "saved valley", tag: *b"WILDSAVE", version: 1 };
const LAST_TICK: u64 = 1 << 48;

#[derive(Serialize, Deserialize)]
struct Saved<T> {
    world: World,
    species: Arc<[Species]>,
    plant_life: Arc<PlantLife>,
    settings: Settings,
    tick: u64,
    last_id: u32,
    path_searches: u64,
    animals: Vec<Animal>,
    patches: Arc<Grid<Patch>>,
    #[serde(default)]
    people: Option<Arc<People>>,
    #[serde(default)]
    works: Arc<Works>,
    /// What the game keeps beside the valley.
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    play: Option<T>,
}

impl Valley {
    /// The largest save file that is read, and so the largest to write.
    pub const SAVE_LIMIT_MIB: u64 = 256;

    /// The bytes of a save file. Brains given by [`Self::set_brain`] are not in it.
    pub fn pack(&self) -> Vec<u8> {
        self.pack_with(None::<()>)
    }

    /// As [`Self::pack`], with what the game keeps beside the valley.
    pub fn pack_with(&self, play: Option<impl Serialize>) -> Vec<u8> {
        FORMAT.pack(&Saved {
            world: self.stage.world.clone(),
            species: self.stage.species.clone(),
            plant_life: self.stage.plant_life.clone(),
            settings: self.settings(),
            tick: self.tick,
            last_id: self.last_id,
            path_searches: self.path_searches,
            animals: self.animals.to_vec(),
            patches: self.flora.patches.clone(),
            people: self.stage.people.clone(),
            works: self.works.clone(),
            play,
        })
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::read_with::<IgnoredAny>(path).map(|(valley, _)| valley)
    }

    /// As [`Self::read`], with what the game kept beside the valley, if it wrote the file.
    pub fn read_with<T: DeserializeOwned>(path: &Path) -> Result<(Self, Option<T>)> {
        Self::unpack_with(&store::read_bytes(path, Self::SAVE_LIMIT_MIB)?).map_err(|cause| Error::file(path, cause))
    }

    /// From the bytes of a save file. The error is a cause.
    pub fn unpack(bytes: &[u8]) -> std::result::Result<Self, String> {
        Self::unpack_with::<IgnoredAny>(bytes).map(|(valley, _)| valley)
    }

    fn unpack_with<T: DeserializeOwned>(bytes: &[u8]) -> std::result::Result<(Self, Option<T>), String> {
        let saved: Saved<T> = FORMAT.unpack(bytes)?;
        saved.check()?;
        let lore = (saved.plant_life, saved.people);
        let (stage, mut flora) = Stage::new(saved.world, saved.species, lore, saved.settings, saved.tick);
        flora.restore(saved.patches)?;
        let mut valley = Self::empty(stage, flora)?;
        valley.has_visitors = saved.animals.iter().any(|animal| animal.player().is_some());
        (valley.tick, valley.last_id, valley.path_searches) = (saved.tick, saved.last_id, saved.path_searches);
        (valley.animals, valley.works) = (saved.animals.into(), saved.works);
        valley.file();
        Ok((valley, saved.play))
    }
}

impl<T> Saved<T> {
    fn check(&self) -> std::result::Result<(), String> {
        self.world.land.check()?;
        if self.species.len() > MOST_SPECIES || self.tick > LAST_TICK || self.last_id > u32::MAX / 2 {
            return Err("has too many species, ticks or animals to be a valley".into());
        }
        for species in self.species.iter() {
            species.check().map_err(|fault| format!("in its species {:?}, {fault}", species.name))?;
        }
        self.works.check()?;
        self.people.iter().try_for_each(|people| people.check()).map_err(|fault| format!("in its people, {fault}"))?;
        if self.people.is_some() != self.species.iter().any(|species| species.name == HUMAN) {
            return Err("its people are damaged".into());
        }
        let mut last_id = 0;
        let mut is_sound = |animal: &Animal| {
            std::mem::replace(&mut last_id, animal.id.0) < animal.id.0
                && animal.id.0 <= self.last_id
                && animal.species < self.species.len()
                && self.world.land.contains(animal.position, 0.0)
                && (animal.forward.length() - 1.0).abs() < 0.1
                && (animal.course.length() + animal.speed_mps.abs()) < 1e3
                && (-(LAST_TICK as i64)..=self.tick as i64).contains(&animal.family.born_tick)
                && (0.01..100.0).contains(&animal.build.scale)
                && animal.group_size() > 0
                && animal.is_alive() == (animal.state() != State::Die)
                && animal.person().is_none_or(|it| it.band() < self.works.camps.len() && it.drives.is_sound())
                && animal.genes.is_sound()
                && animal.needs.is_sound()
        };
        self.animals
            .iter()
            .find(|animal| !is_sound(animal))
            .map_or(Ok(()), |animal| Err(format!("its animal {} is damaged", animal.id.0)))
    }
}
