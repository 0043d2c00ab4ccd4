//! Hours that are chosen for their light, such as those of dawn and dusk.
//!
//! They are written for a standard day, which is the Alpine one, and move with another region's sunrise and sunset.

use wild::land::Land;

pub(crate) const STANDARD_SUNRISE_HOUR: f64 = 5.35;
pub(crate) const STANDARD_SUNSET_HOUR: f64 = 18.65;

/// The hour of a land's clock that has the light of an hour of the standard day. Noon and midnight stay where they are.
pub(crate) fn clock_hour(land: &Land, standard_hour: f64) -> f64 {
    let earlier_hours = f64::from(STANDARD_SUNRISE_HOUR as f32 - land.region.sun.sunrise_hour());
    let from_noon = standard_hour - 12.0;
    let half_day = STANDARD_SUNSET_HOUR - 12.0;
    let share = (from_noon.abs() / half_day).min((12.0 - from_noon.abs()) / STANDARD_SUNRISE_HOUR).max(0.0);
    standard_hour + earlier_hours * share * from_noon.signum()
}

/// As [`clock_hour`], in the precision that the valley's clock has.
pub(crate) fn clock_hour_f32(land: &Land, standard_hour: f32) -> f32 {
    clock_hour(land, standard_hour.into()) as f32
}
