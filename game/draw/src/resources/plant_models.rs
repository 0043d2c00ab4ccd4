//! The meshes and impostors of plants, and the table that tells shaders of each model.

use super::{
    impostors::{ImpostorAtlas, Opacity},
    plant_chunks::PlantInstance,
};
use crate::gpu::{Geometry, Gpu, Program, TextureSlot};
use base::{Result, data::Embedded};
use glam::{Vec2, Vec4};
use shapes::{
    Vertex,
    plants::{self, AGES, PlantModel},
};
use wild::{
    catalog::{Food, Looks, PlantKind, Region},
    flora::Form,
};

/// Leaves come and go in this many steps, each of which needs new impostors.
const LEAF_STEPS: f32 = 16.0;

pub struct PlantModels {
    models: Vec<PlantModel>,
    meshes: Vec<Geometry>,
    impostors: ImpostorAtlas,
    /// As `foliage.glsl` reads it.
    table: Vec<Vec4>,
    /// Of each model, in the atlas.
    baked_leafiness: Vec<f32>,
}

impl PlantModels {
    pub fn new(gpu: &Gpu, kinds: &[Embedded<PlantKind>]) -> Result<Self> {
        let models = plants::models(kinds);
        let impostors = ImpostorAtlas::new(gpu, models.len())?;
        gpu.bind(TextureSlot::Leaves, &gpu.mipmapped_texture(&plants::leaf_atlas(kinds))?);
        let meshes = models.iter().map(|model| gpu.geometry(&model.mesh, PlantInstance::LAYOUT));
        Ok(Self {
            meshes: meshes.collect::<Result<_>>()?,
            impostors,
            models,
            table: Vec::new(),
            baked_leafiness: Vec::new(),
        })
    }

    pub fn are_of(&self, kinds: &[Embedded<PlantKind>]) -> bool {
        self.models.iter().filter(|model| model.form == Form::Grown).step_by(AGES).map(|model| &model.kind).eq(kinds)
    }

    /// Colours the leaves for the season. If any have come or gone, bakes the impostors again and returns true.
    pub fn update(&mut self, gpu: &Gpu, bake: &Program, region: &Region, looks: &Looks, year: f32) -> Result<bool> {
        let leafiness = |model: &PlantModel| {
            let living = (plants::leafiness(&model.kind, region, year) * LEAF_STEPS).round() / LEAF_STEPS;
            if model.form.is_alive() { living } else { 0.0 }
        };
        let rows = |model: &PlantModel| {
            let [first, second] = plants::leaf_colours(&model.kind, region, year);
            let crop = model.kind.crop.as_ref().filter(|_| model.form == Form::Grown);
            let sway = if model.form == Form::Fallen { 0.0 } else { model.kind.sway };
            [
                Vec4::new(model.radius, model.height, leafiness(model), sway),
                first.extend(crop.map_or(0.0, |crop| looks.ripeness(crop.food, year))),
                second.extend(model.kind.bears(Food::Berries).into()),
            ]
        };
        self.table = self.models.iter().flat_map(rows).collect();
        let wanted: Vec<f32> = self.models.iter().map(leafiness).collect();
        if wanted == self.baked_leafiness {
            return Ok(false);
        }
        self.baked_leafiness = wanted;
        self.set_table(gpu);
        self.impostors.bake(gpu, bake, &self.meshes)?;
        Ok(true)
    }

    /// Must come before plants are drawn, since other layers use the table too.
    pub fn set_table(&self, gpu: &Gpu) {
        gpu.set_table(&self.table);
    }

    /// The radius and the height of a plant, and how much it hides within them.
    pub fn silhouette_of(&self, plant: &PlantInstance) -> (Vec2, &Opacity) {
        let model = &self.models[plant.model as usize];
        (Vec2::new(model.radius, model.height) * plant.height_m, &self.impostors.opacities[plant.model as usize])
    }

    pub fn mesh_of(&self, plant: &PlantInstance) -> &Geometry {
        &self.meshes[plant.model as usize]
    }
}
