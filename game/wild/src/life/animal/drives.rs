//! Sleep, hunger and warmth.

use crate::{
    catalog::{Life, Warmth},
    weather::Conditions,
};
use base::word_enum;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const WARMEST_HOUR: f32 = 14.0;

word_enum! {
    pub enum Comfort { Cold, Comfortable, Hot }
}

/// What a person's body asks for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HumanDrives {
    pub adenosine_nm: f32,
    pub ghrelin_pg_per_ml: f32,
    pub felt_c: f32,
    /// The temperature that the felt one is moving toward.
    pub surroundings_c: f32,
    /// From when adenosine reaches its upper threshold until it is down to its lower one.
    pub is_sleepy: bool,
    pub comfort: Comfort,
}

/// What decides how warm a spot is.
pub(crate) struct HeatExposure {
    pub conditions: Conditions,
    /// The time of year.
    pub warmest: f32,
    pub is_shaded: bool,
    pub is_sheltered: bool,
    pub is_working: bool,
    /// To the nearest burning fire.
    pub fire_m: f32,
}

impl HeatExposure {
    pub fn temperature_c(&self, warmth: &Warmth) -> f32 {
        let Conditions { hour, year, overcast, rain, snowfall, .. } = self.conditions;
        let summer = 0.5 + 0.5 * libm::cosf((year - self.warmest) * TAU);
        let swing = libm::cosf((hour - WARMEST_HOUR) / 24.0 * TAU) * (1.0 - 0.5 * overcast);
        let open_c = warmth.midwinter_c
            + (warmth.midsummer_c - warmth.midwinter_c) * summer
            + warmth.daily_swing_c * swing
            + warmth.work_c * f32::from(self.is_working)
            - warmth.shade_c * f32::from(self.is_shaded)
            - warmth.rain_c * (rain + snowfall) * f32::from(!self.is_sheltered);
        let gain_c = warmth.fire_c * (1.0 - self.fire_m / warmth.fire_reach_m).max(0.0)
            + warmth.shelter_c * f32::from(self.is_sheltered);
        // Nobody takes more of a fire than is pleasant.
        (open_c + gain_c).min(open_c.max(warmth.hot_above_c - warmth.hysteresis_c))
    }
}

impl HumanDrives {
    /// Of one who woke at the usual hour, and ate `fed_hours` ago.
    pub(crate) fn at(life: &Life, hour: f32, fed_hours: f32) -> Self {
        let sleep = &life.sleep;
        let awake_hours = (hour - life.sleep.first_waking_hour).rem_euclid(24.0);
        let waking_nm = sleep.wake_at_nm + sleep.rise_per_hour * awake_hours;
        let sleeping_nm = sleep.wake_at_nm + sleep.fall_per_hour * (24.0 - awake_hours);
        let felt_c = life.warmth.cold_below_c.midpoint(life.warmth.hot_above_c);
        Self {
            adenosine_nm: waking_nm.min(sleeping_nm),
            ghrelin_pg_per_ml: life.hunger.sated + life.hunger.rise_per_hour * fed_hours,
            felt_c,
            surroundings_c: felt_c,
            is_sleepy: sleeping_nm < waking_nm,
            comfort: Comfort::Comfortable,
        }
    }

    pub(crate) fn tire(&mut self, Life { sleep, .. }: &Life, hours: f32, is_asleep: bool) {
        self.adenosine_nm += hours * if is_asleep { -sleep.fall_per_hour } else { sleep.rise_per_hour };
        self.is_sleepy =
            self.adenosine_nm >= sleep.sleep_at_nm || (self.is_sleepy && self.adenosine_nm > sleep.wake_at_nm);
    }

    /// Returns the hunger from 0 to 1 that it now amounts to, by which a body fattens or wastes.
    pub(crate) fn hunger(&mut self, Life { hunger, .. }: &Life, hours: f32, eaten: f32) -> f32 {
        let span = hunger.starving - hunger.sated;
        let ghrelin = self.ghrelin_pg_per_ml + hours * hunger.rise_per_hour - eaten * span;
        self.ghrelin_pg_per_ml = ghrelin.clamp(hunger.sated, hunger.starving);
        (self.ghrelin_pg_per_ml - hunger.sated) / span
    }

    pub(crate) fn feel(&mut self, warmth: &Warmth, seconds: f32, surroundings_c: f32) {
        self.surroundings_c = surroundings_c;
        self.felt_c += (surroundings_c - self.felt_c) * (1.0 - libm::expf(-seconds / warmth.lag_seconds));
        let lingering_c = |comfort| if self.comfort == comfort { warmth.hysteresis_c } else { 0.0 };
        self.comfort = if self.felt_c < warmth.cold_below_c + lingering_c(Comfort::Cold) {
            Comfort::Cold
        } else if self.felt_c > warmth.hot_above_c - lingering_c(Comfort::Hot) {
            Comfort::Hot
        } else {
            Comfort::Comfortable
        };
    }

    pub(crate) fn is_valid(&self) -> bool {
        [self.adenosine_nm, self.ghrelin_pg_per_ml, self.felt_c].iter().all(|level| level.is_finite())
    }
}
