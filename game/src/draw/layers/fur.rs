//! Tufts of hair over the skins of animals that are large on screen.

use super::layer::{Layer, Pass, PassKind};
use crate::draw::{
    gpu::{BlendMode, DrawCall, DrawResult, Gpu, ShaderCompiler, TextureSlot},
    resources::FrameData,
};
use fyrox::graphics::{geometry_buffer::GpuGeometryBuffer, gpu_program::GpuProgram, gpu_texture::GpuTexture};
use shapes::animal::{BodyMeshes, Fur, hair_texture};
use std::{
    cell::RefCell,
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};
use wild::catalog::{Appearance, Species};

/// Fur takes some 30 MB for each form of a species and is quick to make, so only what has lately been seen is kept.
const KEPT_SECONDS: f64 = 20.0;
const TRIANGLES_PER_TUFT: usize = 2;

pub struct FurLayer {
    program: GpuProgram,
    hair: GpuTexture,
    /// By species and form.
    meshes: RefCell<BTreeMap<[usize; 2], FurMesh>>,
    /// Those that the meshes are of.
    species: Arc<[Species]>,
}

struct FurMesh {
    geometry: GpuGeometryBuffer,
    /// Of each tuft, in rising order.
    shows_from_px_per_m: Vec<f32>,
    seen_seconds: f64,
}

impl FurLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> DrawResult<Self> {
        Ok(Self {
            program: shaders.program(&["creature", "fur"])?,
            hair: gpu.mipmapped_texture(&hair_texture())?,
            meshes: RefCell::default(),
            species: Arc::default(),
        })
    }
}

impl Layer for FurLayer {
    fn prepare(&mut self, frame: &FrameData) -> DrawResult {
        let has_same_species = Arc::ptr_eq(&self.species, frame.species);
        let is_recent = |fur: &FurMesh| (frame.moment.seconds - fur.seen_seconds).abs() < KEPT_SECONDS;
        self.meshes.get_mut().retain(|_, fur| has_same_species && is_recent(fur));
        self.species = frame.species.clone();
        Ok(())
    }

    fn draw(&self, pass: &Pass) -> DrawResult {
        if !matches!(pass.kind, PassKind::Colour | PassKind::Reflection) {
            return Ok(());
        }
        let gpu = pass.frame.gpu;
        gpu.bind(TextureSlot::Pelt, &self.hair);
        let mut meshes = self.meshes.borrow_mut();
        for animal in pass.animals_from_back().into_iter().filter(|animal| animal.has_fur()) {
            let Appearance::Generated(body) = animal.species.appearance() else { continue };
            let fur = match meshes.entry([animal.figure.species, animal.form() as usize]) {
                Entry::Occupied(kept) => kept.into_mut(),
                Entry::Vacant(room) => {
                    room.insert(FurMesh::new(gpu, &animal.meshes.generated(gpu, body, animal.form())?.bodies)?)
                }
            };
            fur.seen_seconds = pass.frame.moment.seconds;
            let px_per_m = animal.fur_px_per_m();
            let tufts = fur.shows_from_px_per_m.partition_point(|&from| from < px_per_m);
            let call = DrawCall::new(&self.program, &fur.geometry).first_triangles(TRIANGLES_PER_TUFT * tufts);
            animal.set_table(gpu)?;
            pass.draw(animal.with_values(call).blended(BlendMode::TransparentWithDepth))?;
        }
        Ok(())
    }
}

impl FurMesh {
    fn new(gpu: &Gpu, bodies: &BodyMeshes) -> DrawResult<Self> {
        let Fur { mesh, shows_from_px_per_m } = Fur::new(&bodies.0[0]);
        Ok(Self { geometry: gpu.geometry(&mesh, &[])?, shows_from_px_per_m, seen_seconds: 0.0 })
    }
}
