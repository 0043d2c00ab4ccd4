use crate::{flora::CELL_M, land::Grid};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What animals have done to the ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wear {
    /// How far the grass has been eaten down, out of 255 for bare soil.
    pub grazing: Grid<u8>,
    pub hollows: Vec<Hollow>,
}

/// The mouth of a burrow, or a den.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hollow {
    pub centre: Vec2,
    pub radius_m: f32,
    pub is_burrow: bool,
}

/// Untouched ground.
impl Default for Wear {
    fn default() -> Self {
        Self::new(Grid::filled(2, CELL_M, 0), Vec::new())
    }
}

impl Wear {
    pub(crate) fn new(grazing: Grid<u8>, mut hollows: Vec<Hollow>) -> Self {
        // Those who share a home each name it.
        hollows.sort_by_key(|hollow| hollow.centre.to_array().map(f32::to_bits));
        hollows.dedup();
        Self { grazing, hollows }
    }

    /// Checks one that came from a file.
    pub fn check(&self) -> Result<(), String> {
        let is_whole = self.grazing.is_whole() && self.grazing.side() <= 2048 && self.grazing.spacing_m() == CELL_M;
        let is_valid = |hollow: &Hollow| hollow.centre.is_finite() && (0.0..100.0).contains(&hollow.radius_m);
        (is_whole && self.hollows.iter().all(is_valid)).then_some(()).ok_or_else(|| "its worn ground is damaged".into())
    }
}
