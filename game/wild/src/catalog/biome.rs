use super::Ambience;
use base::data::DataFile;
use base::{
    Result,
    math::smoothstep,
    store::{
        self, Name, Output,
        value::{Colour, Positive, Within, name},
    },
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const FORMAT: store::TomlFormat = store::TomlFormat { migrations: &[] };

/// One file of `data/biomes/`; `docs/formats.md` describes its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Biome {
    version: u32,
    /// The file's name.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub climate: Climate,
    /// It lies only where it is painted, whatever its climate.
    #[serde(default)]
    pub painted_only: bool,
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
#[non_exhaustive]
pub struct Climate {
    pub height: Span,
    pub moisture: Span,
    pub temperature: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Span {
    #[serde(with = "Within::<0, 1>")]
    pub from: f32,
    #[serde(with = "Within::<0, 1>")]
    pub to: f32,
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
    pub kind: Name,
    #[serde(with = "Within::<0, 500>")]
    pub per_hectare: f32,
    /// Of a full-grown one.
    #[serde(with = "Positive::<50>")]
    pub height_m: f32,
    /// At the waterline, and not on dry ground.
    #[serde(default)]
    pub on_shore: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stocking {
    #[serde(deserialize_with = "name")]
    pub species: String,
    #[serde(with = "Within::<0, 2000>")]
    pub per_km2: f32,
}

impl Biome {
    pub(super) fn parse(file: &DataFile) -> Result<Self> {
        let biome = FORMAT.parse(&file.path, &file.text)?;
        Ok(Self { name: file.name.clone(), ..biome })
    }

    /// From any file, whose name it takes.
    pub fn read(path: &Path) -> Result<Self> {
        let biome = FORMAT.parse(path, &store::read_text(path)?)?;
        Ok(Self { name: path.file_stem().unwrap_or_default().to_string_lossy().trim().to_lowercase(), ..biome })
    }

    /// As a file that [`Self::read`] and a data folder take.
    pub fn write(&self, output: Output) -> Result<()> {
        let text = toml::to_string(&Self { name: String::new(), ..self.clone() });
        let text = text.map_err(|cause| output.failure(cause))?;
        output.filled(text.as_bytes())?.finish()
    }

    /// With bare ground, no life and every climate.
    pub fn blank(name: &str) -> Self {
        let any = Span { from: 0.0, to: 1.0 };
        Self {
            version: FORMAT.version(),
            name: name.trim().to_lowercase(),
            climate: Climate { height: any, moisture: any, temperature: any },
            painted_only: false,
            ground: GroundCover { lush: Colour(0x566a33), dry: Colour(0x8c8650), grass: 0.0 },
            plants: Vec::new(),
            animals: Vec::new(),
            sound: Ambience::default(),
        }
    }

    /// The middle of its height, moisture and temperature.
    pub(crate) fn usual_climate(&self) -> [f32; 3] {
        [self.climate.height, self.climate.moisture, self.climate.temperature].map(|span| span.from.midpoint(span.to))
    }

    /// How well a climate suits this biome. Zero only if it must be painted, so that some biome covers every spot.
    pub(crate) fn suitability(&self, [height, moisture, temperature]: [f32; 3]) -> f32 {
        const BLEND: f32 = 0.035;
        if self.painted_only {
            return 0.0;
        }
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
