//! The meshes of each species, uploaded when it is first seen.

use crate::draw::gpu::{DrawResult, Gpu, TextureSlot};
use fyrox::graphics::{
    error::FrameworkError, geometry_buffer::GpuGeometryBuffer, gpu_texture::GpuTexture, sampler::GpuSampler,
};
use shapes::animal::{BodyMeshes, MeshPart, RiggedModel, cache_folder};
use std::cell::OnceCell;
use strum::VariantArray;
use wild::catalog::{Appearance, BodyForm, Species, body::Body};

#[derive(Default)]
pub struct SpeciesMeshes {
    by_form: [OnceCell<GeneratedMeshes>; BodyForm::VARIANTS.len()],
    imported: OnceCell<ImportedMeshes>,
}

/// Of one form of a species.
pub struct GeneratedMeshes {
    pub bodies: BodyMeshes,
    /// The levels of detail, finest first.
    pub levels: Vec<GpuGeometryBuffer>,
}

/// A species' own glTF.
pub struct ImportedMeshes {
    pub model: RiggedModel,
    pub parts: Vec<ImportedPart>,
}

pub struct ImportedPart {
    pub geometry: GpuGeometryBuffer,
    pub is_blended: bool,
    texture: GpuTexture,
    sampler: GpuSampler,
}

/// Makes each body of the species that is not on disk yet.
pub fn cache_bodies(species: &Species) {
    if let Appearance::Generated(body) = species.appearance() {
        BodyForm::VARIANTS.iter().for_each(|&form| drop(BodyMeshes::cached(body, form, cache_folder().as_deref())));
    }
}

pub(super) fn get_or_try_init<T>(cell: &OnceCell<T>, make: impl FnOnce() -> DrawResult<T>) -> DrawResult<&T> {
    cell.get().map_or_else(|| make().map(|made| cell.get_or_init(|| made)), Ok)
}

impl SpeciesMeshes {
    pub fn generated(&self, gpu: &Gpu, body: &Body, form: BodyForm) -> DrawResult<&GeneratedMeshes> {
        get_or_try_init(&self.by_form[form as usize], || {
            let bodies = BodyMeshes::cached(body, form, cache_folder().as_deref());
            let levels = bodies.0.iter().map(|mesh| gpu.geometry(mesh, &[])).collect::<DrawResult<_>>()?;
            Ok(GeneratedMeshes { bodies, levels })
        })
    }

    pub fn imported(&self, gpu: &Gpu, model: &wild::catalog::GltfModel) -> DrawResult<&ImportedMeshes> {
        get_or_try_init(&self.imported, || {
            let model = RiggedModel::new(model).map_err(|fault| FrameworkError::Custom(fault.to_string()))?;
            let parts = model.parts.iter().map(|part| ImportedPart::new(gpu, part)).collect::<DrawResult<_>>()?;
            Ok(ImportedMeshes { model, parts })
        })
    }
}

impl ImportedPart {
    fn new(gpu: &Gpu, part: &MeshPart) -> DrawResult<Self> {
        Ok(Self {
            geometry: gpu.geometry(&part.mesh, &[])?,
            is_blended: part.is_blended,
            texture: gpu.mipmapped_texture(&part.texture)?,
            sampler: gpu.sampler(TextureSlot::Pelt, part.wrap)?,
        })
    }

    pub fn bind(&self, gpu: &Gpu) {
        gpu.bind_sampled(TextureSlot::Pelt, &self.texture, &self.sampler);
    }
}
