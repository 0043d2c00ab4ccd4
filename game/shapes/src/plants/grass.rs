use crate::{Mesh, Vertex};
use base::random::KeyedRng;
use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// One blade in this many can bear a flower.
const BLADES_PER_FLOWER: usize = 12;

/// The shader shapes a blade from these.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct GrassVertex {
    /// In the unit square.
    pub root: Vec2,
    /// The blade's place in the patch's order.
    pub rank: f32,
    random: f32,
    /// Across the blade, from -1 to 1, and up it, from 0 to 1. On a flower, from its middle.
    corner: Vec2,
    pub is_flower: f32,
    lean: Vec2,
}

impl Vertex for GrassVertex {
    const LAYOUT: &[usize] = &[4, 3, 2];
}

/// A square of grass. A patch of more blades starts with those of any smaller one, and any first few are
/// spread evenly, so detail can be added blade by blade. `is_curved` gives each three triangles and not one.
pub fn grass_patch(blades: usize, is_curved: bool) -> Mesh<GrassVertex> {
    let mut mesh = Mesh::default();
    for rank in 0..blades {
        let rng = KeyedRng::new(rank as u64);
        // The R2 sequence of Roberts (2018), shaken so that no rows show.
        let root = (Vec2::new(0.754_877_7, 0.569_840_3) * rank as f32 + rng.in_square() * 0.12).fract();
        let mut add = |corners: &[[f32; 2]], triangles: &[[u32; 3]], is_flower: f32| {
            let vertex = |&corner: &[f32; 2]| GrassVertex {
                root,
                rank: rank as f32,
                random: rng.purpose("random").unit(),
                corner: corner.into(),
                is_flower,
                lean: rng.purpose("lean").in_disc(),
            };
            mesh.append(&Mesh { vertices: corners.iter().map(vertex).collect(), triangles: triangles.to_vec() });
        };
        if is_curved {
            add(
                &[[-1.0, 0.0], [1.0, 0.0], [-0.7, 0.6], [0.7, 0.6], [0.0, 1.0]],
                &[[0, 1, 3], [0, 3, 2], [2, 3, 4]],
                0.0,
            );
        } else {
            add(&[[-1.2, 0.0], [1.2, 0.0], [0.0, 1.0]], &[[0, 1, 2]], 0.0);
        }
        if rank % BLADES_PER_FLOWER == 0 {
            let head = [[-0.9, 0.0], [-0.5, -0.5], [0.5, -0.5], [0.9, 0.0], [0.5, 0.5], [-0.5, 0.5]];
            add(&head, &[[0, 1, 2], [2, 3, 4], [4, 5, 0], [0, 2, 4]], 1.0);
        }
    }
    mesh
}
