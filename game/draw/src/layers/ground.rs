//! The ground, as geomorphed patches whose cells are all about one size on screen.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{DrawCall, Geometry, Gpu, Program, ShaderCompiler},
    resources::{FrameData, GroundPatch, PATCH_CELLS, Zone},
};
use base::Result;
use glam::{Vec2, Vec3Swizzles, Vec4};
use shapes::{Mesh, Vertex};
use std::cmp::Reverse;

/// A level must reach this many of its cells, or it would meet the next before it has morphed into it.
const LEAST_RANGE_CELLS: f32 = 100.0;

/// No snow lies this far below the snowline, however `snowAt` of `common.glsl` makes it wander.
const SNOWLESS_BELOW_M: f32 = 135.0;
/// Each leaves out work that a patch does not need, since a software renderer takes both sides of every branch.
const SHORT_CUTS: [&str; 3] = ["NO_ROCK", "NO_SNOW", "FINEST"];

pub struct GroundLayer {
    zone: Zone,
    /// By a bit for each of the short cuts.
    programs: Vec<Program>,
    patch: Geometry,
}

impl GroundLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler, zone: Zone) -> Result<Self> {
        let mut patch = Mesh::default();
        patch.add_sheet(PATCH_CELLS, PATCH_CELLS, |x, z| Vec2::new(x as f32, z as f32));
        let variant = |bits: usize| {
            let taken = SHORT_CUTS.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
            shaders.variant(&["ground"], &Vec::from_iter(taken.map(|(_, &name)| name)))
        };
        let programs = (0..1 << SHORT_CUTS.len()).map(variant).collect::<Result<_>>()?;
        Ok(Self { zone, programs, patch: gpu.geometry(&patch, Vec4::LAYOUT)? })
    }
}

impl Layer for GroundLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if !matches!(
            pass.kind,
            PassKind::Colour | PassKind::Background | PassKind::Reflection | PassKind::MaskOccluders
        ) {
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
        patches.retain(|&GroundPatch { low, high, .. }| {
            let is_in_background = frustum.nearest_depth_m(low, high) > pass.background_from_m;
            is_in_background == (pass.kind == PassKind::Background) && !pass.is_behind_ground(low, high)
        });
        let snowless_below_m = pass.frame.light.season.z - SNOWLESS_BELOW_M;
        let short_cuts = |patch: &GroundPatch| {
            usize::from(!patch.has_rock)
                | usize::from(patch.high.y < snowless_below_m) << 1
                | usize::from(patch.level == 0) << 2
        };
        // Each level lies beyond the last, so this is roughly from front to back. Distances' bits sort as they do.
        patches.sort_by_cached_key(|patch| (patch.level, Reverse(short_cuts(patch)), distance_m(patch).to_bits()));
        let tile = |patch: &GroundPatch| Vec4::new(patch.low.x, patch.low.z, cell_m(patch.level), range_m(patch.level));
        landscape.with_ground_bound(gpu, self.zone, || {
            for alike in patches.chunk_by(|a, b| short_cuts(a) == short_cuts(b)) {
                let tiles: Vec<Vec4> = alike.iter().map(tile).collect();
                let call = DrawCall::new(&self.programs[short_cuts(&alike[0])], &self.patch).instanced(&tiles);
                pass.draw(call.with_a(Vec4::X * above_m).blended(pass.front_faces()));
            }
        });
        Ok(())
    }
}
