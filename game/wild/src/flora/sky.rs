//! What the sky does to plants and senses. It is a pure function of the seed and the tick.

use crate::{Clock, Tick, catalog::Settings, land::Land, weather::Conditions};
use base::{math::smoothstep, random::KeyedRng};
use glam::Vec2;
use std::f32::consts::{PI, TAU};

const UPDATES_PER_DAY: u64 = 200;
/// How far from their middle wandering rains reach, and what they add to the soil there.
const SHOWERS_M: f32 = 700.0;
const SHOWER_WETNESS: f32 = 0.3;
/// What the worst drought that the settings can ask for takes from the soil.
const DROUGHT_LOSS: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SkyState {
    /// From 0 through the night up to the day's own peak, which is at most 1.
    pub sun: f32,
    /// The way that scent drifts; of length 1.
    pub wind: Vec2,
    pub(crate) hour: f32,
    pub(crate) year: f32,
    /// What darkness and fog leave of the range of sight.
    pub(crate) visibility: f32,
    /// How far snow has stopped growth, from 0 to 1.
    pub(crate) snow: f32,
    /// What the last half day's rain adds to the water in the soil, less what a drought takes.
    wetness: f32,
    /// The strength of the settings' drought, from 0 to 1.
    pub(crate) drought: f32,
    /// Where most rain falls, in a region whose rains wander.
    pub(crate) rain_centre: Option<Vec2>,
}

impl SkyState {
    pub(crate) fn interval_ticks(clock: &Clock) -> u64 {
        clock.ticks_per_day() / UPDATES_PER_DAY
    }

    /// As it was last updated at or before `tick`.
    pub(crate) fn at(seed: u64, land: &Land, clock: &Clock, tick: Tick, settings: &Settings) -> Self {
        let region = &*land.region;
        let tick = (tick - tick.0 % Self::interval_ticks(clock)).time();
        let drought = settings.drought_at(clock, tick);
        let now = Conditions::of_valley(seed, region, clock, tick);
        let day_ticks = clock.ticks_per_day() as f64;
        let day = clock.day_at(tick);
        let noon_tick = tick + f64::from(12.0 - now.hour) / 24.0 * day_ticks;
        let summer =
            0.5 + 0.5 * libm::cosf((clock.year_at(noon_tick.max(Tick::START.time())) - region.sun.strongest) * TAU);
        let peak = KeyedRng::new(seed).purpose("sun").key(day).between(0.6, 1.0) * (0.6 + 0.4 * summer);
        let sunrise_hour = region.sun.sunrise_hour();
        let daytime = ((now.hour - sunrise_hour) / (region.sun.sunset_hour() - sunrise_hour)).clamp(0.0, 1.0);
        let arc = if daytime < 1.0 { libm::sinf(daytime * PI) } else { 0.0 };
        let rain = |eighths: u8| {
            Conditions::of_valley(
                seed,
                region,
                clock,
                (tick - f64::from(eighths) * day_ticks / 8.0).max(Tick::START.time()),
            )
            .rain
        };
        let veer_rad = 0.7 * libm::sin(tick.0 / day_ticks * 9.0) as f32;
        Self {
            sun: peak * arc * arc,
            wind: Vec2::from_angle(veer_rad).rotate(region.climate.wind.normalize()),
            hour: now.hour,
            year: now.year,
            visibility: (0.55 + 0.45 * smoothstep(-0.15, 0.05, region.sun.toward(now.hour).y)) * (1.0 - 0.5 * now.fog),
            snow: smoothstep(0.4, 0.9, now.snow_cover(region)),
            drought,
            wetness: 0.2 * (0..4).map(rain).sum::<f32>() / 4.0 * (1.0 - drought)
                - DROUGHT_LOSS * drought
                - region.drought.as_ref().map_or(0.0, |drought| drought.soil_loss * region.dryness(now.year)),
            rain_centre: region.drought.as_ref().map(|drought| drought.rain_centre(land.size_m(), now.year)),
        }
    }

    /// What is added to the water in the soil at a spot.
    pub(crate) fn wetness_at(&self, spot: Vec2) -> f32 {
        let showers = self.rain_centre.map_or(0.0, |centre| smoothstep(SHOWERS_M, 0.0, spot.distance(centre)));
        self.wetness + SHOWER_WETNESS * showers * (1.0 - self.drought)
    }
}
