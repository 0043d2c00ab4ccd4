//! Grasses, flowers and leaves.

use super::builder::{Builder, Leaf, Ribbon, any_heading};
use base::{math::lift, random::KeyedRng};
use glam::{Vec2, Vec3};

/// A stem that leaves `foot` upward and arches over. `lean` is how far out its tip ends, as a share of its length.
fn arch<const POINTS: usize>(foot: Vec3, length_m: f32, lean: Vec2) -> [Vec3; POINTS] {
    std::array::from_fn(|index| {
        let share = index as f32 / (POINTS - 1) as f32;
        let out = lean * share * (0.35 + 0.65 * share);
        foot + lift(out, share - 0.75 * out.length_squared()) * length_m
    })
}

/// Stems that have stood in the wind lean with it.
fn downwind(builder: &Builder) -> Vec2 {
    builder.thing.land.region.climate.wind * 0.12 + builder.thing.rng.purpose("lean").in_disc() * 0.12
}

/// Blades that fan out from one stool. The outer ones are dead, and lie low.
pub(super) fn tussock(builder: &mut Builder) {
    let thing = builder.thing;
    let half_width_m = 0.0021 + thing.size_m * 0.0015;
    for (rng, scale) in builder.ribbons(thing.kind.pieces, half_width_m * 0.7) {
        let within = rng.in_disc();
        let is_dead = rng.purpose("dead").chance(0.3 * within.length());
        let foot =
            builder.on_ground(within * thing.size_m * 0.16 + rng.purpose("stray").in_disc() * thing.size_m * 0.1);
        let lean = within * if is_dead { 1.0 } else { 0.7 } + downwind(builder);
        let length_m = thing.size_m * rng.purpose("length").between(0.55, 1.1);
        let green = builder.colour(rng);
        let straw = builder.accent(rng);
        let colours = if is_dead { [straw * 0.6, straw * 0.9] } else { [green, green.lerp(straw, 0.2)] };
        // Only the arch of a long blade shows its corners.
        let (spine, widths): (&[Vec3], &[f32]) = if length_m > 0.4 {
            (&arch::<4>(foot, length_m, lean), &[1.0, 1.0, 0.7, 0.0])
        } else {
            (&arch::<3>(foot, length_m, lean), &[1.0, 0.9, 0.0])
        };
        builder.add_ribbon(scale, &Ribbon { spine, half_width_m, widths, colours, softness: 1.0 });
    }
}

/// Returns its spine.
fn add_stem(builder: &mut Builder, rng: KeyedRng, scale: f32, half_width_m: f32) -> [Vec3; 3] {
    let size_m = builder.thing.size_m;
    let within = rng.in_disc();
    let foot = builder.on_ground(within * size_m * 0.3);
    let lean = within * 0.15 + rng.purpose("lean").in_disc() * 0.2 + downwind(builder);
    let spine = arch(foot, size_m * rng.purpose("length").between(0.55, 0.95), lean);
    let colours = [builder.colour(rng); 2];
    builder
        .add_ribbon(scale, &Ribbon { spine: &spine, half_width_m, widths: &[1.0, 0.8, 0.6], colours, softness: 1.0 });
    spine
}

/// Bare stems with seed heads, which stand through the winter.
pub(super) fn stalks(builder: &mut Builder) {
    let thing = builder.thing;
    let half_width_m = 0.0008 + thing.size_m * 0.0012;
    for (rng, scale) in builder.ribbons(thing.kind.pieces, half_width_m * 0.65) {
        let [_, middle, top] = add_stem(builder, rng, scale, half_width_m);
        let way = (top - middle).normalize() * thing.size_m * 0.07;
        let spine = [top, top + way, top + way * 2.0 + way.with_y(-way.y * 0.25)];
        let colours = [builder.accent(rng); 2];
        builder.add_ribbon(
            scale,
            &Ribbon {
                spine: &spine,
                half_width_m: half_width_m * 2.6,
                widths: &[0.3, 1.0, 0.0],
                colours,
                softness: 1.0,
            },
        );
    }
}

pub(super) fn flowers(builder: &mut Builder) {
    const PETAL_PAIRS: usize = 3;
    let thing = builder.thing;
    let radius_m = 0.008 + thing.size_m * 0.028;
    for (rng, scale) in builder.leaves(thing.kind.pieces, radius_m) {
        let [_, _, centre] = add_stem(builder, rng, scale, 0.001);
        let normal = lift(rng.purpose("nod").in_disc() * 1.1, 1.0).normalize();
        let (first, second) = normal.any_orthonormal_pair();
        let colour = builder.accent(rng);
        for pair in 0..PETAL_PAIRS {
            let turn = Vec2::from_angle(pair as f32 * std::f32::consts::PI / PETAL_PAIRS as f32) * radius_m;
            let along = first * turn.x + second * turn.y;
            builder.add_leaf(scale, &Leaf { centre, along, normal, breadth: 0.45, colour, softness: 1.0 });
        }
    }
}

/// Broad leaves that rise from one crown.
pub(super) fn rosette(builder: &mut Builder) {
    let thing = builder.thing;
    for (rng, scale) in builder.leaves(thing.kind.pieces, thing.size_m * 0.3) {
        let way = (any_heading(rng) + Vec3::Y * rng.between(0.15, 1.3)).normalize();
        let length_m = thing.size_m * rng.purpose("length").between(0.6, 1.0);
        let along = (way - Vec3::Y * 0.25).normalize() * length_m * 0.36;
        let centre = builder.on_ground(rng.purpose("foot").in_disc() * thing.size_m * 0.25) + way * length_m * 0.5;
        let normal = lift(rng.purpose("roll").in_disc() * 0.5, 1.0);
        builder.add_leaf(
            scale,
            &Leaf { centre, along, normal, breadth: 0.42, colour: builder.colour(rng), softness: 0.5 },
        );
    }
}

/// A drift of them, each curled up off the ground.
pub(super) fn fallen_leaves(builder: &mut Builder) {
    let thing = builder.thing;
    for (rng, scale) in builder.leaves(thing.kind.pieces, thing.size_m * 0.25) {
        let half_m = thing.size_m * rng.purpose("length").between(0.35, 0.55);
        let centre =
            builder.on_ground(rng.in_disc() * thing.radius_m()) + Vec3::Y * half_m * rng.index(3).between(0.1, 0.35);
        let along = (any_heading(rng) + Vec3::Y * rng.purpose("tilt").between(-0.25, 0.25)) * half_m;
        let normal = lift(rng.purpose("roll").in_disc() * 0.45, 1.0);
        let colour = builder.colour(rng).lerp(builder.accent(rng), rng.purpose("age").unit());
        builder.add_leaf(scale, &Leaf { centre, along, normal, breadth: 0.6, colour, softness: 0.0 });
    }
}

/// Fallen needles or dead straws, which lie across one another.
pub(super) fn strands(builder: &mut Builder) {
    let thing = builder.thing;
    let half_width_m = 0.0006 + thing.size_m * 0.003;
    for (rng, scale) in builder.ribbons(thing.kind.pieces, half_width_m) {
        let middle = rng.in_disc() * thing.radius_m().max(0.2);
        let reach = (rng.purpose("way").in_disc() + downwind(builder) * 3.0).normalize_or(Vec2::X) * thing.size_m / 2.0;
        let raised = |end: usize| Vec3::Y * (0.002 + thing.height_m() * rng.index(end + 3).unit().powi(2) * 1.5);
        let spine = [builder.on_ground(middle - reach) + raised(0), builder.on_ground(middle + reach) + raised(1)];
        let colours = [builder.colour(rng).lerp(builder.accent(rng), rng.purpose("age").unit()); 2];
        builder.add_ribbon(scale, &Ribbon { spine: &spine, half_width_m, widths: &[1.3, 0.0], colours, softness: 0.0 });
    }
}
