use super::atlas::{AtlasTile, Layout};
use crate::{Mesh, Vertex, mesh::curve};
use base::random::KeyedRng;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wild::catalog::PlantKind;

/// What one mesh is grown from.
pub(super) struct MeshSpec<'a> {
    pub kind: &'a PlantKind,
    pub layout: &'a Layout,
    pub leaves: AtlasTile,
    pub rng: KeyedRng,
    /// From 0 to 1.
    pub age: f32,
}

impl MeshSpec<'_> {
    pub fn bark(&self) -> AtlasTile {
        self.layout.bark(self.kind.bark.texture)
    }
}

/// How finely a limb is meshed.
pub(super) struct LimbDetail {
    pub segments: usize,
    pub sides: usize,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct PlantVertex {
    pub position: Vec3,
    /// The share of the sky that it sees.
    pub(super) openness: f32,
    pub(super) normal: Vec3,
    /// Random from 0 to 1 for each leafy card, and 0 on wood.
    pub(super) card: f32,
    pub(super) uv: Vec2,
    /// The reflectance of the wood or stone.
    pub(super) wood: Vec3,
}

impl Vertex for PlantVertex {
    const LAYOUT: &[usize] = &[4, 4, 2, 3];
}

/// A card that grows from `root` along `reach`, spreading `half_span` to each side and sagging by `sag` at the tip.
pub(super) struct Card {
    pub tile: AtlasTile,
    pub root: Vec3,
    pub reach: Vec3,
    pub half_span: Vec3,
    pub sag: f32,
}

impl Mesh<PlantVertex> {
    /// Adds a tapering limb through three points. `look` gives the bark's colour and openness at a point.
    pub(super) fn add_limb(
        &mut self,
        path: [Vec3; 3],
        radii: [f32; 2],
        detail: LimbDetail,
        tile: AtlasTile,
        look: impl Fn(Vec3) -> (Vec3, f32),
    ) {
        let LimbDetail { segments, sides } = detail;
        let ring = |index: usize| {
            let share = index as f32 / segments as f32;
            (curve(path[0], path[1], path[2], share), radii[0] + (radii[1] - radii[0]) * share)
        };
        self.add_tube(&(0..=segments).map(ring).collect::<Vec<_>>(), sides, |point| {
            let (wood, openness) = look(point.position);
            // The bark runs up and down by turns, since a tile of an atlas cannot repeat.
            let uv = tile.uv(Vec2::new(point.around, (point.ring % 2) as f32));
            PlantVertex { position: point.position, openness, normal: point.normal, card: 0.0, uv, wood }
        });
    }

    /// `lighting` gives the normal and openness at a point: foliage is lit as a mass, not as flat cards.
    pub(super) fn add_card(&mut self, card: &Card, rng: KeyedRng, wood: Vec3, lighting: impl Fn(Vec3) -> (Vec3, f32)) {
        let rows = if card.sag == 0.0 {
            1
        } else if card.sag < card.reach.length() * 0.4 {
            2
        } else {
            4
        };
        self.add_sheet(1, rows, |column, row| {
            let at = Vec2::new(column as f32, row as f32 / rows as f32);
            let position =
                card.root + card.reach * at.y + card.half_span * (at.x * 2.0 - 1.0) - Vec3::Y * card.sag * at.y * at.y;
            let (normal, openness) = lighting(position);
            PlantVertex {
                position,
                openness,
                normal: normal.normalize_or(Vec3::Y),
                card: rng.between(0.01, 0.99),
                uv: card.tile.uv(at),
                wood,
            }
        });
    }
}

/// A direction, any as likely as another.
pub(super) fn any_way(rng: KeyedRng) -> Vec3 {
    let height = rng.between(-1.0, 1.0);
    base::math::lift(
        Vec2::from_angle(rng.index(1).unit() * std::f32::consts::TAU) * (1.0 - height * height).sqrt(),
        height,
    )
}

/// The level direction of the `index`th shoot round a stem, a golden angle on from the last.
pub(super) fn spiral(index: usize, rng: KeyedRng) -> Vec3 {
    base::math::lift(Vec2::from_angle(index as f32 * 2.4 + rng.between(-0.4, 0.4)), 0.0)
}
