//! Dead branches, dwarf shrubs and young trees.

use super::builder::{Builder, Leaf, Ribbon, Solid, any_heading, round};
use crate::ground::Surface;
use base::{math::lift, random::KeyedRng};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles};

const BARK: Vec3 = Vec3::new(0.085, 0.06, 0.042);

/// A crooked branch on the ground, with a side twig for each piece.
pub(super) fn stick(builder: &mut Builder) {
    const SIDES: usize = 5;
    /// A thinner one is a ribbon.
    const SOLID_FROM_M: f32 = 0.007;
    let thing = builder.thing;
    let rng = thing.rng;
    let radius_m = thing.size_m * rng.purpose("girth").between(0.008, 0.02);
    let way = any_heading(rng).xz() * thing.size_m;
    let spine = [0, 1, 2, 3].map(|joint| {
        let own = rng.index(joint);
        let on_map = way * (joint as f32 / 3.0 - 0.5) + way.perp() * own.between(-0.06, 0.06);
        builder.on_ground(on_map) + Vec3::Y * (radius_m * 0.7 + thing.size_m * own.index(1).unit().powi(2) * 0.05)
    });
    let widths = [1.0, 0.9, 0.7, 0.45];
    let wood = builder.colour(rng);
    match builder.whole() {
        Some(scale) if radius_m > SOLID_FROM_M => {
            let turn = Quat::from_rotation_arc(Vec3::Y, (spine[3] - spine[0]).normalize());
            let rings = [(spine[0], 0.0)].into_iter().chain(spine.into_iter().zip(widths));
            let ring = |(centre, width): (Vec3, f32)| {
                (0..SIDES).map(move |side| centre + turn * round(side as f32, SIDES) * radius_m * width)
            };
            let points = Vec::from_iter(rings.flat_map(ring));
            let moss = wood.lerp(builder.accent(rng), rng.purpose("moss").unit());
            let solid = Solid { points: &points, sides: SIDES, roundness: 1.0, surface: Surface::Needles };
            builder.add_solid(scale, &solid, |_, normal| wood.lerp(moss, normal.y.max(0.0)));
        }
        Some(scale) => {
            let colours = [wood * 1.5; 2];
            builder.add_ribbon(
                scale,
                &Ribbon { spine: &spine, half_width_m: radius_m, widths: &widths, colours, softness: 0.0 },
            );
        }
        None => {}
    }
    let twig_radius_m = (radius_m * 0.4).min(0.005);
    for (rng, scale) in builder.ribbons(thing.kind.pieces, twig_radius_m) {
        let joint = (rng.unit() * 3.0) as usize;
        let from = spine[joint].lerp(spine[joint + 1], rng.index(1).unit());
        let reach =
            lift(way * 0.5 + way.perp() * rng.index(2).between(-1.0, 1.0), thing.size_m * rng.index(3).unit() * 0.45);
        let twig = [from, from + reach * 0.13, from + reach * 0.22 + lift(way, 0.0) * 0.07];
        let colours = [wood * 1.3; 2];
        builder.add_ribbon(
            scale,
            &Ribbon { spine: &twig, half_width_m: twig_radius_m, widths: &[1.0, 0.7, 0.0], colours, softness: 0.0 },
        );
    }
}

/// A low mound of twigs, with a leaf for each piece. If its leaves turn, they also fall.
pub(super) fn bush(builder: &mut Builder) {
    const TWIGS: usize = 14;
    let thing = builder.thing;
    let twig = |rng: KeyedRng| {
        let within = rng.in_disc();
        let foot = builder.on_ground(within * thing.size_m * 0.5);
        let reach = lift(within * 0.45, (1.0 - 0.45 * within.length_squared()) * rng.index(3).between(0.7, 1.0));
        [foot, foot + (reach * 0.5 + any_heading(rng) * 0.08) * thing.size_m, foot + reach * thing.size_m]
    };
    let twigs: [_; TWIGS] = std::array::from_fn(|index| twig(thing.rng.purpose("ribbon").index(index)));
    let half_width_m = thing.size_m * 0.005;
    let wood = Vec::from_iter(builder.ribbons(TWIGS, half_width_m).map(|(rng, scale)| (twig(rng), scale)));
    for (spine, scale) in wood {
        builder.add_ribbon(
            scale,
            &Ribbon { spine: &spine, half_width_m, widths: &[1.2, 0.9, 0.0], colours: [BARK; 2], softness: 0.2 },
        );
    }
    let in_leaf = if thing.kind.turned.is_some() { thing.land.region.foliage.in_leaf.at(thing.year) } else { 1.0 };
    let half_m = 0.008 + thing.size_m * 0.035;
    for (rng, scale) in builder.leaves(thing.kind.pieces, half_m).filter(|(rng, _)| rng.purpose("on").chance(in_leaf)) {
        let [_, middle, top] = twigs[rng.bits() as usize % TWIGS];
        let way = (any_heading(rng) + Vec3::Y * rng.index(1).between(-0.2, 0.7)).normalize();
        let centre =
            middle.lerp(top, rng.index(2).between(-0.2, 1.0)) + way * thing.size_m * rng.index(3).between(0.03, 0.18);
        let normal = lift(rng.purpose("roll").in_disc(), 1.0);
        let colour = builder.colour(rng);
        builder.add_leaf(scale, &Leaf { centre, along: way * half_m, normal, breadth: 0.6, colour, softness: 0.5 });
    }
}

/// A young conifer, with a needled shoot for each piece.
pub(super) fn sapling(builder: &mut Builder) {
    const WHORLS: usize = 7;
    const BOUGHS: usize = 6 * WHORLS;
    let thing = builder.thing;
    let top = lift(thing.rng.in_disc() * 0.05, 1.0) * thing.size_m;
    let half_width_m = 0.007 + thing.size_m * 0.005;
    if let Some(scale) = builder.whole() {
        let colours = [BARK, builder.colour(thing.rng)];
        let trunk = Ribbon { spine: &[Vec3::ZERO, top], half_width_m, widths: &[1.3, 0.4], colours, softness: 0.1 };
        builder.add_ribbon(scale, &trunk);
    }
    // Shoots are broad for their length, so more are needed than their width would say.
    for (rng, scale) in builder.ribbons(thing.kind.pieces, half_width_m * 0.9) {
        let bough = rng.bits() as usize % BOUGHS;
        let own = thing.rng.purpose("bough").index(bough);
        let rise = 0.12 + 0.76 * ((bough % WHORLS) as f32 + own.index(1).between(-0.3, 0.3)) / (WHORLS - 1) as f32;
        let out = Vec2::from_angle(bough as f32 * 2.4);
        let length_m = thing.size_m * 0.44 * (1.08 - rise) * own.between(0.75, 1.05);
        let share = rng.index(1).between(0.05, 0.85).sqrt() - 0.15;
        let lift_share = rise * 0.7 - 0.25;
        let from = top * rise + lift(out, lift_share) * length_m * share;
        let way = Vec2::from_angle(rng.index(2).between(-1.6, 1.6) * share.sqrt()).rotate(out);
        let reach = lift(way, lift_share + rng.index(3).between(-0.8, 0.45) * share) * length_m * (0.7 - 0.6 * share);
        let spine = [from, from + reach * 0.65, from + reach * 1.05 + Vec3::Y * length_m * 0.05];
        let colours = [builder.colour(rng) * 0.7, builder.accent(rng)];
        builder.add_ribbon(
            scale,
            &Ribbon { spine: &spine, half_width_m, widths: &[0.7, 1.0, 0.0], colours, softness: 0.2 },
        );
    }
}
