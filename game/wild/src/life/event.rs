use super::{Animal, AnimalId};
use crate::word_enum;
use glam::Vec2;
use serde::Serialize;

/// Something that one animal did or suffered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    pub tick: u64,
    pub id: AnimalId,
    pub species: usize,
    pub position: Vec2,
    pub group_size: u32,
    pub what: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// A leader or a loner sets out for somewhere.
    Travel,
    Eat,
    Drink,
    Flee,
    /// One attempt on one prey, however many took part. Reported as it ends.
    Hunt {
        prey: AnimalId,
        outcome: Outcome,
        started_tick: u64,
        rush_tick: Option<u64>,
    },
    Death {
        cause: Cause,
    },
    FoundGroup,
    JoinGroup {
        leader: AnimalId,
    },
    LeaveGroup,
}

word_enum! {
    pub enum Outcome { Kill, Escape }
}

word_enum! {
    pub enum Cause { Hunger, Thirst, Predator }
}

/// The events of one tick.
pub(super) struct Journal {
    pub tick: u64,
    pub events: Vec<Event>,
}

impl Journal {
    pub fn record(&mut self, animal: &Animal, what: Happening) {
        let (id, species, position) = (animal.id, animal.species, animal.position);
        self.events.push(Event { tick: self.tick, id, species, position, group_size: animal.group_size(), what });
    }
}
