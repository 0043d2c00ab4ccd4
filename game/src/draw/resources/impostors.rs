//! The atlas of impostors: pictures of each plant model from several elevations, which stand in for it far off.

use super::plant_grid::PlantInstance;
use crate::draw::gpu::{DrawCall, DrawResult, Gpu, RenderTarget, TextureSlot, uniforms::ImpostorUniforms};
use base::Error;
use bytemuck::Zeroable;
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram, gpu_texture::PixelKind};
use glam::{UVec2, Vec4};

/// As in `foliage.glsl`.
const ELEVATIONS: usize = 8;
const FEWEST_COLUMNS: u32 = 16;
const TILE_PX: UVec2 = UVec2::new(128, 192);

pub struct ImpostorAtlas(RenderTarget);

impl ImpostorAtlas {
    pub fn new(gpu: &Gpu, models: usize) -> DrawResult<Self> {
        let tiles = layout(models);
        let size = tiles * TILE_PX;
        if size.max_element() > gpu.largest_texture_px {
            return Err(Error::Failed(format!(
                "the land's kinds of plant need a texture of {} x {} pixels, and this graphics driver allows {} \
                 a side. Use fewer kinds",
                size.x, size.y, gpu.largest_texture_px
            ))
            .into());
        }
        gpu.set(&ImpostorUniforms { tiles: tiles.as_vec2().extend(0.0).extend(0.0) })?;
        gpu.render_target(size, &[PixelKind::RGBA8; 2], true).map(Self)
    }

    /// Draws every model into its tiles, and binds the atlas. The table of models must be set.
    pub fn bake(&self, gpu: &Gpu, program: &GpuProgram, meshes: &[GpuGeometryBuffer]) -> DrawResult {
        self.0.clear();
        for (model, mesh) in meshes.iter().enumerate() {
            let elevations = [PlantInstance::zeroed(); ELEVATIONS];
            gpu.draw(&self.0, DrawCall::new(program, mesh).instanced(&elevations).with_a(Vec4::X * model as f32))?;
        }
        for (index, slot) in [TextureSlot::ImpostorWood, TextureSlot::ImpostorForm].into_iter().enumerate() {
            gpu.server.generate_mipmap(self.0.colour(index));
            gpu.bind(slot, self.0.colour(index));
        }
        Ok(())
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
    use shapes::plants::AGES;
    use wild::catalog::plant_kind::MOST_PLANT_KINDS;

    #[test]
    fn every_allowed_number_of_kinds_fits_in_the_texture_that_the_docs_state() {
        for kinds in 0..=MOST_PLANT_KINDS {
            let tiles = layout(kinds * AGES);
            assert!(tiles.element_product() as usize >= kinds * AGES * ELEVATIONS, "{kinds}");
            assert!((tiles * TILE_PX).max_element() <= 8192, "{kinds}");
        }
    }
}
