//! The shade where trunks and boulders meet the ground, and the well that a tree keeps in snow.

use super::{
    decals::{Decal, DecalRenderer},
    layer::{Layer, Pass, PassKind},
};
use crate::gpu::{Gpu, ShaderCompiler};
use base::Result;
use glam::Vec2;
use wild::{catalog::plant_kind::Stratum, land::PlantRef};

pub struct PlantFootLayer(DecalRenderer);

impl PlantFootLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        DecalRenderer::new(gpu, shaders).map(Self)
    }
}

impl Layer for PlantFootLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        if pass.kind == PassKind::Decals {
            let map = pass.frame.light.tread;
            let plants = pass.frame.landscape.plants_near(Vec2::new(map.x, map.y), map.z * std::f32::consts::SQRT_2);
            self.0.draw(pass, plants.filter_map(decal_under));
        }
        Ok(())
    }
}

fn decal_under(plant: PlantRef) -> Option<Decal> {
    let disc = |radius_m: f32| Decal::ellipse(plant.position, Vec2::X * radius_m, radius_m);
    match plant.kind.layer {
        Stratum::Tree => Some(Decal { shadow: 0.6, digging: 0.11, ..disc(plant.trunk_radius_m() * 3.0 + 0.5) }),
        Stratum::Rock => Some(Decal { shadow: 1.0, ..disc(plant.crown_radius_m() * 1.5) }),
        Stratum::Shrub | Stratum::Herb => Some(Decal { shadow: 0.3, ..disc(plant.crown_radius_m()) }),
        Stratum::Deadwood => None,
    }
}
