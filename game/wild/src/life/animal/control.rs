//! What ties an animal to a player.

use crate::animal_id::AnimalId;
use glam::IVec2;
use serde::{Deserialize, Serialize};

/// Counts from 1, in order of joining.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

/// A cell of the plant grid, counted east and then north from the south-west corner.
pub type CellId = IVec2;

/// What a player has told an animal to do. It holds until it is done or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerOrder {
    Move(CellId),
    Eat,
    Drink,
    Idle,
    Attack(AnimalId),
}

/// What ties an animal to its player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PlayerControl {
    pub player: PlayerId,
    /// With none, it follows its instincts.
    pub order: Option<PlayerOrder>,
    /// Whether it has yet to think about that order.
    pub is_fresh: bool,
    /// The cell that it was in a tick ago.
    pub(crate) cell: Option<CellId>,
}

impl PlayerControl {
    pub fn without_order(player: PlayerId) -> Box<Self> {
        Box::new(Self { player, order: None, is_fresh: false, cell: None })
    }
}
