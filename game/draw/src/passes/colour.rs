//! The lit scene, its blurred background, and its reflection in still water.

use super::shadows::Cascades;
use crate::{
    frustum::{ClipRange, Frustum},
    gpu::{BlendMode, DrawCall, Gpu, PixelKind, Program, RenderTarget, TextureSlot},
    horizon::Horizon,
    layers::{Layers, Pass, PassKind, mirror_level_m},
    quality::Budget,
    resources::{FrameData, GroundPatch, VisibleAnimal, Zone},
};
use base::Result;
use film::Lens;
use glam::{UVec2, Vec2, Vec3};
use wild::weather::Conditions;

/// What the lens blurs by more than this is drawn at half the scene's width, which loses nothing that would show.
const BACKGROUND_BLUR_PX: f32 = 2.4;
/// Waves shift a reflection by up to about this much of half the picture.
const WAVE_SHIFT: Vec2 = Vec2::new(0.04, 0.12);

pub struct ColourTargets {
    pub picture_size: UVec2,
    pub scene: RenderTarget,
    background: RenderTarget,
    enlarge_background: Program,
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
    pub seconds: f64,
    pub figure_count: usize,
}

impl ColourTargets {
    pub fn new(gpu: &Gpu, picture_size: UVec2, budget: &Budget, enlarge_background: Program) -> Result<Self> {
        let size = budget.scene_size(picture_size);
        let target = |size| gpu.render_target(size, &[PixelKind::Rgba16F], true);
        Ok(Self {
            picture_size,
            scene: target(size)?,
            background: target(size / 2)?,
            enlarge_background,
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
    ) -> Result<()> {
        let run = |pass: Pass| {
            cascades.set_uniforms(frame, pass.frustum);
            pass.target.clear();
            layers.draw(&pass)
        };
        let horizon = Horizon::new(frustum, &frame.land.heights_m);
        if let Some(level_m) = mirror_level_m(frame, frustum, Some(&horizon)) {
            let [low, high] = frame.landscape.water.bounds_in_picture(level_m, frustum, &horizon);
            let mirrored = frustum
                .mirrored(level_m, self.reflection.size())
                .cropped((low - WAVE_SHIFT).max(Vec2::NEG_ONE), (high + WAVE_SHIFT).min(Vec2::ONE));
            let animals = &frame.animals.visible(&mirrored)?;
            run(Pass { animals, ..Pass::new(PassKind::Reflection, frame, &self.reflection, &mirrored) })?;
        }
        let gpu = frame.gpu;
        gpu.bind(TextureSlot::Mirror, self.reflection.colour(0));
        let colour =
            Pass { animals, horizon: Some(&horizon), ..Pass::new(PassKind::Colour, frame, &self.scene, frustum) };
        let background_from_m = frustum.blurred_from_m(BACKGROUND_BLUR_PX);
        if !sees_ground_beyond(&colour, background_from_m) {
            return run(colour);
        }
        run(Pass { kind: PassKind::Background, target: &self.background, background_from_m, ..colour })?;
        gpu.bind(TextureSlot::Source, self.background.colour(0));
        gpu.bind_depth(TextureSlot::SceneDepth, &self.background);
        colour.draw(DrawCall::new(&self.enlarge_background, &gpu.quad).blended(BlendMode::Overwrite));
        layers.draw(&Pass { background_from_m, ..colour })
    }
}

/// Or the plants that stand on it.
fn sees_ground_beyond(pass: &Pass, depth_m: f32) -> bool {
    const TALLEST_TREE_M: f32 = 30.0;
    let frustum = pass.frustum;
    let nearest_m = |patch: &GroundPatch| frustum.nearest_depth_m(patch.low, patch.high);
    let is_seen = |patch: &GroundPatch| {
        let view = frustum.corner_rays().map(|ray| frustum.eye + ray * nearest_m(patch));
        !pass.is_behind_ground(patch.low, patch.high + Vec3::Y * TALLEST_TREE_M)
            && !pass.is_behind_ground(
                view.into_iter().fold(Vec3::MAX, Vec3::min),
                view.into_iter().fold(Vec3::MIN, Vec3::max),
            )
    };
    let patches = |zone| pass.frame.landscape.heightfield(zone).patches(frustum, |patch| nearest_m(patch) <= depth_m);
    depth_m.is_finite()
        && [Zone::Valley, Zone::Backdrop]
            .into_iter()
            .flat_map(patches)
            .any(|it| nearest_m(&it) > depth_m && is_seen(&it))
}
