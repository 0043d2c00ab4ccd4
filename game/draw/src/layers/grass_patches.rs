//! The meshes of one cell's grass, whole and in parts, so that a draw takes no more blades than it shows.

use crate::gpu::{Geometry, Gpu};
use base::Result;
use glam::Vec2;
use shapes::{
    Mesh,
    plants::{GrassVertex, grass_patch},
};

pub const MOST_BLADES: usize = 4096;
/// Along each side of a cell that is drawn in parts.
pub const PARTS_ACROSS: usize = 4;
/// The last of a shape's meshes is the whole cell.
pub const WHOLE: usize = PARTS_ACROSS * PARTS_ACROSS;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum_macros::VariantArray)]
pub enum GrassShape {
    Curved,
    Straight,
    /// The heads alone.
    Flowers,
}

pub struct GrassMesh {
    pub geometry: Geometry,
    /// That of each triangle's blade, in rising order.
    ranks: Vec<f32>,
}

impl GrassMesh {
    /// Of each part, in rows, and then of the whole.
    pub fn all(gpu: &Gpu, shape: GrassShape, instance_layout: &[usize]) -> Result<Vec<Self>> {
        let patch = grass_patch(MOST_BLADES, shape == GrassShape::Curved);
        let mesh_of = |part: usize| {
            let is_wanted = |vertex: &GrassVertex| {
                (vertex.is_flower > 0.0) == (shape == GrassShape::Flowers)
                    && (part == WHOLE || part_of(vertex.root) == part)
            };
            let mut mesh = Mesh::default();
            let new_index = |vertex: &GrassVertex| {
                is_wanted(vertex).then(|| {
                    mesh.vertices.push(*vertex);
                    mesh.vertices.len() as u32 - 1
                })
            };
            let indices: Vec<Option<u32>> = patch.vertices.iter().map(new_index).collect();
            let moved =
                |&[a, b, c]: &[u32; 3]| Some([indices[a as usize]?, indices[b as usize]?, indices[c as usize]?]);
            mesh.triangles = patch.triangles.iter().filter_map(moved).collect();
            let ranks = mesh.triangles.iter().map(|triangle| mesh.vertices[triangle[0] as usize].rank).collect();
            Ok(Self { geometry: gpu.geometry(&mesh, instance_layout)?, ranks })
        };
        (0..=WHOLE).map(mesh_of).collect()
    }

    /// Those that show when the cell has so many blades.
    pub fn triangles_for(&self, blades: f32) -> usize {
        self.ranks.partition_point(|&rank| rank < blades)
    }
}

fn part_of(root: Vec2) -> usize {
    let place = (root * PARTS_ACROSS as f32).as_usizevec2();
    place.y * PARTS_ACROSS + place.x
}
