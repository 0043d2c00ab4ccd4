//! The hour, the season and the weather.

pub use crate::catalog::region::Weather;

use crate::{Clock, TickTime, catalog::Region};
use base::{math::smoothstep, random::KeyedRng, store::value::Within};
use serde::{Deserialize, Serialize};

/// All that the picture needs to know of the time and the sky. Amounts run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    #[serde(with = "Within::<0, 24>")]
    pub hour: f32,
    /// From 0 at the start of March.
    #[serde(with = "Within::<0, 1>")]
    pub year: f32,
    #[serde(with = "Within::<0, 1>")]
    pub overcast: f32,
    #[serde(with = "Within::<0, 1>")]
    pub fog: f32,
    #[serde(with = "Within::<0, 1>")]
    pub rain: f32,
    #[serde(with = "Within::<0, 1>")]
    pub snowfall: f32,
}

impl Conditions {
    pub fn new(hour: f32, year: f32, weather: Weather) -> Self {
        Self::mixed(hour, year, [(weather, 1.0)])
    }

    /// The valley's own: spells of weather, drawn by season, each easing into the next.
    pub(crate) fn of_valley(seed: u64, region: &Region, clock: &Clock, tick: TickTime) -> Self {
        let ticks_per_spell = clock.ticks_per_day() as f64 / f64::from(region.climate.spells_per_day);
        let spell = |number: u64| {
            let season = region.season_at(clock.year_at(TickTime((number as f64 + 0.5) * ticks_per_spell)));
            // A valley opens in fair weather.
            if number == 0 {
                Weather::Clear
            } else {
                season.weather(KeyedRng::new(seed).purpose("weather").key(number).unit())
            }
        };
        let spells = tick.0 / ticks_per_spell;
        let change = smoothstep(0.62, 1.0, spells.fract() as f32);
        let mix = [(spell(spells as u64), 1.0 - change), (spell(spells as u64 + 1), change)];
        Self::mixed(clock.hour_at(tick), clock.year_at(tick), mix)
    }

    /// With the rain, and its cloud, that a drought of that strength leaves.
    pub(crate) fn in_drought(self, strength: f32) -> Self {
        let left = smoothstep(0.5, 0.0, strength);
        let overcast = self.overcast * left.max(smoothstep(0.0, 0.05, self.snowfall));
        Self { overcast, rain: self.rain * left * left, ..self }
    }

    fn mixed<const N: usize>(hour: f32, year: f32, mix: [(Weather, f32); N]) -> Self {
        let amount =
            |wanted: Weather| mix.iter().filter(|part| part.0 == wanted).fold(0.0, |sum, part| sum + part.1).min(1.0);
        let overcast = (1.0 - amount(Weather::Clear) - 0.3 * amount(Weather::Fog)).max(0.0);
        // Nothing falls until the clouds have closed.
        let falling = |kind| amount(kind) * smoothstep(0.5, 1.0, overcast);
        Self {
            hour,
            year,
            overcast,
            fog: amount(Weather::Fog),
            rain: falling(Weather::Rain),
            snowfall: falling(Weather::Snow),
        }
    }

    /// The nearest of the named kinds.
    pub fn weather(&self) -> Weather {
        match () {
            () if self.fog > 0.5 => Weather::Fog,
            () if self.rain.max(self.snowfall) > 0.3 && self.rain > self.snowfall => Weather::Rain,
            () if self.snowfall > 0.3 => Weather::Snow,
            () if self.overcast > 0.5 => Weather::Overcast,
            () => Weather::Clear,
        }
    }

    /// Whether nobody would call it anything else.
    pub fn is_plainly(&self, weather: Weather) -> bool {
        match weather {
            Weather::Clear => self.overcast < 0.25 && self.fog < 0.15,
            Weather::Overcast => self.overcast > 0.8 && self.fog.max(self.rain).max(self.snowfall) < 0.15,
            Weather::Fog => self.fog > 0.7,
            Weather::Rain => self.rain > 0.6,
            Weather::Snow => self.snowfall > 0.6,
        }
    }

    /// How far down the snow lies: 0 on the summits alone, 1 on the valley floor.
    pub fn snow_cover(&self, region: &Region) -> f32 {
        region.snow.cover_at(self.year).max(self.snowfall * 0.9)
    }
}
