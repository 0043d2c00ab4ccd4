//! How much of each part of the picture nearer plants have hidden. A forest is many crowns deep, and few of them show.

use super::{plant_chunks::PlantInstance, plant_models::PlantModels};
use crate::frustum::Frustum;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// Over the picture.
const CELLS: UVec2 = UVec2::new(64, 36);
/// Opacity is known only from the side, so a plant counts only if it is seen within this slope of level.
const STEEPEST_VIEW: f32 = 0.35;
/// Plants sway and differ from their pictures, so each is trusted to hide only this share of what they say.
const TRUST: f32 = 0.9;

/// The share of each cell that is still open.
pub(super) struct CrownCover(Vec<f32>);

/// How much of a plant shows.
pub(super) struct Exposure {
    /// Over all of it that is in the picture.
    pub mean: f32,
    /// In its most open cell.
    pub most: f32,
}

impl CrownCover {
    pub fn new() -> Self {
        Self(vec![1.0; CELLS.element_product() as usize])
    }

    /// Plants must come nearest first.
    pub fn add(&mut self, plant: &PlantInstance, models: &PlantModels, frustum: &Frustum) -> Exposure {
        self.try_add(plant, models, frustum).unwrap_or(Exposure { mean: 1.0, most: 1.0 })
    }

    fn try_add(&mut self, plant: &PlantInstance, models: &PlantModels, frustum: &Frustum) -> Option<Exposure> {
        let (size_m, opacity) = models.silhouette_of(plant);
        let middle = plant.root + Vec3::Y * size_m.y / 2.0;
        let ray = middle - frustum.eye;
        // One that is very near is no flat picture.
        if ray.y.abs() > STEEPEST_VIEW * ray.xz().length() || frustum.depth_m(middle) < 4.0 * size_m.x {
            return None;
        }
        let in_cells = |point: Vec3| Some((frustum.project(point)? + 1.0) / 2.0 * CELLS.as_vec2());
        let aside = ray.cross(Vec3::Y).try_normalize()? * size_m.x;
        let up = in_cells(plant.root + Vec3::Y * size_m.y)? - in_cells(plant.root)?;
        let across = in_cells(middle + aside)? - in_cells(middle - aside)?;
        let corner = in_cells(plant.root)? - across / 2.0;
        let corners = [corner, corner + across, corner + up, corner + across + up];
        let first = corners.into_iter().fold(Vec2::MAX, Vec2::min).as_uvec2();
        let end = corners.into_iter().fold(Vec2::MIN, Vec2::max).ceil().as_uvec2().min(CELLS);
        let to_picture = glam::Mat2::from_cols(across, up).inverse();

        let mut shown = 0.0;
        let mut whole = 0.0;
        let mut most = 0.0_f32;
        for cell in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| UVec2::new(x, y))) {
            let within = to_picture * (cell.as_vec2() + 0.5 - corner);
            let own = opacity.at(within);
            let open = &mut self.0[(cell.y * CELLS.x + cell.x) as usize];
            most = most.max(*open * f32::from(own > 0.0));
            if within.min_element() > 0.0 && within.max_element() < 1.0 {
                shown += *open * own;
                whole += own;
                *open *= 1.0 - own * TRUST;
            }
        }
        (whole > 0.0).then(|| Exposure { mean: shown / whole, most })
    }
}
