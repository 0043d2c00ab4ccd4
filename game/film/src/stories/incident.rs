//! What can set a story off: an event of the valley, or an animal that begins an action.

use glam::Vec2;
use wild::{
    Tick,
    action::Action,
    catalog::Article,
    life::{AnimalId, Event, Happening, Outcome},
};

#[derive(Clone, Copy)]
pub(crate) struct Incident {
    pub tick: Tick,
    pub id: AnimalId,
    pub species: usize,
    pub position: Vec2,
    pub group_size: u32,
    pub deed: Deed,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deed {
    Event(Happening),
    Action(Action),
}

/// A [`Deed`] without its particulars.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DeedKind {
    Event(&'static str),
    Action(Action),
}

impl From<Event> for Incident {
    fn from(event: Event) -> Self {
        let Event { tick, id, species, position, group_size, what, .. } = event;
        Self { tick, id, species, position, group_size, deed: Deed::Event(what) }
    }
}

impl Incident {
    pub fn kind(&self) -> DeedKind {
        match self.deed {
            Deed::Event(what) => DeedKind::Event(what.kind()),
            Deed::Action(action) => DeedKind::Action(action),
        }
    }

    pub fn happening(&self) -> Option<Happening> {
        if let Deed::Event(what) = self.deed { Some(what) } else { None }
    }

    /// The second animal in it.
    pub fn other(&self) -> Option<AnimalId> {
        match self.happening()? {
            Happening::Hunt { prey: other, .. }
            | Happening::SingleOut { prey: other }
            | Happening::JoinGroup { leader: other }
            | Happening::Birth { mother: other }
            | Happening::Courtship { female: other }
            | Happening::Mating { father: other }
            | Happening::Rut { rival: other }
            | Happening::StealKill { from: other }
            | Happening::DefendPatch { intruder: other }
            | Happening::Attack { target: other } => Some(other),
            _ => None,
        }
    }

    /// When its action starts. A hunt is reported as it ends, and has no action unless it came to a rush.
    pub fn onset_tick(&self) -> Option<Tick> {
        match self.happening() {
            Some(Happening::Hunt { rush_tick, .. }) => rush_tick,
            _ => Some(self.tick),
        }
    }

    /// What was made.
    pub fn thing(&self) -> Option<Article> {
        match self.happening()? {
            Happening::Craft { thing } | Happening::Build { thing } => Some(thing),
            _ => None,
        }
    }

    pub fn has_kill(&self) -> bool {
        matches!(
            self.happening(),
            Some(Happening::Hunt { outcome: Outcome::Kill, .. } | Happening::StealKill { .. } | Happening::Scavenge)
        )
    }
}
