use super::{Ambience, data::DataFile};
use crate::{
    Result,
    land::PlantKind,
    math::smoothstep,
    store::{
        self,
        value::{Colour, Positive, Within, name},
    },
};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// One file of `data/biomes/`; `docs/formats.md` describes its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Biome {
    version: u32,
    /// The file's name.
    #[serde(default)]
    pub name: String,
    climate: Climate,
    pub ground: GroundCover,
    #[serde(default)]
    pub plants: Vec<Planting>,
    /// These densities take the place of the species' own.
    #[serde(default)]
    pub animals: Vec<Stocking>,
    #[serde(default)]
    pub sound: Ambience,
}

/// Where a biome lies. Each measure runs from 0 to 1 over the valley.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Climate {
    height: Span,
    moisture: Span,
    temperature: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Span {
    #[serde(with = "Within::<0, 1>")]
    from: f32,
    #[serde(with = "Within::<0, 1>")]
    to: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GroundCover {
    pub lush: Colour,
    pub dry: Colour,
    /// The share of the ground that bears grass.
    #[serde(with = "Within::<0, 1>")]
    pub grass: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planting {
    pub(crate) kind: PlantKind,
    #[serde(with = "Within::<0, 500>")]
    pub(crate) per_hectare: f32,
    /// Of a full-grown one.
    #[serde(with = "Positive::<50>")]
    pub(crate) height_m: f32,
    /// At the waterline, and not on dry ground.
    #[serde(default)]
    pub(crate) on_shore: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stocking {
    #[serde(deserialize_with = "name")]
    pub(crate) species: String,
    #[serde(with = "Within::<0, 2000>")]
    pub(crate) per_km2: f32,
}

impl Biome {
    pub(super) fn parse(file: &DataFile) -> Result<Self> {
        let biome = store::parse_toml(&file.path, &file.text, VERSION)?;
        Ok(Self { name: file.name.clone(), ..biome })
    }

    /// The middle of its height, moisture and temperature.
    pub(crate) fn usual_climate(&self) -> [f32; 3] {
        [self.climate.height, self.climate.moisture, self.climate.temperature].map(|span| span.from.midpoint(span.to))
    }

    /// How well a climate suits this biome. Never zero, so that some biome covers every spot.
    pub(crate) fn suitability(&self, [height, moisture, temperature]: [f32; 3]) -> f32 {
        const BLEND: f32 = 0.035;
        let fit = |span: Span, value: f32| {
            smoothstep(span.from - BLEND, span.from + BLEND, value)
                * smoothstep(span.to + BLEND, span.to - BLEND, value)
        };
        fit(self.climate.height, height)
            * fit(self.climate.moisture, moisture)
            * fit(self.climate.temperature, temperature)
            + 1e-6
    }
}
