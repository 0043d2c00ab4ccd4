//! Blades of grass on every cell of ground that is large enough on screen.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::{
    gpu::{DrawCall, DrawResult, Gpu, ShaderCompiler},
    resources::{GroundPatch, Zone},
};
use base::math::lift;
use bytemuck::{Pod, Zeroable};
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::{Vertex, plants::grass_patch};

/// The blades in each mesh, densest first.
const MESH_BLADES: [usize; 9] = [4096, 2048, 1024, 512, 256, 128, 64, 32, 12];
/// Blades are curved in meshes of at least this many, where they are large enough for it to show.
const CURVED_FROM: usize = 1024;
/// With fewer pixels than this to a metre, the ground's own colour stands for the grass.
const LEAST_PX_PER_M: f32 = 11.0;
/// The most that a blade reaches up, and out of its cell.
const TALLEST_M: f32 = 0.7;
const LEAN_M: f32 = 0.3;
/// The sward is short, fine blades between the others, round the focus of a picture close enough to show bare ground.
const SWARD_FROM_PX_PER_M: f32 = 170.0;
/// Its cells are about a metre wide.
const SWARD_REACH_CELLS: i32 = 5;
const SWARD_TALLEST_M: f32 = 0.15;
/// As a share of the density of the other blades.
const SWARD_DENSITY: f32 = 0.22;
/// In the order that the shader takes their heights.
const CELL_CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

pub struct GrassLayer {
    program: GpuProgram,
    meshes: Vec<GpuGeometryBuffer>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GrassCell {
    corner: Vec2,
    size_m: f32,
    most_blades: f32,
    corner_heights_m: [f32; 4],
}

impl Vertex for GrassCell {
    const LAYOUT: &[usize] = &[4, 4];
}

impl GrassCell {
    fn new(corner: Vec2, size_m: f32, heights_m: Vec4) -> Self {
        Self { corner, size_m, most_blades: MESH_BLADES[0] as f32, corner_heights_m: heights_m.into() }
    }
}

/// The cells to draw with each mesh.
type CellsByMesh = [Vec<GrassCell>; MESH_BLADES.len()];

impl GrassLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> DrawResult<Self> {
        let upload = |&blades: &usize| gpu.geometry(&grass_patch(blades, blades >= CURVED_FROM), GrassCell::LAYOUT);
        Ok(Self {
            program: shaders.program(&["grass"])?,
            meshes: MESH_BLADES.iter().map(upload).collect::<DrawResult<_>>()?,
        })
    }

    /// `sward` is as `grass.glsl` names it.
    fn draw_cells(
        &self,
        pass: &Pass,
        cells: CellsByMesh,
        density: f32,
        least_px_per_m: f32,
        sward: Vec4,
    ) -> DrawResult {
        let fade = Vec4::new(density, least_px_per_m, 0.0, 0.0);
        for (mesh, cells) in self.meshes.iter().zip(cells) {
            pass.draw(DrawCall::new(&self.program, mesh).instanced(&cells).with_a(fade).with_b(sward))?;
        }
        Ok(())
    }
}

impl Layer for GrassLayer {
    fn draw(&self, pass: &Pass) -> DrawResult {
        if !matches!(pass.kind, PassKind::Colour | PassKind::MaskOccluders) {
            return Ok(());
        }
        let density = pass.frame.budget.grass_density;
        self.draw_cells(pass, meadow_cells(pass, density), density, LEAST_PX_PER_M, Vec4::ZERO)?;

        let density = density * SWARD_DENSITY;
        let spacing_m = pass.frame.land.heights_m.spacing_m();
        let size_m = spacing_m / spacing_m.round().max(1.0);
        let sward = pass.frustum.focus().xz().extend(SWARD_REACH_CELLS as f32 * size_m).extend(0.0);
        self.draw_cells(pass, sward_cells(pass, density, size_m), density, SWARD_FROM_PX_PER_M, sward)
    }
}

/// The cells of the land's own grid, nearest first.
fn meadow_cells(pass: &Pass, density: f32) -> CellsByMesh {
    let frustum = pass.frustum;
    let land = pass.frame.land;
    let size_m = land.heights_m.spacing_m();
    let distance_m = |low: Vec3, high: Vec3| frustum.eye.clamp(low, high).distance(frustum.eye).max(0.1);
    let is_near = |patch: &GroundPatch| frustum.focal_px() / distance_m(patch.low, patch.high) > LEAST_PX_PER_M;
    let patches = pass.frame.landscape.heightfield(Zone::Valley).patches(frustum, is_near);
    let mut by_distance: [Vec<(f32, GrassCell)>; MESH_BLADES.len()] = Default::default();
    for patch in patches.iter().filter(|patch| patch.level == 0 && is_near(patch)) {
        let half_m = (patch.high.x - patch.low.x - size_m) / 2.0;
        for index in land.heights_m.indices_around(patch.low.xz() + half_m, half_m) {
            let corner = land.heights_m.position(index);
            let heights_m = Vec4::from(CELL_CORNERS.map(|step| *land.heights_m.nearest(corner + step * size_m)));
            let low = lift(corner - LEAN_M, heights_m.min_element());
            let high = lift(corner + size_m + LEAN_M, heights_m.max_element() + TALLEST_M);
            if !frustum.sees_box(low, high) || land.water_m.values()[index] > heights_m.max_element() {
                continue;
            }
            // Before the focus, the far side of a cell is its sharpest.
            let near_m = distance_m(low, high);
            let wanted_at = |depth: f32| blades_wanted(frustum.sharp_px_per_m(near_m + depth * size_m), density);
            let wanted = [0.0, 0.75, 1.5].map(wanted_at).into_iter().fold(0.0, f32::max);
            if wanted >= 1.0 {
                by_distance[mesh_for(wanted)].push((near_m, GrassCell::new(corner, size_m, heights_m)));
            }
        }
    }
    by_distance.map(|mut cells| {
        cells.sort_by(|a, b| a.0.total_cmp(&b.0));
        cells.into_iter().map(|(_, cell)| cell).collect()
    })
}

fn sward_cells(pass: &Pass, density: f32, size_m: f32) -> CellsByMesh {
    let frustum = pass.frustum;
    let land = pass.frame.land;
    let focus = frustum.focus();
    let steps = || (-SWARD_REACH_CELLS..=SWARD_REACH_CELLS).map(|step| step as f32);
    let mut cells = CellsByMesh::default();
    for offset in steps().flat_map(|x| steps().map(move |z| Vec2::new(x, z))) {
        let corner = ((focus.xz() / size_m).floor() + offset) * size_m;
        let heights_m = Vec4::from(CELL_CORNERS.map(|step| land.ground_m(corner + step * size_m)));
        let low = lift(corner, heights_m.min_element());
        let high = lift(corner + size_m, heights_m.max_element() + SWARD_TALLEST_M);
        let scale_at = |point: Vec3| frustum.sharp_px_per_m(point.distance(frustum.eye).max(0.1));
        let px_per_m = [low, high, focus.clamp(low, high)].map(scale_at).into_iter().fold(0.0, f32::max);
        let wanted = blades_wanted(px_per_m - SWARD_FROM_PX_PER_M + LEAST_PX_PER_M, density);
        if wanted >= 1.0
            && frustum.sees_box(low, high)
            && land.contains(corner, 2.0)
            && land.water_depth_m(corner) < 0.0
        {
            cells[mesh_for(wanted)].push(GrassCell::new(corner, size_m, heights_m));
        }
    }
    cells
}

/// The smallest mesh with enough blades.
fn mesh_for(blades: f32) -> usize {
    MESH_BLADES.iter().rposition(|&most| most as f32 >= blades).unwrap_or(0)
}

/// The shader works this out again for each blade, so that density changes smoothly within a cell.
fn blades_wanted(px_per_m: f32, density: f32) -> f32 {
    density * (px_per_m - LEAST_PX_PER_M).max(0.0).powf(1.5)
}
