//! The leaves that a shot from a hide looks out through.

use super::layer::{Layer, Pass, PassKind};
use crate::gpu::{BlendMode, DrawCall, Program, ShaderCompiler};
use base::Result;
use glam::Vec3;

const SPRIGS: usize = 8;
/// As in `hide.glsl`.
const LEAVES_PER_SPRIG: usize = 7;

pub struct HideLayer(Program);

impl HideLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        shaders.program(&["hide"]).map(Self)
    }
}

impl Layer for HideLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        let Some(hide) = pass.frame.moment.lens.hide.filter(|_| pass.kind == PassKind::Foreground) else {
            return Ok(());
        };
        // The shader adds to the seed, which must stay a whole number in an `f32`.
        let seed = (hide.seed % 100_000) as f32;
        let call = DrawCall::new(&self.0, &pass.frame.gpu.quad)
            .repeated(SPRIGS * LEAVES_PER_SPRIG)
            .with_a((hide.facing * Vec3::X).extend(hide.opening))
            .with_b((hide.facing * Vec3::Y).extend(seed));
        pass.draw(call.blended(BlendMode::Transparent));
        Ok(())
    }
}
