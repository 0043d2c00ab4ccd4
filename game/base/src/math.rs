//! Small geometry shared by every crate.

use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// Eases from 0 at `from` to 1 at `to`, whichever is the larger.
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The shortest turn from one heading to another.
pub fn turn_between(from_rad: f32, to_rad: f32) -> f32 {
    (to_rad - from_rad + PI).rem_euclid(TAU) - PI
}

/// The point in space at `height_m` over a point on the map.
pub fn lift(point: Vec2, height_m: f32) -> Vec3 {
    Vec3::new(point.x, height_m, point.y)
}

/// How far along a segment, from 0 to 1, it passes nearest to `point`.
pub fn share_along(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    let along = to - from;
    ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

/// The item with the lowest `cost`; the first of equals.
pub fn least<T>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(&T) -> f32) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}

/// The item on whose share of the total weight a `roll` from 0 to 1 falls.
pub fn weighted_choice<T>(mut items: impl Iterator<Item = (T, f32)> + Clone, roll: f32) -> Option<T> {
    let total: f32 = items.clone().map(|(_, weight)| weight).sum();
    let mut passed = 0.0;
    items.find_map(|(item, weight)| {
        passed += weight;
        (roll < passed / total).then_some(item)
    })
}
