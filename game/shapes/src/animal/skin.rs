//! Blends a body's masses into one distance field, meshes it, and paints and weights the result.

use super::{AnimalVertex, BONE_COUNT, slot};
use crate::Mesh;
use fast_surface_nets::{
    SurfaceNetsBuffer,
    ndshape::{RuntimeShape, Shape},
    surface_nets,
};
use glam::Vec3;
use rayon::prelude::*;
use wild::{
    catalog::{
        Species,
        body::{Bone, Coat, Mass},
    },
    math::{share_along, smoothstep},
};

/// Along the body's longest side. That is about a centimetre on a deer.
const CELLS: f32 = 190.0;

pub(super) struct Skin(Mesh<AnimalVertex>);

impl Skin {
    pub fn new(species: &Species) -> Self {
        let masses = &species.body.masses;
        let ends =
            masses.iter().flat_map(|mass| [(mass.from, mass.radii_m[0].0, mass), (mass.to, mass.radii_m[1].0, mass)]);
        let (low, high) = ends.fold((Vec3::MAX, Vec3::MIN), |(low, high), (centre, radius_m, mass)| {
            let reach_m = radius_m * mass.width.max(1.0) + mass.blend_m;
            (low.min(centre.with_z(-centre.z.abs()) - reach_m), high.max(centre.with_z(centre.z.abs()) + reach_m))
        });
        let cell_m = (high - low).max_element() / CELLS;
        let origin = low - 2.0 * cell_m;
        let counts = ((high - low) / cell_m).as_uvec3() + 5;
        let shape = RuntimeShape::<u32, 3>::new(counts.to_array());
        let mut field = vec![0.0; shape.usize()];
        field.par_chunks_mut(counts.x as usize).enumerate().for_each(|(row, distances)| {
            let start =
                origin + Vec3::new(0.0, (row as u32 % counts.y) as f32, (row as u32 / counts.y) as f32) * cell_m;
            // Far from the skin only the sign matters, so the cells that a distance spans are skipped.
            let mut known_m: f32 = 0.0;
            for (cell, distance_m) in distances.iter_mut().enumerate() {
                known_m = if known_m.abs() > 5.0 * cell_m {
                    known_m - 2.0 * cell_m.copysign(known_m)
                } else {
                    distance(masses, start + Vec3::X * cell as f32 * cell_m)
                };
                *distance_m = known_m;
            }
        });
        let mut surface = SurfaceNetsBuffer::default();
        surface_nets(&field, &shape, [0; 3], (counts - 1).to_array(), &mut surface);
        let vertices = surface
            .positions
            .par_iter()
            .map(|&cell| vertex(species, origin + Vec3::from(cell) * cell_m, cell_m))
            .collect();
        Self(Mesh { vertices, triangles: surface.indices.as_chunks().0.to_vec() })
    }

    /// Keeps detail where the shape, the colour or the shading changes.
    pub fn simplified(&self, triangles: usize) -> Mesh<AnimalVertex> {
        let Mesh { vertices, triangles: fine } = &self.0;
        let positions = meshopt::VertexDataAdapter::new(bytemuck::cast_slice(vertices), size_of::<AnimalVertex>(), 0);
        let Some(positions) = positions.ok().filter(|_| !fine.is_empty()) else { return Mesh::default() };
        let looks: Vec<[Vec3; 2]> = vertices.iter().map(|vertex| [vertex.colour.powf(0.5), vertex.normal]).collect();
        let mut indices = meshopt::simplify_with_attributes_and_locks(
            fine.as_flattened(),
            &positions,
            bytemuck::cast_slice(&looks),
            &[0.25, 0.25, 0.25, 0.03, 0.03, 0.03],
            size_of::<[Vec3; 2]>(),
            &vec![false; vertices.len()],
            triangles * 3,
            1.0,
            meshopt::SimplifyOptions::empty(),
            None,
        );
        indices = meshopt::optimize_vertex_cache(&indices, vertices.len());
        let mut renumbered = vec![None; vertices.len()];
        let mut kept = Vec::new();
        for index in &mut indices {
            *index = *renumbered[*index as usize].get_or_insert_with(|| {
                kept.push(vertices[*index as usize]);
                kept.len() as u32 - 1
            });
        }
        Mesh { vertices: kept, triangles: indices.as_chunks().0.to_vec() }
    }
}

fn mass_distance(mass: &Mass, point: Vec3) -> f32 {
    let point = point.with_z(point.z.abs());
    let share = share_along(mass.from, mass.to, point);
    let offset = point - mass.from.lerp(mass.to, share);
    offset.with_z(offset.z / mass.width).length()
        - (mass.radii_m[0].0 + (mass.radii_m[1].0 - mass.radii_m[0].0) * share)
}

/// To the skin; negative inside.
fn distance(masses: &[Mass], point: Vec3) -> f32 {
    masses.iter().fold(1e3, |nearest: f32, mass| {
        let own = mass_distance(mass, point);
        let overlap = (1.0 - (nearest - own).abs() / mass.blend_m).max(0.0);
        nearest.min(own) - overlap * overlap * mass.blend_m / 4.0
    })
}

fn vertex(species: &Species, position: Vec3, cell_m: f32) -> AnimalVertex {
    let masses = &species.body.masses;
    let slope = |axis: Vec3| distance(masses, position + axis * cell_m) - distance(masses, position - axis * cell_m);
    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Y);
    let clearance = [4.0, 12.0]
        .map(|cells| (distance(masses, position + normal * cells * cell_m) / (cells * cell_m)).clamp(0.0, 1.0));

    // Each bone pulls by how near its flesh is, and a thick part bends more gently than a thin one.
    let mut pulls = [0.0f32; BONE_COUNT];
    for mass in masses {
        let softness_m = cell_m * 0.4 + (mass.radii_m[0].0 + mass.radii_m[1].0) * 0.08;
        let own_side = if mass.bone >= Bone::Ear { smoothstep(0.0, 4.0 * cell_m, position.z.abs()) } else { 1.0 };
        let pull = &mut pulls[slot(mass.bone, position.z)];
        *pull = pull.max(own_side * (-mass_distance(mass, position) / softness_m).exp());
    }
    let mut order: [usize; BONE_COUNT] = std::array::from_fn(|bone| bone);
    order.sort_by(|&a, &b| pulls[b].total_cmp(&pulls[a]));
    let strongest = [order[0], order[1], order[2], order[3]];
    let total = strongest.iter().map(|&bone| pulls[bone]).sum::<f32>().max(1e-30);
    let on_trunk = (pulls[Bone::Chest as usize] + pulls[Bone::Pelvis as usize]) / total;

    let colour = coat_colour(&species.coat, position, normal, on_trunk);
    // Only noses and hooves are painted this dark.
    let fur = smoothstep(0.008, 0.02, colour.max_element()) * 1.5 - 0.5;
    AnimalVertex {
        position,
        openness: 0.3 + 0.35 * (clearance[0] + clearance[1]),
        normal,
        fur,
        colour,
        bones: strongest.map(|bone| bone as f32),
        weights: strongest.map(|bone| pulls[bone] / total),
    }
}

fn coat_colour(coat: &Coat, position: Vec3, normal: Vec3, on_trunk: f32) -> Vec3 {
    let inner = smoothstep(-0.2, -0.9, normal.z * position.z.signum()) * 0.6;
    let under = (smoothstep(-0.4, -0.9, normal.y) * (0.4 + 0.6 * on_trunk)).max(inner);
    let plain =
        coat.flank.linear().lerp(coat.back.linear(), smoothstep(0.1, 0.85, normal.y)).lerp(coat.belly.linear(), under);
    let point = position.with_z(position.z.abs());
    coat.markings.iter().fold(plain, |colour, marking| {
        let gap_m = point.distance(marking.from.lerp(marking.to, share_along(marking.from, marking.to, point)));
        colour.lerp(marking.colour.linear(), smoothstep(1.0, 1.0 - marking.fade, gap_m / marking.radius_m.0))
    })
}
