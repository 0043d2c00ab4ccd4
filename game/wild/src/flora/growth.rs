//! One step of growth for the plants of one cell.

use super::{Patch, SkyState, soil::Site};
use crate::catalog::{Crop, PlantLife};
use base::{math::smoothstep, random::KeyedRng};
use std::f32::consts::SQRT_2;

/// Grass thinner than this is gone, and the soil is bare.
pub(super) const SPROUT: f32 = 0.1;
/// How often browsed twigs come into leaf again, before the sun's factor.
const LEAFINGS_PER_YEAR: f32 = 3.0;
/// The rate at which grass withers in parched soil.
const WITHERING_PER_YEAR: f32 = 0.9;

/// What a step does, worked out once for all the cells that take it together.
pub(super) struct Step<'a> {
    life: &'a PlantLife,
    years: f32,
    /// The sun's factor, less the snow.
    sun: f32,
    grass_kept: f32,
    /// The share of grass that a drought takes where the soil is parched.
    withered: f32,
    berries: Fruiting,
    nuts: Fruiting,
}

struct Fruiting {
    /// The share of a year's crop that ripens, before the factors.
    ripens: f32,
    kept: f32,
}

impl Fruiting {
    fn new(crop: &Crop, year: f32, years: f32) -> Self {
        match crop.ripening(year) {
            (season_years, true) => Self { ripens: years / season_years, kept: 1.0 },
            _ => Self { ripens: 0.0, kept: libm::expf(-crop.rotting_per_year * years) },
        }
    }

    fn next_kg(&self, now_kg: f32, crop_kg: f32, vigour: f32) -> f32 {
        let kg = (now_kg * self.kept + crop_kg * self.ripens * vigour).min(crop_kg);
        // Ever smaller remains would end as denormal numbers, which are slow.
        if kg < 1e-6 { 0.0 } else { kg }
    }
}

impl<'a> Step<'a> {
    pub fn new(life: &'a PlantLife, sky: &SkyState, years: f32) -> Self {
        Self {
            life,
            years,
            sun: life.sun_factor.at(sky.sun) * (1.0 - sky.snow),
            grass_kept: libm::expf(-life.grass.winter_loss_per_year * sky.snow * years),
            withered: WITHERING_PER_YEAR * sky.drought * years,
            berries: Fruiting::new(&life.berries, sky.year, years),
            nuts: Fruiting::new(&life.nuts, sky.year, years),
        }
    }

    /// `grassy` is called only for bare soil.
    pub fn grow(
        &self,
        patch: Patch,
        site: &Site,
        wetness: f32,
        rng: KeyedRng,
        grassy: impl FnOnce() -> GrassyNeighbours,
    ) -> Patch {
        let vigour = self.sun * self.life.water_factor.at(site.water + wetness);
        let grass = if patch.grass > 0.0 {
            let thickening = (self.life.grass.thickening_per_year * vigour * self.years).min(1.0);
            let kept = self.grass_kept - self.withered * smoothstep(0.25, 0.05, site.water + wetness);
            Some((patch.grass + (1.0 - patch.grass) * thickening) * kept).filter(|&grass| grass >= SPROUT)
        } else {
            (site.grass_kg > 0.0 && vigour > 0.0 && rng.chance(self.sprouting_chance(vigour, grassy())))
                .then_some(SPROUT)
        };
        let woody = &self.life.woody;
        let room = (woody.largest_scale - patch.scale) / (woody.largest_scale - 1.0).max(0.001);
        let scale = (patch.scale + woody.growth_per_year * vigour * self.years * room).min(woody.largest_scale);
        Patch {
            grass: grass.unwrap_or(0.0),
            berries_kg: self.berries.next_kg(patch.berries_kg, site.berries_kg * scale * scale, vigour),
            nuts_kg: self.nuts.next_kg(patch.nuts_kg, site.nuts_kg * scale * scale, vigour),
            scale,
            // Deep roots keep a tree in leaf through a drought.
            browsed: (patch.browsed - LEAFINGS_PER_YEAR * self.sun * self.years).max(0.0),
        }
    }

    fn sprouting_chance(&self, vigour: f32, GrassyNeighbours { sides, corners }: GrassyNeighbours) -> f32 {
        let surrounded = (f32::from(sides) + SQRT_2 * f32::from(corners)) / (4.0 + 4.0 * SQRT_2);
        let neighbours = 1.0 + (self.life.grass.surrounded_factor - 1.0) * surrounded;
        self.life.grass.sprouts_per_year * self.years * vigour * neighbours
    }
}

/// How many of the cells round one have grass.
#[derive(Default)]
pub(super) struct GrassyNeighbours {
    pub sides: u8,
    pub corners: u8,
}
