//! Where water gathers on a heightmap.

use super::drainage::Drainage;
use crate::land::Grid;
use base::random::KeyedRng;
use glam::Vec2;

/// For each sample of the ground.
pub(super) struct Runoff {
    pub catchments_m2: Vec<f32>,
    /// How deep water would stand before it spilled.
    pub hollows_m: Vec<f32>,
}

impl Runoff {
    pub fn of(heights_m: &Grid<f32>, rng: KeyedRng) -> Self {
        let drainage = Drainage::of(heights_m, rng);
        let mut levels_m = heights_m.values().to_vec();
        for index in drainage.order.iter().map(|&index| index as usize) {
            levels_m[index] = levels_m[index].max(levels_m[drainage.downstream[index] as usize]);
        }
        Self {
            catchments_m2: drainage.catchments().iter().map(|count| count * heights_m.spacing_m().powi(2)).collect(),
            hollows_m: levels_m.iter().zip(heights_m.values()).map(|(level_m, height_m)| level_m - height_m).collect(),
        }
    }
}

/// The samples that are at least `margin_m` from the map's edge.
pub(super) fn inland<T>(grid: &Grid<T>, margin_m: f32) -> impl Iterator<Item = usize> + use<T> {
    let half_m = grid.size_m() / 2.0;
    grid.indices_around(Vec2::splat(half_m), half_m - margin_m)
}
