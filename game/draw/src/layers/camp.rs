//! What people find, hold and make. It is lit as an animal's skin is, with one bone.

use super::{
    decals::{Decal, DecalRenderer, is_near_decal_map},
    layer::{Layer, Pass, PassKind},
};
use crate::{
    gpu::{DrawCall, Geometry, Gpu, Program, ShaderCompiler},
    resources::{FrameData, VisibleAnimal},
};
use base::Result;
use glam::{Mat4, Vec3, Vec4};
use shapes::camp::{ItemShape, Placed, in_hand, on_ground};
use strum::VariantArray;
use wild::{
    action::Action,
    camp::{Camp, CampState, Grip, Item},
    catalog::Article,
};

/// A thing is left out if its radius is less than `SMALLEST_PX` in a picture that is twice `HALF_WIDTH_PX` wide.
/// The lens alone decides, so that every pass leaves out the same things.
const SMALLEST_PX: f32 = 1.5;
const HALF_WIDTH_PX: f32 = 500.0;
/// Things have the grain and the shadow bias of an animal this long.
const AS_ANIMAL_M: f32 = 2.5;

pub struct CampLayer {
    lit: Program,
    depth: Program,
    /// By model.
    meshes: Vec<ItemMesh>,
    decals: DecalRenderer,
}

struct ItemMesh {
    geometry: Geometry,
    triangles: usize,
}

impl CampLayer {
    pub fn new(gpu: &Gpu, shaders: &ShaderCompiler) -> Result<Self> {
        let upload = |model: &ItemShape| {
            let mesh = model.mesh();
            Ok(ItemMesh { geometry: gpu.geometry(&mesh, &[])?, triangles: mesh.triangles.len() })
        };
        Ok(Self {
            lit: shaders.program(&["creature", "animal"])?,
            depth: shaders.variant(&["creature", "animal"], &["SHADOW"])?,
            meshes: ItemShape::VARIANTS.iter().map(upload).collect::<Result<_>>()?,
            decals: DecalRenderer::new(gpu, shaders)?,
        })
    }

    fn draw_things(&self, pass: &Pass, program: &Program) {
        let FrameData { gpu, land, moment, .. } = *pass.frame;
        let lens = &moment.lens;
        let held = pass.animals.iter().flat_map(|animal| held_by(animal, &moment.works));
        for thing in on_ground(&moment.works, land, moment.tick()).chain(held) {
            let px_per_m = HALF_WIDTH_PX / lens.half_width() / thing.origin.distance(lens.position);
            if thing.radius_m * px_per_m < SMALLEST_PX || !pass.frustum.sees_sphere(thing.origin, thing.radius_m) {
                continue;
            }
            let mesh = &self.meshes[thing.model as usize];
            let pose = Mat4::from(thing.pose);
            // As `creature.glsl` reads it: a scale of 1, and one bone.
            gpu.set_table(&[Vec4::W, pose.row(0), pose.row(1), pose.row(2)]);
            let call = DrawCall::new(program, &mesh.geometry)
                .first_triangles((mesh.triangles as f32 * thing.share) as usize)
                .with_a(thing.origin.extend(0.0))
                .with_b(Vec3::splat(thing.shade).extend(AS_ANIMAL_M));
            pass.draw(call);
        }
    }
}

impl Layer for CampLayer {
    fn draw(&self, pass: &Pass) -> Result<()> {
        match pass.kind {
            PassKind::Colour | PassKind::Reflection => self.draw_things(pass, &self.lit),
            PassKind::NearShadow | PassKind::MaskOccluders => self.draw_things(pass, &self.depth),
            PassKind::Decals => {
                let lying = pass.frame.moment.works.things.iter().filter(|thing| thing.holder.is_none());
                self.decals
                    .draw(pass, lying.filter(|thing| is_near_decal_map(pass, thing.position)).flat_map(decals_round))
            }
            _ => {}
        }
        Ok(())
    }
}

fn held_by(animal: &VisibleAnimal, works: &CampState) -> impl Iterator<Item = Placed> {
    [Grip::Tool, Grip::Load].into_iter().filter_map(|grip| {
        let grips = animal.skeleton.grips.as_ref()?;
        let thing = works.held(animal.figure.id, grip)?;
        Some(in_hand(thing, animal.skeleton.origin, grips, animal.figure.acting.share(Action::Carry)))
    })
}

/// The grass is trampled round a fire and worn away under a roof, and lies flat round any other thing.
fn decals_round(thing: &Item) -> Vec<Decal> {
    let ellipse = |ahead_m: f32, along_m: f32, across_m: f32| {
        Decal::ellipse(thing.position + thing.along * ahead_m, thing.along * along_m, across_m)
    };
    let done = thing.done;
    // The work itself tramples the grass, from the start.
    let trampled = done.max(0.7);
    match thing.piece.article {
        Article::Campfire => vec![
            Decal { flattening: 0.9 * trampled, ..ellipse(0.0, 9.0, 9.0) },
            Decal { digging: 0.24 * done, ..ellipse(0.3, 2.9, 2.9) },
        ],
        Article::Shelter => {
            let under_roof = ellipse(Camp::ROOF_FRONT_M.midpoint(Camp::ROOF_BACK_M), 2.2, Camp::HALF_WIDTH_M * 1.35);
            vec![Decal { shadow: 0.6 * done, flattening: trampled, digging: 0.2 * done, ..under_roof }]
        }
        _ => vec![Decal { flattening: 0.7 * trampled, ..ellipse(0.0, 1.3, 1.0) }],
    }
}
