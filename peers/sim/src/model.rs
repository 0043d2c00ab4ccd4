//! The flocking model that both sides run: Reynolds' boids, with the weights of krABMaga's own example.
//! A boid that leaves by one edge comes back by the other but does not see across it, as in krABMaga.

use base::random::KeyedRng;
use glam::Vec2;

pub const BOIDS: u32 = 10_000;
pub const STEPS: u32 = 200;
pub const RADIUS: f32 = 10.0;
/// One boid for each 10 square units.
pub const SIDE: f32 = 316.227_77;
const JUMP: f32 = 0.7;

pub fn first_position(id: u32) -> Vec2 {
    KeyedRng::new(id.into()).in_square() * SIDE
}

/// The next step of a boid, from the means over its neighbours.
pub fn velocity(id: u32, step: u32, last: Vec2, [cohesion, avoidance, alignment]: [Vec2; 3]) -> Vec2 {
    let whim = (KeyedRng::new(id.into()).key(step + 1).in_square() - 0.5).normalize_or_zero();
    (cohesion / 10.0 + avoidance * 400.0 + alignment + whim * 0.05 + last).normalize_or_zero() * JUMP
}

pub fn wrapped(position: Vec2) -> Vec2 {
    let wrap = |along: f32| if along < 0.0 { along + SIDE } else { along };
    position.map(wrap).map(|along| if along >= SIDE { along - SIDE } else { along })
}
