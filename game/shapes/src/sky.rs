//! The light of the sky, by single scattering in an atmosphere of air, dust and ozone.
//! Coefficients are those of Hillaire (2020). Everything comes out already exposed for the picture.

use base::math::{lift, smoothstep};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use std::sync::LazyLock;
use wild::{
    catalog::{Region, region::Sun},
    weather::Conditions,
};

/// The side of [`Sky::dome`].
pub const DOME_SIDE: usize = 48;

const EARTH_KM: f32 = 6360.0;
const VALLEY_KM: f32 = 0.8;
const TOP_KM: f32 = 60.0;
const AIR_PER_KM: Vec3 = Vec3::new(5.802e-3, 13.558e-3, 33.1e-3);
const DUST_PER_KM: f32 = 12e-3;
/// Red is raised from the measured value, without which three channels turn twilight magenta.
const OZONE_PER_KM: Vec3 = Vec3::new(1.7e-3, 1.881e-3, 0.085e-3);
/// Far brighter and bluer than the real moon, as films have it.
const MOONLIGHT: Vec3 = Vec3::new(0.0016, 0.0024, 0.0042);
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// The direction of each texel of the dome, and its weight in the light on level ground.
static TEXELS: LazyLock<Vec<(Vec3, f32)>> =
    LazyLock::new(|| (0..DOME_SIDE * DOME_SIDE).map(dome_direction).map(|way| (way, way.y.powf(1.2))).collect());

pub struct Sky {
    /// Toward the sun, or by night the moon.
    pub toward_light: Vec3,
    /// What a white surface that faces that light sends back.
    pub direct: Vec3,
    /// The same for a cloud, which is above the weather and the horizon.
    pub on_clouds: Vec3,
    /// What a white surface that faces up sends back of the sky's light.
    pub ambient: Vec3,
    /// From 0 by day to 1 when the stars are out.
    pub night: f32,
    /// The sky's colour. The zenith is in the middle, and a direction of height y lies `1 - sqrt(y)` out from it.
    pub dome: Vec<Vec4>,
}

/// The skies of an hour that runs on. Scattering is most of a sky's cost, so it is worked out at steps and blended.
#[derive(Default)]
pub struct RunningSky {
    /// The clear domes before and after the hour, each with its step.
    domes: Vec<(i32, Vec<Vec3>)>,
    /// What they were worked out for.
    sun: Option<Sun>,
}

impl RunningSky {
    pub fn at(&mut self, region: &Region, conditions: &Conditions) -> Sky {
        const STEPS_AN_HOUR: f32 = 30.0;
        let place = conditions.hour * STEPS_AN_HOUR;
        let mut kept = std::mem::take(&mut self.domes);
        if self.sun.replace(region.sun) != Some(region.sun) {
            kept.clear();
        }
        for step in [0, 1].map(|later| place.floor() as i32 + later) {
            let known = kept.iter().position(|dome| dome.0 == step).map(|index| kept.swap_remove(index));
            self.domes.push(known.unwrap_or_else(|| (step, clear_dome(&region.sun, step as f32 / STEPS_AN_HOUR))));
        }
        let blend =
            self.domes[0].1.iter().zip(&self.domes[1].1).map(|(from, to)| from.lerp(*to, place - place.floor()));
        Sky::under(blend.collect(), region, conditions)
    }
}

/// The way to the moon, and its light.
fn moon_at(path: &Sun, hour: f32) -> (Vec3, Vec3) {
    ((path.toward(hour + 12.0) + Vec3::Y * 0.3).normalize(), MOONLIGHT * smoothstep(0.0, -0.1, path.toward(hour).y))
}

fn clear_dome(path: &Sun, hour: f32) -> Vec<Vec3> {
    let sun = path.toward(hour);
    let (moon, moonlight) = moon_at(path, hour);
    let clear = |&(direction, _): &(Vec3, f32)| {
        let from_moon = if sun.y < 0.0 { scattered(direction, moon) * moonlight * 0.7 } else { Vec3::ZERO };
        scattered(direction, sun) + from_moon
    };
    TEXELS.iter().map(clear).collect()
}

impl Sky {
    pub fn new(region: &Region, conditions: &Conditions) -> Self {
        Self::under(clear_dome(&region.sun, conditions.hour), region, conditions)
    }

    fn under(mut dome: Vec<Vec3>, region: &Region, conditions: &Conditions) -> Self {
        let sun = region.sun.toward(conditions.hour);
        let (moon, moonlight) = moon_at(&region.sun, conditions.hour);
        let night = smoothstep(-0.05, -0.2, sun.y);
        let ambient = TEXELS.iter().zip(&dome).map(|((_, weight), colour)| *colour * *weight).sum::<Vec3>()
            / TEXELS.iter().map(|(_, weight)| weight).sum::<f32>();

        let is_day = sun.y > -0.04;
        let (toward_light, power) = if is_day {
            (sun, Vec3::splat(smoothstep(-0.04, 0.0, sun.y)))
        } else {
            (moon, moonlight * smoothstep(-0.04, -0.12, sun.y))
        };
        // A low sun is a little redder and stronger than in nature, which is how it is remembered.
        let warmth = Vec3::ONE.lerp(Vec3::new(1.5, 1.2, 0.85), smoothstep(0.45, 0.05, toward_light.y));
        let at_height = |height_km: f32| transmitted(Vec3::Y * (EARTH_KM + height_km), toward_light) * power * warmth;
        let unclouded = at_height(VALLEY_KM) * smoothstep(-0.01, 0.04, toward_light.y);

        // A cloud deck turns the sun's light into a grey dome that is brightest overhead.
        let deck = conditions.overcast;
        let under_deck = (ambient + unclouded * toward_light.y.max(0.0)) * 0.5 * (1.0 - 0.35 * conditions.rain);
        let grey = under_deck.lerp(under_deck.dot(LUMINANCE) * Vec3::new(0.92, 1.0, 1.12), 0.7);
        for (colour, (direction, _)) in dome.iter_mut().zip(TEXELS.iter()) {
            *colour = colour.lerp(grey * (0.78 + 0.3 * direction.y), deck.max(conditions.fog * 0.9));
        }
        let direct = unclouded * (1.0 - deck).powf(1.3);
        let ambient = ambient.lerp(grey, deck);

        // The eye adapts, but not all the way.
        let level = (direct * (0.36 + 0.42 * toward_light.y.max(0.0)) + ambient * 1.5).dot(LUMINANCE);
        let snow_glare = 1.0 - (0.42 - 0.25 * deck) * smoothstep(0.5, 0.9, conditions.snow_cover(region));
        let exposure =
            1.45 * level.powf(-0.86) * (1.0 - 0.2 * night) * snow_glare * (1.0 - 0.12 * deck - 0.3 * conditions.rain);
        Self {
            toward_light,
            direct: direct * exposure,
            on_clouds: at_height(1.6) * exposure * (1.0 - deck),
            // Shade is lifted, as a colourist would.
            ambient: ambient.lerp(Vec3::splat(ambient.dot(LUMINANCE)), 0.25)
                * exposure
                * (1.05
                    + (1.0 - deck)
                        * (0.75 + 0.6 * smoothstep(0.5, 0.1, toward_light.y) * smoothstep(-0.02, 0.08, sun.y))),
            night,
            dome: dome.into_iter().map(|colour| (colour * exposure).extend(1.0)).collect(),
        }
    }
}

fn dome_direction(texel: usize) -> Vec3 {
    let at = (Vec2::new((texel % DOME_SIDE) as f32, (texel / DOME_SIDE) as f32) + 0.5) / DOME_SIDE as f32 * 2.0 - 1.0;
    let height = (1.0 - at.length()).max(0.0).powi(2);
    lift(at.normalize_or(Vec2::X) * (1.0 - height * height).sqrt(), height)
}

/// Scattering by air, scattering by dust, and all that is lost, per kilometre.
fn medium(point: Vec3) -> (Vec3, f32, Vec3) {
    let height_km = (point.length() - EARTH_KM).max(0.0);
    let air = AIR_PER_KM * (-height_km / 8.0).exp();
    let dust = DUST_PER_KM * (-height_km / 1.2).exp();
    (air, dust, air + dust * 1.1 + OZONE_PER_KM * (1.0 - (height_km - 25.0).abs() / 15.0).max(0.0))
}

/// Points along a ray to the top of the air, closer together at first, each with the length that it stands for.
fn march(from: Vec3, direction: Vec3, steps: usize) -> impl Iterator<Item = (Vec3, f32)> {
    let along = from.dot(direction);
    let length_km = (along * along - from.length_squared() + (EARTH_KM + TOP_KM).powi(2)).max(0.0).sqrt() - along;
    (0..steps).map(move |step| {
        let [near, far] = [step, step + 1].map(|edge| (edge as f32 / steps as f32).powi(2) * length_km);
        (from + direction * near.midpoint(far), far - near)
    })
}

fn transmitted(from: Vec3, direction: Vec3) -> Vec3 {
    let lowest_km =
        if from.dot(direction) < 0.0 { from.reject_from_normalized(direction).length() - EARTH_KM } else { TOP_KM };
    let lost: Vec3 = march(from, direction, 5).map(|(point, km)| medium(point).2 * km).sum();
    (-lost).exp() * smoothstep(-12.0, 0.0, lowest_km)
}

/// The sky's colour in one direction, for a light of strength 1.
fn scattered(direction: Vec3, toward_light: Vec3) -> Vec3 {
    const FORWARDNESS: f32 = 0.72;
    let cosine = direction.dot(toward_light);
    // Phase functions times pi, to match the convention that a white surface gives back the light's strength.
    let air_phase = 3.0 / 16.0 * (1.0 + cosine * cosine);
    let dust_phase = 0.25 * (1.0 - FORWARDNESS * FORWARDNESS)
        / (1.0 + FORWARDNESS * FORWARDNESS - 2.0 * FORWARDNESS * cosine).powf(1.5);
    // Light that has bounced more than once fills the shadow of the earth and keeps the horizon pale.
    let sunward = 0.5 + 0.5 * direction.xz().dot(toward_light.xz());
    let afterglow = smoothstep(0.3, 0.03, toward_light.y) * smoothstep(0.35, 0.0, direction.y) * (0.3 + 0.7 * sunward);
    let tint = Vec3::new(0.13, 0.17, 0.22).lerp(Vec3::new(0.24, 0.125, 0.05), afterglow);
    let bounced =
        tint * (0.3 + 0.7 * smoothstep(0.05, 0.5, toward_light.y)) / (1.0 + (-(toward_light.y - 0.03) * 28.0).exp());
    let mut colour = Vec3::ZERO;
    let mut through = Vec3::ONE;
    for (point, km) in march(Vec3::Y * (EARTH_KM + VALLEY_KM), direction, 8) {
        let (air, dust, lost) = medium(point);
        let gained = transmitted(point, toward_light) * (air * air_phase + dust * dust_phase) + bounced * (air + dust);
        let kept = (-lost * km).exp();
        colour += through * gained * (1.0 - kept) / lost.max(Vec3::splat(1e-9));
        through *= kept;
    }
    colour
}
