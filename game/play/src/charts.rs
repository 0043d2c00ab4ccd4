//! The pictures under the map's marks.

use std::sync::Arc;

use glam::Vec3;
use image::{RgbImage, imageops};
use wild::land::export;
use wild::life::Valley;
use wild::store::value::Colour;

use crate::view::Bitmap;

/// Low ground to high.
pub(crate) const HEIGHT_RAMP: [Colour; 4] = [Colour(0x4f7a4a), Colour(0xb7b176), Colour(0x94704f), Colour(0xf2efe8)];
/// Bare to rich.
pub(crate) const FOOD_RAMP: [Colour; 3] = [Colour(0x4a4038), Colour(0x8a8a3c), Colour(0x9be05a)];

wild::word_enum! {
    pub(crate) enum Chart { Biomes, Heights, Food }
}

pub(crate) struct Charts {
    biomes: Bitmap,
    heights: Bitmap,
    pub(crate) food: Bitmap,
    /// The lowest and the highest ground.
    pub(crate) relief_m: (f32, f32),
}

impl Charts {
    pub(crate) fn of(valley: &Valley) -> Self {
        let land = &valley.terrain().land;
        let heights_m = land.heights_m.values().iter();
        let relief_m = heights_m.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let height_share = |spot| (land.ground_m(spot) - relief_m.0) / (relief_m.1 - relief_m.0).max(1.0);
        let biome_colour = |spot| land.biomes_at(spot).map(|(biome, share)| biome.ground.dry.linear() * share).sum();
        Self {
            biomes: bitmap(export::shaded(land, biome_colour)),
            heights: bitmap(export::shaded(land, |spot| along(&HEIGHT_RAMP, height_share(spot)))),
            food: food(valley),
            relief_m,
        }
    }

    pub(crate) fn picture(&self, chart: Chart) -> Bitmap {
        match chart {
            Chart::Biomes => &self.biomes,
            Chart::Heights => &self.heights,
            Chart::Food => &self.food,
        }
        .clone()
    }
}

/// Grass, berries and nuts, against the richest place.
pub(crate) fn food(valley: &Valley) -> Bitmap {
    let food_kg = |stock: wild::flora::Stock| (stock.grass_kg + stock.berries_kg + stock.nuts_kg) as f32;
    let richest_kg = valley.flora().stocks().map(|(_, stock)| food_kg(stock)).fold(1e-3, f32::max);
    let paint = |spot| along(&FOOD_RAMP, (food_kg(valley.flora().cell(spot).stock) / richest_kg).sqrt());
    bitmap(imageops::fast_blur(&export::shaded(&valley.terrain().land, paint), 1.5))
}

fn bitmap(picture: RgbImage) -> Bitmap {
    Bitmap(Arc::new(picture))
}

/// In linear light.
fn along(ramp: &[Colour], share: f32) -> Vec3 {
    let place = share.clamp(0.0, 0.9999) * (ramp.len() - 1) as f32;
    ramp[place as usize].linear().lerp(ramp[place as usize + 1].linear(), place.fract())
}
