//! The places that an animal has made its own.

use crate::{animal_id::AnimalId, flora::Food, land::Walkability};
use base::random::KeyedRng;
use glam::Vec2;
use serde::{Deserialize, Serialize};

const ENTRANCES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Home {
    pub centre: Vec2,
    /// Whether anyone has been there to make a burrow or a den.
    pub is_dug: bool,
}

/// Ground that an animal has chosen to feed on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pasture {
    pub centre: Vec2,
    pub radius_m: f32,
    pub(crate) food: Food,
    pub(crate) least_plenty: f32,
}

impl Home {
    /// The hole of a warren that one animal uses.
    pub(crate) fn entrance(&self, id: AnimalId, walkability: Walkability) -> Vec2 {
        let rng = KeyedRng::new(self.centre.x.to_bits().into()).key(id.0 % ENTRANCES);
        let hole = self.centre + (rng.in_square() - 0.5) * 5.0;
        if walkability.is_walkable(hole) { hole } else { self.centre }
    }
}
