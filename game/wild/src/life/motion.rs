use super::Animal;
use crate::{TICK_SECONDS, catalog::Species, land::Terrain, math::turn_between};
use glam::Vec2;

const FASTEST_TURN_RAD_PER_S: f32 = 2.2;
const STANDSTILL_MPS: f32 = 0.04;

/// The room that a body takes to either side.
pub(super) fn half_width_m(species: &Species) -> f32 {
    species.size().reach_m * 0.35
}

/// Moves a body by one tick. It goes only forward, turns at a limited rate and stays on walkable ground.
pub(super) fn step(animal: &mut Animal, species: &Species, acceleration_mps2: Vec2, terrain: &Terrain) {
    let (from, heading_rad) = (animal.position, animal.heading_rad);
    travel(animal, species, acceleration_mps2, terrain);
    let (step_m, turn_rad) = (from.distance(animal.position), turn_between(heading_rad, animal.heading_rad));
    let size = species.size().scaled(animal.build.scale);
    animal.stride = animal.stride.advanced(size, step_m / TICK_SECONDS, turn_rad / TICK_SECONDS);
    animal.walked_m += f64::from(step_m);
}

fn travel(animal: &mut Animal, species: &Species, acceleration_mps2: Vec2, terrain: &Terrain) {
    let wanted =
        animal.mover().velocity() + acceleration_mps2.clamp_length_max(species.motion.acceleration_mps2) * TICK_SECONDS;
    if wanted.length() < STANDSTILL_MPS {
        animal.speed_mps = 0.0;
        return;
    }
    // A small body turns faster.
    let most_turn_rad = FASTEST_TURN_RAD_PER_S * (0.7 / species.size().hip_m).sqrt().clamp(1.0, 2.5) * TICK_SECONDS;
    let turn_rad = turn_between(animal.heading_rad, wanted.to_angle()).clamp(-most_turn_rad, most_turn_rad);
    animal.heading_rad = turn_between(0.0, animal.heading_rad + turn_rad);
    let forward = Vec2::from_angle(animal.heading_rad);
    // Four legs turn by stepping round, never by spinning.
    let speed_mps =
        wanted.dot(forward).max(wanted.length() * 0.6).min(top_speed_mps(animal, species).max(animal.speed_mps - 0.5));

    let mut next = animal.position + forward * speed_mps * TICK_SECONDS;
    if animal.perch().is_some() {
        (animal.position, animal.speed_mps) = (next, speed_mps);
        return;
    }
    for (centre, radius_m) in terrain.obstacles_near(next, half_width_m(species)) {
        let (away, clear_m) = (next - centre, radius_m + half_width_m(species) * 0.6);
        if away.length() < clear_m {
            next = centre + away.normalize_or(forward.perp()) * clear_m;
        }
    }
    // At a cliff or deep water it edges along.
    let aside = |turn_rad: f32| animal.position + Vec2::from_angle(turn_rad).rotate(next - animal.position) * 0.6;
    let mut steps = std::iter::once(next).chain([0.7, -0.7, 1.4, -1.4].into_iter().map(aside));
    if let Some(next) = steps.find(|&step| terrain.is_walkable(step)) {
        animal.position = next;
        animal.speed_mps = speed_mps;
    } else {
        animal.speed_mps = 0.0;
    }
}

fn top_speed_mps(animal: &Animal, species: &Species) -> f32 {
    let fresh_mps = species.motion.sprint_mps * animal.vigour;
    let unhurt_mps = if animal.needs.stamina > 0.02 { fresh_mps } else { fresh_mps.min(species.motion.trot_mps * 1.5) };
    unhurt_mps * (0.3 + 0.7 * animal.needs.health)
}
