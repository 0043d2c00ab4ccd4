//! Draws a sheet of ground as patches whose cells are all about one size on screen.

use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    programs::Program,
    uniforms::{SheetPlace, Slot},
    view::View,
};
use base::math::lift;
use fyrox::graphics::{CullFace, geometry_buffer::GpuGeometryBuffer, gpu_texture::GpuTexture};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::{Mesh, Vertex, ground::Sheet};
use wild::land::Grid;

const PATCH_CELLS: usize = 16;
/// A level must reach this many of its cells, or it would meet the next before melting into it.
const LEAST_RANGE_CELLS: f32 = 100.0;

pub struct Ground {
    pub sheet: Sheet,
    /// The lowest and highest ground of each patch, in rows, from the finest level to a single patch.
    bounds_m: Vec<(usize, Vec<Vec2>)>,
    patch: GpuGeometryBuffer,
    textures: [GpuTexture; 3],
    shade: Option<GpuTexture>,
}

/// A patch of some level.
#[derive(Clone, Copy)]
pub struct Patch {
    pub level: usize,
    pub low: Vec3,
    pub high: Vec3,
}

impl Ground {
    pub fn new(gpu: &Gpu, sheet: Sheet) -> Drawn<Self> {
        let mut patch = Mesh::default();
        patch.add_sheet(PATCH_CELLS, PATCH_CELLS, |x, z| Vec2::new(x as f32, z as f32));
        Ok(Self {
            bounds_m: bounds(&sheet.heights_m),
            patch: gpu.geometry(&patch, Vec4::LAYOUT)?,
            textures: [
                gpu.numbers(sheet.heights_m.side(), sheet.heights_m.values())?,
                gpu.picture(&sheet.colour)?,
                gpu.picture(&sheet.form)?,
            ],
            shade: None,
            sheet,
        })
    }

    pub fn set_shade(&mut self, gpu: &Gpu, depths_m: &Grid<f32>) -> Drawn {
        self.shade = Some(gpu.numbers(depths_m.side(), depths_m.values())?);
        Ok(())
    }

    /// Makes this the ground that shaders stand things on.
    pub fn bind(&self, gpu: &Gpu) -> Drawn {
        let slots = [Slot::Heights, Slot::GroundColour, Slot::GroundForm, Slot::LandShade];
        slots
            .into_iter()
            .zip(self.textures.iter().chain(&self.shade))
            .for_each(|(slot, texture)| gpu.bind(slot, texture));
        let Sheet { origin, heights_m, colour, .. } = &self.sheet;
        gpu.set(&SheetPlace {
            extent: Vec4::new(origin.x, origin.y, heights_m.size_m(), heights_m.spacing_m()),
            sides: Vec4::new(heights_m.side() as f32, colour.width as f32, 0.0, 0.0),
        })
    }

    pub fn draw(&self, gpu: &Gpu, target: &Target, view: &View, cell_px: f32) -> Drawn {
        let above_m = (view.eye.y - self.bounds_m[self.bounds_m.len() - 1].1[0].y).max(0.0);
        let cell_m = |level: usize| self.sheet.heights_m.spacing_m() * (1 << level) as f32;
        let range_m = |level| cell_m(level) * (2.0 * view.focal_px() / cell_px).max(LEAST_RANGE_CELLS);
        let distance_m =
            |patch: &Patch| view.eye.xz().clamp(patch.low.xz(), patch.high.xz()).distance(view.eye.xz()).hypot(above_m);
        let mut patches = self.patches(view, |patch| distance_m(patch) < range_m(patch.level - 1));
        patches.sort_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        let tiles: Vec<Vec4> = patches
            .iter()
            .map(|patch| Vec4::new(patch.low.x, patch.low.z, cell_m(patch.level), range_m(patch.level)))
            .collect();
        let hidden = if view.is_mirrored { CullFace::Front } else { CullFace::Back };
        gpu.draw(
            target,
            Stroke::each(Program::Ground, &self.patch, &tiles).with(Vec4::X * above_m).painted(Paint::OneSided(hidden)),
        )
    }

    /// The patches in view, split as far as `should_split` asks. Their boxes have room for grass.
    pub fn patches(&self, view: &View, should_split: impl Fn(&Patch) -> bool) -> Vec<Patch> {
        let mut found = Vec::new();
        let mut pending = vec![(self.bounds_m.len() - 1, 0, 0)];
        while let Some((level, column, row)) = pending.pop() {
            let (side, bounds_m) = &self.bounds_m[level];
            let Some(heights_m) = bounds_m.get(row * side + column).filter(|_| column < *side) else { continue };
            let size_m = (PATCH_CELLS << level) as f32 * self.sheet.heights_m.spacing_m();
            let corner = self.sheet.origin + Vec2::new(column as f32, row as f32) * size_m;
            let patch = Patch { level, low: lift(corner, heights_m.x), high: lift(corner + size_m, heights_m.y + 1.0) };
            if !view.sees_box(patch.low, patch.high) {
                continue;
            }
            if level > 0 && should_split(&patch) {
                pending.extend(
                    [(0, 0), (1, 0), (0, 1), (1, 1)]
                        .map(|(east, south)| (level - 1, column * 2 + east, row * 2 + south)),
                );
            } else {
                found.push(patch);
            }
        }
        found
    }
}

fn bounds(heights_m: &Grid<f32>) -> Vec<(usize, Vec<Vec2>)> {
    let samples = heights_m.side();
    let mut levels = Vec::new();
    for cells in std::iter::successors(Some(PATCH_CELLS), |cells| (*cells < samples - 1).then_some(cells * 2)) {
        let side = (samples - 1).div_ceil(cells);
        let lines = |patch: usize| patch * cells..=(patch * cells + cells).min(samples - 1);
        let of_patch = |index: usize| {
            let rows = lines(index / side).flat_map(|row| &heights_m.values()[row * samples..][lines(index % side)]);
            rows.fold(Vec2::new(f32::MAX, f32::MIN), |range, &height| {
                Vec2::new(range.x.min(height), range.y.max(height))
            })
        };
        levels.push((side, (0..side * side).map(of_patch).collect()));
    }
    levels
}
