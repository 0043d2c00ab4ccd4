//! What a species and a biome sound like. `docs/species.md` and `docs/formats.md` describe the keys.

use super::Region;
use super::habits::Hour;
use base::store::Name;
use base::{
    math::smoothstep,
    store::value::{Positive, Within},
    word_enum,
};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

const MOST_SINGERS: usize = 32;

/// The calls of one species.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Voice {
    /// With its head thrown back: a howl or a roar.
    pub call: Option<Call>,
    /// As it breaks into its fastest gait.
    pub alarm: Option<Call>,
    /// Now and then, from its young.
    pub young: Option<Call>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Call {
    /// As it begins, while it is held, and as it ends.
    pub pitch_hz: [Hertz; 3],
    #[serde(with = "Positive::<10>")]
    pub seconds: f32,
    /// From 0 for a pure tone to 1 for a hoarse bellow.
    #[serde(default, with = "Within::<0, 1>")]
    pub harsh: f32,
    /// How many times it is given in a row.
    #[serde(default = "one", with = "Within::<1, 20>")]
    pub times: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Hertz(#[serde(with = "Within::<30, 10000>")] pub f32);

fn one() -> f32 {
    1.0
}

impl Call {
    /// For a species whose file gives it none: the larger, the deeper and hoarser.
    pub fn usual_for(mass_kg: f32) -> Self {
        let held_hz = (1400.0 * mass_kg.powf(-0.4)).clamp(50.0, 4000.0);
        let pitch_hz = [0.75, 1.0, 0.7].map(|share| Hertz(held_hz * share));
        Self { pitch_hz, seconds: 1.8, harsh: 0.2 + 0.5 * smoothstep(20.0, 200.0, mass_kg), times: 1.0 }
    }
}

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
    pub(super) seasons: Vec<Name>,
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
    /// Whether it sings at an hour and a share of the year.
    pub fn is_about(&self, region: &Region, hour: f32, year: f32) -> bool {
        let is_now = |name: &Name| region.seasons().iter().any(|season| season.name == *name && season.holds(year));
        (self.hours.is_empty() || self.hours.iter().any(|span| Hour::span_holds(span, hour)))
            && (self.seasons.is_empty() || self.seasons.iter().any(is_now))
    }
}
