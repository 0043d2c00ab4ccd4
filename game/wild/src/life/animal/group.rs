//! An animal's place in its herd or pack.

use crate::animal_id::AnimalId;
use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Membership {
    pub leader: AnimalId,
    /// Its place in the formation; the leader's is 0.
    pub rank: u32,
    pub size: u32,
    /// The member whose rank is next before its own; itself for the leader.
    pub(crate) ahead: AnimalId,
}

impl Membership {
    /// Its place, ahead of and to the right of the leader: three loose files behind.
    pub(crate) fn offset_m(&self, spacing_m: f32) -> Vec2 {
        let rank = self.rank as f32;
        let file = [0.0, 0.8, -0.8][self.rank as usize % 3] + 0.25 * libm::sinf(rank * 2.4);
        Vec2::new(-0.6 - 0.5 * rank, file) * spacing_m
    }
}
