//! Trees that people have cut, as they topple and then fade away.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{DrawCall, Program, ShaderCompiler},
    resources::{FrameData, PlantInstance, Zone},
};
use base::Result;
use shapes::camp::{STUMP_M, toppling};
use wild::flora::Specimen;

pub struct FelledTreeLayer(Program);

impl FelledTreeLayer {
    pub fn new(shaders: &ShaderCompiler) -> Result<Self> {
        shaders.program(&["foliage", "plant"]).map(Self)
    }
}

impl Layer for FelledTreeLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if !matches!(pass.kind, PassKind::Colour | PassKind::Reflection | PassKind::MaskOccluders) {
            return Ok(());
        }
        let FrameData { gpu, land, moment, landscape, plant_models, .. } = *pass.frame;
        for cut in &moment.works.cuts {
            let Some((tilt_rad, share_left)) = toppling(cut, land, moment.tick()) else { continue };
            let maps = &landscape.heightfield(Zone::Valley).maps;
            let Some(mut tree) = PlantInstance::of(&Specimen::untouched(&cut.tree), land, maps) else { continue };
            tree.mesh_share = share_left;
            let fall = cut.toward.extend(tilt_rad).extend(STUMP_M);
            plant_models.set_table(gpu);
            pass.draw(DrawCall::new(&self.0, plant_models.mesh_of(&tree)).instanced(&[tree]).with_a(fall));
        }
        Ok(())
    }
}
