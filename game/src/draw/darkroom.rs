//! From the lit scene to the picture: depth of field, bloom, the hide's leaves and the grade.

use super::{
    gpu::{Drawn, Gpu, Paint, Stroke, Target},
    programs::Program,
    quality::Budget,
    uniforms::Slot,
};
use film::Lens;
use fyrox::graphics::gpu_texture::PixelKind;
use glam::{UVec2, Vec3, Vec4};

const HIDE_LEAVES: usize = 8 * 7;

/// The targets for one size of picture.
pub struct Darkroom {
    pub size: UVec2,
    pub scene: Target,
    pub mirror: Target,
    small: Target,
    defocused: Target,
    glow: Target,
    veil: Target,
}

impl Darkroom {
    pub fn new(gpu: &Gpu, size: UVec2, budget: &Budget) -> Drawn<Self> {
        let scene_size = budget.scene_size(size);
        let target = |size, has_depth| gpu.target(size, &[PixelKind::RGBA16F], has_depth);
        Ok(Self {
            size,
            scene: target(scene_size, true)?,
            mirror: target(scene_size / budget.mirror_shrink, true)?,
            small: target(size / 2, false)?,
            defocused: target(size / 2, false)?,
            glow: target(size / 8, false)?,
            veil: target(size / 4, false)?,
        })
    }

    /// Puts the scene into `picture`, behind whatever the engine has drawn that is nearer.
    pub fn develop(&self, gpu: &Gpu, picture: &Target, lens: &Lens, exposure_gain: f32) -> Drawn {
        let pass = |program, source: &Target, target: &Target, values: Vec4| {
            gpu.bind(Slot::Source, source.colour(0));
            gpu.draw(target, Stroke::new(program, &gpu.square).with(values))
        };
        gpu.bind(Slot::Scene, self.scene.colour(0));
        self.scene.bind_depth(gpu, Slot::SceneDepth);
        pass(Program::Shrink, &self.scene, &self.small, (0.4 / self.size.as_vec2()).extend(0.0).extend(0.0))?;
        // A wide lens blurs nothing by as much as a pixel.
        let is_shallow =
            lens.aperture_m() / lens.focus_m.min(5.0) * self.size.x as f32 / (4.0 * lens.half_width()) > 1.0;
        if is_shallow {
            pass(Program::Defocus, &self.small, &self.defocused, Vec4::ZERO)?;
        }
        pass(Program::Bloom, &self.small, &self.glow, Vec4::new(0.012, 0.7, 1.0, 0.0))?;
        pass(Program::Bloom, &self.glow, &self.veil, Vec4::new(0.035, 0.0, 0.2, 0.0))?;
        draw_hide(gpu, &self.veil, lens)?;
        gpu.bind(Slot::Veil, self.veil.colour(0));
        // Four taps cover the scene's pixels under one of the picture's. They coincide when the sizes do.
        let tap = (1.0 / self.size.as_vec2() - 1.0 / self.scene.size().as_vec2()) * 0.45;
        let defocus_width_px = if is_shallow { self.size.x as f32 } else { 0.0 };
        pass(Program::Develop, &self.defocused, picture, Vec4::new(defocus_width_px, exposure_gain, tap.x, tap.y))
    }
}

/// The leaves that a bush shot looks out through.
pub fn draw_hide(gpu: &Gpu, target: &Target, lens: &Lens) -> Drawn {
    let Some(hide) = lens.hide else { return Ok(()) };
    let values =
        [(hide.facing * Vec3::X).extend(hide.opening), (hide.facing * Vec3::Y).extend((hide.seed % 100_000) as f32)];
    let leaves = Stroke::new(Program::Hide, &gpu.square).painted(Paint::Glass);
    gpu.draw(target, Stroke { instances: HIDE_LEAVES, values, ..leaves })
}
