//! Sun, soil and plants: the food that grows on a grid, and is eaten from it.

mod growth;
mod sky;
mod soil;
mod traces;
mod woods;

pub use crate::catalog::Food;
pub use sky::SkyState;
pub(crate) use soil::{Site, Soil};
pub(crate) use traces::Traces;
pub use woods::{Form, Specimen, Woods, WoodsCount};

use crate::{
    Clock, Tick,
    camp::CampState,
    catalog::{Crop, PlantLife, Settings},
    land::{Grid, Land, Plant, Terrain},
};
use base::{math::smoothstep, random::KeyedRng, store::is_default};
use glam::Vec2;
use growth::{SPROUT, Step};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, OnceLock};

/// The side of a cell.
pub const CELL_M: f32 = 8.0;
/// Grass from this thickness up is dense.
pub const DENSE: f32 = 0.6;
const STEPS_PER_DAY: u64 = 20;
/// Trees and shrubs change about this often, at midnight.
const WOODS_STEPS_PER_YEAR: f64 = 8.0;

/// What changes in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patch {
    /// 0 for bare soil, and 1 for the thickest grass.
    grass: f32,
    berries_kg: f32,
    nuts_kg: f32,
    /// The size of its shrubs and trees, as a multiple of the scene's.
    scale: f32,
    /// The share of the leaves within reach that has been eaten.
    #[serde(default, skip_serializing_if = "is_default")]
    browsed: f32,
}

/// What one cell holds, or the sum of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stock {
    pub grass_kg: f64,
    pub berries_kg: f64,
    pub nuts_kg: f64,
    pub wood_kg: f64,
}

/// One cell as it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    pub height_m: f32,
    /// From 0 to 1, which is open water.
    pub water: f32,
    /// 0 for bare soil, and 1 for the thickest grass.
    pub grass: f32,
    pub stock: Stock,
}

/// The plant grid. Clones share it until one of them changes it.
#[derive(Clone)]
pub struct Flora {
    land: Arc<Land>,
    life: Arc<PlantLife>,
    pub(crate) soil: Arc<Soil>,
    pub(crate) patches: Arc<Grid<Patch>>,
    pub(crate) sky: SkyState,
    woods: Arc<Woods>,
    pub(crate) traces: Arc<Traces>,
    /// Made from the woods when it is first asked for.
    scenery: Arc<OnceLock<Arc<Terrain>>>,
}

/// The trees and shrubs of a saved valley, with what animals have done to them.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWoods {
    plants: Arc<Woods>,
    traces: Arc<Traces>,
}

impl Flora {
    /// Ungrazed, with the fruit of the season.
    pub(crate) fn new(land: Arc<Land>, life: Arc<PlantLife>, food_density: f32, sky: SkyState) -> Self {
        let soil = Soil::new(&land, &life, food_density);
        let ripe = |crop: &Crop| match (crop.years_since_ripening_began(sky.year), crop.ripening(sky.year).0) {
            (since, season) if since < season => {
                (since / season).max(libm::expf(-crop.rotting_per_year * (1.0 - season)))
            }
            (since, season) => libm::expf(-crop.rotting_per_year * (since - season)),
        };
        let berries = ripe(&life.berries);
        let nuts = ripe(&life.nuts);
        let patches = soil.sites.map(|site| Patch {
            grass: if site.grass_kg > 0.0 { 0.85 } else { 0.0 },
            berries_kg: site.berries_kg * berries,
            nuts_kg: site.nuts_kg * nuts,
            scale: 1.0,
            browsed: 0.0,
        });
        Self {
            traces: Traces::new(land.size_m()).into(),
            land,
            life,
            soil: Arc::new(soil),
            patches: Arc::new(patches),
            sky,
            woods: Arc::default(),
            scenery: Arc::default(),
        }
    }

    /// It is a new one after each step of growth.
    pub fn woods(&self) -> &Arc<Woods> {
        &self.woods
    }

    pub(crate) fn scenery(&self, terrain: &Arc<Terrain>) -> &Arc<Terrain> {
        self.scenery.get_or_init(|| self.woods.scenery(terrain))
    }

    fn set_woods(&mut self, woods: Arc<Woods>, settings: &Settings) {
        self.soil = self.soil.under(&woods, &self.land, &self.life, settings.food_density).into();
        self.woods = woods;
        self.scenery = Arc::default();
    }

    /// Takes the woods through a step, if one is due.
    pub(crate) fn renew_woods(&mut self, seed: u64, clock: &Clock, tick: Tick, settings: &Settings, works: &CampState) {
        let days_per_year = clock.ticks_per_year() / clock.ticks_per_day() as f64;
        let step_days = (days_per_year / WOODS_STEPS_PER_YEAR).round().max(1.0);
        let day = clock.day_at(tick.time());
        if day == clock.day_at((tick - 1).time()) || !day.is_multiple_of(step_days as u64) {
            return;
        }
        let years = (step_days / days_per_year) as f32;
        let season = woods::Season {
            land: &self.land,
            plant_life: &self.life,
            soil: &self.soil,
            sky: &self.sky,
            traces: &self.traces,
            hearths: &works.camps.iter().map(|camp| camp.hearth).collect::<Vec<_>>(),
            years,
            rng: KeyedRng::new(seed).purpose("woods").key(tick),
        };
        self.set_woods(season.after(&self.woods).into(), settings);
        Arc::make_mut(&mut self.traces).fade(years);
    }

    pub fn sky(&self) -> &SkyState {
        &self.sky
    }

    pub fn cell(&self, point: Vec2) -> Cell {
        let index = self.patches.index_at(point);
        Cell {
            height_m: self.land.ground_m(self.patches.position(index)),
            water: (self.soil.sites.values()[index].water + self.sky.wetness_at(point)).clamp(0.0, 1.0),
            grass: self.patches.values()[index].grass,
            stock: self.stock_of(index),
        }
    }

    /// Of the whole valley.
    pub fn stock(&self) -> Stock {
        self.stocks().fold(Stock::default(), |sum, (_, one)| Stock {
            grass_kg: sum.grass_kg + one.grass_kg,
            berries_kg: sum.berries_kg + one.berries_kg,
            nuts_kg: sum.nuts_kg + one.nuts_kg,
            wood_kg: sum.wood_kg + one.wood_kg,
        })
    }

    /// The middle of each cell, with what it holds.
    pub fn stocks(&self) -> impl Iterator<Item = (Vec2, Stock)> {
        (0..self.patches.values().len()).map(|index| (self.patches.position(index), self.stock_of(index)))
    }

    /// How far each cell falls short of dense grass, out of 255 for bare soil. 0 where none ever grows.
    pub fn grazing(&self) -> Grid<u8> {
        let mut sites = self.soil.sites.values().iter();
        self.patches.map(|patch| {
            let is_grassland = sites.next().is_some_and(|site| site.grass_kg > 0.0);
            if is_grassland { (255.0 * (1.0 - patch.grass / DENSE)) as u8 } else { 0 }
        })
    }

    fn stock_of(&self, index: usize) -> Stock {
        let site = &self.soil.sites.values()[index];
        let patch = &self.patches.values()[index];
        Stock {
            grass_kg: (patch.grass * site.grass_kg).into(),
            berries_kg: patch.berries_kg.into(),
            nuts_kg: patch.nuts_kg.into(),
            wood_kg: (site.wood_kg * patch.scale.powi(3)).into(),
        }
    }

    /// Fetches a cell toward the cache.
    pub(crate) fn prefetch(&self, point: Vec2) {
        self.patches.prefetch(point);
        self.soil.sites.prefetch(point);
    }

    pub(crate) fn site(&self, point: Vec2) -> &Site {
        self.soil.sites.nearest(point)
    }

    /// How fast a food can be gathered at a spot, from 0 to 1. Thin grass and few fruit make slow work.
    pub(crate) fn plenty(&self, point: Vec2, food: Food) -> f32 {
        let patch = self.patches.nearest(point);
        let share = match food {
            Food::Grass => (patch.grass / DENSE).min(1.0) * (1.0 - 0.25 * self.sky.snow),
            Food::Berries => patch.berries_kg / (0.3 * self.life.berries.plant_kg).max(1e-6),
            Food::Leaves if self.site(point).leaves_kg == 0.0 => 0.0,
            Food::Leaves => smoothstep(1.0, 0.5, patch.browsed),
            Food::Nuts => patch.nuts_kg / self.life.nuts.plant_kg.max(1e-6),
        };
        share.min(1.0)
    }

    /// Takes up to `wanted_kg`, and returns what there was to take.
    pub(crate) fn take(&mut self, point: Vec2, food: Food, wanted_kg: f32) -> f32 {
        let index = self.patches.index_at(point);
        let site = &self.soil.sites.values()[index];
        let patch = &mut Arc::make_mut(&mut self.patches).values_mut()[index];
        let (left, unit_kg) = match food {
            Food::Grass => (&mut patch.grass, site.grass_kg.max(1e-6)),
            Food::Berries => (&mut patch.berries_kg, 1.0),
            Food::Nuts => (&mut patch.nuts_kg, 1.0),
            Food::Leaves => {
                let taken = (wanted_kg / site.leaves_kg.max(1e-6)).min(1.0 - patch.browsed);
                patch.browsed += taken;
                return taken * site.leaves_kg;
            }
        };
        let taken = (wanted_kg / unit_kg).min(*left);
        *left -= taken;
        if patch.grass < SPROUT {
            patch.grass = 0.0;
        }
        taken * unit_kg
    }

    /// Takes a tree's share out of its cell's wood, and so out of its crops.
    pub(crate) fn fell(&mut self, tree: &Plant) {
        let Some(tree) = self.land.look_up(tree) else { return };
        let index = self.patches.index_at(tree.position);
        let site = &self.soil.sites.values()[index];
        let patch = &mut Arc::make_mut(&mut self.patches).values_mut()[index];
        let left = patch.scale.powi(3) - soil::wood_kg(tree, &self.life) / site.wood_kg.max(1e-6);
        // Seedlings are left, from which the cell grows back.
        patch.scale = libm::cbrtf(left.max(0.001));
    }

    /// Brings the sky up to `tick`, and grows the rows whose turn it is. Each has its turn 20 times a day.
    pub(crate) fn advance(&mut self, seed: u64, clock: &Clock, tick: Tick, settings: &Settings) {
        if tick.is_multiple_of(SkyState::interval_ticks(clock)) {
            self.sky = SkyState::at(seed, &self.land, clock, tick, settings);
        }
        let side = self.patches.side();
        let step_ticks = clock.ticks_per_day() / STEPS_PER_DAY;
        let first_row = |turn: u64| (turn * side as u64 / step_ticks) as usize;
        let rows = first_row(tick.0 % step_ticks)..first_row(tick.0 % step_ticks + 1);
        if rows.is_empty() {
            return;
        }
        let step = Step::new(&self.life, &self.sky, (step_ticks as f64 / clock.ticks_per_year()) as f32);
        let patches = Arc::make_mut(&mut self.patches);
        let rng = KeyedRng::new(seed).purpose("sprout").key(tick);
        for index in rows.start * side..rows.end * side {
            let grassy = || {
                let grassy = patches.neighbours(index).filter(|&other| patches.values()[other].grass > 0.0);
                grassy.fold(growth::GrassyNeighbours::default(), |mut count, other| {
                    match other.abs_diff(index) {
                        gap if gap == 1 || gap == side => count.sides += 1,
                        _ => count.corners += 1,
                    }
                    count
                })
            };
            let site = &self.soil.sites.values()[index];
            let wetness = self.sky.wetness_at(patches.position(index));
            let grown = step.grow(patches.values()[index], site, wetness, rng.index(index), grassy);
            patches.values_mut()[index] = grown;
        }
    }

    /// None while nothing has happened to them.
    pub(crate) fn stored_woods(&self) -> Option<StoredWoods> {
        let is_untouched = self.woods.is_empty() && self.traces.is_blank();
        (!is_untouched).then(|| StoredWoods { plants: self.woods.clone(), traces: self.traces.clone() })
    }

    /// The error is a cause.
    pub(crate) fn restore_woods(&mut self, stored: Option<StoredWoods>, settings: &Settings) -> Result<(), String> {
        let untouched = || StoredWoods { plants: Arc::default(), traces: Traces::new(self.land.size_m()).into() };
        let StoredWoods { plants, traces } = stored.unwrap_or_else(untouched);
        plants.check()?;
        if !traces.fit(&self.traces) {
            return Err("its marks of browsing are damaged".into());
        }
        self.traces = traces;
        if plants != self.woods {
            self.set_woods(plants, settings);
        }
        Ok(())
    }

    /// Takes the patches of a saved valley. The error is a cause.
    pub(crate) fn restore(&mut self, patches: Arc<Grid<Patch>>) -> Result<(), String> {
        let is_valid = |patch: &Patch| {
            [patch.grass, patch.browsed].iter().all(|share| (0.0..=1.0).contains(share))
                && [patch.berries_kg, patch.nuts_kg, patch.scale].iter().all(|amount| (0.0..1e12).contains(amount))
        };
        if !patches.matches(&self.soil.sites) || !patches.values().iter().all(is_valid) {
            return Err("its plant grid is damaged".into());
        }
        self.patches = patches;
        Ok(())
    }
}
