//! A biome as the Inspector shows it.

use super::{PlantName, Singers, SpeciesName, scene_node};
use base::store::value::Colour;
use fyrox::{
    core::{color::Color, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    scene::{base::Base, node::Node},
};
use wild::{
    catalog::{Biome, Planting, Span, Stocking},
    land::Land,
};

/// A kind of country. The node's name is the biome's.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "a70d54e2-3c9f-4b18-86a3-e4b1f92d07c5")]
#[reflect(derived_type = "Node")]
pub struct BiomeNode {
    /// If set, it lies only where you paint it. If not, it also grows wherever the climate is its own.
    pub painted_only: bool,
    /// Where it grows, from 0 on the lowest ground to 1 on the highest.
    pub height: ClimateRange,
    /// Where it grows, from 0 for the driest ground to 1 for the wettest. Its middle also sets how fast grass grows.
    pub moisture: ClimateRange,
    /// Where it grows, from 0 for the coldest ground to 1 for the warmest.
    pub temperature: ClimateRange,
    /// The summer colour of its hollows and banks.
    pub lush_colour: Color,
    /// The summer colour of its rises.
    pub dry_colour: Color,
    /// The share of the ground that bears grass: 0 to 1.
    #[reflect(display_name = "Grass (share)", min_value = 0.0, max_value = 1.0, step = 0.05, precision = 2)]
    pub grass: f32,
    /// How open it sounds to the wind: 0 to 1.
    #[reflect(display_name = "Wind (share)", min_value = 0.0, max_value = 1.0, step = 0.05, precision = 2)]
    pub wind: f32,
    /// How much foliage there is to rustle and drip: 0 to 1.
    #[reflect(display_name = "Rustle (share)", min_value = 0.0, max_value = 1.0, step = 0.05, precision = 2)]
    pub leaves: f32,
    /// All together they reach at most 625 a hectare.
    pub plants: Vec<PlantingRow>,
    /// The generator's spawn areas follow these. A species that is not listed has the density of its own file.
    pub animals: Vec<StockingRow>,
    /// The birds, frogs and insects that are heard and never seen.
    #[reflect(display_name = "Song")]
    pub singers: Singers,
    pub base: Base,
    /// Paint goes by it, and so outlasts a change of name.
    #[reflect(hidden)]
    pub number: u64,
}

scene_node!(BiomeNode);

#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5e93a1b7-d2c4-40f6-97b8-1a6c3f0e84d9")]
pub struct ClimateRange {
    /// 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.02, precision = 2)]
    pub from: f32,
    /// 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.02, precision = 2)]
    pub to: f32,
}

#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "b6f4082d-71e9-4ac3-a25f-d830c7e1496b")]
pub struct PlantingRow {
    pub kind: PlantName,
    /// How many stand on 100 by 100 m: 0 to 500.
    #[reflect(display_name = "Per hectare", min_value = 0.0, max_value = 500.0, step = 5.0, precision = 1)]
    pub per_hectare: f32,
    /// Of a full-grown one: 0.1 to 50 m.
    #[reflect(display_name = "Height (m)", min_value = 0.1, max_value = 50.0, step = 0.5, precision = 2)]
    pub height_m: f32,
    /// At the waterline, and not on dry ground.
    pub on_shore: bool,
}

impl Default for PlantingRow {
    fn default() -> Self {
        Self { kind: PlantName::default(), per_hectare: 10.0, height_m: 15.0, on_shore: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "1d7c96a5-8f03-4e2b-b6c1-72a5e9d4f038")]
pub struct StockingRow {
    pub species: SpeciesName,
    /// How many start on a square kilometre of it: 0 to 2,000. With 0 the species keeps away.
    #[reflect(display_name = "Per km²", min_value = 0.0, max_value = 2000.0, step = 1.0, precision = 1)]
    pub per_km2: f32,
}

impl BiomeNode {
    pub fn new(base: Base, number: u64, biome: &Biome) -> Self {
        let range = |Span { from, to }| ClimateRange { from, to };
        let colour = |Colour(bits)| {
            let [_, red, green, blue] = bits.to_be_bytes();
            Color::opaque(red, green, blue)
        };
        let plant = |&Planting { kind, per_hectare, height_m, on_shore }: &Planting| PlantingRow {
            kind: kind.to_string().into(),
            per_hectare,
            height_m,
            on_shore,
        };
        let stock = |stock: &Stocking| StockingRow { species: stock.species.clone().into(), per_km2: stock.per_km2 };
        Self {
            painted_only: biome.painted_only,
            height: range(biome.climate.height),
            moisture: range(biome.climate.moisture),
            temperature: range(biome.climate.temperature),
            lush_colour: colour(biome.ground.lush),
            dry_colour: colour(biome.ground.dry),
            grass: biome.ground.grass,
            wind: biome.sound.wind,
            leaves: biome.sound.leaves,
            plants: biome.plants.iter().map(plant).collect(),
            animals: biome.animals.iter().map(stock).collect(),
            base,
            number,
            singers: Singers::of(&biome.sound.singers),
        }
    }

    /// The error is a cause, for the caller to put after the file's name.
    pub fn biome(&self, land: &Land) -> Result<Biome, String> {
        let span = |&ClimateRange { from, to }: &ClimateRange| Span { from, to };
        let colour = |colour: Color| Colour(u32::from_be_bytes([0, colour.r, colour.g, colour.b]));
        let plant = |&PlantingRow { ref kind, per_hectare, height_m, on_shore }: &PlantingRow| {
            let kind = land
                .plant_kind_named(kind.as_ref())
                .map_err(|cause| format!("in the biome {:?}, {cause}", self.name()))?;
            Ok(Planting { kind, per_hectare, height_m, on_shore })
        };
        let stock = |row: &StockingRow| Stocking { species: row.species.as_ref().into(), per_km2: row.per_km2 };
        let mut biome = Biome::blank(self.name());
        biome.painted_only = self.painted_only;
        [biome.climate.height, biome.climate.moisture, biome.climate.temperature] =
            [&self.height, &self.moisture, &self.temperature].map(span);
        biome.ground.lush = colour(self.lush_colour);
        biome.ground.dry = colour(self.dry_colour);
        biome.ground.grass = self.grass;
        biome.sound.wind = self.wind;
        biome.sound.leaves = self.leaves;
        biome.sound.singers =
            self.singers.read().map_err(|cause| format!("in the biome {:?}, {cause}", self.name()))?;
        biome.plants = self.plants.iter().map(plant).collect::<Result<_, String>>()?;
        biome.animals = self.animals.iter().map(stock).collect();
        Ok(biome)
    }
}
