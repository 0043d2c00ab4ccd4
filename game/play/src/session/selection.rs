use glam::Vec2;
use wild::{land::Plant, life::AnimalId};

/// What the player has clicked on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Selection {
    /// Living or dead.
    Animal(AnimalId),
    Plant(Plant),
    Grass(Vec2),
}

impl Selection {
    pub(crate) fn animal(self) -> Option<AnimalId> {
        if let Self::Animal(id) = self { Some(id) } else { None }
    }
}
