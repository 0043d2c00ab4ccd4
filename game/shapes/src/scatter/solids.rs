//! Stones, beds of rock, and the other small things that have bulk.

use super::builder::{Builder, Ribbon, Solid, any_heading, round};
use crate::ground::Surface;
use base::{
    math::{lift, smoothstep},
    random::KeyedRng,
};
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};
use std::f32::consts::TAU;

/// Rings round the y axis, each a height and a radius, whose corners stray by the share `ragged`.
fn lathe(rng: KeyedRng, profile: &[[f32; 2]], sides: usize, ragged: f32) -> Vec<Vec3> {
    let point = |ring: usize, side: usize| {
        let [height, radius] = profile[ring];
        let edge = rng.index(side);
        let own = edge.index(ring + 1).in_disc() * ragged;
        let way = round(side as f32 + edge.between(-1.0, 1.0) * ragged * 1.3, sides);
        way * radius * (1.0 + edge.purpose("reach").between(-0.7, 0.7) * ragged + own.x * 0.6)
            + Vec3::Y * (height + own.y * radius * 0.45)
    };
    (0..profile.len()).flat_map(|ring| (0..sides).map(move |side| point(ring, side))).collect()
}

/// Turns a thing any way round, and lays it on the slope.
fn lying(builder: &Builder) -> Mat3 {
    let thing = builder.thing;
    let rise = |step: Vec2| builder.on_ground(step * thing.radius_m()) - builder.on_ground(step * -thing.radius_m());
    let up = rise(Vec2::Y).cross(rise(Vec2::X)).normalize_or(Vec3::Y);
    Mat3::from_quat(
        Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(thing.rng.purpose("turn").unit() * TAU),
    )
}

fn add_rock(builder: &mut Builder, profile: &[[f32; 2]], sides: usize, roundness: f32) {
    let Some(scale) = builder.whole() else { return };
    let rng = builder.thing.rng;
    let squash = Vec3::new(1.0, rng.purpose("height").between(0.6, 1.1), rng.purpose("width").between(0.6, 0.95));
    let tip = Mat3::from_rotation_z(rng.purpose("tip").between(-0.35, 0.35) * (1.0 - roundness * 0.6));
    let place = lying(builder) * tip * Mat3::from_diagonal(squash * builder.thing.size_m);
    let points = Vec::from_iter(lathe(rng, profile, sides, 0.32 - 0.14 * roundness).into_iter().map(|it| place * it));
    let stone = builder.colour(rng);
    let moss = builder.accent(rng);
    let mossy = smoothstep(0.3, 0.9, rng.purpose("moss").unit()) * 0.8;
    // Moss keeps to the top, and to the side that the sun does not dry.
    let colour = |_, normal: Vec3| stone.lerp(moss, mossy * smoothstep(0.35, 0.9, normal.y - normal.z * 0.5));
    builder.add_solid(scale, &Solid { points: &points, sides, roundness, surface: Surface::Rock }, colour);
}

pub(super) fn stone(builder: &mut Builder) {
    match builder.thing.size_m {
        ..0.16 => add_rock(builder, &[[-0.08, 0.55], [0.3, 0.32]], 5, 0.1),
        ..0.6 => add_rock(builder, &[[-0.15, 0.46], [0.16, 0.52], [0.37, 0.3]], 5, 0.1),
        _ => add_rock(builder, &[[-0.2, 0.46], [0.1, 0.52], [0.28, 0.44], [0.4, 0.24]], 8, 0.3),
    }
}

pub(super) fn pebble(builder: &mut Builder) {
    match builder.thing.size_m {
        ..0.16 => add_rock(builder, &[[-0.02, 0.5], [0.2, 0.4], [0.3, 0.15]], 6, 1.0),
        _ => add_rock(builder, &[[-0.12, 0.44], [0.08, 0.52], [0.24, 0.42], [0.34, 0.22]], 8, 0.6),
    }
}

pub(super) fn clod(builder: &mut Builder) {
    const SIDES: usize = 6;
    let Some(scale) = builder.whole() else { return };
    let rng = builder.thing.rng;
    let place = lying(builder) * builder.thing.size_m;
    let rings = lathe(rng, &[[-0.1, 0.62], [0.14, 0.4], [0.25, 0.16]], SIDES, 0.35);
    let points = Vec::from_iter(rings.into_iter().map(|point| place * point));
    let colour = builder.colour(rng);
    builder.add_solid(
        scale,
        &Solid { points: &points, sides: SIDES, roundness: 0.8, surface: Surface::Snow },
        |_, _| colour,
    );
}

/// A stack of beds that runs along the slope. Their tops lie on the planes that all the region's beds share.
pub(super) fn ledge(builder: &mut Builder) {
    const SIDES: usize = 9;
    const BEDS: usize = 2;
    const PARTING_M: f32 = 0.35;
    let Some(scale) = builder.whole() else { return };
    let thing = builder.thing;
    let gradient = thing.land.heights_m.gradient(thing.root.xz());
    let dip = Vec2::splat(thing.land.region.rock.dip * 0.5);
    let on_plane_m = thing.root.y + dip.dot(thing.root.xz());
    let mut top_m = (on_plane_m / PARTING_M).round() * PARTING_M - on_plane_m + thing.height_m() * 0.6;
    for bed in 0..BEDS {
        let rng = thing.rng.index(bed);
        let downhill = Vec2::from_angle(rng.between(-0.3, 0.3)).rotate(-gradient.normalize_or(Vec2::X));
        let thickness_m = thing.size_m * rng.purpose("thickness").between(0.1, 0.24);
        let length_m = thing.size_m * rng.purpose("length").between(0.75, 1.15);
        let depth_m = (thickness_m * 2.6 / gradient.length().max(0.7)).clamp(thing.size_m * 0.35, thing.size_m * 0.8);
        // The lowest bed runs on down into the ground.
        let foot = if bed == BEDS - 1 { -2.6 } else { -1.05 };
        let middle = downhill * (-top_m / gradient.length().max(0.7)).min(thing.size_m * 0.2)
            + downhill.perp() * thing.size_m * rng.purpose("aside").between(-0.15, 0.15);
        let place = |point: Vec3| {
            let on_map = middle + downhill * point.x * depth_m + downhill.perp() * point.z * length_m;
            lift(on_map, top_m + point.y * thickness_m - dip.dot(on_map))
        };
        let rings = lathe(rng, &[[foot, 0.5], [-0.65, 0.46], [-0.25, 0.52], [0.0, 0.42]], SIDES, 0.33);
        let points = Vec::from_iter(rings.into_iter().map(place));
        let stone = builder.colour(rng);
        let growth = stone.lerp(builder.accent(rng), smoothstep(0.55, 0.8, rng.purpose("growth").unit()));
        let colour = |_, normal: Vec3| stone.lerp(growth, smoothstep(0.6, 0.9, normal.y));
        builder.add_solid(
            scale,
            &Solid { points: &points, sides: SIDES, roundness: 0.25, surface: Surface::Rock },
            colour,
        );
        top_m -= thickness_m;
    }
}

pub(super) fn stump(builder: &mut Builder) {
    const SIDES: usize = 9;
    let Some(scale) = builder.whole() else { return };
    let rng = builder.thing.rng;
    let size_m = builder.thing.size_m;
    let mut points = lathe(rng, &[[-0.3, 0.95], [0.12, 0.55], [0.4, 0.42], [0.8, 0.38], [0.62, 0.22]], SIDES, 0.25);
    for (side, splinter) in points[3 * SIDES..4 * SIDES].iter_mut().enumerate() {
        splinter.y += rng.purpose("splinter").index(side).between(-0.2, 0.25);
    }
    points.iter_mut().for_each(|point| *point *= size_m);
    let wood = builder.colour(rng);
    let moss = builder.accent(rng);
    let colour =
        |offset: Vec3, normal: Vec3| wood.lerp(moss, smoothstep(0.5, 0.0, offset.y / size_m + normal.z * 0.25));
    builder.add_solid(
        scale,
        &Solid { points: &points, sides: SIDES, roundness: 0.6, surface: Surface::Needles },
        colour,
    );
}

/// It lies on its side.
pub(super) fn cone(builder: &mut Builder) {
    const SIDES: usize = 5;
    let Some(scale) = builder.whole() else { return };
    let rng = builder.thing.rng;
    let size_m = builder.thing.size_m;
    // A long cone is slender, and a short one round.
    let girth = (0.016 / size_m).clamp(0.13, 0.36);
    let place = lying(builder) * Mat3::from_rotation_z(1.5) * size_m;
    let rings = lathe(rng, &[[-0.5, 0.01], [-0.33, girth], [0.2, girth * 0.95], [0.5, girth * 0.3]], SIDES, 0.05);
    let points = Vec::from_iter(rings.into_iter().map(|point| place * point + Vec3::Y * girth * size_m * 0.8));
    let colour = builder.colour(rng);
    builder.add_solid(
        scale,
        &Solid { points: &points, sides: SIDES, roundness: 1.0, surface: Surface::Pebbles },
        |_, _| colour,
    );
}

pub(super) fn mushroom(builder: &mut Builder) {
    const SIDES: usize = 8;
    let Some(scale) = builder.whole() else { return };
    let thing = builder.thing;
    for rng in (0..thing.kind.pieces).map(|index| thing.rng.index(index)) {
        let size_m = thing.size_m * rng.between(0.6, 1.0);
        let foot = builder.on_ground(rng.purpose("foot").in_disc() * thing.size_m * 1.5);
        let open = rng.purpose("open").between(0.3, 0.55);
        let profile = [[-0.1, 0.12], [0.7, 0.08], [0.68, open], [0.74, open], [0.92, open * 0.68], [1.0, open * 0.2]];
        let lean = Mat3::from_axis_angle(any_heading(rng), 0.15) * size_m;
        let points = Vec::from_iter(lathe(rng, &profile, SIDES, 0.06).into_iter().map(|point| foot + lean * point));
        let stem = builder.colour(rng);
        let cap = builder.accent(rng);
        let colour =
            |offset: Vec3, normal: Vec3| if offset.y - foot.y > size_m * 0.5 && normal.y > -0.1 { cap } else { stem };
        builder.add_solid(
            scale,
            &Solid { points: &points, sides: SIDES, roundness: 1.0, surface: Surface::Snow },
            colour,
        );
    }
}

/// A low dome of moss, with shoots that stand out of it.
pub(super) fn cushion(builder: &mut Builder) {
    const SIDES: usize = 7;
    const SHOOT_M: f32 = 0.03;
    const SHOOT_HALF_WIDTH_M: f32 = 0.002;
    let thing = builder.thing;
    let place = lying(builder) * thing.size_m;
    if let Some(scale) = builder.whole() {
        let rings = lathe(thing.rng, &[[-0.04, 0.56], [0.09, 0.4], [0.14, 0.17]], SIDES, 0.25);
        let points = Vec::from_iter(rings.into_iter().map(|point| place * point));
        let colour = builder.colour(thing.rng);
        builder.add_solid(
            scale,
            &Solid { points: &points, sides: SIDES, roundness: 1.0, surface: Surface::Turf },
            |_, _| colour,
        );
    }
    for (rng, scale) in builder.ribbons(thing.kind.pieces, SHOOT_HALF_WIDTH_M / 3.0) {
        let within = rng.in_disc();
        let foot = place * lift(within * 0.52, 0.14 * (1.0 - within.length_squared()) - 0.01);
        let tip = foot + lift(rng.purpose("lean").in_disc() * 0.6, 1.0) * SHOOT_M;
        let colours = [builder.colour(rng), builder.accent(rng)];
        let shoot = Ribbon {
            spine: &[foot, tip],
            half_width_m: SHOOT_HALF_WIDTH_M,
            widths: &[1.5, 0.0],
            colours,
            softness: 0.2,
        };
        builder.add_ribbon(scale, &shoot);
    }
}
