//! The map of marks on the ground round the focus.

use crate::draw::{
    frustum::Frustum,
    gpu::{DrawResult, Gpu, RenderTarget, TextureSlot},
    layers::{DECAL_MAP_SIDE, Layers, Pass, PassKind},
    resources::{FrameData, VisibleAnimal},
};
use fyrox::graphics::gpu_texture::PixelKind;
use glam::UVec2;

pub struct DecalMap(RenderTarget);

impl DecalMap {
    pub fn new(gpu: &Gpu) -> DrawResult<Self> {
        let target = gpu.render_target(UVec2::splat(DECAL_MAP_SIDE), &[PixelKind::RGBA8], false)?;
        gpu.bind(TextureSlot::Tread, target.colour(0));
        Ok(Self(target))
    }

    /// `frustum` and `animals` are the lens's.
    pub fn draw(&self, layers: &Layers, frame: &FrameData, frustum: &Frustum, animals: &[VisibleAnimal]) -> DrawResult {
        frame.gpu.set(&frustum.uniforms(&frame.light))?;
        self.0.clear();
        layers.draw(&Pass { animals, ..Pass::new(PassKind::Decals, frame, &self.0, frustum) })
    }
}
