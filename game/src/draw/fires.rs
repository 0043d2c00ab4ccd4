//! Campfires: their flames and smoke, and the light that they give.

use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    programs::Program,
    view::View,
};
use base::math::{least, lift, smoothstep};
use film::Moment;
use glam::{Vec3, Vec4};
use wild::{catalog::Article, land::Land};

/// As `fire.glsl` shares them out.
const BILLBOARDS: usize = 64;
/// The exposure is opened up at night, and with it the light of a fire.
const BRIGHTNESS: (f32, f32) = (0.5, 13.0);

/// The foot of each fire, how high it burns and how much it smokes.
fn fires<'a>(land: &'a Land, moment: &'a Moment) -> impl Iterator<Item = (Vec3, f32, f32)> + 'a {
    let begun = moment.works.things.iter().filter(|thing| thing.piece.article == Article::Campfire);
    begun.filter_map(|fire| {
        let blaze = fire.blaze(moment.tick());
        // Tinder smokes before it catches, and embers after the flames have gone.
        let smouldering = fire.burning_ticks.map_or(0.5 * smoothstep(0.65, 1.0, fire.done), |(_, out)| {
            0.5 * smoothstep(300.0, 0.0, (moment.tick() - out as f64) as f32)
        });
        let smoke = smouldering * (1.0 + blaze);
        (smoke > 0.0).then(|| (lift(fire.position, land.ground_m(fire.position)), blaze, smoke))
    })
}

/// The place and the flickering strength of the fire nearest the focus.
pub fn light(land: &Land, moment: &Moment) -> Vec4 {
    let focus = moment.lens.position + moment.lens.forward() * moment.lens.focus_m;
    let burning = fires(land, moment).filter(|fire| fire.1 > 0.0);
    least(burning, |fire| fire.0.distance(focus)).map_or(Vec4::ZERO, |(foot, blaze, _)| {
        let wave = |rad_per_s: f64| (moment.seconds * rad_per_s).sin() as f32;
        let flicker = 1.0 + 0.08 * wave(11.3) + 0.06 * wave(17.9) + 0.07 * wave(3.1);
        let dark = smoothstep(0.12, -0.12, land.region.sun.toward(moment.conditions.hour).y);
        (foot + Vec3::Y * 0.55).extend(blaze * flicker * (BRIGHTNESS.0 + (BRIGHTNESS.1 - BRIGHTNESS.0) * dark))
    })
}

pub fn draw(gpu: &Gpu, target: &Target, view: &View, land: &Land, moment: &Moment) -> Drawn {
    fires(land, moment).filter(|fire| view.sees_ball(fire.0 + Vec3::Y * 4.0, 7.0)).try_for_each(
        |(foot, blaze, smoke)| {
            let stroke = Stroke::new(Program::Fire, &gpu.square).painted(Paint::Glass);
            gpu.draw(target, Stroke { instances: BILLBOARDS, values: [foot.extend(blaze), Vec4::X * smoke], ..stroke })
        },
    )
}
