//! The pictures under the map's marks.

use base::store::value::Colour;
use glam::{Vec2, Vec3};
use image::{RgbImage, imageops};
use std::sync::Arc;
use wild::{
    catalog::Biome,
    land::{Land, export},
    life::Valley,
};

/// Low ground to high.
pub(crate) const HEIGHT_RAMP: [Colour; 4] = [Colour(0x4f7a4a), Colour(0xb7b176), Colour(0x94704f), Colour(0xf2efe8)];
/// Bare to rich.
pub(crate) const FOOD_RAMP: [Colour; 3] = [Colour(0x4a4038), Colour(0x7d7a3c), Colour(0x6fb04e)];

base::word_enum! {
    pub(crate) enum MapLayer { Biomes, Heights, Food }
}

/// Pixels that are equal only to themselves, so that comparing them costs nothing.
#[derive(Clone, Debug)]
pub struct Bitmap(pub Arc<RgbImage>);

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

pub(crate) struct MapImages {
    biomes: Bitmap,
    heights: Bitmap,
    pub(crate) food: Bitmap,
    /// The lowest and the highest ground.
    pub(crate) relief_m: (f32, f32),
}

impl MapImages {
    pub(crate) fn of(valley: &Valley) -> Self {
        let land = &valley.terrain().land;
        let heights_m = land.heights_m.values().iter();
        let relief_m = heights_m.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let height_share = |spot| (land.ground_m(spot) - relief_m.0) / (relief_m.1 - relief_m.0).max(1.0);
        let tint = |biome: &Biome| land.biomes.iter().position(|it| it.biome.name == biome.name).map(biome_colour);
        let biome_colour = |spot| land.biomes_at(spot).filter_map(|(it, share)| Some(tint(it)?.linear() * share)).sum();
        Self {
            biomes: bitmap(shaded(land, biome_colour)),
            heights: bitmap(shaded(land, |spot| along(&HEIGHT_RAMP, height_share(spot)))),
            food: food(valley),
            relief_m,
        }
    }

    pub(crate) fn picture(&self, map_layer: MapLayer) -> Bitmap {
        match map_layer {
            MapLayer::Biomes => &self.biomes,
            MapLayer::Heights => &self.heights,
            MapLayer::Food => &self.food,
        }
        .clone()
    }
}

/// Grass, berries and nuts, against the richest place.
pub(crate) fn food(valley: &Valley) -> Bitmap {
    let food_kg = |stock: wild::flora::Stock| (stock.grass_kg + stock.berries_kg + stock.nuts_kg) as f32;
    let richest_kg = valley.flora().stocks().map(|(_, stock)| food_kg(stock)).fold(1e-3, f32::max);
    let paint = |spot| along(&FOOD_RAMP, food_kg(valley.flora().cell(spot).stock) / richest_kg);
    bitmap(imageops::fast_blur(&shaded(&valley.terrain().land, paint), 1.5))
}

/// By the biome's place in its land. Their own colours are too alike to tell apart, and these suit the built-in three.
pub(crate) fn biome_colour(place: usize) -> Colour {
    const COLOURS: [u32; 6] = [0x3f6a3e, 0x8f8c86, 0xa8a660, 0x6a8f88, 0xa07a56, 0x84709a];
    Colour(COLOURS[place % COLOURS.len()])
}

/// Level ground is a little darker than its paint, so that the marks stand out.
fn shaded(land: &Land, paint: impl Fn(Vec2) -> Vec3) -> RgbImage {
    export::shaded(land, |spot| paint(spot) * 0.42)
}

fn bitmap(picture: RgbImage) -> Bitmap {
    Bitmap(Arc::new(picture))
}

/// In linear light.
fn along(ramp: &[Colour], share: f32) -> Vec3 {
    let place = share.clamp(0.0, 0.9999) * (ramp.len() - 1) as f32;
    ramp[place as usize].linear().lerp(ramp[place as usize + 1].linear(), place.fract())
}
