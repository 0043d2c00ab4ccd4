//! What stands still: heights, water, biomes and plants.

mod bough;
pub mod export;
pub(crate) mod generate;
mod grid;
mod haunts;
mod heightmap;
mod ledges;
pub mod migrations;
mod nav_grid;
mod noise;
mod open_ground;
mod places;
mod plant;
mod scene_objects;
mod slope_limit;
mod spatial_grid;
mod terrain;
mod walkability;

pub use self::noise::Noise;
pub use bough::Bough;
pub use generate::{Generator, erode};
pub use grid::Grid;
pub(crate) use haunts::broad_gradient;
pub use heightmap::{Fitting, Heightmap, LengthUnit, PngEncoding};
pub(crate) use open_ground::OBSTACLE_WIDENING;
pub(crate) use places::WATER_REACH_M;
pub use places::{Place, PlaceKind, SpawnArea};
pub use plant::{Plant, PlantRef};
pub use scene_objects::{CameraPath, Prop, PropPicture, PropVertex, SceneObjects};
pub use spatial_grid::SpatialGrid;
pub(crate) use terrain::STEEPEST_WALK;
pub use terrain::{Bank, Terrain};
pub(crate) use walkability::Walkability;

use crate::catalog::{Biome, PlantKind, Region, Species, plant_kind::MOST_PLANT_KINDS};
use base::{
    data::Embedded,
    math::smoothstep,
    store::{self, Name},
};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// The water level of ground that lies nowhere near water.
pub const NO_WATER_M: f32 = -1000.0;
const HIGHEST_M: f32 = 20_000.0;

/// The land as it is stored. All its grids have one size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Land {
    pub heights_m: Grid<f32>,
    /// The level of the water's surface. It runs on under the bank, so the shore is where the two cross.
    pub water_m: Grid<f32>,
    pub biomes: Vec<BiomeCover>,
    pub plants: Vec<Plant>,
    #[serde(default)]
    pub fixtures: SceneObjects,
    /// Those that it was made with, so that a change to their files never alters a stored land.
    pub plant_kinds: Vec<Embedded<PlantKind>>,
    pub region: Embedded<Region>,
    /// The share, out of 255, of the ground that a maker's trails have worn bare. Most lands have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trails: Option<Grid<u8>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BiomeCover {
    pub biome: Biome,
    /// Out of 255.
    pub share: Grid<u8>,
}

impl Land {
    /// Ground with nothing on it, for work that asks only about heights and water.
    pub fn bare(heights_m: Grid<f32>, water_m: Grid<f32>) -> Self {
        static REGION: LazyLock<Embedded<Region>> = LazyLock::new(migrations::first_region);
        Self {
            heights_m,
            water_m,
            biomes: Vec::new(),
            plants: Vec::new(),
            fixtures: SceneObjects::default(),
            plant_kinds: Vec::new(),
            region: REGION.clone(),
            trails: None,
        }
    }

    /// With its water as low as the region's drought has it at that time of year.
    pub fn in_season(self: &Arc<Self>, year: f32) -> Arc<Self> {
        let drawdown_m = self.region.drawdown_m(self.region.drawdown_step(year));
        if drawdown_m == 0.0 {
            return self.clone();
        }
        let water_m = self.water_m.map(|&level_m| (level_m - drawdown_m).max(NO_WATER_M));
        Arc::new(Self { water_m, ..Self::clone(self) })
    }

    pub fn plant_kind(&self, name: Name) -> Option<&PlantKind> {
        self.plant_kinds.iter().find(|kind| kind.name() == name).map(|kind| &**kind)
    }

    /// In any letter case. The error is a cause.
    pub fn plant_kind_named(&self, name: &str) -> Result<Name, String> {
        let known = || self.plant_kinds.iter().map(Embedded::name);
        known()
            .find(|known| name.parse() == Ok(*known))
            .ok_or_else(|| format!("{name:?} {}", store::is_not_one_of(name, known())))
    }

    /// None if the land has no such kind of plant.
    pub fn look_up<'a>(&'a self, plant: &'a Plant) -> Option<PlantRef<'a>> {
        let kind_index = self.plant_kinds.iter().position(|kind| kind.name() == plant.kind)?;
        Some(PlantRef { plant, kind: &self.plant_kinds[kind_index], kind_index })
    }

    pub fn plants(&self) -> impl Iterator<Item = PlantRef<'_>> + Clone {
        self.plants.iter().filter_map(|plant| self.look_up(plant))
    }

    pub fn size_m(&self) -> f32 {
        self.heights_m.size_m()
    }

    pub fn contains(&self, point: Vec2, margin_m: f32) -> bool {
        point.min_element() >= margin_m && point.max_element() <= self.size_m() - margin_m
    }

    /// How many of a species live on a square kilometre of land like that at `point`.
    pub fn density_per_km2(&self, species: &Species, point: Vec2) -> f32 {
        self.biomes_at(point).map(|(biome, share)| species.density_in(biome) * share).sum()
    }

    pub fn ground_m(&self, point: Vec2) -> f32 {
        self.heights_m.sample(point)
    }

    /// The top of the ground or of the water on it.
    pub fn surface_m(&self, point: Vec2) -> f32 {
        self.ground_m(point).max(self.water_m.sample(point))
    }

    /// Negative on dry land.
    pub fn water_depth_m(&self, point: Vec2) -> f32 {
        self.water_m.sample(point) - self.ground_m(point)
    }

    /// Rise over run.
    pub fn slope(&self, point: Vec2) -> f32 {
        self.heights_m.gradient(point).length()
    }

    /// How far the ground is bare rock, from 0 to 1. It is so where it is steep, and most of all on a spur.
    pub fn rock_share(&self, point: Vec2) -> f32 {
        smoothstep(0.72, 1.3, self.slope(point) + 1.5 * self.heights_m.prominence(point, 12.0))
    }

    /// Whether the picture shows more rock than turf there.
    pub fn is_rock(&self, point: Vec2) -> bool {
        self.rock_share(point) > 0.5
    }

    /// Each biome with its share, from 0 to 1, of a spot.
    pub fn biomes_at(&self, point: Vec2) -> impl Iterator<Item = (&Biome, f32)> {
        self.biomes.iter().map(move |cover| (&cover.biome, cover.share.sample(point) / 255.0))
    }

    /// The share of the ground that bears grass, were it dry.
    pub fn grass(&self, point: Vec2) -> f32 {
        let sown: f32 = self.biomes_at(point).map(|(biome, share)| biome.ground.grass * share).sum();
        sown * (1.0 - self.trail_share(point))
    }

    /// How far a spot lies on a maker's trail, from 0 to 1.
    pub fn trail_share(&self, point: Vec2) -> f32 {
        self.trails.as_ref().map_or(0.0, |trails| smoothstep(70.0, 150.0, trails.smooth_sample(point)))
    }

    /// Changes with anything in it.
    pub fn fingerprint(&self) -> String {
        store::fingerprint(&rmp_serde::to_vec(self).expect("plain data can be written to memory"))
    }

    /// Checks land that came from a file.
    pub fn check(&self) -> Result<(), String> {
        let heights = &self.heights_m;
        if !self.water_m.matches(heights)
            || !heights.is_whole()
            || self.trails.as_ref().is_some_and(|trails| !trails.matches(heights))
            || !self.biomes.iter().all(|cover| cover.share.matches(heights))
        {
            return Err("its grids of height, water and biomes differ in size".into());
        }
        if !(1.0..=64.0).contains(&heights.spacing_m()) || !(64.0..=8192.0).contains(&self.size_m()) {
            return Err("its land must be 64 to 8192 m across, with samples 1 to 64 m apart".into());
        }
        if !heights.values().iter().chain(self.water_m.values()).all(|height| height.abs() <= HIGHEST_M) {
            return Err(format!("its land has a height that is not a number within {HIGHEST_M} m of 0"));
        }
        if self.plant_kinds.len() > MOST_PLANT_KINDS {
            return Err(format!("its land has more than the limit of {MOST_PLANT_KINDS} kinds of plant"));
        }
        if let Some(plant) = self.plants.iter().find(|plant| self.look_up(plant).is_none()) {
            return Err(format!("its land has a plant of the kind {:?}, which it does not describe", plant.kind));
        }
        match self
            .plants
            .iter()
            .position(|plant| !self.contains(plant.position, 0.0) || !(0.0..=100.0).contains(&plant.height_m))
        {
            Some(index) => Err(format!("its plant {index} is off the map or over 100 m high")),
            None => self.fixtures.check(),
        }
    }
}
