use super::{Membership, Mind, Needs, State, Stride, steering::Mover};
use crate::{
    catalog::{Build, Pose},
    land::Plant,
    word_enum,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// Names one animal for the whole life of a valley.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u32);

word_enum! {
    /// What a body is seen to do. Its gait follows from its speed.
    pub enum Action { Stand, Alert, Graze, Drink, Stalk, Pounce, Feed, Lie, Sleep, Howl, Spar, Climb, Fall }
}

impl Action {
    pub(super) fn is_resting(self) -> bool {
        matches!(self, Self::Lie | Self::Sleep)
    }
}

impl From<Action> for Pose {
    fn from(action: Action) -> Self {
        match action {
            Action::Stand => Self::Stand,
            Action::Alert => Self::Alert,
            Action::Graze => Self::Graze,
            Action::Drink => Self::Drink,
            Action::Stalk => Self::Stalk,
            Action::Pounce => Self::Pounce,
            Action::Feed => Self::Feed,
            Action::Lie => Self::Lie,
            Action::Sleep => Self::Sleep,
            Action::Howl => Self::Howl,
            Action::Spar => Self::Spar,
            Action::Climb => Self::Climb,
            Action::Fall => Self::Fall,
        }
    }
}

/// How long a pounce lasts.
pub(crate) const POUNCE_TICKS: u64 = 10;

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
        let (inward, radius_m) = ((tree.position - from).normalize_or(Vec2::X), tree.trunk_radius_m() * 0.9);
        Self { foot: tree.position - inward * radius_m, inward, radius_m }
    }

    /// Negative while it is still on the ground.
    pub fn climbed_m(&self, position: Vec2) -> f32 {
        (position - self.foot).dot(self.inward)
    }
}

/// A living animal, or its carcass until that has rotted.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Animal {
    pub id: AnimalId,
    /// An index into the valley's species.
    pub species: usize,
    pub build: Build,
    /// Its top speed, as a multiple of the species file's.
    pub vigour: f32,
    pub position: Vec2,
    /// From east toward south.
    pub heading_rad: f32,
    pub speed_mps: f32,
    pub stride: Stride,
    /// How far it has come since its life began.
    pub walked_m: f64,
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

    pub fn perch(&self) -> Option<Perch> {
        self.mind.perch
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
