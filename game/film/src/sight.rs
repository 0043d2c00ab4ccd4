//! What a lens can stand in and see past, by the plants' simple shapes.

use glam::{Vec3, Vec3Swizzles};
use wild::{
    land::{Plant, PlantKind, Terrain},
    math::share_along,
};

/// No crown is wider, and no plant taller.
const WIDEST_CROWN_M: f32 = 12.0;
const TALLEST_PLANT_M: f32 = 50.0;
/// Grass hides what is seen through its lower part.
const GRASS_M: f32 = 0.35;

/// Whether a point is at least `margin_m` from the ground, the water, and every trunk and crown.
pub fn is_clear(terrain: &Terrain, point: Vec3, margin_m: f32) -> bool {
    let mut plants = terrain.plants_near(point.xz(), WIDEST_CROWN_M + margin_m);
    point.y >= terrain.land.surface_m(point.xz()) + margin_m
        && !plants.any(|plant| touches(terrain, plant, point, margin_m))
}

/// Whether the line between two points passes over all ground and misses every plant.
pub fn can_see(terrain: &Terrain, from: Vec3, to: Vec3) -> bool {
    const STEP_M: f32 = 2.0;
    let steps = (from.distance(to) / STEP_M).ceil().max(1.0) as usize;
    let point = |step: usize| from.lerp(to, step as f32 / steps as f32);
    let above_ground_m = |step| point(step).y - terrain.land.ground_m(point(step).xz());
    // The grass at its own feet does not hide an animal.
    if (1..steps).any(|step| above_ground_m(step) < GRASS_M * ((steps - step) as f32 / 4.0).min(1.0)) {
        return false;
    }
    // Plants are fetched for eight steps at a time.
    !(0..steps).step_by(8).filter(|&first| above_ground_m(first) < TALLEST_PLANT_M).any(|first| {
        let (start, end) = (point(first), point((first + 8).min(steps)));
        terrain.plants_near(start.midpoint(end).xz(), WIDEST_CROWN_M + 4.0 * STEP_M).any(|plant| {
            let flat = |point: Vec3| point.with_y(0.0);
            let nearest = start.lerp(end, share_along(flat(start), flat(end), wild::math::lift(plant.position, 0.0)));
            // A steep line can enter a crown well before it is nearest to the trunk.
            nearest.xz().distance(plant.position) < outline_m(plant)
                && (0..=8)
                    .map(|step| start.lerp(end, step as f32 / 8.0))
                    .chain([nearest])
                    .any(|point| touches(terrain, plant, point, 0.0))
        })
    })
}

/// A crown's radius with room for its lean and its longest shoots.
fn outline_m(plant: &Plant) -> f32 {
    plant.crown_radius_m() * 1.1 + plant.height_m * 0.03
}

fn touches(terrain: &Terrain, plant: &Plant, point: Vec3, margin_m: f32) -> bool {
    let aside_m = point.xz().distance(plant.position) - margin_m;
    if aside_m > outline_m(plant) {
        return false;
    }
    let up_m = point.y - terrain.land.ground_m(plant.position);
    // Boughs and twigs hang well below where they join the trunk.
    let base_m = (plant.kind.proportions().crown_base - 0.11) * plant.height_m;
    let taper = if plant.kind == PlantKind::Spruce { 1.1 - (up_m - base_m) / plant.height_m } else { 1.0 };
    let radius_m =
        if up_m + margin_m < base_m { plant.trunk_radius_m() * 1.5 } else { outline_m(plant) * taper.min(1.0) };
    up_m - margin_m < plant.height_m && aside_m < radius_m
}
