//! Plants as instanced meshes when near, and as baked pictures of those meshes when far.

use super::{
    gpu::{Drawn, Gpu, Stroke, Target, square},
    programs::Program,
    stands::{Chosen, Instance},
    uniforms::{Slot, Table},
};
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_texture::PixelKind};
use glam::{UVec2, Vec4};
use shapes::{
    Vertex,
    plants::{self, PlantModel as Model},
};
use wild::{
    catalog::{PlantKind, Region},
    weather::Conditions,
};

/// As `foliage.glsl` lays them out.
const ELEVATIONS: usize = 8;
const TILES: UVec2 = UVec2::new(16, 14);
const TILE_PX: UVec2 = UVec2::new(128, 192);
/// Leaves come and go in this many steps, each of which needs new pictures.
const LEAF_STEPS: f32 = 16.0;

pub struct Plants {
    models: Vec<(Model, GpuGeometryBuffer)>,
    card: GpuGeometryBuffer,
    pictures: Target,
    table: Table,
    baked_leafiness: Vec<f32>,
}

impl Plants {
    pub fn new(gpu: &Gpu, kinds: &[base::data::Embedded<PlantKind>]) -> Drawn<Self> {
        gpu.bind(Slot::Leaves, &gpu.picture(&plants::leaf_atlas(kinds))?);
        let upload = |model: Model| gpu.geometry(&model.mesh, Instance::LAYOUT).map(|geometry| (model, geometry));
        Ok(Self {
            models: plants::models(kinds).into_iter().map(upload).collect::<Drawn<_>>()?,
            card: gpu.geometry(&square(), Instance::LAYOUT)?,
            pictures: gpu.target(TILES * TILE_PX, &[PixelKind::RGBA8; 2], true)?,
            table: Table::of([]),
            baked_leafiness: Vec::new(),
        })
    }

    /// Colours the leaves for the season, and takes new pictures if any have come or gone.
    pub fn dress(&mut self, gpu: &Gpu, region: &Region, conditions: &Conditions) -> Drawn {
        let leafiness =
            |kind: &PlantKind| (plants::leafiness(kind, region, conditions.year) * LEAF_STEPS).round() / LEAF_STEPS;
        self.table = Table::of(self.models.iter().flat_map(|(model, _)| {
            let sway = model.kind.sway;
            let [first, second] = plants::leaf_colours(&model.kind, region, conditions.year);
            [Vec4::new(model.radius, model.height, leafiness(&model.kind), sway), first.extend(0.0), second.extend(0.0)]
        }));
        let wanted: Vec<f32> = self.models.iter().map(|(model, _)| leafiness(&model.kind)).collect();
        if wanted != self.baked_leafiness {
            self.baked_leafiness = wanted;
            self.bake(gpu)?;
        }
        Ok(())
    }

    /// Changes whenever the pictures do.
    pub fn leafiness(&self) -> f32 {
        self.baked_leafiness.iter().sum()
    }

    fn bake(&self, gpu: &Gpu) -> Drawn {
        gpu.set(&self.table)?;
        self.pictures.clear();
        for (index, (_, geometry)) in self.models.iter().enumerate() {
            geometry
                .set_buffer_data(1, bytemuck::cast_slice(&[<Instance as bytemuck::Zeroable>::zeroed(); ELEVATIONS]));
            gpu.draw(
                &self.pictures,
                Stroke {
                    instances: ELEVATIONS,
                    ..Stroke::new(Program::ImpostorBake, geometry).with(Vec4::X * index as f32)
                },
            )?;
        }
        for (index, slot) in [Slot::ImpostorWood, Slot::ImpostorForm].into_iter().enumerate() {
            gpu.server.generate_mipmap(self.pictures.colour(index));
            gpu.bind(slot, self.pictures.colour(index));
        }
        Ok(())
    }

    /// `seen` comes nearest first, so that hidden leaves are not shaded.
    pub fn draw(&self, gpu: &Gpu, target: &Target, seen: &Chosen) -> Drawn {
        gpu.set(&self.table)?;
        // Batches grow with distance: order matters most among the nearest, which cover the most.
        let mut rest = &seen.meshes[..];
        let mut batch_size = 8;
        while !rest.is_empty() {
            let mut batch = rest.split_off(..batch_size.min(rest.len())).unwrap_or_default().to_vec();
            batch.sort_by_key(|plant| plant.model as usize);
            for alike in batch.chunk_by(|a, b| a.model == b.model) {
                gpu.draw(target, Stroke::each(Program::Plant, &self.models[alike[0].model as usize].1, alike))?;
            }
            batch_size *= 2;
        }
        gpu.draw(target, Stroke::each(Program::Impostor, &self.card, &seen.pictures))
    }

    /// `fall` is as `plant.glsl` names it.
    pub fn draw_felled(&self, gpu: &Gpu, target: &Target, tree: Instance, fall: Vec4) -> Drawn {
        gpu.set(&self.table)?;
        gpu.draw(target, Stroke::each(Program::Plant, &self.models[tree.model as usize].1, &[tree]).with(fall))
    }

    pub fn draw_shadows(&self, gpu: &Gpu, target: &Target, casting: &[Instance]) -> Drawn {
        gpu.set(&self.table)?;
        gpu.draw(target, Stroke::each(Program::ImpostorShadow, &self.card, casting))
    }
}
