//! Soft marks on the ground round the focus, which several layers paint. Shaders know their map as `tread`.

use super::layer::Pass;
use crate::gpu::{BlendMode, DrawCall, Geometry, Gpu, Program, ShaderCompiler, quad};
use base::Result;
use bytemuck::{Pod, Zeroable};
use film::Lens;
use glam::{Vec2, Vec3, Vec3Swizzles};
use shapes::Vertex;

/// In texels.
pub const DECAL_MAP_SIDE: u32 = 512;
/// The map reaches no further from the focus.
const MOST_REACH_M: f32 = 40.0;

/// A soft ellipse. Its three strengths are added to those that are there.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Decal {
    pub centre: Vec2,
    /// One radius, as a direction too.
    pub along: Vec2,
    /// The other radius.
    pub across_m: f32,
    pub shadow: f32,
    /// Of the grass.
    pub flattening: f32,
    /// Bare earth from about a third, and a hole toward 1.
    pub digging: f32,
}

impl Decal {
    /// With no strength.
    pub fn ellipse(centre: Vec2, along: Vec2, across_m: f32) -> Self {
        Self { centre, along, across_m, ..Self::zeroed() }
    }
}

impl Vertex for Decal {
    const LAYOUT: &[usize] = &[4, 4];
}

pub struct DecalRenderer {
    program: Program,
    quad: Geometry,
}

impl DecalRenderer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        Ok(Self { program: shaders.program(&["tread"])?, quad: gpu.geometry(&quad(), Decal::LAYOUT)? })
    }

    pub fn draw(&self, pass: &Pass, decals: impl Iterator<Item = Decal>) {
        let decals: Vec<Decal> = decals.collect();
        pass.draw(DrawCall::new(&self.program, &self.quad).instanced(&decals).blended(BlendMode::Transparent));
    }
}

/// The middle of the map and its reach. It moves by whole texels, so that its decals do not crawl.
pub fn decal_map_place(lens: &Lens) -> Vec3 {
    let reach_m = lens.field_m.min(MOST_REACH_M);
    let texel_m = 2.0 * reach_m / DECAL_MAP_SIDE as f32;
    let focus = lens.position + lens.forward() * lens.focus_m;
    ((focus.xz() / texel_m).round() * texel_m).extend(reach_m)
}

/// Whether a decal round `point` might reach the map.
pub fn is_near_decal_map(pass: &Pass, point: Vec2) -> bool {
    let place = pass.frame.light.tread;
    point.distance(Vec2::new(place.x, place.y)) < 2.0 * MOST_REACH_M
}
