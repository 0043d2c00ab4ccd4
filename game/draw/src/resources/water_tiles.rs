//! The surface of lakes and streams, in tiles that can be culled.

use crate::{
    frustum::Frustum,
    gpu::{Geometry, Gpu},
    horizon::Horizon,
};
use base::{Result, math::least};
use glam::{Vec2, Vec3};
use shapes::ground::{FallFoot, WaterBody};

/// Still water that covers fewer pixels than this gets no reflection.
const LEAST_MIRRORED_PX2: f32 = 40.0;
/// About a tile's radius. It keeps the solid angle of a tile that is underfoot within bounds.
const NEAR_TILE_M: f32 = 20.0;

pub struct WaterTiles(Vec<WaterTile>);

struct WaterTile {
    falls: Vec<FallFoot>,
    geometry: Geometry,
    low: Vec3,
    high: Vec3,
    /// The middle and area of its still water.
    still: Option<(Vec3, f32)>,
}

/// All the still water in view at one height.
struct WaterLevel {
    height_m: f32,
    solid_angle: f32,
}

impl WaterTiles {
    pub fn new(gpu: &Gpu, bodies: &[WaterBody]) -> Result<Self> {
        let tiles = bodies.iter().map(|body| {
            let points = || body.mesh.vertices.iter().map(|vertex| vertex.position);
            Ok(WaterTile {
                falls: body.falls.clone(),
                geometry: gpu.geometry(&body.mesh, &[])?,
                low: points().fold(Vec3::MAX, Vec3::min),
                high: points().fold(Vec3::MIN, Vec3::max),
                still: body.still,
            })
        });
        tiles.collect::<Result<_>>().map(Self)
    }

    /// Those in the tiles that are in view.
    pub fn falls(&self, frustum: &Frustum) -> impl Iterator<Item = &FallFoot> {
        self.tiles_in(frustum).flat_map(|tile| &tile.falls)
    }

    /// Of the still water that fills most of the view, if that is worth a reflection.
    pub fn largest_still_level_m(&self, frustum: &Frustum, horizon: Option<&Horizon>) -> Option<f32> {
        let eye = frustum.eye;
        let mut levels: Vec<WaterLevel> = Vec::new();
        let in_sight = self.tiles_in(frustum).filter(|tile| horizon.is_none_or(|it| !it.hides(tile.low, tile.high)));
        for (middle, area_m2) in in_sight.filter_map(|tile| tile.still) {
            if middle.y >= eye.y {
                continue;
            }
            let solid_angle = area_m2 * (eye.y - middle.y) / (eye.distance(middle) + NEAR_TILE_M).powi(3);
            match levels.iter_mut().find(|level| level.height_m == middle.y) {
                Some(level) => level.solid_angle += solid_angle,
                None => levels.push(WaterLevel { height_m: middle.y, solid_angle }),
            }
        }
        let largest = least(levels, |level| -level.solid_angle)?;
        (largest.solid_angle * frustum.focal_px().powi(2) > LEAST_MIRRORED_PX2).then_some(largest.height_m)
    }

    /// The corners of the part of the picture that water at a level covers, from -1 to 1.
    pub fn bounds_in_picture(&self, level_m: f32, frustum: &Frustum, horizon: &Horizon) -> [Vec2; 2] {
        // As in `water.glsl`, water this near the level is mirrored too.
        const WITHIN_M: f32 = 0.5;
        let is_mirrored = |tile: &&WaterTile| {
            (tile.low.y - WITHIN_M..tile.high.y + WITHIN_M).contains(&level_m) && !horizon.hides(tile.low, tile.high)
        };
        let corners = self.tiles_in(frustum).filter(is_mirrored).flat_map(|WaterTile { low, high, .. }| {
            [*low, low.with_x(high.x), low.with_z(high.z), *high].map(|corner| frustum.project(corner.with_y(level_m)))
        });
        corners.fold([Vec2::ONE, Vec2::NEG_ONE], |[low, high], corner| {
            // A tile that reaches behind the eye may be anywhere.
            [low.min(corner.unwrap_or(Vec2::NEG_ONE)), high.max(corner.unwrap_or(Vec2::ONE))]
        })
    }

    pub fn visible(&self, frustum: &Frustum) -> impl Iterator<Item = &Geometry> {
        self.tiles_in(frustum).map(|tile| &tile.geometry)
    }

    fn tiles_in(&self, frustum: &Frustum) -> impl Iterator<Item = &WaterTile> {
        self.0.iter().filter(|tile| frustum.sees_box(tile.low, tile.high))
    }
}
