//! The lit scene, and its reflection in still water.

use super::shadows::Cascades;
use crate::draw::{
    frustum::{ClipRange, Frustum},
    gpu::{DrawResult, Gpu, RenderTarget, TextureSlot},
    layers::{Layers, Pass, PassKind},
    quality::Budget,
    resources::{FrameData, VisibleAnimal},
};
use film::Lens;
use fyrox::graphics::gpu_texture::PixelKind;
use glam::UVec2;
use wild::weather::Conditions;

pub struct ColourTargets {
    pub picture_size: UVec2,
    pub scene: RenderTarget,
    reflection: RenderTarget,
    pub drawn_for: Option<EditorSceneKey>,
}

/// All that the editor's scene depends on. While it stays the same, the scene is not drawn again.
#[derive(PartialEq)]
pub struct EditorSceneKey {
    pub lens: Lens,
    pub conditions: Conditions,
    pub clip: ClipRange,
    pub static_revision: u64,
}

impl ColourTargets {
    pub fn new(gpu: &Gpu, picture_size: UVec2, budget: &Budget) -> DrawResult<Self> {
        let size = budget.scene_size(picture_size);
        let target = |size| gpu.render_target(size, &[PixelKind::RGBA16F], true);
        Ok(Self {
            picture_size,
            scene: target(size)?,
            reflection: target(size / budget.reflection_divisor)?,
            drawn_for: None,
        })
    }

    /// Leaves the lens's uniforms set.
    pub fn draw(
        &self,
        layers: &Layers,
        frame: &FrameData,
        cascades: &Cascades,
        frustum: &Frustum,
        animals: &[VisibleAnimal],
    ) -> DrawResult {
        let run = |pass: Pass| {
            cascades.set_uniforms(frame, pass.frustum)?;
            pass.target.clear();
            layers.draw(&pass)
        };
        if let Some(level_m) = frame.landscape.water.mirror_level_m(frustum) {
            let mirrored = frustum.mirrored(level_m, self.reflection.size());
            let animals = &frame.animals.visible(&mirrored)?;
            run(Pass { animals, ..Pass::new(PassKind::Reflection, frame, &self.reflection, &mirrored) })?;
        }
        frame.gpu.bind(TextureSlot::Mirror, self.reflection.colour(0));
        run(Pass { animals, ..Pass::new(PassKind::Colour, frame, &self.scene, frustum) })
    }
}
