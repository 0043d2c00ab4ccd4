//! The atlas of impostors: pictures of each plant model from several elevations, which stand in for it far off.

use super::plant_chunks::PlantInstance;
use crate::gpu::{DrawCall, Geometry, Gpu, PixelKind, Program, RenderTarget, TextureSlot, uniforms::ImpostorUniforms};
use base::{Error, Result};
use bytemuck::Zeroable;
use glam::{UVec2, Vec2, Vec4};

/// As in `foliage.glsl`.
const ELEVATIONS: usize = 8;
const FEWEST_COLUMNS: u32 = 16;
const TILE_PX: UVec2 = UVec2::new(128, 192);

/// The mipmap that outlines are taken from.
const OUTLINE_LEVEL: u32 = 2;
/// A large impostor is cut to its outline, in this many bands from its foot to its top.
pub const OUTLINE_BANDS: usize = 11;
/// The mipmap that opacity is taken from.
const OPACITY_LEVEL: u32 = 4;
const OPACITY_CELLS: UVec2 = UVec2::new(TILE_PX.x >> OPACITY_LEVEL, TILE_PX.y >> OPACITY_LEVEL);

pub struct ImpostorAtlas {
    target: RenderTarget,
    /// By model.
    pub opacities: Vec<Opacity>,
}

/// How much of what is behind it a model hides from the side, in rows from its foot.
pub struct Opacity(Vec<f32>);

impl Opacity {
    /// `within` runs from 0 to 1 over the model's picture.
    pub fn at(&self, within: Vec2) -> f32 {
        let cell = (within * OPACITY_CELLS.as_vec2()).as_uvec2().min(OPACITY_CELLS - 1);
        self.0[(cell.y * OPACITY_CELLS.x + cell.x) as usize]
    }
}

/// One mipmap of the atlas, read back.
struct Mipmap {
    texels: Vec<[u8; 4]>,
    tile_px: UVec2,
    columns: u32,
}

impl ImpostorAtlas {
    pub fn new(gpu: &Gpu, models: usize) -> Result<Self> {
        let tiles = layout(models);
        let size = tiles * TILE_PX;
        if size.max_element() > gpu.largest_texture_px {
            return Err(Error::Failed(format!(
                "the land's kinds of plant need a texture of {} x {} pixels, and this graphics driver allows {} \
                 a side. Use fewer kinds",
                size.x, size.y, gpu.largest_texture_px
            )));
        }
        gpu.set(&ImpostorUniforms { tiles: tiles.as_vec2().extend(0.0).extend(0.0) });
        Ok(Self { target: gpu.render_target(size, &[PixelKind::Rgba8; 2], true)?, opacities: Vec::new() })
    }

    /// Draws every model into its tiles, and binds the atlas. The table of models must be set.
    pub fn bake(&mut self, gpu: &Gpu, program: &Program, meshes: &[Geometry]) -> Result<()> {
        self.target.clear();
        for (model, mesh) in meshes.iter().enumerate() {
            let elevations = [PlantInstance::zeroed(); ELEVATIONS];
            gpu.draw(&self.target, DrawCall::new(program, mesh).instanced(&elevations).with_a(Vec4::X * model as f32));
        }
        for (index, slot) in [TextureSlot::ImpostorWood, TextureSlot::ImpostorForm].into_iter().enumerate() {
            self.target.colour(index).generate_mipmaps();
            gpu.bind(slot, self.target.colour(index));
        }
        let coarse = self.mipmap(OPACITY_LEVEL);
        self.opacities = (0..meshes.len()).map(|model| coarse.opacity(model * ELEVATIONS)).collect();
        let fine = self.mipmap(OUTLINE_LEVEL);
        let tiles = (meshes.len() * ELEVATIONS).max(1);
        let outlines: Vec<Vec4> = (0..tiles).flat_map(|tile| fine.outline(tile)).collect();
        gpu.bind(TextureSlot::ImpostorOutline, &gpu.float_texture(OUTLINE_BANDS + 1, &outlines)?);
        Ok(())
    }

    fn mipmap(&self, level: u32) -> Mipmap {
        let texels = self.target.colour(0).read_mipmap(level as i32);
        Mipmap { texels, tile_px: TILE_PX >> level, columns: self.target.size().x / TILE_PX.x }
    }
}

impl Mipmap {
    fn cover(&self, tile: usize, texel: UVec2) -> f32 {
        let place = UVec2::new(tile as u32 % self.columns, tile as u32 / self.columns) * self.tile_px + texel;
        let texel = self.texels.get((place.y * self.columns * self.tile_px.x + place.x) as usize);
        texel.map_or(0.0, |&[.., alpha]| f32::from(alpha) / f32::from(u8::MAX))
    }

    /// A plant may be turned any way, so each side is given the mean of the two.
    fn opacity(&self, tile: usize) -> Opacity {
        let UVec2 { x: width, y: height } = self.tile_px;
        let both_sides =
            |x, y| self.cover(tile, UVec2::new(x, y)).midpoint(self.cover(tile, UVec2::new(width - 1 - x, y)));
        Opacity((0..height).flat_map(|y| (0..width).map(move |x| both_sides(x, y))).collect())
    }

    /// The left and right of a tile's picture and of the next, which is drawn with it, at each edge of a band.
    fn outline(&self, tile: usize) -> impl Iterator<Item = Vec4> {
        let size = self.tile_px.as_vec2();
        (0..=OUTLINE_BANDS).map(move |edge| {
            let row = |edge: f32| edge / OUTLINE_BANDS as f32 * size.y;
            // With a texel to spare all round, for the filtering.
            let rows = (row(edge as f32 - 1.0) - 1.0) as u32..(row(edge as f32 + 1.0) + 1.0).ceil().min(size.y) as u32;
            let is_covered =
                |&x: &u32| rows.clone().any(|y| (tile..tile + 2).any(|it| self.cover(it, UVec2::new(x, y)) > 0.0));
            let left = (0..self.tile_px.x).find(is_covered).map_or(0.5, |x| (x as f32 - 1.0) / size.x);
            let right = (0..self.tile_px.x).rfind(is_covered).map_or(0.5, |x| (x as f32 + 2.0) / size.x);
            Vec4::new(left.max(0.0), right.min(1.0), 0.0, 0.0)
        })
    }
}

/// Columns and rows, with no more rows than columns. The columns are a power of two, so that a shader divides exactly.
fn layout(models: usize) -> UVec2 {
    let tiles = (models * ELEVATIONS).max(1) as u32;
    let mut columns = FEWEST_COLUMNS;
    while columns * columns < tiles {
        columns *= 2;
    }
    UVec2::new(columns, tiles.div_ceil(columns))
}

#[cfg(test)]
mod tests {
    use super::*;
    use shapes::plants::MOST_MODELS;

    #[test]
    fn every_allowed_number_of_kinds_fits_in_the_texture_that_the_docs_state() {
        for models in 0..=MOST_MODELS {
            let tiles = layout(models);
            assert!(tiles.element_product() as usize >= models * ELEVATIONS, "{models}");
            assert!((tiles * TILE_PX).max_element() <= 8192, "{models}");
        }
    }
}
