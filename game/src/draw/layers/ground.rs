//! The ground, as geomorphed patches whose cells are all about one size on screen.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::{
    gpu::{BlendMode, DrawCall, DrawResult, Gpu, ShaderCompiler},
    resources::{FrameData, GroundPatch, PATCH_CELLS, Zone},
};
use fyrox::graphics::{CullFace, geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram};
use glam::{Vec2, Vec3Swizzles, Vec4};
use shapes::{Mesh, Vertex};

/// A level must reach this many of its cells, or it would meet the next before it has morphed into it.
const LEAST_RANGE_CELLS: f32 = 100.0;

pub struct GroundLayer {
    zone: Zone,
    program: GpuProgram,
    patch: GpuGeometryBuffer,
}

impl GroundLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler, zone: Zone) -> DrawResult<Self> {
        let mut patch = Mesh::default();
        patch.add_sheet(PATCH_CELLS, PATCH_CELLS, |x, z| Vec2::new(x as f32, z as f32));
        Ok(Self { zone, program: shaders.program(&["ground"])?, patch: gpu.geometry(&patch, Vec4::LAYOUT)? })
    }
}

impl Layer for GroundLayer {
    fn draw(&self, pass: &Pass) -> DrawResult {
        if !matches!(pass.kind, PassKind::Colour | PassKind::Reflection | PassKind::MaskOccluders) {
            return Ok(());
        }
        let FrameData { gpu, budget, landscape, .. } = *pass.frame;
        let frustum = pass.frustum;
        let heightfield = landscape.heightfield(self.zone);
        let eye = frustum.eye.xz();
        let above_m = (frustum.eye.y - heightfield.highest_m()).max(0.0);
        let range_cells = (2.0 * frustum.focal_px() / budget.ground_cell_px).max(LEAST_RANGE_CELLS);
        let cell_m = |level: usize| heightfield.maps.heights_m.spacing_m() * (1 << level) as f32;
        let range_m = |level: usize| cell_m(level) * range_cells;
        let distance_m = |patch: &GroundPatch| eye.clamp(patch.low.xz(), patch.high.xz()).distance(eye).hypot(above_m);

        let mut patches = heightfield.patches(frustum, |patch| distance_m(patch) < range_m(patch.level - 1));
        patches.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        let tile = |patch: &GroundPatch| Vec4::new(patch.low.x, patch.low.z, cell_m(patch.level), range_m(patch.level));
        let tiles: Vec<Vec4> = patches.iter().map(tile).collect();
        let hidden = if frustum.is_mirrored { CullFace::Front } else { CullFace::Back };
        let call = DrawCall::new(&self.program, &self.patch).instanced(&tiles).with_a(Vec4::X * above_m);
        landscape.with_ground_bound(gpu, self.zone, || pass.draw(call.blended(BlendMode::Culled(hidden))))
    }
}
