//! What is left of a tree: a snag, and then a fallen trunk.

use super::{
    builder::{LimbDetail, MeshSpec, PlantVertex, any_way, spiral},
    trunk::MOSS,
};
use crate::{Mesh, mesh::curve};
use base::math::smoothstep;
use glam::Vec3;
use wild::catalog::plant_kind::BarkTexture;

/// As a share of the tree's height. Its top has broken up.
pub const FALLEN_LENGTH: f32 = 0.5;
const GIRTH: f32 = 0.014;
/// Wood that has lost its bark, and been bleached.
const WEATHERED: Vec3 = Vec3::new(0.3, 0.275, 0.245);
/// The share of its twigs that a snag has shed.
const SHED: f32 = 0.45;

/// It keeps the trunk of the living tree, which animals may still climb.
pub(super) fn snag(mut mesh: Mesh<PlantVertex>) -> Mesh<PlantVertex> {
    for vertex in &mut mesh.vertices {
        vertex.wood = vertex.wood.lerp(WEATHERED, 0.5 + 0.35 * smoothstep(0.0, 0.2, vertex.position.y));
        vertex.openness = vertex.openness.max(0.75);
    }
    mesh.triangles.retain(|corners| !(0.005..SHED).contains(&mesh.vertices[corners[0] as usize].card));
    mesh
}

/// A splintered stump, with the trunk lying from it along x.
pub(super) fn fallen_trunk(spec: &MeshSpec) -> Mesh<PlantVertex> {
    let rng = spec.rng;
    let tile = spec.layout.bark(BarkTexture::Furrowed);
    let look = |point: Vec3| {
        let up = (point.y / (2.0 * GIRTH)).clamp(0.0, 1.0);
        let mossy = smoothstep(0.4, 0.9, up) * smoothstep(-0.3, 0.6, (point.x * 47.0).sin()) * 0.7 * spec.moss();
        ((WEATHERED * 0.7).lerp(MOSS, mossy), 0.45 + 0.55 * up)
    };
    let mut mesh = Mesh::default();
    let mut limb = |path: [Vec3; 3], radii: [f32; 2], segments: usize, sides: usize| {
        mesh.add_limb(path, radii.map(|girths| girths * GIRTH), LimbDetail { segments, sides }, tile, look);
    };
    let straight = |from: Vec3, to: Vec3| [from, from.midpoint(to), to];
    let stump = Vec3::Y * 2.2 * GIRTH;
    limb(straight(Vec3::NEG_Y * GIRTH, stump), [1.5, 0.9], 2, 9);
    limb(straight(stump, stump * 1.15), [0.9, 0.0], 1, 9);
    for splinter in 0..6 {
        let rng = rng.purpose("splinter").index(splinter);
        let foot = stump * 0.9 + spiral(splinter, rng) * GIRTH * 0.6;
        limb(straight(foot, foot + Vec3::Y * GIRTH * rng.unit() * 2.4), [0.32, 0.0], 1, 4);
    }
    let trunk = [
        Vec3::new(2.6 * GIRTH, GIRTH, 0.0),
        Vec3::new(FALLEN_LENGTH / 2.0, 0.6 * GIRTH, GIRTH),
        Vec3::new(FALLEN_LENGTH, 0.2 * GIRTH, 0.0),
    ];
    limb(trunk, [1.0, 0.45], 10, 8);
    limb(straight(trunk[0], trunk[0] + Vec3::new(-1.2, 0.4, 0.3) * GIRTH), [1.0, 0.0], 1, 8);
    limb(straight(trunk[2], trunk[2] + Vec3::X * GIRTH), [0.45, 0.0], 1, 8);
    for stub in 0..14 {
        let rng = rng.purpose("stub").index(stub);
        let from = curve(trunk[0], trunk[1], trunk[2], 0.3 + 0.05 * stub as f32);
        let way = (any_way(rng) * Vec3::new(0.3, 0.8, 1.0) + Vec3::new(0.3, 0.5, 0.0)).normalize();
        let reach = way * GIRTH * rng.purpose("length").between(2.0, 5.5);
        limb([from, from + reach / 2.0, from + reach + Vec3::X * GIRTH * 0.6], [0.18, 0.04], 2, 4);
    }
    mesh
}
