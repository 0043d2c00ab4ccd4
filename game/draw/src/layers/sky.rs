//! The sky, with its sun, stars and clouds, on whatever is still empty.

use super::layer::{Layer, Pass, PassKind};
use crate::gpu::{DrawCall, Program, ShaderCompiler};
use base::Result;

pub struct SkyLayer(Program);

impl SkyLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        shaders.program(&["sky"]).map(Self)
    }
}

impl Layer for SkyLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        let is_in_background = pass.kind == PassKind::Colour && pass.background_from_m.is_finite();
        if matches!(pass.kind, PassKind::Colour | PassKind::Background | PassKind::Reflection) && !is_in_background {
            pass.draw(DrawCall::new(&self.0, &pass.frame.gpu.quad));
        }
        Ok(())
    }
}
