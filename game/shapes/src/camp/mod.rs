//! What people find and make, as meshes, and where each lies at an instant.

mod meshes;

use crate::animal::Grips;
use base::{
    math::{lift, smoothstep},
    random::KeyedRng,
};
use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI};
use wild::{
    Tick, TickTime,
    camp::{CampState, FALL_SECONDS, FelledTree, Grip, Item},
    catalog::Article,
    land::Land,
    seconds_in,
};

/// A tree is cut through at this height.
pub const STUMP_M: f32 = 0.55;
const WOOD_KG_PER_M3: f32 = 650.0;
const FADING_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, strum_macros::VariantArray)]
pub enum ItemShape {
    /// A log, a stick and a stump are 1 long and 1 in radius.
    Log,
    Stick,
    Stump,
    Stone,
    SharpStone,
    Axe,
    Campfire,
    Ashes,
    Shelter,
}

/// One model, somewhere.
#[non_exhaustive]
pub struct Placed {
    pub model: ItemShape,
    pub origin: Vec3,
    /// Takes the model's points to the world's axes at `origin`.
    pub pose: Affine3A,
    /// The share of its triangles that are there. They come in the order of its making.
    pub share: f32,
    pub shade: f32,
    pub radius_m: f32,
}

/// Its model and the scale of it, and how far its middle lies above what it rests on.
fn fitted(thing: &Item, tick: TickTime) -> (ItemShape, Vec3, f32) {
    let size = f32::from(thing.piece.size);
    match thing.piece.article {
        Article::Log => {
            let length_m = 0.45 + 0.02 * size;
            let radius_m = (size / WOOD_KG_PER_M3 / PI / length_m).sqrt();
            (ItemShape::Log, Vec3::new(length_m, radius_m, radius_m), radius_m * 0.9)
        }
        Article::Stick => {
            let radius_m = 0.013 + size * 0.00007;
            (ItemShape::Stick, Vec3::new(size / 100.0, radius_m, radius_m), radius_m * 1.5)
        }
        Article::SharpStone if thing.done >= 0.6 => (ItemShape::SharpStone, Vec3::ONE, 0.025),
        Article::Stone | Article::SharpStone => (ItemShape::Stone, Vec3::ONE, 0.035),
        Article::Axe => (ItemShape::Axe, Vec3::ONE, 0.03),
        Article::Campfire if thing.burning_ticks.is_some_and(|it| tick >= it.1.time()) => {
            (ItemShape::Ashes, Vec3::ONE, 0.0)
        }
        Article::Campfire => (ItemShape::Campfire, Vec3::ONE, 0.0),
        Article::Shelter => (ItemShape::Shelter, Vec3::ONE, 0.0),
    }
}

fn placed(thing: &Item, tick: TickTime, origin: Vec3, pose: impl FnOnce(f32) -> Affine3A) -> Placed {
    let (model, scale, rest_m) = fitted(thing, tick);
    let charring =
        thing.burning_ticks.map_or(1.0, |it| 1.0 - 0.6 * smoothstep(0.0, 600.0, (tick - it.0.time()) as f32));
    Placed {
        model,
        origin,
        pose: pose(rest_m) * Affine3A::from_scale(scale),
        share: if matches!(model, ItemShape::Stone | ItemShape::SharpStone) {
            1.0
        } else {
            0.3f32.min(thing.done * 3.0).max(thing.done)
        },
        shade: KeyedRng::new(thing.id.into()).between(0.8, 1.2) * charring,
        radius_m: if model == ItemShape::Shelter { 6.5 } else { scale.x * 0.7 },
    }
}

/// All that stands or lies on the ground, stumps included.
pub fn on_ground<'a>(works: &'a CampState, land: &'a Land, tick: TickTime) -> impl Iterator<Item = Placed> + 'a {
    let lying = works.things.iter().filter(|thing| thing.holder.is_none()).map(move |thing| {
        let span_m = if thing.piece.article == Article::Shelter { 4.0 } else { 0.5 };
        let rise = |way: Vec2| (land.ground_m(thing.position + way * span_m) - land.ground_m(thing.position)) / span_m;
        // It is sheared along the ground, which keeps a post upright.
        let axes = Mat3::from_cols(
            lift(thing.along, rise(thing.along)),
            Vec3::Y,
            lift(thing.along.perp(), rise(thing.along.perp())),
        );
        let on_side = Affine3A::from_rotation_x(if thing.piece.article == Article::Axe { FRAC_PI_2 } else { 0.0 });
        let origin = lift(thing.position, land.ground_m(thing.position));
        placed(thing, tick, origin, |rest_m| Affine3A::from_mat3_translation(axes, Vec3::Y * rest_m) * on_side)
    });
    let stumps = works.cuts.iter().filter(|cut| cut.felled_tick.is_some()).map(|cut| {
        let radius_m = land.look_up(&cut.tree).map_or(0.0, |tree| tree.trunk_radius_m());
        let scale = Vec3::new(STUMP_M + 0.1, radius_m, radius_m);
        Placed {
            model: ItemShape::Stump,
            origin: lift(cut.tree.position, land.ground_m(cut.tree.position) - 0.1),
            pose: Affine3A::from_scale_rotation_translation(scale, Quat::from_rotation_z(FRAC_PI_2), Vec3::ZERO),
            share: 1.0,
            shade: 1.0,
            radius_m: 1.0,
        }
    });
    lying.chain(stumps)
}

/// A thing in the hands of a body whose skeleton has `origin` and `grips`. `carrying` is its share of that action.
pub fn in_hand(thing: &Item, origin: Vec3, grips: &Grips, carrying: f32) -> Placed {
    let mut held = placed(thing, Tick::START.time(), origin, |rest_m| match thing.holder {
        Some((_, Grip::Tool)) => grips.tool,
        _ if thing.is_shouldered() => {
            let mut pose = grips.shoulder * Affine3A::from_translation(Vec3::Y * rest_m);
            pose.translation = grips.free_hand.translation.lerp(pose.translation, carrying);
            pose
        }
        _ => grips.free_hand,
    });
    held.radius_m += 2.0;
    held
}

/// How far a felled tree has tipped from upright, and how much of it is still there. None once it is cut up.
pub fn toppling(cut: &FelledTree, land: &Land, tick: TickTime) -> Option<(f32, f32)> {
    let since = |then: Tick| seconds_in(tick - then.time()).max(0.0) as f32;
    let seconds = since(cut.felled_tick?);
    let reach_m = cut.tree.height_m * 0.7;
    let rise_m = land.surface_m(cut.tree.position + cut.toward * reach_m) - land.ground_m(cut.tree.position);
    let lying_rad = FRAC_PI_2 - (rise_m / reach_m).atan() - 0.03;
    let down_seconds = (seconds - FALL_SECONDS).max(0.0);
    // It starts slowly, and rebounds a little on its boughs.
    let rebound_rad = 0.09 * (down_seconds * 6.0).sin().abs() * (-2.5 * down_seconds).exp();
    let tilt_rad = lying_rad * (seconds / FALL_SECONDS).min(1.0).powi(3) - rebound_rad;
    let left = cut.cleared_tick.map_or(1.0, |tick| 1.0 - since(tick) / FADING_SECONDS);
    (left > 0.0).then_some((tilt_rad.max(1e-4), left))
}
