use crate::{
    catalog::{Catalog, Settings},
    design::Design,
    land::{Generator, Heightmap, Land},
    word_enum,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// How far from a drinking place its water may be.
pub(crate) const WATER_REACH_M: f32 = 40.0;

/// What a scene stores: the valley before any time has passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct World {
    /// Keys the animals' random numbers. The land does not depend on it once it is generated.
    pub seed: u64,
    pub land: Arc<Land>,
    pub places: Vec<Place>,
    pub spawn_areas: Vec<SpawnArea>,
    /// The species that think with a [registered brain](crate::life::register_brain), and its name.
    #[serde(default)]
    pub minds: BTreeMap<String, String>,
}

word_enum! {
    pub enum PlaceKind { DrinkingPlace, Meadow, Grove }
}

/// A point of interest: where animals go to drink, feed or rest.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub kind: PlaceKind,
    pub centre: Vec2,
    pub radius_m: f32,
}

/// Where some animals stand when the valley starts. None appears later.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpawnArea {
    pub species: String,
    pub count: u32,
    pub centre: Vec2,
    pub radius_m: f32,
}

impl World {
    pub fn generate(seed: u64, settings: &Settings, catalog: &Catalog) -> Self {
        Self::grow(seed, None, settings, catalog, &mut |_, _| {})
    }

    /// As [`Self::generate`], on the relief of a real place.
    pub fn from_heightmap(heightmap: &Heightmap, seed: u64, settings: &Settings, catalog: &Catalog) -> Self {
        Self::grow(seed, Some(heightmap), settings, catalog, &mut |_, _| {})
    }

    /// Either of those. `begin` hears of each stage, with the share of the work that is done.
    pub fn grow(
        seed: u64,
        heightmap: Option<&Heightmap>,
        settings: &Settings,
        catalog: &Catalog,
        begin: &mut dyn FnMut(&'static str, f32),
    ) -> Self {
        Design::grow(Generator::new(seed, settings), heightmap, catalog, begin).world()
    }
}
