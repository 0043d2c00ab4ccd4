//! A sheet of ground as textures, and as a quadtree of patches to cull and draw.

use crate::{
    frustum::Frustum,
    gpu::{Gpu, GpuTexture, TextureSlot, uniforms::SheetUniforms},
};
use base::{Result, math::lift};
use glam::{USizeVec2, Vec2, Vec3, Vec4};
use shapes::ground::GroundMaps;
use std::sync::Arc;
use wild::land::Grid;

/// Along each side of a patch, at every level.
pub const PATCH_CELLS: usize = 16;
/// A patch's box reaches this far above its ground.
const ROOM_FOR_GRASS_M: f32 = 1.0;

/// With less than this in the map, `ground.glsl` shows no rock.
const LEAST_ROCK: u8 = 38;

pub struct Heightfield {
    pub maps: Arc<GroundMaps>,
    /// From the finest to a single patch.
    levels: Vec<QuadtreeLevel>,
    heights: GpuTexture,
    colour: GpuTexture,
    form: GpuTexture,
    kind: GpuTexture,
    shadow_depths: Option<GpuTexture>,
}

struct QuadtreeLevel {
    /// In patches.
    side: usize,
    /// The lowest and highest ground of each patch, in rows.
    height_ranges_m: Vec<Vec2>,
    has_rock: Vec<bool>,
}

/// A node of the quadtree, with its bounding box.
#[derive(Clone, Copy)]
pub struct GroundPatch {
    pub level: usize,
    pub low: Vec3,
    pub high: Vec3,
    pub has_rock: bool,
}

impl Heightfield {
    pub fn new(gpu: &Gpu, maps: Arc<GroundMaps>) -> Result<Self> {
        let heights_m = &maps.heights_m;
        let coarser = |&cells: &usize| (cells < heights_m.side() - 1).then_some(cells * 2);
        let patch_cells = std::iter::successors(Some(PATCH_CELLS), coarser);
        Ok(Self {
            levels: patch_cells.map(|cells| QuadtreeLevel::new(&maps, cells)).collect(),
            heights: gpu.float_texture(heights_m.side(), heights_m.values())?,
            colour: gpu.mipmapped_texture(&maps.colour)?,
            form: gpu.mipmapped_texture(&maps.form)?,
            kind: gpu.mipmapped_texture(&maps.kind)?,
            shadow_depths: None,
            maps,
        })
    }

    pub fn set_shadow_depths(&mut self, gpu: &Gpu, depths_m: &Grid<f32>) -> Result<()> {
        self.shadow_depths = Some(gpu.float_texture(depths_m.side(), depths_m.values())?);
        Ok(())
    }

    /// Makes this the ground that shaders stand things on.
    pub fn bind(&self, gpu: &Gpu) {
        gpu.bind(TextureSlot::Heights, &self.heights);
        gpu.bind(TextureSlot::GroundColour, &self.colour);
        gpu.bind(TextureSlot::GroundForm, &self.form);
        gpu.bind(TextureSlot::GroundKind, &self.kind);
        if let Some(depths) = &self.shadow_depths {
            gpu.bind(TextureSlot::LandShade, depths);
        }
        let GroundMaps { origin, heights_m, colour, .. } = &*self.maps;
        gpu.set(&SheetUniforms {
            extent: Vec4::new(origin.x, origin.y, heights_m.size_m(), heights_m.spacing_m()),
            sides: Vec4::new(heights_m.side() as f32, colour.width as f32, 0.0, 0.0),
        });
    }

    pub fn highest_m(&self) -> f32 {
        self.levels[self.levels.len() - 1].height_ranges_m[0].y
    }

    /// The patches in view, split as far as `should_split` asks.
    pub fn patches(&self, frustum: &Frustum, should_split: impl Fn(&GroundPatch) -> bool) -> Vec<GroundPatch> {
        let mut found = Vec::new();
        let mut pending = vec![(self.levels.len() - 1, USizeVec2::ZERO)];
        while let Some((level, place)) = pending.pop() {
            let Some(patch) = self.patch(level, place).filter(|it| frustum.sees_box(it.low, it.high)) else { continue };
            if level > 0 && should_split(&patch) {
                let quarters = [USizeVec2::ZERO, USizeVec2::X, USizeVec2::Y, USizeVec2::ONE];
                pending.extend(quarters.map(|quarter| (level - 1, place * 2 + quarter)));
            } else {
                found.push(patch);
            }
        }
        found
    }

    /// By its column and row. There is none past the sheet's edge.
    fn patch(&self, level: usize, place: USizeVec2) -> Option<GroundPatch> {
        let QuadtreeLevel { side, height_ranges_m, has_rock } = &self.levels[level];
        let range_m = height_ranges_m.get(place.y * side + place.x).filter(|_| place.x < *side)?;
        let size_m = (PATCH_CELLS << level) as f32 * self.maps.heights_m.spacing_m();
        let corner = self.maps.origin + place.as_vec2() * size_m;
        Some(GroundPatch {
            level,
            low: lift(corner, range_m.x),
            high: lift(corner + size_m, range_m.y + ROOM_FOR_GRASS_M),
            has_rock: has_rock[place.y * side + place.x],
        })
    }
}

impl QuadtreeLevel {
    /// Of patches that span `cells` of the grid's.
    fn new(GroundMaps { heights_m, form, .. }: &GroundMaps, cells: usize) -> Self {
        let samples = heights_m.side();
        let side = (samples - 1).div_ceil(cells);
        let lines = |patch: usize| patch * cells..=(patch * cells + cells).min(samples - 1);
        let range_of = |index: usize| {
            let rows = lines(index / side).flat_map(|row| &heights_m.values()[row * samples..][lines(index % side)]);
            rows.fold(Vec2::new(f32::MAX, f32::MIN), |range, &height| {
                Vec2::new(range.x.min(height), range.y.max(height))
            })
        };
        // With a margin for the filtering.
        let texels = |patch: usize| {
            let texel = |line: usize| line * (form.width - 1) / (samples - 1);
            texel(*lines(patch).start()).saturating_sub(1)..=(texel(*lines(patch).end()) + 2).min(form.width - 1)
        };
        let has_rock = |index: usize| {
            let mut rows = texels(index / side).flat_map(|row| &form.texels[row * form.width..][texels(index % side)]);
            rows.any(|&[.., rock]| rock >= LEAST_ROCK)
        };
        let patches = || 0..side * side;
        Self { side, height_ranges_m: patches().map(range_of).collect(), has_rock: patches().map(has_rock).collect() }
    }
}
