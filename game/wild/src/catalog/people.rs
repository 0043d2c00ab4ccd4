//! `data/people/life.toml`, whose comments describe its keys.

use super::Crafts;
use base::data::Data;
use base::{
    Result,
    store::{
        self, Fault,
        value::{Positive, Within, names},
    },
};
use serde::{Deserialize, Serialize};

const FORMAT: store::TomlFormat = store::TomlFormat { migrations: &[] };
pub const MOST_PEOPLE: u32 = 60;

/// All that sets people apart from animals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct People {
    pub life: Life,
    pub crafts: Crafts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Life {
    version: u32,
    #[serde(deserialize_with = "names")]
    pub fears: Vec<String>,
    pub sleep: Sleep,
    pub hunger: Hunger,
    pub warmth: Warmth,
    pub senses: Wariness,
    pub movement: Movement,
    pub camp: Camping,
}

macro_rules! figures {
    ($($table:ident { $($key:ident: $range:literal,)+ })+) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $table { $(#[serde(with = $range)] pub $key: f32,)+ }
    )+};
}

type Degrees = Within<{ -60 }, 60>;

figures! {
    Sleep {
        rise_per_hour: "Positive::<1000>",
        fall_per_hour: "Positive::<1000>",
        sleep_at_nm: "Positive::<10000>",
        wake_at_nm: "Positive::<10000>",
        first_waking_hour: "Within::<0, 24>",
    }
    Hunger {
        rise_per_hour: "Within::<0, 10000>",
        eat_above: "Positive::<100000>",
        sated: "Within::<0, 100000>",
        starving: "Positive::<100000>",
        drink_above: "Positive::<1>",
    }
    Warmth {
        cold_below_c: "Degrees",
        hot_above_c: "Degrees",
        hysteresis_c: "Within::<0, 20>",
        lag_seconds: "Positive::<3600>",
        midsummer_c: "Degrees",
        midwinter_c: "Degrees",
        daily_swing_c: "Within::<0, 40>",
        shade_c: "Within::<0, 40>",
        rain_c: "Within::<0, 40>",
        work_c: "Within::<0, 40>",
        shelter_c: "Within::<0, 40>",
        fire_c: "Within::<0, 100>",
        fire_reach_m: "Positive::<30>",
        linger_seconds: "Within::<0, 3600>",
    }
    Wariness {
        eye_m: "Positive::<10>",
        threat_seconds: "Positive::<600>",
        threat_merge_m: "Within::<0, 100>",
    }
    Movement {
        edge_m: "Within::<0, 5>",
        edge_push_m: "Within::<0, 5>",
        feeler_degrees: "Positive::<90>",
        feeler_m: "Positive::<5>",
        personal_space_m: "Positive::<5>",
        new_velocity_share: "Positive::<1>",
        stuck_seconds: "Positive::<60>",
        stuck_progress_m: "Within::<0, 10>",
        stuck_speed_mps: "Within::<0, 10>",
    }
    Camping {
        build_from_hour: "Within::<0, 24>",
        woodpile_kg: "Within::<0, 1000>",
        shunned_m: "Within::<0, 100>",
    }
}

impl People {
    /// `is_species` says whether there is a species of some name.
    pub(super) fn load(data: &Data, is_species: impl Fn(&str) -> bool) -> Result<Self> {
        let (path, text) = data.text("people/life.toml")?;
        let life: Life = FORMAT.parse(&path, &text)?;
        let stranger = life.fears.iter().find(|name| !is_species(name));
        let stranger = stranger.map(|name| Fault::new("fears", format!("names {name:?}, which is not a species")));
        stranger.map_or_else(|| life.check(), Err).map_err(|fault| fault.in_file(&path, &text))?;
        Ok(Self { life, crafts: Crafts::load(data)? })
    }

    pub fn check(&self) -> std::result::Result<(), Fault> {
        self.life.check().and_then(|()| self.crafts.check())
    }
}

impl Life {
    fn check(&self) -> std::result::Result<(), Fault> {
        let Self { sleep, hunger, warmth, .. } = self;
        if sleep.wake_at_nm >= sleep.sleep_at_nm {
            return Err(Fault::new("sleep.wake_at_nm", "must be below sleep_at_nm"));
        }
        if hunger.sated >= hunger.eat_above || hunger.eat_above >= hunger.starving {
            return Err(Fault::new("hunger.eat_above", "must lie between sated and starving"));
        }
        if warmth.cold_below_c + 2.0 * warmth.hysteresis_c >= warmth.hot_above_c {
            return Err(Fault::new("warmth.hot_above_c", "must exceed cold_below_c by over twice hysteresis_c"));
        }
        Ok(())
    }
}
