//! Steps a valley, and notes all that could set a story off.

use crate::stories::{
    Stories,
    incident::{Incident, IncidentKind},
};
use std::collections::{BTreeMap, BTreeSet};
use wild::{
    Tick,
    action::Action,
    life::{AnimalId, Valley},
};

/// Actions are looked at this often.
const LOOK_TICKS: u64 = 10;
/// An animal that takes an action up again within this long has only paused.
const PAUSE_TICKS: u64 = 600;

pub(super) struct Watcher {
    /// Those that some story's trigger names.
    actions: BTreeSet<Action>,
    last_seen_ticks: BTreeMap<(AnimalId, Action), Tick>,
}

impl Watcher {
    pub fn new(stories: &Stories) -> Self {
        let triggers = stories.iter().flat_map(|story| &story.triggers);
        let actions = triggers.flat_map(|trigger| &trigger.actions).copied().collect();
        Self { actions, last_seen_ticks: BTreeMap::new() }
    }

    pub fn step(&mut self, valley: &mut Valley) -> Vec<Incident> {
        let mut incidents: Vec<Incident> = valley.step().into_iter().map(Incident::from).collect();
        let tick = valley.tick();
        if self.actions.is_empty() || !tick.is_multiple_of(LOOK_TICKS) {
            return incidents;
        }
        self.last_seen_ticks.retain(|_, seen_tick| tick - *seen_tick <= PAUSE_TICKS);
        for animal in valley.animals().iter().filter(|it| it.is_alive() && self.actions.contains(&it.action)) {
            if self.last_seen_ticks.insert((animal.id, animal.action), tick).is_none() {
                incidents.push(Incident {
                    tick,
                    id: animal.id,
                    species: animal.species,
                    position: animal.position,
                    group_size: animal.group_size(),
                    what: IncidentKind::Action(animal.action),
                });
            }
        }
        incidents
    }
}
