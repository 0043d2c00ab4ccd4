//! The sky, with its sun, stars and clouds, on whatever is still empty.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::gpu::{DrawCall, DrawResult, ShaderCompiler};
use fyrox::graphics::gpu_program::GpuProgram;

pub struct SkyLayer(GpuProgram);

impl SkyLayer {
    pub fn new(shaders: &ShaderCompiler) -> DrawResult<Self> {
        shaders.program(&["sky"]).map(Self)
    }
}

impl Layer for SkyLayer {
    fn draw(&self, pass: &Pass) -> DrawResult {
        match pass.kind {
            PassKind::Colour | PassKind::Reflection => pass.draw(DrawCall::new(&self.0, &pass.frame.gpu.quad)),
            _ => Ok(()),
        }
    }
}
