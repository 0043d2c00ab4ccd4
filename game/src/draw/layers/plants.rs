//! Plants, as instanced meshes when they are large on screen, and as impostors when small and in shadows.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::{
    gpu::{DrawCall, DrawResult, Gpu, ShaderCompiler, quad},
    resources::{FrameData, PlantInstance, Zone},
};
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram};
use shapes::Vertex;

/// Meshes are sorted by model within batches, each twice the last. So the nearest, which cover most, keep their order.
const FIRST_BATCH: usize = 8;

pub struct PlantLayer {
    zone: Zone,
    mesh: GpuProgram,
    impostor: GpuProgram,
    shadow: GpuProgram,
    quad: GpuGeometryBuffer,
}

impl PlantLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler, zone: Zone) -> DrawResult<Self> {
        Ok(Self {
            zone,
            mesh: shaders.program(&["foliage", "plant"])?,
            impostor: shaders.program(&["foliage", "impostor"])?,
            shadow: shaders.variant(&["foliage", "impostor"], &["SHADOW"])?,
            quad: gpu.geometry(&quad(), PlantInstance::LAYOUT)?,
        })
    }

    /// `plants` come nearest first, so that hidden leaves are not shaded.
    fn draw_meshes(&self, pass: &Pass, mut plants: &[PlantInstance]) -> DrawResult {
        let mut batch_size = FIRST_BATCH;
        while !plants.is_empty() {
            let mut batch = plants.split_off(..batch_size.min(plants.len())).unwrap_or_default().to_vec();
            batch.sort_by_key(|plant| plant.model as usize);
            for alike in batch.chunk_by(|a, b| a.model == b.model) {
                pass.draw(DrawCall::new(&self.mesh, pass.frame.plant_models.mesh_of(&alike[0])).instanced(alike))?;
            }
            batch_size *= 2;
        }
        Ok(())
    }
}

impl Layer for PlantLayer {
    fn draw(&self, pass: &Pass) -> DrawResult {
        let FrameData { gpu, budget, landscape, plant_models, .. } = *pass.frame;
        let grid = landscape.plant_grid(self.zone);
        match pass.kind {
            PassKind::Colour | PassKind::Reflection | PassKind::MaskOccluders => {
                let visible = grid.visible(pass.frustum, budget);
                plant_models.set_table(gpu)?;
                landscape.with_ground_bound(gpu, self.zone, || {
                    self.draw_meshes(pass, &visible.meshes)?;
                    pass.draw(DrawCall::new(&self.impostor, &self.quad).instanced(&visible.impostors))
                })
            }
            PassKind::FarShadow | PassKind::NearShadow => {
                let casters = grid.shadow_casters(pass.frustum, pass.smallest_caster_m);
                plant_models.set_table(gpu)?;
                pass.draw(DrawCall::new(&self.shadow, &self.quad).instanced(&casters))
            }
            _ => Ok(()),
        }
    }
}
