use super::{Membership, Mind, Needs, State, steering::Mover};
use crate::word_enum;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Names one animal for the whole life of a valley.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u32);

word_enum! {
    /// What a body is seen to do. Its gait follows from its speed.
    pub enum Action { Stand, Alert, Graze, Drink, Stalk, Feed, Lie, Fall }
}

/// A living animal, or its carcass until that has rotted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Animal {
    pub id: AnimalId,
    /// An index into the valley's species.
    pub species: usize,
    pub male: bool,
    /// Its size, as a multiple of the species file's.
    pub scale: f32,
    /// Its top speed, as a multiple of the species file's.
    pub vigour: f32,
    pub position: Vec2,
    /// From east toward south.
    pub heading_rad: f32,
    pub speed_mps: f32,
    /// Where its legs are in their cycle, from 0 to 1. It advances with the distance walked.
    pub stride_phase: f32,
    pub action: Action,
    /// Where it looks, from straight ahead.
    pub gaze_rad: f32,
    pub needs: Needs,
    pub mind: Mind,
    pub group: Option<Membership>,
    /// What is left on a carcass.
    pub meat_kg: f32,
}

impl Animal {
    pub fn is_alive(&self) -> bool {
        self.state() != State::Die
    }

    pub fn state(&self) -> State {
        self.mind.state
    }

    /// The animal that it follows; none for a leader or a loner.
    pub fn leader(&self) -> Option<AnimalId> {
        self.group.map(|group| group.leader).filter(|&leader| leader != self.id)
    }

    /// Itself included.
    pub fn group_size(&self) -> u32 {
        self.group.map_or(1, |group| group.size)
    }

    pub(super) fn mover(&self) -> Mover {
        Mover { position: self.position, forward: Vec2::from_angle(self.heading_rad), speed_mps: self.speed_mps }
    }
}

/// Finds an animal in a list that is in order of id.
pub(super) fn index_of(animals: &[Animal], id: AnimalId) -> Option<usize> {
    animals.binary_search_by_key(&id, |animal| animal.id).ok()
}
