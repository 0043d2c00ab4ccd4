//! The hour, the season and the weather.

use crate::Clock;
use base::{math::smoothstep, random::Dice, store::value::Within, word_enum};
use serde::{Deserialize, Serialize};

const SPELLS_PER_DAY: f64 = 4.0;

word_enum! {
    pub enum Season { Spring, Summer, Autumn, Winter }
}

word_enum! {
    pub enum Weather { Clear, Overcast, Fog, Rain, Snow }
}

impl Season {
    /// At a share of the year.
    pub fn at(year: f32) -> Self {
        [Self::Spring, Self::Summer, Self::Autumn, Self::Winter][(year * 4.0) as usize % 4]
    }

    /// The middle of the season, as a share of the year.
    pub fn year(self) -> f32 {
        (f32::from(self as u8) + 0.5) / 4.0
    }
}

/// All that the picture needs to know of the time and the sky. Amounts run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conditions {
    #[serde(with = "Within::<0, 24>")]
    pub hour: f32,
    /// From 0 at the start of spring.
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
    pub fn new(hour: f32, season: Season, weather: Weather) -> Self {
        Self::mixed(hour, season.year(), [(weather, 1.0)])
    }

    /// The valley's own: spells of weather, drawn by season, each easing into the next.
    pub(crate) fn of_valley(seed: u64, clock: &Clock, tick: f64) -> Self {
        let ticks_per_spell = clock.ticks_per_day() as f64 / SPELLS_PER_DAY;
        let spell = |number: u64| {
            let is_winter = clock.year_at((number as f64 + 0.5) * ticks_per_spell) > 0.75;
            match Dice::new(seed).purpose("weather").key(number).unit() {
                // A valley opens in fair weather.
                _ if number == 0 => Weather::Clear,
                0.0..0.64 => Weather::Clear,
                0.64..0.76 => Weather::Overcast,
                0.76..0.84 => Weather::Fog,
                _ if is_winter => Weather::Snow,
                _ => Weather::Rain,
            }
        };
        let spells = tick / ticks_per_spell;
        let change = smoothstep(0.62, 1.0, spells.fract() as f32);
        let mix = [(spell(spells as u64), 1.0 - change), (spell(spells as u64 + 1), change)];
        Self::mixed(clock.hour_at(tick), clock.year_at(tick), mix)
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

    /// How much of the broadleaves' foliage is on the trees.
    pub fn leaf(&self) -> f32 {
        smoothstep(0.0, 0.09, self.year) * smoothstep(0.77, 0.66, self.year)
    }

    /// How fresh and pale the greens are.
    pub fn spring(&self) -> f32 {
        smoothstep(0.0, 0.06, self.year) * smoothstep(0.32, 0.16, self.year)
    }

    /// How far leaves and grass have turned.
    pub fn autumn(&self) -> f32 {
        smoothstep(0.48, 0.62, self.year).max(smoothstep(0.06, 0.0, self.year))
    }

    /// How far down the snow lies: 0 on the summits alone, 1 on the valley floor.
    pub fn snow_cover(&self) -> f32 {
        let from_midwinter = ((self.year - Season::Winter.year() + 1.5).fract() - 0.5).abs();
        let seasonal = 0.3 * smoothstep(0.45, 0.15, from_midwinter) + 0.7 * smoothstep(0.17, 0.07, from_midwinter);
        seasonal.max(self.snowfall * 0.9)
    }
}
