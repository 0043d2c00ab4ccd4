//! The three kinds of piece that small things are made of: ribbons, leaves and solids.

use super::Thing;
use crate::{Mesh, Vertex, ground::Surface};
use base::{
    math::{lift, smoothstep},
    random::KeyedRng,
};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{f32::consts::TAU, ops::Range};

/// Far off, a few pieces stand for all, and are drawn this large. As in `scatter.glsl`.
const RIBBON_HALF_PX: f32 = 0.68;
const LEAF_HALF_PX: f32 = 1.5;

/// Of what is thin. `scatter.glsl` spreads it from its spine, to at least a width that does not shimmer.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SoftVertex {
    pub root: Vec3,
    pub shows_from_px_per_m: f32,
    /// From the root to the spine.
    pub offset: Vec3,
    /// How far the wind moves it, and how much light shines through it, from 0 to 1.
    softness: f32,
    /// On a leaf, the way to this corner. On a ribbon, the way along it, scaled by the way across.
    spread: Vec3,
    /// It is negative on a ribbon.
    half_size_m: f32,
    normal: Vec3,
    openness: f32,
    colour: Vec3,
    is_on_snow: f32,
}

impl Vertex for SoftVertex {
    const LAYOUT: &[usize] = &[4, 4, 4, 4, 4];
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct SolidVertex {
    pub root: Vec3,
    pub shows_from_px_per_m: f32,
    pub offset: Vec3,
    radius_m: f32,
    normal: Vec3,
    openness: f32,
    colour: Vec3,
    /// From 0 for flat faces to 1.
    roundness: f32,
    surface: f32,
    is_on_snow: f32,
}

impl Vertex for SolidVertex {
    const LAYOUT: &[usize] = &[4, 4, 4, 4, 2];
}

/// The triangles of each are in the order in which they begin to show.
#[derive(Default)]
pub struct SquareMeshes {
    pub soft: Mesh<SoftVertex>,
    pub solid: Mesh<SolidVertex>,
}

impl SquareMeshes {
    pub(super) fn sort(&mut self) {
        let Self { soft, solid } = self;
        // Scales are positive, so their bits sort as they do.
        soft.triangles.sort_by_key(|it| soft.vertices[it[0] as usize].shows_from_px_per_m.to_bits());
        solid.triangles.sort_by_key(|it| solid.vertices[it[0] as usize].shows_from_px_per_m.to_bits());
    }
}

pub(super) struct Builder<'a> {
    pub meshes: &'a mut SquareMeshes,
    pub px_per_m: Range<f32>,
    pub thing: &'a Thing<'a>,
}

/// A strip that faces the eye.
pub(super) struct Ribbon<'a> {
    /// From the root.
    pub spine: &'a [Vec3],
    pub half_width_m: f32,
    /// The share of that at each point. The last may be 0.
    pub widths: &'a [f32],
    /// At its foot and its tip.
    pub colours: [Vec3; 2],
    pub softness: f32,
}

pub(super) struct Leaf {
    /// From the root.
    pub centre: Vec3,
    /// From its middle to its tip.
    pub along: Vec3,
    pub normal: Vec3,
    /// Its width over its length.
    pub breadth: f32,
    pub colour: Vec3,
    pub softness: f32,
}

/// A skin over rings of points, each anticlockwise seen from the last, which is closed.
pub(super) struct Solid<'a> {
    /// From the root, ring by ring.
    pub points: &'a [Vec3],
    pub sides: usize,
    pub roundness: f32,
    pub surface: Surface,
}

impl Builder<'_> {
    /// The thing's own, in the season.
    pub fn colour(&self, rng: KeyedRng) -> Vec3 {
        let Thing { kind, land, year, .. } = *self.thing;
        let own = self.thing.rng.purpose("colour").unit() * 0.65 + rng.purpose("colour").unit() * 0.35;
        let colour = kind.colours[0].0.lerp(kind.colours[1].0, own);
        let turned = kind.turned.map_or(colour, |turned| turned.0 * (0.7 + 0.6 * own));
        colour.lerp(turned, land.region.foliage.turned.at(year)) * rng.purpose("shade").between(0.85, 1.15)
    }

    pub fn accent(&self, rng: KeyedRng) -> Vec3 {
        self.thing.kind.accent.map_or_else(|| self.colour(rng), |it| it.0 * rng.purpose("accent").between(0.8, 1.2))
    }

    /// From the root to the ground at an offset on the map.
    pub fn on_ground(&self, offset: Vec2) -> Vec3 {
        lift(offset, self.thing.land.ground_m(self.thing.root.xz() + offset) - self.thing.root.y)
    }

    /// The scale that the thing shows from, if that is in this mesh's range.
    pub fn whole(&self) -> Option<f32> {
        Some(self.thing.shows_from_px_per_m()).filter(|scale| self.px_per_m.contains(scale))
    }

    /// Those of `count` ribbons that belong to this mesh, each with its scale. As many show as cover what all would.
    pub fn ribbons(&self, count: usize, half_width_m: f32) -> impl Iterator<Item = (KeyedRng, f32)> + use<> {
        self.pieces("ribbon", count, move |share| RIBBON_HALF_PX / half_width_m * share)
    }

    /// As [`Self::ribbons`].
    pub fn leaves(&self, count: usize, half_length_m: f32) -> impl Iterator<Item = (KeyedRng, f32)> + use<> {
        self.pieces("leaf", count, move |share: f32| LEAF_HALF_PX / half_length_m * share.sqrt())
    }

    fn pieces<F: Fn(f32) -> f32>(
        &self,
        purpose: &str,
        count: usize,
        scale: F,
    ) -> impl Iterator<Item = (KeyedRng, f32)> + use<F> {
        let rng = self.thing.rng.purpose(purpose);
        let first = self.thing.shows_from_px_per_m();
        let Range { start, end } = self.px_per_m;
        let all = (0..count).map(move |index| (index, scale((index as f32 + 0.5) / count as f32).max(first)));
        let own = all.skip_while(move |piece| piece.1 < start).take_while(move |piece| piece.1 < end);
        own.map(move |(index, scale)| (rng.index(index), scale))
    }

    /// Whether the shaders would sink a point under the snow.
    fn is_buried(&self, offset: Vec3, softness: f32) -> bool {
        const SNOW_DEPTH_M: f32 = 0.12;
        const PRESSED_SHARE: f32 = 0.35;
        self.thing.is_snowed_on
            && offset.y * (1.0 - PRESSED_SHARE * softness) - self.on_ground(offset.xz()).y < SNOW_DEPTH_M
    }

    fn soft_vertex(&self, shows_from_px_per_m: f32, offset: Vec3) -> SoftVertex {
        let rise = offset.y / self.thing.height_m();
        let outward = offset.xz().length() / self.thing.radius_m();
        SoftVertex {
            root: self.thing.root,
            shows_from_px_per_m,
            offset,
            // A plant is lit as a mass.
            normal: (offset.with_y(0.0) / self.thing.radius_m() + Vec3::Y * 0.7).normalize(),
            openness: 0.3 + 0.7 * smoothstep(0.0, 0.9, rise.max(0.0).hypot(outward * 0.6)),
            is_on_snow: self.thing.kind.on_snow.into(),
            ..SoftVertex::zeroed()
        }
    }

    pub fn add_ribbon(&mut self, shows_from_px_per_m: f32, ribbon: &Ribbon) {
        let Ribbon { spine, half_width_m, widths, colours: [foot, tip], softness } = *ribbon;
        if spine.iter().all(|point| self.is_buried(*point, softness)) {
            return;
        }
        let last = spine.len() - 1;
        let first = self.meshes.soft.vertices.len() as u32;
        for (index, (&offset, &width)) in spine.iter().zip(widths).enumerate() {
            let along = (spine[(index + 1).min(last)] - spine[index.saturating_sub(1)]).normalize_or(Vec3::Y);
            let colour = foot.lerp(tip, index as f32 / last as f32);
            let vertex = self.soft_vertex(shows_from_px_per_m, offset);
            let vertex = SoftVertex { softness, half_size_m: -half_width_m, colour, ..vertex };
            let sides = if index == last && width == 0.0 { &[0.0][..] } else { &[-1.0, 1.0] };
            self.meshes
                .soft
                .vertices
                .extend(sides.iter().map(|side| SoftVertex { spread: along * width * side, ..vertex }));
        }
        let end = self.meshes.soft.vertices.len() as u32;
        self.meshes.soft.triangles.extend((first..end - 2).map(|at| [at, at + 1, at + 2]));
    }

    /// It is pointed at both ends, and folded along its midrib.
    pub fn add_leaf(&mut self, shows_from_px_per_m: f32, leaf: &Leaf) {
        const CORNERS: [[f32; 2]; 8] = [
            [-1.0, 0.0],
            [-0.75, 0.7],
            [-0.2, 1.0],
            [0.45, 0.7],
            [1.0, 0.0],
            [0.45, -0.7],
            [-0.2, -1.0],
            [-0.75, -0.7],
        ];
        const SMALL_CORNERS: [[f32; 2]; 4] = [[-1.0, 0.0], [-0.15, 1.15], [1.0, 0.0], [-0.15, -1.15]];
        const SMALL_BELOW_M: f32 = 0.024;
        const FOLD: f32 = 0.35;
        if self.is_buried(leaf.centre + leaf.along.abs(), leaf.softness) {
            return;
        }
        let corners = if leaf.along.length() < SMALL_BELOW_M { &SMALL_CORNERS[..] } else { &CORNERS };
        let along = leaf.along.normalize_or(Vec3::X);
        let across = leaf.normal.cross(along).normalize_or(Vec3::Z);
        let normal = along.cross(across);
        let vertex = self.soft_vertex(shows_from_px_per_m, leaf.centre);
        let first = self.meshes.soft.vertices.len() as u32;
        self.meshes.soft.vertices.extend(corners.iter().map(|&[x, y]| SoftVertex {
            softness: leaf.softness,
            spread: along * x + (across * y + normal * y.abs() * FOLD) * leaf.breadth,
            half_size_m: leaf.along.length(),
            normal: (normal - across * y * FOLD + vertex.normal * leaf.softness).normalize_or(Vec3::Y),
            openness: if leaf.softness > 0.0 { vertex.openness } else { 0.9 },
            colour: leaf.colour * (0.88 + 0.2 * y.abs()),
            ..vertex
        }));
        self.meshes
            .soft
            .triangles
            .extend((1..corners.len() as u32 - 1).map(|corner| [first, first + corner, first + corner + 1]));
    }

    /// `colour` is given each point's offset and normal.
    pub fn add_solid(&mut self, shows_from_px_per_m: f32, solid: &Solid, colour: impl Fn(Vec3, Vec3) -> Vec3) {
        let Solid { points, sides, roundness, surface } = *solid;
        if points.iter().all(|point| self.is_buried(*point, 0.0)) {
            return;
        }
        let corner = |ring: usize, side: usize| ring * sides + side % sides;
        let last = points.len() / sides - 1;
        let walls = (0..last).flat_map(|ring| (0..sides).map(move |side| (ring, side))).flat_map(|(ring, side)| {
            let [low, next_low] = [side, side + 1].map(|side| corner(ring, side));
            [[low, next_low, next_low + sides], [low, next_low + sides, low + sides]]
        });
        let cap = (1..sides - 1).map(|side| [corner(last, 0), corner(last, side), corner(last, side + 1)]);
        let triangles: Vec<[usize; 3]> = walls.chain(cap).collect();
        let mut normals = vec![Vec3::ZERO; points.len()];
        for &[a, b, c] in &triangles {
            let normal = (points[b] - points[a]).cross(points[c] - points[a]);
            [a, b, c].into_iter().for_each(|index| normals[index] += normal);
        }
        let thing = self.thing;
        let vertex = |(&offset, normal): (&Vec3, Vec3)| {
            let normal = normal.normalize_or(Vec3::Y);
            let above_ground_m = offset.y - self.on_ground(offset.xz()).y;
            let above_water_m = thing.root.y + offset.y - thing.land.water_m.sample(thing.root.xz());
            SolidVertex {
                root: thing.root,
                shows_from_px_per_m,
                offset,
                radius_m: thing.radius_m(),
                normal,
                openness: 0.35 + 0.65 * smoothstep(-0.2, 0.6, above_ground_m / thing.height_m()),
                colour: colour(offset, normal) * (0.4 + 0.6 * smoothstep(0.0, 0.12, above_water_m)),
                roundness,
                surface: surface as u8 as f32,
                is_on_snow: thing.kind.on_snow.into(),
            }
        };
        let vertices: Vec<SolidVertex> = points.iter().zip(normals).map(vertex).collect();
        let triangles = triangles.into_iter().map(|triangle| triangle.map(|index| index as u32)).collect();
        self.meshes.solid.append(&Mesh { vertices, triangles });
    }
}

/// A level direction, any as likely as another.
pub(super) fn any_heading(rng: KeyedRng) -> Vec3 {
    lift(Vec2::from_angle(rng.purpose("heading").unit() * TAU), 0.0)
}

/// The level direction of a corner of a ring that is anticlockwise from above.
pub(super) fn round(corner: f32, sides: usize) -> Vec3 {
    lift(Vec2::from_angle(-corner * TAU / sides as f32), 0.0)
}
