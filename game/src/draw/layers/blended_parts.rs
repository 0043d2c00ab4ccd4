//! What can be seen through in species' own models. It writes no depth, so it comes after the water.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::gpu::{BlendMode, DrawCall, DrawResult, ShaderCompiler};
use fyrox::graphics::gpu_program::GpuProgram;
use wild::catalog::Appearance;

pub struct BlendedPartLayer(GpuProgram);

impl BlendedPartLayer {
    pub fn new(shaders: &ShaderCompiler) -> DrawResult<Self> {
        shaders.variant(&["creature", "animal"], &["TEXTURED", "BLENDED"]).map(Self)
    }
}

impl Layer for BlendedPartLayer {
    fn draw(&self, pass: &Pass) -> DrawResult {
        if pass.kind != PassKind::Colour {
            return Ok(());
        }
        let gpu = pass.frame.gpu;
        for animal in pass.animals_from_back() {
            let Appearance::Modelled(model) = animal.species.appearance() else { continue };
            for part in animal.meshes.imported(gpu, model)?.parts.iter().filter(|part| part.is_blended) {
                part.bind(gpu);
                animal.set_table(gpu)?;
                pass.draw(animal.with_values(DrawCall::new(&self.0, &part.geometry)).blended(BlendMode::Transparent))?;
            }
        }
        Ok(())
    }
}
