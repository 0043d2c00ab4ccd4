//! Plants, as instanced meshes when they are large on screen, and as impostors when small and in shadows.

use super::layer::{Layer, Pass, PassKind};
use crate::{
    gpu::{BlendMode, DrawCall, Geometry, Gpu, Program, ShaderCompiler},
    resources::{Caster, FrameData, OUTLINE_BANDS, PlantInstance, PlantLists, PlantView, Zone},
};
use base::Result;
use glam::Vec4;
use shapes::Mesh;

/// Small impostors come so many to an instance, since a software renderer starts afresh with each instance.
const QUADS_TOGETHER: usize = 4;
const IMPOSTOR_LAYOUT: [usize; 2] = [4, 4];
/// Meshes are sorted by model within batches, each twice the last. So the nearest, which cover most, keep their order.
const FIRST_BATCH: usize = 8;

pub struct PlantLayer {
    zone: Zone,
    mesh: Program,
    colour: ImpostorPrograms,
    shadow: ImpostorPrograms,
    canopy: ImpostorPrograms,
    /// Their vertices are as `impostor.glsl` reads them.
    quads: Geometry,
    bands: Geometry,
}

struct ImpostorPrograms {
    small: Program,
    large: Program,
}

impl PlantLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler, zone: Zone) -> Result<Self> {
        let impostor = |defines| shaders.variant(&["foliage", "impostor"], defines);
        let mut quads = Mesh::default();
        for index in 0..QUADS_TOGETHER {
            quads.add_sheet(1, 1, |x, y| Vec4::new(x as f32 * 2.0 - 1.0, y as f32 * 2.0 - 1.0, index as f32, 0.0));
        }
        let mut bands = Mesh::default();
        bands.add_sheet(1, OUTLINE_BANDS, |side, edge| {
            Vec4::new(side as f32 * 2.0 - 1.0, edge as f32 / OUTLINE_BANDS as f32 * 2.0 - 1.0, edge as f32, 0.0)
        });
        Ok(Self {
            zone,
            mesh: shaders.program(&["foliage", "plant"])?,
            colour: ImpostorPrograms { small: impostor(&[])?, large: impostor(&["TRIMMED"])? },
            shadow: ImpostorPrograms { small: impostor(&["SHADOW"])?, large: impostor(&["SHADOW", "TRIMMED"])? },
            canopy: ImpostorPrograms {
                small: impostor(&["SHADOW", "SOFT"])?,
                large: impostor(&["SHADOW", "SOFT", "TRIMMED"])?,
            },
            quads: gpu.geometry(&quads, &IMPOSTOR_LAYOUT.repeat(QUADS_TOGETHER))?,
            bands: gpu.geometry(&bands, &IMPOSTOR_LAYOUT)?,
        })
    }

    fn draw_impostors(&self, pass: &Pass, programs: &ImpostorPrograms, plants: &PlantLists) {
        let blend_mode = if pass.kind == PassKind::CanopyShadow { BlendMode::Additive } else { BlendMode::Opaque };
        let call = |program, geometry| DrawCall::new(program, geometry).blended(blend_mode);
        pass.draw(call(&programs.large, &self.bands).instanced(&plants.large_impostors));
        let (groups, rest) = plants.small_impostors.as_chunks::<QUADS_TOGETHER>();
        pass.draw(call(&programs.small, &self.quads).instanced(groups));
        let last: [_; QUADS_TOGETHER] = std::array::from_fn(|index| rest.get(index).copied().unwrap_or_default());
        pass.draw(call(&programs.small, &self.quads).first_triangles(2 * rest.len()).instanced(&[last]));
    }

    /// `plants` come nearest first, so that hidden leaves are not shaded.
    fn draw_meshes(&self, pass: &Pass, mut plants: &[PlantInstance]) {
        let mut batch_size = FIRST_BATCH;
        while !plants.is_empty() {
            let mut batch = plants.split_off(..batch_size.min(plants.len())).unwrap_or_default().to_vec();
            batch.sort_by_key(|plant| plant.model as usize);
            for alike in batch.chunk_by(|a, b| a.model as usize == b.model as usize) {
                pass.draw(DrawCall::new(&self.mesh, pass.frame.plant_models.mesh_of(&alike[0])).instanced(alike));
            }
            batch_size *= 2;
        }
    }
}

impl Layer for PlantLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        let FrameData { gpu, budget, landscape, plant_models, .. } = *pass.frame;
        let grid = landscape.plant_grid(self.zone);
        match pass.kind {
            PassKind::Colour | PassKind::Background | PassKind::Reflection | PassKind::MaskOccluders => {
                let view = PlantView {
                    frustum: *pass.frustum,
                    mesh_from_px: budget.plant_mesh_px,
                    background_from_m: pass.background_from_m,
                    static_revision: pass.frame.static_revision,
                    is_live: budget.is_live,
                };
                let visible = grid.visible(view, plant_models, pass.horizon);
                let plants = if pass.kind == PassKind::Background { &visible.background } else { &visible.sharp };
                plant_models.set_table(gpu);
                landscape.with_ground_bound(gpu, self.zone, || {
                    self.draw_meshes(pass, &plants.meshes);
                    self.draw_impostors(pass, &self.colour, plants);
                });
            }
            PassKind::FarShadow | PassKind::NearShadow | PassKind::CanopyShadow => {
                plant_models.set_table(gpu);
                let toward_light = pass.frame.light.to_light.truncate();
                let is_canopy = pass.kind == PassKind::CanopyShadow;
                let matters = |Caster { middle, radius_m, is_tree }| {
                    pass.shadows_for
                        .is_none_or(|it| is_tree == is_canopy && it.may_see_shadow(middle, radius_m, toward_light))
                };
                let casters = grid.shadow_casters(pass.frustum, pass.smallest_caster_m, pass.texel_m, matters);
                self.draw_impostors(pass, if is_canopy { &self.canopy } else { &self.shadow }, &casters);
            }
            _ => {}
        }
        Ok(())
    }
}
