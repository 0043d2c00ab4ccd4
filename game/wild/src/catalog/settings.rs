use crate::{
    Result,
    store::{self, value::Within},
    weather::Season,
};
use serde::{Deserialize, Serialize};
use std::path::Path;

const VERSION: u32 = 1;

/// The settings file. Every key is optional; `docs/formats.md` describes them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    #[serde(with = "Within::<512, 8192>")]
    pub valley_size_m: f32,
    #[serde(with = "Within::<60, 86400>")]
    pub day_seconds: f32,
    #[serde(with = "Within::<1, 366>")]
    pub year_days: f32,
    #[serde(with = "Within::<0, 24>")]
    pub start_hour: f32,
    pub start_season: Season,
    /// Multiplies the head count of every spawn area.
    #[serde(with = "Within::<0, 20>")]
    pub animal_density: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            valley_size_m: 2048.0,
            day_seconds: 1200.0,
            year_days: 8.0,
            start_hour: 6.5,
            start_season: Season::Summer,
            animal_density: 1.0,
        }
    }
}

impl Settings {
    pub fn read(path: &Path) -> Result<Self> {
        store::parse_toml(path, &store::read_text(path)?, VERSION)
    }
}
