//! The ground of each cell of the plant grid, and what its trees and shrubs can bear.

use super::{CELL_M, Woods};
use crate::{
    catalog::{Food, PlantLife, plant_kind::Stratum},
    land::{Grid, Land, NO_WATER_M, PlantRef},
};
use base::math::least;
use glam::{Vec2, Vec3};
use std::f32::consts::PI;

/// The heights of the plants whose crops `plants.toml` gives.
const BERRY_PLANT_M: f32 = 2.0;
const NUT_PLANT_M: f32 = 20.0;
/// What browsers can reach on a plant, for each metre of its height.
const LEAVES_KG_PER_M: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    /// From 0 to 1, which is open water.
    pub water: f32,
    /// The food on it under dense grass, and after a year's fruiting of its plants at their present heights.
    pub grass_kg: f32,
    pub berries_kg: f32,
    pub nuts_kg: f32,
    pub leaves_kg: f32,
    pub wood_kg: f32,
    /// Temperature, moisture and height, each from 0 to 1 over the valley.
    pub climate: Vec3,
    /// The index of the biome that has most of it.
    pub biome: u8,
    /// Whether it lies low beside open water.
    pub is_bank: bool,
}

#[derive(Debug)]
pub(crate) struct Soil {
    pub sites: Grid<Site>,
    /// The share of a view, out of 255, that is lost in crossing a cell.
    pub cover: Grid<u8>,
}

impl Soil {
    pub fn new(land: &Land, life: &PlantLife, food_density: f32) -> Self {
        let heights_m = land.heights_m.values().iter().copied();
        let lowest_m = heights_m.clone().fold(f32::MAX, f32::min);
        let highest_m = heights_m.fold(f32::MIN, f32::max);
        let sites = Grid::from_fn((land.size_m() / CELL_M) as usize + 1, CELL_M, |point| {
            let height = (land.ground_m(point) - lowest_m) / (highest_m - lowest_m).max(70.0);
            bare_site(land, point, height, life.grass.dense_kg_per_m2 * CELL_M * CELL_M * food_density)
        });
        Self::planted(sites, land, life, food_density, &Woods::default())
    }

    /// The same ground, with the plants that now stand on it.
    pub fn under(&self, woods: &Woods, land: &Land, life: &PlantLife, food_density: f32) -> Self {
        let sites =
            self.sites.map(|&site| Site { berries_kg: 0.0, nuts_kg: 0.0, leaves_kg: 0.0, wood_kg: 0.0, ..site });
        Self::planted(sites, land, life, food_density, woods)
    }

    fn planted(mut sites: Grid<Site>, land: &Land, life: &PlantLife, food_density: f32, woods: &Woods) -> Self {
        let mut cover = sites.map(|_| 0u8);
        for specimen in woods.specimens(land).filter(|it| it.form.is_alive()) {
            let Some(plant) = land.look_up(&specimen.plant) else { continue };
            let index = sites.index_at(plant.position);
            let site = &mut sites.values_mut()[index];
            if let Some(crop) = &plant.kind.crop {
                let borne_kg = |plant_kg: f32, full_m: f32| {
                    crop.factor * plant_kg * ((plant.height_m / full_m).powi(2) * food_density)
                };
                match crop.food {
                    Food::Berries => site.berries_kg += borne_kg(life.berries.plant_kg, BERRY_PLANT_M),
                    Food::Nuts => site.nuts_kg += borne_kg(life.nuts.plant_kg, NUT_PLANT_M),
                    Food::Leaves => site.leaves_kg += crop.factor * LEAVES_KG_PER_M * plant.height_m * food_density,
                    Food::Grass => {}
                }
            }
            if plant.kind.is_tree() {
                site.wood_kg += wood_kg(plant, life);
            }
            // What counts is its width at an animal's eye level.
            let width_m = match plant.kind.layer {
                Stratum::Shrub | Stratum::Rock => 2.0 * plant.crown_radius_m(),
                Stratum::Herb | Stratum::Deadwood => 0.4 * plant.crown_radius_m(),
                Stratum::Tree => 2.0 * plant.trunk_radius_m(),
            };
            let hidden = &mut cover.values_mut()[index];
            *hidden = hidden.saturating_add((255.0 * width_m / CELL_M) as u8);
        }
        Self { sites, cover }
    }
}

pub(super) fn wood_kg(tree: PlantRef, life: &PlantLife) -> f32 {
    life.woody.wood_kg_per_m3 * PI * tree.trunk_radius_m().powi(2) * tree.height_m / 3.0
}

fn bare_site(land: &Land, point: Vec2, height: f32, dense_kg: f32) -> Site {
    let mut temperature = 0.0;
    let mut moisture = 0.0;
    for (biome, share) in land.biomes_at(point) {
        let [_, its_moisture, its_temperature] = biome.usual_climate();
        temperature += share * its_temperature;
        moisture += share * its_moisture;
    }
    let is_wet = land.water_depth_m(point) > 0.0;
    let is_by_water = *land.water_m.nearest(point) > NO_WATER_M && land.water_depth_m(point) > -2.0;
    let holds_soil = !is_wet && land.slope(point) < 1.1;
    Site {
        water: if is_wet { 1.0 } else { (0.2 + 0.45 * moisture + if is_by_water { 0.2 } else { 0.0 }).min(0.9) },
        grass_kg: if holds_soil { dense_kg * land.grass(point) } else { 0.0 },
        climate: Vec3::new(temperature.midpoint(1.0 - height), moisture, height),
        biome: least(land.biomes_at(point).enumerate(), |(_, (_, share))| -share).map_or(0, |(index, _)| index as u8),
        is_bank: is_by_water && !is_wet,
        ..Site::default()
    }
}
