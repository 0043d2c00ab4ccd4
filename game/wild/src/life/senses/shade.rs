//! Whether a person stands in the shade.

use crate::{catalog::People, land::PlantRef, life::state::ValleyState, weather::Conditions};
use base::math::lift;
use glam::{Vec2, Vec3, Vec3Swizzles};

const TALLEST_TREE_M: f32 = 30.0;
const WIDEST_CROWN_M: f32 = 10.0;
/// Beyond this, a low sun comes through between the trunks.
const LONGEST_SHADOW_M: f32 = 40.0;
const HALF_SHOULDERS_M: f32 = 0.22;

/// True if the rays toward the sun from head, centre, both shoulders and feet are all blocked.
pub(crate) fn is_shaded(valley: &ValleyState, people: &People, spot: Vec2, conditions: &Conditions) -> bool {
    let land = &valley.world().land;
    let sun = land.region.sun.toward(conditions.hour);
    let eye_m = people.life.senses.eye_m;
    let feet = lift(spot, land.ground_m(spot) + 0.05);
    let way = sun.xz().normalize_or(Vec2::X);
    let half_m = (TALLEST_TREE_M * sun.xz().length() / sun.y.max(0.01)).min(LONGEST_SHADOW_M) / 2.0;
    let near = valley.terrain().plants_near(spot + way * half_m, half_m + WIDEST_CROWN_M);
    let is_leafy =
        |plant: &PlantRef| !plant.kind.is_deciduous() || land.region.foliage.in_leaf.at(conditions.year) > 0.5;
    let trees: Vec<PlantRef> = near
        .filter(|plant| plant.kind.is_tree())
        .filter(is_leafy)
        .filter(|tree| !valley.flora.woods().is_dead(tree.position))
        .collect();
    let aside = lift(way.perp(), 0.0) * HALF_SHOULDERS_M;
    let rays = [(1.1, Vec3::ZERO), (0.6, Vec3::ZERO), (0.92, aside), (0.92, -aside), (0.0, Vec3::ZERO)];
    rays.into_iter().all(|(share, aside)| {
        let from = feet + Vec3::Y * eye_m * share + aside;
        let is_under_roof = |step: u8| {
            let point = from + sun * f32::from(step) * 0.3;
            let mut roofs = valley.sheltered_camps().filter_map(|camp| camp.roof_over_m(point.xz()));
            roofs.any(|roof_m| (point.y - land.ground_m(point.xz()) - roof_m).abs() < 0.25)
        };
        trees.iter().any(|tree| crosses(tree, land.ground_m(tree.position), from, sun) && !valley.works.is_felled(tree))
            || (1..60u8).map(|step| from + sun * f32::from(step) * 15.0).any(|it| it.y < land.ground_m(it.xz()))
            || (0..20).any(is_under_roof)
    })
}

/// Whether a ray goes through a tree's crown: a cone or a barrel.
fn crosses(tree: &PlantRef, root_m: f32, from: Vec3, sun: Vec3) -> bool {
    let base_m = root_m + tree.kind.crown_base * tree.height_m;
    let depth_m = root_m + tree.height_m - base_m;
    let nearest_m = (tree.position - from.xz()).dot(sun.xz()) / sun.xz().length_squared().max(1e-6);
    let at_levels = [0.02, 0.25, 0.5, 0.75].map(|share| (base_m + depth_m * share - from.y) / sun.y.max(0.01));
    at_levels.into_iter().chain([nearest_m]).filter(|&along_m| along_m > 0.0).any(|along_m| {
        let point = from + sun * along_m;
        let up = (point.y - base_m) / depth_m;
        let girth = if tree.kind.is_conical() { 1.0 - up } else { 1.0 - (2.0 * up - 1.0).powi(2) * 0.5 };
        (0.0..1.0).contains(&up) && point.xz().distance(tree.position) < tree.crown_radius_m() * girth
    })
}
