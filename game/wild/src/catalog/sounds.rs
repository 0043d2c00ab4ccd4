//! What a biome sounds like. `docs/formats.md` describes the keys.

use super::Region;
use super::habits::Hour;
use base::store::Name;
use base::{store::value::Within, word_enum};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

const MOST_SINGERS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hertz(#[serde(with = "Within::<30, 10000>")] pub f32);

/// The `[sound]` of a biome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
#[non_exhaustive]
pub struct Ambience {
    /// How open it is to the wind.
    #[serde(with = "Within::<0, 1>")]
    pub wind: f32,
    /// How much foliage there is to rustle, to drip and to be trodden on.
    #[serde(with = "Within::<0, 1>")]
    pub leaves: f32,
    #[serde(deserialize_with = "few")]
    pub singers: Vec<Singer>,
}

impl Default for Ambience {
    fn default() -> Self {
        Self { wind: 0.5, leaves: 0.3, singers: Vec::new() }
    }
}

word_enum! {
    /// A pattern of notes.
    pub enum Song { Warble, Cascade, Seesaw, Twitter, Chip, Cuckoo, Hoot, Caw, Cry, Drum, Croak, Chirp, Rasp }
}

/// A bird, a frog or an insect that is heard and never seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Singer {
    pub song: Song,
    pub pitch_hz: Hertz,
    #[serde(with = "Within::<0, 60>")]
    pub per_minute: f32,
    /// Each from one hour to another, through midnight if need be. None is all day.
    #[serde(default, deserialize_with = "few")]
    hours: Vec<[Hour; 2]>,
    /// None is all year.
    #[serde(default, deserialize_with = "few")]
    pub seasons: Vec<Name>,
    #[serde(default)]
    pub by_water: bool,
}

fn few<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<Vec<T>, D::Error> {
    let list = Vec::deserialize(input)?;
    match list.len() {
        ..=MOST_SINGERS => Ok(list),
        count => Err(D::Error::custom(format!("may list {MOST_SINGERS} at most, not {count}"))),
    }
}

impl Singer {
    /// All year and anywhere. Its values are checked with its biome's.
    pub fn new(song: Song, pitch_hz: f32, per_minute: f32, hours: impl Iterator<Item = [f32; 2]>) -> Self {
        let hours = hours.map(|span| span.map(Hour)).collect();
        Self { song, pitch_hz: Hertz(pitch_hz), per_minute, hours, seasons: Vec::new(), by_water: false }
    }

    pub fn hours(&self) -> impl Iterator<Item = [f32; 2]> {
        self.hours.iter().map(|span| span.map(|hour| hour.0))
    }

    /// Whether it sings at an hour and a share of the year.
    pub fn is_about(&self, region: &Region, hour: f32, year: f32) -> bool {
        let is_now = |name: &Name| region.seasons().iter().any(|season| season.name == *name && season.holds(year));
        (self.hours.is_empty() || self.hours.iter().any(|span| Hour::span_holds(span, hour)))
            && (self.seasons.is_empty() || self.seasons.iter().any(is_now))
    }
}
