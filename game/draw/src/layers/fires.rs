//! The flames, smoke and sparks of campfires.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{BlendMode, DrawCall, Program, ShaderCompiler},
    resources::lit_fires,
};
use base::Result;
use glam::{Vec3, Vec4};

/// As `fire.glsl` shares them out.
const BILLBOARDS: usize = 64;
/// The bounding sphere of a fire and its smoke.
const MIDDLE_HEIGHT_M: f32 = 4.0;
const RADIUS_M: f32 = 7.0;

pub struct FireLayer(Program);

impl FireLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        shaders.program(&["fire"]).map(Self)
    }
}

impl Layer for FireLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if pass.kind != PassKind::Colour {
            return Ok(());
        }
        for fire in lit_fires(pass.frame.land, pass.frame.moment) {
            if pass.frustum.sees_sphere(fire.hearth + Vec3::Y * MIDDLE_HEIGHT_M, RADIUS_M) {
                let call = DrawCall::new(&self.0, &pass.frame.gpu.quad)
                    .repeated(BILLBOARDS)
                    .with_a(fire.hearth.extend(fire.blaze))
                    .with_b(Vec4::X * fire.smoke);
                pass.draw(call.blended(BlendMode::Transparent));
            }
        }
        Ok(())
    }
}
