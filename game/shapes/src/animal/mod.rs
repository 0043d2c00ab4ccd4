//! Animals from species files: skinned meshes, and the pose of a skeleton at an instant.
//! Body space has x forward, y up and z to the animal's right.

mod body;
mod export;
mod imported;
mod motion;

pub use body::{Bodies, DETAIL_TRIANGLES, Fur, cache_folder, hair_texture};
pub use export::export;
pub use imported::{Imported, Part, footing};
pub use motion::{Foot, Grips, Skeleton, footfalls, pose, since_blow_seconds};

use crate::Vertex;
use base::store::Fault;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wild::catalog::{Looks, Species, body::Bone};

const PAIRED_BONES: usize = Bone::HindFoot as usize - Bone::Ear as usize + 1;
pub const BONE_COUNT: usize = Bone::HindFoot as usize + 1 + PAIRED_BONES;
/// The most that any skeleton has, generated or imported.
pub const MOST_BONES: usize = 160;

const SIDES: [f32; 2] = [1.0, -1.0];
const FORE_BONES: [Bone; 4] = [Bone::UpperArm, Bone::Forearm, Bone::ForeCannon, Bone::ForeFoot];
const HIND_BONES: [Bone; 4] = [Bone::Thigh, Bone::Shank, Bone::HindCannon, Bone::HindFoot];
const TAIL_BONES: [Bone; 3] = [Bone::TailBase, Bone::TailMiddle, Bone::TailTip];

/// A point of a skin, or a corner of a tuft of fur.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct AnimalVertex {
    pub position: Vec3,
    /// The share of the sky that it sees.
    openness: f32,
    normal: Vec3,
    /// 0 on the coat, 1 on a wet nose, and [`EYE_GLOSS`] on an eye.
    gloss: f32,
    pub colour: Vec3,
    grizzle: f32,
    /// From a hair's root to its tip. On an eye, the colour of the lid. On an imported model, alpha and its cutoff.
    hair: Vec3,
    /// On a tuft, the pixels to a metre at which it first shows.
    shows_from: f32,
    pub bones: [f32; 4],
    pub weights: [f32; 4],
    /// The place on a tuft, an eye or an imported model's texture.
    pub uv: Vec2,
}

const EYE_GLOSS: f32 = 2.0;

impl AnimalVertex {
    /// A point of something that moves as one piece, with the first bone. `grain` is from 0 to 1.
    pub(crate) fn rigid(position: Vec3, normal: Vec3, colour: Vec3, openness: f32, grain: f32) -> Self {
        Self {
            position,
            openness,
            normal,
            gloss: 0.2,
            colour,
            grizzle: grain,
            weights: [1.0, 0.0, 0.0, 0.0],
            ..Self::default()
        }
    }

    /// On an imported model, what multiplies the texture's alpha.
    pub fn alpha(&self) -> f32 {
        self.hair.x
    }

    /// On an imported model, the alpha from which it is solid.
    pub fn alpha_cutoff(&self) -> f32 {
        self.hair.y
    }

    fn set_alpha(&mut self, alpha: f32, cutoff: f32) {
        self.hair = Vec3::new(alpha, cutoff, 0.0);
    }
}

impl Vertex for AnimalVertex {
    const LAYOUT: &[usize] = &[4, 4, 4, 4, 4, 4, 2];
}

/// Checks that a species can be drawn. One from a species file is held to more than one from footage or a save.
pub fn inspect(species: &Species) -> Result<(), Fault> {
    match species.looks() {
        Looks::Modelled(model) => Imported::new(model).map(drop),
        Looks::Generated(body) => body::check(body),
    }
}

/// A bone's index in a [`Skeleton`]. `side` is negative on the left, and matters only for paired bones.
fn slot(bone: Bone, side: f32) -> usize {
    bone as usize + if bone >= Bone::Ear && side < 0.0 { PAIRED_BONES } else { 0 }
}

/// The bone and the side at an index of a [`Skeleton`].
fn bone_at(slot: usize) -> (Bone, f32) {
    let all = <Bone as strum::VariantArray>::VARIANTS;
    all.get(slot).map_or_else(|| (all[slot - PAIRED_BONES], -1.0), |&bone| (bone, 1.0))
}

/// A point of the right side, on either side.
fn on_side(point: Vec3, side: f32) -> Vec3 {
    point.with_z(point.z * side)
}
