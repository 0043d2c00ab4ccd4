//! The map of marks on the ground round the focus.

use crate::{
    frustum::Frustum,
    gpu::{Gpu, PixelKind, RenderTarget, TextureSlot},
    layers::{DECAL_MAP_SIDE, Layers, Pass, PassKind},
    resources::{FrameData, VisibleAnimal},
};
use base::Result;
use glam::UVec2;

pub struct DecalMap(RenderTarget);

impl DecalMap {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        let target = gpu.render_target(UVec2::splat(DECAL_MAP_SIDE), &[PixelKind::Rgba8], false)?;
        gpu.bind(TextureSlot::Tread, target.colour(0));
        Ok(Self(target))
    }

    /// `frustum` and `animals` are the lens's.
    pub fn draw(&self, layers: &Layers, frame: &FrameData, frustum: &Frustum, animals: &[VisibleAnimal]) -> Result<()> {
        frame.gpu.set(&frustum.uniforms(&frame.light));
        self.0.clear();
        layers.draw(&Pass { animals, ..Pass::new(PassKind::Decals, frame, &self.0, frustum) })
    }
}
