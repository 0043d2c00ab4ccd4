use super::{
    gpu::{Drawn, Gpu, Stroke, Target},
    ground::{Ground, Patch},
    programs::Program,
    view::View,
};
use base::math::lift;
use bytemuck::{Pod, Zeroable};
use fyrox::graphics::geometry_buffer::GpuGeometryBuffer;
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::{Vertex, plants::grass_patch};
use wild::land::Land;

/// The blades in each size of patch, densest first.
const PATCH_BLADES: [usize; 9] = [4096, 2048, 1024, 512, 256, 128, 64, 32, 12];
/// Blades are curved in patches of at least this many, where they are large enough for it to show.
const CURVED_FROM: usize = 1024;
/// With fewer pixels than this to a metre, the ground's own colour stands for the grass.
const LEAST_PX_PER_M: f32 = 11.0;
const SWARD_FROM_PX_PER_M: f32 = 170.0;
const SWARD_REACH_M: f32 = 5.0;
/// As a share of the density of the other blades, on cells of about a square metre.
const SWARD_DENSITY: f32 = 0.22;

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
                let low = lift(corner - 0.3, heights_m.min_element());
                let high = lift(corner + size_m + 0.3, heights_m.max_element() + 0.7);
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
                    cells[patch_for(wanted)].push((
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
        self.draw_sward(gpu, target, view, land, density)
    }

    /// Short, fine blades between the others, round the focus of a picture close enough to show bare ground.
    fn draw_sward(&self, gpu: &Gpu, target: &Target, view: &View, land: &Land, density: f32) -> Drawn {
        let focus = view.focus().xz();
        let density = density * SWARD_DENSITY;
        let size_m = land.heights_m.spacing_m() / land.heights_m.spacing_m().round().max(1.0);
        let steps = || (-SWARD_REACH_M as i32..=SWARD_REACH_M as i32).map(|step| step as f32);
        let mut cells: [Vec<Cell>; PATCH_BLADES.len()] = Default::default();
        for corner in steps().flat_map(|x| steps().map(move |z| ((focus / size_m).floor() + Vec2::new(x, z)) * size_m))
        {
            let heights_m =
                Vec4::from([Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| land.ground_m(corner + step * size_m)));
            let low = lift(corner, heights_m.min_element());
            let high = lift(corner + size_m, heights_m.max_element() + 0.15);
            let distances_m = [low, high, view.focus().clamp(low, high)].map(|point| point.distance(view.eye).max(0.1));
            let px_per_m =
                distances_m.map(|distance_m| view.sharp_px_per_m(distance_m)).into_iter().fold(0.0, f32::max);
            let wanted = blades_wanted(px_per_m - SWARD_FROM_PX_PER_M + LEAST_PX_PER_M, density);
            if wanted >= 1.0
                && view.sees_box(low, high)
                && land.contains(corner, 2.0)
                && land.water_depth_m(corner) < 0.0
            {
                let cell =
                    Cell { corner, size_m, most_blades: PATCH_BLADES[0] as f32, corner_heights_m: heights_m.into() };
                cells[patch_for(wanted)].push(cell);
            }
        }
        let values =
            [Vec4::new(density, SWARD_FROM_PX_PER_M, 0.0, 0.0), focus.extend(SWARD_REACH_M * size_m).extend(0.0)];
        let mut patches = self.patches.iter().zip(cells);
        patches.try_for_each(|(patch, cells)| {
            gpu.draw(target, Stroke { values, ..Stroke::each(Program::Grass, patch, &cells) })
        })
    }
}

/// The smallest patch with enough blades.
fn patch_for(blades: f32) -> usize {
    PATCH_BLADES.iter().rposition(|&most| most as f32 >= blades).unwrap_or(0)
}

/// The shader works this out again for each blade, so that density changes smoothly within a cell.
fn blades_wanted(px_per_m: f32, density: f32) -> f32 {
    density * (px_per_m - LEAST_PX_PER_M).max(0.0).powf(1.5)
}
