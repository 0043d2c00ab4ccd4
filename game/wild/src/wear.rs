use crate::{
    flora::{CELL_M, Woods},
    land::{Grid, Land},
};
use base::random::KeyedRng;
use base::store::is_default;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What animals and the years have done to the land.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Wear {
    /// How far the grass has been eaten down, out of 255 for bare soil.
    pub grazing: Grid<u8>,
    pub hollows: Vec<Hollow>,
    #[serde(default, skip_serializing_if = "Woods::is_empty")]
    pub woods: Arc<Woods>,
}

/// The mouth of a burrow or a den, a nest, or the tree that holds a drey.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hollow {
    pub centre: Vec2,
    pub radius_m: f32,
    pub is_burrow: bool,
    /// Animals know of its mound, and go round it. Without one it is an open scrape.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_mound: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_drey: bool,
    /// A heap of sticks on a ledge.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_nest: bool,
}

/// A way into the ground, with the mound of earth over it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mouth {
    pub centre: Vec2,
    /// Of length 1.
    pub inward: Vec2,
    /// Of its mound.
    pub radius_m: f32,
}

impl Mouth {
    /// It leads into the slope, if there is one.
    pub fn new(land: &Land, centre: Vec2, radius_m: f32) -> Self {
        let any_way = KeyedRng::new(centre.x.to_bits().into()).purpose("mouth").in_disc();
        Self { centre, inward: (land.heights_m.gradient(centre) + any_way * 0.05).normalize_or(Vec2::X), radius_m }
    }

    /// Where an animal of that reach stands with its nose in it.
    pub(crate) fn doorstep(&self, reach_m: f32) -> Vec2 {
        self.centre - self.inward * reach_m
    }

    pub fn mound_centre(&self) -> Vec2 {
        self.centre + self.inward * self.radius_m
    }
}

/// Untouched ground.
impl Default for Wear {
    fn default() -> Self {
        Self::new(Grid::filled(2, CELL_M, 0), Vec::new(), Arc::default())
    }
}

impl Wear {
    pub(crate) fn new(grazing: Grid<u8>, mut hollows: Vec<Hollow>, woods: Arc<Woods>) -> Self {
        // Those who share a home each name it.
        hollows.sort_by_key(|hollow| hollow.centre.to_array().map(f32::to_bits));
        hollows.dedup();
        Self { grazing, hollows, woods }
    }

    /// Checks one that came from a file.
    pub fn check(&self) -> Result<(), String> {
        self.woods.check()?;
        let is_whole = self.grazing.is_whole() && self.grazing.side() <= 2048 && self.grazing.spacing_m() == CELL_M;
        let is_valid = |hollow: &Hollow| hollow.centre.is_finite() && (0.0..100.0).contains(&hollow.radius_m);
        (is_whole && self.hollows.iter().all(is_valid)).then_some(()).ok_or_else(|| "its worn ground is damaged".into())
    }
}
