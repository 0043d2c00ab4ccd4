use crate::land::Plant;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A trunk that an animal is on. Its position runs on past the foot, over the bark unrolled onto the map.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Perch {
    /// Where the bark meets the ground.
    pub foot: Vec2,
    /// From the foot to the middle of the trunk; on the unrolled bark, up.
    pub inward: Vec2,
    pub radius_m: f32,
}

impl Perch {
    /// On the side of a tree that faces `from`.
    pub fn on(tree: &Plant, from: Vec2) -> Self {
        // The trunk has tapered a little at the height that animals climb to.
        let inward = (tree.position - from).normalize_or(Vec2::X);
        let radius_m = tree.trunk_radius_m() * 0.9;
        Self { foot: tree.position - inward * radius_m, inward, radius_m }
    }

    /// Negative while it is still on the ground.
    pub fn climbed_m(&self, position: Vec2) -> f32 {
        (position - self.foot).dot(self.inward)
    }
}
