use super::PlantKind;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plant {
    pub kind: PlantKind,
    pub position: Vec2,
    pub height_m: f32,
}

impl Plant {
    /// The radius that an animal must walk round.
    pub fn trunk_radius_m(&self) -> f32 {
        self.kind.proportions().trunk_radius * self.height_m
    }

    /// Whether it has a straight, bare trunk.
    pub fn can_be_climbed(&self) -> bool {
        self.kind == PlantKind::Pine && self.height_m > 10.0
    }

    pub fn crown_radius_m(&self) -> f32 {
        self.kind.proportions().crown_radius * self.height_m
    }
}
