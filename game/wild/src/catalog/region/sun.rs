use base::store::value::Within;
use glam::Vec3;
use serde::Deserialize;

const DEGREES_PER_HOUR: f32 = 15.0;
/// Sunrise is reckoned in steps of three minutes.
const STEPS_PER_HOUR: f32 = 20.0;

/// The sun takes the same path on every day of the year.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sun {
    /// Short of the polar circles, so that the sun rises and sets.
    #[serde(with = "Within::<{ -60 }, 60>")]
    latitude_degrees: f32,
    #[serde(with = "Within::<{ -24 }, 24>")]
    declination_degrees: f32,
    /// The time of year at which it makes plants grow most.
    #[serde(with = "Within::<0, 1>")]
    pub strongest: f32,
}

impl Sun {
    /// Its direction, of length 1.
    pub fn toward(&self, hour: f32) -> Vec3 {
        let (sin_latitude, cos_latitude) = libm::sincosf(self.latitude_degrees.to_radians());
        let (sin_declination, cos_declination) = libm::sincosf(self.declination_degrees.to_radians());
        let (sin_hour, cos_hour) = libm::sincosf(((hour - 12.0) * DEGREES_PER_HOUR).to_radians());
        Vec3::new(
            -cos_declination * sin_hour,
            sin_latitude * sin_declination + cos_latitude * cos_declination * cos_hour,
            sin_latitude * cos_declination * cos_hour - cos_latitude * sin_declination,
        )
    }

    pub fn sunrise_hour(&self) -> f32 {
        self.sunrise_step() / STEPS_PER_HOUR
    }

    pub fn sunset_hour(&self) -> f32 {
        (24.0 * STEPS_PER_HOUR - self.sunrise_step()) / STEPS_PER_HOUR
    }

    /// By the sunrise equation.
    fn sunrise_step(&self) -> f32 {
        let cos_hour_angle =
            -libm::tanf(self.latitude_degrees.to_radians()) * libm::tanf(self.declination_degrees.to_radians());
        ((12.0 - libm::acosf(cos_hour_angle).to_degrees() / DEGREES_PER_HOUR) * STEPS_PER_HOUR).floor()
    }
}
