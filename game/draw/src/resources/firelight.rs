//! The campfires of a moment, and the light that they give.

use base::math::{least, lift, smoothstep};
use film::Moment;
use glam::{Vec3, Vec4};
use wild::{catalog::Article, land::Land};

/// The exposure is opened up at night, and with it the light of a fire.
const BRIGHTNESS_BY_DAY: f32 = 0.5;
const BRIGHTNESS_BY_NIGHT: f32 = 13.0;
const LIGHT_HEIGHT_M: f32 = 0.55;
/// Embers smoke for this long after the flames have gone.
const EMBER_TICKS: f32 = 300.0;

/// A fire that burns or smokes.
pub struct LitFire {
    pub hearth: Vec3,
    /// How high it burns, from 0 to 1.
    pub blaze: f32,
    pub smoke: f32,
}

pub fn lit_fires<'a>(land: &'a Land, moment: &'a Moment) -> impl Iterator<Item = LitFire> + 'a {
    let campfires = moment.works.things.iter().filter(|thing| thing.piece.article == Article::Campfire);
    campfires.filter_map(|fire| {
        let blaze = fire.blaze(moment.tick());
        let smouldering = match fire.burning_ticks {
            // Tinder smokes before it catches.
            None => smoothstep(0.65, 1.0, fire.done),
            Some((_, out)) => smoothstep(EMBER_TICKS, 0.0, (moment.tick() - out.time()) as f32),
        };
        let smoke = 0.5 * smouldering * (1.0 + blaze);
        (smoke > 0.0).then(|| LitFire { hearth: lift(fire.position, land.ground_m(fire.position)), blaze, smoke })
    })
}

/// The place and the flickering strength of the fire nearest the focus.
pub fn firelight(land: &Land, moment: &Moment) -> Vec4 {
    let focus = moment.lens.position + moment.lens.forward() * moment.lens.focus_m;
    let burning = lit_fires(land, moment).filter(|fire| fire.blaze > 0.0);
    let Some(fire) = least(burning, |fire| fire.hearth.distance(focus)) else { return Vec4::ZERO };
    let wave = |rad_per_s: f64| (moment.seconds * rad_per_s).sin() as f32;
    let flicker = 1.0 + 0.08 * wave(11.3) + 0.06 * wave(17.9) + 0.07 * wave(3.1);
    let dark = smoothstep(0.12, -0.12, land.region.sun.toward(moment.conditions.hour).y);
    let brightness = BRIGHTNESS_BY_DAY + (BRIGHTNESS_BY_NIGHT - BRIGHTNESS_BY_DAY) * dark;
    (fire.hearth + Vec3::Y * LIGHT_HEIGHT_M).extend(fire.blaze * flicker * brightness)
}
