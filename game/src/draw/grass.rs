use super::{
    gpu::{Drawn, Gpu, Stroke, Target},
    ground::{Ground, Patch},
    programs::Program,
    view::View,
};
use bytemuck::{Pod, Zeroable};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::{Vertex, plants::grass_patch};
use wild::{land::Land, math::lift};

/// The blades in each size of patch, densest first.
const PATCH_BLADES: [usize; 9] = [4096, 2048, 1024, 512, 256, 128, 64, 32, 12];
/// Blades are curved in patches of at least this many, where they are large enough for it to show.
const CURVED_FROM: usize = 1024;
/// With fewer pixels than this to a metre, the ground's own colour stands for the grass.
const LEAST_PX_PER_M: f32 = 11.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Cell {
    corner: Vec2,
    size_m: f32,
    most_blades: f32,
    corner_heights_m: [f32; 4],
}

impl Vertex for Cell {
    const LAYOUT: &[usize] = &[4, 4];
}

/// Blades on every cell of ground that is large enough on screen.
pub struct Grass {
    patches: Vec<GpuGeometryBuffer>,
}

impl Grass {
    pub fn new(gpu: &Gpu) -> Drawn<Self> {
        let patches =
            PATCH_BLADES.iter().map(|&blades| gpu.geometry(&grass_patch(blades, blades >= CURVED_FROM), Cell::LAYOUT));
        Ok(Self { patches: patches.collect::<Drawn<_>>()? })
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        target: &Target,
        view: &View,
        (land, ground): (&Land, &Ground),
        density: f32,
    ) -> Drawn {
        let size_m = land.heights_m.spacing_m();
        let distance_m = |low: Vec3, high: Vec3| view.eye.clamp(low, high).distance(view.eye).max(0.1);
        let is_near = |patch: &Patch| view.focal_px() / distance_m(patch.low, patch.high) > LEAST_PX_PER_M;
        let mut cells: [Vec<(f32, Cell)>; PATCH_BLADES.len()] = Default::default();
        for patch in ground.patches(view, is_near).iter().filter(|patch| patch.level == 0 && is_near(patch)) {
            let half_m = (patch.high.x - patch.low.x - size_m) / 2.0;
            for index in land.heights_m.indices_around(patch.low.xz() + half_m, half_m) {
                let corner = land.heights_m.position(index);
                let heights_m = Vec4::from(
                    [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                        .map(|step| *land.heights_m.nearest(corner + step * size_m)),
                );
                let (low, high) = (
                    lift(corner - 0.3, heights_m.min_element()),
                    lift(corner + size_m + 0.3, heights_m.max_element() + 0.7),
                );
                if !view.sees_box(low, high) || land.water_m.values()[index] > heights_m.max_element() {
                    continue;
                }
                // Before the focus, the far side of a cell is its sharpest.
                let near_m = distance_m(low, high);
                let wanted = [0.0, 0.75, 1.5]
                    .map(|depth| blades_wanted(view.sharp_px_per_m(near_m + depth * size_m), density))
                    .into_iter()
                    .fold(0.0, f32::max);
                if wanted >= 1.0 {
                    let level = PATCH_BLADES.iter().rposition(|&blades| blades as f32 >= wanted).unwrap_or(0);
                    cells[level].push((
                        near_m,
                        Cell {
                            corner,
                            size_m,
                            most_blades: PATCH_BLADES[0] as f32,
                            corner_heights_m: heights_m.into(),
                        },
                    ));
                }
            }
        }
        for (patch, mut cells) in self.patches.iter().zip(cells) {
            cells.sort_by(|a, b| a.0.total_cmp(&b.0));
            let cells: Vec<Cell> = cells.into_iter().map(|(_, cell)| cell).collect();
            gpu.draw(
                target,
                Stroke::each(Program::Grass, patch, &cells).with(Vec4::new(density, LEAST_PX_PER_M, 0.0, 0.0)),
            )?;
        }
        Ok(())
    }
}

/// The shader works this out again for each blade, so that density changes smoothly within a cell.
fn blades_wanted(px_per_m: f32, density: f32) -> f32 {
    density * (px_per_m - LEAST_PX_PER_M).max(0.0).powf(1.5)
}
