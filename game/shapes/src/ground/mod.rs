//! The ground as it is drawn: the valley, and a coarser backdrop of ranges round it.

mod area;
mod backdrop;
mod relief;
mod shade;
mod surfaces;
mod valley;
mod water;

pub use area::Area;
pub use backdrop::{backdrop, volcano_site};
pub use shade::shadow_depths;
pub use surfaces::{Surface, surface_atlas};
pub use valley::{repaint, valley};
pub use water::{FallFoot, WaterBody, WaterVertex, water_bodies, water_reach};

use crate::Texture;
use base::math::lift;
use glam::{Vec2, Vec3, Vec4};
use wild::land::Grid;

/// A square of ground with the maps that it is painted from. Their corner texels lie on its corners.
#[derive(Clone)]
pub struct GroundMaps {
    /// Its north-west corner.
    pub origin: Vec2,
    pub heights_m: Grid<f32>,
    /// The square root of the reflectance, and the share of grass.
    pub colour: Texture,
    /// The normal's x and z about 0.5, the share of the sky that is seen, and the share of bare rock.
    pub form: Texture,
    /// The share under trees' litter, the share of loose stones, the way to a trail, and what is underfoot.
    /// A trail runs where the third is 0.5, and it changes by 1 in about [`TRAIL_SPAN_M`].
    /// The fourth runs from 0 in a marsh, through 0.5, to 1 where the litter is all broad leaves.
    pub kind: Texture,
}

/// As in `common.glsl`.
const TRAIL_SPAN_M: f32 = 8.0;

/// What the maps say of one point.
pub struct Site {
    pub rock: f32,
    pub litter: f32,
    pub stones: f32,
    pub marsh: f32,
    pub from_trail_m: f32,
}

impl GroundMaps {
    pub fn site(&self, point: Vec2) -> Site {
        let at = self.in_texels(point);
        let kind = self.kind.sample(at);
        Site {
            rock: self.form.sample(at).w,
            litter: kind.x,
            stones: kind.y,
            marsh: (0.98 - 2.0 * kind.w).max(0.0),
            from_trail_m: (kind.z - 0.5).abs() * TRAIL_SPAN_M,
        }
    }

    fn in_texels(&self, point: Vec2) -> Vec2 {
        (point - self.origin) / self.heights_m.size_m() * (self.colour.width - 1) as f32
    }
}

fn colour_texel(reflectance: Vec3, grass: f32) -> Vec4 {
    reflectance.map(f32::sqrt).extend(grass)
}

fn form_texel(gradient: Vec2, openness: f32, rock: f32) -> Vec4 {
    let normal = lift(-gradient, 1.0).normalize() * 0.5 + 0.5;
    Vec4::new(normal.x, normal.z, openness, rock)
}

/// The lowest and highest of some heights.
pub fn height_range_m(heights_m: &Grid<f32>) -> (f32, f32) {
    heights_m.values().iter().fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)))
}
