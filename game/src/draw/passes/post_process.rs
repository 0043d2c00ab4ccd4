//! From the lit scene to the picture: depth of field, bloom, the foreground and the grade.

use crate::draw::{
    frustum::Frustum,
    gpu::{DrawCall, DrawResult, Gpu, RenderTarget, ShaderCompiler, TextureSlot},
    layers::{Layers, Pass, PassKind},
    resources::{FrameData, cached},
};
use film::Lens;
use fyrox::graphics::{gpu_program::GpuProgram, gpu_texture::PixelKind};
use glam::{UVec2, Vec4};

/// The radius, threshold and strength of the two steps of bloom, as `bloom.glsl` takes them.
const NARROW_BLOOM: Vec4 = Vec4::new(0.012, 0.7, 1.0, 0.0);
const WIDE_BLOOM: Vec4 = Vec4::new(0.035, 0.0, 0.2, 0.0);
/// How far from its middle a pixel of the downsampled scene is sampled, in pixels of the picture.
const DOWNSAMPLE_TAP_PX: f32 = 0.4;
/// However far off the focus is, something may stand this near the lens.
const NEAREST_SUBJECT_M: f32 = 5.0;

pub struct PostProcess {
    downsample: GpuProgram,
    defocus: GpuProgram,
    bloom: GpuProgram,
    grade: GpuProgram,
    targets: Option<PostTargets>,
}

struct PostTargets {
    picture_size: UVec2,
    downsampled: RenderTarget,
    defocused: RenderTarget,
    narrow_bloom: RenderTarget,
    /// The wide bloom, with the foreground over it.
    veil: RenderTarget,
}

impl PostProcess {
    pub fn new(shaders: &ShaderCompiler) -> DrawResult<Self> {
        Ok(Self {
            downsample: shaders.full_screen("shrink")?,
            defocus: shaders.full_screen("defocus")?,
            bloom: shaders.full_screen("bloom")?,
            grade: shaders.full_screen("develop")?,
            targets: None,
        })
    }

    /// Puts `scene` into `picture`, behind whatever the engine has drawn that is nearer.
    /// The lens's uniforms must be set.
    pub fn draw(
        &mut self,
        layers: &Layers,
        frame: &FrameData,
        frustum: &Frustum,
        scene: &RenderTarget,
        picture: &RenderTarget,
    ) -> DrawResult {
        let gpu = frame.gpu;
        let lens = &frame.moment.lens;
        let size = picture.size();
        let targets = cached(&mut self.targets, |kept| kept.picture_size == size, || PostTargets::new(gpu, size))?;
        let filter = |program: &GpuProgram, source: &RenderTarget, target: &RenderTarget, values: Vec4| {
            gpu.bind(TextureSlot::Source, source.colour(0));
            gpu.draw(target, DrawCall::new(program, &gpu.quad).with_a(values))
        };
        gpu.bind(TextureSlot::Scene, scene.colour(0));
        gpu.bind_depth(TextureSlot::SceneDepth, scene);
        let step = DOWNSAMPLE_TAP_PX / size.as_vec2();
        filter(&self.downsample, scene, &targets.downsampled, Vec4::new(step.x, step.y, 0.0, 0.0))?;
        let is_defocused = blurs_a_pixel(lens, size);
        if is_defocused {
            filter(&self.defocus, &targets.downsampled, &targets.defocused, Vec4::ZERO)?;
        }
        filter(&self.bloom, &targets.downsampled, &targets.narrow_bloom, NARROW_BLOOM)?;
        filter(&self.bloom, &targets.narrow_bloom, &targets.veil, WIDE_BLOOM)?;
        layers.draw(&Pass::new(PassKind::Foreground, frame, &targets.veil, frustum))?;
        gpu.bind(TextureSlot::Veil, targets.veil.colour(0));

        // Four taps cover the scene's pixels under one of the picture's. They coincide when the sizes do.
        let tap = (1.0 / size.as_vec2() - 1.0 / scene.size().as_vec2()) * 0.45;
        let defocus_width_px = if is_defocused { size.x as f32 } else { 0.0 };
        let exposure_gain = frame.landscape.exposure_gain(lens, frame.moment.conditions.overcast);
        filter(&self.grade, &targets.defocused, picture, Vec4::new(defocus_width_px, exposure_gain, tap.x, tap.y))
    }
}

impl PostTargets {
    fn new(gpu: &Gpu, picture_size: UVec2) -> DrawResult<Self> {
        let target = |divisor: u32| gpu.render_target(picture_size / divisor, &[PixelKind::RGBA16F], false);
        Ok(Self {
            picture_size,
            downsampled: target(2)?,
            defocused: target(2)?,
            narrow_bloom: target(8)?,
            veil: target(4)?,
        })
    }
}

/// A wide lens blurs nothing by as much.
fn blurs_a_pixel(lens: &Lens, size: UVec2) -> bool {
    lens.aperture_m() / lens.focus_m.min(NEAREST_SUBJECT_M) * size.x as f32 / (4.0 * lens.half_width()) > 1.0
}
