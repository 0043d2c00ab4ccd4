//! Grows a world from a seed: relief, then water, biomes, plants and places.

mod cover;
mod drainage;
mod erosion;
mod places;
mod relief;
mod streams;
mod water;

pub use erosion::erode;

use super::{Heightmap, Land, Terrain};
use crate::{
    World,
    catalog::{Catalog, Settings},
    random::Dice,
};
use glam::Vec2;
use noise::{NoiseFn, Perlin};
use std::sync::Arc;

/// `begin` hears of each stage, with the share of the work that is done.
pub(crate) fn world(
    seed: u64,
    settings: &Settings,
    heightmap: Option<&Heightmap>,
    catalog: &Catalog,
    begin: &mut dyn FnMut(&'static str, f32),
) -> World {
    let (dice, size_m) = (Dice::new(seed), settings.valley_size_m);
    begin("Raising the mountains", 0.0);
    let mut heights_m = match heightmap {
        Some(heightmap) => heightmap.fit(relief::cells(size_m) + 1, relief::SPACING_M),
        None => relief::heights(dice.purpose("relief"), size_m),
    };
    begin("Filling the lakes", 0.35);
    let (mut water_m, pools) = water::dig(dice.purpose("water"), &mut heights_m);
    streams::cut(dice.purpose("streams"), &mut heights_m, &mut water_m);
    // Heights that are a multiple of 1/128 m pack to half the size.
    let heights_m = heights_m.map(|height| (height * 128.0).round() / 128.0);
    begin("Planting the forest", 0.55);
    let biomes = cover::biomes(dice.purpose("biomes"), &heights_m, &water_m, &pools, &catalog.biomes);
    let mut land = Land { heights_m, water_m, biomes, plants: Vec::new() };
    land.plants = cover::plants(dice.purpose("plants"), &land, settings.obstacle_density);
    begin("Finding the meadows", 0.85);
    let terrain = Terrain::new(Arc::new(land));
    let places = places::points_of_interest(dice.purpose("places"), &terrain, &pools);
    let spawn_areas = places::spawn_areas(dice.purpose("spawn areas"), &terrain, catalog);
    World { seed, land: terrain.land, places, spawn_areas }
}

/// Smooth noise over the map, in octaves from a longest wavelength down.
pub struct Noise {
    perlin: Perlin,
    wavelength_m: f32,
    octaves: u32,
}

impl Noise {
    pub fn new(dice: Dice, wavelength_m: f32, octaves: u32) -> Self {
        Self { perlin: Perlin::new(dice.bits()), wavelength_m, octaves }
    }

    /// Rolling, from about -1 to 1.
    pub fn at(&self, point: Vec2) -> f32 {
        self.layers(point).map(|(value, weight)| value * weight).sum::<f32>() * 0.75
    }

    /// Sharp crests over smooth hollows, from 0 to about 1.
    pub fn ridges(&self, point: Vec2) -> f32 {
        let mut roughness = 1.0;
        let crests = self.layers(point).map(|(value, weight)| {
            let crest = (1.0 - value.abs()) * (1.0 - value.abs()) * roughness;
            roughness = (crest * 1.6).min(1.0);
            crest * weight
        });
        crests.sum::<f32>() * 0.55
    }

    fn layers(&self, point: Vec2) -> impl Iterator<Item = (f32, f32)> {
        // Each octave is turned and shifted, to hide the lattice.
        let next = |&(at, weight): &(Vec2, f32)| Some((Vec2::new(1.62, 1.21).rotate(at) + 17.3, weight * 0.5));
        let layers = std::iter::successors(Some((point / self.wavelength_m + 0.37, 1.0)), next);
        layers
            .take(self.octaves as usize)
            .map(|(at, weight)| (self.perlin.get([at.x.into(), at.y.into()]) as f32, weight))
    }
}

/// One point in each square of the map, anywhere in its middle `spread` share, with dice of its own.
fn scatter(dice: Dice, size_m: f32, square_m: f32, spread: f32) -> impl Iterator<Item = (Vec2, Dice)> {
    let side = (size_m / square_m) as usize;
    (0..side * side).map(move |index| {
        let dice = dice.index(index);
        let centre = Vec2::new((index % side) as f32, (index / side) as f32) + 0.5;
        ((centre + (dice.purpose("position").in_square() - 0.5) * spread) * square_m, dice)
    })
}
