//! Blades of grass on every cell of ground that is large enough on screen.

use super::{
    decals::{Decal, DecalRenderer},
    grass_patches::{GrassMesh, GrassShape, MOST_BLADES, PARTS_ACROSS, WHOLE},
    layer::{Layer, Pass, PassKind},
};
use crate::{
    gpu::{DrawCall, Gpu, Program, ShaderCompiler},
    resources::{GroundPatch, Zone},
};
use base::{Result, math::lift};
use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use shapes::Vertex;
use std::{cmp::Reverse, collections::BTreeMap};
use strum::VariantArray;

/// Blades are curved in a cell of more than this many, where they are large enough for it to show.
const CURVED_FROM: f32 = 512.0;
/// A cell of more than this many is drawn in parts, each with only the blades that it needs.
const IN_PARTS_FROM: f32 = 400.0;
/// Cells are drawn together if their numbers of blades are within one of this many steps to a doubling.
const STEPS_PER_DOUBLING: f32 = 6.0;
/// With fewer pixels than this to a metre, the ground's own colour stands for the grass.
const LEAST_PX_PER_M: f32 = 11.0;
/// As in `grass.glsl`: flowers need this scale, and are gone when autumn is this far on.
const FLOWERS_FROM_PX_PER_M: f32 = 25.0;
const FLOWERLESS_AUTUMN: f32 = 0.47;
/// This far above the snowline, all grass is covered.
const SNOWED_UNDER_M: f32 = 70.0;
/// The sward is short, fine blades between the others, round the focus of a picture close enough to show bare ground.
const SWARD_FROM_PX_PER_M: f32 = 170.0;
/// Its cells are about a metre wide.
const SWARD_REACH_CELLS: i32 = 5;
/// As a share of the density of the other blades.
const SWARD_DENSITY: f32 = 0.3;
/// The most that a blade reaches out of its place, and up.
const MEADOW_REACH_M: Vec2 = Vec2::new(0.3, 0.7);
const SWARD_REACH_M: Vec2 = Vec2::new(0.1, 0.15);
/// In the order that the shader takes their heights.
const CELL_CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];

pub struct GrassLayer {
    program: Program,
    /// By shape and part.
    meshes: Vec<Vec<GrassMesh>>,
    decals: DecalRenderer,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GrassCell {
    corner: Vec2,
    size_m: f32,
    most_blades: f32,
    corner_heights_m: [f32; 4],
    /// Of the pattern of blades, so that no repeat shows.
    shift: Vec2,
}

impl Vertex for GrassCell {
    const LAYOUT: &[usize] = &[4, 4, 2];
}

/// The cells that one draw takes. The densest sort first, since they are nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    density_step: Reverse<i32>,
    shape: GrassShape,
    part: usize,
}

/// The meadow or the sward, as one pass sees it.
struct Sowing<'a> {
    pass: &'a Pass<'a>,
    density: f32,
    least_px_per_m: f32,
    reach_m: Vec2,
    has_flowers: bool,
    batches: BTreeMap<Batch, Vec<GrassCell>>,
}

impl GrassLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        let meshes = GrassShape::VARIANTS.iter().map(|&shape| GrassMesh::all(gpu, shape, GrassCell::LAYOUT));
        Ok(Self {
            program: shaders.program(&["grass"])?,
            meshes: meshes.collect::<Result<_>>()?,
            decals: DecalRenderer::new(gpu, shaders)?,
        })
    }

    /// `sward` is as `grass.glsl` names it.
    fn draw_sowing(&self, sowing: Sowing, sward: Vec4) {
        let fade = Vec4::new(sowing.density, sowing.least_px_per_m, 0.0, 0.0);
        for (batch, cells) in sowing.batches {
            let mesh = &self.meshes[batch.shape as usize][batch.part];
            let triangles = mesh.triangles_for((batch.density_step.0 as f32 / STEPS_PER_DOUBLING).exp2());
            let call = DrawCall::new(&self.program, &mesh.geometry).first_triangles(triangles).instanced(&cells);
            sowing.pass.draw(call.with_a(fade).with_b(sward));
        }
    }
}

impl Layer for GrassLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if pass.kind == PassKind::Decals {
            self.decals.draw(pass, parted_for_subject(pass));
        }
        if !matches!(pass.kind, PassKind::Colour | PassKind::MaskOccluders) {
            return Ok(());
        }
        self.draw_sowing(meadow(pass), Vec4::ZERO);
        let spacing_m = pass.frame.land.heights_m.spacing_m();
        let size_m = spacing_m / spacing_m.round().max(1.0);
        let place = pass.frustum.focus().xz().extend(SWARD_REACH_CELLS as f32 * size_m).extend(0.0);
        self.draw_sowing(sward(pass, size_m), place);
        Ok(())
    }
}

/// Grass would stand between the lens and a subject that is lower than itself, so it is flattened there.
fn parted_for_subject<'a>(pass: &'a Pass) -> impl Iterator<Item = Decal> + 'a {
    const GRASS_M: f32 = 0.5;
    const STEPS: u8 = 12;
    let clearing = &pass.frame.moment.clearing;
    let lines = clearing.sightlines.iter().filter(|_| clearing.subject_height_m < Some(GRASS_M));
    lines.flat_map(move |line| {
        let along = (line.target - line.eye).xz() / f32::from(STEPS);
        let points = (0..STEPS).map(|step| line.eye.lerp(line.target, f32::from(step) / f32::from(STEPS)));
        let low = points.filter(|point| point.y - pass.frame.land.ground_m(point.xz()) < GRASS_M);
        low.map(move |point| Decal {
            flattening: 0.7,
            ..Decal::ellipse(point.xz(), along * 1.5 + 1e-3, line.radius_m + 0.3)
        })
    })
}

/// On the cells of the land's own grid.
fn meadow<'a>(pass: &'a Pass) -> Sowing<'a> {
    let frustum = pass.frustum;
    let land = pass.frame.land;
    let mut sowing = Sowing {
        pass,
        density: pass.frame.budget.grass_density,
        least_px_per_m: LEAST_PX_PER_M,
        reach_m: MEADOW_REACH_M,
        has_flowers: pass.frame.light.season.y < FLOWERLESS_AUTUMN,
        batches: BTreeMap::new(),
    };
    let size_m = land.heights_m.spacing_m();
    let has_grass = |patch: &GroundPatch| frustum.finest_px_per_m(patch.low, patch.high) > LEAST_PX_PER_M;
    let mut patches = pass.frame.landscape.heightfield(Zone::Valley).patches(frustum, has_grass);
    patches.retain(|patch| patch.level == 0 && has_grass(patch));
    for patch in patches {
        let half_m = (patch.high.x - patch.low.x - size_m) / 2.0;
        for index in land.heights_m.indices_around(patch.low.xz() + half_m, half_m) {
            let corner = land.heights_m.position(index);
            let heights_m = Vec4::from(CELL_CORNERS.map(|step| *land.heights_m.nearest(corner + step * size_m)));
            if land.water_m.values()[index] <= heights_m.max_element() {
                sowing.add(GrassCell::new(corner, size_m, heights_m));
            }
        }
    }
    sowing
}

fn sward<'a>(pass: &'a Pass, size_m: f32) -> Sowing<'a> {
    let land = pass.frame.land;
    let mut sowing = Sowing {
        pass,
        density: pass.frame.budget.grass_density * SWARD_DENSITY,
        least_px_per_m: SWARD_FROM_PX_PER_M,
        reach_m: SWARD_REACH_M,
        has_flowers: false,
        batches: BTreeMap::new(),
    };
    let steps = || (-SWARD_REACH_CELLS..=SWARD_REACH_CELLS).map(|step| step as f32);
    for offset in steps().flat_map(|x| steps().map(move |z| Vec2::new(x, z))) {
        let corner = ((pass.frustum.focus().xz() / size_m).floor() + offset) * size_m;
        if land.contains(corner, 2.0) && land.water_depth_m(corner) < 0.0 {
            let heights_m = Vec4::from(CELL_CORNERS.map(|step| land.ground_m(corner + step * size_m)));
            sowing.add(GrassCell::new(corner, size_m, heights_m));
        }
    }
    sowing
}

impl Sowing<'_> {
    fn add(&mut self, cell: GrassCell) {
        let px_per_m = self.visible_px_per_m(&cell, Vec2::ZERO, Vec2::ONE);
        let blades = self.blades(px_per_m);
        let shape = if blades > CURVED_FROM { GrassShape::Curved } else { GrassShape::Straight };
        if self.has_flowers && px_per_m > FLOWERS_FROM_PX_PER_M {
            self.push(cell, GrassShape::Flowers, WHOLE, blades);
        }
        if blades < IN_PARTS_FROM {
            return self.push(cell, shape, WHOLE, blades);
        }
        // A part that the cell's shift carries over its edge comes back in at the other.
        let part_size = 1.0 / PARTS_ACROSS as f32;
        for part in 0..WHOLE {
            let from = (Vec2::new((part % PARTS_ACROSS) as f32, (part / PARTS_ACROSS) as f32) * part_size + cell.shift)
                .fract();
            let pieces =
                CELL_CORNERS.map(|back| from - back).into_iter().filter(|from| from.min_element() > -part_size);
            let scales = pieces
                .map(|from| self.visible_px_per_m(&cell, from.max(Vec2::ZERO), (from + part_size).min(Vec2::ONE)));
            self.push(cell, shape, part, self.blades(scales.fold(0.0, f32::max)));
        }
    }

    fn push(&mut self, cell: GrassCell, shape: GrassShape, part: usize, blades: f32) {
        if blades >= 1.0 {
            let density_step = Reverse((blades.log2() * STEPS_PER_DOUBLING).ceil() as i32);
            self.batches.entry(Batch { density_step, shape, part }).or_default().push(cell);
        }
    }

    /// The shader works this out again for each blade, so that density changes smoothly within a cell.
    fn blades(&self, px_per_m: f32) -> f32 {
        let spare = (px_per_m - self.least_px_per_m).max(0.0);
        (self.density * spare * spare.sqrt()).min(MOST_BLADES as f32)
    }

    /// Of a rectangle within a cell, which runs from 0 to 1. It is 0 if no blade there can be seen.
    fn visible_px_per_m(&self, cell: &GrassCell, from: Vec2, to: Vec2) -> f32 {
        let heights_m = Vec4::from(CELL_CORNERS.map(|step| cell.ground_m(from + (to - from) * step)));
        let low = lift(cell.corner + from * cell.size_m, heights_m.min_element());
        let high = lift(cell.corner + to * cell.size_m, heights_m.max_element());
        let lean = lift(Vec2::splat(self.reach_m.x), 0.0);
        let top = high + lean + Vec3::Y * self.reach_m.y;
        let is_seen = low.y < self.pass.frame.light.season.z + SNOWED_UNDER_M
            && self.pass.frustum.sees_box(low - lean, top)
            && !self.pass.is_behind_ground(low - lean, top);
        if is_seen { self.pass.frustum.finest_px_per_m(low, high) } else { 0.0 }
    }
}

impl GrassCell {
    fn new(corner: Vec2, size_m: f32, heights_m: Vec4) -> Self {
        Self {
            corner,
            size_m,
            most_blades: MOST_BLADES as f32,
            corner_heights_m: heights_m.into(),
            shift: shift_at(corner),
        }
    }

    /// As `rootOfBlade` in `grass.glsl`, on the two triangles that the terrain draws.
    fn ground_m(&self, within: Vec2) -> f32 {
        let [north_west, north_east, south_west, south_east] = self.corner_heights_m;
        let third_m = if within.x > within.y { north_east } else { south_west };
        north_west + (third_m - north_west) * within.max_element() + (south_east - third_m) * within.min_element()
    }
}

/// An integer hash of a cell's place, from 0 to 1.
fn shift_at(corner: Vec2) -> Vec2 {
    let seed = UVec2::splat((corner.x + corner.y * 2053.0) as u32);
    let mut bits =
        seed.wrapping_mul(UVec2::new(747_796_405, 2_891_336_453)).wrapping_add(UVec2::new(2_891_336_453, 12_345));
    bits = (bits ^ (bits >> 15_u32)).wrapping_mul(UVec2::splat(2_246_822_519));
    bits = (bits ^ (bits >> 13_u32)).wrapping_mul(UVec2::splat(3_266_489_917));
    ((bits ^ (bits >> 16_u32)) >> 8_u32).as_vec2() / (1 << 24) as f32
}
