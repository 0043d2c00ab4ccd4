//! Bodies from species files: a skinned mesh, and the pose of its skeleton at an instant.
//! Body space has x forward, y up and z to the animal's right.

mod gait;
mod legs;
mod pieces;
mod pose;
mod skin;

pub use pose::{Skeleton, pose};

use crate::{Mesh, Vertex};
use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use wild::catalog::{Species, body::Bone};

const PAIRED_BONES: usize = Bone::HindFoot as usize - Bone::Ear as usize + 1;
pub const BONE_COUNT: usize = Bone::HindFoot as usize + 1 + PAIRED_BONES;
/// The skin's triangles at each level of detail, finest first.
pub const DETAIL_TRIANGLES: [usize; 3] = [12_000, 3_000, 700];

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct AnimalVertex {
    pub position: Vec3,
    /// The share of the sky that it sees.
    openness: f32,
    normal: Vec3,
    /// 1 on the coat, 0 on horn, and -1 on what is wet.
    fur: f32,
    colour: Vec3,
    pub bones: [f32; 4],
    pub weights: [f32; 4],
}

impl Vertex for AnimalVertex {
    const LAYOUT: &[usize] = &[4, 4, 3, 4, 4];
}

pub struct Model {
    /// One for each of [`DETAIL_TRIANGLES`].
    pub bodies: [Mesh<AnimalVertex>; 3],
    /// Drawn on males.
    pub antlers: Mesh<AnimalVertex>,
}

impl Model {
    pub fn new(species: &Species) -> Self {
        let (skin, features) = (skin::Skin::new(species), pieces::eyes_and_ears(&species.body));
        let bodies = DETAIL_TRIANGLES.map(|triangles| {
            let mut body = skin.simplified(triangles);
            body.append(&features);
            body
        });
        Self { bodies, antlers: pieces::antlers(&species.body) }
    }
}

/// A bone's index in a [`Skeleton`]. `side` is negative on the left, and matters only for paired bones.
fn slot(bone: Bone, side: f32) -> usize {
    bone as usize + if bone >= Bone::Ear && side < 0.0 { PAIRED_BONES } else { 0 }
}

/// A point of the right side, on either side.
fn on_side(point: Vec3, side: f32) -> Vec3 {
    point.with_z(point.z * side)
}
